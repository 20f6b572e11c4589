/* Between the neutral position and the bitboard encoding. */
#include "engine/bitboard/board.h"

#include <string.h>

/* The four bits of an arb_piece, each as the set of squares that have it. */
typedef struct {
    Bitboard ones, twos, fours, black;
} PieceBits;

static Board as_white_sees_it(const Encoding *encoding) {
    return encoding->turning ? turned_board(&encoding->board) : encoding->board;
}

static PieceBits piece_bits(const Board *board) {
    const Bitboard bishops = board->diagonals & ~board->straights;
    return (PieceBits){
        .ones = board->pawns | board->diagonals,
        .twos = board->knights | bishops | board->kings,
        .fours = board->straights | board->kings,
        .black = board->enemy,
    };
}

/* Eight squares as a byte each, file a lowest. */
static uint64_t read_rank(const arb_piece *squares) {
    uint64_t bytes;
    memcpy(&bytes, squares, sizeof bytes);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bytes = turned(bytes);
#endif
    return bytes;
}

static void write_rank(arb_piece *squares, uint64_t bytes) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bytes = turned(bytes);
#endif
    memcpy(squares, &bytes, sizeof bytes);
}

/* The lowest bit of each byte, as one byte. */
static Bitboard gather(uint64_t bytes) {
    return (bytes & FILE_A) * H1_TO_A8 >> 56;
}

/* The reverse of gather, but with the bytes in the opposite order. */
static uint64_t scatter(Bitboard rank) {
    return ((rank & RANK_1) * A1_TO_H8 & FILE_H) >> 7;
}

static Bitboard bit_or_none(arb_square square) {
    return square == ARB_NO_SQUARE ? 0 : bit(square);
}

static arb_square first_or_none(Bitboard set) {
    return set ? (arb_square)first(set) : ARB_NO_SQUARE;
}

void arb_bitboard_load(arb_state *state, const arb_position *position) {
    PieceBits bits = {0};
    for (Square start = 0; start < 64; start += 8) {
        const uint64_t bytes = read_rank(position->board + start);
        bits.ones |= gather(bytes) << start;
        bits.twos |= gather(bytes >> 1) << start;
        bits.fours |= gather(bytes >> 2) << start;
        bits.black |= gather(bytes >> 3) << start;
    }
    Board board = {
        .own = (bits.ones | bits.twos | bits.fours) & ~bits.black,
        .enemy = bits.black,
        .pawns = bits.ones & ~bits.twos & ~bits.fours,
        .knights = bits.twos & ~bits.ones & ~bits.fours,
        .diagonals = bits.ones & (bits.twos | bits.fours),
        .straights = bits.fours & ~bits.twos,
        .kings = bits.fours & bits.twos,
        .rights = bit_or_none(position->en_passant),
    };
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        board.rights |= bit_or_none(position->castling[color][ARB_QUEENSIDE]) |
                        bit_or_none(position->castling[color][ARB_KINGSIDE]);

    const bool black = position->turn == ARB_BLACK;
    *(Encoding *)state->encoding = (Encoding){
        .board = black ? turned_board(&board) : board,
        .halfmove_clock = position->halfmove_clock,
        .fullmove_number = position->fullmove_number,
        .turning = black ? BLACK_TURNING : 0,
        .chess960 = position->chess960,
    };
}

static void store_castling(Bitboard rooks, Bitboard king, arb_square wings[2]) {
    wings[ARB_QUEENSIDE] = first_or_none(rooks & (king - 1));
    wings[ARB_KINGSIDE] = first_or_none(rooks & ~(king - 1));
}

void arb_bitboard_store(const arb_state *state, arb_position *position) {
    const Encoding *encoding = encoding_of(state);
    const Board board = as_white_sees_it(encoding);
    const PieceBits bits = piece_bits(&board);
    for (Square start = 0; start < 64; start += 8)
        write_rank(position->board + start,
                   turned(scatter(bits.ones >> start) | scatter(bits.twos >> start) << 1 |
                          scatter(bits.fours >> start) << 2 | scatter(bits.black >> start) << 3));
    store_castling(board.rights & RANK_1, board.kings & board.own, position->castling[ARB_WHITE]);
    store_castling(board.rights & RANK_8, board.kings & board.enemy, position->castling[ARB_BLACK]);
    position->en_passant = first_or_none(board.rights & (RANK_3 | RANK_6));
    position->turn = encoding->turning ? ARB_BLACK : ARB_WHITE;
    position->chess960 = encoding->chess960;
    position->reserved = 0;
    position->halfmove_clock = encoding->halfmove_clock;
    position->fullmove_number = encoding->fullmove_number;
}

arb_piece arb_bitboard_piece_on(const arb_state *state, arb_square square) {
    const Board board = as_white_sees_it(encoding_of(state));
    const PieceBits bits = piece_bits(&board);
    return (arb_piece)((bits.ones >> square & 1) | (bits.twos >> square & 1) << 1 |
                       (bits.fours >> square & 1) << 2 | (bits.black >> square & 1) << 3);
}
