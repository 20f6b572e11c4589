/* The names of topics, statuses and kinds of subject. */
#include "harness/subjects/subject.h"

const char *topic_name(Topic topic) {
    static const char *const names[TOPIC_COUNT] = {
        "moves",  "count",        "position",    "undo",        "san",
        "status", "accepts-move", "accepts-san", "accepts-fen", "best-move"};
    return names[topic];
}

const char *status_name(Status status) {
    static const char *const names[STATUS_COUNT] = {"check",
                                                    "checkmate",
                                                    "stalemate",
                                                    "insufficient_material",
                                                    "dead_position",
                                                    "threefold_repetition",
                                                    "fivefold_repetition",
                                                    "fifty_moves",
                                                    "seventy_five_moves",
                                                    "draw",
                                                    "game_over"};
    return names[status];
}

void subject_add_option(const SubjectSpec *spec, Text *command) {
    static const char *const options[] = {
        [SUBJECT_BACKEND] = "backend", [SUBJECT_UCI] = "uci",         [SUBJECT_XBOARD] = "xboard",
        [SUBJECT_SCRIPT] = "script",   [SUBJECT_ADAPTER] = "adapter", [SUBJECT_PLUGIN] = "plugin"};
    if (!spec->target)
        return;
    text_printf(command, " --%s ", options[spec->kind]);
    text_add_shell_word(command, spec->target);
}
