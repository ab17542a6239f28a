LAB := producer-consumer
FILES := tally.c queue.c pipeline.c
LEAKS := fail

include ../../common/lab.mk
