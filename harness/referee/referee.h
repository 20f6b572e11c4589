/* Refereeing an engine's search: findings for what forfeits a game, advice for the rest, and the
 * extremes up to which it is safe. The caller owns the subject and the report. */
#ifndef HARNESS_REFEREE_REFEREE_H
#define HARNESS_REFEREE_REFEREE_H

#include "harness/findings/finding.h"
#include "harness/referee/dialogue.h"
#include "harness/referee/summary.h"

#include <stdatomic.h>

/* Deadlines are on the clock of seconds_now, and 0 is none. */
typedef struct {
    uint64_t seed;
    bool is_repeatable;     /* what is asked may not depend on the clock */
    double deadline;        /* for asking anything new */
    double probes_until;    /* the same for the first round of probes, which may be given longer */
    double game_seconds;    /* the most that games may take; 0 is no limit */
    bool games_fill_time;   /* they also get whatever is left before the deadline */
    uint64_t game_searches; /* the same in searches */
    double grace;        /* the seconds for confirming and shrinking what was seen; 0 is no limit */
    size_t longest_game; /* in plies */
    const Dialogue *replays; /* to be put before anything else */
    size_t replay_count;
    bool only_replays;
    const atomic_bool *is_called_off; /* by another thread; may be NULL */
} RefereePlan;

/* {0} is empty. */
typedef struct {
    bool has_search;
    SearchSummary summary;
    bool has_put_first_round; /* of probes, with the ladders */
    bool is_settled;          /* every replay was put, and every objection looked into */
    FindingList findings;     /* advice too */
    StringList derivative;    /* the ids of those that a wrong set of moves would explain */
    StringList notes;
} SearchReport;

void referee_run(Subject *subject, const RefereePlan *plan, SearchReport *report);

void search_report_free(SearchReport *report);

#endif
