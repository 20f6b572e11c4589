/* The names of topics, statuses and kinds of subject. */
#include "harness/subjects/subject.h"

#include <string.h>

static const char *const topics[TOPIC_COUNT] = {
#define TOPIC(id, symbol, name) name,
#include "harness/subjects/topics.def"
#undef TOPIC
};

static const struct {
    const char *name, *words;
    Law law;
} statuses[STATUS_COUNT] = {
#define STATUS(id, ...) {__VA_ARGS__},
#include "harness/subjects/statuses.def"
#undef STATUS
};

const char *topic_name(Topic topic) {
    return topics[topic];
}

const char *status_name(Status status) {
    return statuses[status].name;
}

const char *status_words(Status status) {
    return statuses[status].words;
}

Law status_law(Status status) {
    return statuses[status].law;
}

Topic topic_named(const char *name) {
    Topic topic = 0;
    while (topic < TOPIC_COUNT && strcmp(topics[topic], name) != 0)
        topic++;
    return topic;
}

Status status_named(const char *name) {
    Status status = 0;
    while (status < STATUS_COUNT && strcmp(statuses[status].name, name) != 0)
        status++;
    return status;
}

void subject_add_option(const SubjectSpec *spec, Text *command) {
    static const char *const options[] = {
        [SUBJECT_BACKEND] = "backend", [SUBJECT_UCI] = "uci",          [SUBJECT_XBOARD] = "xboard",
        [SUBJECT_SCRIPT] = "script",   [SUBJECT_ADAPTER] = "adapter",  [SUBJECT_PLUGIN] = "plugin",
        [SUBJECT_ENGINE] = "engine",   [SUBJECT_COMPILED] = "compiled"};
    if (!spec->target)
        return;
    text_printf(command, " --%s ", spec->is_library ? "library" : options[spec->kind]);
    text_add_shell_word(command, spec->target);
    if (spec->perft) {
        text_add(command, " --perft ");
        text_add_shell_word(command, spec->perft);
    }
    for (const char *const *line = spec->send; *line; line++) {
        text_add(command, " --send ");
        text_add_shell_word(command, *line);
    }
}
