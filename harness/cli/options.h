/* Command-line options from a table, which also gives --help. */
#ifndef HARNESS_CLI_OPTIONS_H
#define HARNESS_CLI_OPTIONS_H

#include "harness/cli/commands.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Set exactly one of flag, text, number and seconds. */
typedef struct {
    const char *name;     /* without the dashes */
    const char *argument; /* how --help names the value; NULL for a flag */
    const char *help;
    bool *flag;
    const char **text;
    uint64_t *number;
    double *seconds;
    uint64_t least, most; /* for a number; a `most` of 0 is no limit */
    size_t most_times;    /* for a text that may be repeated: `text` is an array of so many */
    bool *given;          /* optional: set when the option appears */
} Option;

typedef struct {
    const char *usage; /* the synopsis after "arbiter ", then any description */
    const Option *options;
    size_t option_count;
    size_t most_operands;
} Syntax;

typedef struct {
    char **words; /* points into argv, which parsing reorders */
    size_t count;
    ExitCode exit; /* what to return when parsing returns false */
} Operands;

/* False after --help or a complaint. */
bool options_parse(const Syntax *syntax, int argc, char **argv, Operands *operands);

/* Gives the option a value, or complains about `what`. */
bool options_assign(const Option *option, const char *what, const char *value);

/* Reads a whole number within bounds, or complains about `what`. */
bool options_number(const char *what, const char *text, uint64_t least, uint64_t most,
                    uint64_t *number);

#endif
