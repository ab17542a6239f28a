LAB := openmp-basics
FILES := loops.c combine.c draw.c sort.c
OPENMP := yes
LEAKS := fail
UNTIMED := mandelbrot

include ../../common/lab.mk
