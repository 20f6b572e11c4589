# Criterion tests, under ASan and UBSan.
TEST_SOURCES := $(call sources_in,engine/tests harness/tests reports/tests fuzz/tests)

# Programs that tests start. Other files in ci/make/ add theirs to this target.
test-programs: $(OUT)/arbiter $(OUT)/run-tests

# engine/tests/shortage_test.c makes these fail.
WRAPPED := $(if $(filter Linux,$(shell uname)),malloc calloc realloc pthread_attr_init pthread_create)

$(call objects_of,$(TEST_SOURCES)): WARNINGS := -Wall
$(OUT)/run-tests: $(call objects_of,$(TEST_SOURCES)) $(OUT)/libharness.a $(OUT)/libarbiter.a
	$(Q)$(LINK) $(WRAPPED:%=-Wl,--wrap=%) -o $@ $^ -lcriterion $(LIBS) $(LDLIBS)

test: ## Run the tests under ASan and UBSan; ONLY='suite/*' picks some
	@ci/deps build test
	@$(MAKE) -j$(JOBS) FLAVOUR=test test-programs
	@$(MAKE) FLAVOUR=test run-tests

run-tests:
	$(Q)ci/run-tests $(OUT) '$(ONLY)'

.PHONY: test test-programs run-tests
