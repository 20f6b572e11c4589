/* What sets off a forfeit. Shrinking takes from a dialogue all that the fault can do without,
 * so whatever is still unusual in it explains the fault. */
#ifndef HARNESS_REFEREE_CIRCUMSTANCES_H
#define HARNESS_REFEREE_CIRCUMSTANCES_H

#include "harness/referee/player.h"

typedef enum { BY_COMMAND, BY_POSITION, BY_PAST, ASPECTS } Aspect;

typedef enum {
    OF_ANY_FAULT, /* a fault in generating or making moves could need it too */
    OF_SEARCH,
    WHOLE_CAUSE,  /* whatever else is unusual is so by chance */
    OUTSIDE_GAMES /* the same, and no game has it, so the fault is only advice */
} Scope;

typedef struct Witness Witness;

typedef struct {
    Aspect aspect;
    Scope scope;
    const char *id;
    bool (*holds)(const Witness *witness);
    const char *words; /* to follow an objection's summary */
} Circumstance;

/* For each aspect, the first that holds, or NULL. */
typedef struct {
    const Circumstance *of[ASPECTS];
} Circumstances;

Circumstances circumstances_of(const Player *player, const Dialogue *dialogue,
                               const Objection *objection);

/* Whether the dialogue has all the circumstances that `known` names. */
bool circumstances_cover(const Circumstances *known, const Player *player, const Dialogue *dialogue,
                         const Objection *objection);

/* A position with nothing special about it. */
arb_position ordinary_position(arb_color turn);

#endif
