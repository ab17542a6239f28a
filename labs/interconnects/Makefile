LAB := interconnects
FILES := neighbours.c metrics.c route.c load.c omega.c wiring.c widest.c
BENCH_CORES := 1

include ../../common/lab.mk
