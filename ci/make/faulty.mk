# The engine with switchable faults. It stands for someone else's program, so every flavour builds
# it alike: optimised, and without sanitizers.
FAULTY_DIR := harness/tests/faulty
FAULTY_SOURCES := $(call sources_in,$(FAULTY_DIR))
FAULTY_PLUGIN_SOURCES := $(filter-out %/main.c %/uci.c %/adapter.c,$(FAULTY_SOURCES))
faulty_objects_of = $(patsubst $(FAULTY_DIR)/%.c,$(OUT)/obj/faulty/%.o,$(1))

faulty: $(OUT)/faulty $(OUT)/faulty.so ## Build the engine with switchable faults, and its plugin
test-programs: faulty

$(OUT)/faulty: $(call faulty_objects_of,$(FAULTY_SOURCES))
	$(Q)$(CC) -o $@ $^

$(OUT)/faulty.so: $(call faulty_objects_of,$(FAULTY_PLUGIN_SOURCES))
	$(Q)$(CC) -shared -o $@ $^

$(OUT)/obj/faulty/%.o: $(FAULTY_DIR)/%.c
	@mkdir -p $(@D)
	@echo "CC $<"
	$(Q)$(CC) $(LANGUAGE) -O2 -fPIC -fvisibility=hidden $(WARNINGS) -MMD -MP -c -o $@ $<

.PHONY: faulty

detection: $(OUT)/arbiter $(OUT)/faulty ## Run `check` on each planted fault; EVERY=N takes every Nth
	ci/detection.py --build $(OUT) --every $(or $(EVERY),1) $(OPTIONS)

.PHONY: detection
