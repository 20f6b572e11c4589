#include <arbiter/position.h>

#include <string.h>

_Static_assert(sizeof(arb_position) == 80, "arb_position must have no padding");

arb_position arb_empty_position(void) {
    arb_position position = {.en_passant = ARB_NO_SQUARE, .fullmove_number = 1};
    memset(position.castling, ARB_NO_SQUARE, sizeof position.castling);
    return position;
}

static arb_position array_with(const arb_piece_type back_rank[8]) {
    arb_position position = arb_empty_position();
    arb_wing wing = ARB_QUEENSIDE;
    for (int file = 0; file < 8; file++) {
        position.board[arb_square_at(file, 0)] = arb_piece_of(ARB_WHITE, back_rank[file]);
        position.board[arb_square_at(file, 1)] = arb_piece_of(ARB_WHITE, ARB_PAWN);
        position.board[arb_square_at(file, 6)] = arb_piece_of(ARB_BLACK, ARB_PAWN);
        position.board[arb_square_at(file, 7)] = arb_piece_of(ARB_BLACK, back_rank[file]);
        if (back_rank[file] == ARB_ROOK) {
            position.castling[ARB_WHITE][wing] = arb_square_at(file, 0);
            position.castling[ARB_BLACK][wing] = arb_square_at(file, 7);
            wing = ARB_KINGSIDE;
        }
    }
    return position;
}

arb_position arb_start_position(void) {
    static const arb_piece_type back_rank[8] = {ARB_ROOK, ARB_KNIGHT, ARB_BISHOP, ARB_QUEEN,
                                                ARB_KING, ARB_BISHOP, ARB_KNIGHT, ARB_ROOK};
    return array_with(back_rank);
}

static void fill_free_file(arb_piece_type back_rank[8], unsigned skip, arb_piece_type type) {
    int file = 0;
    while (back_rank[file] != ARB_NO_TYPE || skip-- > 0)
        file++;
    back_rank[file] = type;
}

/* Scharnagl's numbering: bishops, queen and knights by digits, then the king between the rooks. */
arb_position arb_chess960_position(unsigned number) {
    static const unsigned knights[10][2] = {{0, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 1},
                                            {1, 2}, {1, 3}, {2, 2}, {2, 3}, {3, 3}};
    arb_piece_type back_rank[8] = {ARB_NO_TYPE};
    back_rank[number % 4 * 2 + 1] = ARB_BISHOP;
    back_rank[number / 4 % 4 * 2] = ARB_BISHOP;
    fill_free_file(back_rank, number / 16 % 6, ARB_QUEEN);
    fill_free_file(back_rank, knights[number / 96 % 10][0], ARB_KNIGHT);
    fill_free_file(back_rank, knights[number / 96 % 10][1], ARB_KNIGHT);
    fill_free_file(back_rank, 0, ARB_ROOK);
    fill_free_file(back_rank, 0, ARB_KING);
    fill_free_file(back_rank, 0, ARB_ROOK);
    arb_position position = array_with(back_rank);
    position.chess960 = true;
    return position;
}

arb_square arb_king_square(const arb_position *position, arb_color color) {
    const arb_piece *king = memchr(position->board, arb_piece_of(color, ARB_KING), 64);
    return king ? (arb_square)(king - position->board) : ARB_NO_SQUARE;
}

enum { FLIP_FILES = 7, FLIP_RANKS = 56 };

static arb_square flipped(arb_square square, int flip) {
    return square == ARB_NO_SQUARE ? square : (arb_square)(square ^ flip);
}

arb_position arb_swap_colors(const arb_position *position) {
    arb_position swapped = *position;
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece piece = position->board[square ^ FLIP_RANKS];
        swapped.board[square] =
            piece ? arb_piece_of(arb_opponent(arb_color_of(piece)), arb_type_of(piece)) : piece;
    }
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        for (arb_wing wing = ARB_QUEENSIDE; wing <= ARB_KINGSIDE; wing++)
            swapped.castling[color][wing] =
                flipped(position->castling[arb_opponent(color)][wing], FLIP_RANKS);
    swapped.en_passant = flipped(position->en_passant, FLIP_RANKS);
    swapped.turn = (uint8_t)arb_opponent(arb_turn(position));
    return swapped;
}

arb_position arb_mirror_files(const arb_position *position) {
    arb_position mirrored = *position;
    for (arb_square square = 0; square < 64; square++)
        mirrored.board[square] = position->board[square ^ FLIP_FILES];
    memset(mirrored.castling, ARB_NO_SQUARE, sizeof mirrored.castling);
    mirrored.en_passant = flipped(position->en_passant, FLIP_FILES);
    return mirrored;
}
