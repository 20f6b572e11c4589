/* The differential walk: two backends, move by move. It only finds the place; the judge, asked
 * there, says what is wrong. */
#include "harness/judge/sighting.h"

#include <string.h>

enum { MOVE_CODES = 1 << 16, DEEPEST = 64 };

typedef struct {
    arb_move path[DEEPEST + 1];
    size_t length; /* of the path to the disagreement */
    uint64_t positions;
    uint64_t nodes;
    uint64_t marks[MOVE_CODES / 64]; /* all clear between positions */
} Walk;

static bool same_moves(Walk *walk, const arb_move_list *one, const arb_move_list *other) {
    if (one->count != other->count)
        return false;
    for (size_t i = 0; i < one->count; i++)
        walk->marks[one->moves[i] / 64] ^= 1ull << one->moves[i] % 64;
    /* Each move of the other list takes a mark away, so a move listed twice finds none. */
    bool same = true;
    for (size_t i = 0; i < other->count; i++) {
        uint64_t *marks = &walk->marks[other->moves[i] / 64];
        const uint64_t mark = 1ull << other->moves[i] % 64;
        same &= (*marks & mark) != 0;
        *marks &= ~mark;
    }
    return same;
}

static bool same_position(const arb_state *one, const arb_state *other) {
    arb_position positions[2];
    arb_store(one, &positions[0]);
    arb_store(other, &positions[1]);
    return memcmp(&positions[0], &positions[1], sizeof *positions) == 0;
}

static bool agree_here(Walk *walk, const arb_state *reference, const arb_state *subject,
                       arb_move_list *legal) {
    arb_move_list listed;
    arb_legal_moves(reference, legal);
    arb_legal_moves(subject, &listed);
    walk->positions++;
    return same_moves(walk, legal, &listed) && arb_in_check(reference) == arb_in_check(subject);
}

static bool agree_below(Walk *walk, const arb_state *reference, const arb_state *subject,
                        size_t ply, unsigned depth) {
    arb_move_list legal;
    walk->length = ply;
    if (!agree_here(walk, reference, subject, &legal))
        return false;
    for (size_t i = 0; i < legal.count; i++) {
        arb_state next_reference, next_subject;
        walk->path[ply] = legal.moves[i];
        walk->length = ply + 1;
        arb_play(reference, legal.moves[i], &next_reference);
        arb_play(subject, legal.moves[i], &next_subject);
        if (!same_position(&next_reference, &next_subject) ||
            (depth > 1 && !agree_below(walk, &next_reference, &next_subject, ply + 1, depth - 1)))
            return false;
    }
    walk->nodes += depth == 1 ? legal.count : 0;
    return true;
}

/* A state that is wrong must not be played on, so the questions come in this order. */
static void report(Session *session, Question *question, SightingList *list) {
    static const Topic topics[] = {ASK_POSITION, ASK_MOVES, ASK_STATUS};
    for (size_t i = 0; i < sizeof topics / sizeof *topics; i++) {
        question->topic = topics[i];
        if (ask(session, question)->count > 0)
            break;
    }
    if (session->judgement.count == 0) /* a difference that no FEN shows */
        add_flaw(&session->trial, FLAW_GARBLED, "state", "", "the states differ");
    collect(session, question, list);
}

bool lockstep(Session *session, const Case *test_case, unsigned depth, uint64_t *nodes,
              SightingList *list) {
    Walk walk = {.length = 0};
    arb_state reference, subject;
    arb_load_valid(&reference, session->reference, &test_case->start);
    arb_load_valid(&subject, session->subject->backend, &test_case->start);
    size_t ply = 0;
    bool agree = same_position(&reference, &subject);
    bool is_legal = true;
    for (; agree && ply < test_case->length; ply++) {
        agree = agree_below(&walk, &reference, &subject, 0, 1);
        is_legal = !agree || arb_is_legal(&subject, test_case->moves[ply]);
        if (!agree || !is_legal)
            break;
        arb_play(&reference, test_case->moves[ply], &reference);
        arb_play(&subject, test_case->moves[ply], &subject);
    }
    walk.nodes = 0;
    walk.length = is_legal ? walk.length : 0;
    agree = agree && is_legal && agree_below(&walk, &reference, &subject, 0, depth);
    session->tally.positions += walk.positions;
    session->tally.compared[ASK_MOVES] += walk.positions;
    session->tally.compared[ASK_POSITION]++;
    *nodes = walk.nodes;
    if (agree)
        return true;

    Question question = {.depth = 1};
    case_copy(&question.test_case, test_case);
    question.test_case.length = ply;
    for (size_t i = 0; i < walk.length; i++)
        case_push(&question.test_case, walk.path[i]);
    /* Cases are made on the default path, so a move that both of these refuse is its fault. */
    const arb_backend *backend = session->subject->backend;
    if (!is_legal && backend != arb_mailbox())
        session->subject->backend = arb_bitboard();
    report(session, &question, list);
    session->subject->backend = backend;
    case_free(&question.test_case);
    return false;
}
