# The start of each checker's check.mk, which sets CHECKED_WITH and gives these two their rules.
# build-program.sh runs it.

ROOT := labkit-source
SCRIPTS := $(ROOT)/autograder/runner/scripts
BUILD := build
HARNESS := build
export CC

include $(ROOT)/autograder/runner/build.mk

DEFINED := sh $(SCRIPTS)/symbols.sh defined "$$WORK/program.o"
STOP_WITHOUT_MAIN := $(DEFINED) | grep -qx main || { echo 'It has no main function.'; exit 1; }

.PHONY: checker program
toolchain: $($(CHECKED_WITH).probe)
