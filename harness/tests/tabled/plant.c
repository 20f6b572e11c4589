/* Making one table entry wrong. An error is planted only where the engine can come to read it. */
#include "tables.h"

static const Squares PAWN_RANKS = 0x00FFFFFFFFFFFF00;

static uint64_t state;

static unsigned below(unsigned bound) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)((state >> 32) * bound >> 32);
}

static int any_of(Squares squares) {
    for (unsigned skip = below((unsigned)__builtin_popcountll(squares)); skip > 0; skip--)
        squares &= squares - 1;
    return first_of(squares);
}

static void flip_one(Squares *entry, Squares among) {
    *entry ^= only(any_of(among));
}

static Squares queen_lines(int square, Squares occupied) {
    return slides(STRAIGHT, square, occupied) | slides(DIAGONAL, square, occupied);
}

/* As a bad magic does, gives one occupancy the attacks of another; or changes one square. */
static void spoil_slides(int kind) {
    int square;
    unsigned size, index;
    do {
        square = (int)below(64);
        size = 1u << __builtin_popcountll(tables.relevant[kind][square]);
    } while ((index = below(4096)) >= size);
    Squares *entries = &tables.slides[tables.first_entry[kind][square]];
    const Squares right = entries[index];
    if (below(2))
        flip_one(&entries[index], entries[0]);
    while (entries[index] == right)
        entries[index] = entries[below(size)];
}

static void spoil_rook(void) {
    spoil_slides(STRAIGHT);
}

static void spoil_bishop(void) {
    spoil_slides(DIAGONAL);
}

/* Half of the errors take a square away, and half add one of `others`. */
static void spoil(Squares *entry, Squares others) {
    flip_one(entry, *entry && below(2) ? *entry : others & ~*entry);
}

static void spoil_knight(void) {
    const unsigned square = below(64);
    spoil(&tables.knight[square], ~only((int)square));
}

static void spoil_king(void) {
    const unsigned square = below(64);
    spoil(&tables.king[square], ~only((int)square));
}

/* On the end ranks the table only finds the pawns that attack a square. */
static void spoil_pawn_attacks(void) {
    const unsigned side = below(2), square = below(64);
    const Squares self = only((int)square);
    spoil(&tables.pawn_attacks[side][square], self & PAWN_RANKS ? ~self : PAWN_RANKS);
}

static void spoil_pawn_step(void) {
    const int square = any_of(PAWN_RANKS);
    spoil(&tables.pawn_step[below(2)][square], ~only(square));
}

static void spoil_between(void) {
    const int king = (int)below(64), slider = any_of(queen_lines(king, 0));
    spoil(&tables.between[king][slider], ~only(king) & ~only(slider));
}

static void spoil_ray(void) {
    const int king = (int)below(64);
    const int pinned = any_of(tables.relevant[STRAIGHT][king] | tables.relevant[DIAGONAL][king]);
    const Squares moves = (queen_lines(pinned, only(king)) | tables.knight[pinned]) & ~only(king);
    Squares *ray = &tables.ray[king][pinned];
    flip_one(ray, moves & (below(2) ? *ray : ~*ray));
}

static void spoil_rights(void) {
    flip_one(&tables.rights_kept[below(64)], 15);
}

const char *plant_error(uint64_t seed) {
    static const struct {
        const char *name;
        void (*spoil)(void);
    } errors[] = {{"rook", spoil_rook},           {"bishop", spoil_bishop},
                  {"knight", spoil_knight},       {"king", spoil_king},
                  {"pawn_step", spoil_pawn_step}, {"pawn_attacks", spoil_pawn_attacks},
                  {"between", spoil_between},     {"ray", spoil_ray},
                  {"rights_kept", spoil_rights}};
    const unsigned table = (unsigned)(seed % (sizeof errors / sizeof *errors));
    state = seed * 0x9E3779B97F4A7C15u;
    errors[table].spoil();
    return errors[table].name;
}
