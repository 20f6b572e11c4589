/* Plugins: in this process for fuzz targets, or loaded from a file for `--plugin`. */
#ifndef HARNESS_SUBJECTS_PLUGIN_H
#define HARNESS_SUBJECTS_PLUGIN_H

#include "harness/subjects/subject.h"

#include <arbiter/plugin.h>

/* The hidden command that `--plugin` starts as its child. */
#define PLUGIN_HOST_COMMAND "host-plugin"

/* Runs the plugin in this process, so that its crash is ours and no timeout applies. The table must
 * outlive the subject, and needs `create` if clones are used at the same time. NULL for a table of
 * another version or without the required functions. */
Subject *subject_from_plugin(const arb_plugin *plugin);

/* Loads a library, for good. NULL with the cause in `problem`. */
const arb_plugin *plugin_load(const char *path, Text *problem);

#endif
