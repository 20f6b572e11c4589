/* A backend has functions that listing, playing and counting moves never call: the piece on one
 * square, the moves to one square (for SAN), and the keys and batches of the perft table. This is a
 * backend that answers through those alone, so that the judge holds them to the reference too. */
#ifndef HARNESS_SUBJECTS_SHORTCUTS_H
#define HARNESS_SUBJECTS_SHORTCUTS_H

#include "engine/core/backend.h"

typedef struct {
    arb_backend backend;
    const arb_backend *(*base)(void);
} Shortcuts;

/* Those of arb_bitboard. A copy may be given another base. */
extern const Shortcuts BITBOARD_SHORTCUTS;

/* What the default subject stands for: each bitboard path, then the shortcuts, then NULL. */
const arb_backend *bitboard_on_trial(size_t index);

#endif
