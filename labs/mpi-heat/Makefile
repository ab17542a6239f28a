LAB := mpi-heat
FILES := strips.c exchange.c solve.c overlap.c blocks.c

include ../../common/lab.mk
