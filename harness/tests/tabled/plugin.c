/* The table-driven engine behind the plugin ABI. */
#include "board.h"

#include <arbiter/plugin.h>

static Board board;

static arb_plugin_result load(void *game, const char *fen, int chess960) {
    (void)game, (void)chess960;
    read_fen(&board, fen);
    return ARB_PLUGIN_OK;
}

static arb_plugin_result list_moves(void *game, char *text, size_t size) {
    (void)game, (void)size;
    Move moves[MOST_MOVES];
    const int count = legal_moves(&board, moves);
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
