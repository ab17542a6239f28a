# The checkers for pthreads code. autograder/runner/build.mk says what the variables mean.
#   native    real threads, scheduled by the kernel
#   helgrind  the same, under Valgrind's Helgrind

THREADS_DIR := $(ROOT)/autograder/checkers/threads

native.sources := $(THREADS_DIR)/native/actors.c $(plain.sources)
native.ships := $(addprefix $(THREADS_DIR)/,checker.mk actors.h native/actors.c)

helgrind.sources := $(native.sources)
helgrind.launcher := $(addprefix $(THREADS_DIR)/native/,valgrind.c reading.c)
helgrind.needs := valgrind
helgrind.help := $(THREADS_DIR)/checker.mk
helgrind.ships := $(native.ships) $(helgrind.launcher) $(THREADS_DIR)/native/reading.h

ifneq ($(filter helgrind,$(CHECKERS)),)
.PHONY: helgrind drd
helgrind: programs ## look for data races with Helgrind: its report, then a reading of it
drd: programs ## the same with DRD, Valgrind's other race detector
helgrind drd:
	$(Q)LABKIT_TOOL=$@ $(RUN) --checker helgrind --target $@ test $(TESTS)
endif
