/* The judge as its callers see it: put a case to a subject, and turn what disagrees with the
 * reference into shrunk, explained findings. `check`, the fuzz targets and campaigns share it. */
#ifndef HARNESS_JUDGE_EXAMINER_H
#define HARNESS_JUDGE_EXAMINER_H

#include "harness/judge/finding.h"

typedef struct Examiner Examiner;

/* Takes over `subject` and learns its conventions. One thread uses an examiner at a time. */
Examiner *examiner_open(Subject *subject);
void examiner_close(Examiner *examiner);

/* Whether the subject can be given the case: third parties get ordinary positions only, and
 * Chess960 or a FEN only if they know them. */
bool examiner_takes(const Examiner *examiner, const Case *line);

/* Asks all that the subject answers at the end of `line`, counting to `depth`. Cheap: it does not
 * shrink. True if nothing disagreed. */
bool examiner_agrees(Examiner *examiner, const Case *line, unsigned depth);

/* The same questions, but each disagreement is narrowed, shrunk, explained and added to
 * `findings`, or counted there if its id is present. True if nothing disagreed. */
bool examiner_diagnose(Examiner *examiner, const Case *line, unsigned depth, FindingList *findings);

typedef enum { REPLAY_CLEAN, REPLAY_FAILS, REPLAY_UNANSWERED } Replay;

/* Puts a stored finding's question again. If the same part of the answer is still wrong, `now`
 * gets the finding as this version classifies it, and the caller frees it. */
Replay examiner_replay(Examiner *examiner, const Finding *stored, Finding *now);

#endif
