/* Our own rules, offered to others' tools: as a plugin's table and as a UCI engine. */
#ifndef HARNESS_SERVE_REFERENCE_H
#define HARNESS_SERVE_REFERENCE_H

#include <arbiter/plugin.h>
#include <arbiter/state.h>

#include <stdio.h>

/* The backend holds for every game that is created from now on, in any thread. */
const arb_plugin *reference_plugin(const arb_backend *backend);

/* Answers each line of `input` until it ends or says `quit`. */
void reference_serve_uci(const arb_backend *backend, FILE *input, FILE *output);

#endif
