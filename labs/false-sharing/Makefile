LAB := false-sharing
FILES := layout.c counters.c histogram.c fill.c
OPENMP := yes
LEAKS := fail
SKELETON := slow
PERF := c2c

include ../../common/lab.mk
