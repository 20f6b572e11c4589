/* From a wrong total, or a failure during a count, to the position where it starts. */
#ifndef HARNESS_JUDGE_NARROW_H
#define HARNESS_JUDGE_NARROW_H

#include "harness/judge/session.h"

/* `response` is to `question`, a count, and has a mismatch. Both are replaced by the simplest that
 * show it. False if a convention or mere slowness explains it. */
bool narrow(const Session *session, Question *question, Response *response, Random *random);

#endif
