/* The half of the avx512 path that counts replies. Its other half is in avx2.c. */
#include "engine/bitboard/paths.h"

#ifdef __x86_64__
#include <immintrin.h>

#define USE_AVX512
BEGIN_TARGET("avx512f,avx512bw,avx512dq,avx512bitalg")
#include "engine/bitboard/tally.h"

void arb_bitboard_sum_replies_avx512(Queue *queue) {
    sum_replies(queue);
}
END_TARGET
#endif
