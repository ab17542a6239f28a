LAB := cuda-occupancy
FILES := fade.cu occupancy.c ptxas.c blur.cu

include ../../common/lab.mk
