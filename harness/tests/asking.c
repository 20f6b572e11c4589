#include "harness/tests/asking.h"

#include "harness/tests/support.h"

#include <arbiter/uci.h>

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *mock(const char *settings) {
    static Text command;
    text_clear(&command);
    text_printf(&command, "\"$ARBITER_BUILD\"/mock-engine %s", settings);
    return command.data;
}

Subject *open_subject(SubjectKind kind, const char *target) {
    static Text transcript, problem;
    if (!transcript.length)
        text_add(&transcript, scratch_path("transcript"));
    bool bad_usage;
    const SubjectSpec spec = {kind, target, transcript.data, AMPLE_SECONDS};
    Subject *subject = subject_open(&spec, &problem, &bad_usage);
    cr_assert(subject, "%s", text_string(&problem));
    return subject;
}

const char *refusal_of(SubjectKind kind, const char *target, bool *bad_usage) {
    static Text problem;
    text_clear(&problem);
    cr_assert_null(subject_open(&(SubjectSpec){kind, target, .timeout = 2}, &problem, bad_usage));
    return text_string(&problem);
}

const Case *case_of(const char *fen, const char *moves) {
    static Case test_case;
    arb_position start;
    arb_state state;
    cr_assert(arb_fen_read(fen, ARB_STANDARD, &start, NULL, NULL), "%s", fen);
    case_reset(&test_case, &start);
    arb_load_valid(&state, arb_mailbox(), &start);
    for (size_t length; (length = strcspn(moves, " ")) > 0; moves += length + !!moves[length]) {
        char text[8];
        arb_move move;
        snprintf(text, sizeof text, "%.*s", (int)length, moves);
        cr_assert(arb_uci_read(&state, text, &move, NULL), "%s", text);
        arb_play(&state, move, &state);
        case_push(&test_case, move);
    }
    return &test_case;
}

const Answer *put(Subject *subject, Question question) {
    static Answer answer;
    question.timeout = question.timeout > 0 ? question.timeout : AMPLE_SECONDS;
    subject_ask(subject, &question, &answer);
    return &answer;
}

uint64_t count_at(Subject *subject, const char *fen, const char *moves, unsigned depth) {
    const Answer *answer = put(subject, (Question){ASK_COUNT, *case_of(fen, moves), depth});
    cr_assert_eq(answer->reply, REPLY_OK, "%s: %s: %s", subject->spec.target, answer->failure,
                 answer->text);
    return answer->total;
}

static int compare_listed(const void *a, const void *b) {
    return strcmp(((const ListedMove *)a)->text, ((const ListedMove *)b)->text);
}

const char *listed_in(const Answer *answer) {
    static ListedMove sorted[MAX_LISTED];
    static Text text;
    cr_assert_eq(answer->reply, REPLY_OK, "%s: %s", answer->failure, answer->text);
    memcpy(sorted, answer->listed, answer->listed_count * sizeof *sorted);
    qsort(sorted, answer->listed_count, sizeof *sorted, compare_listed);
    text_clear(&text);
    for (size_t i = 0; i < answer->listed_count; i++)
        text_printf(&text, "%s%s", i ? " " : "", sorted[i].text);
    return text_string(&text);
}
