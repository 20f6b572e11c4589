/* Writing a legal move in other ways: spellings, which still name it, and slips, which do not. */
#ifndef HARNESS_CASES_GENERATE_MOVE_TEXT_H
#define HARNESS_CASES_GENERATE_MOVE_TEXT_H

#include "harness/support/random.h"

#include <arbiter/san.h>

typedef enum { NOTATION_SAN, NOTATION_COORDINATES } Notation;

typedef enum {
#define SPELLING(name, ...) SPELLING_##name,
#include "harness/cases/generate/spellings.def"
#undef SPELLING
    SPELLING_COUNT
} MoveSpelling;

typedef struct {
    const char *id;
    Notation notation;
    const char *game, *example; /* in SAN: moves from the start position, and one to spell */
    const char *sample;         /* that move, so spelt */
} SpellingInfo;

const SpellingInfo *spelling_info(MoveSpelling spelling);

/* A legal move, with what its spellings are made from. */
typedef struct {
    arb_move move;
    arb_piece_type mover;
    bool chess960;
    char standard[ARB_SAN_SIZE];
    char own[ARB_SAN_SIZE]; /* starts as `standard`; rewrite it in the subject's manner */
} WrittenMove;

WrittenMove written_move(const arb_state *state, bool chess960, arb_move move);

/* False if that spelling is not for such a move. */
bool move_spell(const WrittenMove *written, MoveSpelling spelling, char text[ARB_SAN_SIZE]);

/* A text one slip away from the move. It may by chance name another legal move. */
void move_misspell(const WrittenMove *written, Notation notation, Random *random,
                   char text[ARB_SAN_SIZE]);

#endif
