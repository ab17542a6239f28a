LAB := cuda-streams
FILES := fused.cu predict.c pipeline.cu
LEAKS := fail

include ../../common/lab.mk
