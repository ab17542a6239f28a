LAB := openmp-basics
FILES := loops.c combine.c draw.c sort.c
OPENMP := yes

include ../../common/lab.mk
