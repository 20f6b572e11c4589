#include "harness/check/checkpoint.h"

#include "harness/support/files.h"
#include "harness/support/input.h"
#include "harness/support/json.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { FORMAT = 1, MOST_HASHED = 1 << 26 };

/* Of the files that the subject's words name, since a proof does not carry over to another build.
 */
static uint64_t hash_of_build(const char *target) {
    char *words = copy_string(target), *rest;
    uint64_t hash = 0;
    Text content = {0};
    struct stat status;
    for (const char *word = target; word;
         word = strtok_r(word == target ? words : NULL, " \t'\"", &rest))
        if (stat(word, &status) == 0 && S_ISREG(status.st_mode) &&
            file_read(word, MOST_HASHED, &content))
            hash = hash * 31 + hash_bytes(content.data, content.length);
    text_free(&content);
    free(words);
    return hash;
}

/* All that must be the same for one run to go on from another. */
static json_t *describe_run(const CheckOptions *options) {
    const Sweep *sweep = options->sweep;
    Text subject = {0};
    subject_add_option(&options->subject, &subject);
    json_t *run =
        json_pack("{ss ss so sb si so so}", "version", ARB_VERSION, "sweep", sweep->name, "shard",
                  json_sprintf("%" PRIu64 "/%" PRIu64, sweep->shard, sweep->shards), "chess960",
                  sweep->chess960, "depth", options->depth ? (int)options->depth : 1, "subject",
                  json_printable(text_string(&subject) + (subject.length > 0)), "build",
                  json_sprintf("%016" PRIx64, options->resume->build));
    text_free(&subject);
    return run;
}

static bool is_same_run(const CheckOptions *options, const json_t *stored, Text *problem) {
    json_t *run = describe_run(options), *value;
    const char *key;
    json_object_foreach(run, key, value) {
        if (problem->length == 0 && !json_equal(value, json_object_get(stored, key)))
            text_printf(problem,
                        "%s: it was saved by a run with another '%s'; name another file, or delete "
                        "it to start again",
                        options->resume->path, key);
    }
    json_decref(run);
    return problem->length == 0;
}

static bool take_up(const CheckOptions *options, const Text *content, Text *problem) {
    json_t *json = json_loadb(content->data, content->length, 0, NULL), *run = NULL;
    const char *kind = "";
    int format = 0;
    json_int_t step = -1, positions = -1;
    json_unpack(json, "{ss si so sI sI}", "kind", &kind, "format", &format, "run", &run, "step",
                &step, "positions", &positions);
    if (strcmp(kind, "sweep") != 0 || format != FORMAT || step < 0 || positions < 0)
        text_printf(problem, "%s: it is no file that --resume has saved; name a new file",
                    options->resume->path);
    else if (is_same_run(options, run, problem) && (uint64_t)step > options->sweep->step_count)
        text_printf(problem, "%s: its 'step' is past the end of the sweep", options->resume->path);
    json_decref(json);
    options->sweep->step = (uint64_t)step;
    options->resume->positions = (uint64_t)positions;
    return problem->length == 0;
}

bool checkpoint_load(const CheckOptions *options, Text *problem) {
    Resume *resume = options->resume;
    resume->build = options->subject.target ? hash_of_build(options->subject.target) : 0;
    Text content = {0};
    arb_error error;
    if (file_exists(resume->path) && !input_read_text(resume->path, &content, &error))
        text_printf(problem, "%s: %s", resume->path, error.message);
    else if (content.length > 0)
        take_up(options, &content, problem);
    text_free(&content);
    return problem->length == 0;
}

bool checkpoint_save(const CheckOptions *options, uint64_t step, uint64_t positions) {
    json_t *json =
        json_pack("{si ss so sI sI sI}", "format", FORMAT, "kind", "sweep", "run",
                  describe_run(options), "step", (json_int_t)step, "steps",
                  (json_int_t)options->sweep->step_count, "positions", (json_int_t)positions);
    char *dump = json_dumps(json, JSON_INDENT(2));
    char *text = format_string("%s\n", dump);
    const bool is_saved = output_write(options->resume->path, text, strlen(text));
    free(text);
    free(dump);
    json_decref(json);
    return is_saved;
}
