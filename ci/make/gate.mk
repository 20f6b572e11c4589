# The gate, and the tests of the tester; docs/contributing/ explains them.
gate: ## What a pull request must pass; BASE=revision, STEPS='corpus speed' picks some
	@ci/deps build test coverage gate
	$(Q)ci/gate/gate.py --base='$(BASE)' $(STEPS)

gate-declare: ## Declare how the behaviour differs from BASE's
	@ci/deps build gate
	$(Q)ci/gate/gate.py --base='$(BASE)' --declare

coverage: ## Hold the tests' code coverage, and rule coverage, to their floors
	@ci/deps build test coverage
	$(Q)ci/gate/gate.py --no-base rules coverage
	@echo "The report is $(REPORTS)/coverage/index.html"

coverage-measure:
	@$(MAKE) FLAVOUR=coverage test-programs
	$(Q)find build/coverage -name '*.gcda' -exec rm {} +
	@$(MAKE) FLAVOUR=coverage run-tests
	$(Q)ci/coverage-report $(REPORTS)/coverage "Arbiter: the code that the tests run"

gate-test: ## See the gate fail for each of its quick reasons; gate-test-slow has the others
	@ci/deps build gate
	@$(MAKE) -j$(JOBS) all
	$(Q)ci/gate/test quick

gate-test-slow:
	@ci/deps build test coverage gate
	@$(MAKE) -j$(JOBS) all
	$(Q)ci/gate/test slow

mutant-parts:
	@ci/deps build test gate
	@$(MAKE) -j$(JOBS) all \
		$(call objects_of,ci/mutants/hunt.c $(patsubst %,engine/tests/%_test.c,bitboard perft san))

mutants: mutant-parts ## Mutate the rule code and see what the check kills; MUTANTS='--help' for options
	$(Q)ci/mutants/mutants.py $(MUTANTS)

mutants-test: mutant-parts ## See that the mutation run tells its fates apart
	$(Q)ci/mutants/test.py

.PHONY: gate gate-declare coverage coverage-measure gate-test gate-test-slow \
	mutant-parts mutants mutants-test
