/* Explaining what a subject does with a move or a FEN that it is offered. */
#ifndef HARNESS_EXPLAIN_INPUT_H
#define HARNESS_EXPLAIN_INPUT_H

#include "harness/explain/evidence.h"

/* Sets the symptom and `e->input` if the text itself is what goes wrong, and not the move. */
bool gather_text(Evidence *e);

/* Whether both sides have rights that no one start position of Chess960 gives them. */
bool is_double_chess960(const arb_position *position);

/* Makes an offered FEN simpler. False if a plain question about its position fails too; that is
 * then the failing case. */
bool shrink_offered_fen(const Session *session, FailingCase *failing);

/* A wrong claim with an intended move becomes the wrong status after that move, if there is one. */
bool find_claimed_position(const Session *session, FailingCase *failing);

/* A move in another spelling becomes the move in the subject's own, if that goes wrong too. */
bool find_own_spelling(const Session *session, FailingCase *failing);

/* Asks for the moves in an invalid position that the subject has accepted. "" if nothing shows. */
void find_harm(const Session *session, const FailingCase *failing, char harm[HARM_SIZE]);

#endif
