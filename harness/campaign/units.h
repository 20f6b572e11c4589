/* What the words of `campaign build` ask for: sources, compile_commands.json files, and options. */
#ifndef HARNESS_CAMPAIGN_UNITS_H
#define HARNESS_CAMPAIGN_UNITS_H

#include "harness/support/string_list.h"
#include "harness/support/text.h"

#include <stdint.h>

/* One source file to compile. */
typedef struct {
    char *path;  /* absolute */
    char *flags; /* from its entry in a compilation database, as shell words */
    bool is_cxx;
    bool named; /* on the command line; the others are linked only if the plugin needs them */
    /* For objects.c: */
    uint64_t hash; /* of all that the compiler reads; 0 until known */
    bool left_out, announced;
} Unit;

/* Starts as {0}, and owns all that it holds. */
typedef struct {
    Unit *items;
    size_t count, capacity;
    StringList options;     /* for the compiler and the linker */
    StringList link_inputs; /* objects and libraries */
} Units;

/* Paths are relative to the current folder. False with the cause in `problem`. */
bool units_read(const StringList *words, Units *units, Text *problem);
void units_free(Units *units);

/* Adds the unit's flags, the options that suit its language, and its path. */
void units_add_arguments(const Units *units, const Unit *unit, Text *command);

/* Splits a command into words as a shell would, but expands nothing. */
void split_command(const char *command, StringList *words);

/* Both go by the name. */
bool is_source_file(const char *path);
bool is_compilation_database(const char *path);

#endif
