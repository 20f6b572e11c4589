/* The judge as its callers see it: put a case to a subject, and turn what disagrees with the
 * reference into shrunk, explained findings. `check`, the fuzz targets and campaigns share it. */
#ifndef HARNESS_JUDGE_EXAMINER_H
#define HARNESS_JUDGE_EXAMINER_H

#include "harness/judge/finding.h"

typedef struct Session Session;

/* Takes over `subject` and learns its conventions. One thread uses a session at a time. */
Session *session_open(Subject *subject);
void session_close(Session *session);

/* Whether the subject can be given the case: third parties get ordinary positions only, and
 * Chess960 or a FEN only if they know them. */
bool session_takes(const Session *session, const Case *test_case);

/* Asks all that the subject answers at the end of `test_case`, counting to `depth`. Cheap: it does
 * not shrink. True if nothing disagreed. */
bool session_agrees(Session *session, const Case *test_case, unsigned depth);

/* The same questions, but each disagreement is narrowed, shrunk, explained and added to
 * `findings`, or counted there if its id is present. True if nothing disagreed. */
bool session_diagnose(Session *session, const Case *test_case, unsigned depth,
                      FindingList *findings);

typedef enum { REPLAY_CLEAN, REPLAY_FAILS, REPLAY_UNANSWERED } Replay;

/* Puts a stored finding's question again. If the same part of the answer is still wrong, `now`
 * gets the finding as this version classifies it, and the caller frees it. */
Replay session_replay(Session *session, const Finding *stored, Finding *now);

#endif
