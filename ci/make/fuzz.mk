# Fuzzing. build/fuzz/ holds the kit, with which users compile their plugins into the targets, and
# our own targets: one program a fuzzer, and `replay`. Only our own targets need clang.
FUZZ_OUT := $(OUT)/fuzz
FUZZ_CC ?= clang
AFL_CC_WRAPPER ?= afl-clang-fast
FUZZ_SECONDS ?= 60
FUZZ_STORE ?= build/campaign
has_command = $(shell command -v $(1) 2>/dev/null)
FUZZERS ?= $(if $(call has_command,$(FUZZ_CC)),libfuzzer) $(if $(call has_command,$(AFL_CC_WRAPPER)),afl)

FUZZ_SOURCES := $(call sources_in,fuzz fuzz/targets)
FUZZ_LIBS := $(filter-out -lsqlite3 -linih,$(LIBS))
CODEC_SOURCES := harness/cases/fuzz_input.c harness/campaign/targets.c
TARGET_SOURCES := $(FUZZ_SOURCES) $(ENGINE_SOURCES) harness/campaign/targets.c \
	$(call sources_in,$(addprefix harness/,support rules cases cases/generate subjects questions \
		judge shrink explain findings serve))
MUTATOR_SOURCES := fuzz/entry/afl_mutator.c $(wildcard fuzz/mutat*.c) $(CODEC_SOURCES) \
	$(call sources_in,engine/core engine/bitboard engine/mailbox engine/notation engine/game \
		engine/game/winnable \
		harness/rules harness/cases/generate) \
	$(addprefix harness/support/,memory.c output.c text.c)

# Without a fuzzer, in any flavour.
$(OUT)/replay: $(call objects_of,fuzz/entry/replay.c) $(OUT)/libfuzz.a $(OUT)/libharness.a \
		$(OUT)/libarbiter.a
	$(Q)$(LINK) -o $@ $^ $(LIBS) $(LDLIBS)

test-programs: $(OUT)/replay
$(OUT)/run-tests: $(OUT)/libfuzz.a
$(OUT)/libfuzz.a: $(call objects_of,$(FUZZ_SOURCES))
	$(Q)rm -f $@ && $(AR) qcs $@ $^

replay-inputs: $(OUT)/replay ## Replay the saved fuzz inputs, with no fuzzer
	$(Q)$(OUT)/replay --all fuzz/inputs > $(OUT)/replay.log; status=$$?; \
		tail -n 1 $(OUT)/replay.log; exit $$status

# The kit. Each of its objects is a whole program but for the plugin, and shows no name of ours
# that a user's source might have too.
OBJCOPY ?= objcopy
KIT_OBJECTS := $(addprefix $(FUZZ_OUT)/,libfuzzer.o afl.o replay.o)
KIT_DATA := $(wildcard fuzz/dictionaries/* fuzz/inputs/*/*)
KIT_FILES := $(notdir $(KIT_OBJECTS)) mutator.so dictionaries inputs include
entry_of = $(call objects_of,fuzz/entry/$(1).c $(if $(filter-out replay,$(1)),fuzz/entry/entry.c))

fuzz-kit: $(KIT_OBJECTS) $(FUZZ_OUT)/mutator.so $(FUZZ_OUT)/include/arbiter/plugin.h ## Build what `campaign build` needs

$(FUZZ_OUT)/libfuzzer.o: $(call entry_of,libfuzzer)
$(FUZZ_OUT)/afl.o: $(call entry_of,afl)
$(FUZZ_OUT)/replay.o: $(call entry_of,replay)
$(KIT_OBJECTS): $(OUT)/libfuzz.a $(OUT)/libharness.a $(OUT)/libarbiter.a
	@mkdir -p $(@D)
	$(Q)$(LD) -r -o $@ $(filter %.o,$^) $(filter %.a,$^)
	$(Q)$(OBJCOPY) --wildcard --keep-global-symbol=main --keep-global-symbol='LLVMFuzzer*' \
		--keep-global-symbol='__*san_default_options' $@

$(FUZZ_OUT)/include/arbiter/plugin.h: engine/include/arbiter/plugin.h $(KIT_DATA) \
		$(sort $(dir $(KIT_DATA)))
	$(Q)rm -rf $(addprefix $(FUZZ_OUT)/,dictionaries inputs include)
	$(Q)mkdir -p $(@D)
	$(Q)cp -R fuzz/dictionaries fuzz/inputs $(FUZZ_OUT)
	$(Q)cp $< $@

# Each way to compile has its objects in obj/fuzz-WAY/.
fuzz_objects = $(patsubst %.c,$(OUT)/obj/fuzz-$(1)/%.o,$(2))
SANITISED := -O2 -gline-tables-only -fno-omit-frame-pointer -fsanitize=address,undefined \
	-fno-sanitize-recover=all
AFL_COMPILER := AFL_QUIET=1 AFL_DONT_OPTIMIZE=1 AFL_IGNORE_UNKNOWN_ENVS=1 $(AFL_CC_WRAPPER)
FUZZ_COMPILE_mutator = $(CC) -O2 -DNDEBUG -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections
FUZZ_COMPILE_plain = $(FUZZ_CC) $(SANITISED)
FUZZ_COMPILE_libfuzzer = $(FUZZ_CC) $(SANITISED) -fsanitize=fuzzer-no-link
FUZZ_COMPILE_afl = $(AFL_COMPILER) $(SANITISED)

# Tracing comparisons helps to guess keywords, and takes most of the time of the rules' own code.
RULE_SOURCES := $(filter-out engine/notation/%,$(ENGINE_SOURCES))
$(call fuzz_objects,libfuzzer,$(RULE_SOURCES)): FUZZ_COMPILE_libfuzzer += -fno-sanitize-coverage=trace-cmp

# The mailbox is most of the time, and the sanitisers make its small functions too big to inline.
$(foreach way,libfuzzer afl,$(call fuzz_objects,$(way),$(call sources_in,engine/mailbox))): \
	FUZZ_FLAGS := -mllvm -inline-threshold=1000

define fuzz_way
$(OUT)/obj/fuzz-$(1)/%.o: %.c
	@mkdir -p $$(@D)
	@echo "CC $(1) $$<"
	$$(Q)$$(FUZZ_COMPILE_$(1)) $$(FUZZ_FLAGS) $$(LANGUAGE) $$(CPPFLAGS) -pthread -MMD -MP -c -o $$@ $$<
endef
$(foreach way,mutator plain libfuzzer afl,$(eval $(call fuzz_way,$(way))))

$(FUZZ_OUT)/mutator.so: $(call fuzz_objects,mutator,$(MUTATOR_SOURCES))
	@mkdir -p $(@D)
	$(Q)$(CC) -shared -pthread -Wl,--no-undefined,--gc-sections $(LDFLAGS) -o $@ $^

# Our own targets. Everything is sanitised; coverage is taken of what is on trial, and not of the
# judge, so its objects serve both fuzzers.
TRIED_SOURCES := $(filter-out engine/perft/%,$(ENGINE_SOURCES)) \
	$(filter-out $(CODEC_SOURCES),$(call sources_in,harness/cases)) \
	$(addprefix harness/subjects/,answer.c layout.c protocol.c tokens.c)
tried_by = $(call fuzz_objects,$(1),$(TRIED_SOURCES)) \
	$(call fuzz_objects,plain,$(filter-out $(TRIED_SOURCES),$(TARGET_SOURCES))) $(OUT)/obj/assets.o

$(FUZZ_OUT)/libfuzzer: $(call tried_by,libfuzzer) $(call entry_of,libfuzzer)
	@mkdir -p $(@D)
	$(Q)$(FUZZ_CC) $(SANITISED) -fsanitize=fuzzer -pthread -o $@ $^ $(FUZZ_LIBS)

$(FUZZ_OUT)/afl: $(call tried_by,afl) $(call entry_of,afl)
	@mkdir -p $(@D)
	$(Q)$(AFL_COMPILER) $(SANITISED) -fsanitize=fuzzer -pthread -o $@ $^ $(FUZZ_LIBS)

$(FUZZ_OUT)/replay: $(call tried_by,libfuzzer) $(call entry_of,replay)
	@mkdir -p $(@D)
	$(Q)$(FUZZ_CC) $(SANITISED) -pthread -o $@ $^ $(FUZZ_LIBS)

$(FUZZ_OUT)/%.checksum: $(OUT)/obj/checksum $(FUZZ_OUT)/%
	$(Q)cp $< $@

OWN_TARGETS = $(if $(strip $(FUZZERS)),$(FUZZERS) $(FUZZERS:=.checksum) replay)

fuzz-targets: fuzz-kit $(addprefix $(FUZZ_OUT)/,$(OWN_TARGETS)) ## Build our own fuzz targets, for the fuzzers that are installed

fuzz: ## Fuzz our own engine into build/campaign; FUZZ_SECONDS=60
	@ci/deps build fuzz
	@$(MAKE) -j$(JOBS) all fuzz-targets
	$(OUT)/arbiter campaign run $(FUZZ_STORE) --seconds $(FUZZ_SECONDS)

install-fuzz: fuzz-targets
	$(Q)mkdir -p "$(DESTDIR)$(PREFIX)/lib/arbiter/fuzz"
	$(Q)cp -Rf $(addprefix $(FUZZ_OUT)/,$(KIT_FILES) $(OWN_TARGETS)) \
		"$(DESTDIR)$(PREFIX)/lib/arbiter/fuzz"
	$(Q)chmod -R a+rX "$(DESTDIR)$(PREFIX)/lib/arbiter"

fuzz-test: ## Check that libFuzzer and AFL++ find planted faults in a plugin
	@ci/deps build fuzz
	@$(MAKE) -j$(JOBS) all fuzz-kit
	fuzz/tests/real-fuzzers $(OUT)/arbiter $(FAULTY_PLUGIN_SOURCES)

own-code-test: ## Build, fuzz and bisect a small C++ project, as its team would
	@ci/deps build test fuzz
	@$(MAKE) -j$(JOBS) all fuzz-kit
	fuzz/tests/own-code $(OUT)/arbiter

slurm-test: ## Run shards on a private one-node Slurm, and kill one
	@ci/deps build slurm
	@$(MAKE) -j$(JOBS) all faulty
	ci/schedule/private-slurm fuzz/tests/on-slurm $(OUT)/arbiter $(OUT)/faulty

.PHONY: replay-inputs fuzz-kit fuzz-targets fuzz install-fuzz fuzz-test own-code-test slurm-test
