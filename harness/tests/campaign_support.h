/* What the tests of campaigns share. Scripts stand in for the fuzzers, so that each way in which
 * they end can be had at once; `make fuzz-test` uses the real ones. */
#ifndef HARNESS_TESTS_CAMPAIGN_SUPPORT_H
#define HARNESS_TESTS_CAMPAIGN_SUPPORT_H

#include "harness/campaign/database.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

/* The engine's faults are in a file, so that they change while its command stays. */
#define ENGINE "arbiter campaign run store --uci ./engine --seconds 1 --jobs 1 "
#define READER "ARBITER_FUZZ_DIR=kit PATH=$PWD/kit:$PATH arbiter campaign run store --targets fen "
#define LIBFUZZER READER "--fuzzers libfuzzer --seconds 0.1 --jobs 1 "
#define AFL READER "--fuzzers afl --seconds 0.1 --jobs 1 "

static inline void write_script(const char *name, const char *body) {
    scratch_write("body", body);
    const Run result =
        run("mkdir -p kit; { echo '#!/bin/sh'; cat body; } >%s; chmod +x %s", name, name);
    assert_status(result, 0);
}

static inline void set_faults(const char *faults) {
    write_script("engine", "exec faulty $(sed 's/^/--fault /' faults) uci");
    scratch_write("faults", faults);
}

/* `replay` reports a memory error on any input with BUG, until there is a file "mended". */
static inline void make_kit(const char *fuzzer_body) {
    write_script("kit/replay", "[ ! -e mended ] && grep -q BUG \"$2\" || exit 0\n"
                               "echo '    #0 0x1 in parse /src/fen.c:3' >&2\n"
                               "echo 'SUMMARY: AddressSanitizer: heap-use-after-free' >&2; exit 1");
    write_script("kit/libfuzzer", "case $* in *-merge=1*) exit 0 ;; esac\n"
                                  "work=$ARBITER_FUZZ_WORK; . ./behaviour");
    scratch_write("behaviour", fuzzer_body);
    run("cp kit/libfuzzer kit/afl-fuzz; touch kit/afl");
}

#define EXECUTE "printf '\\005' | dd of=\"$work/tally\" conv=notrunc 2>/dev/null\n"
#define CRASH EXECUTE "echo 'a long way to a BUG and on' >\"$work/failures/crash-1\"\n"

static inline json_t *report(void) {
    run("arbiter campaign report store --json -");
    return run_json();
}

static inline json_t *first_of(const char *key) {
    json_t *first = json_array_get(json_object_get(report(), key), 0);
    cr_assert(first, "the store has no %s", key);
    return first;
}

static inline void expect(Run result, int status, const char *part) {
    assert_status(result, status);
    cr_assert(strstr(result.out, part) || strstr(result.err, part), "no \"%s\" in:\n%s%s", part,
              result.out, result.err);
}

#define AWAIT(condition) "until " condition "; do sleep 0.1; done; "

#endif
