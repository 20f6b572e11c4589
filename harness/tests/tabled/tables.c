#include "tables.h"

#include <string.h>

Tables tables;

/* Files and ranks; straight steps come first. */
static const int steps[8][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
static const int leaps[8][2] = {{1, 2}, {-1, 2}, {1, -2}, {-1, -2},
                                {2, 1}, {-2, 1}, {2, -1}, {-2, -1}};

static Squares shifted(int square, int files, int ranks) {
    const int file = square % 8 + files, rank = square / 8 + ranks;
    return file < 0 || file > 7 || rank < 0 || rank > 7 ? 0 : only(rank * 8 + file);
}

static Squares walk(int square, const int step[2], Squares stops) {
    const Squares next = shifted(square, step[0], step[1]);
    return next & ~stops ? next | walk(first_of(next), step, stops) : next;
}

static Squares walk_all(int kind, int square, Squares stops) {
    Squares reached = 0;
    for (int i = 4 * kind; i < 4 * kind + 4; i++)
        reached |= walk(square, steps[i], stops);
    return reached;
}

static uint32_t build_slides(int kind, int square, uint32_t entry) {
    const Squares lines = walk_all(kind, square, 0);
    Squares relevant = 0;
    for (int other = 0, weight = 1; other < 64; other++) {
        if (!(lines & only(other)) || walk_all(kind, square, only(other)) == lines)
            continue;
        relevant |= only(other);
        for (int rank_bits = 0; rank_bits < 256; rank_bits++)
            if (rank_bits >> other % 8 & 1)
                tables.index_bits[kind][square][other / 8][rank_bits] += (uint16_t)weight;
        weight *= 2;
    }
    tables.relevant[kind][square] = relevant;
    tables.first_entry[kind][square] = entry;
    Squares occupied = 0;
    do
        tables.slides[entry++] = walk_all(kind, square, occupied);
    while ((occupied = (occupied - relevant) & relevant));
    return entry;
}

static void build_lines(int square) {
    for (int i = 0; i < 8; i++) {
        const Squares ray = walk(square, steps[i], 0);
        for (Squares left = ray; left; left &= left - 1) {
            const int other = first_of(left);
            tables.ray[square][other] = ray;
            tables.between[square][other] = walk(square, steps[i], only(other)) ^ only(other);
        }
    }
}

void build_tables(void) {
    static const uint8_t rights_lost[64] = {
        [0] = 2, [4] = 3, [7] = 1, [56] = 8, [60] = 12, [63] = 4};
    memset(&tables, 0, sizeof tables);
    uint32_t entry = 0;
    for (int square = 0; square < 64; square++) {
        entry = build_slides(DIAGONAL, square, build_slides(STRAIGHT, square, entry));
        build_lines(square);
        for (int i = 0; i < 8; i++) {
            tables.knight[square] |= shifted(square, leaps[i][0], leaps[i][1]);
            tables.king[square] |= shifted(square, steps[i][0], steps[i][1]);
        }
        for (int side = WHITE, up = 1; side <= BLACK; side++, up = -1) {
            tables.pawn_attacks[side][square] = shifted(square, 1, up) | shifted(square, -1, up);
            tables.pawn_step[side][square] = shifted(square, 0, up);
        }
        tables.rights_kept[square] = 15u ^ rights_lost[square];
    }
}
