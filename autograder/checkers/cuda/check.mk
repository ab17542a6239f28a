# Builds the program in $SOURCE, with the cuda checker, as $WORK/program.

CHECKED_WITH := cuda
include labkit-source/autograder/checkers/program.mk

checker: $(CUDA_FOR_PROGRAMS) $(cuda.tools)

# Only the program's main stays visible, so that none of its names can clash with the checker's.
program:
	$(call stop_if_absent,cuda)
	$(cuda.cuda) $(cuda.cuda_flags) -w -c "$$SOURCE" -o "$$WORK/program.o"
	$(STOP_WITHOUT_MAIN)
	$(DEFINED) | sed /^main$$/d >"$$WORK/names"
	[ ! -s "$$WORK/names" ] || objcopy --localize-symbols="$$WORK/names" "$$WORK/program.o"
	$(cuda.link) "$$WORK/program.o" $(CUDA_FOR_PROGRAMS) -o "$$WORK/program"
