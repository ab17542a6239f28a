LAB := simd
FILES := add.c dot.c rounding.c filter.c broadcast.c
LEAKS := fail
SKELETON := slow
VECTORS := yes
BENCH_CORES := 1
BENCH_LIBRARIES := -ldl

# A short loop that straddles two cache lines can run at half speed, which would be luck.
BENCH_FLAGS := -falign-loops=64

# Many processors forgive a misaligned access. This reports each one to tests/guards.h.
plain.flags := -fsanitize=alignment

include ../../common/lab.mk
