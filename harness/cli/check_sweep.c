#include "harness/cli/check_sweep.h"

#include "harness/check/checkpoint.h"
#include "harness/cli/options.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SHARDS = 1000000 };

static bool read_shard(const char *text, uint64_t *shard, uint64_t *shards) {
    char *first = copy_string(text);
    char *slash = strchr(first, '/');
    if (slash)
        *slash = '\0';
    else
        complain("--shard takes I/N, such as 2/8, not '%s'", first);
    const bool is_read = slash &&
                         options_number("--shard's N", slash + 1, 1, MOST_SHARDS, shards) &&
                         options_number("--shard's I", first, 1, *shards, shard);
    free(first);
    return is_read;
}

static const char *misuse_of(const SweepOptions *options) {
    if (options->shard && !options->material)
        return "--shard splits a --sweep; to split generated cases, give each part its own --seed";
    if (options->resume.path && !options->material)
        return "--resume goes with --sweep";
    if (options->resume.path && strcmp(options->resume.path, "-") == 0)
        return "--resume needs a file, not '-'";
    return NULL;
}

bool check_sweep_read(SweepOptions *options, CheckOptions *check) {
    if (misuse_of(options)) {
        complain("%s", misuse_of(options));
        return false;
    }
    if (!options->material)
        return true;
    uint64_t shard = 1, shards = 1;
    if (options->shard && !read_shard(options->shard, &shard, &shards))
        return false;
    Text problem = {0};
    check->resume = options->resume.path ? &options->resume : NULL;
    check->sweep = allocate(1, sizeof *check->sweep);
    const bool is_read = sweep_start(check->sweep, options->material, check->reading.chess960,
                                     shard, shards, &problem);
    if (!is_read)
        complain("%s", text_string(&problem));
    text_free(&problem);
    return is_read;
}

bool check_sweep_resume(const CheckOptions *check) {
    Text problem = {0};
    const bool is_read = !check->resume || checkpoint_load(check, &problem);
    if (!is_read)
        complain("%s", text_string(&problem));
    text_free(&problem);
    return is_read;
}
