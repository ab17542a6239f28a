LAB := cuda-coalescing
FILES := scale.cu predict.c particles.cu transpose.cu
LEAKS := fail

include ../../common/lab.mk
