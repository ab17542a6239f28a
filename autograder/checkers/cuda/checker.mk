# The checkers for CUDA code. autograder/rules/build.mk says what the variables mean.
#   cuda  on the CPU, warp by warp, with g++ alone
#   gpu   on a real GPU, with nvcc

CUDA_DIR := $(CHECKERS_DIR)/cuda
CUDA_LAYERS := $(addprefix $(CUDA_DIR)/,state detectors counts execution pictures api)

# What runs only once for a call on the host, or for a report, is compiled in one piece.
CUDA_SELDOM := $(addprefix $(CUDA_DIR)/,counts/diagrams.c counts/tables.c detectors/undefined_on_host.c \
    execution/patches.c execution/spread.c state/culprits.c $(addprefix pictures/,drawing.c history.c labels.c) \
    $(addprefix api/,allocations.c copies.c device.c errors.c halves.c program_exit.c properties.c queues.c \
    sampling.c timeline.c timers.c))
CUDA_MODEL := $(filter-out $(CUDA_SELDOM),$(wildcard $(CUDA_LAYERS:=/*.c))) \
    $(call unit,cuda-host,$(CUDA_SELDOM)) $(CORE) $(SANITIZER) $(GUARDED_HEAP) \
    $(CHECKERS_DIR)/core/libc/atomics.c
CUDA_INCLUDES := -I. -I$(ROOT)/common -I$(ROOT)/autograder
CUDA_HEADERS := $(filter-out %/cooperative_groups %/cuda %/std,\
    $(wildcard $(addprefix $(CUDA_DIR)/include/,* */* */*/*)))
CUDA_COMPILER := $(HARNESS)/cuda-compiler $(CUDA_INCLUDES) -isystem $(CUDA_DIR)/include

# AddressSanitizer only leaves gaps around variables. ThreadSanitizer's hooks report every access.
CUDA_CHECKS = -fsanitize=kernel-address,bounds,alignment,integer-divide-by-zero,shift-exponent \
    -fasan-shadow-offset=$(SHADOW_OFFSET) \
    $(addprefix --param=asan-,stack=1 globals=1 instrument-allocas=1 instrument-reads=0 instrument-writes=0) \
    -fenable-tree-tsan0 -fsanitize-coverage=trace-pc $(wordlist 2,9,$(file <$(HARNESS)/cuda.found))

# cuda_runtime.h is precompiled with those flags and without. -iquote is searched before -I.
CUDA_PRECOMPILED := $(patsubst %,$(HARNESS)/cuda-headers/%/labkit_prelude.h.gch,checked unchecked)

cuda.sources := $(CUDA_MODEL) $(call unit,cuda-test,$(addprefix $(CUDA_DIR)/entry/,test.c test_picture.c))
cuda.probe := find-g++
cuda.flags = $(call sanitizer_flags,$(STUDENT_IS_CLANG))
cuda.tools := $(CUDA_PRECOMPILED)
cuda.cuda := $(CUDA_COMPILER) -I$(HARNESS)/cuda-headers/unchecked -fmacro-prefix-map=$(BUILD)/student/=
cuda.cuda_flags = $(CUDA_CHECKS) -iquote $(HARNESS)/cuda-headers/checked
cuda.link := g++ $(TEST_LINK_FLAGS)
cuda.needs := g++
cuda.targets := $(CUDA_DIR)/targets.mk
cuda.draws := yes
cuda.ships := $(CUDA_DIR) $(CUDA_LAYERS) $(addprefix $(CUDA_DIR)/,compile entry filter include \
    include/cooperative_groups)
cuda.also_ships := $(CUDA_HEADERS)

cuda.program_sources := $(CUDA_MODEL) \
    $(call unit,cuda-program,$(addprefix $(CUDA_DIR)/entry/,program.c time_limit.c))
# A program's only file is CUDA, whatever it is called.
cuda.program_compile = $(if $(and $(PART_IS_C),$(word 2,$(PARTS))),gcc $(CODE_FLAGS) $(call access_flags,) \
    -fno-builtin -isystem $(CUDA_DIR)/include,$(cuda.cuda) --program $(cuda.cuda_flags))

CUDA_READERS := $(addprefix $(CUDA_DIR)/filter/,assembly.c tokens.c)
$(call tool,$(HARNESS)/cuda-compiler,$(CUDA_READERS) $(LIB) \
    $(call unit,cuda-filter,$(filter-out $(CUDA_READERS),$(wildcard $(CUDA_DIR)/filter/*.c))))

$(CUDA_PRECOMPILED): $(HARNESS)/cuda-headers/%/labkit_prelude.h.gch: $(HARNESS)/cuda-compiler \
    $(HARNESS)/cuda.found $(CUDA_HEADERS)
	@mkdir -p $(@D)
	$(Q)$(CUDA_COMPILER) $(if $(filter checked,$*),$(CUDA_CHECKS)) -c /dev/null -o $@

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
