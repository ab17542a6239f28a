# labkit, for staff. `make help` lists the targets. Students use the Makefile in each lab.

MAKEFLAGS += --no-print-directory --no-builtin-rules
.DELETE_ON_ERROR:
.PHONY: all setup demo test test-full test-rest sanitize soak races aarch64 handouts solutions new-lab \
    refresh-mistakes bench lint compile_commands.json format install dist clean help closed-checks

# These hold a user's text, so they reach commands through the environment, never in a recipe.
PREFIX ?= /usr/local
$(foreach name,LAB WEEK EARLY NAME RUNS BRIEF SETUP PREFIX DESTDIR,\
    $(eval override export $(name) := $$(value $(name))))
export CC

Q := $(if $(filter 1,$(V)),,@)
TOOLS := autograder/tools
VERSION = $(shell sed -n 's/.*LABKIT_VERSION "\(.*\)"/\1/p' autograder/grader/base/version.h)
INNER_FLAGS = $(if $(filter -j%,$(MAKEFLAGS)),,-j"$$(nproc)") $(if $(Q),-s)

CFLAGS ?= -O2 -g
LABKIT_FLAGS := -std=c11 -D_GNU_SOURCE -Wall -Wextra -Icommon -Iautograder
LABKIT_LIBRARIES := -larchive -ljansson -linih -lcsv -lnettle -lcmark-gfm-extensions -lcmark-gfm \
    -licui18n -licuuc -lm
LABKIT_SOURCES := $(wildcard autograder/grader/*.c autograder/grader/*/*.c autograder/lib/*.c) \
    $(addprefix autograder/rules/program/,build.c check.c input.c request.c) common/timing.c
LABKIT_OBJECTS := $(LABKIT_SOURCES:%.c=build/objects/%.o)

all: build/labkit ## build build/labkit

build/labkit: $(LABKIT_OBJECTS)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LABKIT_LIBRARIES) -o $@

build/labkit.1: build/labkit $(TOOLS)/manual.sh $(TOOLS)/manual.awk
	$(Q)sh $(TOOLS)/manual.sh $< >$@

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
build/cuda-compiler: $(patsubst %.c,build/objects/%.o,$(wildcard autograder/checkers/cuda/filter/*.c \
    autograder/lib/*.c))
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@

# Says what to install, where the compiler would only name a header.
build/objects/ready:
	$(Q)sh $(TOOLS)/setup.sh --advise build
	@mkdir -p $(@D) && touch $@

build/objects/%.o: %.c Makefile | build/objects/ready
	@mkdir -p $(@D)
	$(Q)$(CC) $(LABKIT_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

-include $(shell find build/objects -name '*.d' 2>/dev/null)

setup: ## install the Debian or Ubuntu packages that are missing; SETUP=no skips this
	$(Q)sh $(TOOLS)/setup.sh kit

demo: ## grade a sample class and build a week's folder; installs only what that needs
	+$(Q)sh $(TOOLS)/demo.sh $(INNER_FLAGS)

# The kit's checks copy solutions and build hidden tests there.
test test-rest test-full sanitize soak races aarch64: closed-checks
closed-checks:
	@mkdir -p build/checks && chmod go-rwx build/checks

BUILD_SANITIZED = +$(Q)[ -n "$$LAB" ] || $(MAKE) $(INNER_FLAGS) build/sanitized/labkit || \
    rm -f build/sanitized/labkit

test: setup ## the quick tests: references, skeletons, checkers, grader; LAB=name checks all of one lab
	$(Q)$(MAKE) $(INNER_FLAGS) build/labkit
	$(if $(filter yes,$(SANITIZE)),$(BUILD_SANITIZED))
	$(Q)sh autograder/tests/run.sh $(if $(LAB),full,quick)

test-full: ## those, and all mistakes and alternatives, clang, the sanitizers and Slurm
test-rest: ## only what test-full adds to make test SANITIZE=yes
test-full test-rest: setup
	$(Q)$(MAKE) $(INNER_FLAGS) build/labkit
	$(BUILD_SANITIZED)
	$(Q)sh autograder/tests/run.sh $(@:test-%=%)

sanitize: ## only the grader's tests, on a labkit built with ASan and UBSan
	$(Q)$(MAKE) $(INNER_FLAGS) build/labkit build/sanitized/labkit
	$(Q)sh autograder/tests/run.sh sanitize

soak: ## every variant RUNS times (20): idle, on one core, and beside busy loops; LAB=name
	$(Q)sh autograder/tests/run.sh soak

races: ## Helgrind and DRD, RUNS times (10), on race mistakes and right answers; LAB=name
	$(Q)sh autograder/tests/run.sh races

aarch64: ## cross-compile each reference and its tests, and run them under qemu; LAB=name
	$(Q)sh $(TOOLS)/setup.sh cross
	$(Q)sh autograder/tests/run.sh aarch64

handouts: build/labkit ## build/handouts/week-NN and its archives; WEEK=n makes one
	$(Q)build/labkit handouts --out build/handouts $${WEEK:+--week "$$WEEK"}

solutions: build/labkit ## build/solutions/week-NN-solutions.tar.gz, once WEEK=n is over
	$(Q)build/labkit handouts --solutions --out build/solutions $${WEEK:+--week "$$WEEK"} \
	    $$([ "$$EARLY" != yes ] || echo --force)

new-lab: build/labkit ## start a lab in the kit itself, called NAME=name
	$(Q)build/labkit new-lab --course handouts --checker openmp -- "$$NAME"

refresh-mistakes: ## rebase the mistakes of LAB=name after its reference has changed
	$(Q)sh $(TOOLS)/refresh-mistakes.sh

bench: build/labkit ## each lab's benchmark on its reference, and the kit's own speed; LAB=name
	$(Q)sh $(TOOLS)/bench.sh
	$(Q)[ -n "$$LAB" ] || { sh $(TOOLS)/bench-grader.sh && sh $(TOOLS)/bench-term.sh; }

lint: ## clang-format, clang-tidy, shellcheck, compiler warnings as errors, and the dependency rule
	$(Q)sh $(TOOLS)/lint.sh

compile_commands.json: ## build/compile_commands.json, where clangd finds it
	@mkdir -p build
	$(Q)sh $(TOOLS)/compile-commands.sh >build/$@

format: ## apply clang-format
	$(Q)sh $(TOOLS)/lint.sh format

install: build/labkit build/labkit.1 ## labkit, its manual page and the kit, below PREFIX=dir
	$(Q)sh $(TOOLS)/install.sh

dist: ## the whole kit as build/labkit-VERSION.tar.gz, for staff
	$(Q)sh $(TOOLS)/dist.sh $(VERSION)

clean: ## remove all that was built
	$(Q)rm -rf build labs/*/build

help: ## this list
	@awk -F ':.*## ' '/^[a-z_.-]+:.*## / { printf "  make %-21s %s\n", $$1, $$2 }' Makefile
