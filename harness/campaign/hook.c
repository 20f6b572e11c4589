/* The user's command for new findings. They are marked as owed before it starts and as told after
 * it has succeeded, so a crash in between repeats a message rather than losing one. */
#include "harness/campaign/campaign.h"
#include "harness/campaign/summary.h"
#include "harness/support/output.h"
#include "harness/support/system.h"
#include "harness/support/task.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ATTEMPTS = 3, HOOK_SECONDS = 120 };

static bool is_due(json_t *row, const Tolerance *tolerance) {
    const char *hook = text_of(row, "hook");
    const bool open = summary_is_open(row, tolerance);
    return strcmp(hook, "owed") == 0 || (open && strcmp(hook, "untold") == 0);
}

static json_t *owe_findings(Store *store, const Tolerance *tolerance) {
    json_t *due = json_array();
    store_begin(store);
    json_t *rows = store_findings(store, NULL, NULL);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        if (is_due(row, tolerance) &&
            database_change(&store->database, "owe-hook", json_incref(row)))
            json_array_append_new(due, summary_finding(row));
    }
    json_decref(rows);
    if (!store_commit(store))
        json_array_clear(due);
    return due;
}

static bool write_message(json_t *due, Describe *describe, const char *text_path,
                          const char *json_path) {
    Text text = {0};
    for (size_t i = 0; i < json_array_size(due); i++)
        describe(json_array_get(due, i), &text);
    json_t *document = json_pack("{si sO}", "format", STORE_FORMAT, "findings", due);
    char *json = json_dumps(document, JSON_INDENT(2));
    const bool written = output_write(text_path, text.data, text.length) &&
                         output_write(json_path, json, strlen(json));
    free(json);
    json_decref(document);
    text_free(&text);
    return written;
}

static bool run_until_it_succeeds(const char *command) {
    for (int attempt = 0; attempt < ATTEMPTS && !interrupted(); attempt++) {
        sleep_seconds(attempt * 0.5);
        const Task task = task_run_sparing(command, HOOK_SECONDS);
        if (task.exit_code == 0 && !task.told_to_stop)
            return true;
        Text ending = {0};
        task_add_ending(&task, &ending);
        complain("the --on-new command failed: %s", text_string(&ending));
        text_free(&ending);
    }
    return false;
}

static bool deliver(const Store *store, const char *hook, json_t *due, Describe *describe) {
    char *text_path = format_string("%s/new-findings.txt", store->path);
    char *json_path = format_string("%s/new-findings.json", store->path);
    Text command = {0};
    text_add(&command, "exec env");
    command_add(&command, "ARBITER_STORE=%s", store->path);
    command_add(&command, "ARBITER_FINDINGS=%s", json_path);
    text_add(&command, " /bin/sh -c");
    command_add(&command, "%s", hook);
    text_add(&command, " <");
    command_add(&command, "%s", text_path);
    const bool delivered = write_message(due, describe, text_path, json_path) &&
                           run_until_it_succeeds(text_string(&command));
    unlink(text_path);
    unlink(json_path);
    text_free(&command);
    free(json_path);
    free(text_path);
    return delivered;
}

void campaign_tell(Store *store, const char *command, const Tolerance *tolerance,
                   Describe *describe, StringList *inconclusive_reasons) {
    while (!store_lock(store, STORE_HOOK_LOCK)) {
        if (interrupted())
            return;
        sleep_seconds(0.2);
    }
    json_t *due = owe_findings(store, tolerance);
    if (json_array_size(due) > 0) {
        if (deliver(store, command, due, describe))
            database_change(&store->database, "settle-hook", NULL);
        else
            add_inconclusive_reason(
                inconclusive_reasons,
                "the --on-new command has not succeeded; the next run tries it again");
    }
    json_decref(due);
    store_unlock(store, STORE_HOOK_LOCK);
}
