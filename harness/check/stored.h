/* `check --replay`: what campaigns have kept, asked again as their fuzzers asked it. */
#ifndef HARNESS_CHECK_STORED_H
#define HARNESS_CHECK_STORED_H

#include "harness/check/triage.h"

/* Puts the stored cases to the subject, whatever the run's limits, and notes how many. */
void stored_replay(const CheckOptions *options, Session *session, Triage *triage);

#endif
