#include "harness/findings/verdict.h"

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {[VERDICT_CONFORMS] = "conforms",
                                        [VERDICT_FINDINGS] = "findings",
                                        [VERDICT_ERROR] = "error",
                                        [VERDICT_INCONCLUSIVE] = "inconclusive"};
    return names[verdict];
}

static int lightness(Severity severity) {
    static const int ranks[SEVERITIES] = {
        [SEVERITY_FAULT] = 0, [SEVERITY_LIMIT] = 1, [SEVERITY_ADVICE] = 2};
    return ranks[severity];
}

bool severity_fails(Severity severity, Severity line) {
    return lightness(severity) <= lightness(line);
}

bool has_new_finding(const FindingList *findings, Severity line) {
    for (size_t i = 0; i < findings->count; i++)
        if (!findings->items[i].known && severity_fails(findings->items[i].severity, line))
            return true;
    return false;
}

static int place_of(const Finding *finding) {
    return (finding->known ? 2 : !finding_fails(finding)) * SEVERITIES +
           lightness(finding->severity);
}

size_t weigh_findings(FindingList *findings, Severity line) {
    size_t failing = 0;
    for (size_t i = 0; i < findings->count; i++) {
        Finding finding = findings->items[i];
        finding.tolerated = !severity_fails(finding.severity, line);
        failing += finding_fails(&finding);
        size_t place = i;
        for (; place > 0 && place_of(&findings->items[place - 1]) > place_of(&finding); place--)
            findings->items[place] = findings->items[place - 1];
        findings->items[place] = finding;
    }
    return failing;
}

Verdict verdict_of(const Ledger *ledger, size_t failing_findings, uint64_t errors,
                   StringList *reasons) {
    StringList all = {0};
    ledger_describe_gaps(ledger, &all);
    for (size_t i = 0; i < reasons->count; i++)
        string_list_add(&all, reasons->items[i]);
    string_list_free(reasons);
    *reasons = all;
    return failing_findings ? VERDICT_FINDINGS
           : errors         ? VERDICT_ERROR
           : reasons->count ? VERDICT_INCONCLUSIVE
                            : VERDICT_CONFORMS;
}
