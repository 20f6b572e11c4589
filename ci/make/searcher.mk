# The engine with switchable faults in its search.
searcher: $(OUT)/searcher ## Build the engine with switchable search faults
test-programs: searcher

$(OUT)/searcher: $(call objects_of,$(call sources_in,harness/tests/searcher)) $(OUT)/libarbiter.a
	$(Q)$(LINK) -o $@ $^

.PHONY: searcher
