/* SQLite with JSON on both sides. Statements live in this folder's .sql files, each under a line
 * "-- name: NAME". A parameter :x is member x of a JSON object; a row comes back as such an object,
 * and a column x_json as the value x. The first failure is reported, and sticks: later calls do
 * nothing, so that callers need to look only where it matters. */
#ifndef HARNESS_CAMPAIGN_DATABASE_H
#define HARNESS_CAMPAIGN_DATABASE_H

#include <jansson.h>
#include <sqlite3.h>
#include <stdbool.h>

typedef struct {
    sqlite3 *handle;
    char *path;
    bool failed;
} Database;

/* Close it even if this fails. */
bool database_open(Database *database, const char *path, bool create);
void database_close(Database *database);

/* Runs plain SQL. */
bool database_script(Database *database, const char *sql);

/* The rows of the named statements; never NULL. Takes over `parameters`, which may be NULL. The
 * caller owns the array. */
json_t *database_query(Database *database, const char *name, json_t *parameters);

/* The same, for statements that give no rows. */
bool database_change(Database *database, const char *name, json_t *parameters);

/* A member of a row; "" or 0 if it has none. */
const char *text_of(const json_t *row, const char *key);
json_int_t integer_of(const json_t *row, const char *key);
double real_of(const json_t *row, const char *key);

#endif
