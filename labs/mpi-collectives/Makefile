LAB := mpi-collectives
FILES := image.c multiply.c transpose.c grid.c broadcast.c
LEAKS := fail

include ../../common/lab.mk
