# The commands of a lab that has tests under the cuda checker. The lab's once.cu has a main that
# launches each of the student's kernels once.

COUNTED := $(BUILD)/bench/counted

.PHONY: counts
counts: take toolchain ## sectors, bank conflicts and divergence for each line; needs no GPU
	$(call stop_if_absent,cuda)
	$(Q)$(MAKE) $(INNER_FLAGS) $(COUNTED)/once
	$(Q)LABKIT_COUNTS=$(COUNTED)/counts.csv $(COUNTED)/once
	$(Q)sh $(BENCH_SCRIPTS)/publish.sh $(COUNTED)/counts.csv 'Totals for each launch:'

$(COUNTED)/%.cu.o: $(BUILD)/checked/cuda/%.o.log
	$(copy_compiled)

$(COUNTED)/once.o: once.cu $(cuda.inputs)
	$(Q)$(call drive,test,cuda) $(cuda.cuda) $(cuda.cuda_flags) -c $< -o $@

$(COUNTED)/once: $(COUNTED)/once.o $(CUDA_SOURCES:%=$(COUNTED)/%.o) $(BENCH_OBJECTS) \
    $(call objects,$(cuda.program_sources) $(TEST_LIB))
	$(Q)$(cuda.link) $^ -o $@
