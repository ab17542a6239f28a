LAB := mpi-master-worker
FILES := worker.c master.c sort.c pipeline.c
LEAKS := fail

include ../../common/lab.mk
