#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

/* 9.6.2 says that the mate stands. It says nothing of a status that only reads the clock. */
Test(check_clock, a_mate_with_a_full_clock_is_no_finding) {
    static const char *const fens[] = {"6R1/8/8/8/1K5R/8/8/7k b - - 100 52",
                                       "8/8/r7/8/8/1r6/8/K6k w - - 150 77"};
    for (size_t i = 0; i < sizeof fens / sizeof *fens; i++) {
        const Run result =
            run("arbiter check --adapter 'faulty adapter' --fen '%s' --ask status", fens[i]);
        assert_status(result, 0);
        assert_contains(result.out, "status");
    }
}
