#include "harness/campaign/store.h"

#include "harness/campaign/corpus.h"
#include "harness/support/assets.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { APPLICATION_ID = 1095909955 };

/* Locks on the database's own file would be lost whenever SQLite closed it. */
static const char lock_name[] = "lock";
static const char database_name[] = "campaign.sqlite";

double store_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static struct flock lock_on(int64_t byte, short type) {
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
}

bool store_lock(Store *store, int64_t byte) {
    struct flock lock = lock_on(byte, F_WRLCK);
    return fcntl(store->lock_file, F_SETLK, &lock) == 0;
}

void store_unlock(Store *store, int64_t byte) {
    struct flock lock = lock_on(byte, F_UNLCK);
    fcntl(store->lock_file, F_SETLK, &lock);
}

static void is_live(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const Store *store = sqlite3_user_data(context);
    const int64_t number = sqlite3_value_int64(values[0]);
    struct flock lock = lock_on(number, F_WRLCK);
    const bool held = fcntl(store->lock_file, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    sqlite3_result_int(context, held || number == store->own_run);
}

void store_begin(Store *store) {
    database_script(&store->database, "BEGIN IMMEDIATE");
}

bool store_commit(Store *store) {
    if (database_script(&store->database, "COMMIT"))
        return true;
    sqlite3_exec(store->database.handle, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

typedef struct {
    json_int_t application, version;
    bool empty, has_additions;
} Format;

static Format read_format(Store *store) {
    json_t *rows = database_query(&store->database, "format", NULL);
    const json_t *row = json_array_get(rows, 0);
    const Format format = {integer_of(row, "application_id"), integer_of(row, "user_version"),
                           row && integer_of(row, "tables") == 0,
                           integer_of(row, "has_additions") > 0};
    json_decref(rows);
    return format;
}

static void add_tables(Store *store, bool for_good) {
    static const char lasting[] = " main.";
    const char *rest = asset_text("harness/campaign/additions.sql");
    Text script = {0};
    for (const char *at; !for_good && (at = strstr(rest, lasting)); rest = at + strlen(lasting))
        text_printf(&script, "%.*s temp.", (int)(at - rest), rest);
    text_add(&script, rest);
    database_script(&store->database, for_good ? "BEGIN IMMEDIATE" : "BEGIN");
    database_script(&store->database, script.data);
    store_commit(store);
    text_free(&script);
}

/* An empty database is one whose maker was killed, or is at work this moment. */
static bool prepare(Store *store, bool for_writing) {
    Database *database = &store->database;
    database_script(database, "PRAGMA temp_store = MEMORY");
    if (read_format(store).empty) {
        store_begin(store);
        if (read_format(store).empty) {
            database_script(database, asset_text("harness/campaign/schema.sql"));
            database_script(database, asset_text("harness/campaign/additions.sql"));
        }
        store_commit(store);
    }
    const Format format = read_format(store);
    if (database->failed)
        return false;
    if (format.application != APPLICATION_ID) {
        complain("%s: not a campaign's database", database->path);
        return false;
    }
    if (format.version != STORE_FORMAT) {
        complain("%s: has format %lld, and this version reads format %d; use the version that made "
                 "it, or another store",
                 database->path, (long long)format.version, STORE_FORMAT);
        return false;
    }
    if (!format.has_additions)
        add_tables(store, for_writing);
    sqlite3_create_function(database->handle, "is_live", 1, SQLITE_UTF8, store, is_live, NULL,
                            NULL);
    return database_script(database, asset_text("harness/campaign/views.sql"));
}

bool store_exists(const char *path) {
    char *file = format_string("%s/%s", path, database_name);
    const bool exists = file_exists(file);
    free(file);
    return exists;
}

/* A run removes things under corpus/ and work/, so it must not move into a folder that has its own.
 */
static bool is_free(const char *path) {
    static const char *const names[] = {"corpus", "work", "shards", "logs"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *folder = format_string("%s/%s", path, names[i]);
        const bool taken = file_exists(folder) && !store_exists(path);
        free(folder);
        if (taken) {
            complain("%s: has a '%s' but is not a store; name a new folder", path, names[i]);
            return false;
        }
    }
    return true;
}

static bool make_room(const char *path, bool create) {
    if (store_exists(path))
        return true;
    if (!create) {
        complain("%s: no store here; 'arbiter campaign run' makes one", path);
        return false;
    }
    if (folder_make(path))
        return is_free(path);
    complain("%s: cannot make the store's folder: %s", path, strerror(errno));
    return false;
}

static bool open_files(Store *store, bool create) {
    char *lock = format_string("%s/%s", store->path, lock_name);
    char *database = format_string("%s/%s", store->path, database_name);
    store->lock_file = open(lock, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (store->lock_file < 0 && !create)
        store->lock_file = open(lock, O_RDONLY | O_CLOEXEC);
    bool opened = store->lock_file >= 0 || !create;
    if (!opened)
        complain("%s: cannot write: %s", lock, strerror(errno));
    opened = opened && database_open(&store->database, database, create);
    free(database);
    free(lock);
    return opened;
}

Store *store_open(const char *path, bool create) {
    if (!make_room(path, create))
        return NULL;
    Store *store = allocate(1, sizeof *store);
    store->path = absolute_path(path);
    if (open_files(store, create) && prepare(store, create))
        return store;
    store_close(store);
    return NULL;
}

void store_close(Store *store) {
    if (!store)
        return;
    database_close(&store->database);
    if (store->lock_file >= 0)
        close(store->lock_file);
    free(store->path);
    free(store);
}

static void put_rows(Store *store, const char *statement, const json_t *rows) {
    for (size_t i = 0; i < json_array_size(rows); i++)
        database_change(&store->database, statement, json_incref(json_array_get(rows, i)));
}

static void tidy_runs(Store *store) {
    database_change(&store->database, "tidy-runs", json_pack("{si}", "keep", STORE_MOST_RUNS));
}

/* Before the commit, so that nobody sees the run without its lock and takes it for killed. */
static void claim_run(Store *store, json_t *run) {
    json_t *rows = database_query(&store->database, "run-number", json_incref(run));
    store->own_run = integer_of(json_array_get(rows, 0), "number");
    json_decref(rows);
    if (store->own_run && !store_lock(store, store->own_run)) {
        complain("%s/%s: cannot lock: %s", store->path, lock_name, strerror(errno));
        store->database.failed = true;
    }
    tidy_runs(store);
}

bool store_put_run(Store *store, json_t *run, json_t *work) {
    json_object_set_new(run, "merged", json_false());
    json_object_set_new(run, "updated", json_real(store_now()));
    store_begin(store);
    database_change(&store->database, "put-run", json_incref(run));
    database_change(&store->database, "put-ledger", json_incref(run));
    put_rows(store, "put-work", work);
    if (!store->own_run)
        claim_run(store, run);
    return store_commit(store);
}

json_t *store_findings(Store *store, const char *subject, const char *id) {
    return database_query(&store->database, "findings",
                          json_pack("{ss? ss?}", "subject", subject, "id", id));
}

bool store_put_finding(Store *store, const FindingOrigin *origin, json_t *finding, bool *news) {
    const char *id = text_of(finding, "id");
    store_begin(store);
    json_t *rows = store_findings(store, origin->subject, id);
    const json_t *before = json_array_get(rows, 0);
    *news = !before || strcmp(text_of(before, "state"), "fixed") == 0;
    /* A clock that was set back must not make a finding that shows now look fixed. */
    const double earliest = real_of(before, "fixed_at") + 1e-3;
    const double now = store_now() > earliest ? store_now() : earliest;
    json_decref(rows);
    database_change(&store->database, "put-finding",
                    json_pack("{ss ss sO ss sb sf ss sf ss}", "subject", origin->subject, "id", id,
                              "finding", finding, "found_by", origin->found_by, "replays",
                              origin->replays, "first_at", now, "first_revision", origin->revision,
                              "last_at", now, "last_revision", origin->revision));
    return store_commit(store);
}

bool store_put_note(Store *store, const char *subject, const char *id, const char *kind,
                    json_t *note) {
    return database_change(&store->database, "put-note",
                           json_pack("{ss ss ss sf so}", "subject", subject, "id", id, "kind", kind,
                                     "at", store_now(), "note", note));
}

json_t *store_notes(Store *store, const char *subject, const char *kind) {
    return database_query(&store->database, "notes",
                          json_pack("{ss? ss?}", "subject", subject, "kind", kind));
}

bool store_merge(Store *store, Store *source) {
    database_script(&source->database, "BEGIN");
    json_t *runs = database_query(&source->database, "all-runs", NULL);
    json_t *work = database_query(&source->database, "all-work", NULL);
    json_t *findings = store_findings(source, NULL, NULL);
    json_t *notes = store_notes(source, NULL, NULL);
    json_t *coverage = database_query(&source->database, "all-line-coverage", NULL);
    json_t *ledgers = database_query(&source->database, "all-ledgers", NULL);
    bool merged = store_commit(source);
    if (merged) {
        store_begin(store);
        put_rows(store, "put-run", runs);
        put_rows(store, "put-work", work);
        put_rows(store, "put-finding", findings);
        put_rows(store, "put-ledger", ledgers);
        put_rows(store, "put-note", notes);
        put_rows(store, "put-line-coverage", coverage);
        tidy_runs(store);
        merged = store_commit(store) && corpus_merge(store->path, source->path);
    }
    json_decref(ledgers);
    json_decref(coverage);
    json_decref(notes);
    json_decref(findings);
    json_decref(work);
    json_decref(runs);
    return merged;
}
