LAB := cuda-paged-attention
FILES := sizing.c pool.c softmax.h paged.cu split.cu grouped.cu tuned.cu
SHARED_LOADS := merged
UNTIMED := requests
LEAKS := fail

include ../../common/lab.mk
