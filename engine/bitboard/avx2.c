/* The paths for x86-64 with AVX2 and BMI2. They do without PEXT, which is slow before Zen 3. */
#include "engine/bitboard/paths.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#define USE_AVX2
BEGIN_TARGET("popcnt,bmi,bmi2,avx2")
#include "engine/bitboard/batch.h"
#include "engine/bitboard/tally.h"

static void sum_replies_avx2(Queue *queue) {
    sum_replies(queue);
}

static const Counting EVERY_REPLY = {false, sum_replies_avx2};
static const Counting REUSING = {true, sum_replies_avx2};
static const Counting REUSING_WIDE = {true, arb_bitboard_sum_replies_avx512};

static uint64_t count_every_reply(const arb_state *state, unsigned depth) {
    return count_in_batches(state, depth, &EVERY_REPLY);
}

static void count_every_reply_of(const arb_state *const states[], size_t how_many,
                                 uint64_t counts[]) {
    count_states(states, how_many, counts, &EVERY_REPLY);
}

static uint64_t count_reusing(const arb_state *state, unsigned depth) {
    return count_in_batches(state, depth, &REUSING);
}

static void count_reusing_of(const arb_state *const states[], size_t how_many, uint64_t counts[]) {
    count_states(states, how_many, counts, &REUSING);
}

static uint64_t count_reusing_wide(const arb_state *state, unsigned depth) {
    return count_in_batches(state, depth, &REUSING_WIDE);
}

static void count_reusing_wide_of(const arb_state *const states[], size_t how_many,
                                  uint64_t counts[]) {
    count_states(states, how_many, counts, &REUSING_WIDE);
}
END_TARGET

const arb_backend arb_bitboard_avx2 = PATH("avx2", count_every_reply, count_every_reply_of);
const arb_backend arb_bitboard_avx2_reuse = PATH("avx2-reuse", count_reusing, count_reusing_of);
const arb_backend arb_bitboard_avx512 = PATH("avx512", count_reusing_wide, count_reusing_wide_of);
#endif
