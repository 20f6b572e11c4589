/* The paths for x86-64 with AVX2 and BMI2. They do without PEXT, which is slow before Zen 3. */
#include "engine/bitboard/paths.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#define USE_AVX2
BEGIN_TARGET("popcnt,bmi,bmi2,avx2")
#include "engine/bitboard/batch.h"

static uint64_t count_every_reply(const arb_state *state, unsigned depth) {
    return count_in_batches(state, depth, false);
}

static uint64_t count_reusing_replies(const arb_state *state, unsigned depth) {
    return count_in_batches(state, depth, true);
}

static void count_every_reply_of(const arb_state *const states[], size_t how_many,
                                 uint64_t counts[]) {
    count_states(states, how_many, counts, false);
}

static void count_reusing_replies_of(const arb_state *const states[], size_t how_many,
                                     uint64_t counts[]) {
    count_states(states, how_many, counts, true);
}
END_TARGET

const arb_backend arb_bitboard_avx2 = PATH("avx2", count_every_reply, count_every_reply_of);
const arb_backend arb_bitboard_avx2_reuse =
    PATH("avx2-reuse", count_reusing_replies, count_reusing_replies_of);
#endif
