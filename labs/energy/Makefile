LAB := energy
FILES := power.c deadline.c placement.c meter.c site.c
LEAKS := fail
ALSO_SHIPS := mock-rapl.sh threads.gnuplot
UNTIMED := levels placement site

include ../../common/lab.mk
