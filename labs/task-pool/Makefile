LAB := task-pool
FILES := measure.c wavefront.c blocks.c pool.c stealing.c

include ../../common/lab.mk
