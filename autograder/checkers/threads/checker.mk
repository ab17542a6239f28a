# The checkers for pthreads code. autograder/rules/build.mk says what the variables mean.
#   threads   one thread at a time, under many seeded schedules
#   native    real threads, scheduled by the kernel
#   helgrind  the same, under Valgrind's Helgrind

THREADS_DIR := $(CHECKERS_DIR)/threads
THREADS_LAYERS := $(addprefix $(THREADS_DIR)/,model drawing detectors scheduler api search)
THREADS_MODEL := $(wildcard $(THREADS_LAYERS:=/*.c)) $(CORE) $(SANITIZER) $(C11_THREADS) \
    $(call in_core,libc/atomics.c libc/clocks.c libc/printing.c)
THREADS_OPENMP := $(wildcard $(THREADS_DIR)/openmp/*.c)

# With -fopenmp a pragma becomes a call that can be refused; without, it would be ignored in silence.
# gcc warns that its own sanitizer ignores fences, which the model does not. clang would leave
# the one block of an empty loop without a hook.
threads_flags = $(call access_flags,$1) -fsanitize-coverage=trace-pc -fno-builtin -fopenmp \
    $(if $1,-fsanitize-coverage=no-prune,-Wno-tsan -fno-inline-atomics)

threads.sources := $(THREADS_MODEL) $(addprefix $(THREADS_DIR)/entry/,actors.c counters.c test.c)
threads.flags = $(call threads_flags,$(STUDENT_IS_CLANG))
threads.draws := yes
threads.ships := $(THREADS_DIR) $(THREADS_LAYERS) $(addprefix $(THREADS_DIR)/,compile entry openmp)

# The model replaces gcc's OpenMP library, and clang calls another.
OPENMP_CC = $(if $(and $(IS_CLANG),$(shell command -v gcc)),gcc,$(CC))
USES_OPENMP = $(shell grep -lE '^\s*.\s*(pragma\s+omp|include\s*<omp\.h>)' -- $(PART_SOURCE))
THREADS_PROGRAM := $(THREADS_MODEL) $(THREADS_OPENMP) $(addprefix $(THREADS_DIR)/entry/,whole_program.c program_calls.c)
threads.program_sources := $(THREADS_PROGRAM) $(THREADS_DIR)/entry/program.c
threads.program_table := openmp
threads.program_compile = $(if $(and $(filter gcc,$(OPENMP_CC)),$(USES_OPENMP)),gcc $(call threads_flags,),\
    $(CC) $(threads.flags)) $(CODE_FLAGS) -O0 -x c

native.sources := $(THREADS_DIR)/native/actors.c $(BARE) $(C11_THREADS)
native.ships := $(THREADS_DIR) $(THREADS_DIR)/native

helgrind.sources := $(native.sources)
helgrind.launcher := $(addprefix $(THREADS_DIR)/native/,launcher.c log_parser.c) $(CHECKERS_DIR)/core/valgrind.c
helgrind.needs := valgrind
helgrind.targets := $(THREADS_DIR)/native/targets.mk
helgrind.ships := $(native.ships)

# Helgrind looks for the functions that it follows in any library whose name starts like libc's.
$(HARNESS)/launch-helgrind: | $(HARNESS)/libc-names.so
$(HARNESS)/libc-names.so: $(THREADS_DIR)/native/libc_names.c $(TOOLCHAIN)
	$(Q)$(CC) $(BASE_FLAGS) -fPIC -shared -Wl,-soname,libc.so.names $< -ldl -o $@
