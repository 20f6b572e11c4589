/* The tables of lines that pins use. An entry is a king, a pinner, a square between them and the
 * piece that stands there. It shows when the king is not in check. */
#include "harness/cases/generate/geometry_table.h"

#include <stdlib.h>

/* Only a pawn's colour matters. */
typedef enum { WHITE_PAWN, BLACK_PAWN, KNIGHT, BISHOP, ROOK, QUEEN, PINNED_KINDS } PinnedKind;

static const arb_piece_type types[PINNED_KINDS] = {ARB_PAWN,   ARB_PAWN, ARB_KNIGHT,
                                                   ARB_BISHOP, ARB_ROOK, ARB_QUEEN};

typedef struct {
    PinnedKind kind;
    arb_square king;
    int direction;
    int to_pinned, to_pinner; /* steps from the king */
} Pin;

enum { PINS_ON_A_RAY = 64, PINS_OF_A_KIND = 64 * DIRECTIONS * PINS_ON_A_RAY };

static uint32_t entry_of(Pin pin) {
    return pin.kind * PINS_OF_A_KIND + (pin.king * DIRECTIONS + pin.direction) * PINS_ON_A_RAY +
           pin.to_pinned * 8 + pin.to_pinner;
}

static Pin pin_of(uint32_t entry) {
    return (Pin){.kind = (PinnedKind)(entry / PINS_OF_A_KIND),
                 .king = entry / (DIRECTIONS * PINS_ON_A_RAY) % 64,
                 .direction = (int)(entry / PINS_ON_A_RAY % DIRECTIONS),
                 .to_pinned = (int)(entry / 8 % 8),
                 .to_pinner = (int)(entry % 8)};
}

static arb_square square_on_ray(Pin pin, int steps) {
    arb_square square = pin.king;
    while (steps-- > 0)
        square = square_step(square, pin.direction);
    return square;
}

static bool exists(uint32_t entry) {
    const Pin pin = pin_of(entry);
    return pin.to_pinned > 0 && pin.to_pinned < pin.to_pinner &&
           square_on_ray(pin, pin.to_pinner) != ARB_NO_SQUARE &&
           (types[pin.kind] != ARB_PAWN || arb_rank_of(square_on_ray(pin, pin.to_pinned)) % 7 != 0);
}

/* Once for each king and pinned square, a queen and a knight have the board to themselves, so that
 * no other piece hides a move off the line. */
static bool needs_empty_board(Pin pin) {
    return (pin.kind == QUEEN || pin.kind == KNIGHT) && pin.to_pinner == pin.to_pinned + 1;
}

static void put_pin(Stage *stage, Pin pin) {
    const arb_color mover = arb_turn(&stage->position);
    const arb_square pinner = square_on_ray(pin, pin.to_pinner);
    stage_put(stage, square_on_ray(pin, pin.to_pinned), mover, types[pin.kind]);
    stage_put(stage, pinner, arb_opponent(mover), stage_pick_slider(stage, pin.direction));
    stage->kept |= squares_between(pin.king, pinner);
}

static void put_wanted_pin(Stage *stage, arb_square king, int direction, const EntrySet *wanted) {
    const PinnedKind other_pawn = arb_turn(&stage->position) == ARB_WHITE ? BLACK_PAWN : WHITE_PAWN;
    const int offset = stage_pick(stage, 0, PINNED_KINDS - 1);
    for (int step = 0; step < PINNED_KINDS; step++) {
        const PinnedKind kind = (PinnedKind)((offset + step) % PINNED_KINDS);
        const uint32_t first = entry_of((Pin){.kind = kind, .king = king, .direction = direction});
        for (EntrySet left = kind == other_pawn ? 0 : wanted[first / 64]; left; left &= left - 1) {
            const Pin pin = pin_of(first + lowest_square(left));
            if (!needs_empty_board(pin)) {
                put_pin(stage, pin);
                return;
            }
        }
    }
}

static void build(Stage *stage, uint32_t entry, const EntrySet *wanted) {
    const Pin pin = pin_of(entry);
    const arb_color mover = pin.kind == WHITE_PAWN   ? ARB_WHITE
                            : pin.kind == BLACK_PAWN ? ARB_BLACK
                                                     : stage_pick_color(stage);
    stage->position.turn = (uint8_t)mover;
    stage_put(stage, pin.king, mover, ARB_KING);
    put_pin(stage, pin);
    for (int direction = 0; direction < DIRECTIONS && !needs_empty_board(pin); direction++)
        if (direction != pin.direction && !stage_one_in(stage, 16)) /* or the board may be full */
            put_wanted_pin(stage, pin.king, direction, wanted);
    stage_shelter_king(stage, arb_opponent(mover));
}

static int steps_between(arb_square from, arb_square to) {
    return __builtin_popcountll(squares_between(from, to)) + 1;
}

static PinnedKind kind_of(arb_piece piece) {
    PinnedKind kind = arb_color_of(piece) == ARB_WHITE ? WHITE_PAWN : BLACK_PAWN;
    while (types[kind] != arb_type_of(piece))
        kind++;
    return kind;
}

static void observe(const Case *test_case, EntryList *shown) {
    const arb_position *position = &test_case->start;
    const arb_square king = arb_king_square(position, arb_turn(position));
    if (mover_is_in_check(position))
        return;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const arb_square pinned = first_piece_from(position, king, direction);
        const arb_square pinner = color_is_on(position, pinned, arb_turn(position))
                                      ? pinner_of(position, pinned)
                                      : (arb_square)ARB_NO_SQUARE;
        if (pinner == ARB_NO_SQUARE)
            continue;
        const Pin pin = {kind_of(position->board[pinned]), king, direction,
                         steps_between(king, pinned), steps_between(king, pinner)};
        if (!needs_empty_board(pin) || count_pieces(position) == 4)
            show_entry(shown, entry_of(pin));
    }
}

const TableRules PIN_RULES = {.name = "pins",
                              .title = "every king, pinned piece and pinner",
                              .size = PINNED_KINDS * PINS_OF_A_KIND,
                              .count = 15008,
                              .exists = exists,
                              .build = build,
                              .observe = observe};
