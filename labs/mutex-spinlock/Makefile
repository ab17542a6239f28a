LAB := mutex-spinlock
FILES := tas.c ttas.c ticket.c hybrid.c
HELGRIND := misjudges

include ../../common/lab.mk
