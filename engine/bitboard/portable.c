/* The path for any processor: magic multiplications, and no special instruction. */
#include "engine/bitboard/path.h"
#include "engine/bitboard/paths.h"

const arb_backend arb_bitboard_portable = PATH("portable", path_count, NULL);
