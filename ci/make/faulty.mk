# The engine with switchable faults. It stands for someone else's program, so every flavour builds
# it alike: optimised, and without sanitizers.
FAULTY_DIR := harness/tests/faulty
FAULTY_SOURCES := $(call sources_in,$(FAULTY_DIR))
FAULTY_OBJECTS := $(patsubst $(FAULTY_DIR)/%.c,$(OUT)/obj/faulty/%.o,$(FAULTY_SOURCES))

faulty: $(OUT)/faulty ## Build the engine with switchable faults
test-programs: faulty

$(OUT)/faulty: $(FAULTY_OBJECTS)
	$(Q)$(CC) -o $@ $^

$(OUT)/obj/faulty/%.o: $(FAULTY_DIR)/%.c
	@mkdir -p $(@D)
	@echo "CC $<"
	$(Q)$(CC) $(LANGUAGE) -O2 -fPIC -fvisibility=hidden $(WARNINGS) -MMD -MP -c -o $@ $<

.PHONY: faulty
