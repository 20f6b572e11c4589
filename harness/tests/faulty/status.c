/* Check, and the ways a game ends. */
#include "game.h"

#include <stdio.h>

static const Squares DARK_SQUARES = 0xAA55AA55AA55AA55;

static bool is_check(const Game *game) {
    Squares checkers = checkers_of(&game->board, game->board.side);
    /* Looking only along the lines of the last move misses the pawn that en passant removes. */
    if (ON(check_through_captured_pawn_missed) && game->length) {
        const Ply *last = &game->history[game->length - 1];
        const int king = king_square(&game->board, game->board.side);
        const int line = direction_from(king, last->undo.captured_on);
        if (last->move.type == EN_PASSANT && line != NO_DIRECTION && is_diagonal(line))
            checkers &= ~rays[line][king];
    }
    return checkers;
}

static bool can_move(const Board *board, bool in_check) {
    MoveList list;
    generate_moves(board, &list);
    for (int i = 0; i < list.count; i++) {
        const Move move = list.moves[i];
        if (ON(mate_overlooks_en_passant) && in_check && move.type == EN_PASSANT)
            continue;
        if (is_legal(board, move) || (ON(stalemate_missed_with_pinned_piece) && !in_check &&
                                      kind_on(board, move.from) != KING))
            return true;
    }
    return false;
}

static bool lacks_material(const Board *board) {
    const Squares knights = both_sides(board, KNIGHT), bishops = both_sides(board, BISHOP);
    if (occupied(board) != (both_sides(board, KING) | knights | bishops))
        return false;
    if (ON(two_knights_called_insufficient) && !bishops && count_of(knights) == 2 &&
        (knights == pieces(board, WHITE, KNIGHT) || knights == pieces(board, BLACK, KNIGHT)))
        return true;
    if (ON(opposite_bishops_called_insufficient) && !knights && count_of(bishops) == 2 &&
        count_of(pieces(board, WHITE, BISHOP)) == 1)
        return true;
    if (ON(lone_black_knight_called_sufficient) && pieces(board, BLACK, KNIGHT))
        return false;
    if (knights)
        return count_of(knights | bishops) == 1;
    return !(bishops & DARK_SQUARES) || !(bishops & ~DARK_SQUARES);
}

/* Only kings and pawns that stand head to head, though a king may well walk round them. */
static bool has_only_blocked_pawns(const Board *board) {
    const Squares white = pieces(board, WHITE, PAWN), black = pieces(board, BLACK, PAWN);
    return white << 8 == black && occupied(board) == (white | black | both_sides(board, KING));
}

/* Whether some move gives a third occurrence, and whether some move completes fifty. */
static void try_claims(Game *game, bool *threefold, bool *fifty) {
    MoveList list;
    generate_moves(&game->board, &list);
    for (int i = 0; i < list.count; i++) {
        if (!is_legal(&game->board, list.moves[i]))
            continue;
        *fifty |= ON(claim_of_fifty_moves_by_any_move) && game->board.state.clock == 99;
        const Board before = game->board;
        const Sums sums = game->sums;
        play(game, list.moves[i]);
        *threefold |= occurrences(game) >= 3 && !ON(claim_needs_repetition_to_stand);
        *fifty |= game->board.state.clock >= 100;
        game->board = before;
        game->sums = sums;
        game->length--;
    }
}

void write_status(Game *game, char *text, size_t size) {
    const Board *board = &game->board;
    const unsigned clock = board->state.clock;
    const int seen = occurrences(game);
    const bool check = is_check(game), stuck = !can_move(board, check);
    const bool seventy_five = clock >= (ON(seventy_five_moves_one_ply_late) ? 151 : 150);
    const bool mate = check && stuck && !(ON(seventy_five_moves_beat_mate) && seventy_five);
    const bool fivefold = seen >= (ON(fivefold_at_fourth_occurrence) ? 4 : 5);
    const bool insufficient = lacks_material(board);
    const bool dead =
        insufficient || (ON(blocked_pawns_called_dead) && has_only_blocked_pawns(board));
    const bool draw = !mate && (stuck || dead || fivefold || seventy_five);
    bool claims_threefold = seen >= 3, claims_fifty = clock >= 100 && !stuck;
    if (clock >= 7)
        try_claims(game, &claims_threefold, &claims_fifty);
    const struct {
        const char *name;
        bool holds;
    } statuses[] = {
        {"check", check},
        {"checkmate", mate},
        {"stalemate", stuck && !check},
        {"insufficient_material", insufficient},
        {"threefold_repetition", seen >= 3},
        {"fivefold_repetition", fivefold},
        {"fifty_moves", clock >= (ON(fifty_moves_one_ply_early) ? 99 : 100)},
        {"seventy_five_moves", seventy_five},
        {"draw", draw},
        {"game_over", draw || mate},
        {"can_claim_threefold", claims_threefold},
        {"can_claim_fifty_moves", claims_fifty},
        {"dead_position", dead},
    };
    /* The engine cannot prove positions dead, so it claims to only when it does so wrongly. */
    const size_t count = sizeof statuses / sizeof *statuses - !ON(blocked_pawns_called_dead);
    for (size_t i = 0, used = 0; i < count && used < size; i++)
        used += snprintf(text + used, size - used, "%s%s:%s", i ? " " : "", statuses[i].name,
                         statuses[i].holds ? "true" : "false");
}
