#include "harness/cli/settings.h"

#include "harness/support/input.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"

#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const sections[] = {"subject", "check", "campaign"};

typedef struct {
    Settings *settings;
    const char *rest; /* of the file */
    int line_number;
    bool continues; /* the line goes on with the value above it */
    bool has_comment;
    Text problem; /* the first one, at which reading stops */
} Reading;

static bool begins_setting(const char *line) {
    const char *after = line + strspn(line, "abcdefghijklmnopqrstuvwxyz0123456789-");
    return *line == '[' || (after > line && *line != '-' && after[strspn(after, " \t")] == '=');
}

/* inih takes every indented line for a continuation, so indented settings lose their indent here.
 */
static char *next_line(char *line, int size, void *context) {
    Reading *reading = context;
    if (!*reading->rest || reading->problem.length)
        return NULL;
    const char *start = reading->rest, *word = start + strspn(start, " \t");
    reading->line_number++;
    reading->continues = word > start && !begins_setting(word);
    const int length = (int)strcspn(word, "\n");
    reading->rest = word + length + (word[length] != '\0');
    const bool is_comment = *word == '#' || *word == ';';
    if (snprintf(line, (size_t)size, "%s%.*s\n", reading->continues ? " " : "",
                 is_comment ? 0 : length, word) >= size)
        text_printf(&reading->problem,
                    "the line has over %d characters; break it, and indent the rest", size - 3);
    reading->has_comment = strstr(line, " ;") || strstr(line, "\t;");
    return reading->problem.length ? NULL : line;
}

static const char *section_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (strcasecmp(*name ? name : sections[0], sections[i]) == 0)
            return sections[i];
    return NULL;
}

static void add(Reading *reading, const char *section, const char *name, const char *value) {
    Settings *settings = reading->settings;
    Setting *last = settings->count ? &settings->items[settings->count - 1] : NULL;
    if (reading->continues && last && last->section == section && strcmp(last->name, name) == 0) {
        char *joined = format_string("%s%s%s", last->value, *last->value ? " " : "", value);
        free(last->value);
        last->value = joined;
        return;
    }
    settings->items =
        grow(settings->items, &settings->capacity, settings->count + 1, sizeof *settings->items);
    settings->items[settings->count++] =
        (Setting){section, copy_string(name), copy_string(value), reading->line_number};
}

static int take_setting(void *context, const char *section, const char *name, const char *value) {
    Reading *reading = context;
    if (!section_named(section))
        text_printf(&reading->problem,
                    "there is no section [%s]; there are [subject], [check] and [campaign]",
                    section);
    else if (reading->has_comment && (strcmp(name, "build") == 0 || strcmp(name, "on-new") == 0))
        text_add(&reading->problem, "' ;' begins a comment, which may cut this command short; join "
                                    "commands with &&, and give a comment its own line");
    else
        add(reading, section_named(section), name, value);
    return 1;
}

bool settings_read(const char *path, Settings *settings) {
    Text content = {0};
    arb_error error;
    if (!input_read_text(path, &content, &error)) {
        complain("%s: %s", path, error.message);
        text_free(&content);
        return false;
    }
    Reading reading = {.settings = settings, .rest = text_string(&content)};
    const int bad_line = ini_parse_stream(next_line, &reading, take_setting, &reading);
    const bool is_read = bad_line == 0 && reading.problem.length == 0;
    if (bad_line)
        complain("%s:%d: expected 'name = value', or a section such as [check]", path, bad_line);
    else if (!is_read)
        complain("%s:%d: %s", path, reading.line_number, text_string(&reading.problem));
    text_free(&reading.problem);
    text_free(&content);
    return is_read;
}

const Setting *settings_find(const Settings *settings, const char *section, const char *name) {
    for (size_t i = settings->count; i--;)
        if (strcmp(settings->items[i].section, section) == 0 &&
            strcmp(settings->items[i].name, name) == 0)
            return &settings->items[i];
    return NULL;
}
