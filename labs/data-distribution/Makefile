LAB := data-distribution
FILES := maps.c board.c transfer.c choose.c redistribute.c
LEAKS := fail

include ../../common/lab.mk
