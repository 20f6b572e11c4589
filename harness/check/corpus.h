/* The built-in corpus as jobs. An entry is read only when its turn comes, since many runs end long
 * before the corpus does. One thread at a time. */
#ifndef HARNESS_CHECK_CORPUS_H
#define HARNESS_CHECK_CORPUS_H

#include "harness/check/job.h"

typedef enum {
    CORPUS_WHOLE,   /* in the order of its files */
    CORPUS_SHALLOW, /* mixed by the seed, so that a slow subject meets some of every file */
    CORPUS_DEEP     /* the rest: positions in which only a deep count shows anything */
} CorpusPart;

typedef struct BuiltInCorpus BuiltInCorpus;

/* The caller closes it; NULL may be closed too. */
BuiltInCorpus *built_in_open(CorpusPart part, uint64_t seed);
void built_in_close(BuiltInCorpus *corpus);

/* The next entry that the session's subject takes. False at the end. */
bool built_in_next(BuiltInCorpus *corpus, const Session *session, Job *job);

#endif
