# The commands of a lab that has tests under the cuda checker. The lab's once.cu has a main that
# launches each of the student's kernels once. It is given so long that its counts are exact.

COUNTED := $(BUILD)/bench/counted

.PHONY: counts
counts: take toolchain ## sectors, bank conflicts and divergence for each line; needs no GPU
	$(call stop_if_absent,cuda)
	$(Q)$(MAKE) $(INNER_FLAGS) $(COUNTED)/once
	$(Q)LABKIT_SECONDS=3600 LABKIT_COUNTS=$(COUNTED)/counts.csv $(COUNTED)/once
	$(Q)sh $(BENCH_SCRIPTS)/publish.sh $(COUNTED)/counts.csv 'Totals for each launch:'

$(COUNTED)/%.cu.o: $(BUILD)/checked/cuda/%.o.log
	$(copy_compiled)

$(COUNTED)/once.o: $(or $(ONCE_MAIN),bench/once.cu) $(BENCH_HEADERS) $(cuda.inputs)
	$(Q)$(call drive,test,cuda) $(cuda.cuda) $(cuda.cuda_flags) -c $< -o $@

$(COUNTED)/once: $(COUNTED)/once.o $(CUDA_SOURCES:%=$(COUNTED)/%.o) $(BENCH_OBJECTS) \
    $(call objects,$(cuda.program_sources) $(TEST_LIB))
	$(Q)$(cuda.link) $^ -o $@

# Where nvcc is installed, `make test` also shows what that says of each file. It is never scored.
NVCC_LOGS := $(CUDA_SOURCES:%.cu=$(BUILD)/nvcc/%.log)
unexport ASKS_NVCC

# nvcc may take longer on one file than on all the rest, so the largest goes first.
BY_SIZE = $(patsubst %.cu,$(BUILD)/nvcc/%.log,$(shell cd $(BUILD)/student && ls -S $(CUDA_SOURCES) 2>/dev/null))

ifeq ($(filter no,$(GPU))$(call is_absent,cuda),)
.PHONY: nvcc-report
test: export ASKS_NVCC = $(shell command -v nvcc)
test: nvcc-report
all-programs: $(if $(ASKS_NVCC),$(BY_SIZE) $(NVCC_LOGS))
nvcc-report: programs
	$(Q)[ -z "$$ASKS_NVCC" ] || cat $(NVCC_LOGS) 2>/dev/null | sed \
	    -e '1i\' -e 'What nvcc makes of your files, which has no effect on the score (GPU=no skips it):' -e '$$G'
endif

$(BUILD)/nvcc/%.log: $(BUILD)/checked/cuda/%.o.log $(wildcard $(HARNESS)/gpu.found) | $(cuda.cuda_logs)
	@mkdir -p $(@D)
	$(Q)sh $(CUDA_DIR)/nvcc.sh $(HARNESS) $< $(CUDA_INCLUDES) -I$(BUILD)/student \
	    $(BUILD)/student/$*.cu >$@
