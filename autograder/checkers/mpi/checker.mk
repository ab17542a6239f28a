# The checker for MPI code. autograder/runner/build.mk says what the variables mean.

MPI_DIR := $(ROOT)/autograder/checkers/mpi
MPI_LAYER := $(wildcard $(MPI_DIR)/layer/*.c) $(MPI_DIR)/wire.c
MPI_REFEREE := $(filter-out $(MPI_DIR)/referee/for_%,$(wildcard $(MPI_DIR)/referee/*.c)) $(MPI_DIR)/wire.c
MPI_KNOWN := $(HARNESS)/mpi-known

override MPICC := $(value MPICC)
override MPIEXEC := $(value MPIEXEC)
export MPICC MPIEXEC

mpi.sources := $(MPI_LAYER) $(MPI_DIR)/entry/test.c
mpi.launcher := $(MPI_REFEREE) $(MPI_DIR)/referee/for_test.c
mpi.probe := find-mpi
mpi.compile := sh $(MPI_DIR)/instrument.sh $(MPI_KNOWN)
mpi.tools := $(MPI_DIR)/instrument.sh $(MPI_KNOWN)
# polls.c compares stacks, so no variable may live in a register.
mpi.flags := -fsanitize=thread -fno-builtin -Dregister=
mpi.offers := _|wrapped_|labkit_|MPI_
# A function of the student's that is called send must not replace the one that MPI itself uses.
mpi.libraries := @$(HARNESS)/mpi.link -Wl,--exclude-libs,student.a
mpi.needs := mpi
mpi.targets := $(MPI_DIR)/plain/targets.mk
mpi.ships := $(filter-out %/for_program.c %/program.c,$(wildcard $(addprefix $(MPI_DIR)/,\
    *.c *.h include/* layer/* referee/* entry/* plain/*))) $(ROOT)/autograder/checkers/hooks.h \
    $(addprefix $(MPI_DIR)/,checker.mk instrument.sh find.sh README.md)

# Every file of such a lab may include mpi.h, whichever checker it is compiled for.
ifneq ($(filter mpi,$(CHECKERS) $(CHECKED_WITH)),)
STUDENT_FLAGS += @$(HARNESS)/mpi.compile
HARNESS_FLAGS += @$(HARNESS)/mpi.compile
FURTHER_INPUTS += $(HARNESS)/mpi.found
$(call objects,$(MPI_LAYER) $(wildcard $(MPI_DIR)/entry/*.c)): $(HARNESS)/mpi.found
endif

$(MPI_KNOWN): $(call objects,$(MPI_LAYER))
	$(Q)names=$$(sh $(SCRIPTS)/symbols.sh defined $^) && echo "$$names" | grep ^MPI_ >$@

$(HARNESS)/control-mpi: $(call objects,$(addprefix $(MPI_DIR)/,entry/control.c layer/link.c wire.c) $(SUPPORT))
	$(Q)$(CC) $(LINK_FLAGS) $^ $(mpi.libraries) -o $@

ifneq ($(filter mpi,$(CHECKERS)),)
all-harness: $(if $(wildcard $(HARNESS)/mpi.absent),,$(HARNESS)/control-mpi)
endif

.PHONY: find-mpi
find-mpi:
	$(Q)sh $(MPI_DIR)/find.sh $(HARNESS)
