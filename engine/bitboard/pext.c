/* The path for x86-64 with BMI2. */
#include "engine/bitboard/paths.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#define USE_PEXT
BEGIN_TARGET("popcnt,bmi,bmi2")
#include "engine/bitboard/path.h"
END_TARGET

const arb_backend arb_bitboard_pext = PATH("pext", path_count, NULL);
#endif
