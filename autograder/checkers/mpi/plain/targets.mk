# The commands of an MPI lab that use plain MPI, without the checker. They build its run.c and bench.c.

BENCH_LIBRARIES += $(mpi.libraries)

.PHONY: need-mpi run
need-mpi: toolchain
	$(call stop_if_absent,mpi)
	@mkdir -p $(BUILD)/bench
	$(Q)cp $(MPI_DIR)/plain/start.sh $(HARNESS)/mpi.exec $(BUILD)/bench

need-mpi: take
bench-program: need-mpi

ifeq ($(OWN_FILE),)
run: need-mpi ## without FILE, run.c on plain MPI: NP=n ranks, ARGS=words; MPIEXEC=command starts it
	$(Q)$(MAKE) $(INNER_FLAGS) $(BUILD)/bench/run
	$(Q)set -f; sh $(BUILD)/bench/start.sh $(BUILD)/bench/run $$ARGS
endif

$(BUILD)/bench/run: $(or $(RUN_MAIN),bench/run.c) $(BENCH_HEADERS) $(BENCH_OBJECTS)
	$(Q)$(CC) $(HARNESS_FLAGS) -I. -O2 $(LINK_FLAGS) $(filter-out %.h,$^) $(BENCH_LIBRARIES) -lm -o $@

all-harness: $(HARNESS)/debug-mpi
$(HARNESS)/debug-mpi: $(HARNESS)/launch-mpi
	$(Q)ln -f $< $@
