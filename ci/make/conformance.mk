# The main job, and the build that counts lines and branches.
REPORTS := reports/out

# Forced inlining would count each branch once for every copy, the impossible copies too.
FLAGS_coverage := -O0 -DNDEBUG -Dalways_inline= --coverage -fprofile-update=atomic

conformance: ## Check the engines; leave the result, coverage and speed in reports/out/
	@ci/deps build coverage
	@$(MAKE) -s -j$(JOBS) all coverage-program
	@ci/conformance $(REPORTS)

coverage-program:
	@$(MAKE) FLAVOUR=coverage all

.PHONY: conformance coverage-program

confirm-corpus: ## Count every position of corpus/ again with Stockfish
	@ci/deps gate peer
	$(Q)ci/corpus.py

.PHONY: confirm-corpus
