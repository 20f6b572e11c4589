/* A scratch clone of the user's repository, in which a subject is built as of any commit. The
 * user's own tree is only read. */
#ifndef HARNESS_CAMPAIGN_CLONE_H
#define HARNESS_CAMPAIGN_CLONE_H

#include "harness/support/text.h"

#include <jansson.h>

/* The first four are the caller's. */
typedef struct {
    const char *repository;
    const char *command;  /* that builds the subject, or prepares its sources; or NULL */
    const json_t *record; /* of `campaign build`, or NULL if the subject is not compiled */
    const char *kit;
    char *scratch;  /* holds the next two */
    char *tree;     /* the clone */
    char *compiled; /* where `record` is built */
    char *home;     /* the current folder when it was opened */
} Clone;

/* False after a complaint. Close it either way. */
bool clone_open(Clone *clone);
void clone_close(Clone *clone);

/* Checks the commit out, moves into the clone's counterpart of the current folder, and builds.
 * False with the cause in `problem`. */
bool clone_build(const Clone *clone, const char *commit, Text *problem);

/* `text` with each path into the repository made one into the clone. The caller frees it. */
char *clone_relocate(const Clone *clone, const char *text);

#endif
