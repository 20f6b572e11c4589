/* Fixed cases that tell a subject's habits, and a fault in loading a FEN from one in play. */
#ifndef HARNESS_JUDGE_PROBES_H
#define HARNESS_JUDGE_PROBES_H

#include "harness/judge/session.h"

/* True if the subject is right when it plays to the end of `test_case`, and wrong given its FEN. */
bool misloads(const Session *session, const Case *test_case);

/* A game in which all ways to castle are free, and that ends with the rights and the side to move
 * of `like`. */
void play_to_rights(Case *test_case, const arb_position *like);

#endif
