primer: $(OUT)/primer ## Choose the first cases of a run again, after a change to the situations
	$(Q)$(OUT)/primer > $(OUT)/primer.txt
	$(Q)mv $(OUT)/primer.txt harness/cases/generate/primer.txt

$(OUT)/primer: $(call objects_of,ci/primer.c) $(OUT)/libharness.a $(OUT)/libarbiter.a
	$(Q)$(LINK) -o $@ $^ $(LIBS) $(LDLIBS)

.PHONY: primer
