#include "harness/check/mix.h"

#include "harness/cases/generate/guide.h"
#include "harness/check/corpus.h"
#include "harness/check/flight.h"
#include "harness/support/memory.h"

#include <stdlib.h>

enum {
    CORPUS_EVERY = 3,
    UNGUIDED_EVERY = 4, /* of the generated cases: what no table names must be met early too */
    DEEP_START = 200,
    DEEP_EVERY = 60,       /* cases between the corpus's deep counts, which cost as much */
    GEOMETRY_START = 4000, /* by then the rule situations have been met */
    GEOMETRY_HASTE = 20000 /* until then, half the cases are generated; after it, one in 16 */
};

struct Mix {
    const Session *session;
    bool corpus_comes_first;
    BuiltInCorpus *corpus, *deep;
    Generator generator;
    Guide *guide;
    uint64_t generated;
    Geometry *geometry; /* NULL once it is used up */
};

bool geometry_applies(const Reach *reach, const Subject *subject, GeometryTable table) {
    const bool shows_moves = subject_answers(subject, ASK_MOVES) ||
                             subject_answers(subject, ASK_COUNT) ||
                             subject_answers(subject, ASK_SAN);
    return shows_moves && reach->loads_fen && !reach->only_chess960 &&
           (table != TABLE_RIGHTS || reach->plays_moves);
}

Mix *mix_open(uint64_t seed, const Reach *reach, const Session *session) {
    Mix *mix = allocate(1, sizeof *mix);
    mix->session = session;
    mix->corpus_comes_first = session->subject->backend || !reach->loads_fen;
    mix->generator = (Generator){seed, *reach};
    mix->guide = guide_new(seed, reach);
    if (geometry_applies(reach, session->subject, TABLE_ROOKS))
        mix->geometry = geometry_new(seed, reach->plays_moves);
    const bool is_ours = session->subject->backend != NULL;
    mix->corpus = built_in_open(is_ours ? CORPUS_WHOLE : CORPUS_SHALLOW, seed);
    mix->deep = is_ours ? NULL : built_in_open(CORPUS_DEEP, seed);
    return mix;
}

static bool take_geometry(Mix *mix, uint64_t index, Job *job) {
    if (!mix->geometry || index < GEOMETRY_START ||
        index / MOST_JOBS_IN_FLIGHT % (index < GEOMETRY_HASTE ? 2 : 16) == 0)
        return false;
    if (!geometry_next(mix->geometry, &job->generated.test_case, &job->share)) {
        geometry_free(mix->geometry);
        mix->geometry = NULL;
        return false;
    }
    job->kind = JOB_GEOMETRY;
    return true;
}

void mix_next(Mix *mix, uint64_t index, Job *job) {
    if (index > DEEP_START && index % DEEP_EVERY == 1 &&
        built_in_next(mix->deep, mix->session, job))
        return;
    if ((mix->corpus_comes_first || index % CORPUS_EVERY == 0) &&
        built_in_next(mix->corpus, mix->session, job))
        return;
    if (take_geometry(mix, index, job))
        return;
    const bool is_guided =
        ++mix->generated % UNGUIDED_EVERY != 0 && guide_next(mix->guide, &job->generated);
    job->kind = is_guided ? JOB_GENERATED : JOB_TO_GENERATE;
}

const Generator *mix_generator(const Mix *mix) {
    return &mix->generator;
}

void mix_close(Mix *mix) {
    if (!mix)
        return;
    built_in_close(mix->corpus);
    built_in_close(mix->deep);
    guide_free(mix->guide);
    geometry_free(mix->geometry);
    free(mix);
}
