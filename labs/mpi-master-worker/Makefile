LAB := mpi-master-worker
FILES := worker.c master.c sort.c pipeline.c

include ../../common/lab.mk
