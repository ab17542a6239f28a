# The commands of every lab. A lab's Makefile sets LAB and FILES (the student's files), then
# includes this file. How things are compiled is in autograder/rules/build.mk.

ROOT := ../..
BENCH_SCRIPTS := $(ROOT)/autograder/rules/bench
BENCH_CORES ?= $(if $(IS_GPU_BENCH),1,2)
MAKEFLAGS += --no-print-directory --no-builtin-rules
.DEFAULT_GOAL := test
.DELETE_ON_ERROR:

# What depends on the student's files goes to BUILD, and what does not to HARNESS, which many
# hand-ins can share. These three are relative paths without spaces.
BUILD := build
HARNESS := build/harness
RESULT := $(BUILD)/result.json

# These hold a user's text, so they reach commands through the environment, never in a recipe.
override FROM := $(value FROM)
override ONLY := $(value ONLY)
override SEED := $(value SEED)
override TIMEOUT := $(value TIMEOUT)
override JOBS := $(value JOBS)
override CSV := $(value CSV)
override FORCE := $(if $(filter command line,$(origin FORCE)),$(value FORCE))
PLOTS :=
export FROM ONLY SEED TIMEOUT JOBS CSV FORCE PLOTS CC
unexport LABKIT_TOOL

Q := $(if $(filter 1,$(V)),,@)

RUN = $(RUNNER) --lab $(LAB) --files '$(FILES)' --build $(BUILD) --harness $(HARNESS) \
    --viewer $(ROOT)/autograder/lib/viewer --drawn '$(foreach name,$(CHECKERS),$(if $($(name).draws),$(name)))' \
    $(addprefix --points ,$(filter points.txt,$(LABKIT_SUPPLIED)))

# Only a week's folder has the checksums. They tell the files that came with it from the student's.
CHECKSUMS := $(wildcard $(ROOT)/autograder/originals/SHA256SUMS)

include $(ROOT)/autograder/rules/program/variables.mk
include $(ROOT)/autograder/rules/build.mk

export LABKIT_DRIVER := $(DRIVER)
export LABKIT_LAB := $(LAB)
export LABKIT_FILES := $(FILES)
export LABKIT_BENCH := $(BENCH_MAIN)
export LABKIT_CHECKSUMS := $(CHECKSUMS)
export LABKIT_SUPPLIED := $(filter-out $(FILES) solution/%,\
    $(if $(CHECKSUMS),$(shell sed -n 's|^[0-9a-f]*  labs/$(LAB)/||p' $(CHECKSUMS)),$(SHIPPED_HERE)))

.PHONY: test watch list hint debug trace bench plot perf profile submit restore keep doctor clean help \
    history gather build-alone own-files watched needs progress score

test: programs ## build and run the tests; ONLY=name runs one, SEED=n replays, FROM=dir reads dir
	$(Q)$(RUN) --result $(RESULT) test $(TESTS)

watch: ## run the tests again whenever you save
	+$(Q)sh $(SCRIPTS)/watch.sh .

list: driver ## the tests: name, task, points, checker, number of hints, description
	$(Q)$(MAKE) $(INNER_FLAGS) $(RUNNER)
	$(Q)$(RUN) list $(TESTS)

hint: programs ## the next hint for the first failing test
	$(Q)$(RUN) hint $(TESTS)

debug: programs ## gdb on the first failing test, or on ONLY=name
	$(Q)LABKIT_GDB=$(CHECKERS_DIR)/core/debug $(RUN) debug $(TESTS)

ifeq ($(OWN_FILE),)
trace: programs ## a picture of the first failing test's run, or of ONLY=name or FILE=mine.c, as trace.html
	$(Q)$(RUN) trace $(TESTS)
endif

bench: bench-program ## time your code; tables and plots go to plots/
	$(Q)sh $(BENCH_SCRIPTS)/bench.sh $(BUILD)/bench $(SURVEY) $(BENCH_CORES) \
	    $(ROOT)/common/plot.gp $(UNTIMED)

plot: ## draw the tables in plots/ again, or CSV=file from another machine
	$(Q)sh $(BENCH_SCRIPTS)/plot.sh $(ROOT)/common/plot.gp $${CSV:+"$$CSV"}

ifeq ($(IS_GPU_BENCH),)
perf: bench-program ## the benchmark under perf: where the time goes (not for GPU code)
	$(Q)sh $(BENCH_SCRIPTS)/perf.sh $(BUILD)/bench $(SURVEY) $(PERF)

profile:
	@echo "make profile runs Nsight Compute, and $(LAB) has no GPU code. Try: make perf" >&2; exit 1
else
perf:
	@echo "perf sees only the CPU. For $(LAB), try: make profile, or make counts" >&2; exit 1
endif

run: ## build a program of your own, FILE=mine.c, and run it; ARGS=words, FLAGS=-O2, NP=n ranks
check: ## look for faults in FILE=mine.c; SEED=n replays, CHECKER=name chooses the checker
.PHONY: run check program-tool
check $(if $(OWN_FILE),run trace,$(if $(filter mpi,$(CHECKERS)),,run)): program-tool
	$(Q)$(PROGRAM_TOOL) $@ $(ROOT)
program-tool: driver
	$(Q)$(MAKE) $(INNER_FLAGS) SUITES= $(PROGRAM_TOOL)

submit: ## pack your files to hand in, and check that they build alone
	+$(Q)sh $(SCRIPTS)/submit.sh $(LAB) .

restore: ## get your work back, if unpacking the week again overwrote it
restore keep:
	$(Q)sh $(SCRIPTS)/history.sh $@

NEEDS := $(sort $(foreach checker,$(CHECKERS),$($(checker).needs)))
doctor: $(PROBES) ## what this lab needs and this machine lacks
	$(Q)sh $(SCRIPTS)/doctor.sh $(HARNESS) $(NEEDS)

clean: ## remove what was built; your files and plots stay
	$(Q)rm -rf build

help: ## this list
	@echo "$(LAB): edit $(FILES) and answers.md. The tasks are in README.md."; echo
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-9s %s\n", $$1, $$2 }' \
	    $(ROOT)/common/lab.mk $(CHECKER_TARGETS)
	@echo; echo "  TIMEOUT=n allows each test n seconds, JOBS=n runs n tests at once,"
	@echo "  CC=clang changes the compiler, and V=1 shows its command lines."

# The rest are steps of the commands above, or serve the kit's scripts.
gather plot list doctor clean help: history
MOVED = $(filter-out $(FILES) $(LABKIT_SUPPLIED),$(notdir $(wildcard $(patsubst \
    bench/%,$(ROOT)/autograder/originals/labs/$(LAB)/%,$(filter bench/%,$(LABKIT_SUPPLIED))))))
history:
	$(if $(CHECKSUMS),$(Q)sh $(SCRIPTS)/history.sh save,@:)
	$(if $(MOVED),$(Q)sh $(SCRIPTS)/moved.sh $(MOVED))

# For a week's folder and for Autolab. Both leave the score in $(BUILD)/score.
progress score: programs
	$(Q)$(RUN) --result $(RESULT) $@ $(TESTS) || [ $$? -eq 1 ]

own-files: driver
	$(Q)$(DRIVER) $@
gather:
	$(Q)sh $(SCRIPTS)/$@.sh
build-alone:
	+$(Q)sh $(SCRIPTS)/$@.sh $(BUILD) $(HARNESS)
watched:
	@printf '%s\n' '$(DRIVER)' '$(FILES)' "$$LABKIT_SUPPLIED"
needs:
	@echo $(NEEDS)
