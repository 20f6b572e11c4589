/* What a bishop or a rook attacks. A line's occupied squares are gathered into a table index, by
 * PEXT where the path defines USE_PEXT and by a magic multiplication elsewhere. */
#ifndef ENGINE_BITBOARD_SLIDERS_H
#define ENGINE_BITBOARD_SLIDERS_H

#include "engine/bitboard/bits.h"

/* For a line with at most one square on each file. */
INLINE Bitboard across_files(Square from, Bitboard line, Bitboard occupied) {
    return GEOMETRY.on_every_rank[from & 7][(occupied & line) * FILE_B >> 58] & line;
}

INLINE Bitboard along_rank(Square from, Bitboard occupied) {
    const unsigned rank_start = from & 56;
    return (GEOMETRY.on_every_rank[from & 7][occupied >> rank_start >> 1 & 63] & RANK_1)
           << rank_start;
}

INLINE Bitboard along_file(Square from, Bitboard occupied) {
    const unsigned file = from & 7;
#ifdef USE_PEXT
    const Bitboard inner = _pext_u64(occupied, (FILE_A & ~RANK_1 & ~RANK_8) << file);
    return _pdep_u64(GEOMETRY.on_every_rank[from >> 3][inner], FILE_A << file);
#else
    const Bitboard c2_to_h7 = UINT64_C(0x0080402010080400);
    return GEOMETRY.on_file_a[from >> 3][(occupied >> file & FILE_A) * c2_to_h7 >> 58] << file;
#endif
}

INLINE Bitboard bishop_attacks(Square from, Bitboard occupied) {
    return across_files(from, GEOMETRY.rising[from], occupied) |
           across_files(from, GEOMETRY.falling[from], occupied);
}

INLINE Bitboard rook_attacks(Square from, Bitboard occupied) {
    return along_rank(from, occupied) | along_file(from, occupied);
}

#endif
