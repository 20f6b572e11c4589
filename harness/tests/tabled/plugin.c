/* The table-driven engine behind the plugin ABI. */
#include "board.h"

#include <arbiter/plugin.h>

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MISHAP_AT = 3000 };

static Board board;

/* TABLED_MISHAP, which is "crash", "hang" or "wrong", happens once: in the first process to list so
 * many positions' moves, which leaves the file "mishap" behind. True if the list is to be wrong. */
static int has_mishap(void) {
    static unsigned lists;
    const char *mishap = ++lists == MISHAP_AT ? getenv("TABLED_MISHAP") : NULL;
    if (!mishap || open("mishap", O_CREAT | O_EXCL, 0600) < 0)
        return 0;
    if (strcmp(mishap, "crash") == 0)
        _exit(9);
    while (strcmp(mishap, "hang") == 0)
        pause();
    return 1;
}

static arb_plugin_result load(void *game, const char *fen, int chess960) {
    (void)game, (void)chess960;
    read_fen(&board, fen);
    return ARB_PLUGIN_OK;
}

static arb_plugin_result list_moves(void *game, char *text, size_t size) {
    (void)game, (void)size;
    Move moves[MOST_MOVES];
    const int count = legal_moves(&board, moves) - has_mishap();
    for (int i = 0; i < count; i++) {
        text = write_move(moves[i], text);
        *text++ = ' ';
    }
    *text = '\0';
    return ARB_PLUGIN_OK;
}

static arb_plugin_result play(void *game, const char *move) {
    (void)game;
    board = after_move(board, read_move(move));
    return ARB_PLUGIN_OK;
}

static arb_plugin_result count(void *game, unsigned depth, uint64_t *nodes) {
    (void)game;
    *nodes = perft(&board, depth);
    return ARB_PLUGIN_OK;
}

const arb_plugin *arb_plugin_entry(void) {
    static const arb_plugin plugin = {.version = ARB_PLUGIN_VERSION,
                                      .size = sizeof plugin,
                                      .name = "Tabled",
                                      .load = load,
                                      .moves = list_moves,
                                      .play = play,
                                      .perft = count};
    start_engine();
    return &plugin;
}
