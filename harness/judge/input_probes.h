/* Learning which spellings a library reads, and which FENs it refuses. */
#ifndef HARNESS_JUDGE_INPUT_PROBES_H
#define HARNESS_JUDGE_INPUT_PROBES_H

#include "harness/judge/session.h"

/* Fills in the session's conventions. Those of the subject's own SAN must be known. */
void learn_input_habits(const Session *session);

#endif
