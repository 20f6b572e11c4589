# The table-driven engine in which one wrong entry can be planted. Like the engine with switchable
# faults, it is built alike in every flavour.
TABLED_DIR := harness/tests/tabled
tabled_objects_of = $(patsubst %,$(OUT)/obj/tabled/%.o,board plant tables $(1))

tabled: $(OUT)/tabled $(OUT)/tabled.so ## Build the table-driven engine, and its plugin
test-programs: tabled

$(OUT)/tabled: $(call tabled_objects_of,uci)
	$(Q)$(CC) -o $@ $^

$(OUT)/tabled.so: $(call tabled_objects_of,plugin)
	$(Q)$(CC) -shared -o $@ $^

$(OUT)/obj/tabled/%.o: $(TABLED_DIR)/%.c
	@mkdir -p $(@D)
	@echo "CC $<"
	$(Q)$(CC) $(LANGUAGE) -O2 -fPIC -fvisibility=hidden $(WARNINGS) -MMD -MP -c -o $@ $<

table-errors: $(OUT)/arbiter tabled ## Run `check` on wrong table entries; ERRORS=N plants so many
	ci/table-errors $(OUT) $(or $(ERRORS),200) $(OPTIONS)

.PHONY: tabled table-errors
