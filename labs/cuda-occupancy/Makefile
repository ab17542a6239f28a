LAB := cuda-occupancy
FILES := fade.cu occupancy.c ptxas.c blur.cu
ALSO_SHIPS := ptxas.txt
LEAKS := fail

include ../../common/lab.mk
