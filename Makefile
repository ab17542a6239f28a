# labkit, for staff. `make help` lists the targets. Students use the Makefile in each lab.

MAKEFLAGS += --no-print-directory --no-builtin-rules
.DELETE_ON_ERROR:
.PHONY: all setup demo test sanitize soak races handouts bench lint format clean help

# These hold a user's text, so they reach commands through the environment, never in a recipe.
override LAB := $(value LAB)
override WEEK := $(value WEEK)
override RUNS := $(value RUNS)
override BRIEF := $(value BRIEF)
override SETUP := $(value SETUP)
export LAB WEEK RUNS BRIEF SETUP CC

Q := $(if $(filter 1,$(V)),,@)
TOOLS := autograder/tools
CORES = $(if $(filter -j%,$(MAKEFLAGS)),,-j"$$(nproc)")

CFLAGS ?= -O2 -g
LABKIT_FLAGS := -std=c11 -D_GNU_SOURCE -Wall -Wextra -Icommon -Iautograder
LABKIT_LIBRARIES := -larchive -ljansson -linih -lcsv -lnettle -lm
LABKIT_SOURCES := $(wildcard autograder/grader/*.c autograder/grader/*/*.c) \
    handouts/pack.c common/timing.c autograder/runner/support/text.c
LABKIT_OBJECTS := $(LABKIT_SOURCES:%.c=build/objects/%.o)

all: build/labkit ## build build/labkit

build/labkit: $(LABKIT_OBJECTS)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LABKIT_LIBRARIES) -o $@

# The tests call it through a link that has the usual name. Without -O0, memory still in use at
# an error exit may be taken for a leak.
SANITIZERS := -O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all
build/sanitized/labkit: $(LABKIT_SOURCES:%.c=build/objects/sanitized/%.o)
	@mkdir -p $(@D)
	$(Q)$(CC) $(SANITIZERS) $(LDFLAGS) $^ $(LABKIT_LIBRARIES) -o build/labkit-sanitized
	$(Q)ln -sf ../labkit-sanitized $@

build/objects/sanitized/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(Q)$(CC) $(LABKIT_FLAGS) $(CPPFLAGS) $(SANITIZERS) -MMD -MP -c $< -o $@

# For the linters, which read C++.
build/cuda-filter: $(patsubst %.c,build/objects/%.o,$(wildcard autograder/checkers/cuda/filter/*.c) \
    autograder/runner/support/text.c)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@

build/objects/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(Q)$(CC) $(LABKIT_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

-include $(shell find build/objects -name '*.d' 2>/dev/null)

setup: ## install the Debian or Ubuntu packages that are missing; SETUP=no skips this
	$(Q)sh $(TOOLS)/setup.sh kit

demo: setup ## grade a sample class and build a week's folder
	$(Q)$(MAKE) $(CORES) build/labkit
	$(Q)sh $(TOOLS)/demo.sh

test: setup ## the kit's own tests; LAB=name checks one lab
	$(Q)$(MAKE) $(CORES) build/labkit
	$(Q)[ -n "$$LAB" ] || $(MAKE) $(CORES) build/sanitized/labkit || rm -f build/sanitized/labkit
	$(Q)sh autograder/tests/run.sh

sanitize: ## only the grader's tests, on a labkit built with ASan and UBSan
	$(Q)$(MAKE) $(CORES) build/labkit build/sanitized/labkit
	$(Q)sh autograder/tests/run.sh sanitize

soak: ## every variant RUNS times (20): idle, on one core, and beside busy loops; LAB=name
	$(Q)sh autograder/tests/run.sh soak

races: ## Helgrind and DRD, RUNS times (10), on race mistakes and right answers; LAB=name
	$(Q)sh autograder/tests/run.sh races

handouts: build/labkit ## build/handouts/week-NN and its archive; WEEK=n makes one
	$(Q)build/labkit handouts --out build/handouts $${WEEK:+--week "$$WEEK"}

bench: build/labkit ## each lab's benchmark on its reference, and the kit's own speed; LAB=name
	$(Q)sh $(TOOLS)/bench.sh
	$(Q)[ -n "$$LAB" ] || sh $(TOOLS)/bench-grader.sh

lint: ## clang-format, clang-tidy, shellcheck, and compiler warnings as errors
	$(Q)sh $(TOOLS)/lint.sh

format: ## apply clang-format
	$(Q)sh $(TOOLS)/lint.sh format

clean: ## remove all that was built
	$(Q)rm -rf build labs/*/build

help: ## this list
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-9s %s\n", $$1, $$2 }' Makefile
