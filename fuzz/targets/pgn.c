/* Bytes as a file of games, in any encoding. */
#include "fuzz/target.h"

#include "harness/support/memory.h"

#include <arbiter/pgn.h>

#include <string.h>

static void add_to_text(void *text, const char *bytes, size_t size) {
    text_add_bytes(text, bytes, size);
}

/* Writes the games that have no problems, and adds their moves and last positions to `play`. */
static void rewrite(const Text *from, const arb_pgn_options *options, Text *to, Text *play) {
    arb_input *input = arb_input_from_memory(text_string(from), from->length);
    arb_pgn_reader *reader = input ? arb_pgn_open(input, options) : NULL;
    if (!reader)
        out_of_memory();
    for (const arb_pgn_game *game; (game = arb_pgn_next(reader));) {
        if (game->problem_count > 0 || game->number == 0)
            continue;
        arb_pgn_write(game, ARB_ENGLISH, add_to_text, to);
        char fen[ARB_FEN_SIZE];
        for (size_t i = 0; i < game->item_count; i++)
            if (game->items[i].kind == ARB_PGN_MOVE)
                text_printf(play, "%u ", game->items[i].move);
        text_printf(play, "%s\n", arb_fen_write(&game->end, fen));
    }
    arb_pgn_close(reader);
    arb_input_free(input);
}

static void round_trip(const uint8_t *bytes, size_t size) {
    static const arb_pgn_options english = {.has_language = true, .language = ARB_ENGLISH};
    Text files[3] = {{0}};
    Text plays[2] = {{0}};
    if (size > 0)
        text_add_bytes(&files[0], (const char *)bytes, size);
    rewrite(&files[0], NULL, &files[1], &plays[0]);
    rewrite(&files[1], &english, &files[2], &plays[1]);
    if (strcmp(text_string(&plays[0]), text_string(&plays[1])) != 0)
        fuzz_fail("pgn-round-trip", "other games are read back from: %s", text_string(&files[1]));
    for (size_t i = 0; i < COUNT_OF(files); i++)
        text_free(&files[i]);
    for (size_t i = 0; i < COUNT_OF(plays); i++)
        text_free(&plays[i]);
}

void fuzz_pgn(const uint8_t *bytes, size_t size) {
    fuzz_read_file(bytes, size);
    round_trip(bytes, size);
}
