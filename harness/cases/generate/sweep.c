#include "harness/cases/generate/sweep.h"

#include "harness/rules/board.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static int by_piece(const void *one, const void *other) {
    return *(const arb_piece *)one - *(const arb_piece *)other;
}

static bool read_material(Sweep *sweep, const char *material) {
    static const char letters[] = " PNBRQK";
    int balance[ARB_KING + 1] = {0};
    int kings = 0;
    for (const char *cursor = material; *cursor; cursor++) {
        const char *letter = strchr(letters + 1, toupper((unsigned char)*cursor));
        if (tolower((unsigned char)*cursor) == 'v' && kings == 1 &&
            toupper((unsigned char)cursor[1]) == 'K')
            continue;
        if (!letter || sweep->piece_count == MAX_SWEEP_PIECES)
            return false;
        const arb_piece_type type = (arb_piece_type)(letter - letters);
        kings += type == ARB_KING;
        if (kings < 1 || kings > 2)
            return false;
        sweep->pieces[sweep->piece_count++] =
            arb_piece_of(kings == 1 ? ARB_WHITE : ARB_BLACK, type);
        balance[type] += kings == 1 ? 1 : -1;
    }
    qsort(sweep->pieces, sweep->piece_count, sizeof *sweep->pieces, by_piece);
    sweep->is_symmetric = memcmp(balance, (int[ARB_KING + 1]){0}, sizeof balance) == 0;
    return kings == 2;
}

bool sweep_start(Sweep *sweep, const char *material, bool chess960, uint64_t shard, uint64_t shards,
                 Text *problem) {
    *sweep = (Sweep){.chess960 = chess960, .placement = shard - 1, .stride = shards};
    if (!read_material(sweep, material)) {
        text_printf(
            problem,
            "--sweep takes up to %d pieces, each side's king first, such as KRvKP; not '%s'",
            MAX_SWEEP_PIECES, material);
        return false;
    }
    sweep->placement_count = 1ull << 6 * sweep->piece_count;
    return true;
}

static void offer(Sweep *sweep, const arb_position *position) {
    if (!arb_validate(position, NULL) || !arb_is_ordinary(position, NULL))
        return;
    sweep->ready[sweep->ready_count++] = *position;
    if (!sweep->is_symmetric)
        sweep->ready[sweep->ready_count++] = arb_swap_colors(position);
}

static void offer_turns(Sweep *sweep, arb_position position) {
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++) {
        position.turn = (uint8_t)color;
        position.en_passant = ARB_NO_SQUARE;
        offer(sweep, &position);
        for (int file = 0; file < 8; file++) {
            const arb_square pawn = arb_square_at(file, color == ARB_WHITE ? 4 : 3);
            position.en_passant = square_offset(pawn, 0, pawn_advance(color));
            if (piece_is_on(&position, pawn, arb_opponent(color), ARB_PAWN))
                offer(sweep, &position);
        }
    }
}

/* Gives each of the four rights, from `right` on, to no rook and to every rook that could have it.
 */
static void offer_rights(Sweep *sweep, arb_position position, int right) {
    if (right == 4) {
        offer_turns(sweep, position);
        return;
    }
    offer_rights(sweep, position, right + 1);
    const arb_color color = (arb_color)(right / 2);
    const arb_square king = arb_king_square(&position, color);
    const int outward = right % 2 == ARB_KINGSIDE ? EAST : WEST;
    for (arb_square rook = square_step(king, outward);
         rank_for(color, king) == 1 && rook != ARB_NO_SQUARE; rook = square_step(rook, outward)) {
        position.castling[color][right % 2] = rook;
        if (piece_is_on(&position, rook, color, ARB_ROOK))
            offer_rights(sweep, position, right + 1);
    }
}

static void expand(Sweep *sweep, uint64_t placement) {
    arb_position position = arb_empty_position();
    position.chess960 = sweep->chess960;
    arb_square previous = 0;
    for (size_t i = 0; i < sweep->piece_count; i++, placement >>= 6) {
        const arb_square square = placement & 63;
        /* Like pieces stand in rising order, so that no position comes twice. */
        if (position.board[square] ||
            (i > 0 && sweep->pieces[i] == sweep->pieces[i - 1] && square < previous))
            return;
        position.board[square] = sweep->pieces[i];
        previous = square;
    }
    offer_rights(sweep, position, 0);
}

bool sweep_next(Sweep *sweep, arb_position *position) {
    for (; sweep->ready_count == 0; sweep->placement += sweep->stride) {
        if (sweep->placement >= sweep->placement_count)
            return false;
        expand(sweep, sweep->placement);
    }
    *position = sweep->ready[--sweep->ready_count];
    return true;
}
