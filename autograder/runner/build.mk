# Builds the runner, the checkers and one program for each test file. common/lab.mk includes it.
#
# A checker NAME is defined, in a checker.mk, by these variables:
#   NAME.sources   C files linked into each of its test programs
#   NAME.launcher  C files of a program that starts each test program (optional)
#   NAME.compile   a command put before each compiler call for tests and student files (optional);
#                  it exits 3 if it refuses a file that compiles
#   NAME.flags     further flags for student files (optional)
#   NAME.test_flags  further flags for tests in C (optional)
#   NAME.tools     files that NAME.compile and NAME.cuda need (optional)
#   NAME.needs     programs that `make doctor` looks for (optional)
#   NAME.cuda      the command that compiles a .cu file (optional: without it, they are left out)
#   NAME.cuda_flags  further flags for the student's .cu files (optional)
#   NAME.offers    a pattern for the starts of its names that student code may use (optional)
#   NAME.link      the command that links a test program (optional)
#   NAME.libraries what goes at the end of that command (optional)
#   NAME.probe     a target that looks for its tools, with scripts/probe.sh (optional)
#   NAME.targets   a makefile of further commands for the student (optional)
#   NAME.ships     its files, for a week's folder

# A lab's settings come from its Makefile, never from a variable that a shell happens to export.
$(foreach name,OPENMP ALSO_SHIPS FURTHER_INPUTS STUDENT_LIBRARIES BENCH_FLAGS BENCH_SOURCES \
    BENCH_LIBRARIES PERF UNTIMED,\
    $(if $(filter environment,$(origin $(name))),$(eval undefine $(name))))

# With this set, Valgrind, binutils and gdb would each wait on the network for debugging files.
unexport DEBUGINFOD_URLS

RUNNER_DIR := $(ROOT)/autograder/runner
RUNNER := $(HARNESS)/runner
SURVEY := $(HARNESS)/survey
TESTS := $(sort $(wildcard tests/*.c tests/*.cu))

# HIDDEN=seed runs the lab's hidden tests and these, on inputs from that seed.
override HIDDEN := $(if $(filter command line,$(origin HIDDEN)),$(value HIDDEN))
override LABKIT_COURSE_SEED := $(value HIDDEN)
export LABKIT_COURSE_SEED
HIDDEN_TESTS := $(if $(HIDDEN),$(sort $(wildcard solution/hidden/*.c solution/hidden/*.cu)))
$(if $(filter $(notdir $(basename $(TESTS))),$(notdir $(basename $(HIDDEN_TESTS)))),\
    $(error A hidden test file has the name of one in tests/))
TESTS := $(HIDDEN_TESTS) $(TESTS)

# Each word is tests/NAME.c:CHECKER.
SUITES := $(shell grep -Ho '^CHECKER([a-z]*)' $(TESTS) </dev/null | sed 's/CHECKER(\(.*\))/\1/')
suite_file = $(firstword $(subst :, ,$1))
suite_checker = $(lastword $(subst :, ,$1))
CHECKERS := $(sort $(foreach suite,$(SUITES),$(call suite_checker,$(suite))))

# With ONLY, just that test's program is built. The runner deals with a name that no test has.
DECLARED = $(shell grep -HoE '^(TEST|SCENARIO)\W\w+' $(TESTS) </dev/null | sed 's/:[A-Z]*./:/')
WANTED := $(or $(if $(ONLY),$(call suite_file,$(filter %:$(firstword $(ONLY)),$(DECLARED)))),$(TESTS))

# A harness object's path repeats its source's.
objects = $(patsubst $(ROOT)/%.c,$(HARNESS)/%.o,$1)

# CFLAGS is not read: a score must not depend on the environment. Valgrind before 3.20 cannot read
# clang's DWARF 5. Without PIE, an address in a running test is the address in its file.
CODE_FLAGS := -U_FORTIFY_SOURCE -pthread -g -gdwarf-4 -fno-pie
BASE_FLAGS := $(CODE_FLAGS) -std=c11 -D_GNU_SOURCE -Wall -Wextra
HARNESS_FLAGS := $(BASE_FLAGS) -I$(ROOT)/common -I$(ROOT)/autograder
STUDENT_FLAGS := $(BASE_FLAGS) -I. -I$(ROOT)/common -iquote $(BUILD)/student \
    -fmacro-prefix-map=$(BUILD)/student/=
# gcc refuses these from version 14, and clang from 16. They are errors under older ones too, so that
# a file compiles everywhere or nowhere. Only clang counts a dropped const among them.
STRICT_FLAGS = $(addprefix -Werror=,implicit-function-declaration implicit-int int-conversion \
    incompatible-pointer-types) $(if $(and $(filter $(CC),$(STUDENT_CC)),$(findstring clang,$(file \
    <$(TOOLCHAIN)))),-Wno-error=incompatible-pointer-types-discards-qualifiers)
LINK_FLAGS := -pthread -no-pie -Wl,-z,now
# Only perf has a use for a build id, and hashing one takes a fifth of a link.
TEST_LINK_FLAGS := $(LINK_FLAGS) -Wl,--build-id=none

SUPPORT := $(wildcard $(RUNNER_DIR)/support/*.c)
plain.sources := $(RUNNER_DIR)/harness/plain.c
STUDENT_CC := $(CC)
CHECKER_RULES := $(wildcard $(ROOT)/autograder/checkers/*/checker.mk)
include $(CHECKER_RULES)
$(foreach checker,$(CHECKERS),$(if $($(checker).sources),,\
    $(error A file in tests/ says CHECKER($(checker)), but there is no such checker)))

# A probe leaves NAME.absent, with the reason, if a checker cannot run here.
is_absent = $(wildcard $(HARNESS)/$1.absent)
stop_if_absent = @[ ! -e $(HARNESS)/$1.absent ] || { cat $(HARNESS)/$1.absent; $(if $2,echo "$2";) exit 1; } >&2

IN_EVERY_TEST := $(filter-out $(plain.sources),$(wildcard $(RUNNER_DIR)/harness/*.c)) $(SUPPORT)
SOURCES := $(filter %.c,$(FILES))
CUDA_SOURCES := $(filter %.cu,$(FILES))
TOOLCHAIN := $(HARNESS)/toolchain
SHARED_INPUTS := $(TOOLCHAIN) $(RUNNER_DIR)/build.mk $(CHECKER_RULES) $(wildcard $(ROOT)/common/*.h \
    $(RUNNER_DIR)/*.h $(RUNNER_DIR)/*/*.h $(ROOT)/autograder/checkers/*/*.h \
    $(ROOT)/autograder/checkers/*.h $(ROOT)/autograder/checkers/*/*/*.h)
# The outer wildcard drops the pieces of a student's header that has a space in its name.
LAB_INPUTS := $(SHARED_INPUTS) $(FURTHER_INPUTS) Makefile \
    $(filter-out $(FILES),$(wildcard $(wildcard *.h tests/*.h)))

# A second make does the compiling, so that it sees the files just taken and can use every core.
INNER_FLAGS = $(if $(filter -j%,$(MAKEFLAGS)),,-j"$$(nproc)") $(if $(Q),-s)

.PHONY: programs bench-program bench-harness bench-tables harness take toolchain all-programs all-harness \
    all-bench-harness manifest student-files

programs: take toolchain
	$(Q)$(MAKE) $(INNER_FLAGS) all-programs

bench-program: take toolchain
	$(Q)$(MAKE) $(INNER_FLAGS) $(BUILD)/bench/bench $(SURVEY)

harness: toolchain
	$(Q)$(MAKE) $(INNER_FLAGS) all-harness

# For the grader's timed points: what a class shares, and a run that leaves its tables in BUILD.
bench-harness: harness
	$(Q)$(MAKE) $(INNER_FLAGS) all-bench-harness
bench-tables: bench-program
	$(Q)sh $(RUNNER_DIR)/bench/tables.sh $(BUILD)/bench $(SURVEY) $(BENCH_CORES)

take:
	$(Q)sh $(SCRIPTS)/take.sh $(BUILD) $(FILES)

PROBES := $(foreach checker,$(CHECKERS),$($(checker).probe))
toolchain: $(PROBES)
	$(Q)sh $(SCRIPTS)/toolchain.sh $(TOOLCHAIN)

all-harness: $(RUNNER)
all-programs: all-harness
all-harness all-programs all-bench-harness:
	@:

# The runner only waits for tests, so optimising it would take longer than it saves.
RUNNER_OBJECTS := $(call objects,$(wildcard $(RUNNER_DIR)/*.c))
HARNESS_LEVEL := -O2
$(RUNNER_OBJECTS): HARNESS_LEVEL := -O0

# Reports need only the lines of this code. Its variables would slow every link.
$(HARNESS)/%.o: $(ROOT)/%.c $(SHARED_INPUTS)
	@mkdir -p $(@D)
	$(Q)$(CC) $(HARNESS_FLAGS) $(HARNESS_LEVEL) -g1 -c $< -o $@

$(RUNNER): $(RUNNER_OBJECTS) $(call objects,$(SUPPORT) $(ROOT)/common/timing.c)
	$(Q)$(CC) $(LINK_FLAGS) $^ -o $@

$(SURVEY): $(call objects,$(RUNNER_DIR)/bench/survey.c $(ROOT)/common/timing.c)
	$(Q)$(CC) $(LINK_FLAGS) $^ -o $@

# rename_list,PREFIX: each function PREFIX_NAME of the prerequisites is to take the place of NAME.
rename_list = names=$$(sh $(SCRIPTS)/symbols.sh defined $^) && \
    echo "$$names" | sed -n 's/^$1_\([A-Za-z0-9_]*\)$$/\1 &/p' >$@

# A step that student code can break never stops make. Its target is a log, which the runner reads.
define checker_rules
$(BUILD)/checked/$1/%.o.log: $(LAB_INPUTS) $($1.tools)
	$(Q)sh $(SCRIPTS)/attempt.sh $$@ $($1.compile) $(STUDENT_CC) $(STUDENT_FLAGS) $$(STRICT_FLAGS) \
	    -O0 $$($1.flags) -c $(BUILD)/student/$$*.c -o $$(@:.log=)

$1.cuda_logs := $(if $($1.cuda),$(CUDA_SOURCES:%.cu=$(BUILD)/checked/$1/%.o.log))
$$($1.cuda_logs): $(BUILD)/checked/$1/%.o.log: $(LAB_INPUTS) $($1.tools)
	$(Q)sh $(SCRIPTS)/attempt.sh $$@ $($1.cuda) $($1.cuda_flags) -I$(BUILD)/student \
	    -c $(BUILD)/student/$$*.cu -o $$(@:.log=)

$(BUILD)/checked/$1/student.a: $(HARNESS)/labs/$(LAB)/$1.reserved \
    $(SOURCES:%.c=$(BUILD)/checked/$1/%.o.log) $$($1.cuda_logs)
	$(Q)sh $(SCRIPTS)/archive.sh $$@ $$(^:.log=)

$1.harness := $(call objects,$($1.sources) $(IN_EVERY_TEST))
$1.tests := $(patsubst tests/%,$(HARNESS)/labs/$(LAB)/%.o,$(basename $(patsubst %:$1,%,$(filter \
    tests/%:$1,$(SUITES)))))
$(HARNESS)/labs/$(LAB)/$1.reserved: $$($1.harness) $$($1.tests) $(SCRIPTS)/reserve.sh
	@mkdir -p $$(@D)
	$(Q)sh $(SCRIPTS)/reserve.sh $$@ '$(or $($1.offers),_)' $$($1.harness) -- $$($1.tests)

ifneq ($($1.launcher),)
all-harness: $(if $(call is_absent,$1),,$(HARNESS)/launch-$1)
$(HARNESS)/launch-$1: $(call objects,$($1.launcher) $(SUPPORT))
	$(Q)$(CC) $(LINK_FLAGS) $$^ -o $$@
endif
endef

# A test's own code is trusted and runs unchecked, unless it has a kernel.
compile_test.c = $($1.compile) $(CC) $(HARNESS_FLAGS) -I. -O0 $($1.test_flags)
compile_test.cu = $($1.cuda) $$(grep -q __global__ $< && echo $($1.cuda_flags))

# $1 is the test file's bare name, $2 its checker and $3 its path. The student's objects come from an
# archive, so a file that does not compile costs only the tests that call into it.
define suite_rules
$1.objects := $(HARNESS)/labs/$(LAB)/$1.o $($2.harness)
all-harness: $$($1.objects) $(HARNESS)/labs/$(LAB)/$2.reserved
all-programs: $(if $(filter $3,$(WANTED)),$(BUILD)/checked/$2/$1.log)

$(HARNESS)/labs/$(LAB)/$1.o: $3 $(LAB_INPUTS) $($2.tools) $(wildcard $(dir $3)*.h)
	@mkdir -p $$(@D)
	$(Q)$$(call compile_test$(suffix $3),$2) -c $$< -o $$@

$(BUILD)/checked/$2/$1.log: $$($1.objects) $(BUILD)/checked/$2/student.a
	$(Q)sh $(SCRIPTS)/attempt.sh $$@ $(or $($2.link),$(STUDENT_CC) $(TEST_LINK_FLAGS)) $$^ \
	    $($2.libraries) $(STUDENT_LIBRARIES) -lm -o $$(@:.log=)
endef

$(foreach checker,$(CHECKERS),$(eval $(call checker_rules,$(checker))))
$(foreach suite,$(SUITES),$(if $(call is_absent,$(call suite_checker,$(suite))),,\
    $(eval $(call suite_rules,$(basename $(notdir $(call suite_file,$(suite)))),$(call \
    suite_checker,$(suite)),$(call suite_file,$(suite))))))

BENCH_SHARED := $(call objects,$(ROOT)/common/timing.c $(ROOT)/common/table.c)
BENCH_OBJECTS := $(SOURCES:%=$(BUILD)/bench/%.o) $(BENCH_SHARED)
all-bench-harness: $(SURVEY) $(BENCH_SHARED)

$(BUILD)/bench/%.c.o: $(LAB_INPUTS)
	@mkdir -p $(@D)
	$(Q)$(STUDENT_CC) $(STUDENT_FLAGS) $(STRICT_FLAGS) -O2 $(BENCH_FLAGS) -c $(BUILD)/student/$*.c -o $@

# A lab may name further C files of its benchmark in BENCH_SOURCES.
ifeq ($(wildcard bench.cu),)
$(BUILD)/bench/bench: bench.c $(BENCH_SOURCES) $(BENCH_OBJECTS)
	$(Q)$(STUDENT_CC) $(HARNESS_FLAGS) -I. -O2 $(BENCH_FLAGS) $(LINK_FLAGS) $^ $(BENCH_LIBRARIES) -lm -o $@
endif

CHECKER_TARGETS := $(foreach checker,$(CHECKERS),$($(checker).targets))
include $(CHECKER_TARGETS)

# The allow-list, for the grader and the packer: the student's files, then every file of a folder
# that stands alone, as a path from the root.
SHIPPED_HERE := Makefile README.md answers.md hints.md $(FILES) $(TESTS) $(BENCH_SOURCES) $(ALSO_SHIPS) \
    $(wildcard bench.c bench.cu once.cu run.c *.h *.gp *.svg tests/*.h)
SHIPPED_SHARED := $(wildcard $(addprefix $(ROOT)/common/,*.c *.h *.mk *.gp) \
    $(addprefix $(RUNNER_DIR)/,*.c *.h *.mk */*.c */*.h */*.sh */*.awk)) \
    $(foreach checker,$(CHECKERS),$($(checker).ships))

student-files:
	@echo $(FILES)

manifest:
	@printf 'student %s\n' $(FILES)
	@printf 'ship %s\n' $(sort $(SHIPPED_HERE:%=labs/$(LAB)/%) $(SHIPPED_SHARED:$(ROOT)/%=%))
