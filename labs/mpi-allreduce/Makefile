LAB := mpi-allreduce
FILES := server.c chunks.c ring.c halving.c trees.c
LEAKS := fail

include ../../common/lab.mk
