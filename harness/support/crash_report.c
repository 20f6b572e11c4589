#include "harness/support/crash_report.h"

#include "harness/support/json.h"
#include "harness/support/memory.h"
#include "harness/support/string_list.h"
#include "harness/support/task.h"

#include <ctype.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_FRAMES = 24 }; /* of one stack */

static const char summary_mark[] = "SUMMARY: ", frame_mark[] = "    at ";

/* From a program's build and an address in it to the lines "FUNCTION FILE:LINE:COLUMN". */
static json_t *known_addresses;
static pthread_mutex_t known_lock = PTHREAD_MUTEX_INITIALIZER;

void command_add_llvm_tool(Text *command, const char *tool) {
    text_printf(command, " \"$(\"${FUZZ_CC:-clang}\" -print-prog-name=%s 2>/dev/null || echo %s)\"",
                tool, tool);
}

static void split_lines(const char *text, StringList *lines) {
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        string_list_printf(lines, "%.*s", (int)length, text);
    }
}

/* What follows the address in "    #1 0x55 in generate /src/moves.c:12:3"; NULL if no frame. */
static const char *frame_in(const char *line) {
    int length = 0;
    sscanf(line, " #%*[0-9] 0x%*[0-9a-f] %n", &length);
    return length ? line + length : NULL;
}

static bool is_the_systems(const char *path) {
    return path[0] != '/' || starts_with(path, "/lib") || starts_with(path, "/usr/lib") ||
           starts_with(path, "/usr/include/") || starts_with(path, "/usr/bin/../") ||
           strstr(path, "/compiler-rt/");
}

/* `frame` is "(/path/replay+0x1a2b)". Gives "/path/replay" in quotes and the offset, which is how
 * the symbolizer takes it, after the time of the build. NULL for any other frame. */
static char *address_key(const char *frame) {
    const char *offset = frame && frame[0] == '(' ? strstr(frame, "+0x") : NULL;
    if (!offset)
        return NULL;
    char *module = format_string("%.*s", (int)(offset - frame - 1), frame + 1), *key = NULL;
    struct stat status;
    if (!is_the_systems(module) && stat(module, &status) == 0)
        key = format_string("%lld.%ld \"%s\" %.*s", (long long)status.st_mtim.tv_sec,
                            status.st_mtim.tv_nsec, module, (int)strcspn(offset + 1, ")"),
                            offset + 1);
    free(module);
    return key;
}

/* The symbolizer gives two lines for each inlined function, and an empty one after an address. */
static void learn_symbols(const StringList *keys, const char *answer) {
    StringList lines = {0};
    split_lines(answer, &lines);
    for (size_t i = 0, at = 0; i < keys->count; i++, at++) {
        json_t *frames = json_array();
        for (; at + 1 < lines.count && lines.items[at][0]; at += 2)
            json_array_append_new(frames,
                                  json_sprintf("%s %s", lines.items[at], lines.items[at + 1]));
        json_object_set_new_nocheck(known_addresses, keys->items[i], frames);
    }
    string_list_free(&lines);
}

static void look_up_addresses(const StringList *lines) {
    StringList keys = {0};
    Text command = {0}, answer = {0};
    text_add(&command, "printf '%s\\n'");
    for (size_t i = 0; i < lines->count; i++) {
        char *key = address_key(frame_in(lines->items[i]));
        if (key && !json_object_get(known_addresses, key)) {
            string_list_add(&keys, key);
            command_add(&command, "%s", strchr(key, ' ') + 1);
        }
        free(key);
    }
    text_add(&command, " | DEBUGINFOD_URLS=");
    command_add_llvm_tool(&command, "llvm-symbolizer");
    text_add(&command, " 2>/dev/null");
    if (keys.count > 0 && task_read(command.data, &answer))
        learn_symbols(&keys, text_string(&answer));
    string_list_free(&keys);
    text_free(&command);
    text_free(&answer);
}

/* The name alone, from "void chess::Board::play<true>(int) const /src/board.h:3". */
static void name_function(const char *frame, char *name, size_t size) {
    static const char unnamed[] = "(anonymous namespace)::";
    size_t length = 0;
    for (int depth = 0; *frame && !starts_with(frame, " /"); frame++) {
        if (starts_with(frame, unnamed))
            frame += strlen(unnamed);
        if (depth == 0 && *frame == '(')
            break;
        depth += *frame == '<';
        if (depth == 0 && *frame == ' ')
            length = 0;
        else if (depth == 0 && length + 1 < size)
            name[length++] = *frame;
        depth -= *frame == '>' && depth > 0;
    }
    name[length] = '\0';
}

/* `frame` is "FUNCTION FILE:LINE:COLUMN". Returns 1 if it is of the program's own source. */
static unsigned add_if_own(const char *frame, Text *text) {
    const char *file = strstr(frame, " /");
    if (!file || is_the_systems(file + 1) || starts_with(frame, "__") || !strchr(file, ':'))
        return 0;
    char name[CRASH_FUNCTION_SIZE];
    name_function(frame, name, sizeof name);
    text_printf(text, "%s%s%s\n", frame_mark, name, file);
    return 1;
}

static unsigned add_frame(const char *frame, Text *text) {
    if (starts_with(frame, "in "))
        return add_if_own(frame + strlen("in "), text);
    char *key = address_key(frame);
    const json_t *inlined = key ? json_object_get(known_addresses, key) : NULL;
    unsigned added = 0;
    for (size_t i = 0; i < json_array_size(inlined); i++)
        added += add_if_own(json_string_value(json_array_get(inlined, i)), text);
    free(key);
    return added;
}

/* The first line of each kind of report. The sanitizer sees the first two only as an abort. */
static const struct {
    const char *mark, *cause;
} openings[] = {{": Assertion ", "assertion"},
                {"terminate called", "uncaught-exception"},
                {"runtime error: ", NULL},
                {"ERROR: ", NULL}};

static size_t first_line(const StringList *lines, const char **cause) {
    for (size_t kind = 0; kind < COUNT_OF(openings); kind++) {
        for (size_t i = lines->count; i--;) {
            if (strstr(lines->items[i], openings[kind].mark)) {
                *cause = openings[kind].cause;
                return i;
            }
        }
    }
    return 0;
}

/* Without the process's number, its registers, and lines that are mere decoration. */
static void add_message_line(const char *line, Text *text) {
    int skipped = 0;
    sscanf(line, "==%*[0-9]==%n", &skipped);
    line += skipped;
    const char *registers = strstr(line, " at pc 0x");
    registers = registers ? registers : strstr(line, " (pc 0x");
    if (line[strspn(line, "= ")] && !strstr(line, ":DEADLYSIGNAL") && !strstr(line, ": ABRT on ") &&
        !strstr(line, "can not provide additional info"))
        text_printf(text, "%.*s\n", (int)(registers ? (size_t)(registers - line) : strlen(line)),
                    line);
}

static void write_text(const StringList *lines, size_t first, Text *text) {
    pthread_mutex_lock(&known_lock);
    known_addresses = known_addresses ? known_addresses : json_object();
    look_up_addresses(lines);
    unsigned frames = 0;
    for (size_t i = first; i < lines->count && (i == first || i + 1 < lines->count); i++) {
        const char *frame = frame_in(lines->items[i]);
        if (!frame)
            add_message_line(lines->items[i], text);
        frames = !frame ? 0 : frames < MOST_FRAMES ? frames + add_frame(frame, text) : frames;
    }
    pthread_mutex_unlock(&known_lock);
}

/* "SUMMARY: AddressSanitizer: heap-buffer-overflow moves.c:12 in generate" */
bool crash_report_read(const char *log, CrashReport *report) {
    const char *summary = strstr(log, summary_mark);
    const char *named = summary ? strstr(summary + strlen(summary_mark), ": ") : NULL;
    if (!named || named > summary + strcspn(summary, "\n"))
        return false;
    named += strlen(": ");
    char *head = format_string("%.*s", (int)((size_t)(named - log) + strcspn(named, "\n")), log);
    StringList lines = {0};
    Text text = {0};
    split_lines(head, &lines);
    const char *cause = NULL;
    write_text(&lines, first_line(&lines, &cause), &text);
    cause = cause ? cause : isdigit((unsigned char)*named) ? "leak" : named;
    snprintf(report->cause, sizeof report->cause, "%.*s", (int)strcspn(cause, " :\n"), cause);
    snprintf(report->text, sizeof report->text, "%s", text_string(&text));
    const char *frame = strstr(report->text, frame_mark);
    name_function(frame ? frame + strlen(frame_mark) : "", report->function,
                  sizeof report->function);
    const char *file = frame ? strstr(frame, " /") : NULL;
    if (file)
        snprintf(report->headline, sizeof report->headline, "%s at%.*s", report->cause,
                 (int)strcspn(file, "\n"), file);
    else
        snprintf(report->headline, sizeof report->headline, "%s",
                 head + (summary - log) + strlen(summary_mark));
    text_free(&text);
    string_list_free(&lines);
    free(head);
    return true;
}

/* Cuts a last ":NUMBER" off `place`; 0 if it has none. */
static long take_number(char *place) {
    char *colon = strrchr(place, ':');
    if (!colon || !colon[1] || colon[1 + strspn(colon + 1, "0123456789")])
        return 0;
    *colon = '\0';
    return strtol(colon + 1, NULL, 10);
}

static json_t *frame_json(char *frame) {
    char *file = strstr(frame, " /");
    *file++ = '\0';
    const long last = take_number(file), before = take_number(file);
    return json_pack("{so so sI}", "function", json_printable(frame), "file", json_printable(file),
                     "line", (json_int_t)(before ? before : last));
}

json_t *crash_report_json(const char *text) {
    if (!*text)
        return NULL;
    StringList lines = {0};
    Text message = {0};
    json_t *stack = json_array();
    split_lines(text, &lines);
    bool past_the_stack = false;
    for (size_t i = 0; i < lines.count; i++) {
        char *line = lines.items[i];
        const bool is_frame =
            starts_with(line, frame_mark) && strstr(line + strlen(frame_mark), " /");
        past_the_stack |= !is_frame && json_array_size(stack) > 0;
        text_add(&message, i ? "\n" : "");
        text_add_printable(&message, line);
        if (is_frame && !past_the_stack)
            json_array_append_new(stack, frame_json(line + strlen(frame_mark)));
    }
    json_t *crash = json_pack("{ss so}", "message", text_string(&message), "stack", stack);
    text_free(&message);
    string_list_free(&lines);
    return crash;
}
