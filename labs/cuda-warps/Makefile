LAB := cuda-warps
FILES := branches.cu sums.cu compact.cu scan.cu jobs.cu
LEAKS := fail

include ../../common/lab.mk
