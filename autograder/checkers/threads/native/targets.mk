# The commands of a lab that has tests under the helgrind checker.

.PHONY: helgrind drd
helgrind: programs ## look for data races with Helgrind: its report, then a summary
drd: programs ## the same with DRD, Valgrind's other race detector
helgrind drd:
	$(Q)LABKIT_TOOL=$@ $(RUN) --checker helgrind --target $@ test $(TESTS)
