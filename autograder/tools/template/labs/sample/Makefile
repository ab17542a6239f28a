LAB := sample
FILES := count.c
OPENMP := yes

include ../../common/lab.mk
