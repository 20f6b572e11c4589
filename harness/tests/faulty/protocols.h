/* The ways to talk to the faulty engine. Each returns the exit status. */
#ifndef FAULTY_PROTOCOLS_H
#define FAULTY_PROTOCOLS_H

#include <stdbool.h>

/* As Stockfish talks or, if `bare`, with `perft N` and only a total in place of `go perft N`. */
int speak_uci(bool bare);

/* One question in perftree's form. `moves` may be NULL, and is cut into words. */
int answer_script(const char *depth, const char *fen, char *moves);

#endif
