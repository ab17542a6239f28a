LAB := mutex-spinlock
FILES := tas.c ttas.c ticket.c hybrid.c
HELGRIND := misjudges
LEAKS := fail

include ../../common/lab.mk
