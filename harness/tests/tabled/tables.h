/* The tables of a small bitboard engine, one entry of which can be made wrong. The engine stands
 * for someone else's, and shares no code with the library. */
#ifndef HARNESS_TESTS_TABLED_TABLES_H
#define HARNESS_TESTS_TABLED_TABLES_H

#include <stdint.h>

typedef uint64_t Squares;

enum { WHITE, BLACK };
enum { STRAIGHT, DIAGONAL };
enum { SLIDER_ENTRIES = 102400 + 5248 };

typedef struct {
    Squares relevant[2][64]; /* by STRAIGHT or DIAGONAL */
    uint32_t first_entry[2][64];
    uint16_t index_bits[2][64][8][256]; /* what each rank's occupancy adds to the index */
    Squares slides[SLIDER_ENTRIES];
    Squares knight[64], king[64];
    Squares pawn_attacks[2][64], pawn_step[2][64];
    Squares between[64][64];
    Squares ray[64][64];     /* from the first square, through the second, to the edge */
    Squares rights_kept[64]; /* bits for K, Q, k and q, after a move from or to the square */
} Tables;

extern Tables tables;

void build_tables(void);

/* Makes one entry wrong, and returns its table's name. Consecutive seeds take the tables in turn.
 */
const char *plant_error(uint64_t seed);

static inline Squares only(int square) {
    return 1ull << square;
}

static inline int first_of(Squares squares) {
    return __builtin_ctzll(squares) & 63;
}

static inline Squares slides(int kind, int square, Squares occupied) {
    uint32_t entry = tables.first_entry[kind][square];
    for (Squares left = occupied & tables.relevant[kind][square]; left;) {
        const int rank = first_of(left) / 8;
        entry += tables.index_bits[kind][square][rank][left >> 8 * rank & 255];
        left &= ~(255ull << 8 * rank);
    }
    return tables.slides[entry];
}

#endif
