LAB := memory-consistency
FILES := machine.c fences.c ring.c coherence.c
ALSO_SHIPS := bench/outcomes.gnuplot
UNTIMED := coherence
LEAKS := fail

include ../../common/lab.mk
