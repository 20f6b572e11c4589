#include "harness/judge/ledger.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_PLIES_NAMED = 12 };

const char *question_end_name(QuestionEnd end) {
    static const char *const names[QUESTION_ENDS] = {[END_COMPARED] = "compared",
                                                     [END_DECLINED] = "declined",
                                                     [END_TIMED_OUT] = "timed_out",
                                                     [END_FAILED] = "failed",
                                                     [END_SKIPPED] = "skipped"};
    return names[end];
}

void ledger_add(Ledger *ledger, Topic topic, QuestionEnd end, uint64_t count) {
    ledger->ends[end] += count;
    ledger->compared[topic] += end == END_COMPARED ? count : 0;
}

static bool is_earliest(const Gap *gap, uint64_t case_number) {
    return gap->count == 0 || case_number < gap->first_case;
}

void ledger_add_gap(Ledger *ledger, GapKind kind, const Question *question, const char *remark) {
    Gap *gap = &ledger->gaps[kind];
    if (is_earliest(gap, ledger->origin.case_number)) {
        const Case *test_case = &question->test_case;
        char fen[ARB_FEN_SIZE];
        Text where = {0};
        text_printf(&where, "'%s' at %s", topic_name(question->topic), case_fen(test_case, fen));
        text_add(&where, test_case->length ? " after " : "");
        if (test_case->length > MOST_PLIES_NAMED)
            text_printf(&where, "%zu plies", test_case->length);
        else
            case_add_moves(test_case, &where);
        if (ledger->origin.file)
            text_printf(&where, ", from %s:%" PRIu64, ledger->origin.file,
                        ledger->origin.line_number);
        if (*remark)
            text_printf(&where, " (%s)", remark);
        snprintf(gap->first, sizeof gap->first, "%s", text_string(&where));
        gap->first_case = ledger->origin.case_number;
        text_free(&where);
    }
    gap->count++;
}

void ledger_absorb(Ledger *total, const Ledger *ledger) {
    total->questions += ledger->questions;
    total->positions += ledger->positions;
    total->moves_shown += ledger->moves_shown;
    total->divides += ledger->divides;
    total->too_slow += ledger->too_slow;
    total->excused += ledger->excused;
    total->seconds_lost += ledger->seconds_lost;
    total->statuses |= ledger->statuses;
    for (QuestionEnd end = 0; end < QUESTION_ENDS; end++)
        total->ends[end] += ledger->ends[end];
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
        total->compared[topic] += ledger->compared[topic];
    for (GapKind kind = 0; kind < GAP_KINDS; kind++) {
        const Gap *gap = &ledger->gaps[kind];
        const uint64_t count = total->gaps[kind].count + gap->count;
        if (gap->count > 0 && is_earliest(&total->gaps[kind], gap->first_case))
            total->gaps[kind] = *gap;
        total->gaps[kind].count = count;
    }
}

void ledger_describe_gaps(const Ledger *ledger, StringList *reasons) {
    static const char *const words[GAP_KINDS][3] = {
        [GAP_DECLINED] = {"the subject declined", "question", " of a kind that it declares"},
        [GAP_TIMED_OUT] = {"the subject did not answer", "question", " in time"},
        [GAP_FAILED] = {"the subject failed on", "question", " that a new process then answered"},
        [GAP_WRONG] = {"the subject answered", "question",
                       " wrongly, and rightly when asked again"},
        [GAP_NOT_ASKED] = {"nothing was compared in", "case", ""}};
    for (GapKind kind = 0; kind < GAP_KINDS; kind++) {
        const Gap *gap = &ledger->gaps[kind];
        if (gap->count > 0)
            string_list_printf(reasons, "%s %" PRIu64 " %s%s%s: %s%s", words[kind][0], gap->count,
                               words[kind][1], gap->count == 1 ? "" : "s", words[kind][2],
                               gap->count == 1 ? "" : "first ", gap->first);
    }
}
