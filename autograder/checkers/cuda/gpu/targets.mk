# The commands of a lab that has tests under the gpu checker. They build its bench.cu and once.cu.
# A lab's Makefile may set BENCH_SOURCES and BENCH_LIBRARIES.

ON_GPU := $(BUILD)/bench

.PHONY: need-gpu once-program gpu-programs all-gpu-programs profile sanitize ptx
need-gpu: toolchain
	$(call stop_if_absent,gpu,README.md shows what an H100 measured; see also: make counts)

bench-program: need-gpu

once-program: take need-gpu
	$(Q)$(MAKE) $(INNER_FLAGS) $(ON_GPU)/once

# All that nvcc builds, for the kit's own tests.
gpu-programs: take need-gpu
	$(Q)$(MAKE) $(INNER_FLAGS) all-gpu-programs

all-gpu-programs: $(ON_GPU)/bench $(ON_GPU)/once \
    $(patsubst tests/%.cu:gpu,$(BUILD)/checked/gpu/%.log,$(filter %:gpu,$(SUITES)))
	@:

profile: once-program ## your kernels under Nsight Compute, on a GPU
	$(Q)sh $(CUDA_DIR)/gpu/profile.sh $(ON_GPU)

sanitize: once-program ## your kernels under compute-sanitizer, on a GPU
	$(Q)sh $(CUDA_DIR)/gpu/sanitize.sh $(ON_GPU)/once

ptx: take toolchain ## your kernels as PTX and SASS; needs nvcc, but no GPU
	$(Q)sh $(CUDA_DIR)/gpu/ptx.sh $(HARNESS) $(BUILD)/ptx '$(CUDA_INCLUDES) -I$(BUILD)/student' \
	    $(CUDA_SOURCES:%=$(BUILD)/student/%)

$(ON_GPU)/%.cu.o: $(BUILD)/checked/gpu/%.o.log
	$(copy_compiled)

GPU_MAINS := $(HARNESS)/labs/$(LAB)/gpu
all-bench-harness: $(if $(call is_absent,gpu),,$(GPU_MAINS)/bench.o)
$(GPU_MAINS)/bench.o: $(or $(IS_GPU_BENCH),bench/bench.cu)
$(GPU_MAINS)/once.o: $(or $(ONCE_MAIN),bench/once.cu)
$(GPU_MAINS)/bench.o $(GPU_MAINS)/once.o: $(BENCH_HEADERS) $(LAB_INPUTS) $(gpu.tools)
	@mkdir -p $(@D)
	$(Q)$(gpu.cuda) -c $(filter %.cu,$^) -o $@

$(ON_GPU)/bench: $(BENCH_SOURCES)
$(ON_GPU)/bench $(ON_GPU)/once: $(ON_GPU)/%: $(GPU_MAINS)/%.o $(CUDA_SOURCES:%=$(ON_GPU)/%.o) $(BENCH_OBJECTS)
	$(Q)$(gpu.link) $^ $(BENCH_LIBRARIES) -o $@
