LAB := cuda-warps
FILES := branches.cu sums.cu compact.cu scan.cu jobs.cu

include ../../common/lab.mk
