#include "fuzz/entry/entry.h"

#include "harness/support/output.h"

#include <stdlib.h>

static Target target;

Target entry_target(void) {
    const char *name = getenv(TARGET_VARIABLE);
    const Target named = target_named(name ? name : "");
    if (named < TARGET_COUNT)
        return named;
    Text names = {0};
    for (Target each = 0; each < TARGET_COUNT; each++)
        text_printf(&names, " %s", targets[each].name);
    complain("set " TARGET_VARIABLE " to one of:%s", text_string(&names));
    text_free(&names);
    exit(2);
}

/* AFL++ forks after this, so tables that are built on first use here cost no stability. */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    target = entry_target();
    fuzz_open(&(FuzzSetup){.plugin = fuzz_linked_plugin(),
                           .target = target,
                           .work = getenv(WORK_VARIABLE),
                           .count_cell = entry_count_cell});
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_run(target, bytes, size);
    return 0;
}
