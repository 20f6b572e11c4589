#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

Test(layers, an_include_that_runs_the_wrong_way_is_named) {
    const Run result =
        run("mkdir -p reports harness/shrink && echo '#include \"harness/explain/cause.h\"' "
            ">harness/shrink/a.c && \"$SOURCE/ci/layers\" .");
    assert_status(result, 1);
    assert_contains(result.out,
                    "harness/shrink/a.c:1: shrink/ may not include harness/explain/cause.h");
}
