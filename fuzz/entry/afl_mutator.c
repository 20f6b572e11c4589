/* The mutator as a library for AFL_CUSTOM_MUTATOR_LIBRARY: AFL++ runs it in its own process, and
 * ignores LLVMFuzzerCustomMutator. */
#include "fuzz/mutator.h"
#include "harness/campaign/targets.h"
#include "harness/support/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Random random;
    const TargetInfo *target;
    uint8_t *bytes; /* the last mutant */
    size_t size;
    unsigned mutants; /* of the present input */
} Mutator;

#pragma GCC visibility push(default)
Mutator *afl_custom_init(void *afl, unsigned seed);
size_t afl_custom_fuzz(Mutator *mutator, const uint8_t *bytes, size_t size, uint8_t **out,
                       const uint8_t *other, size_t other_size, size_t capacity);
unsigned afl_custom_fuzz_count(Mutator *mutator, const uint8_t *bytes, size_t size);
void afl_custom_deinit(Mutator *mutator);
#pragma GCC visibility pop

Mutator *afl_custom_init(void *afl, unsigned seed) {
    (void)afl;
    const char *name = getenv(TARGET_VARIABLE);
    const Target target =
        target_named(name ? name : "") == TARGET_POSITIONS ? TARGET_POSITIONS : TARGET_MOVES;
    Mutator *mutator = allocate(1, sizeof *mutator);
    *mutator = (Mutator){random_stream(seed, 0), &targets[target],
                         .bytes = allocate(targets[target].most_bytes, 1)};
    return mutator;
}

/* Left to itself, AFL++ stays on one input for as long as that gives new coverage, which in a
 * move generator is minutes. With many fewer, it spends its time in choosing the next input. */
unsigned afl_custom_fuzz_count(Mutator *mutator, const uint8_t *bytes, size_t size) {
    enum { MUTANTS_OF_ONE_INPUT = 256 };
    (void)bytes, (void)size;
    mutator->mutants = 0;
    return MUTANTS_OF_ONE_INPUT;
}

/* AFL++ offers the same input each time. As libFuzzer does, a few mutants in a row build on one
 * another instead. */
size_t afl_custom_fuzz(Mutator *mutator, const uint8_t *bytes, size_t size, uint8_t **out,
                       const uint8_t *other, size_t other_size, size_t capacity) {
    enum { MUTANTS_IN_A_ROW = 4 };
    (void)other;
    (void)other_size;
    const TargetInfo *target = mutator->target;
    capacity = capacity < target->most_bytes ? capacity : target->most_bytes;
    if (mutator->mutants++ % MUTANTS_IN_A_ROW == 0) {
        mutator->size = size < capacity ? size : capacity;
        memcpy(mutator->bytes, bytes, mutator->size);
    }
    mutator->size =
        mutate_input(mutator->bytes, mutator->size, capacity, target->most_plies, &mutator->random);
    *out = mutator->bytes;
    return mutator->size;
}

void afl_custom_deinit(Mutator *mutator) {
    free(mutator->bytes);
    free(mutator);
}
