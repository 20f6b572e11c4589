#include "harness/check/progress.h"

#include "harness/support/output.h"
#include "harness/support/system.h"

#include <inttypes.h>
#include <stdio.h>

/* A run that is over sooner has its report to say it all. */
static const double quiet_seconds = 2;
static const double seconds_between_lines[] = {[PROGRESS_TERMINAL] = 0.2, [PROGRESS_LOG] = 15};

Progress progress_start(ProgressStyle style) {
    const double now = seconds_now();
    return (Progress){.style = style, .started = now, .shown_at = now};
}

static void tell(const FindingList *findings, size_t *told) {
    for (; *told < findings->count; ++*told) {
        const Finding *finding = &findings->items[*told];
        char fen[ARB_FEN_SIZE];
        const Case end = {.start = case_end(&finding->witness)};
        if (!finding->known)
            complain("found %s: %s, at %s", finding->id, finding->summary, case_fen(&end, fen));
    }
}

void progress_show(Progress *progress, uint64_t cases, int unmet, const FindingList *findings,
                   const FindingList *file_findings) {
    if (progress->style == PROGRESS_NONE)
        return;
    const double now = seconds_now();
    if (progress->style == PROGRESS_LOG && now - progress->started >= quiet_seconds) {
        tell(findings, &progress->findings_told[0]);
        tell(file_findings, &progress->findings_told[1]);
    }
    if (now - progress->shown_at < seconds_between_lines[progress->style])
        return;
    progress->shown_at = now;
    const size_t found = findings->count + file_findings->count;
    Text line = {0};
    text_printf(&line, "%.0f s, %" PRIu64 " case%s, %zu finding%s", now - progress->started, cases,
                cases == 1 ? "" : "s", found, found == 1 ? "" : "s");
    if (unmet > 0)
        text_printf(&line, ", %d rule situation%s still to meet", unmet, unmet == 1 ? "" : "s");
    if (progress->style == PROGRESS_LOG)
        complain("%s", line.data);
    else
        fprintf(stderr, "\r%s\033[K", line.data);
    text_free(&line);
}

void progress_end(const Progress *progress) {
    if (progress->style == PROGRESS_TERMINAL && progress->shown_at > progress->started)
        fputs("\r\033[K", stderr);
}
