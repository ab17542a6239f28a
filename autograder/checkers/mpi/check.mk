# Builds the program in $SOURCE, with the mpi checker, as $WORK/program, and its referee.

CHECKED_WITH := mpi
include labkit-source/autograder/checkers/program.mk

CHECKER_OBJECTS := $(call objects,$(MPI_LAYER) $(MPI_DIR)/entry/program.c $(SUPPORT))

checker: $(if $(call is_absent,mpi),,$(CHECKER_OBJECTS) $(MPI_KNOWN) $(HARNESS)/check-mpi)

$(HARNESS)/check-mpi: $(call objects,$(MPI_REFEREE) $(MPI_DIR)/referee/for_program.c $(SUPPORT))
	$(CC) $(LINK_FLAGS) $^ -o $@

# Only the program's main stays visible, so that none of its names can clash with the checker's.
program:
	$(call stop_if_absent,mpi)
	$(mpi.compile) $(CC) $(CODE_FLAGS) @$(HARNESS)/mpi.compile -O0 -w $(mpi.flags) -x c -c "$$SOURCE" \
	    -o "$$WORK/program.o"
	$(STOP_WITHOUT_MAIN)
	objcopy --keep-global-symbol=main "$$WORK/program.o"
	$(CC) $(LINK_FLAGS) "$$WORK/program.o" $(CHECKER_OBJECTS) $(mpi.libraries) -lm -o "$$WORK/program"
