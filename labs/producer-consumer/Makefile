LAB := producer-consumer
FILES := tally.c queue.c pipeline.c

include ../../common/lab.mk
