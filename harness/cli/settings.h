/* A project's settings file, as its `name = value` lines. docs/settings.md has the format. */
#ifndef HARNESS_CLI_SETTINGS_H
#define HARNESS_CLI_SETTINGS_H

#include <stdbool.h>
#include <stddef.h>

#define SETTINGS_FILE "arbiter.ini"

typedef struct {
    const char *section; /* "subject", "check" or "campaign" */
    char *name, *value;
    int line_number;
} Setting;

/* Starts as {0}, and owns its names and values. */
typedef struct {
    Setting *items;
    size_t count, capacity;
} Settings;

/* False after a complaint that names the file and the line. */
bool settings_read(const char *path, Settings *settings);

/* The last one of that name in the section, or NULL. */
const Setting *settings_find(const Settings *settings, const char *section, const char *name);

#endif
