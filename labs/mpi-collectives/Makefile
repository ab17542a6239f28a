LAB := mpi-collectives
FILES := image.c multiply.c transpose.c grid.c broadcast.c

include ../../common/lab.mk
