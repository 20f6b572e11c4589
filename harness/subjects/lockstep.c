#include "harness/subjects/lockstep.h"

#include <string.h>

enum { MOVE_CODES = 1 << 16, DEEPEST = 64 };

typedef struct {
    arb_move path[DEEPEST + 1];
    size_t length; /* of the path to the disagreement */
    uint64_t positions;
    uint64_t nodes;
    uint64_t marks[MOVE_CODES / 64]; /* all clear between positions */
} Lockstep;

static bool same_moves(Lockstep *walk, const arb_move_list *one, const arb_move_list *other) {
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

static bool agree_here(Lockstep *walk, const arb_state *reference, const arb_state *subject,
                       arb_move_list *legal) {
    arb_move_list listed;
    arb_legal_moves(reference, legal);
    arb_legal_moves(subject, &listed);
    walk->positions++;
    return same_moves(walk, legal, &listed) && arb_in_check(reference) == arb_in_check(subject);
}

static bool agree_below(Lockstep *walk, const arb_state *reference, const arb_state *subject,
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

Walk lockstep(Subject *subject, const arb_backend *reference, const Case *test_case,
              unsigned depth) {
    Lockstep walk = {.length = 0};
    arb_state ours, theirs;
    arb_load_valid(&ours, reference, &test_case->start);
    arb_load_valid(&theirs, subject->backend, &test_case->start);
    size_t ply = 0;
    bool agree = same_position(&ours, &theirs);
    bool is_legal = true;
    for (; agree && ply < test_case->length; ply++) {
        agree = agree_below(&walk, &ours, &theirs, 0, 1);
        is_legal = !agree || arb_is_legal(&theirs, test_case->moves[ply]);
        if (!agree || !is_legal)
            break;
        arb_play(&ours, test_case->moves[ply], &ours);
        arb_play(&theirs, test_case->moves[ply], &theirs);
    }
    walk.nodes = 0;
    walk.length = is_legal ? walk.length : 0;
    agree = agree && is_legal && agree_below(&walk, &ours, &theirs, 0, depth);
    Walk result = {.positions = walk.positions,
                   .nodes = walk.nodes,
                   .count_differs = agree && arb_count(&theirs, depth) != walk.nodes,
                   .differs = !agree};
    if (agree)
        return result;

    case_copy(&result.place, test_case);
    result.place.length = ply;
    for (size_t i = 0; i < walk.length; i++)
        case_push(&result.place, walk.path[i]);
    /* Cases are made on the first path, so a move that both of these refuse is its fault. */
    if (!is_legal && subject->backend != arb_mailbox())
        result.culprit = bitboard_paths()[0];
    return result;
}
