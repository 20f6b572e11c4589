/* Several questions in flight. The questions of the geometry and of a sweep are known beforehand,
 * so those of many jobs are sent at once, and the subject need not wait for us between them. Only a
 * right answer is taken so. After any other, the worker asks again, and from then on one at a time.
 */
#ifndef HARNESS_CHECK_FLIGHT_H
#define HARNESS_CHECK_FLIGHT_H

#include "harness/check/job.h"

enum { MOST_JOBS_IN_FLIGHT = 32 };

/* Whether the job's questions may go with those of others. */
bool can_fly(const Worker *worker, const Job *job);

/* Asks for the leading jobs that can fly. They must then be worked on in their order. */
void flight_send(Worker *worker, Job *const jobs[], size_t count);

/* True if the job was in flight and all its answers were right. They are then in the ledger. */
bool flight_was_right(Worker *worker, const Job *job);

/* After a job has been asked alone: accounts for what went wrong with it in flight, if anything. */
void flight_settle(Worker *worker, const Job *job);

void flight_finish(Worker *worker);

/* What shows the moves at the end of the case to be right. The question borrows the case. */
Question geometry_question(const Session *session, const Case *test_case);

#endif
