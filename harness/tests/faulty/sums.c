/* The hash key and the material count, kept up to date move by move. */
#include "game.h"

enum { RIGHTS = 16 * 64, EN_PASSANT_FILES = RIGHTS + 64, BLACK_TO_MOVE = EN_PASSANT_FILES + 8 };

/* SplitMix64's finaliser stands in for a table of random numbers. */
static uint64_t random_at(int index) {
    uint64_t bits = (uint64_t)(index + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static uint64_t piece_key(int piece, int square) {
    if (ON(key_kings_share_a_table) && piece == piece_of(BLACK, KING))
        piece = piece_of(WHITE, KING);
    return piece ? random_at(piece * (ON(key_rows_overlap) ? 63 : 64) + square) : 0;
}

static uint64_t rights_key(const Board *board) {
    uint64_t key = 0;
    for (int right = 0; right < (ON(key_ignores_last_right) ? 3 : 4); right++) {
        const int rook = board->state.castling_rook[right / 2][right % 2];
        key ^= rook == NO_SQUARE ? 0 : random_at(RIGHTS + rook);
    }
    return key;
}

static uint64_t en_passant_key(const Board *board) {
    const int square = usable_en_passant(board);
    if (square == NO_SQUARE || (ON(key_takes_file_a_for_none) && file_of(square) == FILE_A))
        return 0;
    return random_at(EN_PASSANT_FILES + file_of(square));
}

static int value_of(int piece) {
    static const int values[8] = {0, 1, 3, 3, 5, 9};
    return values[piece & 7];
}

Sums sums_of(const Board *board) {
    Sums sums = {rights_key(board) ^ en_passant_key(board), 0};
    sums.key ^= board->side == BLACK ? random_at(BLACK_TO_MOVE) : 0;
    for (int square = 0; square < 64; square++) {
        sums.key ^= piece_key(board->squares[square], square);
        sums.material += value_of(board->squares[square]);
    }
    return sums;
}

void start_sums(Game *game) {
    game->sums = sums_of(&game->board);
    if (ON(key_of_fen_omits_en_passant))
        game->sums.key ^= en_passant_key(&game->board);
}

/* What the update of the key leaves out, or gets wrong. */
static uint64_t slip_in_key(const Board *now, const Ply *ply) {
    const Move move = ply->move;
    if (ON(key_keeps_pawn_taken_en_passant) && move.type == EN_PASSANT)
        return piece_key(ply->undo.captured, ply->undo.captured_on);
    if (ON(key_promotes_to_queen) && move.promotion)
        return piece_key(now->squares[move.to], move.to) ^
               piece_key(piece_of(ply->before.side, QUEEN), move.to);
    if (ON(key_keeps_right_of_captured_rook) && ply->undo.captured && move.type != CASTLING &&
        (ply->undo.moved & 7) != KING && (ply->undo.moved & 7) != ROOK)
        return rights_key(&ply->before) ^ rights_key(now);
    if (ON(key_keeps_en_passant_after_double_step) && move.type == DOUBLE_STEP)
        return en_passant_key(&ply->before);
    return 0;
}

void update_sums(Game *game, const Ply *ply) {
    const Sums before = sums_of(&ply->before), now = sums_of(&game->board);
    game->sums.key ^= before.key ^ now.key ^ slip_in_key(&game->board, ply);
    game->sums.material += now.material - before.material;
    if (ON(material_misses_capture_by_promotion) && ply->move.promotion)
        game->sums.material += value_of(ply->undo.captured);
}

void restore_sums(Game *game, const Ply *ply) {
    const Move move = ply->move;
    game->sums = ply->sums_before;
    if (ON(key_undo_leaves_rook_castled) && move.type == CASTLING)
        game->sums.key ^= piece_key(ply->undo.captured, move.to) ^
                          piece_key(ply->undo.captured, rook_destination(move));
    if (ON(material_undo_misses_en_passant) && move.type == EN_PASSANT)
        game->sums.material -= value_of(PAWN);
}
