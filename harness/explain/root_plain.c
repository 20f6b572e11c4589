/* What is particular to a witness counts only if the plain case is right. */
#include "harness/explain/evidence.h"
#include "harness/explain/trials.h"
#include "harness/support/memory.h"

#include <string.h>

enum { MOST_PIECES = 9 };

/* With White to move. The attackers differ, so that one blind piece does not fail them all. */
typedef struct {
    const char *fen, *move;
} Sample;

static const Sample pin = {"k7/8/8/b7/8/8/3R4/4K3 w - - 0 1", "d2h2"};
static const Sample check = {"k7/8/8/8/8/3n4/7R/4K3 w - - 0 1", "h2h3"};
static const Sample attack = {"k2r4/8/8/8/8/8/8/4K3 w - - 0 1", "e1d1"};
static const Sample pawn_along_pin = {"k3r3/8/8/8/8/4P3/8/4K3 w - - 0 1", "e3e4"};
static const Sample pawn_blocks = {"4k3/8/8/8/K6r/3P4/8/8 w - - 0 1", "d3d4"};
static const Sample pawn_takes_checker = {"7k/8/8/8/K3r3/3P4/8/8 w - - 0 1", "d3e4"};
static const Sample opens_rank = {"4k3/8/8/K2Pp2r/8/8/8/8 w - e6 0 2", "d5e6"};
static const Sample opens_file = {"3rk3/8/8/3Pp3/8/8/8/3K4 w - e6 0 2", "d5e6"};
static const Sample stays_in_check = {"4k3/K6r/8/3Pp3/8/8/8/8 w - e6 0 2", "d5e6"};
static const Sample out_of_check = {"k3r3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1"};
static const Sample through_check = {"k7/8/b7/8/8/8/8/4K2R w K - 0 1", "e1g1"};
static const Sample into_check = {"k5r1/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1"};
static const Sample rook_attacked = {"r3k3/8/8/8/8/8/8/R3K3 w Q - 0 1", "e1c1"};
static const Sample rook_path_attacked = {"1r2k3/8/8/8/8/8/8/R3K3 w Q - 0 1", "e1c1"};

static arb_position set_up_sample(const Sample *sample, arb_color color, Attempt *attempt) {
    arb_position position;
    arb_fen_read(sample->fen, ARB_STANDARD, &position, NULL, NULL);
    attempt_read(&position, sample->move, attempt);
    if (color == ARB_WHITE)
        return position;
    attempt->from ^= 56;
    attempt->to ^= 56;
    return arb_swap_colors(&position);
}

static bool try_sample(const Session *session, FailingCase *failing, const Cause *cause,
                       const Sample *sample) {
    Attempt attempt;
    const arb_position position =
        set_up_sample(sample, arb_turn(&failing->question.test_case.start), &attempt);
    FailingCase plain = {0};
    failing_copy(&plain, failing);
    const bool is_plainer =
        adopt_move(session, &plain, &position, attempt) &&
        strcmp(settled_cause(session, &plain.question, &plain.mismatch).id, cause->id) != 0;
    if (is_plainer)
        failing_copy(failing, &plain);
    failing_free(&plain);
    return is_plainer;
}

static bool has_attack_on_home_rank(const arb_position *position) {
    const arb_color us = arb_turn(position);
    for (int file = 0; file < 8; file++)
        if (first_attacker(position, home_square(us, file), arb_opponent(us)) != ARB_NO_SQUARE)
            return true;
    return false;
}

/* A move that is missing with the king out of the way has nothing to do with a check or a pin. */
static bool try_without_check(const Session *session, FailingCase *failing, const Cause *cause) {
    const arb_position start = failing->question.test_case.start;
    const arb_color us = arb_turn(&start);
    for (size_t i = 0; i < REFUGES && feature_has(cause->feature, TRAIT_SHIELDS_KING); i++) {
        arb_position moved = start;
        moved.board[arb_king_square(&start, us)] = ARB_NO_PIECE;
        moved.board[refuges[i]] = arb_piece_of(us, ARB_KING);
        if (!start.board[refuges[i]] && make_fit_to_ask(&moved) &&
            feature_has(feature_in(&moved, cause->attempt), TRAIT_UNHINDERED))
            return adopt_move(session, failing, &moved, cause->attempt);
    }
    return false;
}

bool find_plain_case(const Session *session, FailingCase *failing, const Cause *cause) {
    if (!can_try_moves(session, failing, cause))
        return false;
    const arb_position *position = &failing->question.test_case.start;
    const Feature feature = cause->feature;
    const arb_piece_type mover = type_on(position, cause->attempt.from);
    const bool exposes = feature_has(feature, TRAIT_EXPOSES_KING) && mover != ARB_KING;
    const bool is_pinned = exposes && pinner_of(position, cause->attempt.from) != ARB_NO_SQUARE;
    const bool is_barred_in_960 = position->chess960 && cause->attempt.castles &&
                                  feature_is_legal(feature) && has_attack_on_home_rank(position);
    const struct {
        bool applies;
        const Sample *sample;
    } plainer[] = {
        {is_pinned, &pin},
        {exposes && feature != ILLEGAL_LEAVES_PIN && scene_of(position).checker_count > 0, &check},
        {mover == ARB_PAWN && feature == LEGAL_ALONG_PIN, &pawn_along_pin},
        {mover == ARB_PAWN && feature == LEGAL_BLOCK, &pawn_blocks},
        {mover == ARB_PAWN && feature == LEGAL_CAPTURE_CHECKER, &pawn_takes_checker},
        {is_barred_in_960 && feature != LEGAL_CASTLING_ROOK_ATTACKED, &rook_path_attacked},
        {is_barred_in_960, &rook_attacked},
        {is_barred_in_960 && feature == LEGAL_CASTLING_ROOK_ATTACKED, &rook_path_attacked},
    };
    for (size_t i = 0; i < COUNT_OF(plainer); i++)
        if (plainer[i].applies && try_sample(session, failing, cause, plainer[i].sample))
            return true;
    return try_without_check(session, failing, cause);
}

/* The pieces that a cause would be named after: one of a crowd, a pawn that can promote, or the
 * pawn that moves in a pin or a check. */
static bool suggests_a_cause(const arb_position *position, arb_square square, const Cause *cause) {
    const arb_color us = arb_turn(position);
    if (!piece_is_on(position, square, us, ARB_PAWN))
        return is_crowded(position, square);
    return square == cause->attempt.from
               ? feature_has(cause->feature, TRAIT_EXPOSES_KING | TRAIT_SHIELDS_KING)
               : rank_for(us, square) == 7;
}

static bool try_piece(const Session *session, FailingCase *failing, const Cause *cause,
                      arb_square square, arb_piece_type type) {
    const arb_position position = failing->question.test_case.start;
    arb_position changed = position;
    Attempt attempt = cause->attempt;
    changed.board[square] = arb_piece_of(arb_color_of(position.board[square]), type);
    if (square == attempt.from)
        attempt.promotion = ARB_NO_TYPE;
    const bool is_plainer =
        suggests_a_cause(&position, square, cause) ||
        (count_pins(&position) > 1 && count_pins(&changed) < count_pins(&position));
    return is_plainer && !is_crowded(&changed, square) && make_fit_to_ask(&changed) &&
           feature_in(&changed, attempt) == cause->feature &&
           adopt_move(session, failing, &changed, attempt);
}

bool find_other_piece(const Session *session, FailingCase *failing, const Cause *cause) {
    const arb_position position = failing->question.test_case.start;
    if (!can_try_moves(session, failing, cause) || count_pieces(&position) > MOST_PIECES)
        return false;
    for (arb_square square = 0; square < 64; square++)
        for (arb_piece_type type = ARB_KNIGHT; type <= ARB_QUEEN; type++)
            if (position.board[square] && type_on(&position, square) != ARB_KING &&
                try_piece(session, failing, cause, square, type))
                return true;
    return false;
}

MissingTest find_missing_test(const Session *session, const FailingCase *failing,
                              const Cause *cause) {
    if (!can_try_moves(session, failing, cause) || !feature_has(cause->feature, TRAIT_EXPOSES_KING))
        return NO_TEST_MISSING;
    const arb_position *position = &failing->question.test_case.start;
    const struct {
        MissingTest test;
        bool applies;
        const Sample *samples[4];
    } tests[] = {
        {TESTS_NO_MOVE, true, {&pin, &check, &attack}},
        {TESTS_ONLY_KING_MOVES, type_on(position, cause->attempt.from) != ARB_KING, {&pin, &check}},
        {TESTS_NO_EN_PASSANT,
         feature_has(cause->feature, TRAIT_EN_PASSANT),
         {&opens_rank, &opens_file, &stays_in_check}},
        {TESTS_NO_CASTLING, cause->attempt.castles, {&out_of_check, &through_check, &into_check}},
    };
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        bool is_missing = tests[i].applies;
        for (const Sample *const *sample = tests[i].samples; *sample && is_missing; sample++) {
            Attempt attempt;
            const arb_position plain = set_up_sample(*sample, arb_turn(position), &attempt);
            is_missing = gets_move_wrong(session, failing, &plain, attempt);
        }
        if (is_missing)
            return tests[i].test;
    }
    return NO_TEST_MISSING;
}
