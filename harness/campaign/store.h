/* A campaign's store: a folder with a SQLite database, the corpus, and the work of live runs.
 * Any number of processes may use one store. Every change is one transaction, so a crash or a
 * full disk leaves the state before it. Failures are reported once, and stay in database.failed. */
#ifndef HARNESS_CAMPAIGN_STORE_H
#define HARNESS_CAMPAIGN_STORE_H

#include "harness/campaign/database.h"
#include "harness/findings/finding.h"

enum { STORE_FORMAT = 1, STORE_MOST_RUNS = 20000 };

/* The byte of the lock file for whoever runs the hook; a run's byte is its number. */
enum { STORE_HOOK_LOCK = 0 };

typedef struct {
    char *path; /* absolute */
    Database database;
    int lock_file;
    int64_t own_run; /* this process's, or 0 */
} Store;

/* Without `create` it is for reading. NULL after a complaint. */
Store *store_open(const char *path, bool create);
void store_close(Store *store);

/* Whether the folder has a store's database. */
bool store_exists(const char *path);

/* Seconds since 1970. */
double store_now(void);

/* The system gives a lock up when its process ends, however it ends. False if another has it. */
bool store_lock(Store *store, int64_t byte);
void store_unlock(Store *store, int64_t byte);

void store_begin(Store *store);
bool store_commit(Store *store);

/* Writes this process's run and its rows of work, as schema.sql has them. */
bool store_put_run(Store *store, json_t *run, json_t *work);

/* Who saw a finding. */
typedef struct {
    const char *subject;
    const char *revision;
    const char *found_by;
    bool replays;
} FindingOrigin;

/* `finding` is in the form of finding_to_json. `*news` tells whether it is new or back again. */
bool store_put_finding(Store *store, const FindingOrigin *origin, json_t *finding, bool *news);

/* Rows of findings_now; NULL matches any subject or id. The caller owns the array. */
json_t *store_findings(Store *store, const char *subject, const char *id);

/* Replaces the note of that kind, as additions.sql has it. Takes over `note`. */
bool store_put_note(Store *store, const char *subject, const char *id, const char *kind,
                    json_t *note);

/* Rows of notes, newest first; NULL matches any subject or kind. The caller owns the array. */
json_t *store_notes(Store *store, const char *subject, const char *kind);

/* Adds what `source` has and `store` lacks. Repeating it changes nothing. */
bool store_merge(Store *store, Store *source);

#endif
