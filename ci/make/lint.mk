# Formatting, linters and strict builds. FILES='a.c b.h' narrows `format` and `lint`.
FILES = $(sort $(shell find $(wildcard .ci ci corpus engine fuzz harness reports) \
	\( -name node_modules -o -name target -o -name __pycache__ -o -path reports/out \
	-o -path fuzz/corpus \) -prune -o -type f \( -perm -100 -o -name '*.[ch]' -o -name '*.cpp' \
	-o -name '*.inc' -o -name '*.sh' -o -name '*.bash' -o -name '*.py' \) -print))
C_FILES = $(filter %.c %.h %.cpp %.inc,$(FILES))
SHELL_FILES = $(sort $(filter %.sh %.bash,$(FILES)) \
	$(shell awk 'FNR == 1 && /^.!.*[\/ ](ba)?sh$$/ { print FILENAME }' $(FILES) </dev/null))
PYTHON_FILES = $(filter %.py,$(FILES))

# Each version of these two formats and warns in its own way, so the sources suit only one.
LLVM_VERSION := 14
llvm_tool = $(if $(shell command -v $(1)-$(LLVM_VERSION)),$(1)-$(LLVM_VERSION),$(1))
CLANG_FORMAT = $(call llvm_tool,clang-format)
CLANG_TIDY = $(call llvm_tool,clang-tidy)

# $(call require_version,COMMAND,NAME,VARIABLE)
require_version = $(1) --version 2>/dev/null | grep -q 'version $(LLVM_VERSION)\.' || { \
	echo "make: this needs $(2) $(LLVM_VERSION), and '$(1)' is missing or another version;" \
		"install $(2)-$(LLVM_VERSION), or pass $(3)=PATH" >&2; exit 1; }

format: ## Format all C in place, with clang-format 14
	@ci/deps lint
	@$(MAKE) -s has-clang-format
	$(Q)$(CLANG_FORMAT) -i $(C_FILES)

lint: ## Run clang-format 14, clang-tidy 14, shellcheck and mypy; FILES='a.c b.h' picks some
	@ci/deps build lint
	@$(MAKE) -s has-clang-format has-clang-tidy
	@$(MAKE) -k -s -j$(JOBS) FLAVOUR=lint lint-format lint-shell lint-python \
		$(patsubst %.c,build/lint/obj/%.tidy,$(filter %.c,$(FILES)))

has-clang-format:
	@$(call require_version,$(CLANG_FORMAT),clang-format,CLANG_FORMAT)

has-clang-tidy:
	@$(call require_version,$(CLANG_TIDY),clang-tidy,CLANG_TIDY)

lint-format:
	$(Q)$(if $(C_FILES),$(CLANG_FORMAT) --dry-run --Werror $(C_FILES))

lint-shell:
	$(Q)$(if $(SHELL_FILES),shellcheck -x $(SHELL_FILES))

lint-python:
	$(Q)$(if $(PYTHON_FILES),mypy --strict --no-error-summary --cache-dir build/lint/mypy \
		$(PYTHON_FILES))

# The analyser's default of 225,000 steps for a function would take most of CI's time.
ANALYSER_LIMIT := -Xclang -analyzer-config -Xclang max-nodes=25000

# A stamp for each clean file, so that a second run looks only at what changed.
build/lint/obj/%.tidy: %.c .clang-tidy
	@mkdir -p $(@D)
	$(Q)$(CC) $(LANGUAGE) -MM -MP -MT $@ -MF $(@:.tidy=.d) $<
	$(Q)$(CLANG_TIDY) --quiet $< -- $(LANGUAGE) $(ANALYSER_LIMIT) > $@.log 2>&1 || { cat $@.log; exit 1; }
	@mv $@.log $@

# gcc finds some faults only while it optimises; clang finds all of its own before.
FLAGS_strict-gcc := $(FLAGS_release) -Werror
FLAGS_strict-clang := -O0 -Werror

strict: ## Build with gcc and with clang, warnings as errors
	@ci/deps build lint
	@$(MAKE) -s -j$(JOBS) FLAVOUR=strict-gcc CC=gcc strict-parts
	@$(MAKE) -s -j$(JOBS) FLAVOUR=strict-clang CC=clang strict-parts

strict-parts: all $(call objects_of,ci/mutants/hunt.c ci/primer.c)

.PHONY: format lint has-clang-format has-clang-tidy lint-format lint-shell lint-python strict strict-parts
