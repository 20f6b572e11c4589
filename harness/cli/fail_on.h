/* The option --fail-on, which `check` and `campaign` share. */
#ifndef HARNESS_CLI_FAIL_ON_H
#define HARNESS_CLI_FAIL_ON_H

#include "harness/findings/finding.h"
#include "harness/support/output.h"

#define FAIL_ON_OPTION(name)                                                                       \
    {                                                                                              \
        "fail-on", "WEIGHT", "the lightest finding that fails: fault, limit or advice (limit)",    \
            .text = &(name)                                                                        \
    }

/* `name` may be NULL. Complains of any that is no severity. */
static inline bool read_fail_on(const char *name, Severity *line) {
    *line = name ? severity_named(name) : SEVERITY_LIMIT;
    if (*line == SEVERITIES)
        complain("--fail-on takes fault, limit or advice, not '%s'", name);
    return *line != SEVERITIES;
}

#endif
