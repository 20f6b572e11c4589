/* Raw bytes for a plugin's own readers of FEN, SAN and PGN. Bad text has no right answer but a
 * refusal, so these look for crashes, hangs and errors that should not have happened. */
#include "fuzz/target.h"

#include <arbiter/fen.h>
#include <arbiter/position.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_MOVES = 24 };

typedef struct {
    const arb_plugin *plugin;
    void *game;
} Reader;

static bool accepts(arb_plugin_result result, const char *text) {
    if (result == ARB_PLUGIN_THREW)
        fuzz_fail("reader-threw", "%s", text);
    return result == ARB_PLUGIN_OK;
}

/* What a reader accepts, the rest of the code must bear. */
static void use_game(const Reader *reader) {
    static char text[ARB_PLUGIN_TEXT_SIZE];
    reader->plugin->moves(reader->game, text, sizeof text);
    if (reader->plugin->fen)
        reader->plugin->fen(reader->game, text, sizeof text);
}

/* A plugin that does not promise to validate positions need not play on what it took. */
static void read_fen(const Reader *reader, const char *text) {
    const arb_plugin *plugin = reader->plugin;
    for (int chess960 = 0; chess960 <= !!(plugin->flags & ARB_PLUGIN_CHESS960); chess960++)
        if (accepts(plugin->load(reader->game, text, chess960), text) &&
            plugin->flags & ARB_PLUGIN_CHECKS_FENS)
            use_game(reader);
}

/* The moves follow a FEN if the text begins with an ordinary one. */
static void read_san(const Reader *reader, const char *text) {
    arb_position start;
    const char *rest;
    if (!arb_fen_read(text, ARB_STANDARD, &start, &rest, NULL) || !arb_is_ordinary(&start, NULL)) {
        start = arb_start_position();
        rest = text;
    }
    char fen[ARB_FEN_SIZE];
    if (reader->plugin->load(reader->game, arb_fen_write(&start, fen), 0) != ARB_PLUGIN_OK)
        return;
    for (int count = 0; count < MOST_MOVES && *(rest += strspn(rest, " \n")); count++) {
        const size_t length = strcspn(rest, " \n");
        char *word = fuzz_string((const uint8_t *)rest, length);
        if (accepts(reader->plugin->play_san(reader->game, word), word))
            use_game(reader);
        free(word);
        rest += length;
    }
}

static void read_pgn(const Reader *reader, const char *text) {
    if (reader->plugin->load(reader->game, ARB_START_FEN, 0) == ARB_PLUGIN_OK &&
        accepts(reader->plugin->readpgn(reader->game, text), text))
        use_game(reader);
}

bool fuzz_plugin_reads(const arb_plugin *plugin, Target target) {
    return target == TARGET_FEN || (target == TARGET_SAN && plugin->play_san) ||
           (target == TARGET_PGN && plugin->readpgn);
}

void fuzz_plugin_reader(const arb_plugin *plugin, void *game, Target target, const uint8_t *bytes,
                        size_t size) {
    static void (*const readers[TARGET_COUNT])(const Reader *, const char *) = {
        [TARGET_FEN] = read_fen, [TARGET_SAN] = read_san, [TARGET_PGN] = read_pgn};
    char *text = fuzz_string(bytes, size);
    readers[target](&(Reader){plugin, game}, text);
    free(text);
}
