#include "harness/campaign/database.h"

#include "harness/support/assets.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/text.h"

#include <stdlib.h>
#include <string.h>

enum { BUSY_MILLISECONDS = 120000, LEAST_SQLITE = 3030000 };

static const char name_mark[] = "-- name: ";
static const char json_suffix[] = "_json";

static bool fail(Database *database, const char *cause) {
    if (!database->failed)
        complain("%s: %s", database->path, cause);
    database->failed = true;
    return false;
}

static bool succeeded(Database *database, int code) {
    if (code == SQLITE_OK || code == SQLITE_DONE)
        return true;
    const int system_code = sqlite3_system_errno(database->handle);
    const bool from_system = (code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && system_code;
    char *cause = format_string("%s%s%s", sqlite3_errmsg(database->handle), from_system ? ": " : "",
                                from_system ? strerror(system_code) : "");
    fail(database, cause);
    free(cause);
    return false;
}

bool database_open(Database *database, const char *path, bool create) {
    *database = (Database){.path = copy_string(path)};
    if (sqlite3_libversion_number() < LEAST_SQLITE)
        return fail(database, "a store needs SQLite 3.30 or later");
    /* Readers open for writing too: the first one after a crash rolls the journal back. */
    const int flags = SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0);
    return succeeded(database, sqlite3_open_v2(path, &database->handle, flags, NULL)) &&
           succeeded(database, sqlite3_busy_timeout(database->handle, BUSY_MILLISECONDS));
}

void database_close(Database *database) {
    sqlite3_close(database->handle);
    free(database->path);
    *database = (Database){0};
}

bool database_script(Database *database, const char *sql) {
    return !database->failed &&
           succeeded(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
}

/* The caller frees it. */
static char *named_sql(const char *name) {
    char *heading = format_string("%s%s\n", name_mark, name);
    const char *start = NULL;
    for (const Asset *asset = assets; asset->path && !start; asset++)
        if (starts_with(asset->path, "harness/campaign/"))
            start = strstr(asset->text, heading);
    if (!start)
        abort();
    start += strlen(heading);
    free(heading);
    const char *end = strstr(start, name_mark);
    return format_string("%.*s", (int)(end ? (size_t)(end - start) : strlen(start)), start);
}

static void bind_value(sqlite3_stmt *statement, int index, const json_t *value) {
    if (json_is_string(value))
        sqlite3_bind_text(statement, index, json_string_value(value), -1, SQLITE_STATIC);
    else if (json_is_integer(value))
        sqlite3_bind_int64(statement, index, json_integer_value(value));
    else if (json_is_real(value))
        sqlite3_bind_double(statement, index, json_real_value(value));
    else if (json_is_boolean(value))
        sqlite3_bind_int(statement, index, json_is_true(value));
    else if (json_is_object(value) || json_is_array(value))
        sqlite3_bind_text(statement, index, json_dumps(value, JSON_COMPACT), -1, free);
}

static json_t *column_value(sqlite3_stmt *statement, int column, bool is_json) {
    switch (sqlite3_column_type(statement, column)) {
    case SQLITE_INTEGER:
        return json_integer(sqlite3_column_int64(statement, column));
    case SQLITE_FLOAT:
        return json_real(sqlite3_column_double(statement, column));
    case SQLITE_NULL:
        return json_null();
    default: {
        const char *text = (const char *)sqlite3_column_text(statement, column);
        return is_json ? json_loads(text, 0, NULL) : json_string(text);
    }
    }
}

static json_t *read_row(Database *database, sqlite3_stmt *statement) {
    json_t *row = json_object();
    for (int column = 0; column < sqlite3_column_count(statement); column++) {
        const char *name = sqlite3_column_name(statement, column);
        const char *suffix = strstr(name, json_suffix);
        char *key =
            format_string("%.*s", (int)(suffix ? (size_t)(suffix - name) : strlen(name)), name);
        if (json_object_set_new(row, key, column_value(statement, column, suffix != NULL)) != 0)
            fail(database, "holds a damaged value");
        free(key);
    }
    return row;
}

static void run_statement(Database *database, sqlite3_stmt *statement, const json_t *parameters,
                          json_t *rows) {
    for (int index = 1; index <= sqlite3_bind_parameter_count(statement); index++)
        bind_value(statement, index,
                   json_object_get(parameters, sqlite3_bind_parameter_name(statement, index) + 1));
    int code;
    while ((code = sqlite3_step(statement)) == SQLITE_ROW)
        json_array_append_new(rows, read_row(database, statement));
    succeeded(database, code);
}

json_t *database_query(Database *database, const char *name, json_t *parameters) {
    json_t *rows = json_array();
    char *sql = named_sql(name);
    for (const char *rest = sql; *rest && !database->failed;) {
        sqlite3_stmt *statement = NULL;
        if (succeeded(database,
                      sqlite3_prepare_v2(database->handle, rest, -1, &statement, &rest)) &&
            statement)
            run_statement(database, statement, parameters, rows);
        sqlite3_finalize(statement);
    }
    if (database->failed)
        json_array_clear(rows);
    free(sql);
    json_decref(parameters);
    return rows;
}

bool database_change(Database *database, const char *name, json_t *parameters) {
    json_decref(database_query(database, name, parameters));
    return !database->failed;
}

const char *text_of(const json_t *row, const char *key) {
    const char *text = json_string_value(json_object_get(row, key));
    return text ? text : "";
}

json_int_t integer_of(const json_t *row, const char *key) {
    return json_integer_value(json_object_get(row, key));
}

double real_of(const json_t *row, const char *key) {
    return json_number_value(json_object_get(row, key));
}
