LAB := mpi-allreduce
FILES := server.c chunks.c ring.c halving.c trees.c

include ../../common/lab.mk
