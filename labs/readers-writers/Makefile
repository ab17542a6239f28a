LAB := readers-writers
FILES := lightswitch.c simple_lock.c fair_lock.c priority_lock.c
LEAKS := fail

include ../../common/lab.mk
