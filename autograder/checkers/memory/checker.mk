# The checkers that count what code does to memory. autograder/runner/build.mk says what the
# variables mean.
#   memory      the threads checker with OpenMP, which also counts work and contended writes
#   cachegrind  one thread, under Valgrind's Cachegrind

MEMORY_DIR := $(ROOT)/autograder/checkers/memory

# These lean on threads/checker.mk, which is read later.
memory.sources = $(threads.sources) $(THREADS_OPENMP) $(wildcard $(MEMORY_DIR)/lines/*.c)
memory.compile = sh $(THREADS_DIR)/instrument.sh $(OPENMP_RENAMES)
memory.tools = $(THREADS_DIR)/instrument.sh $(OPENMP_RENAMES) $(HARNESS)/memory.found
memory.flags = $(THREADS_FLAGS) $(THREADS_GCC_FLAGS)
memory.offers = $(threads.offers)
memory.probe := find-openmp
memory.needs := openmp
memory.ships = $(threads.ships) $(wildcard $(THREADS_DIR)/openmp/* $(MEMORY_DIR)/lines/*) \
    $(addprefix $(MEMORY_DIR)/,checker.mk counts.h find.sh README.md)

# The model stands in for gcc's OpenMP library, so gcc compiles the student's files whatever CC is.
ifneq ($(filter memory,$(CHECKERS)),)
STUDENT_CC := $(if $(and $(shell $(CC) --version 2>&1 | grep -i clang),$(shell command -v gcc)),gcc,$(CC))
endif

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

.PHONY: find-openmp
find-openmp:
	$(Q)sh $(MEMORY_DIR)/find.sh $(HARNESS) $(STUDENT_CC)

CACHEGRIND_DIR := $(MEMORY_DIR)/cachegrind
CACHEGRIND_RENAMES := $(HARNESS)/cachegrind-renames

cachegrind.sources := $(addprefix $(CACHEGRIND_DIR)/,history.c misses.c profile.c stand_ins.c) \
    $(plain.sources)
cachegrind.launcher := $(CACHEGRIND_DIR)/launcher.c $(ROOT)/autograder/checkers/valgrind.c
cachegrind.compile := sh $(CACHEGRIND_DIR)/compile.sh $(CACHEGRIND_RENAMES)
cachegrind.tools := $(CACHEGRIND_DIR)/compile.sh $(CACHEGRIND_RENAMES)
cachegrind.flags := -O2 -fno-tree-vectorize -fno-tree-slp-vectorize
# Cachegrind simulates a test's own filling and checking too, which is most of what it runs.
cachegrind.test_flags := -O1
cachegrind.offers := _|counted_
cachegrind.needs := valgrind
cachegrind.ships := $(wildcard $(CACHEGRIND_DIR)/*) $(addprefix $(MEMORY_DIR)/,checker.mk misses.h README.md) \
    $(addprefix $(ROOT)/autograder/checkers/,hooks.h valgrind.c valgrind.h)

$(CACHEGRIND_RENAMES): $(call objects,$(CACHEGRIND_DIR)/stand_ins.c)
	$(Q)$(call rename_list,counted)
