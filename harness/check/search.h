/* The referee's part in a run of `check`. With more than one job it works beside them, on a thread
 * and a copy of the engine of its own; with one, they take turns. */
#ifndef HARNESS_CHECK_SEARCH_H
#define HARNESS_CHECK_SEARCH_H

#include "harness/check/check.h"

typedef struct SearchRun SearchRun;

/* Takes the findings about the search out of `baseline`, and settles them itself. `subject` must
 * not be in use yet. search_run_finish frees the result. */
SearchRun *search_run_start(const CheckOptions *options, Subject *subject, FindingList *baseline);

/* For how long the cases had to wait. */
double search_run_seconds_waited(const SearchRun *run);

/* What is left of --seconds for the cases. */
double search_run_seconds_left(const SearchRun *run);

/* Waits for the referee, and adds what it found to what the cases showed. */
void search_run_finish(SearchRun *run, Result *result);

#endif
