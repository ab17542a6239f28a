LAB := cuda-coalescing
FILES := scale.cu predict.c particles.cu transpose.cu

include ../../common/lab.mk
