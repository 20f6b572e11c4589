#include "reports/wording.h"
#include "reports/writers.h"

#include "harness/cases/source.h"

#include <inttypes.h>
#include <string.h>

/* The ply after a count this large would keep the run from ending for minutes. */
enum { LAST_COUNT_ABOVE = 200000000 };

static void add_counts(const Finding *finding, Text *out) {
    const unsigned deepest = finding->topic == ASK_COUNT && finding->depth ? finding->depth : 1;
    arb_state state;
    case_state_at(&finding->witness, finding->witness.length, arb_bitboard(), &state);
    for (unsigned depth = 1; depth <= deepest && depth <= MAX_PUBLISHED_COUNTS; depth++) {
        const uint64_t nodes = arb_count(&state, depth);
        text_printf(out, "; D%u %" PRIu64, depth, nodes);
        if (nodes > LAST_COUNT_ABOVE)
            break;
    }
}

static void add_finding(const Finding *finding, Text *out) {
    Text title = {0};
    add_finding_title(&title, finding);
    text_add(out, "\n# ");
    text_add_printable(out, text_string(&title));
    text_free(&title);
    char fen[ARB_FEN_SIZE];
    /* An id from a baseline may have been edited. */
    const int id_length = (int)strspn(finding->id, "abcdefghijklmnopqrstuvwxyz0123456789.-");
    text_printf(out, "\n%s; id \"%.*s\"", case_fen(&finding->witness, fen), id_length, finding->id);
    if (finding->witness.length > 0) {
        text_add(out, "; moves ");
        case_add_moves(&finding->witness, out);
    }
    add_counts(finding, out);
    text_add(out, "\n");
}

void report_epd(const Result *result, Text *out) {
    text_add(out, "# Arbiter regression suite, format 1. Counts are those after any moves.\n");
    for (size_t i = 0; i < result->findings.count; i++)
        add_finding(&result->findings.items[i], out);
    for (size_t i = 0; i < result->fixed.count; i++)
        add_finding(&result->fixed.items[i], out);
}
