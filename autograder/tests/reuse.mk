# reuse_objects, in helpers.bash, adds this to build.mk in a test's copy of the kit.

SHIPPED_SHARED += $(wildcard $(SHIPPED_SHARED:=.built))

MPI_HERE := $(or $(file <$(HARNESS)/mpi.found),$(BUILT_MPI))
ifeq ($(strip $(CC) $(MPI_HERE)),$(strip $(BUILT_CC) $(BUILT_MPI)))
# Of two rules that fit, make takes the one with the shorter stem.
$(HARNESS)/autograder/%.o: $(ROOT)/autograder/%.c.built $(SHARED_INPUTS)
	@install -D -m 644 $< $@
endif
