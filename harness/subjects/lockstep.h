/* The walk of our own backends: two of them, move by move, compared on the moves and on the whole
 * state after each. */
#ifndef HARNESS_SUBJECTS_LOCKSTEP_H
#define HARNESS_SUBJECTS_LOCKSTEP_H

#include "harness/subjects/subject.h"

Walk lockstep(Subject *subject, const arb_backend *reference, const Case *test_case,
              unsigned depth);

#endif
