/* Set-up positions: the moves and counts of the subject against the reference. */
#include "fuzz/target.h"

#include "harness/cases/fuzz_input.h"

void fuzz_positions(const uint8_t *bytes, size_t size) {
    Input input = {0};
    input_decode(bytes, size, targets[TARGET_POSITIONS].most_plies, &input);
    fuzz_judge(&input.test_case, input.depth, input.path);
    case_free(&input.test_case);
}
