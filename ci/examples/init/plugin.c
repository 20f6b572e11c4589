/* The plugin through which Arbiter calls your code. It compiles as C and as C++.
 *
 * Fill in load, moves and play, and run `arbiter check`. Then fill in the others that your code
 * offers, and add each to the table at the end: whatever is in the table gets checked.
 * Begin with undo or perft: without both, each position of a count means playing the game again.
 * <arbiter/plugin.h> lists more. A process holds one game, so global variables will do. */
#include <arbiter/plugin.h>

#include <stdio.h>
#include <string.h>

/* Set up the position. Fill your attack tables on the first call, if your main() does that. */
static arb_plugin_result plugin_load(void *game, const char *fen, int chess960) {
    (void)game, (void)fen, (void)chess960;
    return ARB_PLUGIN_UNSUPPORTED;
}

/* Write the legal moves with spaces between them: "e2e4 e7e8q e1g1". */
static arb_plugin_result plugin_moves(void *game, char *text, size_t size) {
    (void)game;
    snprintf(text, size, "%s", "");
    return ARB_PLUGIN_UNSUPPORTED;
}

/* Play one move, written as above. A game can have 1,500 plies; `longest-game` lowers that. */
static arb_plugin_result plugin_play(void *game, const char *move) {
    (void)game, (void)move;
    return ARB_PLUGIN_UNSUPPORTED;
}

/* The others look like these:
 *
 *   undo(void *game)                                    takes back the last move
 *   perft(void *game, unsigned depth, uint64_t *nodes)  counts with your own loop; --base times it
 *   fen(void *game, char *text, size_t size)            writes the position
 *   key(void *game, char *text, size_t size)            writes the hash key, as one word
 *   status(void *game, char *text, size_t size)         writes "check:true checkmate:false"
 */
const arb_plugin *arb_plugin_entry(void) {
    static arb_plugin table;
    table.version = ARB_PLUGIN_VERSION;
    table.size = sizeof table;
    table.name = "my engine";
    table.flags = 0; /* ARB_PLUGIN_CHESS960, if `load` honours its last argument */
    table.load = plugin_load;
    table.moves = plugin_moves;
    table.play = plugin_play;
    return &table;
}
