/* The clock, the number of cores, and interruption by signal. */
#ifndef HARNESS_SUPPORT_SYSTEM_H
#define HARNESS_SUPPORT_SYSTEM_H

#include <stdbool.h>

/* Seconds on a clock that never steps. */
double seconds_now(void);

/* The cores that this process may use. */
unsigned usable_cores(void);

/* From now on SIGINT, SIGTERM and SIGHUP only set `interrupted`, so that reports get written. */
void catch_interrupts(void);
bool interrupted(void);

#endif
