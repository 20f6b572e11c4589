/* Move sequences, which the subject plays itself. What it gets wrong on the way stays in its state,
 * and the mutator lengthens and shortens lines, so the last plies are enough to ask about. */
#include "fuzz/target.h"

#include "harness/campaign/input.h"

enum { PLIES_JUDGED = 3 };

void fuzz_moves(const uint8_t *bytes, size_t size) {
    Input input = {0};
    input_decode(bytes, size, targets[TARGET_MOVES].most_plies, &input);
    const size_t length = input.line.length;
    for (size_t ply = length < PLIES_JUDGED ? 0 : length - PLIES_JUDGED + 1; ply <= length; ply++) {
        input.line.length = ply;
        fuzz_judge(&input.line, 1, input.path);
    }
    case_free(&input.line);
}
