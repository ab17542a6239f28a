LAB := energy
FILES := power.c deadline.c placement.c meter.c site.c
LEAKS := fail
ALSO_SHIPS := bench/mock-rapl.sh bench/threads.gnuplot
UNTIMED := levels placement site

include ../../common/lab.mk
