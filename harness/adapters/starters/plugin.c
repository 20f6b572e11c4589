/* A starter plugin (docs/plugin.md). The three functions call libarbiter, so that it runs as it
 * stands: make them call your library instead.
 *
 *     cc -shared -fPIC plugin.c -o plugin.so $(pkg-config --cflags --libs arbiter)
 *     arbiter check --plugin ./plugin.so
 */
#include <arbiter/fen.h>
#include <arbiter/plugin.h>
#include <arbiter/uci.h>

#include <stdio.h>

static arb_state state;

static arb_plugin_result load(void *game, const char *fen, int chess960) {
    (void)game, (void)chess960;
    arb_position position;
    if (!arb_fen_read(fen, ARB_STANDARD, &position, NULL, NULL))
        return ARB_PLUGIN_REJECTED;
    arb_load_valid(&state, arb_mailbox(), &position);
    return ARB_PLUGIN_OK;
}

static arb_plugin_result moves(void *game, char *text, size_t size) {
    (void)game;
    arb_move_list legal;
    char move[ARB_UCI_SIZE];
    arb_legal_moves(&state, &legal);
    for (size_t i = 0, length = 0; i < legal.count; i++)
        length += (size_t)snprintf(text + length, size - length, "%s ",
                                   arb_uci_write(legal.moves[i], false, move));
    return ARB_PLUGIN_OK;
}

static arb_plugin_result play(void *game, const char *text) {
    (void)game;
    arb_move move;
    if (!arb_uci_read(&state, text, &move, NULL))
        return ARB_PLUGIN_REJECTED;
    arb_play(&state, move, &state);
    return ARB_PLUGIN_OK;
}

const arb_plugin *arb_plugin_entry(void) {
    static const arb_plugin plugin = {
        .version = ARB_PLUGIN_VERSION,
        .size = sizeof plugin,
        .name = "plugin starter",
        .load = load,
        .moves = moves,
        .play = play,
    };
    return &plugin;
}
