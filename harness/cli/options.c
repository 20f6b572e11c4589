#include "harness/cli/options.h"

#include "harness/support/output.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool options_number(const char *what, const char *text, uint64_t least, uint64_t most,
                    uint64_t *number) {
    char *end;
    errno = 0;
    const unsigned long long value = strtoull(text, &end, 10);
    if (isdigit((unsigned char)*text) && !*end && !errno && value >= least && value <= most) {
        *number = value;
        return true;
    }
    if (most == UINT64_MAX)
        complain("%s must be a whole number, %" PRIu64 " or more, not '%s'", what, least, text);
    else
        complain("%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", what, least,
                 most, text);
    return false;
}

static bool read_seconds(const char *what, const char *text, double *seconds) {
    char *end;
    const double value = strtod(text, &end);
    if (end == text || *end || !(value >= 0 && value <= 1e9)) {
        complain("%s must be a number of seconds, 0 or more, not '%s'", what, text);
        return false;
    }
    *seconds = value;
    return true;
}

static bool store_text(const Option *option, const char *what, const char *value) {
    size_t place = 0;
    while (place < option->most_times && option->text[place])
        place++;
    if (option->most_times && place == option->most_times) {
        complain("%s may be given at most %zu times", what, option->most_times);
        return false;
    }
    option->text[place] = value;
    return true;
}

bool options_assign(const Option *option, const char *what, const char *value) {
    if (option->given)
        *option->given = true;
    if (option->flag) {
        if (value)
            complain("%s takes no value", what);
        *option->flag = true;
        return !value;
    }
    if (!value) {
        complain("%s needs a value: %s %s", what, what, option->argument);
        return false;
    }
    if (option->text)
        return store_text(option, what, value);
    if (option->seconds)
        return read_seconds(what, value, option->seconds);
    return options_number(what, value, option->least, option->most ? option->most : UINT64_MAX,
                          option->number);
}

static void print_help(const Syntax *syntax) {
    printf("usage: arbiter %s\n\n", syntax->usage);
    for (size_t i = 0; i < syntax->option_count; i++) {
        const Option *option = &syntax->options[i];
        char left[64];
        snprintf(left, sizeof left, "--%s %s", option->name,
                 option->argument ? option->argument : "");
        printf("  %-22s %s\n", left, option->help);
    }
}

static const Option *find_option(const Syntax *syntax, const char *word) {
    const size_t length = strcspn(word, "=");
    for (size_t i = 0; word[1] == '-' && i < syntax->option_count; i++) {
        const char *name = syntax->options[i].name;
        if (strlen(name) + 2 == length && strncmp(word + 2, name, length - 2) == 0)
            return &syntax->options[i];
    }
    return NULL;
}

enum { LONGEST_NAME = 32 };

/* The letters to add, drop or change. */
static size_t edit_distance(const char *one, size_t length, const char *other) {
    size_t row[LONGEST_NAME + 1];
    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *other; other++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            const size_t changed = diagonal + (tolower((unsigned char)one[i - 1]) != *other);
            const size_t moved = 1 + (row[i] < row[i - 1] ? row[i] : row[i - 1]);
            diagonal = row[i];
            row[i] = changed < moved ? changed : moved;
        }
    }
    return row[length];
}

static void refuse_option(const Syntax *syntax, const char *command, const char *word) {
    const char *typed = word + strspn(word, "-"), *nearest = NULL;
    const size_t length = strcspn(typed, "=");
    size_t least = length < 4 ? 2 : 3;
    for (size_t i = 0; i < syntax->option_count && length <= LONGEST_NAME; i++) {
        const char *name = syntax->options[i].name;
        const size_t distance = length >= 3 && strncmp(name, typed, length) == 0
                                    ? 1
                                    : edit_distance(typed, length, name);
        if (distance < least) {
            least = distance;
            nearest = name;
        }
    }
    if (nearest)
        complain("no option '%s'; did you mean '--%s'?", word, nearest);
    else
        complain("no option '%s'; see 'arbiter %s --help'", word, command);
}

/* A lone dash is standard input, and "-1" is a bad number rather than an unknown option. */
static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && !isdigit((unsigned char)word[1]);
}

bool options_parse(const Syntax *syntax, int argc, char **argv, Operands *operands) {
    *operands = (Operands){.words = argv + 1, .exit = EXIT_BAD_INPUT};
    bool options_ended = false;
    for (int i = 1; i < argc; i++) {
        char *word = argv[i];
        if (options_ended || !is_option(word)) {
            if (operands->count == syntax->most_operands) {
                complain("unexpected '%s'; see 'arbiter %s --help'", word, argv[0]);
                return false;
            }
            operands->words[operands->count++] = word;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            print_help(syntax);
            operands->exit = EXIT_CONFORMS;
            return false;
        } else {
            const Option *option = find_option(syntax, word);
            if (!option) {
                refuse_option(syntax, argv[0], word);
                return false;
            }
            const char *equals = strchr(word, '=');
            const char *value = equals ? equals + 1 : NULL;
            if (!value && !option->flag && i + 1 < argc)
                value = argv[++i];
            char what[64];
            snprintf(what, sizeof what, "--%s", option->name);
            if (!options_assign(option, what, value))
                return false;
        }
    }
    return true;
}
