/* The differential check can fail: faults are planted in a copy of the bitboard backend. */
#include "harness/findings/diagnose.h"
#include "harness/findings/replay.h"
#include "harness/subjects/shortcuts.h"

#include <criterion/criterion.h>
#include <string.h>

static const char busy[] = "r3k2r/pp3ppp/2n5/3pP3/8/2N5/PP3PPP/R3K2R w KQkq d6 0 12";

static void drop_en_passant(const arb_state *state, arb_move_list *list) {
    arb_bitboard()->legal_moves(state, list);
    for (size_t i = 0; i < list->count; i++)
        if (arb_kind_of(list->moves[i]) == ARB_EN_PASSANT)
            list->moves[i--] = list->moves[--list->count];
}

/* The total stays right, so no perft count would show it at this depth. */
static void list_a_move_twice_for_another(const arb_state *state, arb_move_list *list) {
    arb_bitboard()->legal_moves(state, list);
    for (size_t i = 1; i < list->count; i++)
        if (arb_kind_of(list->moves[i]) == ARB_CASTLING)
            list->moves[i] = list->moves[i - 1];
}

static void forget_the_kind(const arb_state *state, arb_move_list *list) {
    arb_bitboard()->legal_moves(state, list);
    for (size_t i = 0; i < list->count; i++)
        if (arb_kind_of(list->moves[i]) == ARB_EN_PASSANT)
            list->moves[i] &= 0xfff;
}

static void reset_clock_when_castling(const arb_state *state, arb_move move, arb_state *next) {
    arb_position position;
    arb_bitboard()->play(state, move, next);
    arb_bitboard()->store(next, &position);
    position.halfmove_clock *= arb_kind_of(move) != ARB_CASTLING;
    arb_bitboard()->load(next, &position);
}

static bool never_in_check(const arb_state *state) {
    (void)state;
    return false;
}

static uint64_t miscount_deep(const arb_state *state, unsigned depth) {
    return arb_bitboard()->count(state, depth) + (depth >= 2);
}

static size_t arrive_without_en_passant(const arb_state *state, arb_piece_type type, arb_square to,
                                        arb_move moves[ARB_MAX_ARRIVALS]) {
    size_t count = arb_bitboard()->moves_to(state, type, to, moves);
    while (count > 0 && arb_kind_of(moves[count - 1]) == ARB_EN_PASSANT)
        count--;
    return count;
}

static arb_piece see_bishops_for_knights(const arb_state *state, arb_square square) {
    const arb_piece piece = arb_bitboard()->piece_on(state, square);
    return piece + (arb_type_of(piece) == ARB_KNIGHT);
}

static void identify_bishops_as_knights(const arb_state *state,
                                        uint64_t words[ARB_IDENTITY_WORDS]) {
    arb_bitboard()->identify(state, words);
    words[0] |= words[1];
}

static void assert_found_at(const arb_backend *backend, const char *fen, unsigned depth,
                            const char *id, unsigned most_pieces) {
    Case test_case = {0};
    FindingList findings = {0};
    cr_assert(arb_fen_read(fen, ARB_STANDARD, &test_case.start, NULL, NULL));
    Session *session = session_open(subject_from_backend(backend));
    cr_assert(!session_agrees(session, &test_case, depth));
    cr_assert(!session_diagnose(session, &test_case, depth, &findings));
    const Finding *finding = finding_list_find(&findings, id);
    cr_assert(finding, "found %s, not %s", findings.count ? findings.items[0].id : "nothing", id);
    unsigned pieces = 0;
    for (int square = 0; square < 64; square++)
        pieces += finding->witness.start.board[square] != ARB_NO_PIECE;
    cr_assert_leq(pieces, most_pieces);

    Finding again;
    cr_assert_eq(session_replay(session, finding, &again), REPLAY_FAILS);
    cr_assert_str_eq(again.id, id);
    finding_free(&again);
    session_close(session);
    session = session_open(subject_from_backend(arb_bitboard()));
    cr_assert_eq(session_replay(session, finding, &again), REPLAY_CLEAN);
    cr_assert(session_agrees(session, &test_case, depth));
    session_close(session);
    finding_list_free(&findings);
}

static void assert_found(const arb_backend *backend, const char *fen, const char *id,
                         unsigned most_pieces) {
    assert_found_at(backend, fen, 2, id, most_pieces);
}

static arb_backend faulty_base;

static const arb_backend *get_faulty_base(void) {
    return &faulty_base;
}

static void assert_found_only_by_shortcuts(const char *fen, unsigned depth, const char *id,
                                           unsigned most_pieces) {
    Case test_case = {0};
    cr_assert(arb_fen_read(fen, ARB_STANDARD, &test_case.start, NULL, NULL));
    Session *session = session_open(subject_from_backend(&faulty_base));
    cr_assert(session_agrees(session, &test_case, depth));
    session_close(session);
    const Shortcuts shortcuts = {BITBOARD_SHORTCUTS.backend, get_faulty_base};
    assert_found_at(&shortcuts.backend, fen, depth, id, most_pieces);
}

Test(differential, finds_a_missing_move) {
    arb_backend faulty = *arb_bitboard();
    faulty.legal_moves = drop_en_passant;
    assert_found(&faulty, busy, "moves.missing.en-passant", 4);
}

Test(differential, compares_sets_not_totals) {
    arb_backend faulty = *arb_bitboard();
    faulty.legal_moves = list_a_move_twice_for_another;
    assert_found(&faulty, busy, "moves.missing.castling", 3);
}

Test(differential, compares_the_kind_of_each_move) {
    arb_backend faulty = *arb_bitboard();
    faulty.legal_moves = forget_the_kind;
    assert_found(&faulty, busy, "moves.missing.en-passant", 4);
}

Test(differential, compares_the_whole_state_after_each_move) {
    arb_backend faulty = *arb_bitboard();
    faulty.play = reset_clock_when_castling;
    assert_found(&faulty, busy, "position.clock.reset", 3);
}

Test(differential, compares_check) {
    arb_backend faulty = *arb_bitboard();
    faulty.in_check = never_in_check;
    assert_found(&faulty, "4k3/pp6/8/8/8/8/PP6/4K2R w - - 0 30", "status.missed.check", 3);
}

Test(differential, compares_the_counting_shortcuts) {
    arb_backend faulty = *arb_bitboard();
    faulty.count = miscount_deep;
    assert_found(&faulty, busy, "count.deep", 2);
}

Test(differential, compares_the_moves_to_each_square) {
    faulty_base = *arb_bitboard();
    faulty_base.moves_to = arrive_without_en_passant;
    assert_found_only_by_shortcuts(busy, 2, "moves.missing.en-passant", 4);
}

Test(differential, compares_the_piece_on_each_square) {
    faulty_base = *arb_bitboard();
    faulty_base.piece_on = see_bishops_for_knights;
    assert_found_only_by_shortcuts(busy, 2, "position.load.board", 3);
}

/* The count after a8=B is taken for the count after a8=N. */
Test(differential, compares_counts_made_with_the_table) {
    faulty_base = *arb_bitboard();
    faulty_base.identify = identify_bishops_as_knights;
    assert_found_only_by_shortcuts("7k/P6p/8/8/8/8/8/K7 w - - 0 60", 4, "count.deep.promotion", 3);
}

Test(differential, the_default_subject_stands_for_every_path_and_the_shortcuts) {
    size_t index = 0;
    for (; arb_bitboard_path(index); index++)
        cr_assert_eq(bitboard_on_trial(index), arb_bitboard_path(index));
    cr_assert_eq(bitboard_on_trial(index), &BITBOARD_SHORTCUTS.backend);
    cr_assert_null(bitboard_on_trial(index + 1));
}
