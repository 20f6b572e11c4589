/* The verdict of a run, the same for `check` and for campaigns. */
#ifndef HARNESS_FINDINGS_VERDICT_H
#define HARNESS_FINDINGS_VERDICT_H

#include "harness/findings/finding.h"

/* Each is its exit code. */
typedef enum {
    VERDICT_CONFORMS = 0,
    VERDICT_FINDINGS = 1,
    VERDICT_ERROR = 2,
    VERDICT_INCONCLUSIVE = 3
} Verdict;

const char *verdict_name(Verdict verdict);

/* Whether a finding of that severity fails a run with `--fail-on line`. */
bool severity_fails(Severity severity, Severity line);

/* Whether one of them is not known, and heavy enough to fail the run. */
bool has_new_finding(const FindingList *findings, Severity line);

/* Marks those below the line as tolerated, and puts those that fail first, the gravest first.
 * Returns how many fail. */
size_t weigh_findings(FindingList *findings, Severity line);

/* `reasons` are those to be inconclusive that the caller knows; the ledger's are put before them.
 */
Verdict verdict_of(const Ledger *ledger, size_t failing_findings, uint64_t errors,
                   StringList *reasons);

#endif
