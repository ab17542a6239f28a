LAB := mpi-deadlock
FILES := pingpong.c stuck.c ring.c
LEAKS := fail

include ../../common/lab.mk
