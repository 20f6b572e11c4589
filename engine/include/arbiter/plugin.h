/* The plugin ABI: a shared library that puts a move generator on trial, for
 * `arbiter check --plugin LIB`. This header stands alone, and a plugin links nothing of Arbiter's.
 * All strings belong to the side that passes them, and last for the call. */
#ifndef ARBITER_PLUGIN_H
#define ARBITER_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Changes only if old plugins would break. New members go at the end of arb_plugin. */
#define ARB_PLUGIN_VERSION 1

typedef enum {
    ARB_PLUGIN_OK,
    ARB_PLUGIN_UNSUPPORTED,
    ARB_PLUGIN_REJECTED, /* the FEN or move was refused; a refused move changes nothing */
    ARB_PLUGIN_THREW     /* an error that should not have happened */
} arb_plugin_result;

/* Bits of arb_plugin.flags. Without the last three, only valid input is ever given. */
enum {
    ARB_PLUGIN_CHESS960 = 1,
    ARB_PLUGIN_CHECKS_MOVES = 2, /* `play` rejects illegal moves */
    ARB_PLUGIN_CHECKS_SAN = 4,   /* `play_san` rejects illegal and ambiguous moves */
    ARB_PLUGIN_CHECKS_FENS = 8   /* `load` rejects invalid positions */
};

/* The least `size` of every `text` below, which gets a string that ends with a NUL. */
enum { ARB_PLUGIN_TEXT_SIZE = 32768 };

/* `load`, `moves` and `play` are required; any other function may be NULL. */
typedef struct {
    uint32_t version; /* ARB_PLUGIN_VERSION */
    uint32_t size;    /* sizeof(arb_plugin) */
    const char *name;
    uint64_t flags;

    /* Makes the `game` that the other functions get. Without it they get NULL, and may keep the
     * game in globals: a process holds one game and calls from one thread. */
    void *(*create)(void);
    void (*destroy)(void *game);

    /* Starts a new game. */
    arb_plugin_result (*load)(void *game, const char *fen, int chess960);

    /* The legal moves in coordinates, with spaces between them: "e2e4 e7e8q e1g1". */
    arb_plugin_result (*moves)(void *game, char *text, size_t size);

    /* Plays one move, written as `moves` writes it. */
    arb_plugin_result (*play)(void *game, const char *move);

    /* Takes back the last move. */
    arb_plugin_result (*undo)(void *game);

    /* Counts the move sequences of `depth` plies (at least 1) and leaves the game as it was.
     * Without it, Arbiter counts through `moves`, `play`, and `undo` or `load`. */
    arb_plugin_result (*perft)(void *game, unsigned depth, uint64_t *nodes);

    /* The FEN, or its leading fields. */
    arb_plugin_result (*fen)(void *game, char *text, size_t size);

    /* The legal moves in SAN, each with its coordinates if known: "Nf3:g1f3 e4:e2e4". */
    arb_plugin_result (*san)(void *game, char *text, size_t size);

    arb_plugin_result (*play_san)(void *game, const char *san);

    /* Any of the statuses in docs/adapter.md: "check:true checkmate:false". */
    arb_plugin_result (*status)(void *game, char *text, size_t size);

    /* Its hash key, or any one word that stands for the position. */
    arb_plugin_result (*key)(void *game, char *text, size_t size);

    /* Its own test of its own state: ARB_PLUGIN_THREW, with the reason as `text`, if that fails. */
    arb_plugin_result (*verify)(void *game, char *text, size_t size);

    /* Replaces the game, in place, by its clone or by what it packed and unpacked. */
    arb_plugin_result (*copy)(void *game);

    /* Edit the board: put(game, 'Q', "e1") replaces whatever stands there. An edit that leaves an
     * invalid board may be rejected, and then changes nothing. */
    arb_plugin_result (*put)(void *game, char piece, const char *square);
    arb_plugin_result (*remove)(void *game, const char *square);

    /* The legal moves that capture, and those that give check, written as `moves` writes them. */
    arb_plugin_result (*captures)(void *game, char *text, size_t size);
    arb_plugin_result (*checks)(void *game, char *text, size_t size);

    /* Reads one game, of any length, and goes to the end of its main line. */
    arb_plugin_result (*readpgn)(void *game, const char *pgn);

    /* The game so far as PGN. */
    arb_plugin_result (*writepgn)(void *game, char *text, size_t size);
} arb_plugin;

/* The one symbol that a plugin exports. The table must last as long as the library is loaded. */
__attribute__((visibility("default"))) const arb_plugin *arb_plugin_entry(void);

#ifdef __cplusplus
}
#endif

#endif
