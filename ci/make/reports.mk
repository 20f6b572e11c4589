# The combined page, and the tests that need other programs to read our reports.

# Debian's python3-jsonschema belongs to the system's Python, which may not be first on PATH.
SYSTEM_PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

reports: $(REPORTS)/check.json ## Write reports/out/index.html; STORE=folder adds a campaign
	$(Q)$(if $(STORE),rm -f $(REPORTS)/campaign.json; \
		$(OUT)/arbiter campaign report '$(STORE)' --json $(REPORTS)/campaign.json >/dev/null || :)
	$(Q)$(OUT)/arbiter report --check $< --bench $(REPORTS)/bench.json \
		--coverage $(REPORTS)/coverage/summary.json --covered-by 'one short check' \
		$(if $(STORE),--campaign $(REPORTS)/campaign.json) --html $(REPORTS)/index.html
	@echo "The report is $(REPORTS)/index.html"

# A check that fails is the one most worth drawing.
$(REPORTS)/check.json: $(OUT)/arbiter
	-@$(MAKE) conformance

test-reports: ## Test real reports against their schemas and in Chromium; SHOTS=folder keeps pictures
	@ci/deps build reports
	@$(MAKE) -s -j$(JOBS) all faulty
	$(Q)ARBITER_BUILD=$(abspath $(OUT)) SHOTS='$(SHOTS)' \
		$(SYSTEM_PYTHON) -B -m unittest discover -s reports/tests

.PHONY: reports test-reports
