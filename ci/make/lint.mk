# Formatting, linters and strict builds. FILES='a.c b.h' narrows `format` and `lint`.
FILES = $(sort $(shell find $(wildcard .ci ci corpus engine fuzz harness reports) \
	\( -name node_modules -o -name target -o -name __pycache__ -o -path reports/out \
	-o -path fuzz/corpus \) -prune -o -type f \( -perm -100 -o -name '*.[ch]' -o -name '*.cpp' \
	-o -name '*.inc' -o -name '*.sh' -o -name '*.bash' -o -name '*.py' \) -print))
C_FILES = $(filter %.c %.h %.cpp %.inc,$(FILES))
SHELL_FILES = $(sort $(filter %.sh %.bash,$(FILES)) \
	$(shell awk 'FNR == 1 && /^.!.*[\/ ](ba)?sh$$/ { print FILENAME }' $(FILES) </dev/null))
PYTHON_FILES = $(filter %.py,$(FILES))

format: ## Format all C in place
	@ci/deps lint
	$(Q)clang-format -i $(C_FILES)

lint: ## Run clang-format, clang-tidy, shellcheck and mypy; FILES='a.c b.h' picks some
	@ci/deps build lint
	@$(MAKE) -k -s -j$(JOBS) FLAVOUR=lint lint-format lint-shell lint-python \
		$(patsubst %.c,build/lint/obj/%.tidy,$(filter %.c,$(FILES)))

lint-format:
	$(Q)$(if $(C_FILES),clang-format --dry-run --Werror $(C_FILES))

lint-shell:
	$(Q)$(if $(SHELL_FILES),shellcheck -x $(SHELL_FILES))

lint-python:
	$(Q)$(if $(PYTHON_FILES),mypy --strict --no-error-summary --cache-dir build/lint/mypy \
		$(PYTHON_FILES))

# A stamp for each clean file, so that a second run looks only at what changed.
build/lint/obj/%.tidy: %.c .clang-tidy
	@mkdir -p $(@D)
	$(Q)$(CC) $(LANGUAGE) -MM -MP -MT $@ -MF $(@:.tidy=.d) $<
	$(Q)clang-tidy --quiet $< -- $(LANGUAGE) > $@.log 2>&1 || { cat $@.log; exit 1; }
	@mv $@.log $@

# gcc finds some faults only while it optimises; clang finds all of its own before.
FLAGS_strict-gcc := $(FLAGS_release) -Werror
FLAGS_strict-clang := -O0 -Werror

strict: ## Build with gcc and with clang, warnings as errors
	@ci/deps build lint
	@$(MAKE) -s -j$(JOBS) FLAVOUR=strict-gcc CC=gcc strict-parts
	@$(MAKE) -s -j$(JOBS) FLAVOUR=strict-clang CC=clang strict-parts

strict-parts: all $(call objects_of,ci/mutants/hunt.c)

.PHONY: format lint lint-format lint-shell lint-python strict strict-parts
