# Installing and packaging; docs/install.md has the layout.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
SONAME := libarbiter.so.$(firstword $(subst ., ,$(VERSION)))

# Both installed libraries are position-independent, so that a user's plugin can link either.
FLAGS_pic := $(FLAGS_release) -fPIC -fvisibility=hidden -fno-semantic-interposition

libraries: ## Build libarbiter.a and libarbiter.so in build/pic/
	@$(MAKE) -j$(JOBS) FLAVOUR=pic build/pic/libarbiter.a build/pic/libarbiter.so

$(OUT)/libarbiter.so: $(call objects_of,$(ENGINE_SOURCES))
	$(Q)$(LINK) -shared -Wl,-soname,$(SONAME) -Wl,--no-undefined -o $@ $^

build/arbiter.1: build/arbiter ci/package/manual ci/package/arbiter.1.in
	$(Q)ci/package/manual build/arbiter $(VERSION) > $@

install uninstall: export DESTDIR := $(DESTDIR)
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export LIBDIR := $(LIBDIR)

install: ## Install under PREFIX (/usr/local), staged in DESTDIR if given
	@ci/deps build
	@$(MAKE) -j$(JOBS) build/arbiter.1
	@$(MAKE) libraries
	$(Q)ci/package/install $(VERSION)
	@$(MAKE) -j$(JOBS) install-fuzz
	@echo "Installed in $$DESTDIR$$PREFIX"

uninstall: ## Remove what `make install` put under the same PREFIX
	$(Q)ci/package/uninstall

dist: ## Make the source archive build/arbiter-VERSION.tar.gz
	$(Q)ci/package/dist arbiter-$(VERSION)

deb: ## Make a Debian package in build/
	@ci/deps build package
	$(Q)rm -rf build/deb
	@$(MAKE) install PREFIX=/usr LIBDIR=/usr/lib DESTDIR=$(CURDIR)/build/deb/debian/arbiter
	$(Q)ci/package/deb $(VERSION)

static: ## Make build/arbiter-static, one file that needs no library
	@ci/deps build
	@$(MAKE) -j$(JOBS) build/arbiter-static

STATIC_WRAPS := -Wl,--wrap=iconv_open,--wrap=iconv,--wrap=iconv_close

# The linker warns of dlopen, which only plugins need; its words are shown if it fails.
build/arbiter-static: $(call objects_of,$(CLI_SOURCES) ci/package/static.c) $(OUT)/libharness.a \
		$(OUT)/libarbiter.a
	$(Q)said=$$($(LINK) -static -s $(STATIC_WRAPS) -o $@ $^ $(LIBS) $(LDLIBS) 2>&1) || { echo "$$said"; exit 1; }

install-test: all ## Install from the archive, the package and a git URL, and use each
	@ci/deps build package
	$(Q)ci/package/test $(WAYS)

fresh-system-test: dist ## As root: test, package and install on a bare Debian; RELEASE=stable
	@ci/deps bootstrap
	$(Q)ci/package/fresh-system build/arbiter-$(VERSION).tar.gz $(or $(RELEASE),stable)

examples-test: all ## Run the GitHub, GitLab and CTest examples on a sound and a faulty engine
	@ci/deps package fuzz examples
	@$(MAKE) -j$(JOBS) fuzz-kit libraries
	$(Q)ci/examples-test

.PHONY: libraries install uninstall dist deb static install-test fresh-system-test examples-test
