LAB := dining-philosophers
FILES := ordered.c room.c account.c polite.c
LEAKS := fail

include ../../common/lab.mk
