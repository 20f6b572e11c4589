#include "attacks.h"

#include <string.h>

Squares pawn_captures[2][64], knight_jumps[64], king_steps[64], rays[8][64];

static Squares pawn_attackers[2][64], diagonals[64], lines[64];
static uint8_t directions[NO_SQUARE + 1][NO_SQUARE + 1];

static const int steps[8][2] = {{0, 1},  {1, 0},  {1, 1},   {-1, 1},
                                {0, -1}, {-1, 0}, {-1, -1}, {1, -1}};
static const int jumps[8][2] = {{1, 2},   {2, 1},   {2, -1}, {1, -2},
                                {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};

static Squares offset(int square, int files, int ranks) {
    const int file = file_of(square) + files, rank = rank_of(square) + ranks;
    return file < 0 || file > 7 || rank < 0 || rank > 7 ? 0 : bit(rank * 8 + file);
}

static void build_rays(int square) {
    for (int direction = 0; direction < 8; direction++) {
        const int longest = ON(diagonals_end_after_six_steps) && is_diagonal(direction) ? 6 : 7;
        Squares ray = 0;
        for (int n = 1; n <= longest; n++)
            ray |= offset(square, n * steps[direction][0], n * steps[direction][1]);
        rays[direction][square] = ray;
        (is_diagonal(direction) ? diagonals : lines)[square] |= ray;
        while (ray)
            directions[square][take_first(&ray)] = (uint8_t)direction;
    }
}

static void build_leaps(int square) {
    for (int i = 0; i < 8; i++) {
        knight_jumps[square] |= offset(square, jumps[i][0], jumps[i][1]);
        king_steps[square] |= offset(square, steps[i][0], steps[i][1]);
    }
    pawn_captures[WHITE][square] = offset(square, -1, 1) | offset(square, 1, 1);
    pawn_captures[BLACK][square] = offset(square, -1, -1) | offset(square, 1, -1);
    pawn_attackers[WHITE][square] = pawn_captures[BLACK][square];
    pawn_attackers[BLACK][square] = pawn_captures[WHITE][square];
}

static void spoil_leaps(int square) {
    const Squares here = bit(square);
    if (ON(knight_wraps_from_g_file) && file_of(square) == FILE_G)
        knight_jumps[square] |= here << 10;
    if (ON(knight_cannot_reach_a1))
        knight_jumps[square] &= ~bit(A1);
    if (ON(king_wraps_from_h_file) && file_of(square) == FILE_H)
        king_steps[square] |= here << 1;
    if (ON(white_pawn_capture_wraps) && file_of(square) == FILE_H)
        pawn_captures[WHITE][square] |= here << 9;
    if (ON(black_pawn_attack_wraps) && file_of(square) == FILE_H)
        pawn_attackers[BLACK][square] |= here << 9;
    if (ON(pawn_on_seventh_does_not_attack) && rank_of(square) == 7)
        pawn_attackers[WHITE][square] = 0;
}

void build_tables(void) {
    memset(directions, NO_DIRECTION, sizeof directions);
    memset(knight_jumps, 0, sizeof knight_jumps);
    memset(king_steps, 0, sizeof king_steps);
    for (int square = 0; square < 64; square++) {
        build_rays(square);
        build_leaps(square);
        spoil_leaps(square);
    }
}

int direction_from(int from, int to) {
    return directions[from][to];
}

Squares slide(int direction, int from, Squares blockers) {
    const Squares ray = rays[direction][from];
    /* The corner stands in when nothing blocks: no ray goes on from there. */
    const int stop = direction < SOUTH ? __builtin_ctzll((ray & blockers) | bit(H8))
                                       : 63 - __builtin_clzll((ray & blockers) | bit(A1));
    return ray & ~rays[direction][stop];
}

Squares bishop_reach(int from, Squares blockers) {
    if (ON(diagonal_mask_drops_g7))
        blockers &= ~bit(G7);
    return slide(NORTH_EAST, from, blockers) | slide(NORTH_WEST, from, blockers) |
           slide(SOUTH_WEST, from, blockers) | slide(SOUTH_EAST, from, blockers);
}

Squares rook_reach(int from, Squares blockers) {
    if (ON(line_mask_of_h8_drops_h2) && from == H8)
        blockers &= ~bit(H2);
    return slide(NORTH, from, blockers) | slide(EAST, from, blockers) |
           slide(SOUTH, from, blockers) | slide(WEST, from, blockers);
}

static Squares sliding_attackers(const Board *board, int square, int by, Squares blockers) {
    Squares queens = pieces(board, by, QUEEN), found = 0;
    if (ON(second_queen_does_not_attack))
        queens &= -queens;
    const Squares bishops = (pieces(board, by, BISHOP) | queens) & diagonals[square];
    const Squares rooks = (pieces(board, by, ROOK) | queens) & lines[square];
    if (bishops)
        found |= bishops & bishop_reach(square, blockers);
    if (rooks)
        found |= rooks & rook_reach(square, blockers);
    if (ON(attack_from_across_the_board_missed) && file_of(square) == FILE_H)
        found &= ~bit(square - 7);
    return found;
}

Squares attackers_of(const Board *board, int square, int by, Squares blockers) {
    const Squares kings = ON(kings_may_touch) ? 0 : pieces(board, by, KING);
    return (pawn_attackers[by][square] & pieces(board, by, PAWN)) |
           (knight_jumps[square] & pieces(board, by, KNIGHT)) | (king_steps[square] & kings) |
           sliding_attackers(board, square, by, blockers);
}

Squares checkers_of(const Board *board, int colour) {
    const int king = king_square(board, colour);
    return king == NO_SQUARE ? 0 : attackers_of(board, king, !colour, occupied(board));
}

int pinner_of(const Board *board, int square) {
    const int colour = colour_on(board, square), king = king_square(board, colour);
    const int direction = direction_from(king, square);
    if (direction == NO_DIRECTION || !(slide(direction, king, occupied(board)) & bit(square)))
        return NO_SQUARE;
    const Squares sliders = pieces(board, !colour, QUEEN) |
                            pieces(board, !colour, is_diagonal(direction) ? BISHOP : ROOK);
    return first_of(slide(direction, square, occupied(board)) & sliders);
}
