# The checkers for CUDA code. autograder/runner/build.mk says what the variables mean.
#   cuda  on the CPU, warp by warp, with g++ alone
#   gpu   on a real GPU, with nvcc

CUDA_DIR := $(ROOT)/autograder/checkers/cuda
CUDA_MODEL := $(wildcard $(CUDA_DIR)/model/*.c)
CUDA_FILTER := $(HARNESS)/cuda-filter
CUDA_FOR_PROGRAMS := $(call objects,$(CUDA_MODEL) $(CUDA_DIR)/entry/program.c $(SUPPORT))
CUDA_INCLUDES := -I. -I$(ROOT)/common -I$(ROOT)/autograder

cuda.sources := $(CUDA_MODEL) $(CUDA_DIR)/entry/test.c
cuda.probe := find-g++
cuda.tools := $(CUDA_FILTER) $(CUDA_DIR)/compile.sh $(HARNESS)/cuda.found \
    $(wildcard $(CUDA_DIR)/include/*.hpp)
cuda.cuda := sh $(CUDA_DIR)/compile.sh $(CUDA_FILTER) $(CUDA_INCLUDES) \
    -fmacro-prefix-map=$(BUILD)/student/=
cuda.cuda_flags := -fsanitize=thread,bounds,alignment,integer-divide-by-zero \
    -fsanitize-coverage=trace-pc
cuda.offers := _|wrapped_|labkit_|cuda[A-Z]|(thread|block)Idx|(block|grid)Dim
cuda.link := g++ $(TEST_LINK_FLAGS)
cuda.needs := g++
cuda.targets := $(CUDA_DIR)/targets.mk
cuda.ships := $(wildcard $(addprefix $(CUDA_DIR)/,*.h include/* filter/* model/* entry/*)) \
    $(addprefix $(CUDA_DIR)/,checker.mk targets.mk compile.sh find.sh README.md) \
    $(ROOT)/autograder/checkers/hooks.h

$(CUDA_FILTER): $(call objects,$(wildcard $(CUDA_DIR)/filter/*.c) $(RUNNER_DIR)/support/text.c)
	$(Q)$(CC) $(LINK_FLAGS) $^ -o $@

override GPU := $(value GPU)
export GPU

# The first word of gpu.found is the architecture.
NVCC = nvcc -arch=$(firstword $(file <$(HARNESS)/gpu.found)) -std=c++17 -O3 -lineinfo

gpu.sources := $(plain.sources)
gpu.probe := find-gpu
gpu.tools := $(HARNESS)/gpu.found
gpu.cuda = $(NVCC) $(CUDA_INCLUDES)
gpu.link = $(NVCC) -Xcompiler -no-pie,-pthread
gpu.needs := nvcc
gpu.targets := $(CUDA_DIR)/gpu/targets.mk
gpu.ships := $(wildcard $(CUDA_DIR)/gpu/*)

.PHONY: find-g++ find-gpu
find-g++:
	$(Q)sh $(CUDA_DIR)/find.sh $(HARNESS)
find-gpu:
	$(Q)sh $(CUDA_DIR)/gpu/find.sh $(HARNESS)
