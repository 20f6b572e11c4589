#include "harness/judge/diagnose.h"

#include "harness/subjects/shortcuts.h"

#include <stdio.h>
#include <string.h>

Session *session_open(Subject *subject) {
    Session *session = session_new(subject);
    learn_conventions(session);
    return session;
}

bool session_takes(const Session *session, const Case *test_case) {
    const Subject *subject = session->subject;
    return subject->backend || (subject_can_start(subject, test_case) &&
                                (subject->plays_moves || test_case->length == 0) &&
                                (!subject->loads_fen || arb_is_ordinary(&test_case->start, NULL)));
}

/* The questions depend on the case alone, so that an input fails the same way every time. */
static void examine_fully(Session *session, const Case *test_case, unsigned depth,
                          SightingList *list) {
    Plan plan = {.depth = depth ? depth : 1,
                 .topics = ~(1u << ASK_ACCEPTS_FEN),
                 .random = {test_case->length}};
    for (arb_square square = 0; square < 64; square++)
        plan.random.state = plan.random.state * 31 + test_case->start.board[square];
    examine(session, test_case, &plan, list);
}

bool session_agrees(Session *session, const Case *test_case, unsigned depth) {
    SightingList list = {0};
    examine_fully(session, test_case, depth, &list);
    const bool agrees = list.count == 0;
    sighting_list_free(&list);
    return agrees;
}

bool session_diagnose(Session *session, const Case *test_case, unsigned depth,
                      FindingList *findings) {
    SightingList list = {0};
    examine_fully(session, test_case, depth, &list);
    for (size_t i = 0; i < list.count; i++) {
        Finding *finding = diagnose(session, &list.items[i], findings);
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
static const Flaw *stored_flaw(const Session *session, const Question *question,
                               const Finding *stored) {
    for (size_t i = 0; i < session->judgement.count; i++) {
        const Flaw *flaw = &session->judgement.flaws[i];
        if (strcmp(flaw->focus, stored->focus ? stored->focus : "") == 0 &&
            apparent_cause(session, question, flaw).kind == stored->kind &&
            (flaw->kind == FLAW_MISSING) == is_listed(&stored->missing, flaw->focus))
            return flaw;
    }
    return NULL;
}

static Replay replay_query(Session *session, Sighting *sighting, const Finding *stored,
                           Finding *now) {
    subject_restart(session->subject);
    const Judgement *judgement = ask(session, &sighting->question);
    const Flaw *flaw = stored_flaw(session, &sighting->question, stored);
    if (!flaw)
        return judgement->compared || judgement->excused ? REPLAY_CLEAN : REPLAY_UNANSWERED;
    sighting->flaw = *flaw;
    *now = finding_of(session, sighting);
    return REPLAY_FAILS;
}

Replay session_replay(Session *session, const Finding *stored, Finding *now) {
    Subject *subject = session->subject;
    Sighting sighting = {
        .question = {.test_case = stored->witness, .topic = stored->topic, .depth = stored->depth}};
    Question *question = &sighting.question;
    snprintf(question->text, sizeof question->text, "%s", stored->text ? stored->text : "");
    question->has_earlier = stored->earlier_fen && arb_fen_read(stored->earlier_fen, ARB_STANDARD,
                                                                &question->earlier, NULL, NULL);
    const bool can_ask =
        stored->blame != BLAME_FILE && question->depth <= 12 &&
        (question->topic != ASK_UNDO || question->depth <= question->test_case.length);
    Replay replay = can_ask ? replay_query(session, &sighting, stored, now) : REPLAY_UNANSWERED;
    const arb_backend *const usual = subject->backend;
    for (size_t index = 0;
         usual && !subject->spec.target && replay == REPLAY_CLEAN && bitboard_on_trial(index);
         index++) {
        subject->backend = bitboard_on_trial(index);
        replay = replay_query(session, &sighting, stored, now);
    }
    subject->backend = usual;
    return replay;
}
