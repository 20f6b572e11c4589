# The mock engine that the tests of subjects talk to, and the checks of the shipped adapters.
MOCK_OBJECTS := $(call objects_of,$(call sources_in,harness/tests/mock))

test-programs: $(OUT)/mock-engine $(OUT)/unruly

$(OUT)/unruly: $(call objects_of,harness/tests/unruly/adapter.c) $(OUT)/libharness.a $(OUT)/libarbiter.a
	$(Q)$(LINK) -o $@ $^ $(LIBS) $(LDLIBS)

$(OUT)/mock-engine: $(MOCK_OBJECTS) $(OUT)/libarbiter.a
	$(Q)$(LINK) -o $@ $^

adapters-test: all libraries ## Build and check the starter adapters; LIBRARIES='NAME=PATH ...' adds shipped ones
	@ci/deps adapters
	$(Q)ci/adapters-test $(LIBRARIES) \
		$(if $(NPM),$(addsuffix =$(NPM),chessops chess.js js-chess-engine chess kokopu))

.PHONY: adapters-test
