/* `arbiter campaign run`: from a command line to a CampaignPlan. */
#include "harness/campaign/build.h"
#include "harness/campaign/revision.h"
#include "harness/campaign/run.h"
#include "harness/campaign/schedule.h"
#include "harness/cli/campaign.h"
#include "harness/cli/project_build.h"
#include "harness/cli/subject_options.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/system.h"
#include "harness/support/task.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_SECONDS = 60, MOST_JOBS = 1024, MOST_SHARDS = 10000 };

typedef struct {
    CampaignPlan plan;
    Outcome outcome;
    SubjectOptions subject;
    const char *name, *revision, *fuzzers, *targets, *shard, *on;
    uint64_t jobs, shards;
    bool seconds_given, seed_given;
    StringList owned; /* the strings that were made for the plan */
} Request;

/* Takes over `string`. */
static const char *keep(Request *request, char *string) {
    string_list_add(&request->owned, string);
    free(string);
    return request->owned.items[request->owned.count - 1];
}

static const char *keep_printable(Request *request, const char *string) {
    Text text = {0};
    text_add_printable(&text, string);
    return keep(request, text_take(&text));
}

static const char *fuzzer_name_at(unsigned index) {
    return index < FUZZER_COUNT ? fuzzer_names[index] : NULL;
}

static const char *target_name_at(unsigned index) {
    return index < TARGET_COUNT ? targets[index].name : NULL;
}

static void complain_of_choice(const char *option, const char *list,
                               const char *(*name_at)(unsigned), unsigned allowed) {
    Text names = {0};
    for (unsigned index = 0; name_at(index); index++)
        if (allowed >> index & 1)
            text_printf(&names, "%s%s", names.length ? "," : "", name_at(index));
    complain("%s takes, for this subject, any of %s; not '%s'", option, text_string(&names), list);
    text_free(&names);
}

/* Narrows `*set` to the names in `list`, if there is one. */
static bool choose(const char *option, const char *list, const char *(*name_at)(unsigned),
                   unsigned *set) {
    unsigned chosen = list ? 0 : *set;
    for (const char *word = list; word; word = strchr(word, ',') ? strchr(word, ',') + 1 : NULL) {
        const size_t length = strcspn(word, ",");
        unsigned index = 0;
        while (name_at(index) &&
               (strlen(name_at(index)) != length || strncmp(word, name_at(index), length) != 0))
            index++;
        if (!(*set >> index & 1)) {
            complain_of_choice(option, list, name_at, *set);
            return false;
        }
        chosen |= 1u << index;
    }
    *set = chosen;
    return true;
}

/* Stores know a compiled subject by its plugin.so, which is also all that can be asked in a folder
 * that an older version built. */
static bool plan_compiled(Request *request, SubjectSpec *named) {
    CampaignPlan *plan = &request->plan;
    const char *folder = plan->spec.target;
    named->kind = SUBJECT_PLUGIN;
    named->target = keep(request, format_string("%s/plugin.so", folder));
    if (!file_exists(named->target)) {
        complain("%s: not there; 'arbiter campaign build' makes it", named->target);
        return false;
    }
    plan->compiled = keep(request, absolute_path(folder));
    plan->build = build_record(folder);
    if (!plan->build)
        plan->spec = *named;
    return true;
}

static bool plan_subject(Request *request) {
    CampaignPlan *plan = &request->plan;
    if (!subject_options_spec(&request->subject, &plan->spec))
        return false;
    SubjectSpec named = plan->spec;
    if (plan->spec.kind == SUBJECT_COMPILED && !plan_compiled(request, &named))
        return false;
    if (plan->spec.kind == SUBJECT_BACKEND &&
        (!plan->spec.target || strcmp(plan->spec.target, "bitboard") == 0)) {
        plan->spec.target = named.target = NULL;
        plan->compiled = plan->kit;
    }
    Text option = {0};
    subject_add_option(&named, &option);
    const char *usual = option.length ? option.data + 1 : "bitboard";
    plan->subject = keep_printable(request, request->name ? request->name : usual);
    text_free(&option);
    return true;
}

static bool plan_work(Request *request) {
    CampaignPlan *plan = &request->plan;
    plan->fuzzers = plan->compiled && !plan->sweep ? (1u << FUZZER_COUNT) - 1 : 1u << FUZZER_RULES;
    for (Target target = 0; target < TARGET_COUNT; target++)
        plan->targets |=
            (unsigned)(plan->spec.kind == SUBJECT_BACKEND || target_takes_cases(target) ||
                       (plan->build && target != TARGET_REPLIES))
            << target;
    plan->targets_chosen = request->targets != NULL;
    if (!request->seconds_given)
        plan->seconds = plan->sweep ? 0 : DEFAULT_SECONDS;
    if (!request->seed_given)
        plan->seed = ((uint64_t)(store_now() * 1e6) ^ (uint64_t)getpid() << 12) % 1000000000;
    plan->jobs = request->jobs ? (unsigned)request->jobs : request->on ? 1 : usable_cores();
    return choose("--fuzzers", request->fuzzers, fuzzer_name_at, &plan->fuzzers) &&
           choose("--targets", request->targets, target_name_at, &plan->targets);
}

static bool plan_shard(Request *request) {
    if (!request->shard)
        return true;
    char *end;
    const unsigned long index = strtoul(request->shard, &end, 10);
    const unsigned long count = *end == '/' ? strtoul(end + 1, &end, 10) : 0;
    request->plan.shard = (unsigned)index;
    request->plan.shards = (unsigned)count;
    if (!*end && index >= 1 && index <= count && count <= MOST_SHARDS)
        return true;
    complain("--shard must be I/N, with I from 1 to N, not '%s'", request->shard);
    return false;
}

/* That of the build which is run, and not of what happens to be checked out. */
static void plan_revision(Request *request) {
    CampaignPlan *plan = &request->plan;
    char *revision = request->revision ? copy_string(request->revision)
                     : plan->build     ? copy_string(text_of(plan->build, "revision"))
                                       : revision_of_program(plan->spec.target);
    plan->revision = keep_printable(request, revision && *revision ? revision : "unknown");
    free(revision);
}

static void add_if_given(Text *options, const char *name, const char *value) {
    if (value)
        command_add(options, "--%s=%s", name, value);
}

static char *shard_options(const Request *request) {
    const CampaignPlan *plan = &request->plan;
    Text options = {0};
    if (plan->spec.kind != SUBJECT_BACKEND && plan->compiled)
        add_if_given(&options, "compiled", plan->compiled);
    else
        subject_add_option(&plan->spec, &options);
    text_printf(&options, " --timeout %g --seconds %g --jobs %u --seed %" PRIu64 "%s%s",
                plan->spec.timeout, plan->seconds, plan->jobs, plan->seed,
                plan->no_mutator ? " --no-mutator" : "", plan->stop_at_first ? " --first" : "");
    add_if_given(&options, "name", plan->subject);
    add_if_given(&options, "revision", plan->revision);
    add_if_given(&options, "fuzzers", request->fuzzers);
    add_if_given(&options, "targets", request->targets);
    add_if_given(&options, "fail-on", request->outcome.fail_on);
    add_if_given(&options, "sweep", plan->sweep);
    return text_take(&options);
}

static bool plan_cluster(Request *request) {
    const char *problem = NULL;
    if (!request->on && (request->shards || request->plan.sbatch_options))
        problem = "--shards and --sbatch need --on slurm; for one shard here, give --shard I/N";
    else if (request->on && strcmp(request->on, "slurm") != 0)
        problem = "--on takes 'slurm'; for another scheduler, have it run --shard I/N";
    else if (request->on && (!request->shards || request->shard))
        problem = "--on slurm needs --shards N, and no --shard";
    else if (request->on && task_run("command -v sbatch", "/dev/null", 0).exit_code != 0)
        problem = "sbatch is not on PATH; run this where Slurm takes jobs";
    else if (request->on && request->shards > slurm_most_shards())
        problem =
            "--shards must be less than Slurm's MaxArraySize; use fewer, with more --jobs each";
    if (problem) {
        complain("%s", problem);
        return false;
    }
    request->plan.slurm_shards = (unsigned)request->shards;
    request->plan.shard_options = keep(request, shard_options(request));
    return true;
}

static bool make_plan(Request *request) {
    CampaignPlan *plan = &request->plan;
    plan->program = keep(request, campaign_program());
    plan->kit = keep(request, campaign_kit(plan->program));
    if (plan->corpus_from && !store_exists(plan->corpus_from)) {
        complain("%s: no store here to take a corpus from", plan->corpus_from);
        return false;
    }
    if (!plan_subject(request))
        return false;
    plan_revision(request);
    return plan_work(request) && plan_shard(request) && plan_cluster(request) &&
           outcome_prepare(&request->outcome);
}

static ExitCode carry_out(Request *request, const char *path) {
    Store *store = store_open(path, true);
    if (!store)
        return EXIT_BAD_INPUT;
    catch_interrupts();
    StringList inconclusive_reasons = {0};
    request->plan.fail_on = request->outcome.line;
    request->plan.baseline = request->outcome.baseline;
    const bool ran = campaign_run(store, &request->plan, &inconclusive_reasons);
    /* The run has replayed the baseline, which is better than going by its ids. */
    Outcome outcome = request->outcome;
    outcome.baseline = NULL;
    const ExitCode code =
        ran ? outcome_conclude(&outcome, store, &inconclusive_reasons) : EXIT_BAD_INPUT;
    string_list_free(&inconclusive_reasons);
    store_close(store);
    return code;
}

ExitCode campaign_command_run(int argc, char **argv) {
    Request request = {0};
    CampaignPlan *plan = &request.plan;
    const Option options[] = {
        SUBJECT_OPTIONS(request.subject),
        {"name", "NAME", "the subject's name in the store (its option)", .text = &request.name},
        {"revision", "R", "the subject's revision (git's, when it was built)",
         .text = &request.revision},
        {"seconds", "N", "how long (60; 0 is no limit)", .seconds = &plan->seconds,
         .given = &request.seconds_given},
        {"jobs", "N", "cores to use (all; 1 a shard on Slurm)", .number = &request.jobs, .least = 1,
         .most = MOST_JOBS},
        {"seed", "N", "for the fuzzers' seeds (a new one)", .number = &plan->seed,
         .given = &request.seed_given},
        {"fuzzers", "LIST", "of libfuzzer,afl,rules (all that suit)", .text = &request.fuzzers},
        {"targets", "LIST", "of positions,moves,fen,san,pgn,replies (all that suit)",
         .text = &request.targets},
        {"no-mutator", NULL, "only the fuzzers' own mutations", .flag = &plan->no_mutator},
        {"first", NULL, "stop at the first new finding", .flag = &plan->stop_at_first},
        {"sweep", "MATERIAL", "check every position of, say, KPvK instead", .text = &plan->sweep},
        {"shard", "I/N", "be shard I of N, for `campaign merge`", .text = &request.shard},
        {"corpus-from", "STORE", "start from that store's corpus too", .text = &plan->corpus_from},
        {"on", "slurm", "submit shards as a job array, wait, and merge", .text = &request.on},
        {"shards", "N", "how many", .number = &request.shards, .least = 1, .most = MOST_SHARDS},
        {"sbatch", "OPTIONS", "more options for sbatch", .text = &plan->sbatch_options},
        HOOK_OPTION(request.outcome),
        OUTCOME_OPTIONS(request.outcome),
    };
    const Syntax syntax = {
        "campaign run [STORE] [SUBJECT] [OPTION...]\n\n"
        "Fuzzes the subject (without one, our own engine and readers), and keeps\n"
        "the corpus and the findings in the folder STORE. arbiter.ini can name both.",
        options, COUNT_OF(options), 1};
    Operands operands;
    if (!campaign_parse(&syntax, argc, argv, &operands))
        return operands.exit;
    const ExitCode code = project_build() && make_plan(&request)
                              ? carry_out(&request, operands.words[0])
                              : EXIT_BAD_INPUT;
    outcome_close(&request.outcome);
    json_decref(plan->build);
    string_list_free(&request.owned);
    return code;
}
