/* Tables that time whole runs of the program, as a user waits for them. */
#ifndef HARNESS_BENCH_RUNS_H
#define HARNESS_BENCH_RUNS_H

#include "harness/bench/measure.h"

/* The first three check the plugin if there is one, else the peer, else our own backends. */
void plan_cases(const BenchPlan *plan, BenchTable *table);
void plan_sweep(const BenchPlan *plan, BenchTable *table);
void plan_sweep_jobs(const BenchPlan *plan, BenchTable *table);

/* Leaves the table without rows if there is no file of games. */
void plan_games(const BenchPlan *plan, BenchTable *table);

#endif
