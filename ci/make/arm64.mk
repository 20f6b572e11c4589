# The library on another processor, where only the portable path exists.
ARM64_ROOT := $(abspath build/arm64-root)
ARM64_LIBS := $(ARM64_ROOT)/usr/lib/aarch64-linux-gnu
FLAGS_arm64 := $(FLAGS_release)

test-arm64: ## Cross-build for ARM64 and run the library's tests under qemu-user
	@ci/deps build arm64
	@ci/arm64 unpack $(ARM64_ROOT)
	@$(MAKE) -j$(JOBS) FLAVOUR=arm64 CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar \
		CPPFLAGS='-idirafter $(ARM64_ROOT)/usr/include' \
		LDFLAGS='--sysroot=$(ARM64_ROOT) -L$(ARM64_LIBS) -Wl,--allow-shlib-undefined' \
		TEST_SOURCES='$(call sources_in,engine/tests)' build/arm64/arbiter build/arm64/run-tests
	$(Q)ci/arm64 run $(ARM64_ROOT) ci/run-tests build/arm64 '$(ONLY)'

.PHONY: test-arm64
