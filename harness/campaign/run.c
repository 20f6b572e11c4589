#include "harness/campaign/run.h"

#include "harness/campaign/acceptance.h"
#include "harness/campaign/corpus.h"
#include "harness/campaign/line_coverage.h"
#include "harness/campaign/schedule.h"
#include "harness/campaign/summary.h"
#include "harness/campaign/triage.h"
#include "harness/campaign/worker.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Unlike any other run's, even one with the same seed that starts elsewhere at the same time. */
static char *new_run_id(const Store *store) {
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    char *origin = format_string("%s %ld %.9f %s", host, (long)getpid(), store_now(), store->path);
    char *id = format_string("%016" PRIx64, hash_bytes(origin, strlen(origin)));
    free(origin);
    return id;
}

static json_t *new_run(const Store *store, const CampaignPlan *plan) {
    char *id = new_run_id(store);
    char *seed = format_string("%" PRIu64, plan->seed);
    json_t *run =
        json_pack("{ss ss ss sf ss si si si so sI}", "id", id, "subject", plan->subject, "revision",
                  plan->revision, "started", store_now(), "seed", seed, "jobs", (int)plan->jobs,
                  "shard", (int)plan->shard, "shards", (int)plan->shards, "sweep",
                  json_printable(plan->sweep && !plan->slurm_shards ? plan->sweep : ""),
                  "cell_total", (json_int_t)coverage_cell_total());
    free(seed);
    free(id);
    return run;
}

/* A subject that is there but mute is a reason to be inconclusive, and one that is not there a
 * failure. */
static bool open_session(Campaign *campaign, bool *bad_usage) {
    Text problem = {0};
    Subject *subject = subject_open(&campaign->plan->spec, &problem, bad_usage);
    *bad_usage = *bad_usage && !subject;
    if (subject)
        campaign->session = session_open(subject);
    else if (*bad_usage)
        complain("%s", text_string(&problem));
    else
        add_inconclusive_reason(campaign->inconclusive_reasons, "%s", text_string(&problem));
    text_free(&problem);
    return subject != NULL;
}

static void make_folders(Campaign *campaign) {
    const Store *store = campaign->store;
    campaign->corpus = subject_folder(store->path, "corpus", campaign->plan->subject);
    campaign->works = subject_folder(store->path, "work", campaign->plan->subject);
    campaign->work = format_string("%s/%" PRId64, campaign->works, store->own_run);
    campaign->replayer.scratch = campaign->work;
    if (!campaign_has_failed(campaign) && !folder_make(campaign->work)) {
        complain("%s: cannot make the folder: %s", campaign->work, strerror(errno));
        campaign->failed = true;
    }
}

static void seed_corpus(Campaign *campaign, Target target) {
    const CampaignPlan *plan = campaign->plan;
    char *corpus = campaign_corpus(campaign, target);
    char *saved = format_string("%s/inputs/%s", plan->kit, targets[target].name);
    if (plan->spec.kind == SUBJECT_BACKEND || !target_takes_cases(target))
        campaign->failed |= !corpus_import(corpus, saved);
    if (plan->corpus_from && !campaign->failed) {
        char *corpora = subject_folder(plan->corpus_from, "corpus", plan->subject);
        char *other = format_string("%s/%s", corpora, targets[target].name);
        campaign->failed |= !corpus_import(corpus, other);
        free(other);
        free(corpora);
    }
    campaign->inputs[target] = corpus_trim(corpus);
    free(saved);
    free(corpus);
}

/* A run's folder is there to be taken up exactly when its lock is free. */
static void recover_run(Campaign *campaign, const char *folder) {
    const int64_t number = strtoll(file_name_of(folder), NULL, 10);
    if (number <= 0 || number == campaign->store->own_run || !store_lock(campaign->store, number))
        return;
    StringList parts = {0};
    folder_list(folder, &parts);
    bool recovered = true;
    for (size_t i = 0; i < parts.count; i++)
        recovered &= worker_recover(campaign, parts.items[i]);
    if (recovered)
        folder_remove(folder);
    string_list_free(&parts);
    store_unlock(campaign->store, number);
}

static void recover(Campaign *campaign) {
    StringList folders = {0};
    folder_list(campaign->works, &folders);
    for (size_t i = 0; i < folders.count && !campaign_has_failed(campaign); i++)
        recover_run(campaign, folders.items[i]);
    string_list_free(&folders);
}

/* A worker's folder is still there only if it holds something for the next run. */
static void clear_work(const Campaign *campaign) {
    StringList parts = {0};
    folder_list(campaign->work, &parts);
    for (size_t i = 0; i < parts.count; i++)
        unlink(parts.items[i]);
    rmdir(campaign->work);
    string_list_free(&parts);
}

/* A reader that does not promise to check its input is not blamed for what bad input does. */
static unsigned suitable_targets(const CampaignPlan *plan, const Subject *subject) {
    if (plan->targets_chosen || plan->spec.kind == SUBJECT_BACKEND)
        return plan->targets;
    return plan->targets & (1u << TARGET_POSITIONS | 1u << TARGET_MOVES |
                            (unsigned)subject_answers(subject, ASK_ACCEPTS_FEN) << TARGET_FEN |
                            (unsigned)subject_answers(subject, ASK_ACCEPTS_SAN) << TARGET_SAN |
                            (unsigned)subject_answers(subject, ASK_READPGN) << TARGET_PGN);
}

/* What `campaign bisect` needs to build and start the subject again. */
static void note_origin(const Campaign *campaign) {
    const CampaignPlan *plan = campaign->plan;
    Text option = {0};
    subject_add_option(&plan->spec, &option);
    store_put_note(campaign->store, plan->subject, "", "origin",
                   json_pack("{ss sO*}", "option", text_string(&option), "build", plan->build));
    store_put_note(campaign->store, plan->subject, "", "right", json_array()); /* of older code */
    text_free(&option);
}

static void work(Campaign *campaign) {
    const CampaignPlan *plan = campaign->plan;
    recover(campaign);
    campaign->targets = suitable_targets(plan, campaign->session->subject);
    campaign->news = 0;
    for (Target target = 0; target < TARGET_COUNT && !campaign_has_failed(campaign); target++)
        if (plan->compiled && campaign->targets >> target & 1)
            seed_corpus(campaign, target);
    if (!campaign_has_failed(campaign))
        (plan->slurm_shards ? slurm_work : schedule_work)(campaign);
    if (!interrupted() && !campaign_has_failed(campaign))
        acceptance_review(campaign);
    if (!interrupted() && !campaign_has_failed(campaign) && plan->build && !plan->shard &&
        !plan->sweep && !(plan->stop_at_first && campaign->news))
        line_coverage_measure(campaign->store, plan->subject, plan->compiled, plan->program);
}

/* A compiled subject that crashes as it starts has a finding all the same. */
static void begin_work(Campaign *campaign) {
    campaign_save(campaign, "running");
    note_origin(campaign);
    make_folders(campaign);
    if (!campaign_has_failed(campaign))
        triage_stored(campaign);
    if (campaign->session)
        work(campaign);
    else if (!campaign_has_failed(campaign))
        triage_start(campaign, TARGET_POSITIONS, "start-up");
    clear_work(campaign);
}

static void campaign_free(Campaign *campaign) {
    if (campaign->session)
        session_close(campaign->session);
    string_list_free(&campaign->seen);
    json_decref(campaign->run);
    free(campaign->work);
    free(campaign->works);
    free(campaign->corpus);
    free(campaign);
}

bool campaign_run(Store *store, const CampaignPlan *plan, StringList *inconclusive_reasons) {
    Campaign *campaign = allocate(1, sizeof *campaign);
    char *replay = plan->compiled ? format_string("%s/replay", plan->compiled) : NULL;
    *campaign = (Campaign){.store = store,
                           .plan = plan,
                           .inconclusive_reasons = inconclusive_reasons,
                           .started = seconds_now(),
                           .random = random_stream(plan->seed, plan->shard),
                           .run = new_run(store, plan),
                           .replayer.program = replay && file_exists(replay) ? replay : NULL};
    bool bad_usage = false;
    if (open_session(campaign, &bad_usage) || (!bad_usage && campaign->replayer.program))
        begin_work(campaign);
    ledger_describe_gaps(&campaign->ledger, inconclusive_reasons);
    if (interrupted())
        add_inconclusive_reason(inconclusive_reasons, "the run was interrupted");
    if (campaign->failed)
        add_inconclusive_reason(inconclusive_reasons,
                                "the run ended early: it could not write to its store");
    if (!bad_usage)
        campaign_save(campaign, interrupted() || campaign->failed ? "interrupted" : "finished");
    const bool ran = !bad_usage && !campaign_has_failed(campaign);
    campaign_free(campaign);
    free(replay);
    return ran;
}
