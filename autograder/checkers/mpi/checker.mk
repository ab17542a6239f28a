# The checker for MPI code. autograder/rules/build.mk says what the variables mean.

MPI_DIR := $(CHECKERS_DIR)/mpi
MPI_LAYER := $(wildcard $(MPI_DIR)/layer/*.c) $(MPI_DIR)/protocol.c $(REPORTING) $(SANITIZER) \
    $(GUARDED_HEAP) $(CORE_DIR)/libc/clocks.c $(call unit,mpi-dwarf,$(wildcard $(MPI_DIR)/dwarf/*.c))
MPI_MARKS := $(addprefix $(CHECKERS_DIR)/core/,marks.c sites.c)
MPI_FOR_PROGRAMS := $(wildcard $(MPI_DIR)/referee/program_*.c) $(MPI_DIR)/referee/stuck.c
MPI_REFEREE := $(filter-out $(MPI_FOR_PROGRAMS) %_main.c,$(wildcard $(MPI_DIR)/referee/*.c)) \
    $(MPI_DIR)/protocol.c $(MPI_MARKS) $(LIB)

override MPICC := $(value MPICC)
override MPIEXEC := $(value MPIEXEC)
export MPICC MPIEXEC

mpi.sources := $(MPI_LAYER) $(MPI_DIR)/entry/test.c
mpi.launcher := $(MPI_REFEREE) $(MPI_DIR)/referee/test_main.c
mpi.probe := find-mpi
# Every rank makes its inputs and checks its results, which is slow unless it is optimised.
mpi.test_flags := -I$(MPI_DIR)/include -O1
# polls.c compares stacks, so no variable may live in a register. clang would hide the load in x += y.
mpi.flags = -I$(MPI_DIR)/include $(call access_flags,$(STUDENT_IS_CLANG)) -fno-builtin -Dregister= \
    $(if $(STUDENT_IS_CLANG),-mllvm -tsan-instrument-read-before-write)
# A function of the student's that is called send must not replace the one that MPI itself uses. Some
# linkers would compress the debugging information, which dwarf/ reads.
mpi.libraries := @$(HARNESS)/mpi.link -Wl,--exclude-libs,student.a,--compress-debug-sections=none
mpi.needs := mpi
mpi.draws := yes
mpi.targets := $(MPI_DIR)/plain/targets.mk
mpi.ships := $(MPI_DIR) $(MPI_DIR)/*

mpi.program_sources := $(MPI_LAYER) $(wildcard $(MPI_DIR)/entry/program*.c) $(CORE_DIR)/libc/printing.c
mpi.program_launcher := $(MPI_REFEREE) $(MPI_FOR_PROGRAMS) $(CHECKERS_DIR)/core/program.c
mpi.program_compile := $(CC) $(CODE_FLAGS) @$(HARNESS)/mpi.compile -O0 $(mpi.flags) -x c

# Every file of such a lab may include mpi.h, whichever checker it is compiled for.
ifneq ($(filter mpi,$(CHECKERS)),)
STUDENT_FLAGS += @$(HARNESS)/mpi.compile
HARNESS_FLAGS += @$(HARNESS)/mpi.compile
FURTHER_INPUTS += $(HARNESS)/mpi.found
$(call objects,$(wildcard $(MPI_DIR)/layer/*.c $(MPI_DIR)/entry/*.c)): $(HARNESS)/mpi.found
all-harness: $(if $(wildcard $(HARNESS)/mpi.absent),,$(HARNESS)/control-mpi)
endif

$(HARNESS)/control-mpi: $(call objects,$(addprefix $(MPI_DIR)/,entry/control.c layer/connection.c protocol.c) \
    $(REPORTING) $(TEST_LIB))
	$(Q)$(CC) $(LINK_FLAGS) $^ $(mpi.libraries) -o $@

.PHONY: find-mpi
find-mpi:
	$(Q)sh $(MPI_DIR)/find.sh $(HARNESS)
