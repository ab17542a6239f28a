# What the other checkers build on, and the plain checker: it calls a test once, with the sanitizer.
# autograder/rules/build.mk says what the variables mean.

CORE_DIR := $(CHECKERS_DIR)/core
in_core = $(addprefix $(CORE_DIR)/,$1)

# Only what runs at every access or switch is optimised.
REPORTING := $(call unit,core,$(call in_core,checked_code.c failures.c fast_forward.c fault.c huge.c \
    leaks.c marks.c program.c reserve.c sites.c)) $(call in_core,blocks.c shadow.c)
CORE := $(REPORTING) $(call in_core,fiber.c)

# The least that a checker can be.
BARE := $(REPORTING) $(call in_core,harness/once.c)

# A checker that links these defines what libc/allocator.h and libc/buffers.h ask for.
SANITIZER := $(call unit,sanitizer,$(call in_core,sanitizer/overruns.c sanitizer/values.c \
    sanitizer/variables.c libc/allocator.c libc/buffers.c libc/scan_format.c)) $(call in_core,sanitizer/hooks.c)
GUARDED_HEAP := $(call unit,guarded-heap,$(call in_core,libc/guarded_heap.c))
C11_THREADS := $(call unit,c11-threads,$(call in_core,libc/c11_threads.c))

# The address instrumentation for kernels is the one that lets us bring the runtime. Before version
# 12, gcc cannot fill local variables.
SHADOW_OFFSET := 0xf00000000
GCC_VERSION := $(firstword $(subst ., ,$(shell $(if $(IS_CLANG),gcc,$(CC)) -dumpversion 2>/dev/null)))
GCC_SANITIZER := -fsanitize=kernel-address,bounds -fasan-shadow-offset=$(SHADOW_OFFSET) \
    $(addprefix --param=asan-,stack=1 globals=1 instrument-allocas=1 instrumentation-with-call-threshold=0) \
    $(if $(filter 7 8 9 10 11,$(GCC_VERSION)),,-ftrivial-auto-var-init=pattern)
CLANG_SANITIZER := -fsanitize=array-bounds -Xclang -fsanitize=kernel-address -fsanitize-coverage=trace-pc \
    -ftrivial-auto-var-init=pattern \
    -mllvm -asan-mapping-offset=$(SHADOW_OFFSET) -mllvm -asan-instrumentation-with-call-threshold=0

# Each takes an argument that is empty for gcc. The second adds ThreadSanitizer's hooks, through which a
# checker follows accesses and atomics: gcc refuses the two sanitizers together, but will run the pass.
sanitizer_flags = $(if $1,$(CLANG_SANITIZER),$(GCC_SANITIZER)) -fsanitize-coverage=trace-cmp \
    $(if $(CHECKED_WITH),,-fsanitize=signed-integer-overflow)
access_flags = $(call sanitizer_flags,$1) $(if $1,-fsanitize=thread,-fenable-tree-tsan0)

plain.sources := $(BARE) $(SANITIZER) $(GUARDED_HEAP) $(call unit,plain-calls,$(call in_core,plain/calls.c)) \
    $(call unit,plain-stacks,$(call in_core,plain/thread_stacks.c)) $(C11_THREADS)
LABS_PLAIN_FLAGS := $(plain.flags)
plain.flags = $(call sanitizer_flags,$(STUDENT_IS_CLANG)) $(LABS_PLAIN_FLAGS)
plain.libraries := -ldl

plain.program_sources := $(filter-out %/harness/once.c,$(plain.sources)) $(call in_core,entry/program.c)
plain.program_compile = $(CC) $(CODE_FLAGS) $(plain.flags) -O0 -x c
