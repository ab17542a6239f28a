LAB := mpi-heat
FILES := strips.c exchange.c solve.c overlap.c blocks.c
LEAKS := fail

include ../../common/lab.mk
