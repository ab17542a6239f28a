LAB := dining-philosophers
FILES := ordered.c room.c account.c polite.c

include ../../common/lab.mk
