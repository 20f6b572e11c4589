/* What the files that judge a step share. */
#ifndef HARNESS_REFEREE_HEARING_H
#define HARNESS_REFEREE_HEARING_H

#include "harness/referee/objection.h"
#include "harness/referee/truth.h"

typedef struct {
    const Step *step;
    const Outcome *outcome;
    const Setting *setting;
    Assessment *assessment;
    arb_game *game;  /* at the position searched; whoever plays on takes the moves back */
    Objection spare; /* takes a second objection of one kind */
} Hearing;

/* Raises an objection with this detail. */
__attribute__((format(printf, 3, 4))) Objection *object(Hearing *hearing, ObjectionKind kind,
                                                        const char *format, ...);

void objection_name_draw(Objection *objection, const Draw *draw);

typedef enum { MOVE_LEGAL, MOVE_CAPITAL, MOVE_MISSPELT, MOVE_NULL, MOVE_ILLEGAL } MoveReading;

/* Reads a move in the game as it stands. `move` is set for the first three readings. */
MoveReading read_engine_move(const Hearing *hearing, const char *text, arb_move *move);

/* Adds why the move is illegal, after a colon, and its Law. Gives the name of that reason. */
const char *add_illegality(const arb_position *position, const char *text, Objection *objection);

/* The `info` lines: their form and their PVs. Sets the assessment's `last`. */
void judge_info(Hearing *hearing);

/* The last score and the choice of move, against mates and draws. */
void judge_score(Hearing *hearing);

/* Limits, `stop`, `isready` and pondering. */
void judge_conduct(Hearing *hearing);

/* The answer to `uci`. */
void judge_greeting(Hearing *hearing);

#endif
