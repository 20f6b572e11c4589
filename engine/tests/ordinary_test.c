/* Which positions a game can reach. Only those go to a third party, so a wrong yes is a false alarm
 * and a wrong no a fault missed. */
#include "harness/support/random.h"

#include <arbiter/fen.h>
#include <arbiter/position.h>
#include <arbiter/state.h>

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

/* Also with the colours swapped, which must change nothing. */
static bool is_ordinary_in(const char *fen, arb_variant variant) {
    arb_position position;
    arb_error error;
    cr_assert(arb_fen_read(fen, variant, &position, NULL, &error), "%s: %s", fen, error.message);
    const arb_position swapped = arb_swap_colors(&position);
    cr_assert_eq(arb_is_ordinary(&position, NULL), arb_is_ordinary(&swapped, NULL), "%s", fen);
    return arb_is_ordinary(&position, NULL);
}

static bool is_ordinary(const char *fen) {
    return is_ordinary_in(fen, ARB_STANDARD);
}

Test(ordinary, each_promoted_piece_needs_a_missing_pawn) {
    static const char *const one_too_many[] = {"QQ5K", "RRR4K", "NNN4K", "B1B4K", "1B1B3K", "K5QQ"};
    for (size_t i = 0; i < sizeof one_too_many / sizeof *one_too_many; i++)
        for (int pawns = 7; pawns <= 8; pawns++) {
            char fen[ARB_FEN_SIZE];
            snprintf(fen, sizeof fen, "4k3/8/8/8/8/8/PPPPPPP%c/%s w", pawns == 8 ? 'P' : '1',
                     one_too_many[i]);
            cr_assert_eq(is_ordinary(fen), pawns == 7, "%s", fen);
        }
    cr_assert(is_ordinary("4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR w"));
    cr_assert(is_ordinary("7k/8/8/8/8/8/PPPPPPP1/KQQ5 w"));
    cr_assert(!is_ordinary("7k/8/8/8/8/8/PPPPPPPP/KQQ5 w"));
    cr_assert(is_ordinary("k1bb4/pppppppp/8/8/8/8/8/7K w"));
    cr_assert(!is_ordinary("k1b1b3/pppppppp/8/8/8/8/8/7K w"));
}

Test(ordinary, a_check_needs_a_last_move) {
    cr_assert(!is_ordinary("4k3/8/3N1N2/8/8/8/8/K7 b")); /* two knights */
    cr_assert(is_ordinary("4k3/8/3N4/8/8/8/8/K3R3 b"));  /* uncovered by the knight */
    cr_assert(is_ordinary("3Rk3/8/8/8/8/8/8/K3R3 b"));   /* by promoting */
    cr_assert(is_ordinary("3Qk3/8/8/8/8/8/8/K3R3 b"));
    cr_assert(is_ordinary("8/8/3Pk3/8/8/8/B7/K3R3 b"));             /* by en passant */
    cr_assert(!is_ordinary("8/8/3Pk3/8/8/8/B7/K3R3 b - - 1 9"));    /* which resets the clock */
    cr_assert(is_ordinary("3k4/8/8/8/8/8/PPP1P3/2KRB3 b - - 1 9")); /* uncovered by the king */
}

/* The rook on e1 bars every other way to the check, and standard castling too. */
Test(ordinary, a_check_may_come_from_castling_on_either_wing) {
    static const char *const fens[] = {"8/8/8/8/8/3k4/8/2KRR3 b - - 1 9",
                                       "8/8/8/8/8/5k2/8/4RRK1 b - - 1 9"};
    for (size_t i = 0; i < 2; i++) {
        cr_assert(is_ordinary_in(fens[i], ARB_CHESS960), "%s", fens[i]);
        cr_assert(!is_ordinary(fens[i]), "%s", fens[i]);
    }
}

Test(ordinary, en_passant_must_fit_the_clock_and_the_check) {
    cr_assert(is_ordinary("4k3/8/8/4p3/8/8/8/4K3 w - e6 0 9"));
    cr_assert(!is_ordinary("4k3/8/8/4p3/8/8/8/4K3 w - e6 3 9"));
    cr_assert(!is_ordinary("4k3/8/8/4p3/8/8/8/r3K3 w - e6 0 9"));
}

static void assert_has_a_last_move(const arb_position *position, unsigned pick) {
    char fen[ARB_FEN_SIZE];
    arb_position before, after;
    arb_move move;
    arb_state state;
    bool holds = arb_is_ordinary(position, NULL) &&
                 arb_find_last_move(position, pick, &before, &move) &&
                 arb_load(&state, arb_mailbox(), &before, NULL) && arb_is_legal(&state, move);
    if (holds) {
        arb_play(&state, move, &state);
        arb_store(&state, &after);
        holds =
            memcmp(after.board, position->board, sizeof after.board) == 0 &&
            memcmp(after.castling, position->castling, sizeof after.castling) == 0 &&
            (position->halfmove_clock == 0 || after.halfmove_clock == position->halfmove_clock) &&
            after.fullmove_number == position->fullmove_number;
    }
    if (!holds)
        cr_assert_fail("%s", arb_fen_write(position, fen));
}

Test(ordinary, every_position_of_a_game_is_and_its_last_move_leads_to_it) {
    Random random = {4};
    for (int game = 0; game < 40; game++) {
        arb_position position =
            game % 2 ? arb_chess960_position(random_below(&random, 960)) : arb_start_position();
        arb_state state;
        arb_move_list list;
        arb_load_valid(&state, arb_bitboard(), &position);
        for (int ply = 0; ply < 200 && (arb_legal_moves(&state, &list), list.count); ply++) {
            arb_play(&state, list.moves[random_below(&random, (int)list.count)], &state);
            arb_store(&state, &position);
            assert_has_a_last_move(&position, (unsigned)random_next(&random));
        }
    }
}
