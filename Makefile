# `make help` lists the targets. Each further job has a file of its own in ci/make/.
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
MAKEFLAGS += --no-builtin-rules --no-print-directory

VERSION := $(shell sed -n 's/^.define ARB_VERSION "\(.*\)"/\1/p' engine/include/arbiter/types.h)
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

# A flavour is one way to compile every source, into a folder of its own.
FLAVOUR ?= release
FLAGS_release := -O2 -DNDEBUG
FLAGS_test := -O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
OUT ?= $(if $(filter release,$(FLAVOUR)),build,build/$(FLAVOUR))

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 \
	-Wstrict-prototypes -Wmissing-prototypes -Wundef -Wvla -Wwrite-strings -Wcast-qual
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -Iengine/include -I.
COMPILE = $(CC) $(LANGUAGE) $(CPPFLAGS) -pthread $(FLAGS_$(FLAVOUR)) $(CFLAGS)
LINK = $(CC) -pthread $(FLAGS_$(FLAVOUR)) $(CFLAGS) $(LDFLAGS)
LIBS := -ljansson -lsqlite3 -linih -ldl -lm
# V=1 shows each command.
Q := $(if $(V),,@)

sources_in = $(sort $(wildcard $(addsuffix /*.c,$(1))))
objects_of = $(patsubst %.c,$(OUT)/obj/%.o,$(1))

ENGINE_SOURCES := $(filter-out engine/tests/%,$(call sources_in,engine/* engine/game/*))
HARNESS_SOURCES := $(call sources_in,reports \
	$(addprefix harness/,support rules cases cases/generate subjects questions judge shrink \
		explain findings referee check bench campaign serve))
CLI_SOURCES := $(call sources_in,harness/cli)
SOURCES := $(ENGINE_SOURCES) $(HARNESS_SOURCES) $(CLI_SOURCES)
ASSETS := $(sort $(wildcard corpus/*.epd corpus/*.pgn reports/assets/* harness/adapters/run \
	$(addprefix harness/adapters/,npm/*.mjs libraries/*.* regression/*.txt) reports/templates/* \
	ci/examples/init/* harness/cases/generate/primer.txt \
	harness/campaign/*.sql))

all: $(OUT)/arbiter ## Build build/arbiter; installs nothing

$(OUT)/arbiter: $(call objects_of,$(CLI_SOURCES)) $(OUT)/libharness.a $(OUT)/libarbiter.a
	$(Q)$(LINK) -o $@ $^ $(LIBS) $(LDLIBS)

$(OUT)/libarbiter.a: $(call objects_of,$(ENGINE_SOURCES))
$(OUT)/libharness.a: $(call objects_of,$(HARNESS_SOURCES)) $(OUT)/obj/assets.o \
	$(OUT)/obj/checksum.o
$(OUT)/libarbiter.a $(OUT)/libharness.a:
	$(Q)rm -f $@ && $(AR) qcs $@ $^

$(OUT)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "CC $<"
	$(Q)$(COMPILE) $(WARNINGS) $(OBJECT_FLAGS) -MMD -MP -c -o $@ $<

# The folders are prerequisites so that a removed asset leaves the program too.
$(OUT)/obj/assets.c: ci/embed $(ASSETS) $(sort $(dir $(ASSETS)))
	@mkdir -p $(@D)
	$(Q)ci/embed $(ASSETS) > $@

# By this a campaign knows fuzz targets that were built before the engine or its readers changed.
$(OUT)/obj/checksum: $(sort $(filter-out engine/tests/%, \
		$(wildcard engine/*/*.[ch] engine/*/*/*.[ch] harness/cases/*.[ch] harness/rules/case.[ch])))
	@mkdir -p $(@D)
	$(Q)cat $^ | cksum | tr -d '\n' > $@

$(OUT)/obj/checksum.c: $(OUT)/obj/checksum
	$(Q)echo "const char source_checksum[] = \"$$(cat $<)\";" > $@

$(OUT)/obj/assets.o $(OUT)/obj/checksum.o: %.o: %.c
	$(Q)$(COMPILE) -c -o $@ $<

clean: ## Remove all that was built
	rm -rf build reports/out

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## \(.*\)/\1|\2/p' Makefile ci/make/*.mk | \
		awk -F'|' '{ printf "  make %-17s %s\n", $$1, $$2 }'

.PHONY: all clean help

include $(sort $(wildcard ci/make/*.mk))
-include $(shell find $(OUT)/obj -name '*.d' 2>/dev/null)
