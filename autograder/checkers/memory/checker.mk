# The checkers that count what code does to memory. autograder/rules/build.mk says what the
# variables mean.
#   memory      the threads checker with OpenMP, which also counts work and contended writes
#   cachegrind  one thread, under Valgrind's Cachegrind
#   portable    the plain checker, on vector code as a machine without AVX2 compiles it

MEMORY_DIR := $(CHECKERS_DIR)/memory

# These lean on threads/checker.mk, which is read later.
memory.sources = $(threads.sources) $(THREADS_OPENMP) $(wildcard $(MEMORY_DIR)/model/*.c)
memory.table := openmp
memory.tools := $(HARNESS)/memory.found
memory.flags = $(call threads_flags,)
memory.probe := find-openmp
memory.needs := openmp
memory.draws := yes
memory.ships = $(threads.ships) $(MEMORY_DIR) $(MEMORY_DIR)/model $(MEMORY_DIR)/entry
ifneq ($(filter memory,$(CHECKERS)),)
STUDENT_CC = $(OPENMP_CC)
endif

# Without the sanitizer's gaps, variables lie side by side, as they do in the real program.
memory.program_sources = $(THREADS_PROGRAM) $(wildcard $(MEMORY_DIR)/model/*.c) $(MEMORY_DIR)/entry/program.c
memory.program_table := openmp
memory.program_compile = $(OPENMP_CC) $(memory.flags) --param=asan-stack=0 --param=asan-globals=0 \
    $(CODE_FLAGS) -O0 -x c

# A lab says OPENMP := yes to have it in the bench and under every checker.
ifeq ($(OPENMP),yes)
STUDENT_FLAGS += -fopenmp
BENCH_FLAGS += -fopenmp
STUDENT_LIBRARIES += -Wl,--as-needed -lgomp
endif

# A lab says VECTORS := yes if students write vector code. Their files and the bench then get AVX2
# and FMA where the processor has both, unless the command line says PORTABLE=yes. The compiler
# neither vectorises nor fuses unasked, so gcc and clang round alike.
ifeq ($(VECTORS),yes)
ifneq ($(origin PORTABLE) $(PORTABLE),command line yes)
VECTOR_FLAGS := $(shell $(CC) -dumpmachine 2>/dev/null | grep -q ^x86_64 && \
    grep -qsw avx2 /proc/cpuinfo && grep -qsw fma /proc/cpuinfo && echo -mavx2 -mfma)
else
VECTOR_FLAGS :=
endif
STUDENT_FLAGS += $(VECTOR_FLAGS) -ffp-contract=off
BENCH_FLAGS += $(VECTOR_FLAGS) -ffp-contract=off -fno-tree-vectorize -fno-tree-slp-vectorize

# What was built with other flags is built again.
.PHONY: note-vector-flags
take: note-vector-flags
note-vector-flags:
	$(Q)echo '$(VECTOR_FLAGS)' | cmp -s - $(BUILD)/vector-flags || { mkdir -p $(BUILD) && \
	    rm -rf $(BUILD)/checked $(BUILD)/bench && echo '$(VECTOR_FLAGS)' >$(BUILD)/vector-flags; }
endif

# With gcc's and clang's include guards defined, <immintrin.h> offers nothing, as on other machines.
portable.sources = $(plain.sources)
portable.flags = $(plain.flags) $(if $(VECTOR_FLAGS),-mno-avx -D_IMMINTRIN_H_INCLUDED -D__IMMINTRIN_H)
portable.libraries = $(plain.libraries)
portable.ships := $(MEMORY_DIR) $(MEMORY_DIR)/compile

.PHONY: find-openmp
find-openmp:
	$(Q)sh $(MEMORY_DIR)/find.sh $(HARNESS) $(STUDENT_CC)

cachegrind.sources := $(filter-out %/launcher.c,$(wildcard $(MEMORY_DIR)/cachegrind/*.c)) $(BARE) \
    $(CORE_DIR)/libc/allocator.c
cachegrind.launcher := $(MEMORY_DIR)/cachegrind/launcher.c $(CHECKERS_DIR)/core/valgrind.c
cachegrind.flags := -O2 -fno-tree-vectorize -fno-tree-slp-vectorize
# Cachegrind simulates a test's own filling and checking too, which is most of what it runs.
cachegrind.test_flags := -O1
cachegrind.needs := valgrind
cachegrind.ships := $(MEMORY_DIR) $(MEMORY_DIR)/cachegrind $(MEMORY_DIR)/compile
