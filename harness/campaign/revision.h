/* What git knows of the source that a subject was built from. The caller frees what these return,
 * which is NULL outside a repository. */
#ifndef HARNESS_CAMPAIGN_REVISION_H
#define HARNESS_CAMPAIGN_REVISION_H

/* Runs git in `folder` with the formatted shell words. Its output without the last newline, or
 * NULL if it fails. */
__attribute__((format(printf, 2, 3))) char *git_output(const char *folder, const char *format, ...);

/* The top of the work tree that holds this file or folder. */
char *repository_of(const char *path);

/* As `git describe` gives it: "v1.2-3-gabcdef0", "abcdef0-dirty". */
char *revision_of_tree(const char *folder);

/* The revision of the current folder's repository, for a subject that `command` starts. If that is
 * a binary in the repository and something else was checked out after it was built, it is the
 * revision from before. */
char *revision_of_program(const char *command);

#endif
