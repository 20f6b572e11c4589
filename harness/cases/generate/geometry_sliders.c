/* The attack tables of rooks and bishops. An entry is a square and an occupancy of the squares that
 * can stop a slider there, as a magic or PEXT index has it. It shows when the slider is free to
 * move and meets nothing on its lines but pieces that it may capture, so that a ray which is too
 * short and one which is too long both change its moves. */
#include "harness/cases/generate/geometry_table.h"

#include <pthread.h>

enum {
    OCCUPANCIES = 1 << 12, /* of a rook in a corner, which has the most */
    MOST_BLOCKERS = 15,
    MOST_SLIDERS = 6,
    ROOM_FOR_KINGS = 9, /* squares off every line */
    PATIENCE = 40       /* occupancies looked at for one square of one position */
};

typedef struct {
    SquareSet lines, relevant; /* a line's last square stops nothing, so it is not relevant */
} Rays;

static Rays rook_rays[64], bishop_rays[64];

static void trace_rays(void) {
    for (arb_square from = 0; from < 64; from++)
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            Rays *rays = slides_along(ARB_ROOK, direction) ? &rook_rays[from] : &bishop_rays[from];
            for (arb_square square = from;
                 (square = square_step(square, direction)) != ARB_NO_SQUARE;) {
                rays->lines |= square_set(square);
                if (square_step(square, direction) != ARB_NO_SQUARE)
                    rays->relevant |= square_set(square);
            }
        }
}

static const Rays *rays_of(arb_piece_type type) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, trace_rays);
    return type == ARB_ROOK ? rook_rays : bishop_rays;
}

/* A bit for each square of `relevant`, from the lowest: whether it is among `squares`. */
static uint32_t index_of(SquareSet squares, SquareSet relevant) {
    uint32_t index = 0;
    for (unsigned bit = 0; relevant; relevant &= relevant - 1, bit++)
        index |= (uint32_t)(squares >> lowest_square(relevant) & 1) << bit;
    return index;
}

static SquareSet squares_of(uint32_t index, SquareSet relevant) {
    SquareSet squares = 0;
    for (; relevant; relevant &= relevant - 1, index >>= 1)
        squares |= (SquareSet)(index & 1) << lowest_square(relevant);
    return squares;
}

/* The sliders of one position, none on another's lines, and the enemies in their way. */
typedef struct {
    const Rays *rays;
    SquareSet sliders, blockers;
    SquareSet lines, decided; /* of the sliders; a decided square is relevant to one of them */
    int slider_count, blocker_count;
} Packing;

static void pack(Packing *packing, uint32_t entry) {
    const arb_square square = (arb_square)(entry / OCCUPANCIES);
    const Rays *rays = &packing->rays[square];
    packing->sliders |= square_set(square);
    packing->blockers |= squares_of(entry % OCCUPANCIES, rays->relevant);
    packing->lines |= rays->lines | square_set(square);
    packing->decided |= rays->relevant;
    packing->slider_count++;
    packing->blocker_count = __builtin_popcountll(packing->blockers);
}

/* Adds a slider on `square`, if one of its wanted occupancies agrees with the position so far. */
static void pack_square(Packing *packing, arb_square square, const EntrySet *wanted,
                        uint32_t offset) {
    const Rays *rays = &packing->rays[square];
    if (packing->lines & square_set(square) ||
        __builtin_popcountll(~(packing->lines | rays->lines)) <= ROOM_FOR_KINGS)
        return;
    const uint32_t present = index_of(packing->blockers, rays->relevant);
    const uint32_t decided = present | index_of(packing->decided, rays->relevant);
    int looks = 0;
    for (uint32_t step = 0; step < OCCUPANCIES / 64 && looks < PATIENCE; step++) {
        const uint32_t first = (offset + step * 27) % (OCCUPANCIES / 64) * 64;
        const uint32_t entries = square * OCCUPANCIES + first;
        if ((first ^ present) & decided & ~63u)
            continue;
        for (EntrySet left = wanted[entries / 64]; left; left &= left - 1, looks++) {
            const uint32_t index = first + lowest_square(left);
            if ((index & decided) == present &&
                packing->blocker_count + __builtin_popcount(index ^ present) <= MOST_BLOCKERS) {
                pack(packing, entries + index % 64);
                return;
            }
        }
    }
}

/* A rook on the edge has the most occupancies and the fewest places, so the edge comes first. */
static void pack_others(Packing *packing, Stage *stage, const EntrySet *wanted) {
    const arb_square offset = stage_pick_square(stage);
    for (int edges = 2; edges >= 0; edges--)
        for (int step = 0; step < 64 && packing->slider_count < MOST_SLIDERS; step++) {
            const arb_square square = (arb_square)((offset + step * 27) % 64);
            if ((arb_file_of(square) % 7 == 0) + (arb_rank_of(square) % 7 == 0) == edges)
                pack_square(packing, square, wanted, stage_pick_square(stage));
        }
}

/* From the starting set. The second bishop comes last, as it may land on the first one's colour. */
static void put_blockers(Stage *stage, SquareSet blockers, arb_color color) {
    arb_piece_type bag[MOST_BLOCKERS] = {ARB_PAWN,   ARB_PAWN, ARB_PAWN, ARB_PAWN,   ARB_PAWN,
                                         ARB_PAWN,   ARB_PAWN, ARB_PAWN, ARB_KNIGHT, ARB_KNIGHT,
                                         ARB_BISHOP, ARB_ROOK, ARB_ROOK, ARB_QUEEN,  ARB_BISHOP};
    int left = __builtin_popcountll(blockers) == MOST_BLOCKERS ? MOST_BLOCKERS : MOST_BLOCKERS - 1;
    for (; blockers; blockers &= blockers - 1) {
        arb_piece_type *drawn = &bag[stage_pick(stage, 0, --left)];
        if (stage_put(stage, lowest_square(blockers), color, *drawn) == ARB_NO_SQUARE)
            stage_put(stage, lowest_square(blockers), color, ARB_KNIGHT); /* a promoted pawn */
        *drawn = bag[left];
    }
}

static void build(arb_piece_type type, Stage *stage, uint32_t entry, const EntrySet *wanted) {
    Packing packing = {.rays = rays_of(type)};
    pack(&packing, entry);
    pack_others(&packing, stage, wanted);
    const arb_color mover = stage_pick_color(stage);
    stage->position.turn = (uint8_t)mover;
    for (SquareSet left = packing.sliders; left; left &= left - 1)
        stage_put(stage, lowest_square(left), mover, type);
    put_blockers(stage, packing.blockers, arb_opponent(mover));
    stage->kept |= packing.lines;
    stage_shelter_king(stage, mover);
    stage_shelter_king(stage, arb_opponent(mover));
}

static void observe(arb_piece_type type, const arb_position *position, EntryList *shown) {
    const arb_color mover = arb_turn(position);
    SquareSet own = 0, occupied = 0;
    if (mover_is_in_check(position))
        return;
    for (arb_square square = 0; square < 64; square++) {
        occupied |= (SquareSet)(position->board[square] != ARB_NO_PIECE) << square;
        own |= (SquareSet)(arb_color_of(position->board[square]) == mover) << square;
    }
    own &= occupied;
    const SquareSet untakable = own | square_set(arb_king_square(position, arb_opponent(mover)));
    for (; own; own &= own - 1) {
        const arb_square square = lowest_square(own);
        const Rays *rays = &rays_of(type)[square];
        if (type_on(position, square) == type && !(rays->lines & untakable) &&
            pinner_of(position, square) == ARB_NO_SQUARE)
            show_entry(shown, square * OCCUPANCIES + index_of(occupied, rays->relevant));
    }
}

static bool exists(arb_piece_type type, uint32_t entry) {
    const SquareSet relevant = rays_of(type)[entry / OCCUPANCIES].relevant;
    return entry % OCCUPANCIES >> __builtin_popcountll(relevant) == 0;
}

static bool rook_entry_exists(uint32_t entry) {
    return exists(ARB_ROOK, entry);
}

static void build_rooks(Stage *stage, uint32_t entry, const EntrySet *wanted) {
    build(ARB_ROOK, stage, entry, wanted);
}

static void observe_rooks(const Case *test_case, EntryList *shown) {
    observe(ARB_ROOK, &test_case->start, shown);
}

static bool bishop_entry_exists(uint32_t entry) {
    return exists(ARB_BISHOP, entry);
}

static void build_bishops(Stage *stage, uint32_t entry, const EntrySet *wanted) {
    build(ARB_BISHOP, stage, entry, wanted);
}

static void observe_bishops(const Case *test_case, EntryList *shown) {
    observe(ARB_BISHOP, &test_case->start, shown);
}

const TableRules ROOK_RULES = {.name = "rook-occupancies",
                               .title = "every relevant occupancy of every rook square",
                               .size = 64 * OCCUPANCIES,
                               .count = 102400,
                               .exists = rook_entry_exists,
                               .build = build_rooks,
                               .observe = observe_rooks};

const TableRules BISHOP_RULES = {.name = "bishop-occupancies",
                                 .title = "every relevant occupancy of every bishop square",
                                 .size = 64 * OCCUPANCIES,
                                 .count = 5248,
                                 .exists = bishop_entry_exists,
                                 .build = build_bishops,
                                 .observe = observe_bishops};
