/* The library decides what is ordinary, but asking it would take most of a sweep's time. With so
 * few pieces, nearly every position is settled sooner: either the waiting king is attacked, or a
 * quiet move by a piece explains it. */
#include "harness/cases/generate/placement.h"

#include "harness/rules/board.h"
#include "harness/rules/square_set.h"

#include <pthread.h>

typedef struct {
    const Material *material;
    arb_square squares[MAX_SWEEP_PIECES];
    arb_square kings[2];
    SquareSet occupied;
    PositionList *positions;
} Placement;

/* By piece and square, on an empty board. */
static SquareSet reach[16][64];
static SquareSet between[64][64];

static void fill_tables(void) {
    for (arb_square from = 0; from < 64; from++) {
        for (arb_square to = 0; to < 64; to++)
            between[from][to] = squares_between(from, to);
        for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
            for (arb_piece_type type = ARB_PAWN; type <= ARB_KING; type++) {
                arb_position position = arb_empty_position();
                position.board[from] = arb_piece_of(color, type);
                reach[position.board[from]][from] = squares_attacked_from(&position, from);
            }
    }
}

static bool attacks(const Placement *placement, size_t index, arb_square target) {
    const arb_square from = placement->squares[index];
    return reach[placement->material->pieces[index]][from] >> target & 1 &&
           !(between[from][target] & placement->occupied);
}

static bool is_checked(const Placement *placement, arb_color color) {
    for (size_t i = 0; i < placement->material->count; i++)
        if (arb_color_of(placement->material->pieces[i]) != color &&
            attacks(placement, i, placement->kings[color]))
            return true;
    return false;
}

static bool has_quiet_last_move(const Placement *now, arb_color turn) {
    Placement before = *now;
    for (size_t i = 0; i < now->material->count; i++) {
        const arb_piece piece = now->material->pieces[i];
        const arb_square to = now->squares[i];
        if (arb_color_of(piece) == turn || arb_type_of(piece) == ARB_PAWN)
            continue;
        for (SquareSet left = reach[piece][to] & ~now->occupied; left; left &= left - 1) {
            before.squares[i] = lowest_square(left);
            before.occupied = now->occupied ^ square_set(to) ^ (left & -left);
            if (attacks(&before, i, to) && !is_checked(&before, turn))
                return true;
        }
        before.squares[i] = to;
    }
    return false;
}

static void offer_slowly(const Placement *placement, const arb_position *position) {
    PositionList *positions = placement->positions;
    if (!arb_validate(position, NULL) || !arb_is_ordinary(position, NULL))
        return;
    positions->items[positions->count++] = *position;
    if (!placement->material->is_symmetric)
        positions->items[positions->count++] = arb_swap_colors(position);
}

/* For a position without rights or an en passant square. */
static void offer_plain(const Placement *placement, const arb_position *position) {
    const Material *material = placement->material;
    PositionList *positions = placement->positions;
    if (!has_quiet_last_move(placement, arb_turn(position))) {
        offer_slowly(placement, position);
        return;
    }
    positions->items[positions->count++] = *position;
    if (material->is_symmetric)
        return;
    arb_position *swapped = &positions->items[positions->count++];
    *swapped = *position;
    swapped->turn ^= 1;
    for (size_t i = 0; i < material->count; i++)
        swapped->board[placement->squares[i]] = ARB_NO_PIECE;
    for (size_t i = 0; i < material->count; i++)
        swapped->board[placement->squares[i] ^ 56] =
            material->pieces[i] ^ arb_piece_of(ARB_BLACK, ARB_NO_TYPE);
}

static void offer_turns(const Placement *placement, arb_position *position) {
    const bool is_plain = !has_rights(position, ARB_WHITE) && !has_rights(position, ARB_BLACK);
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++) {
        if (is_checked(placement, arb_opponent(color)))
            continue;
        position->turn = (uint8_t)color;
        (is_plain ? offer_plain : offer_slowly)(placement, position);
        for (size_t i = 0; i < placement->material->count; i++) {
            if (placement->material->pieces[i] != arb_piece_of(arb_opponent(color), ARB_PAWN) ||
                rank_for(color, placement->squares[i]) != 5)
                continue;
            position->en_passant = square_offset(placement->squares[i], 0, pawn_advance(color));
            offer_slowly(placement, position);
            position->en_passant = ARB_NO_SQUARE;
        }
    }
}

/* Gives each of the four rights, from `right` on, to no rook and to every rook that could have it.
 */
static void offer_rights(const Placement *placement, arb_position *position, int right) {
    if (right == 4) {
        offer_turns(placement, position);
        return;
    }
    offer_rights(placement, position, right + 1);
    const arb_color color = (arb_color)(right / 2);
    const arb_square king = placement->kings[color];
    const int outward = right % 2 == ARB_KINGSIDE ? EAST : WEST;
    if (rank_for(color, king) != 1)
        return;
    for (arb_square rook = king; (rook = square_step(rook, outward)) != ARB_NO_SQUARE;) {
        position->castling[color][right % 2] = rook;
        if (piece_is_on(position, rook, color, ARB_ROOK))
            offer_rights(placement, position, right + 1);
    }
    position->castling[color][right % 2] = ARB_NO_SQUARE;
}

void placement_expand(const Material *material, uint64_t placement, bool chess960,
                      PositionList *positions) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_tables);
    Placement placed = {.material = material, .positions = positions};
    arb_position position = arb_empty_position();
    position.chess960 = chess960;
    positions->count = 0;
    for (size_t i = 0; i < material->count; i++, placement >>= 6) {
        const arb_piece piece = material->pieces[i];
        const arb_square square = placed.squares[i] = placement & 63;
        /* Like pieces stand in rising order, so that no position comes twice. */
        if (position.board[square] ||
            (i > 0 && piece == material->pieces[i - 1] && square < placed.squares[i - 1]) ||
            (arb_type_of(piece) == ARB_PAWN && arb_rank_of(square) % 7 == 0))
            return;
        position.board[square] = piece;
        placed.occupied |= square_set(square);
        if (arb_type_of(piece) == ARB_KING)
            placed.kings[arb_color_of(piece)] = square;
    }
    offer_rights(&placed, &position, 0);
}
