#include "harness/judge/diagnose.h"

#include "harness/subjects/shortcuts.h"

#include <stdio.h>
#include <string.h>

Examiner *examiner_open(Subject *subject) {
    Examiner *examiner = examiner_new(subject);
    learn_conventions(examiner);
    return examiner;
}

bool examiner_takes(const Examiner *examiner, const Case *line) {
    const Subject *subject = examiner->subject;
    return subject->backend ||
           (subject_can_start(subject, line) && (subject->plays_moves || line->length == 0) &&
            (!subject->loads_fen || arb_is_ordinary(&line->start, NULL)));
}

/* The questions depend on the case alone, so that an input fails the same way every time. */
static void examine_fully(Examiner *examiner, const Case *line, unsigned depth,
                          SightingList *list) {
    Plan plan = {
        .depth = depth ? depth : 1, .topics = ~(1u << ASK_ACCEPTS_FEN), .random = {line->length}};
    for (arb_square square = 0; square < 64; square++)
        plan.random.state = plan.random.state * 31 + line->start.board[square];
    examine(examiner, line, &plan, list);
}

bool examiner_agrees(Examiner *examiner, const Case *line, unsigned depth) {
    SightingList list = {0};
    examine_fully(examiner, line, depth, &list);
    const bool agrees = list.count == 0;
    sighting_list_free(&list);
    return agrees;
}

bool examiner_diagnose(Examiner *examiner, const Case *line, unsigned depth,
                       FindingList *findings) {
    SightingList list = {0};
    examine_fully(examiner, line, depth, &list);
    for (size_t i = 0; i < list.count; i++) {
        Finding *finding = diagnose(examiner, &list.items[i], findings);
        if (finding)
            finding->sightings++;
    }
    const bool agrees = list.count == 0;
    sighting_list_free(&list);
    return agrees;
}

static bool is_listed(const StringList *list, const char *string) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], string) == 0)
            return true;
    return false;
}

/* Only the very flaw that was stored, so that accepting it accepts no other on the same board. */
static const Flaw *stored_flaw(const Examiner *examiner, const Query *query,
                               const Finding *stored) {
    for (size_t i = 0; i < examiner->judgement.count; i++) {
        const Flaw *flaw = &examiner->judgement.flaws[i];
        if (strcmp(flaw->focus, stored->focus ? stored->focus : "") == 0 &&
            apparent_cause(examiner, query, flaw).kind == stored->kind &&
            (flaw->kind == FLAW_MISSING) == is_listed(&stored->missing, flaw->focus))
            return flaw;
    }
    return NULL;
}

static Replay replay_query(Examiner *examiner, Sighting *sighting, const Finding *stored,
                           Finding *now) {
    subject_restart(examiner->subject);
    const Judgement *judgement = ask(examiner, &sighting->query);
    const Flaw *flaw = stored_flaw(examiner, &sighting->query, stored);
    if (!flaw)
        return judgement->compared || judgement->excused ? REPLAY_CLEAN : REPLAY_UNANSWERED;
    sighting->flaw = *flaw;
    *now = finding_of(examiner, sighting);
    return REPLAY_FAILS;
}

Replay examiner_replay(Examiner *examiner, const Finding *stored, Finding *now) {
    Subject *subject = examiner->subject;
    Sighting sighting = {
        .query = {.line = stored->witness, .topic = stored->topic, .depth = stored->depth}};
    Query *query = &sighting.query;
    snprintf(query->text, sizeof query->text, "%s", stored->text ? stored->text : "");
    query->has_earlier = stored->earlier_fen && arb_fen_read(stored->earlier_fen, ARB_STANDARD,
                                                             &query->earlier, NULL, NULL);
    const bool can_ask = stored->blame != BLAME_FILE && query->depth <= 12 &&
                         (query->topic != ASK_UNDO || query->depth <= query->line.length);
    Replay replay = can_ask ? replay_query(examiner, &sighting, stored, now) : REPLAY_UNANSWERED;
    const arb_backend *const usual = subject->backend;
    for (size_t index = 0;
         usual && !subject->spec.target && replay == REPLAY_CLEAN && bitboard_on_trial(index);
         index++) {
        subject->backend = bitboard_on_trial(index);
        replay = replay_query(examiner, &sighting, stored, now);
    }
    subject->backend = usual;
    return replay;
}
