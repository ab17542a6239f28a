LAB := mpi-deadlock
FILES := pingpong.c stuck.c ring.c

include ../../common/lab.mk
