/* A stretch of a sweep, put to a plugin as one batch. A second process screens it; whatever that
 * does not vouch for, or does not survive, is asked in the ordinary way. */
#ifndef HARNESS_CHECK_STRETCH_H
#define HARNESS_CHECK_STRETCH_H

#include "harness/check/job.h"

/* Whether the run's sweep is handed out in stretches, and not position by position. */
bool sweeps_in_stretches(const CheckOptions *options, const Subject *subject);

/* False if the run must stop before the stretch is finished. */
bool work_on_stretch(Worker *worker, Job *job);

/* Ends the worker's screen, if it has one. */
void stretch_finish(Worker *worker);

#endif
