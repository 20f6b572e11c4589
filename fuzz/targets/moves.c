/* Move sequences, which the subject plays itself. Our own backends are compared at every ply. What
 * a plugin gets wrong on the way stays in its state, and the mutator lengthens and shortens lines,
 * so the end is enough to ask about. */
#include "fuzz/target.h"

#include "harness/cases/fuzz_input.h"

void fuzz_moves(const uint8_t *bytes, size_t size) {
    Input input = {0};
    input_decode(bytes, size, targets[TARGET_MOVES].most_plies, &input);
    fuzz_judge(&input.test_case, 1, input.path);
    case_free(&input.test_case);
}
