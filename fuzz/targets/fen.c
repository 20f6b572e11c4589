/* Text as a FEN, and as a file of EPD lines. */
#include "fuzz/target.h"

#include "harness/support/memory.h"

#include <arbiter/position.h>

#include <stdlib.h>
#include <string.h>

/* Whatever is accepted, both backends must be able to play. */
static void read_as(const char *text, arb_variant variant) {
    Case test_case = {0};
    arb_error error = {0};
    const char *rest = NULL;
    if (!arb_fen_read(text, variant, &test_case.start, &rest, &error)) {
        if (error.code == ARB_OK || strlen(error.message) == 0)
            fuzz_fail("fen-unexplained", "%s", text);
        return;
    }
    if (rest < text || rest > text + strlen(text))
        fuzz_fail("fen-rest", "%s", text);
    fuzz_round_trip_fen(&test_case.start);
    arb_is_ordinary(&test_case.start, &error);
    if (variant == ARB_INFER_CHESS960)
        fuzz_judge(&test_case, 1, 0);
}

void fuzz_fen(const uint8_t *bytes, size_t size) {
    static const arb_variant variants[] = {ARB_STANDARD, ARB_CHESS960, ARB_INFER_CHESS960};
    char *text = fuzz_string(bytes, size);
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        read_as(text, variants[i]);
    free(text);
    fuzz_read_file(bytes, size);
}
