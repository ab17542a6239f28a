LAB := cuda-streams
FILES := fused.cu predict.c pipeline.cu

include ../../common/lab.mk
