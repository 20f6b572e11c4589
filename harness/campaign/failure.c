#include "harness/campaign/failure.h"

#include "harness/cases/fuzz_input.h"
#include "harness/findings/crash.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"
#include "harness/support/task.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LOG_BYTES = 1 << 18 };
static const double REPLAY_SECONDS = 120, SHRINK_SECONDS = 30;

static Failure judge_ending(const Task *task, const char *log) {
    enum { BAD_USAGE = 2, CANNOT_START = 126 };
    Failure failure = {.outcome = REPLAY_FAILS};
    if (task->exit_code == 0 && !task->told_to_stop)
        return (Failure){.outcome = REPLAY_CLEAN};
    if (crash_report_read(log, &failure.crash))
        return failure;
    if (task->told_to_stop || task->exit_code == BAD_USAGE || task->exit_code >= CANNOT_START)
        return (Failure){.outcome = REPLAY_UNANSWERED};
    if (task->signal == SIGPROF || task->signal == SIGXCPU)
        return (Failure){REPLAY_FAILS, {"hang", .headline = "it used up its processor time"}};
    snprintf(failure.crash.cause, sizeof failure.crash.cause,
             task->signal ? "signal-%d" : "exit-%d", task->signal ? task->signal : task->exit_code);
    return failure;
}

/* The many tries of shrinking are not `patient`: they call a second of processor time a hang. */
static Failure try_input(const Replayer *replayer, Target target, const Text *input, bool patient) {
    char *input_path = format_string("%s/input", replayer->scratch);
    char *log_path = format_string("%s/replay.log", replayer->scratch);
    Text command = {0};
    text_printf(&command, "%sexec env " WITHOUT_SYMBOLS, patient ? "" : "ulimit -S -t 1; ");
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

static bool any_leaks(const Replayer *replayer, Target target, char *const paths[], size_t count) {
    Text list = {0}, command = {0}, log = {0};
    for (size_t i = 0; i < count; i++)
        text_add_bytes(&list, paths[i], strlen(paths[i]) + 1);
    char *list_path = path_from(replayer->scratch, "inputs");
    text_add(&command, WITHOUT_SYMBOLS " xargs -0");
    command_add(&command, "%s", replayer->program);
    text_printf(&command, " --keep-going %s 2>&1 >/dev/null <", targets[target].name);
    command_add(&command, "%s", list_path);
    if (count > 0 && file_write(list_path, list.data, list.length))
        task_read(command.data, &log);
    const bool leaks = strstr(text_string(&log), "LeakSanitizer") != NULL;
    free(list_path);
    text_free(&log);
    text_free(&command);
    text_free(&list);
    return leaks;
}

const char *failure_find_leak(const Replayer *replayer, Target target, const StringList *paths) {
    char *const *first = paths->items;
    size_t count = paths->count;
    while (count > 1 && !interrupted()) {
        const bool in_front = any_leaks(replayer, target, first, count / 2);
        first += in_front ? 0 : count / 2;
        count = in_front ? count / 2 : count - count / 2;
    }
    return count == 1 && any_leaks(replayer, target, first, 1) ? *first : NULL;
}

static bool fails_alike(const Failure *first, const Failure *other) {
    return other->outcome == REPLAY_FAILS && strcmp(first->crash.cause, other->crash.cause) == 0 &&
           strcmp(first->crash.function, other->crash.function) == 0;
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

static void keep_case(Input *input) {
    (void)input;
}

static void start_from_end(Input *input) {
    const arb_position end = case_end(&input->test_case);
    case_reset(&input->test_case, &end);
}

static void reset_move_number(Input *input) {
    input->test_case.start.fullmove_number = 1;
}

static void reset_clock(Input *input) {
    input->test_case.start.halfmove_clock = 0;
}

static void reset_depth(Input *input) {
    input->depth = 1;
}

/* Each is tried once, in this order. */
static void (*const simplifications[])(Input *) = {keep_case, start_from_end, reset_clock,
                                                   reset_move_number, reset_depth};

/* Spells a case out: each piece and move gets a record that names it, so that any can be dropped.
 */
static void respell(const Shrinking *shrinking, Text *input, void (*simplify)(Input *)) {
    const TargetInfo *info = &targets[shrinking->target];
    Input decoded = {0};
    input_decode((const uint8_t *)input->data, input->length, info->most_plies, &decoded);
    simplify(&decoded);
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
    for (size_t i = 0; is_case && i < COUNT_OF(simplifications); i++)
        respell(&shrinking, &small, simplifications[i]);
    drop_all_that_can_go(&shrinking, &small, is_case ? INPUT_RECORD_SIZE : 1);
    const Failure last = failure_replay(replayer, target, &small);
    if (fails_alike(failure, &last)) {
        *failure = last;
        text_clear(input);
        text_add_bytes(input, text_string(&small), small.length);
    }
    text_free(&small);
}

static bool is_hang(const Failure *failure) {
    return strcmp(failure->crash.cause, "hang") == 0;
}

char *failure_id(const Failure *failure, Target target) {
    const CrashReport *crash = &failure->crash;
    const char *place = crash->function[0] ? crash->function : targets[target].name;
    return is_hang(failure) ? format_string("hang.%s", place) : crash_id(crash->cause, place);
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
        .summary = format_string("%s in the %s target", failure->crash.cause, targets[target].name),
        .detail = failure->crash.headline[0] ? format_string("%s", failure->crash.headline) : NULL,
        .sightings = 1,
        .reproduce = text_take(&command),
    };
    if (failure->crash.function[0])
        finding_take_crash(&finding, &failure->crash);
    describe_input(target, input, &finding);
    json_t *json = finding_to_json(&finding);
    json_object_set_new(json, "target", json_string(targets[target].name));
    json_object_set_new(json, "input", json_string(text_string(&hex)));
    json_object_set_new(json, "board", json_boolean(target_takes_cases(target)));
    finding_free(&finding);
    text_free(&hex);
    return json;
}

bool failure_input_of(const json_t *finding, Text *input) {
    Finding read;
    Text problem = {0};
    const bool is_readable = finding_from_json(finding, &read, &problem);
    if (is_readable) {
        uint8_t bytes[2048];
        const Input decoded = {
            read.witness,
            .depth = read.depth > 0 && read.depth <= INPUT_MOST_DEPTH ? read.depth : 1};
        text_add_bytes(input, (const char *)bytes, input_encode(&decoded, bytes, sizeof bytes));
        finding_free(&read);
    }
    text_free(&problem);
    return is_readable;
}
