# Builds the driver, the runner, the checkers and one program for each test file. common/lab.mk
# includes it. It says what depends on what; the driver, in driver/, makes the decisions.
#
# A checker NAME is defined by these variables, in a checker.mk. All but the first are optional.
#   NAME.sources     C files linked into each of its test programs
#   NAME.launcher    C files of a program that starts each test program
#   NAME.table       its table for the driver, if not NAME: see checkers/core/compile_table.h
#   NAME.flags       further flags for the student's C files
#   NAME.test_flags  further flags for tests in C
#   NAME.cuda        the command that compiles a .cu file; without it, they are left out
#   NAME.cuda_flags  further flags for .cu files that have kernels
#   NAME.tools       files that compiling needs
#   NAME.link        the command that links a test program
#   NAME.libraries   what goes at the end of that command
#   NAME.probe       a target that looks for its tools, with scripts/probe.sh
#   NAME.needs       programs that `make doctor` looks for
#   NAME.draws       not empty if it records runs for pictures, with lib/trace.h
#   NAME.targets     a makefile of further commands for the student
#   NAME.ships       the folders whose files go into a week's folder
#   NAME.also_ships  further files that do, such as headers without a suffix
# program.mk has those for `labkit check` and `make check`.

# A lab's settings come from its Makefile, never from a variable that a shell happens to export.
$(foreach name,OPENMP ALSO_SHIPS FURTHER_INPUTS STUDENT_LIBRARIES BENCH_FLAGS BENCH_SOURCES \
    BENCH_LIBRARIES PERF UNTIMED LEAKS CHECKED_WITH,\
    $(if $(filter environment,$(origin $(name))),$(eval undefine $(name))))

# With this set, Valgrind, binutils and gdb would each wait on the network for debugging files.
unexport DEBUGINFOD_URLS

RULES_DIR := $(ROOT)/autograder/rules
SCRIPTS := $(RULES_DIR)/scripts
CHECKERS_DIR := $(ROOT)/autograder/checkers
DRIVER := $(HARNESS)/driver
RUNNER := $(HARNESS)/runner
SURVEY := $(HARNESS)/survey
PROGRAM_TOOL := $(HARNESS)/program-tool
TOOLCHAIN := $(HARNESS)/toolchain
TESTS := $(sort $(wildcard tests/*.c tests/*.cu))

# Each of a lab's programs is in bench/, or else at the lab's top level.
lab_program = $(firstword $(wildcard $(addprefix bench/,$1) $1))
BENCH_MAIN := $(call lab_program,bench.cu bench.c)
ONCE_MAIN := $(call lab_program,once.cu)
RUN_MAIN := $(call lab_program,run.c)
IS_GPU_BENCH := $(filter %.cu,$(BENCH_MAIN))
BENCH_HEADERS := $(wildcard bench/*.h)

# HIDDEN=seed runs the lab's hidden tests and these, on inputs from that seed.
override HIDDEN := $(if $(filter command line,$(origin HIDDEN)),$(value HIDDEN))
override LABKIT_COURSE_SEED := $(value HIDDEN)
export LABKIT_COURSE_SEED
HIDDEN_TESTS := $(if $(HIDDEN),$(sort $(wildcard solution/hidden/*.c solution/hidden/*.cu)))
$(if $(filter $(notdir $(basename $(TESTS))),$(notdir $(basename $(HIDDEN_TESTS)))),\
    $(error A hidden test file has the name of one in tests/))
TESTS := $(HIDDEN_TESTS) $(TESTS)

override export LABKIT_LEAKS_FAIL := $(if $(filter fail,$(LEAKS)),1,0)

# A harness object's path repeats its source's.
objects = $(patsubst $(ROOT)/%.c,$(HARNESS)/%.o,$1)

# unit,NAME,SOURCES stands for a source file that includes all of those. Starting the compiler once
# for them takes a third of the time. They are not optimised, since they mostly wait.
unit = $(eval $(HARNESS)/$1.o: $2)$(eval UNITS += $(HARNESS)/$1.o)$(ROOT)/$1.c
UNITS :=

# A test needs only the parts of lib/ that report to the runner.
LIB_SOURCES := $(wildcard $(ROOT)/autograder/lib/*.c)
FOR_TOOLS := $(addprefix %/,catalog.c files.c includes.c interrupts.c pattern.c picture.c \
    task_points.c)
TEST_LIB := $(call unit,test-lib,$(filter-out $(FOR_TOOLS),$(LIB_SOURCES)))
LIB := $(TEST_LIB) $(call unit,tool-lib,$(filter $(FOR_TOOLS),$(LIB_SOURCES)))
DRIVER_SOURCES := $(wildcard $(RULES_DIR)/driver/*.c)
TABLES := $(wildcard $(CHECKERS_DIR)/*/compile/*.c)
CHECKER_RULES := $(wildcard $(CHECKERS_DIR)/*/checker.mk)
SHARED_INPUTS := $(TOOLCHAIN) $(RULES_DIR)/build.mk $(CHECKER_RULES) $(wildcard $(ROOT)/common/*.h \
    $(addprefix $(ROOT)/autograder/,lib/*.h runner/*.h rules/*/*.h checkers/*/*.h checkers/*/*/*.h))

# A second make does the compiling, so that it sees the files just taken and can use every core. It
# is told SUITES, in which each word is tests/NAME.c:CHECKER, and which of those files are WANTED.
INNER_FLAGS = $(if $(filter -j%,$(MAKEFLAGS)),,-j"$$(nproc)") $(if $(Q),-s) SUITES='$(SUITES)' \
    WANTED='$(WANTED)'
BUILD_DRIVER = $(MAKE) $(INNER_FLAGS) SUITES= CHECKED_WITH= $(DRIVER) && : >$(DRIVER).mk

# The first make asks the driver for them. It includes the empty file driver.mk, so that make brings
# the driver up to date and starts again before anything else. If that fails, some commands still work.
ifneq ($(origin SUITES),command line)
export LABKIT_COMPILER := $(shell LC_ALL=C $(CC) --version 2>/dev/null | sed 1q)
DECLARED := $(if $(wildcard $(DRIVER)),$(shell $(DRIVER) tests $(TESTS) 2>/dev/null))
SUITES := $(sort $(basename $(DECLARED)))
# With ONLY, just that test's program is built. The runner deals with a name that no test has.
WANTED := $(if $(ONLY),$(firstword $(subst :, ,$(filter %.$(firstword $(ONLY)),$(DECLARED)))))
ifneq ($(and $(LABKIT_COMPILER),$(filter-out clean student-files,$(or $(MAKECMDGOALS),test))),)
-include $(DRIVER).mk
HAS_DRIVER := $(wildcard $(DRIVER).mk)
endif

# A source with a date in the future must not start make again and again.
$(DRIVER).mk: $(if $(MAKE_RESTARTS),,$(DRIVER_SOURCES) $(TABLES) $(LIB_SOURCES) $(SHARED_INPUTS))
	+$(Q)rm -f $@; $(BUILD_DRIVER)
endif

# Results record the compiler's version, and a change rebuilds everything. So does an update of a
# week's folder, in which all files have one old date. It cannot delete sources that the kit no longer
# has, so they are renamed here.
ifneq ($(strip $(LABKIT_COMPILER) $(if $(CHECKSUMS),$(file <$(CHECKSUMS)))),$(strip $(file \
    <$(TOOLCHAIN)) $(if $(CHECKSUMS),$(file <$(HARNESS)/SHA256SUMS))))
.PHONY: $(if $(MAKE_RESTARTS),,$(TOOLCHAIN))
endif
$(TOOLCHAIN):
	$(Q)mkdir -p $(@D) && printf '%s\n' "$$LABKIT_COMPILER" >$@
ifneq ($(CHECKSUMS),)
	$(Q)for file in $(filter-out $(addprefix $(ROOT)/,$(file <$(CHECKSUMS))),$(wildcard $(addprefix \
	    $(ROOT)/autograder/,lib/*.c runner/*.c rules/*/*.c checkers/*/*.c checkers/*/*/*.c))); do \
	    mv "$$file" "$$file.unused"; done
	$(Q)cat $(CHECKSUMS) >$(HARNESS)/SHA256SUMS
endif
IS_CLANG := $(findstring clang,$(LABKIT_COMPILER))

suite_file = $(firstword $(subst :, ,$1))
suite_checker = $(lastword $(subst :, ,$1))
CHECKERS := $(sort $(CHECKED_WITH) $(foreach suite,$(SUITES),$(call suite_checker,$(suite))))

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
    incompatible-pointer-types) $(if $(STUDENT_IS_CLANG),-Wno-error=incompatible-pointer-types-discards-qualifiers)
LINK_FLAGS := -pthread -no-pie -Wl,-z,now
# Only perf has a use for a build id, and hashing one takes a fifth of a link.
TEST_LINK_FLAGS := $(LINK_FLAGS) -Wl,--build-id=none

# tool,PROGRAM,SOURCES[,LIBRARIES]
define tool_rule
$1: $(call objects,$2)
	$(Q)$(CC) $(LINK_FLAGS) $$^ $3 -o $$@
endef
tool = $(eval $(call tool_rule,$1,$2,$3))

STUDENT_CC := $(CC)
STUDENT_IS_CLANG = $(and $(filter $(CC),$(STUDENT_CC)),$(IS_CLANG))
include $(filter %/core/checker.mk,$(CHECKER_RULES)) $(filter-out %/core/checker.mk,$(CHECKER_RULES))
$(foreach checker,$(CHECKERS),$(if $($(checker).sources),,\
    $(error A file in tests/ says CHECKER($(checker)), but there is no such checker)))

# A probe leaves NAME.absent, with the reason, if a checker cannot run here.
is_absent = $(wildcard $(HARNESS)/$1.absent)
stop_if_absent = @[ ! -e $(HARNESS)/$1.absent ] || { cat $(HARNESS)/$1.absent; $(if $2,echo "$2";) exit 1; } >&2

IN_EVERY_TEST := $(call unit,test-main,$(addprefix $(CHECKERS_DIR)/core/harness/,main.c signals.c)) $(TEST_LIB)
SOURCES := $(filter %.c,$(FILES))
CUDA_SOURCES := $(filter %.cu,$(FILES))
# The outer wildcard drops the pieces of a student's header that has a space in its name.
LAB_INPUTS := $(SHARED_INPUTS) $(DRIVER) $(FURTHER_INPUTS) Makefile \
    $(filter-out $(FILES),$(wildcard $(wildcard *.h tests/*.h)))

.PHONY: programs bench-program bench-harness bench-tables harness take driver toolchain all-programs \
    all-harness all-bench-harness manifest student-files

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
	$(Q)sh $(RULES_DIR)/bench/tables.sh $(BUILD)/bench $(SURVEY) $(BENCH_CORES)

# `make clean test` removes the driver after make has started.
driver:
ifeq ($(LABKIT_COMPILER),)
	@printf 'No test was run: the C compiler "%s" does not start.\n%s\n' "$$CC" \
	    'On Debian or Ubuntu: sudo apt install build-essential' >&2; exit 2
else ifeq ($(HAS_DRIVER),)
	@echo 'No test was run: the compile driver could not be built. Try: make doctor' >&2; exit 2
else ifneq ($(filter clean,$(MAKECMDGOALS))$(if $(wildcard $(DRIVER)),,gone),)
	+$(Q)$(BUILD_DRIVER)
endif

take: $(if $(CHECKSUMS),history) driver
	$(Q)$(DRIVER) take $(BUILD)

PROBES := $(foreach checker,$(CHECKERS),$($(checker).probe))
toolchain: driver $(PROBES)

all-harness: $(RUNNER)
all-programs: all-harness
all-harness all-programs all-bench-harness:
	@:

# Reports need only the lines of this code. Its variables would slow every link.
OPTIMISE := -O2
$(HARNESS)/%.o: $(ROOT)/%.c $(SHARED_INPUTS)
	@mkdir -p $(@D)
	$(Q)$(CC) $(HARNESS_FLAGS) $(OPTIMISE) -g1 -c $< -o $@

$(call objects,$(TABLES)): OPTIMISE :=
$(call tool,$(DRIVER),$(call unit,driver,$(DRIVER_SOURCES)) $(TABLES) $(LIB),-ldl)
$(call tool,$(RUNNER),$(call unit,runner,$(wildcard $(ROOT)/autograder/runner/*.c) \
    $(ROOT)/common/timing.c) $(LIB))
$(call tool,$(PROGRAM_TOOL),$(call unit,program-tool,$(wildcard $(RULES_DIR)/program/*.c)) $(LIB))
$(call tool,$(SURVEY),$(RULES_DIR)/bench/survey.c $(ROOT)/common/timing.c)

# A unit may be built before any probe has written its file of flags.
$(UNITS): $(SHARED_INPUTS)
	$(Q)$(CC) $(filter-out @%,$(HARNESS_FLAGS)) -g1 $(addprefix -include ,$(filter %.c,$^)) \
	    -c -x c /dev/null -o $@

# drive,COMMAND,CHECKER
drive = $(DRIVER) $1 $(or $($2.table),$2) $(HARNESS)/$2.objects

$(HARNESS)/%.objects:
	$(Q)echo $(^:$(HARNESS)/%=%) >$@

# A step that student code can break never stops make. Its target is a log, which the runner reads.
# The student's objects go into an archive, so a file that does not compile costs only the tests that
# call into it.
define checker_rules
$1.harness := $(call objects,$($1.sources) $(IN_EVERY_TEST))
$1.inputs := $(LAB_INPUTS) $($1.tools) $(HARNESS)/$1.objects
$(HARNESS)/$1.objects: $$($1.harness)

$(BUILD)/checked/$1/%.o.log: $$($1.inputs)
	$(Q)$(call drive,student,$1) $(STUDENT_CC) $(STUDENT_FLAGS) $(STRICT_FLAGS) -O0 $$($1.flags) \
	    -c $(BUILD)/student/$$*.c -o $$(@:.log=)

$1.cuda_logs := $(if $($1.cuda),$(CUDA_SOURCES:%.cu=$(BUILD)/checked/$1/%.o.log))
$$($1.cuda_logs): $(BUILD)/checked/$1/%.o.log: $$($1.inputs)
	$(Q)$(call drive,student,$1) $$($1.cuda) $$($1.cuda_flags) -I$(BUILD)/student \
	    -c $(BUILD)/student/$$*.cu -o $$(@:.log=)

$1.logs := $(SOURCES:%.c=$(BUILD)/checked/$1/%.o.log) $$($1.cuda_logs)
$1.tests := $(patsubst tests/%,$(HARNESS)/labs/$(LAB)/%.o,$(basename $(patsubst %:$1,%,$(filter \
    tests/%:$1,$(SUITES)))))
$(BUILD)/checked/$1/student.a: $$($1.inputs) $$($1.tests) $$($1.logs)
	$(Q)$(call drive,archive,$1) $$@ $$($1.tests) -- $$($1.logs:.log=)

$(if $($1.launcher),$(call tool_rule,$(HARNESS)/launch-$1,$($1.launcher) $(TEST_LIB)))
all-harness: $(if $(call is_absent,$1),,$(if $($1.launcher),$(HARNESS)/launch-$1))
endef

# A test's own code is trusted and runs unchecked, unless it has a kernel.
compile_test.c = $(CC) $(HARNESS_FLAGS) -I. -O0 $($1.test_flags)
compile_test.cu = $($1.cuda) $(if $(findstring __global__,$(file <$<)),$($1.cuda_flags))

# $1 is the test file's bare name, $2 its checker and $3 its path.
define suite_rules
all-harness: $(HARNESS)/labs/$(LAB)/$1.o
all-programs: $(if $(filter $3,$(or $(WANTED),$3)),$(BUILD)/checked/$2/$1.log)

$(HARNESS)/labs/$(LAB)/$1.o: $3 $($2.inputs) $(wildcard $(dir $3)*.h)
	$(Q)$(call drive,test,$2) $$(call compile_test$(suffix $3),$2) -c $$< -o $$@

# The order of the objects tells whose code is whose: see checkers/core/checked_code.h.
$(BUILD)/checked/$2/$1.log: $(HARNESS)/labs/$(LAB)/$1.o $($2.harness) $(BUILD)/checked/$2/student.a
	$(Q)$(DRIVER) link $$(or $$($2.link),$(STUDENT_CC) $$(TEST_LINK_FLAGS)) $$^ $($2.libraries) \
	    $(STUDENT_LIBRARIES) -lm -o $$(@:.log=)
endef

$(foreach checker,$(CHECKERS),$(eval $(call checker_rules,$(checker))))
$(foreach suite,$(SUITES),$(if $(call is_absent,$(call suite_checker,$(suite))),,\
    $(eval $(call suite_rules,$(basename $(notdir $(call suite_file,$(suite)))),$(call \
    suite_checker,$(suite)),$(call suite_file,$(suite))))))

BENCH_SHARED := $(call objects,$(ROOT)/common/timing.c $(ROOT)/common/table.c)
BENCH_OBJECTS := $(SOURCES:%=$(BUILD)/bench/%.o) $(BENCH_SHARED)
all-bench-harness: $(SURVEY) $(BENCH_SHARED)

# The student may have left a main in the file.
$(BUILD)/bench/%.c.o: $(LAB_INPUTS)
	@mkdir -p $(@D)
	$(Q)$(STUDENT_CC) $(STUDENT_FLAGS) $(STRICT_FLAGS) -O2 $(BENCH_FLAGS) -c $(BUILD)/student/$*.c -o $@
	$(Q)objcopy --localize-symbol=main $@

# A lab may name further C files of its benchmark in BENCH_SOURCES.
ifeq ($(IS_GPU_BENCH),)
$(BUILD)/bench/bench: $(or $(BENCH_MAIN),bench/bench.c) $(BENCH_SOURCES) $(BENCH_HEADERS) $(BENCH_OBJECTS)
	$(Q)$(STUDENT_CC) $(HARNESS_FLAGS) -I. -O2 $(BENCH_FLAGS) $(LINK_FLAGS) $(filter-out %.h,$^) \
	    $(BENCH_LIBRARIES) -lm -o $@
endif

# An instructor's lab need not have a benchmark.
ifeq ($(BENCH_MAIN),)
bench/bench.c:
	@echo '$(LAB) has no benchmark.' >&2; exit 1
endif

CHECKER_TARGETS := $(foreach checker,$(CHECKERS),$($(checker).targets))
include $(CHECKER_TARGETS)

# The allow-list, for the grader and the packer: the student's files, then every file of a folder
# that stands alone, as a path from the root.
LAB_PROGRAMS := $(BENCH_MAIN) $(ONCE_MAIN) $(RUN_MAIN)
SHIPPED_HERE := Makefile README.md answers.md hints.md $(FILES) $(TESTS) $(BENCH_SOURCES) $(ALSO_SHIPS) \
    $(LAB_PROGRAMS) $(if $(filter bench/%,$(LAB_PROGRAMS)),$(BENCH_HEADERS) $(wildcard bench/*.gp)) \
    $(wildcard *.h *.gp *.svg example.c example.cu points.txt tests/*.h)
SHIPPED_FOLDERS = $(ROOT)/common $(addprefix $(ROOT)/autograder/,lib lib/viewer runner rules rules/* \
    checkers/core checkers/core/*) $(foreach checker,$(CHECKERS),$($(checker).ships))
SHIPPED_SHARED = $(wildcard $(foreach kind,*.c *.h *.hpp *.mk *.sh *.awk *.gdb *.gp *.html *.js README.md,\
    $(SHIPPED_FOLDERS:=/$(kind)))) $(foreach checker,$(CHECKERS),$($(checker).also_ships))

student-files:
	@echo $(FILES)

manifest:
	@printf 'student %s\n' $(FILES)
	@printf 'ship %s\n' $(sort $(SHIPPED_HERE:%=labs/$(LAB)/%) $(SHIPPED_SHARED:$(ROOT)/%=%))
