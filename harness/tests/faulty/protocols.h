/* The ways to talk to the faulty engine. Those that talk return the exit status. */
#ifndef FAULTY_PROTOCOLS_H
#define FAULTY_PROTOCOLS_H

#include <stdbool.h>
#include <string.h>

#include "arbiter/plugin.h"

extern const arb_plugin faulty_plugin;

/* What follows `word` at the start of `line`, or NULL. */
static inline char *after(char *line, const char *word) {
    const size_t length = strlen(word);
    if (strncmp(line, word, length) != 0 || (line[length] && line[length] != ' '))
        return NULL;
    return line + length + strspn(line + length, " ");
}

typedef enum {
    MODE_UCI,         /* as Stockfish talks */
    MODE_BARE,        /* `perft N` and only a total in place of `go perft N` */
    MODE_SEARCH,      /* no perft, but a search */
    MODE_SEARCHMOVES, /* the same, and it honours `searchmoves` */
    MODE_TRUSTING, /* as MODE_SEARCH, but the moves of `position` are played without its faults */
    UCI_MODES
} UciMode;

int speak_uci(UciMode mode);

/* docs/adapter.md */
int speak_adapter(void);

/* One question in perftree's form. `moves` may be NULL, and is cut into words. */
int answer_script(const char *depth, const char *fen, char *moves);

#endif
