/* From a wrong total, or a failure during a count, to the position where it starts. */
#include "harness/judge/sighting.h"
#include "harness/support/system.h"

enum { MOST_SUSPECTS = 6 };

/* The moves whose line of the divide is wrong or, with no divide to go by, all of them. */
static void find_suspects(const Examiner *examiner, const Query *query, arb_move_list *suspects) {
    const Answer *answer = &examiner->answer;
    arb_state state;
    case_state_at(&query->line, query->line.length, examiner->reference, &state);
    suspects->count = 0;
    const bool has_divide = answer->reply == REPLY_OK && answer->divided;
    for (size_t i = 0; has_divide && i < answer->listed_count && suspects->count < MOST_SUSPECTS;
         i++) {
        const arb_move move = listed_move(&examiner->trial, answer->listed[i].text);
        if (move == ARB_NO_MOVE)
            continue;
        arb_state next;
        arb_play(&state, move, &next);
        if (arb_count(&next, query->depth - 1) != answer->listed[i].nodes)
            suspects->moves[suspects->count++] = move;
    }
    if (suspects->count == 0)
        arb_legal_moves(&state, suspects);
}

typedef enum { AGREES, DIFFERS, EXCUSED } Outcome;

static Outcome outcome_of(const Judgement *judgement) {
    return judgement->count > 0 ? DIFFERS : judgement->compared ? AGREES : EXCUSED;
}

static Outcome follow(Examiner *examiner, Query *query, Random *random);

/* The same position, asked for less. */
static Outcome try_shallower(Examiner *examiner, Query *query, Random *random) {
    const unsigned depth = query->depth;
    Outcome outcome = AGREES;
    if (subject_answers(examiner->subject, ASK_MOVES)) {
        query->topic = ASK_MOVES;
        query->depth = 1;
        if ((outcome = outcome_of(ask(examiner, query))) != AGREES)
            return outcome;
    }
    query->topic = ASK_COUNT;
    for (query->depth = 1; query->depth < depth; query->depth++) {
        outcome = outcome_of(ask(examiner, query));
        if (outcome != AGREES)
            return outcome == DIFFERS ? follow(examiner, query, random) : outcome;
    }
    return AGREES;
}

/* From a random suspect on, so that a frequent fault does not always win. */
static Outcome try_children(Examiner *examiner, Query *query, const arb_move_list *suspects,
                            Random *random) {
    Query child = {0};
    Outcome worst = AGREES;
    const size_t first = (size_t)random_below(random, (int)suspects->count + 1);
    for (size_t i = 0; i < suspects->count && worst != DIFFERS; i++) {
        query_copy(&child, query);
        descend(examiner, &child.line, suspects->moves[(first + i) % suspects->count]);
        child.depth--;
        Outcome outcome = must_give_up(examiner) ? EXCUSED : outcome_of(ask(examiner, &child));
        if (outcome == DIFFERS)
            outcome = follow(examiner, &child, random);
        if (outcome == DIFFERS)
            query_copy(query, &child);
        worst = outcome == AGREES ? worst : outcome;
    }
    case_free(&child.line);
    return worst;
}

static Outcome follow(Examiner *examiner, Query *query, Random *random) {
    const Flaw flaw = examiner->judgement.flaws[0];
    if (flaw.kind < FLAW_TOO_FEW)
        return DIFFERS;
    arb_move_list suspects;
    suspects.count = 0;
    if (query->depth > 1)
        find_suspects(examiner, query, &suspects);
    const double started = seconds_now();
    const bool was_hurried = examiner->hurried;
    examiner->hurried |= flaw.kind == FLAW_HUNG;
    Outcome outcome = try_shallower(examiner, query, random);
    if (outcome == AGREES)
        outcome = try_children(examiner, query, &suspects, random);
    examiner->hurried = was_hurried;
    if (outcome != AGREES)
        return outcome;

    /* Every part is right, so the fault needs the whole: a bad undo or a cache, or just time. */
    if (flaw.kind == FLAW_HUNG && query->depth > 1) {
        examiner->extra_time = 5 * (seconds_now() - started);
        outcome = outcome_of(ask(examiner, query));
        examiner->extra_time = 0;
        return outcome;
    }
    examiner->judgement.flaws[0] = flaw;
    examiner->judgement.count = 1;
    return DIFFERS;
}

bool narrow(Examiner *examiner, Query *query, Random *random) {
    const bool had_hung = examiner->judgement.flaws[0].kind == FLAW_HUNG;
    if (follow(examiner, query, random) == DIFFERS)
        return true;
    examiner->tally.too_slow += had_hung && !examiner->hurried;
    return false;
}
