# The commands of a lab that has tests under the cuda checker. The lab's once.cu has a main that
# launches each of the student's kernels once.

COUNTED := $(BUILD)/bench/counted

.PHONY: counts
counts: take toolchain ## sectors, bank conflicts and divergence for each line; needs no GPU
	$(call stop_if_absent,cuda)
	$(Q)$(MAKE) $(INNER_FLAGS) $(COUNTED)/once
	$(Q)LABKIT_COUNTS=$(COUNTED)/counts.csv $(COUNTED)/once
	$(Q)sh $(BENCH_SCRIPTS)/publish.sh $(COUNTED)/counts.csv 'Totals for each launch:'

$(COUNTED)/%.cu.o: $(LAB_INPUTS) $(cuda.tools)
	@mkdir -p $(@D)
	$(Q)$(cuda.cuda) $(cuda.cuda_flags) -I$(BUILD)/student -c $(BUILD)/student/$*.cu -o $@

$(COUNTED)/once.o: once.cu $(LAB_INPUTS) $(cuda.tools)
	@mkdir -p $(@D)
	$(Q)$(cuda.cuda) $(cuda.cuda_flags) -c $< -o $@

$(COUNTED)/once: $(COUNTED)/once.o $(CUDA_SOURCES:%=$(COUNTED)/%.o) $(BENCH_OBJECTS) \
    $(CUDA_FOR_PROGRAMS)
	$(Q)$(cuda.link) $^ -o $@
