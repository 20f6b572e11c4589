/* The inputs that a store keeps: corpus/SUBJECT/TARGET/, a file an input, named by its content.
 * A file is there whole or not at all, so runs share a corpus without a lock. */
#ifndef HARNESS_CAMPAIGN_CORPUS_H
#define HARNESS_CAMPAIGN_CORPUS_H

#include "harness/support/random.h"
#include "harness/support/text.h"

enum { CORPUS_MOST_FILES = 4096, CORPUS_MOST_BYTES = 8192 };

/* STORE/PART/SUBJECT. Each subject has its own corpus, since what is worth keeping depends on its
 * code. The caller frees it. */
char *subject_folder(const char *store, const char *part, const char *subject);

/* Copies in the inputs of `folder` that the corpus lacks. False after a complaint. */
bool corpus_import(const char *corpus, const char *folder);

/* Gives a fuzzer up to `most` inputs in a folder of its own, which other runs leave alone. */
void corpus_sample(const char *corpus, const char *folder, size_t most, Random *random);

/* Removes the inputs that are in the sample `offered` and whose content is not in `kept`. */
void corpus_reduce(const char *corpus, const char *offered, const char *kept);

void corpus_forget(const char *corpus, const Text *input);

/* Removes the largest inputs beyond CORPUS_MOST_FILES, and returns how many remain. */
size_t corpus_trim(const char *corpus);

/* Imports every corpus of the store at `source`. False after a complaint. */
bool corpus_merge(const char *store, const char *source);

#endif
