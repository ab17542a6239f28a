LAB := mpi-allreduce
FILES := server.c chunks.c ring.c halving.c trees.c
BENCH_FLAGS := -O3
LEAKS := fail

include ../../common/lab.mk
