LAB := task-pool
FILES := measure.c wavefront.c blocks.c pool.c stealing.c
LEAKS := fail

include ../../common/lab.mk
