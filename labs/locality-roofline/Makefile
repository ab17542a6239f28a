LAB := locality-roofline
FILES := sums.c fuse.c model.c transpose.c sweep.c
LEAKS := fail
SKELETON := slow
BENCH_CORES := 1
BENCH_SOURCES := bench/bench_kernels.c

include ../../common/lab.mk
