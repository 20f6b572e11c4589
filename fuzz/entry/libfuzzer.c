/* What only libFuzzer needs: its extra counters, and the mutator under the name that it calls. */
#include "fuzz/entry/entry.h"
#include "fuzz/mutator.h"

#include <stdlib.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

/* libFuzzer clears and reads them all for each input, so there are not many more than the cells
 * that a case can have. Any beyond that would share. */
enum { COUNTERS = 3072 };

__attribute__((used, aligned(64),
               section("__libfuzzer_extra_counters"))) static uint8_t counters[COUNTERS];

void entry_count_cell(uint16_t cell) {
    counters[cell % COUNTERS] = 1;
}

/* Now and then libFuzzer's own changes, which know no chess and so have no blind spot of ours. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    static bool decided;
    static size_t most_plies;
    if (!decided && !getenv(NO_MUTATOR_VARIABLE))
        most_plies = targets[entry_target()].most_plies;
    decided = true;
    Random random = random_stream(seed, 0);
    if (most_plies == 0 || random_one_in(&random, 8))
        return LLVMFuzzerMutate(bytes, size, capacity);
    return mutate_input(bytes, size, capacity, most_plies, &random);
}
