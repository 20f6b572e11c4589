/* Text as a FEN, if it begins with one, and then moves in any notation and language. */
#include "fuzz/target.h"

#include <arbiter/position.h>
#include <arbiter/san.h>
#include <arbiter/uci.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_MOVES = 24 };

/* ARB_NO_MOVE if no language reads it. */
static arb_move read_move(const arb_state *state, const char *word) {
    arb_move found = ARB_NO_MOVE;
    arb_uci_read(state, word, &found, NULL);
    const unsigned languages = arb_move_languages(word);
    for (int language = 0; language < ARB_LANGUAGE_COUNT; language++) {
        arb_move move;
        arb_error error = {0};
        if (!arb_move_read(state, word, (arb_language)language, &move, &error)) {
            if (error.code == ARB_OK || strlen(error.message) == 0)
                fuzz_fail("move-unexplained", "%s", word);
            continue;
        }
        if (!arb_is_legal(state, move))
            fuzz_fail("move-illegal", "%s was read as an illegal move", word);
        if (!(languages >> language & 1))
            fuzz_fail("move-language", "%s was read in a language that it is not in", word);
        found = move;
    }
    return found;
}

void fuzz_san(const uint8_t *bytes, size_t size) {
    char *text = fuzz_string(bytes, size);
    arb_position start;
    const char *rest;
    if (!arb_fen_read(text, ARB_INFER_CHESS960, &start, &rest, NULL)) {
        start = arb_start_position();
        rest = text;
    }
    arb_state state;
    arb_load_valid(&state, arb_bitboard(), &start);
    for (int count = 0; count < MOST_MOVES && *(rest += strspn(rest, " \n")); count++) {
        const size_t length = strcspn(rest, " \n");
        char *word = fuzz_string((const uint8_t *)rest, length);
        const arb_move move = read_move(&state, word);
        if (move != ARB_NO_MOVE) {
            fuzz_round_trip_move(&state, move);
            arb_play(&state, move, &state);
        }
        free(word);
        rest += length;
    }
    free(text);
}
