LAB := sparse-spmv
FILES := scan.c convert.c spmv.c split.c
OPENMP := yes
LEAKS := fail
BENCH_SOURCES := bench/matrix_market.c

# make bench MATRIX=file. It is a user's text, so it reaches the benchmark through the environment.
# The benchmark runs in build/, and a relative path starts here.
override MATRIX := $(value MATRIX)
LAB_FOLDER := $(CURDIR)
export MATRIX LAB_FOLDER

include ../../common/lab.mk
