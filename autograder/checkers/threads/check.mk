# Builds the program in $SOURCE, with the threads checker, as $WORK/program.

CHECKED_WITH := threads
include labkit-source/autograder/checkers/program.mk

CHECKER_OBJECTS := $(call objects,$(THREADS_MODEL) $(THREADS_OPENMP) $(THREADS_SEARCH) \
    $(SUPPORT) $(THREADS_DIR)/entry/program.c)

checker: $(CHECKER_OBJECTS) $(OPENMP_RENAMES)

# The program keeps its compiler's own dialect. Only its main stays visible, so that none of its
# names can clash with the checker's.
program:
	sh $(THREADS_DIR)/instrument.sh $(OPENMP_RENAMES) $(CC) $(CODE_FLAGS) -O0 $(threads.flags) \
	    -x c -c "$$SOURCE" -o "$$WORK/program.o"
	$(STOP_WITHOUT_MAIN)
	objcopy --redefine-sym main=checked_main "$$WORK/program.o"
	objcopy --keep-global-symbol=checked_main "$$WORK/program.o"
	$(CC) $(LINK_FLAGS) "$$WORK/program.o" $(CHECKER_OBJECTS) -lm -o "$$WORK/program"
