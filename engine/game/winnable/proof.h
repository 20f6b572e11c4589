/* Proofs without search that a side will never mate; docs/contributing/winnable-proofs.md says why
 * they are sound. They speak of the positions after one move or more: the caller looks for mate on
 * the board. */
#ifndef ENGINE_GAME_WINNABLE_PROOF_H
#define ENGINE_GAME_WINNABLE_PROOF_H

#include "engine/game/winnable/board.h"

typedef struct {
    arb_piece_type type;
    Squares start;
    Squares reach; /* every square on which it may ever stand, and perhaps more */
} Unit;

/* What holds in every position that can follow, stalemates aside. */
typedef struct {
    Squares walls;      /* pieces that never move and are never captured */
    Squares guarded[2]; /* by colour: what its walls attack, whatever else happens */
    Unit units[2][64];  /* by colour, the king first */
    int unit_count[2];
    bool king_alone[2]; /* by colour: its every move is a step of its king, and nobody castles */
    arb_color turn;
} Confines;

/* False when nothing can be said, as when a pawn may promote. */
bool arb_confine(const Board *board, Confines *confines);

/* False only if no arrangement of the pieces within their confines is mate. */
bool arb_mate_fits(const Confines *confines, arb_color winner);

bool arb_lacks_material(const Board *board, arb_color winner);

/* All of the above together. */
bool arb_never_mates(const Board *board, arb_color winner);

#endif
