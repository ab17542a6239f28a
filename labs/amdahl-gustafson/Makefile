LAB := amdahl-gustafson
FILES := laws.c stopwatch.c workload.c experiment.c fit.c
OPENMP := yes
LEAKS := fail
ALSO_SHIPS := bench/laws.gnuplot

include ../../common/lab.mk
