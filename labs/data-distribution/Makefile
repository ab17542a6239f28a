LAB := data-distribution
FILES := maps.c board.c transfer.c choose.c redistribute.c

include ../../common/lab.mk
