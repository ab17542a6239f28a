# The checkers for CUDA code. autograder/rules/build.mk says what the variables mean.
#   cuda  on the CPU, warp by warp, with g++ alone
#   gpu   on a real GPU, with nvcc

CUDA_DIR := $(CHECKERS_DIR)/cuda
CUDA_LAYERS := $(addprefix $(CUDA_DIR)/,state detectors counts execution api)
CUDA_MODEL := $(wildcard $(CUDA_LAYERS:=/*.c)) $(CORE) $(CHECKERS_DIR)/core/libc/atomics.c
CUDA_INCLUDES := -I. -I$(ROOT)/common -I$(ROOT)/autograder

cuda.sources := $(CUDA_MODEL) $(CUDA_DIR)/entry/test.c
cuda.probe := find-g++
cuda.tools := $(HARNESS)/cuda-compiler $(HARNESS)/cuda.found $(wildcard $(CUDA_DIR)/include/*.hpp)
cuda.cuda := $(HARNESS)/cuda-compiler $(CUDA_INCLUDES) -isystem $(CUDA_DIR)/include \
    -fmacro-prefix-map=$(BUILD)/student/=
cuda.cuda_flags = -fsanitize=thread,bounds,alignment,integer-divide-by-zero,shift-exponent \
    -fsanitize-coverage=trace-pc $(wordlist 2,3,$(file <$(HARNESS)/cuda.found))
cuda.link := g++ $(TEST_LINK_FLAGS)
cuda.needs := g++
cuda.targets := $(CUDA_DIR)/targets.mk
cuda.ships := $(CUDA_DIR) $(CUDA_LAYERS) $(addprefix $(CUDA_DIR)/,compile entry filter include)

cuda.program_sources := $(CUDA_MODEL) $(CUDA_DIR)/entry/program.c
cuda.program_compile = $(cuda.cuda) $(cuda.cuda_flags)

$(call tool,$(HARNESS)/cuda-compiler,$(wildcard $(CUDA_DIR)/filter/*.c) $(LIB))

# Takes the object that the tests use, from its log. Here a file that does not compile stops make.
copy_compiled = $(Q)sed 1d $< >&2; [ -f $(<:.log=) ] && mkdir -p $(@D) && cp $(<:.log=) $@

override GPU := $(value GPU)
export GPU

# The first word of gpu.found is the architecture.
NVCC = nvcc -arch=$(firstword $(file <$(HARNESS)/gpu.found)) -std=c++17 -O3 -lineinfo

gpu.sources := $(BARE)
gpu.probe := find-gpu
gpu.tools := $(HARNESS)/gpu.found
gpu.cuda = $(NVCC) $(CUDA_INCLUDES)
gpu.link = $(NVCC) -Xcompiler -no-pie,-pthread
gpu.needs := nvcc
gpu.targets := $(CUDA_DIR)/gpu/targets.mk
gpu.ships := $(CUDA_DIR) $(CUDA_DIR)/gpu

.PHONY: find-g++ find-gpu
find-g++:
	$(Q)sh $(CUDA_DIR)/find.sh $(HARNESS)
find-gpu:
	$(Q)sh $(CUDA_DIR)/gpu/find.sh $(HARNESS)
