#include "reports/test_steps.h"

#include "harness/questions/position.h"

#include <arbiter/san.h>
#include <arbiter/uci.h>

#include <string.h>

bool is_word(const char *text, const char *word) {
    return text && strcmp(text, word) == 0;
}

const char *bare_phrase(Script *script, const char *name) {
    return phrase(script, name, NULL, NULL);
}

void add_moves(Script *script, const Case *test_case, size_t first, size_t end) {
    const bool in_san = !script_has(script, "play");
    Text moves = {0};
    arb_state state;
    case_state_at(test_case, first, arb_bitboard(), &state);
    for (size_t ply = first; ply < end; ply++) {
        const arb_move move = test_case->moves[ply];
        char text[ARB_SAN_SIZE];
        text_printf(&moves, "%s%s", moves.length ? " " : "",
                    in_san ? arb_san_write(&state, move, ARB_ENGLISH, text)
                           : arb_uci_write(move, test_case->start.chess960, text));
        arb_play(&state, move, &state);
    }
    if (moves.length > 0)
        step(script, in_san ? "playsan" : "play", quoted(script, moves.data), NULL);
    text_free(&moves);
}

void add_set_up(Script *script, const Case *test_case, size_t plies) {
    char fen[ARB_FEN_SIZE];
    step(script, test_case->start.chess960 ? "load960" : "load",
         quoted(script, case_fen(test_case, fen)), NULL);
    add_moves(script, test_case, 0, plies);
}

void add_witness(Script *script, const Finding *finding) {
    add_set_up(script, &finding->witness, finding->witness.length);
}

void add_expectation(Script *script, bool holds, const char *expression) {
    step(script, holds ? "true" : "false", expression, NULL);
}

void add_listed_move(Script *script, const char *list, const char *move, bool is_listed) {
    const char *item = quoted(script, move);
    if (script_has(script, "move"))
        item = phrase(script, "move", item, NULL);
    add_expectation(script, is_listed, phrase(script, "has", bare_phrase(script, list), item));
}

/* As many fields as the library writes. After a failure, nothing is expected but an answer. */
void add_expected_fen(Script *script, const Finding *finding) {
    const FenFields expected = split_fen(finding->expected ? finding->expected : "");
    const int written = *bare_phrase(script, "fields") - '0';
    Text fen = {0};
    for (int field = 0; field < expected.count && field < written; field++)
        text_printf(&fen, "%s%s", field ? " " : "", expected.fields[field]);
    step(script, strchr(expected.fields[0], '/') ? "equal" : "evaluate", bare_phrase(script, "fen"),
         quoted(script, fen.data));
    text_free(&fen);
}
