/* Shards as a Slurm job array. A shard is an ordinary `campaign run` into a store of its own,
 * under shards/RUN/ on a file system that the nodes share; Slurm does all the scheduling. */
#include "harness/campaign/schedule.h"
#include "harness/campaign/summary.h"
#include "harness/support/files.h"
#include "harness/support/output.h"
#include "harness/support/system.h"
#include "harness/support/task.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { SUBMISSIONS = 2, MOST_ANSWER_BYTES = 4096, DAYS_FOR_STRAGGLERS = 7, CANCEL_SECONDS = 20 };

/* Beyond its --seconds, a shard replays, shrinks and minimises. */
enum { SPARE_MINUTES = 20 };

static bool write_script(const Campaign *campaign, const char *batch, const char *path) {
    const CampaignPlan *plan = campaign->plan;
    Text script = {0};
    text_add(&script, "#!/bin/sh\nexec");
    command_add(&script, "%s", plan->program);
    text_add(&script, " campaign run");
    command_add(&script, "%s/", batch);
    text_printf(&script, "\"$SLURM_ARRAY_TASK_ID\" --shard \"$SLURM_ARRAY_TASK_ID/%u\"%s",
                plan->slurm_shards, plan->shard_options);
    command_add(&script, "--corpus-from=%s", campaign->store->path);
    text_add(&script, "\n");
    const bool written = output_write(path, script.data, script.length);
    text_free(&script);
    return written;
}

/* `sbatch --wait` prints "NUMBER" or "NUMBER;CLUSTER" as soon as it has a job. NULL if it has not.
 */
static const char *job_line(const char *answer) {
    for (const char *line = answer; line; line = strchr(line + 1, '\n'))
        if (isdigit((unsigned char)line[*line == '\n']))
            return line + (*line == '\n');
    return NULL;
}

/* On another cluster the same number is someone else's job. */
static void cancel(const char *job) {
    const char *cluster = job + strspn(job, "0123456789");
    Text command = {0};
    text_add(&command, "trap '' TERM; scancel");
    if (*cluster == ';')
        command_add(&command, "--clusters=%.*s", (int)strcspn(cluster + 1, "\n"), cluster + 1);
    text_printf(&command, " %.*s", (int)(cluster - job), job);
    /* Not task_run, which would stop it at once for the same interruption. */
    Task task = task_start(text_string(&command), NULL, 0);
    process_wait(&task.process, CANCEL_SECONDS);
    while (!task_has_ended(&task))
        sleep_seconds(0.1);
    text_free(&command);
}

/* Slurm expands % in the name of a log. The user's options come last, so that they win; the shell
 * takes --quiet out of them, which would keep the job's number from us. */
static void add_sbatch(const CampaignPlan *plan, const char *batch, const char *indices,
                       Text *command) {
    Text logs = {0};
    for (const char *letter = batch; *letter; letter++)
        text_add_bytes(&logs, *letter == '%' ? "%%" : letter, *letter == '%' ? 2 : 1);
    text_printf(command,
                "set -- %s\nfor word; do shift; case $word in -Q | --quiet) ;; *) set -- \"$@\" "
                "\"$word\" ;; esac; done\n"
                "exec sbatch --parsable --wait --job-name=arbiter --array=%s --cpus-per-task=%u",
                plan->sbatch_options ? plan->sbatch_options : "", indices, plan->jobs);
    if (plan->seconds > 0)
        text_printf(command, " --time=%.0f", ceil(plan->seconds * 1.1 / 60) + SPARE_MINUTES);
    command_add(command, "--output=%s/%%a.log", text_string(&logs));
    text_add(command, " \"$@\"");
    text_free(&logs);
}

/* Its exit code is the shards' worst, so only the job's number tells that it was taken. */
static bool submit(Campaign *campaign, const char *batch, const char *script, const char *indices) {
    char *log = format_string("%s/sbatch.log", batch);
    Text command = {0};
    add_sbatch(campaign->plan, batch, indices, &command);
    command_add(&command, "%s", script);
    fprintf(stderr, "submitting shards %s to Slurm\n", indices);
    task_run(text_string(&command), log, 0);
    Text answer = {0};
    file_read(log, MOST_ANSWER_BYTES, &answer);
    const char *said = text_string(&answer);
    const char *job = job_line(said);
    if (!job)
        add_inconclusive_reason(campaign->inconclusive_reasons, "Slurm did not take the job: %.*s",
                                (int)strcspn(said, "\n"), said);
    if (job && interrupted())
        cancel(job);
    text_free(&answer);
    text_free(&command);
    free(log);
    return job != NULL;
}

static bool has_finished(const char *path) {
    Store *shard = store_exists(path) ? store_open(path, false) : NULL;
    json_t *runs = shard ? database_query(&shard->database, "latest-runs", NULL) : NULL;
    const bool finished = strcmp(text_of(json_array_get(runs, 0), "state"), "finished") == 0;
    json_decref(runs);
    store_close(shard);
    return finished;
}

/* The shards still to do, as sbatch takes them; "" for none. The caller frees it. */
static char *unfinished_shards(const char *batch, unsigned shards) {
    Text indices = {0};
    for (unsigned first = 1, index = 1; index <= shards + 1; index++) {
        char *path = format_string("%s/%u", batch, index);
        if (index > shards || has_finished(path)) {
            if (first < index)
                text_printf(&indices, "%s%u-%u", indices.length ? "," : "", first, index - 1);
            first = index + 1;
        }
        free(path);
    }
    return text_take(&indices);
}

static void merge_batch(Campaign *campaign, const char *batch, StringList *inconclusive_reasons) {
    StringList shards = {0};
    folder_list(batch, &shards);
    for (size_t i = 0; i < shards.count; i++)
        if (store_exists(shards.items[i]) &&
            !campaign_merge(campaign->store, shards.items[i], inconclusive_reasons))
            add_inconclusive_reason(inconclusive_reasons, "%s could not be merged",
                                    shards.items[i]);
    string_list_free(&shards);
}

/* The shards of a run that was killed go on without it, and may wait long in the queue. */
static void merge_stragglers(Campaign *campaign, const char *batches) {
    StringList folders = {0};
    StringList ignored = {0};
    folder_list(batches, &folders);
    for (size_t i = 0; i < folders.count; i++) {
        const int64_t number = strtoll(file_name_of(folders.items[i]), NULL, 10);
        struct stat status;
        if (number <= 0 || stat(folders.items[i], &status) != 0 ||
            !store_lock(campaign->store, number))
            continue;
        merge_batch(campaign, folders.items[i], &ignored);
        if (!campaign_has_failed(campaign) &&
            store_now() - (double)status.st_mtime > DAYS_FOR_STRAGGLERS * 86400)
            folder_remove(folders.items[i]);
        store_unlock(campaign->store, number);
    }
    string_list_free(&ignored);
    string_list_free(&folders);
}

/* A shard that is submitted again carries on in its store, as any run does after a crash. */
static void run_batch(Campaign *campaign, const char *batch) {
    const unsigned shards = campaign->plan->slurm_shards;
    char *script = format_string("%s/shard.sh", batch);
    campaign->failed |= !write_script(campaign, batch, script);
    char *left = unfinished_shards(batch, shards);
    bool taken = !campaign->failed;
    for (int round = 0; round < SUBMISSIONS && *left && taken && !interrupted(); round++) {
        taken = submit(campaign, batch, script, left);
        free(left);
        left = unfinished_shards(batch, shards);
    }
    if (*left)
        add_inconclusive_reason(campaign->inconclusive_reasons,
                                "shards %s did not finish; their output is in %s", left, batch);
    merge_batch(campaign, batch, campaign->inconclusive_reasons);
    if (campaign->inconclusive_reasons->count == 0 && !campaign_has_failed(campaign))
        folder_remove(batch);
    free(left);
    free(script);
}

unsigned slurm_most_shards(void) {
    static const char mark[] = "MaxArraySize";
    enum { USUAL_ARRAY_SIZE = 1001 };
    Text config = {0};
    task_read("scontrol show config 2>/dev/null", &config);
    const char *setting = strstr(text_string(&config), mark);
    const unsigned long size =
        setting ? strtoul(setting + strcspn(setting, "0123456789"), NULL, 10) : USUAL_ARRAY_SIZE;
    text_free(&config);
    return size > 0 ? (unsigned)size - 1 : 0;
}

void slurm_work(Campaign *campaign) {
    char *batches = format_string("%s/shards", campaign->store->path);
    char *batch = format_string("%s/%" PRId64, batches, campaign->store->own_run);
    merge_stragglers(campaign, batches);
    if (folder_make(batch)) {
        run_batch(campaign, batch);
    } else {
        complain("%s: cannot make the folder: %s", batch, strerror(errno));
        campaign->failed = true;
    }
    free(batch);
    free(batches);
}
