/* Building the subject of the project's settings: as it stands, and as it was at a revision. */
#ifndef HARNESS_CLI_PROJECT_BUILD_H
#define HARNESS_CLI_PROJECT_BUILD_H

#include <stdbool.h>

/* Does nothing if the subject is not that of the settings. False after a complaint. */
bool project_build(void);

typedef enum { BASE_BUILT, BASE_DOES_NOT_BUILD, BASE_REFUSED } BaseBuild;

/* Builds a git revision in PROJECT_BASE, by today's settings, and leaves the user's files and git's
 * index alone. It complains unless it returns BASE_BUILT. */
BaseBuild project_build_revision(const char *revision);

/* Makes PROJECT_FOLDER, with a file that has git ignore it. False after a complaint. */
bool project_make_folder(void);

#endif
