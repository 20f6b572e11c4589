#include "harness/rules/history.h"

#include "harness/rules/board.h"
#include "harness/support/memory.h"

#include <stdlib.h>
#include <string.h>

static const PlayInfo plays[PLAY_KINDS + 1] = {
    [PLAY_CASTLING] = {"castling", "castling", LAW_CASTLING, 7, true},
    [PLAY_EN_PASSANT] = {"en-passant", "en passant", LAW_EN_PASSANT, 6, true},
    [PLAY_PROMOTION] = {"promotion", "a promotion", LAW_PROMOTION, 5, true},
    [PLAY_DOUBLE_STEP] = {"double-step", "a double step", LAW_DOUBLE_STEP, 4, false},
    [PLAY_CAPTURE] = {"capture", "a capture", LAW_CAPTURE, 3, false},
    [PLAY_PAWN_STEP] = {"pawn-step", "a pawn's step", LAW_PAWN_STEP, 2, false},
    [PLAY_QUIET] = {"quiet-move", "a quiet move", LAW_OCCUPIED_SQUARE, 1, false},
};

PlayKind play_kind(const arb_position *before, arb_move move) {
    const arb_square from = arb_move_from(move);
    const arb_square to = arb_move_to(move);
    if (arb_kind_of(move) == ARB_CASTLING)
        return PLAY_CASTLING;
    if (arb_kind_of(move) == ARB_EN_PASSANT)
        return PLAY_EN_PASSANT;
    if (arb_promotion_of(move))
        return PLAY_PROMOTION;
    if (before->board[to])
        return PLAY_CAPTURE;
    if (type_on(before, from) != ARB_PAWN)
        return PLAY_QUIET;
    return abs(to - from) == 16 ? PLAY_DOUBLE_STEP : PLAY_PAWN_STEP;
}

const PlayInfo *play_info(PlayKind kind) {
    return &plays[kind];
}

PlayKind rarer_play(PlayKind one, PlayKind other) {
    return plays[one].rarity > plays[other].rarity ? one : other;
}

RightLoss right_loss(const Case *test_case, arb_color color, arb_wing wing) {
    const arb_square rook = test_case->start.castling[color][wing];
    const arb_square king = arb_king_square(&test_case->start, color);
    for (size_t ply = 0; rook != ARB_NO_SQUARE && ply < test_case->length; ply++) {
        const arb_move move = test_case->moves[ply];
        const arb_square from = arb_move_from(move);
        if (from != king && from != rook && arb_move_to(move) != rook)
            continue;
        const arb_position before = case_position_at(test_case, ply);
        const LossCause cause = from == king   ? LOST_BY_KING_MOVE
                                : from == rook ? LOST_BY_ROOK_MOVE
                                               : LOST_BY_CAPTURE;
        return (RightLoss){cause, move, type_on(&before, from), play_kind(&before, move)};
    }
    return (RightLoss){NOT_LOST_IN_PLAY, ARB_NO_MOVE, ARB_NO_TYPE, NO_PLAY};
}

static void compare_occurrence(const arb_position *earlier, const arb_position *last,
                               Recurrence *recurrence) {
    if (memcmp(earlier->board, last->board, sizeof last->board) != 0)
        return;
    const arb_square usable = arb_en_passant_shown(earlier, ARB_EP_LEGAL);
    if (earlier->turn != last->turn) {
        recurrence->unlike[DIFFERS_IN_TURN]++;
    } else if (memcmp(earlier->castling, last->castling, sizeof last->castling) != 0) {
        recurrence->unlike[DIFFERS_IN_RIGHTS]++;
    } else if (usable != arb_en_passant_shown(last, ARB_EP_LEGAL)) {
        recurrence->unlike[DIFFERS_IN_EN_PASSANT]++;
    } else {
        recurrence->same++;
        recurrence->unusable_en_passant += earlier->en_passant != usable;
        recurrence->pawn_stood_by |= arb_en_passant_shown(earlier, ARB_EP_ADJACENT) != usable;
    }
}

/* Nothing recurs across a capture or a pawn move. */
static size_t first_ply_that_can_recur(const Case *test_case) {
    const uint32_t clock = case_end(test_case).halfmove_clock;
    return clock < test_case->length ? test_case->length - clock : 0;
}

Recurrence recurrence_at_end(const Case *test_case) {
    const arb_position last = case_end(test_case);
    size_t ply = first_ply_that_can_recur(test_case);
    arb_state state;
    case_state_at(test_case, ply, arb_bitboard(), &state);
    Recurrence recurrence = {0};
    for (;; ply++) {
        arb_position position;
        arb_store(&state, &position);
        compare_occurrence(&position, &last, &recurrence);
        if (ply == test_case->length)
            return recurrence;
        arb_play(&state, test_case->moves[ply], &state);
    }
}

static void play_into(arb_game *game, arb_move move) {
    if (!arb_game_play_legal(game, move, NULL))
        out_of_memory();
}

static arb_game *game_from(const arb_position *start, const arb_backend *backend) {
    arb_game *game = arb_game_new(backend, start, NULL);
    if (!game)
        out_of_memory();
    return game;
}

static arb_game *game_since(const Case *test_case, size_t ply, const arb_backend *backend) {
    const arb_position start = case_position_at(test_case, ply);
    arb_game *game = game_from(&start, backend);
    for (; ply < test_case->length; ply++)
        play_into(game, test_case->moves[ply]);
    return game;
}

arb_game *game_of(const Case *test_case, const arb_backend *backend) {
    return game_since(test_case, 0, backend);
}

arb_game *recent_game_of(const Case *test_case, const arb_backend *backend) {
    return game_since(test_case, first_ply_that_can_recur(test_case), backend);
}

bool has_been_drawn(const Case *test_case) {
    arb_game *game = game_from(&test_case->start, arb_bitboard());
    bool drawn = arb_game_status(game) >= ARB_INSUFFICIENT_MATERIAL;
    for (size_t ply = 0; !drawn && ply < test_case->length; ply++) {
        play_into(game, test_case->moves[ply]);
        drawn = arb_game_status(game) >= ARB_INSUFFICIENT_MATERIAL;
    }
    arb_game_free(game);
    return drawn;
}
