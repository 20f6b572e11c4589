/* The command line of each fuzzer. */
#include "harness/campaign/corpus.h"
#include "harness/campaign/worker.h"
#include "harness/cases/fuzz_input.h"
#include "harness/support/assets.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/system.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A worker that is this late is stuck. `check` may be shrinking on a slow subject. */
enum { FUZZER_GRACE_SECONDS = 120, CHECK_GRACE_SECONDS = 900 };

/* By the clock, so only a suspicion: the replay decides, by processor time. */
enum { TIMEOUT_SECONDS = HANG_SECONDS + 1 };

enum { MOST_CHECKSUM_BYTES = 64 };

/* A replay gives the full report, and one input frees far less than this quarantine holds. */
#define QUICK_ASAN "symbolize=0:malloc_context_size=3:quarantine_size_mb=8"

const char *const fuzzer_names[FUZZER_COUNT] = {"libfuzzer", "afl", "rules"};

char *campaign_kit(const char *program) {
    const char *chosen = getenv("ARBITER_FUZZ_DIR");
    if (chosen && *chosen)
        return absolute_path(chosen);
    const int length = (int)(file_name_of(program) - program);
    char *installed = format_string("%.*s../lib/arbiter/fuzz", length, program);
    const bool is_installed = file_exists(installed) || strstr(program, "/bin/arbiter");
    char *kit =
        is_installed ? absolute_path(installed) : format_string("%.*sfuzz", length, program);
    free(installed);
    return kit;
}

static bool has_file(const char *folder, const char *name) {
    char *path = format_string("%s/%s", folder, name);
    const bool exists = file_exists(path);
    free(path);
    return exists;
}

/* Our own targets hold a copy of the engine, which `make` alone does not bring up to date. */
static bool is_stale(const char *folder, const char *name) {
    char *path = format_string("%s/%s.checksum", folder, name);
    Text checksum = {0};
    const bool differs = file_read(path, MOST_CHECKSUM_BYTES, &checksum) &&
                         strcmp(text_string(&checksum), source_checksum) != 0;
    text_free(&checksum);
    free(path);
    return differs;
}

char *worker_obstacle(const CampaignPlan *plan, Fuzzer fuzzer) {
    if (fuzzer == FUZZER_RULES)
        return NULL;
    const char *name = fuzzer_names[fuzzer];
    const bool is_afl = fuzzer == FUZZER_AFL;
    const char *packages = is_afl ? "clang libclang-rt-dev afl++" : "clang libclang-rt-dev";
    const char *remedy = plan->spec.kind != SUBJECT_BACKEND
                             ? "'arbiter campaign build' again"
                             : "'make fuzz-targets' (or 'make install' again) in Arbiter's source";
    if (!has_file(plan->compiled, name) || !has_file(plan->compiled, "replay"))
        return format_string("%s is missing from %s: install %s and run %s, or leave it out of "
                             "--fuzzers",
                             name, plan->compiled, packages, remedy);
    if (plan->spec.kind == SUBJECT_BACKEND && is_stale(plan->compiled, name))
        return format_string("%s/%s was built from another engine than this program's: run %s",
                             plan->compiled, name, remedy);
    if (is_afl && !plan->no_mutator && !has_file(plan->kit, "mutator.so"))
        return format_string("afl lacks %s/mutator.so: run 'make fuzz-kit'", plan->kit);
    if (is_afl && task_run("command -v afl-fuzz", "/dev/null", 0).exit_code != 0)
        return copy_string("afl-fuzz is not on PATH: install afl++, or leave afl out of --fuzzers");
    return NULL;
}

static unsigned whole_seconds(const FuzzWorker *worker) {
    return (unsigned)fmax(1, round(worker->seconds));
}

/* 31 bits and never 0, which libFuzzer takes for "choose one". */
static unsigned next_seed(Campaign *campaign) {
    return (unsigned)random_between(&campaign->random, 1, INT32_MAX - 1);
}

static void add_target_environment(const Campaign *campaign, const FuzzWorker *worker,
                                   Text *command) {
    text_printf(command, " " TARGET_VARIABLE "=%s", targets[worker->target].name);
    command_add(command, WORK_VARIABLE "=%s", worker->folder);
    if (campaign->plan->no_mutator)
        text_add(command, " " NO_MUTATOR_VARIABLE "=1");
}

static void add_dictionary(const Campaign *campaign, const FuzzWorker *worker, const char *option,
                           Text *command) {
    char *path =
        format_string("%s/dictionaries/%s.dict", campaign->plan->kit, targets[worker->target].name);
    if (file_exists(path))
        command_add(command, "%s%s", option, path);
    free(path);
}

static void libfuzzer_command(Campaign *campaign, const FuzzWorker *worker, Text *command) {
    add_target_environment(campaign, worker, command);
    text_add(command, " ASAN_OPTIONS=" QUICK_ASAN " UBSAN_OPTIONS=symbolize=0");
    command_add(command, "TMPDIR=%s", worker->folder);
    command_add(command, "%s/libfuzzer", campaign->plan->compiled);
    text_printf(command, " -max_len=%zu -timeout=%d -close_fd_mask=3 -print_funcs=0",
                targets[worker->target].most_bytes, TIMEOUT_SECONDS);
    /* Looking for leaks after each input can take most of a slice; the look at its end remains. */
    text_add(command, " -detect_leaks=0");
    if (worker->minimises) {
        text_add(command, " -merge=1");
    } else {
        text_printf(command,
                    " -seed=%u -max_total_time=%u -reload=0 -entropic=0 -report_slow_units=600",
                    next_seed(campaign), whole_seconds(worker));
        /* Looking for a shorter input with the same coverage is slow, and findings are shrunk. */
        text_add(command, target_takes_cases(worker->target) ? " -reduce_inputs=0" : "");
        add_dictionary(campaign, worker, "-dict=", command);
    }
    command_add(command, "-artifact_prefix=%s/failures/", worker->folder);
    command_add(command, "%s/new", worker->folder);
    command_add(command, "%s/seeds", worker->folder);
}

static void afl_command(Campaign *campaign, const FuzzWorker *worker, Text *command) {
    const CampaignPlan *plan = campaign->plan;
    add_target_environment(campaign, worker, command);
    /* Without LSAN_OPTIONS, AFL++ sets its own, which make every malloc unwind the stack slowly. */
    text_add(command,
             " ASAN_OPTIONS=abort_on_error=1:detect_leaks=0:" QUICK_ASAN " LSAN_OPTIONS=symbolize=0"
             " UBSAN_OPTIONS=abort_on_error=1:symbolize=0"
             " AFL_NO_UI=1 AFL_NO_AFFINITY=1 AFL_SKIP_CPUFREQ=1 AFL_FAST_CAL=1"
             " AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_NO_CRASH_README=1"
             " AFL_FORKSRV_INIT_TMOUT=60000");
    /* AFL++'s own mutations would stay on one input for most of a slice. */
    if (target_takes_cases(worker->target) && !plan->no_mutator) {
        text_add(command, " AFL_CUSTOM_MUTATOR_ONLY=1 AFL_DISABLE_TRIM=1");
        command_add(command, "AFL_CUSTOM_MUTATOR_LIBRARY=%s/mutator.so", plan->kit);
    }
    text_printf(command, " afl-fuzz -s %u -V %u -t %d -G %zu", next_seed(campaign),
                whole_seconds(worker), TIMEOUT_SECONDS * 1000, targets[worker->target].most_bytes);
    add_dictionary(campaign, worker, "-x", command);
    command_add(command, "-i%s/seeds", worker->folder);
    command_add(command, "-o%s/afl", worker->folder);
    text_add(command, " --");
    command_add(command, "%s/afl", plan->compiled);
}

static void rules_command(Campaign *campaign, const FuzzWorker *worker, Text *command) {
    const CampaignPlan *plan = campaign->plan;
    command_add(command, "%s", plan->program);
    text_add(command, " check --no-suspects");
    subject_add_option(&plan->spec, command);
    if (plan->spec.timeout > 0)
        text_printf(command, " --timeout %g", plan->spec.timeout);
    text_printf(command, " --seed %u --seconds %g --jobs %u", next_seed(campaign), worker->seconds,
                plan->sweep ? plan->jobs : 1);
    if (plan->sweep)
        command_add(command, "--sweep=%s", plan->sweep);
    if (plan->sweep && plan->shards)
        text_printf(command, " --shard %u/%u", plan->shard, plan->shards);
    command_add(command, "--json=%s/report.json", worker->folder);
    text_add(command, " >/dev/null");
}

static bool write_in(const char *folder, const char *name, const void *bytes, size_t size) {
    char *path = format_string("%s/%s", folder, name);
    const bool written = file_write(path, bytes, size);
    free(path);
    return written;
}

/* AFL++ runs each seed several times before it starts, so a short slice gets few. The counters are
 * written out in full, since a mapped page that a full disk cannot hold kills the process. */
static bool prepare_folder(Campaign *campaign, const FuzzWorker *worker) {
    static const char *const parts[] = {"failures", "new", "seeds"};
    static const FuzzCounters empty_counters;
    static const uint8_t first_seed[INPUT_HEADER_SIZE];
    bool prepared = true;
    for (size_t i = 0; i < COUNT_OF(parts) && prepared; i++) {
        char *part = format_string("%s/%s", worker->folder, parts[i]);
        prepared = folder_make(part);
        free(part);
    }
    if (!prepared || worker->fuzzer == FUZZER_RULES)
        return prepared;
    char *corpus = campaign_corpus(campaign, worker->target);
    char *seeds = format_string("%s/seeds", worker->folder);
    const size_t most = whole_seconds(worker) * (worker->fuzzer == FUZZER_AFL ? 15 : 150);
    corpus_sample(corpus, seeds, worker->minimises ? SIZE_MAX : most, &campaign->random);
    prepared = (worker->minimises || write_in(seeds, "first", first_seed, sizeof first_seed)) &&
               write_in(worker->folder, "tally", &empty_counters, sizeof empty_counters);
    free(seeds);
    free(corpus);
    return prepared;
}

void worker_start(Campaign *campaign, FuzzWorker *worker, unsigned number) {
    static void (*const commands[FUZZER_COUNT])(Campaign *, const FuzzWorker *, Text *) = {
        libfuzzer_command, afl_command, rules_command};
    worker->folder = format_string("%s/%u.%s.%s", campaign->work, number,
                                   fuzzer_names[worker->fuzzer], targets[worker->target].name);
    if (!prepare_folder(campaign, worker)) {
        complain("%s: cannot write: %s", worker->folder, strerror(errno));
        campaign->failed = true;
        free(worker->folder);
        worker->folder = NULL;
        return;
    }
    Text command = {0};
    text_add(&command, "exec env");
    commands[worker->fuzzer](campaign, worker, &command);
    const double grace = worker->fuzzer == FUZZER_RULES ? CHECK_GRACE_SECONDS
                         : worker->minimises            ? 0
                                                        : FUZZER_GRACE_SECONDS;
    char *log = format_string("%s/log", worker->folder);
    worker->started = seconds_now();
    worker->credited = (Effort){0};
    worker->task =
        task_start(text_string(&command), log, worker->seconds > 0 ? worker->seconds + grace : 0);
    free(log);
    text_free(&command);
}
