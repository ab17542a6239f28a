# The checkers for pthreads code. autograder/runner/build.mk says what the variables mean.
#   threads   one thread at a time, under many seeded schedules
#   native    real threads, scheduled by the kernel
#   helgrind  the same, under Valgrind's Helgrind

THREADS_DIR := $(ROOT)/autograder/checkers/threads
THREADS_MODEL := $(wildcard $(THREADS_DIR)/model/*.c)
THREADS_SEARCH := $(wildcard $(THREADS_DIR)/search/*.c)
THREADS_OPENMP := $(wildcard $(THREADS_DIR)/openmp/*.c)
THREADS_RENAMES := $(HARNESS)/threads-renames
OPENMP_RENAMES := $(HARNESS)/openmp-renames

threads.sources := $(THREADS_MODEL) $(THREADS_SEARCH) $(addprefix $(THREADS_DIR)/entry/,test.c actors.c)
threads.compile := sh $(THREADS_DIR)/instrument.sh $(THREADS_RENAMES)
threads.offers := _|wrapped_
threads.tools := $(THREADS_DIR)/instrument.sh $(THREADS_RENAMES)
threads.ships := $(threads.sources) $(wildcard $(THREADS_DIR)/model/*.h $(THREADS_DIR)/search/*.h) \
    $(addprefix $(THREADS_DIR)/,checker.mk actors.h schedules.h instrument.sh README.md) \
    $(ROOT)/autograder/checkers/hooks.h

# With -fopenmp a pragma becomes a call that can be refused; without, it would be ignored in silence.
# gcc warns that its own sanitizer ignores fences, which the model does not.
THREADS_FLAGS := -fsanitize=thread -fsanitize-coverage=trace-pc -fno-builtin -fopenmp
THREADS_GCC_FLAGS := -Wno-tsan -fno-inline-atomics
threads.flags = $(THREADS_FLAGS) $$(grep -qi clang $(TOOLCHAIN) || echo $(THREADS_GCC_FLAGS))

# Each function that the model defines as wrapped_NAME takes the place of NAME.
$(OPENMP_RENAMES): $(call objects,$(THREADS_OPENMP))
$(THREADS_RENAMES) $(OPENMP_RENAMES): $(call objects,$(THREADS_MODEL))
	$(Q)$(call rename_list,wrapped)

native.sources := $(THREADS_DIR)/native/actors.c $(plain.sources)
native.ships := $(addprefix $(THREADS_DIR)/,checker.mk actors.h native/actors.c)

helgrind.sources := $(native.sources)
helgrind.launcher := $(addprefix $(THREADS_DIR)/native/,valgrind.c reading.c control.c) \
    $(ROOT)/autograder/checkers/valgrind.c
helgrind.needs := valgrind
helgrind.targets := $(THREADS_DIR)/native/targets.mk
helgrind.ships := $(native.ships) $(helgrind.launcher) $(helgrind.targets) \
    $(addprefix $(THREADS_DIR)/native/,reading.h control.h libc_names.c) \
    $(ROOT)/autograder/checkers/valgrind.h

# Helgrind looks for the functions that it follows in any library whose name starts like libc's.
$(HARNESS)/launch-helgrind: | $(HARNESS)/libc-names.so
$(HARNESS)/libc-names.so: $(THREADS_DIR)/native/libc_names.c $(HARNESS)/toolchain
	$(Q)$(CC) $(BASE_FLAGS) -fPIC -shared -Wl,-soname,libc.so.names $< -ldl -o $@
