/* From the neutral position to the bitboard encoding, and back for one square. */
#include "engine/bitboard/board.h"

#include <string.h>

/* The lowest bit of each byte, as one byte. */
static Bitboard gather(uint64_t bytes) {
    return (bytes & FILE_A) * H1_TO_A8 >> 56;
}

static Bitboard bit_or_none(arb_square square) {
    return square == ARB_NO_SQUARE ? 0 : bit(square);
}

void arb_bitboard_load(arb_state *state, const arb_position *position) {
    PieceBits bits = {0};
    for (Square start = 0; start < 64; start += 8) {
        uint64_t bytes;
        memcpy(&bytes, position->board + start, sizeof bytes);
        bytes = little_endian(bytes);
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

arb_piece arb_bitboard_piece_on(const arb_state *state, arb_square square) {
    const PieceBits bits = piece_bits(encoding_of(state));
    square ^= encoding_of(state)->turning & 63;
    return (arb_piece)((bits.ones >> square & 1) | (bits.twos >> square & 1) << 1 |
                       (bits.fours >> square & 1) << 2 | (bits.black >> square & 1) << 3);
}
