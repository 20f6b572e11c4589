/* A small seeded generator (SplitMix64) that gives the same numbers on every machine. */
#ifndef HARNESS_SUPPORT_RANDOM_H
#define HARNESS_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
    uint64_t value = random->state += 0x9e3779b97f4a7c15u;
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9u;
    value = (value ^ value >> 27) * 0x94d049bb133111ebu;
    return value ^ value >> 31;
}

/* An independent stream for each pair, so that work can be split without changing it. */
static inline Random random_stream(uint64_t seed, uint64_t index) {
    Random random = {seed};
    random.state = random_next(&random) ^ index;
    random.state = random_next(&random);
    return random;
}

/* From 0 to bound - 1. */
static inline int random_below(Random *random, int bound) {
    return (int)((random_next(random) >> 32) * (uint64_t)bound >> 32);
}

static inline int random_between(Random *random, int least, int most) {
    return least + random_below(random, most - least + 1);
}

static inline bool random_one_in(Random *random, int chances) {
    return random_below(random, chances) == 0;
}

#endif
