/* A simpler start position: fewer and weaker pieces, fewer rights, lower counters. */
#include "harness/shrink/shrinker.h"

#include <string.h>

enum { MOST_PIECES_FOR_PAIRS = 8 };

static const arb_position *best_start(const Shrinker *shrinker) {
    return &shrinker->best->test_case.start;
}

static bool try_changed(Shrinker *shrinker, const arb_position *start) {
    return memcmp(start, best_start(shrinker), sizeof *start) != 0 && try_start(shrinker, start);
}

static void set_clock(arb_position *position, uint32_t clock, bool keeps_move_number) {
    position->halfmove_clock = clock;
    if (!keeps_move_number)
        position->fullmove_number = clock ? clock / 2 + 2 : 1;
}

/* Down to the least value that still shows the mismatch, which is usually the threshold itself. */
bool pass_lower_counters(Shrinker *shrinker) {
    const arb_position before = *best_start(shrinker);
    arb_position start = before;
    set_clock(&start, 0, false);
    if (memcmp(&start, &before, sizeof start) == 0 || try_start(shrinker, &start))
        return memcmp(&start, &before, sizeof start) != 0;
    start = before;
    set_clock(&start, before.halfmove_clock, false);
    const bool keeps_move_number =
        start.fullmove_number < before.fullmove_number && !try_start(shrinker, &start);
    for (uint32_t step = before.halfmove_clock; step > 0; step /= 2)
        while (step <= (start = *best_start(shrinker)).halfmove_clock) {
            set_clock(&start, start.halfmove_clock - step, keeps_move_number);
            if (!try_start(shrinker, &start))
                break;
        }
    for (uint32_t step = before.fullmove_number / 2; step > 0 && keeps_move_number; step /= 2)
        while (step + before.halfmove_clock / 2 < (start = *best_start(shrinker)).fullmove_number) {
            start.fullmove_number -= step;
            if (!try_start(shrinker, &start))
                break;
        }
    return best_start(shrinker)->halfmove_clock < before.halfmove_clock;
}

bool pass_drop_fields(Shrinker *shrinker) {
    bool smaller = false;
    for (int field = 0; field < 6; field++) {
        arb_position start = *best_start(shrinker);
        if (field < 4)
            start.castling[field / 2][field % 2] = ARB_NO_SQUARE;
        else if (field == 4)
            start.en_passant = ARB_NO_SQUARE;
        else
            start.chess960 = false;
        smaller |= try_changed(shrinker, &start);
    }
    return smaller;
}

static size_t list_removable(const arb_position *position, arb_square squares[64]) {
    size_t count = 0;
    for (arb_square square = 0; square < 64; square++)
        if (position->board[square] && type_on(position, square) != ARB_KING)
            squares[count++] = square;
    return count;
}

/* In groups first, to save questions. */
bool pass_remove_pieces(Shrinker *shrinker) {
    arb_square squares[64];
    const size_t total = list_removable(best_start(shrinker), squares);
    bool smaller = false;
    for (size_t group = total > 5 ? total / 2 : 1; group > 0; group /= 2) {
        const size_t count = list_removable(best_start(shrinker), squares);
        for (size_t first = 0; first < count; first += group) {
            arb_position start = *best_start(shrinker);
            for (size_t i = first; i < first + group && i < count; i++)
                remove_piece(&start, squares[i]);
            smaller |= try_changed(shrinker, &start);
        }
    }
    return smaller;
}

/* One piece may be there only to shield a king from another. */
bool pass_remove_pairs(Shrinker *shrinker) {
    arb_square squares[64];
    const size_t count = list_removable(best_start(shrinker), squares);
    for (size_t one = 0; one < count && count <= MOST_PIECES_FOR_PAIRS; one++)
        for (size_t other = one + 1; other < count; other++) {
            arb_position start = *best_start(shrinker);
            remove_piece(&start, squares[one]);
            remove_piece(&start, squares[other]);
            if (try_start(shrinker, &start))
                return true;
        }
    return false;
}

bool pass_weaken_queens(Shrinker *shrinker) {
    for (arb_square square = 0;
         square < 64 && count_pieces(best_start(shrinker)) <= MOST_PIECES_FOR_PAIRS; square++)
        for (arb_piece_type type = ARB_ROOK; type >= ARB_BISHOP; type--) {
            arb_position start = *best_start(shrinker);
            if (type_on(&start, square) != ARB_QUEEN)
                break;
            start.board[square] = arb_piece_of(arb_color_of(start.board[square]), type);
            if (try_start(shrinker, &start))
                return true;
        }
    return false;
}

/* A pin or a check counts twice, since without it the same move has a plainer feature. */
static unsigned count_telling(const arb_position *position) {
    const Scene scene = scene_of(position);
    const FeatureCensus census = count_features(&scene);
    unsigned telling = 0;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (census.counts[feature] > 0 &&
            (feature_is_telling(feature) || !feature_is_legal(feature)))
            telling += 1u + feature_has(feature, TRAIT_SHIELDS_KING);
    return telling;
}

/* A king that stands in the thick of it by chance keeps shields on the board, and suggests causes
 * that are none. */
bool pass_move_kings_away(Shrinker *shrinker) {
    static const arb_square refuges[] = {0, 7, 56, 63, 24, 39};
    const arb_position now = *best_start(shrinker);
    const unsigned telling = count_telling(&now);
    arb_square squares[64];
    const size_t count = list_removable(&now, squares);
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK && count <= MOST_PIECES_FOR_PAIRS; color++)
        for (size_t i = 0; i < sizeof refuges / sizeof *refuges && !has_rights(&now, color); i++) {
            arb_position moved = now;
            moved.board[arb_king_square(&now, color)] = ARB_NO_PIECE;
            moved.board[refuges[i]] = arb_piece_of(color, ARB_KING);
            if (now.board[refuges[i]] || !arb_validate(&moved, NULL))
                continue;
            if (count_telling(&moved) < telling && try_start(shrinker, &moved))
                return true;
            /* Only pieces that cannot be taken off as things stand. */
            for (size_t piece = 0; piece < count; piece++) {
                arb_position without = now;
                remove_piece(&without, squares[piece]);
                if (arb_validate(&without, NULL) && arb_is_ordinary(&without, NULL))
                    continue;
                without = moved;
                remove_piece(&without, squares[piece]);
                if (try_start(shrinker, &without))
                    return true;
            }
        }
    return false;
}
