/* The situations at the limits of a game: extremes, and the ways in which it ends. */
#include "harness/rules/history.h"
#include "harness/rules/observe.h"
#include "harness/support/memory.h"

#include <string.h>

/* The place of the highest limit that `value` is over; -1 if none. */
static int band_of(size_t value, const unsigned *limits, size_t limit_count) {
    int band = -1;
    for (size_t i = 0; i < limit_count; i++)
        band += value > limits[i];
    return band;
}

#define BAND(value, ...)                                                                           \
    band_of(value, (const unsigned[]){__VA_ARGS__}, COUNT_OF(((const unsigned[]){__VA_ARGS__})))

static unsigned count_pins(const Scene *scene) {
    unsigned pins = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        pins += scene->pinned[direction] != ARB_NO_SQUARE;
    return pins;
}

void observe_extremes(Observer *observer) {
    const Scene *scene = &observer->scene;
    const arb_position *position = scene->position;
    see(observer, AT_MANY_MOVES, BAND(observer->legal_count, 64, 100, 128, 160, 200), 0);
    char fen[ARB_FEN_SIZE];
    if (count_pieces(position) > 24)
        see(observer, AT_LONG_FEN, BAND(strcspn(arb_fen_write(position, fen), " "), 56, 64), 0);
    if (scene->checker_count == 2 &&
        position->board[scene->checkers[0]] == position->board[scene->checkers[1]])
        see(observer, AT_LIKE_CHECKERS, type_on(position, scene->checkers[0]) == ARB_QUEEN, 0);
    see(observer, AT_MANY_PINS, BAND(count_pins(scene), 1, 2, 3, 5, 7), 0);
    see(observer, AT_HIGH_CLOCK, BAND(position->halfmove_clock, 49, 99, 127), 0);
    see(observer, AT_HIGH_MOVE_NUMBER, BAND(position->fullmove_number, 127, 255, 1024, 4096), 0);
    see(observer, AT_LONG_GAME, BAND(observer->test_case->length, 256, 512, 1024), 0);
    for (arb_piece_type type = ARB_KNIGHT; type <= ARB_QUEEN; type++)
        if (count_of_piece(position, arb_piece_of(scene->us, type)) >= (type == ARB_QUEEN ? 9 : 10))
            see(observer, AT_MANY_PIECES, (int)type - ARB_KNIGHT, 0);
}

typedef struct {
    unsigned of_type[ARB_KING + 1];
    unsigned ours;
    unsigned light_bishops;
    unsigned locked_pawns;
} Census;

static Census take_census(const Scene *scene) {
    Census census = {.ours = 0};
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece piece = scene->position->board[square];
        if (!piece)
            continue;
        const arb_piece_type type = arb_type_of(piece);
        census.of_type[type]++;
        census.ours += arb_color_of(piece) == scene->us;
        census.light_bishops +=
            type == ARB_BISHOP && (arb_file_of(square) + arb_rank_of(square)) % 2;
        census.locked_pawns +=
            piece == arb_piece_of(ARB_WHITE, ARB_PAWN) &&
                    piece_is_on(scene->position, (arb_square)(square + 8), ARB_BLACK, ARB_PAWN)
                ? 2
                : 0;
    }
    return census;
}

/* The place on the MATERIAL axis, or -1. */
static int material_class(const Census *census) {
    const unsigned pawns = census->of_type[ARB_PAWN];
    const unsigned knights = census->of_type[ARB_KNIGHT];
    const unsigned bishops = census->of_type[ARB_BISHOP];
    if (census->of_type[ARB_ROOK] || census->of_type[ARB_QUEEN])
        return -1;
    if (pawns)
        return pawns + knights + bishops == 1 ? 3 : -1;
    if (knights + bishops <= 1)
        return (int)(knights + 2 * bishops);
    const bool are_alike = bishops > 0 && census->light_bishops % bishops == 0;
    if (knights + bishops > 2)
        return knights == 0 && are_alike ? 12 : -1;
    const int one_each = census->ours == 2;
    return (knights == 2 ? 4 : knights == 1 ? 6 : are_alike ? 8 : 10) + one_each;
}

static void observe_repetition(Observer *observer) {
    const Recurrence recurrence = recurrence_at_end(observer->test_case);
    see(observer, AT_REPETITION, (int)recurrence.same - 2, 0);
    if (recurrence.same >= 5)
        see(observer, AT_FIVEFOLD, 0, 0);
    if (recurrence.same == 3 && recurrence.unusable_en_passant)
        see(observer, AT_REPETITION_AFTER_DOUBLE_STEP, recurrence.pawn_stood_by, 0);
    for (int difference = 0; difference < DIFFERENCES; difference++)
        if (recurrence.same < 3 && recurrence.same + recurrence.unlike[difference] >= 3)
            see(observer, AT_FALSE_REPETITION, difference, 0);
}

void observe_endings(Observer *observer) {
    const Scene *scene = &observer->scene;
    const uint32_t clock = scene->position->halfmove_clock;
    const Census census = take_census(scene);
    if (observer->legal_count == 0 && scene->checker_count) {
        see(observer, AT_CHECKMATE, (int)type_on(scene->position, scene->checkers[0]) - ARB_PAWN,
            0);
        if (clock == 100 || clock == 150)
            see(observer, AT_MATE_ON_LIMIT, clock == 150, 0);
    } else if (observer->legal_count == 0) {
        see(observer, AT_STALEMATE, count_pins(scene) ? 2 : census.ours > 1, 0);
    } else if (observer->legal_count == observer->en_passant_count) {
        see(observer, AT_ONLY_EN_PASSANT, 0, 0);
    }
    if (clock == 99 || clock == 100 || clock == 149 || clock == 150)
        see(observer, AT_CLOCK_EDGE, 2 * (clock > 100) + (clock % 2 == 0),
            observer->test_case->length > 0);
    /* By the colour that has the pieces, where one has more. */
    const bool they_have_more = 2 * census.ours < count_pieces(scene->position);
    mark(observer->list, AT_LOW_MATERIAL, they_have_more ? scene->them : scene->us,
         material_class(&census), 0);
    if (census.locked_pawns >= 6 && census.locked_pawns + 2 == count_pieces(scene->position))
        see(observer, AT_BLOCKADE, 0, 0);
    if (clock >= 4 && observer->test_case->length >= 4)
        observe_repetition(observer);
}
