/* The quick way to ask a plugin in this process for its moves and its FEN: it calls the table, and
 * passes by the adapter protocol. It only vouches; whatever is wrong must be asked for again. */
#ifndef FUZZ_SCREEN_H
#define FUZZ_SCREEN_H

#include "harness/judge/session.h"

/* True if the answers at the end of the case are right. They are then in the session's ledger. The
 * subject must be one that subject_from_plugin made, and must take the case. */
bool screen_case(const Session *session, const Case *test_case);

/* Whether the subject answers nothing else about a case, counts apart. */
bool screen_is_enough(const Subject *subject);

#endif
