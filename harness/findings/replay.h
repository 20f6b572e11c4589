/* Putting a stored finding's question again. */
#ifndef HARNESS_FINDINGS_REPLAY_H
#define HARNESS_FINDINGS_REPLAY_H

#include "harness/findings/finding.h"

/* It borrows the finding's witness. */
Question finding_question(const Finding *finding);

typedef enum { REPLAY_CLEAN, REPLAY_FAILS, REPLAY_UNANSWERED } Replay;

/* If the same part of the answer is still wrong, `now` gets the finding as this version classifies
 * it, and the caller frees it. */
Replay session_replay(const Session *session, const Finding *stored, Finding *now);

#endif
