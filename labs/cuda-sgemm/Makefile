LAB := cuda-sgemm
FILES := simple.cu tiled.cu registers.cu tuned.cu
BENCH_LIBRARIES := -lcublas
SHARED_LOADS := merged
LEAKS := fail

include ../../common/lab.mk
