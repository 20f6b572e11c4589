# The engine with switchable faults in its search.
searcher: $(OUT)/searcher ## Build the engine with switchable search faults
test-programs: searcher

$(OUT)/searcher: $(call objects_of,$(call sources_in,harness/tests/searcher)) $(OUT)/libarbiter.a
	$(Q)$(LINK) -o $@ $^

search-detection: $(OUT)/arbiter $(OUT)/searcher ## Run `check` on each planted search fault
	ci/search-detection.py --build $(OUT) --every $(or $(EVERY),1) $(OPTIONS)

.PHONY: searcher search-detection
