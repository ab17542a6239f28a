LAB := cuda-bicliques
FILES := intersect.h pairs.cu walk.h stack.cu queue.cu tuned.cu
LEAKS := fail
BENCH_SOURCES := bench/konect.c

# make bench GRAPH=file. It is a user's text, so it reaches the benchmark through the environment.
# The benchmark runs in build/, and a relative path starts here.
override GRAPH := $(value GRAPH)
LAB_FOLDER := $(CURDIR)
export GRAPH LAB_FOLDER

include ../../common/lab.mk
