/* Single requests to an adapter or a plugin, for the questions that take several. The subject must
 * be of one of those two kinds. */
#ifndef HARNESS_SUBJECTS_ADAPTER_H
#define HARNESS_SUBJECTS_ADAPTER_H

#include "harness/subjects/protocol.h"

bool adapter_knows(const Subject *subject, Request request);

/* Gives it the question's case. On failure, fills `answer`. */
bool adapter_set_up(Subject *subject, const Question *question, Answer *answer);

/* The body of an @ok, which lasts until the next request. Else NULL, with `answer` filled. */
const char *adapter_request(Subject *subject, Request request, const char *argument, double timeout,
                            Answer *answer);

#endif
