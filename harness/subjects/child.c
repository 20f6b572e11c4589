#include "harness/subjects/child.h"

#include "harness/subjects/answer.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { INPUT, OUTPUT, ERRORS };

/* More than this in answer to one request is a flood. */
enum { MOST_LINES = 100000, MOST_BYTES = 8 << 20 };

/* A signal wakes only one thread, so the others look at interrupted() this often. */
static const double LONGEST_WAIT = 0.05, SECONDS_BETWEEN_LINES = 0.001;
static const double LEAST_START_SECONDS = 10;
static const double EXIT_SECONDS = 0.5; /* from closing its output to being gone */

static void transcribe(const Child *child, char mark, const char *bytes, size_t length) {
    transcript_add(&child->transcript, (long)child->process.supervisor, mark, bytes, length);
}

void child_init(Child *child, Subject *owner) {
    memset(child, 0, sizeof *child);
    child->owner = owner;
    child->transcript = transcript_open(owner->spec.transcript);
}

bool child_start(Child *child, const char *const argv[], Answer *answer) {
    child_stop(child);
    signal(SIGPIPE, SIG_IGN);
    if (!streams_start(child->wanted, &child->process, argv, child->streams))
        return answer_fail(answer, REPLY_UNAVAILABLE, "no process", strerror(errno));
    text_clear(&child->unsent);
    child->sent = child->lines_heard = child->bytes_heard = 0;
    child->line_start = child->output_length = child->errors_length = 0;
    child->input_broken = false;
    child->last_line = "";
    Text event = {0};
    text_add(&event, "started");
    for (size_t i = 0; child->transcript.path && argv[i]; i++) {
        text_add(&event, " ");
        text_add_shell_word(&event, argv[i]);
    }
    transcribe(child, '#', event.data, event.length);
    text_free(&event);
    return true;
}

/* A shell that waited for the program would keep its pipes open and hide how it ended. */
static bool can_replace_shell(const char *command) {
    static const char *const built_in[] = {"exec", "exit", "eval", "command", "time",
                                           "read", "cd",   ".",    ":",       "!"};
    command += strspn(command, " \t");
    const size_t length = strcspn(command, " \t");
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        if (strlen(built_in[i]) == length && starts_with(command, built_in[i]))
            return false;
    return !strpbrk(command, ";&|(\n") && !memchr(command, '=', length);
}

bool child_start_shell(Child *child, const char *command, const char *const arguments[],
                       Answer *answer) {
    Text script = {0};
    text_printf(&script, "%s%s%s", can_replace_shell(command) ? "exec " : "", command,
                arguments ? " \"$@\"" : "");
    const char *argv[9] = {"/bin/sh", "-c", script.data, "sh"};
    for (size_t i = 0; arguments && arguments[i]; i++)
        argv[4 + i] = arguments[i];
    const bool started = child_start(child, argv, answer);
    text_free(&script);
    return started;
}

static void close_stream(Child *child, int stream) {
    if (child->streams[stream] >= 0)
        close(child->streams[stream]);
    child->streams[stream] = -1;
}

void child_close_input(Child *child) {
    close_stream(child, INPUT);
}

void child_send(Child *child, const char *text) {
    if (child->sent == child->unsent.length) {
        text_clear(&child->unsent);
        child->sent = 0;
    }
    text_add(&child->unsent, text);
    child->lines_heard = child->bytes_heard = child->errors_length = 0;
    child->last_line = "";
    transcribe(child, '>', text, strlen(text));
}

void child_sendf(Child *child, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    child_send(child, text_string(&text));
    text_free(&text);
}

static bool has_unsent(const Child *child) {
    return child->sent < child->unsent.length && child->streams[INPUT] >= 0;
}

static bool may_retry(void) {
    return errno == EAGAIN || errno == EINTR;
}

/* An engine that polls its input, and then reads it through a buffer, must get a line at a time. */
static bool must_wait_to_write(const Child *child) {
    int unread = 0;
    return child->owner->reads_one_line && ioctl(child->streams[INPUT], FIONREAD, &unread) == 0 &&
           unread > 0;
}

static void write_input(Child *child) {
    const char *rest = child->unsent.data + child->sent, *newline = strchr(rest, '\n');
    const size_t length = child->owner->reads_one_line && newline
                              ? (size_t)(newline - rest) + 1
                              : child->unsent.length - child->sent;
    const ssize_t count = write(child->streams[INPUT], rest, length);
    if (count >= 0) {
        child->sent += (size_t)count;
    } else if (!may_retry()) {
        child->input_broken = true;
        close_stream(child, INPUT);
    }
}

/* NULs become spaces. Closes the stream at its end. */
static size_t read_stream(Child *child, int stream, char *bytes, size_t room) {
    const ssize_t count = read(child->streams[stream], bytes, room);
    if (count == 0 || (count < 0 && !may_retry()))
        close_stream(child, stream);
    if (count <= 0)
        return 0;
    for (char *nul = bytes; (nul = memchr(nul, '\0', (size_t)(bytes + count - nul)));)
        *nul = ' ';
    return (size_t)count;
}

static bool read_errors(Child *child) {
    enum { KEPT = CHILD_ERRORS_SIZE / 2 };
    if (child->errors_length > KEPT) {
        memmove(child->errors, child->errors + child->errors_length - KEPT, KEPT);
        child->errors_length = KEPT;
    }
    char *end = child->errors + child->errors_length;
    const size_t count = read_stream(child, ERRORS, end, CHILD_ERRORS_SIZE - child->errors_length);
    transcribe(child, '!', end, count);
    child->errors_length += count;
    return count > 0;
}

static void read_output(Child *child) {
    if (child->line_start > 0 && child->output_length > CHILD_LINE_SIZE / 2) {
        child->output_length -= child->line_start;
        memmove(child->output, child->output + child->line_start, child->output_length);
        child->line_start = 0;
        child->last_line = "";
    }
    const size_t count = read_stream(child, OUTPUT, child->output + child->output_length,
                                     CHILD_LINE_SIZE - child->output_length);
    child->output_length += count;
    child->bytes_heard += count;
}

/* Moves what can be moved within `seconds`. True if there was news on standard output. */
static bool exchange(Child *child, double seconds) {
    if (has_unsent(child) && !must_wait_to_write(child))
        write_input(child);
    const bool holds_back = has_unsent(child) && child->owner->reads_one_line;
    seconds = holds_back ? fmin(seconds, SECONDS_BETWEEN_LINES) : seconds;
    struct pollfd waits[] = {
        [INPUT] = {.fd = has_unsent(child) && !holds_back ? child->streams[INPUT] : -1,
                   .events = POLLOUT},
        [OUTPUT] = {.fd = child->streams[OUTPUT], .events = POLLIN},
        [ERRORS] = {.fd = child->streams[ERRORS], .events = POLLIN},
    };
    if (poll(waits, COUNT_OF(waits), (int)ceil(fmax(0, fmin(seconds, LONGEST_WAIT)) * 1000)) <= 0)
        return false;
    if (waits[ERRORS].revents)
        read_errors(child);
    if (waits[OUTPUT].revents)
        read_output(child);
    return waits[OUTPUT].revents != 0;
}

static void remove_colours(char *line) {
    char *to = strchr(line, '\033');
    if (!to)
        return;
    for (const char *from = to; *from;) {
        if (from[0] == '\033' && from[1] == '[') {
            from += 2 + strspn(from + 2, "0123456789;?");
            from += *from != '\0';
        } else {
            *to++ = *from++;
        }
    }
    *to = '\0';
}

/* Ends the line at `end`, which is its newline or the end of all output. */
static char *take_line(Child *child, char *end) {
    char *line = child->output + child->line_start;
    const size_t length = (size_t)(end - child->output);
    child->line_start = length + (length < child->output_length);
    while (end > line && isspace((unsigned char)end[-1]))
        end--;
    *end = '\0';
    transcribe(child, '<', *line ? line : "\n", *line ? (size_t)(end - line) : 1);
    remove_colours(line);
    child->lines_heard++;
    if (*line)
        child->last_line = line;
    return line;
}

ChildEvent child_read(Child *child, double deadline, char **line) {
    for (;;) {
        const size_t held = child->output_length - child->line_start;
        if (child->lines_heard > MOST_LINES || child->bytes_heard > MOST_BYTES)
            return CHILD_FLOODED;
        char *newline = memchr(child->output + child->line_start, '\n', held);
        if (newline) {
            *line = take_line(child, newline);
            return CHILD_LINE;
        }
        if (held == CHILD_LINE_SIZE)
            return CHILD_FLOODED;
        if (child->streams[OUTPUT] < 0)
            return CHILD_CLOSED;
        if (interrupted())
            return CHILD_INTERRUPTED;
        /* Looks once more after the deadline: it may be we who were held up. */
        const double left = deadline - seconds_now();
        if (!exchange(child, left) && left <= 0)
            return child->input_broken ? CHILD_CLOSED : CHILD_SILENT;
    }
}

bool child_holds_line(const Child *child) {
    const size_t held = child->output_length - child->line_start;
    return memchr(child->output + child->line_start, '\n', held) != NULL;
}

const char *child_errors(Child *child) {
    child->errors[child->errors_length] = '\0';
    return child->errors;
}

char *child_half_line(Child *child) {
    return take_line(child, child->output + child->output_length);
}

/* Whether the process ends by itself within `seconds`. */
static bool await_exit(Child *child, double seconds) {
    const double deadline = seconds_now() + seconds;
    do {
        struct pollfd waits[] = {{.fd = child->process.lifeline, .events = POLLIN},
                                 {.fd = child->streams[ERRORS], .events = POLLIN}};
        poll(waits, COUNT_OF(waits), 10);
        if (waits[0].revents)
            return true;
        if (waits[1].revents)
            read_errors(child);
    } while (seconds_now() < deadline && !interrupted());
    return false;
}

static int reap(Child *child) {
    enum { READS_TO_EMPTY_A_PIPE = 32 };
    for (int i = 0; i < READS_TO_EMPTY_A_PIPE && child->streams[ERRORS] >= 0; i++)
        if (!read_errors(child))
            break;
    transcribe(child, '#', "ended", strlen("ended"));
    const Ending ending = process_finish(&child->process);
    child->owner->cpu_seconds += ending.cpu_seconds;
    for (int stream = INPUT; stream <= ERRORS; stream++)
        close_stream(child, stream);
    return ending.status;
}

void child_stop(Child *child) {
    if (child_is_running(child))
        reap(child);
}

void child_free(Child *child) {
    if (child_is_running(child)) {
        if (has_unsent(child))
            write_input(child);
        close_stream(child, INPUT);
        await_exit(child, 0.1);
        reap(child);
    }
    transcript_close(&child->transcript);
    text_free(&child->unsent);
}

/* The line of standard error that most likely names the cause, or else the last output. */
static const char *last_words(Child *child) {
    static const char *const telling[] = {"SUMMARY:", "panicked", "rror", "ssert", "xception"};
    if (!child_holds_line(child) && child->line_start < child->output_length)
        child_half_line(child);
    const char *words = child->last_line;
    size_t best = COUNT_OF(telling);
    child->errors[child->errors_length] = '\0';
    char *rest;
    for (char *line = strtok_r(child->errors, "\r\n", &rest); line;
         line = strtok_r(NULL, "\r\n", &rest)) {
        size_t rank = 0;
        while (rank < COUNT_OF(telling) && !strstr(line, telling[rank]))
            rank++;
        if (rank <= best) {
            best = rank;
            words = line;
        }
    }
    return words;
}

static void describe_exit(Child *child, int status, Answer *answer) {
    static const struct {
        int number;
        const char *name;
    } signals[] = {{SIGSEGV, "SIGSEGV"}, {SIGABRT, "SIGABRT"}, {SIGBUS, "SIGBUS"},
                   {SIGFPE, "SIGFPE"},   {SIGILL, "SIGILL"},   {SIGTRAP, "SIGTRAP"},
                   {SIGKILL, "SIGKILL"}, {SIGTERM, "SIGTERM"}, {SIGPIPE, "SIGPIPE"},
                   {SIGXCPU, "SIGXCPU"}, {SIGSYS, "SIGSYS"},   {SIGALRM, "SIGALRM"}};
    /* A shell in between exits with 128 and the signal that ended its command. */
    const int number = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128;
    char failure[sizeof answer->failure];
    if (WIFSIGNALED(status))
        snprintf(failure, sizeof failure, "signal %d", number);
    else
        snprintf(failure, sizeof failure, "exit %d", WEXITSTATUS(status));
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (signals[i].number == number)
            snprintf(failure, sizeof failure, "%s", signals[i].name);
    child->errors[child->errors_length] = '\0';
    if (!answer_take_crash_report(answer, child->errors))
        answer_fail(answer, REPLY_CRASHED, failure, last_words(child));
}

void child_fail(Child *child, ChildEvent event, Answer *answer) {
    const bool exited = event == CHILD_CLOSED && await_exit(child, EXIT_SECONDS);
    const bool half_line = child->line_start < child->output_length;
    const int status = reap(child);
    if (interrupted())
        answer_fail(answer, REPLY_INTERRUPTED, "interrupted", "");
    else if (exited)
        describe_exit(child, status, answer);
    else if (event == CHILD_CLOSED)
        answer_fail(answer, REPLY_CRASHED, "closed pipe", last_words(child));
    else if (event == CHILD_FLOODED)
        answer_fail(answer, REPLY_GARBLED, "flood", last_words(child));
    else
        answer_fail(answer, REPLY_HUNG, half_line ? "half a line" : "timeout", last_words(child));
}

void child_fail_to_greet(Child *child, ChildEvent event, Answer *answer) {
    char *line;
    bool buffered = false;
    if (event == CHILD_SILENT) {
        /* Exiting flushes what was held back. */
        close_stream(child, INPUT);
        buffered = child_read(child, seconds_now() + EXIT_SECONDS, &line) == CHILD_LINE;
    }
    child_fail(child, event, answer);
    if (buffered && answer->reply == REPLY_HUNG)
        answer_fail(answer, REPLY_HUNG, FAILURE_NO_FLUSH, "");
}

bool child_succeeded(Child *child, Answer *answer) {
    if (!await_exit(child, fmax(EXIT_SECONDS, child->owner->spec.timeout))) {
        child_fail(child, CHILD_SILENT, answer);
        return false;
    }
    const int status = reap(child);
    if (status != 0)
        describe_exit(child, status, answer);
    return status == 0;
}

double child_start_deadline(const Child *child) {
    return seconds_now() + fmax(LEAST_START_SECONDS, 2 * child->owner->spec.timeout);
}
