/* Seeded valid positions, mostly unreachable: pieces thrown on the board, from two to sixty-odd,
 * with Chess960 rights and en passant squares wherever they fit. */
#ifndef ENGINE_TESTS_SCATTER_H
#define ENGINE_TESTS_SCATTER_H

#include "harness/support/random.h"

#include <arbiter/position.h>

static inline void scatter_king(Random *random, arb_color color, arb_position *position) {
    const int home = color == ARB_WHITE ? 0 : 7, file = random_below(random, 8);
    const int rank = random_one_in(random, 2) ? home : random_below(random, 8);
    position->board[arb_square_at(file, rank)] = arb_piece_of(color, ARB_KING);
    for (int tries = 0; rank == home && tries < 2; tries++) {
        const int rook = random_below(random, 8);
        if (rook == file || random_one_in(random, 4))
            continue;
        position->board[arb_square_at(rook, home)] = arb_piece_of(color, ARB_ROOK);
        position->castling[color][rook > file] = arb_square_at(rook, home);
    }
}

static inline void scatter_double_step(Random *random, arb_position *position) {
    const arb_color us = arb_turn(position);
    const int ahead = us == ARB_WHITE ? 8 : -8, file = random_below(random, 8);
    const arb_square pawn = arb_square_at(file, us == ARB_WHITE ? 4 : 3);
    position->board[pawn] = arb_piece_of(arb_opponent(us), ARB_PAWN);
    position->board[pawn + ahead] = position->board[pawn + 2 * ahead] = ARB_NO_PIECE;
    position->en_passant = (arb_square)(pawn + ahead);
    for (int aside = -1; aside <= 1; aside += 2)
        if (file + aside >= 0 && file + aside < 8 && random_one_in(random, 2))
            position->board[pawn + aside] = arb_piece_of(us, ARB_PAWN);
}

static inline arb_position scatter(Random *random) {
    for (;;) {
        arb_position position = arb_empty_position();
        position.chess960 = true;
        position.turn = (uint8_t)random_below(random, 2);
        position.halfmove_clock = random_below(random, 200);
        position.fullmove_number = random_between(random, 1, 200);
        scatter_king(random, ARB_WHITE, &position);
        scatter_king(random, ARB_BLACK, &position);
        for (int left = random_below(random, 8 << random_below(random, 5)); left > 0; left--) {
            const arb_square square = (arb_square)random_below(random, 64);
            const bool pawn = square >= 8 && square < 56 && random_one_in(random, 2);
            const int type = pawn ? ARB_PAWN : random_between(random, ARB_KNIGHT, ARB_QUEEN);
            if (!position.board[square])
                position.board[square] = arb_piece_of(random_below(random, 2), type);
        }
        if (random_one_in(random, 3))
            scatter_double_step(random, &position);
        if (arb_validate(&position, NULL))
            return position;
    }
}

#endif
