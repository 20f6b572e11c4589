#include "harness/campaign/failure.h"

#include "harness/cases/fuzz_input.h"
#include "harness/support/files.h"
#include "harness/support/system.h"
#include "harness/support/task.h"

#include <ctype.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LOG_BYTES = 1 << 18 };
static const double REPLAY_SECONDS = 120, SHRINK_SECONDS = 30;

static void copy_line(char *line, size_t size, const char *from, const char *stops) {
    snprintf(line, size, "%.*s", (int)strcspn(from, stops), from);
}

/* "#1 0x55 in generate /src/moves.c:12:3". The sanitizers' and libc's frames have no such path. */
static void read_function(const char *log, Failure *failure) {
    for (const char *frame = strstr(log, "    #"); frame; frame = strstr(frame + 1, "    #")) {
        char line[512];
        copy_line(line, sizeof line, frame, "\n");
        const char *name = strstr(line, " in ");
        if (name && strstr(name, " /") && !starts_with(name, " in __") &&
            !strstr(name, "sanitizer")) {
            copy_line(failure->function, sizeof failure->function, name + strlen(" in "), " (<");
            return;
        }
    }
}

/* "SUMMARY: AddressSanitizer: heap-buffer-overflow moves.c:12 in generate" */
bool failure_read(const char *log, Failure *failure) {
    static const char mark[] = "SUMMARY: ";
    const char *summary = strstr(log, mark);
    const char *cause = summary ? strstr(summary + strlen(mark), ": ") : NULL;
    if (!cause)
        return false;
    cause += strlen(": ");
    copy_line(failure->line, sizeof failure->line, summary + strlen(mark), "\n");
    copy_line(failure->cause, sizeof failure->cause,
              isdigit((unsigned char)*cause) ? "leak" : cause, " :\n");
    if (!starts_with(failure->line, "Arbiter"))
        read_function(log, failure);
    return true;
}

static Failure judge_ending(const Task *task, const char *log) {
    enum { BAD_USAGE = 2, CANNOT_START = 126 };
    Failure failure = {.outcome = REPLAY_FAILS};
    if (task->exit_code == 0 && !task->told_to_stop)
        return (Failure){.outcome = REPLAY_CLEAN};
    if (failure_read(log, &failure))
        return failure;
    if (task->told_to_stop || task->exit_code == BAD_USAGE || task->exit_code >= CANNOT_START)
        return (Failure){.outcome = REPLAY_UNANSWERED};
    if (task->signal == SIGPROF || task->signal == SIGXCPU)
        return (Failure){REPLAY_FAILS, "hang", "", "it used up its processor time"};
    snprintf(failure.cause, sizeof failure.cause, task->signal ? "signal-%d" : "exit-%d",
             task->signal ? task->signal : task->exit_code);
    return failure;
}

/* Looking up symbols takes ten times as long as the rest, so the many tries of shrinking go
 * without, and call a second of processor time a hang. */
static Failure try_input(const Replayer *replayer, Target target, const Text *input, bool symbols) {
    char *input_path = format_string("%s/input", replayer->scratch);
    char *log_path = format_string("%s/replay.log", replayer->scratch);
    Text command = {0};
    text_add(&command, symbols ? "" : "ulimit -S -t 1; ");
    text_printf(&command,
                "exec env ASAN_OPTIONS=handle_abort=1:handle_sigill=1:symbolize=%d "
                "UBSAN_OPTIONS=print_stacktrace=1:print_summary=1:report_error_type=1:symbolize=%d",
                symbols, symbols);
    command_add(&command, "%s", replayer->program);
    text_printf(&command, " %s", targets[target].name);
    command_add(&command, "%s", input_path);
    text_add(&command, " >/dev/null");
    Failure failure = {.outcome = REPLAY_UNANSWERED};
    if (file_write(input_path, text_string(input), input->length)) {
        const Task task = task_run(text_string(&command), log_path, REPLAY_SECONDS);
        Text log = {0};
        file_read(log_path, MOST_LOG_BYTES, &log);
        failure = judge_ending(&task, text_string(&log));
        text_free(&log);
    }
    text_free(&command);
    free(log_path);
    free(input_path);
    return failure;
}

Failure failure_replay(const Replayer *replayer, Target target, const Text *input) {
    return try_input(replayer, target, input, true);
}

/* Without symbols, a sanitizer's summary has the address in the program, which tells two errors
 * of one kind apart. A leak's has its size, and a target's own may quote the input. */
static bool fails_alike(const Failure *first, const Failure *other) {
    const bool has_place =
        !starts_with(first->line, "Arbiter") && strcmp(first->cause, "leak") != 0;
    return other->outcome == REPLAY_FAILS && strcmp(first->cause, other->cause) == 0 &&
           (!has_place || strcmp(first->line, other->line) == 0);
}

typedef struct {
    const Replayer *replayer;
    Target target;
    Failure first;
    double deadline;
    size_t keep; /* the bytes at the start that stay */
} Shrinking;

static bool drop_pieces_of(const Shrinking *shrinking, Text *input, size_t size) {
    const size_t before = input->length;
    Text smaller = {0};
    for (size_t end = input->length; end >= shrinking->keep + size; end -= size) {
        if (seconds_now() > shrinking->deadline || interrupted())
            break;
        text_clear(&smaller);
        text_add_bytes(&smaller, input->data, end - size);
        text_add_bytes(&smaller, input->data + end, input->length - end);
        const Failure failure = try_input(shrinking->replayer, shrinking->target, &smaller, false);
        if (fails_alike(&shrinking->first, &failure)) {
            text_clear(input);
            text_add_bytes(input, text_string(&smaller), smaller.length);
        }
    }
    text_free(&smaller);
    return input->length < before;
}

static void drop_all_that_can_go(const Shrinking *shrinking, Text *input, size_t unit) {
    size_t size = unit;
    while (size * 4 <= input->length)
        size *= 2;
    while (size >= unit)
        if (!drop_pieces_of(shrinking, input, size) || size > unit)
            size /= 2;
}

/* Spells a case out: each piece and move gets a record that names it, so that any can be dropped.
 * With `from_end`, the moves are played first, and their result is the start. */
static void respell(const Shrinking *shrinking, Text *input, bool from_end) {
    const TargetInfo *info = &targets[shrinking->target];
    Input decoded = {0};
    input_decode((const uint8_t *)input->data, input->length, info->most_plies, &decoded);
    if (from_end) {
        const arb_position end = case_end(&decoded.test_case);
        case_reset(&decoded.test_case, &end);
    }
    uint8_t bytes[2048];
    Text spelt = {0};
    text_add_bytes(&spelt, (const char *)bytes, input_encode(&decoded, bytes, sizeof bytes));
    const Failure failure = try_input(shrinking->replayer, shrinking->target, &spelt, false);
    if (fails_alike(&shrinking->first, &failure)) {
        text_clear(input);
        text_add_bytes(input, spelt.data, spelt.length);
    }
    text_free(&spelt);
    case_free(&decoded.test_case);
}

void failure_shrink(const Replayer *replayer, Target target, Text *input, Failure *failure) {
    const bool is_case = target_takes_cases(target);
    const Shrinking shrinking = {replayer, target, try_input(replayer, target, input, false),
                                 seconds_now() + SHRINK_SECONDS, is_case ? INPUT_HEADER_SIZE : 0};
    Text small = {0};
    text_add_bytes(&small, text_string(input), input->length);
    if (is_case) {
        respell(&shrinking, &small, false);
        respell(&shrinking, &small, true);
    }
    drop_all_that_can_go(&shrinking, &small, is_case ? INPUT_RECORD_SIZE : 1);
    const Failure last = failure_replay(replayer, target, &small);
    if (strcmp(last.cause, failure->cause) == 0 && strcmp(last.function, failure->function) == 0) {
        *failure = last;
        text_clear(input);
        text_add_bytes(input, text_string(&small), small.length);
    }
    text_free(&small);
}

static bool is_hang(const Failure *failure) {
    return strcmp(failure->cause, "hang") == 0;
}

char *failure_id(const Failure *failure, Target target) {
    char *id = format_string("%s%s.%s", is_hang(failure) ? "" : "crash.", failure->cause,
                             failure->function[0] ? failure->function : targets[target].name);
    for (char *letter = id; *letter; letter++) {
        const int lower = tolower((unsigned char)*letter);
        *letter = (char)((lower < 128 && isalnum(lower)) || lower == '.' ? lower : '-');
    }
    return id;
}

static void describe_input(Target target, const Text *input, Finding *finding) {
    Input decoded = {0};
    const size_t size = target_takes_cases(target) ? input->length : 0;
    input_decode((const uint8_t *)input->data, size, targets[target].most_plies, &decoded);
    finding->witness = decoded.test_case;
    finding->depth = decoded.depth;
    finding->topic = decoded.depth > 1 ? ASK_COUNT : ASK_MOVES;
    if (!target_takes_cases(target))
        finding->text = format_string("%s", text_string(input));
}

json_t *failure_to_json(const Replayer *replayer, Target target, const Text *input,
                        const Failure *failure) {
    Text hex = {0};
    Text command = {0};
    hex_encode(input, &hex);
    text_add_shell_word(&command, replayer->program);
    text_printf(&command, " %s --hex ", targets[target].name);
    text_add_shell_word(&command, text_string(&hex));
    Finding finding = {
        .id = failure_id(failure, target),
        .kind = is_hang(failure) ? KIND_HANG : KIND_CRASH,
        .summary = failure->function[0]
                       ? format_string("%s in %s", failure->cause, failure->function)
                       : format_string("%s in the %s target", failure->cause, targets[target].name),
        .detail = failure->line[0] ? format_string("%s", failure->line) : NULL,
        .sightings = 1,
        .reproduce = text_take(&command),
    };
    describe_input(target, input, &finding);
    json_t *json = finding_to_json(&finding);
    json_object_set_new(json, "target", json_string(targets[target].name));
    json_object_set_new(json, "input", json_string(text_string(&hex)));
    json_object_set_new(json, "board", json_boolean(target_takes_cases(target)));
    finding_free(&finding);
    text_free(&hex);
    return json;
}
