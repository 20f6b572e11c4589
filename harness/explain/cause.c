#include "harness/explain/input.h"
#include "harness/questions/accepts_fen.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OF_ONE_ANSWER = 8 };

#define RIGHT_IN_PLAY "it is right when it gets there by playing moves"
#define RIGHT_LOST "the right was lost with {losing move}"
#define MISPLAYED                                                                                  \
    "it goes wrong by playing {first move}; given the FEN after that move, it is right"
#define BEYOND_THAT "beyond that it {does}"
#define AFTER_PLAIN_GAME "after e2e3 b8c6 g1f3 it counts the moves of "
#define TRIES_AND_TAKES_BACK "look at how it tries that move and takes it back"
#define WRONG_AS_A_WHOLE "miscounts, though every position on the way is right when asked alone"

const char *finding_kind_name(FindingKind kind) {
    static const char *const names[FINDING_KINDS] = {
        [KIND_MOVES] = "moves",       [KIND_COUNT] = "count",   [KIND_POSITION] = "position",
        [KIND_SAN] = "san",           [KIND_STATUS] = "status", [KIND_INPUT] = "input",
        [KIND_GAME] = "game",         [KIND_CRASH] = "crash",   [KIND_HANG] = "hang",
        [KIND_PROTOCOL] = "protocol", [KIND_SPEED] = "speed",   [KIND_KEY] = "key",
        [KIND_PGN] = "pgn",           [KIND_EDIT] = "edit",     [KIND_SEARCH] = "search"};
    return names[kind];
}

static CauseRow first_row_that_fits(const Evidence *e) {
#define CAUSE(symptoms, test, id, law, severity, ...)                                              \
    if (e->symptom & (symptoms) && (test))                                                         \
        return (CauseRow){id, law, SEVERITY_##severity, __VA_ARGS__};
#include "harness/explain/causes.def"
#undef CAUSE
    abort(); /* the last row of each symptom always fits */
}

/* A question that compares as it asks also words what it found. */
static Cause worded_cause(const Evidence *e) {
    Wording wording;
    question_kind(e->question->topic)->word(e->question, e->mismatch, e->is_shrunk, &wording);
    Cause cause = {.law = wording.law,
                   .severity = wording.is_advice  ? SEVERITY_ADVICE
                               : wording.is_limit ? SEVERITY_LIMIT
                                                  : SEVERITY_FAULT,
                   .feature = NO_FEATURE};
    while (strcmp(finding_kind_name(cause.kind), wording.kind) != 0)
        cause.kind++;
    SAY(cause.id, "%s.%s", wording.kind, wording.id);
    SAY(cause.summary, "%s", wording.summary);
    SAY(cause.detail, "%s", wording.detail);
    return cause;
}

static Cause cause_of(Evidence evidence) {
    if (evidence.mismatch->kind == MISMATCH_DIFFERS && evidence.shown.result == NOTHING_SHOWN)
        return worded_cause(&evidence);
    gather_evidence(&evidence);
    const CauseRow row = first_row_that_fits(&evidence);
    return word_cause(&evidence, &row);
}

Cause apparent_cause(const Session *session, const Question *question, const Mismatch *mismatch) {
    return cause_of((Evidence){.session = session, .question = question, .mismatch = mismatch});
}

Cause settled_cause(const Session *session, const Question *question, const Mismatch *mismatch) {
    return cause_of((Evidence){
        .session = session, .question = question, .mismatch = mismatch, .is_shrunk = true});
}

Cause shown_cause(const Session *session, const FailingCase *failing, Shown shown) {
    return cause_of((Evidence){.session = session,
                               .question = &failing->question,
                               .mismatch = &failing->mismatch,
                               .shown = shown,
                               .is_shrunk = true});
}

void keep_distinct_causes(const Session *session, FailingCaseList *list, size_t first) {
    char ids[MOST_OF_ONE_ANSWER][CAUSE_ID_SIZE];
    size_t id_count = 0, kept = first;
    for (size_t i = first; i < list->count; i++) {
        FailingCase *failing = &list->items[i];
        if (kept > first && failing->answer_number != list->items[kept - 1].answer_number)
            id_count = 0;
        bool is_new = id_count < MOST_OF_ONE_ANSWER;
        if (is_new)
            memcpy(ids[id_count],
                   apparent_cause(session, &failing->question, &failing->mismatch).id,
                   CAUSE_ID_SIZE);
        for (size_t known = 0; known < id_count && is_new; known++)
            is_new = strcmp(ids[known], ids[id_count]) != 0;
        id_count += is_new;
        if (is_new)
            list->items[kept++] = *failing;
        else
            failing_free(failing);
    }
    list->count = kept;
}
