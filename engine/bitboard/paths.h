/* The paths that this build has. dispatch.c offers those that the processor runs. */
#ifndef ENGINE_BITBOARD_PATHS_H
#define ENGINE_BITBOARD_PATHS_H

#include "engine/core/backend.h"

extern const arb_backend arb_bitboard_portable;

#ifdef __x86_64__
extern const arb_backend arb_bitboard_pext, arb_bitboard_avx2, arb_bitboard_avx2_reuse,
    arb_bitboard_avx512;

/* The functions between these two may use the named instructions. */
#define PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#define BEGIN_TARGET(features)                                                                     \
    PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define END_TARGET PRAGMA(clang attribute pop)
#else
#define BEGIN_TARGET(features) PRAGMA(GCC push_options) PRAGMA(GCC target(features))
#define END_TARGET PRAGMA(GCC pop_options)
#endif
#endif

#endif
