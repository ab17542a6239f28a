LAB := interconnects
FILES := neighbours.c metrics.c route.c load.c omega.c wiring.c widest.c
LEAKS := fail
UNTIMED := all-to-all patterns omega

include ../../common/lab.mk
