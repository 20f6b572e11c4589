/* A subject's process, as lines of text each way. Nothing here blocks past its deadline or holds
 * more than a fixed amount of the process's output, whatever the process does. */
#ifndef HARNESS_SUBJECTS_CHILD_H
#define HARNESS_SUBJECTS_CHILD_H

#include "harness/subjects/streams.h"
#include "harness/subjects/subject.h"
#include "harness/subjects/transcript.h"

enum { CHILD_LINE_SIZE = 1 << 16, CHILD_ERRORS_SIZE = 1 << 16 };

typedef enum {
    CHILD_LINE,
    CHILD_SILENT, /* the deadline passed */
    CHILD_CLOSED,
    CHILD_FLOODED,
    CHILD_INTERRUPTED
} ChildEvent;

typedef struct {
    Subject *owner; /* gives the transcript's path, and is charged the processor time */
    Process process;
    Streams wanted; /* for the next start */
    int streams[3]; /* -1 once closed */
    Transcript transcript;
    Text unsent;
    size_t sent;
    bool input_broken;
    size_t lines_heard, bytes_heard; /* since the last child_send */
    size_t line_start, output_length, errors_length;
    const char *last_line;
    char output[CHILD_LINE_SIZE + 1];
    char errors[CHILD_ERRORS_SIZE + 1];
} Child;

void child_init(Child *child, Subject *owner);

/* Sends what is queued, gives the process a moment to exit at the end of its input, then stops it.
 */
void child_free(Child *child);

static inline bool child_is_running(const Child *child) {
    return child->process.supervisor != 0;
}

/* `argv[0]` is a path. On failure, fills `answer`. */
bool child_start(Child *child, const char *const argv[], Answer *answer);

/* Runs `command` in /bin/sh, with up to four further `arguments` (NULL, or ending with NULL). */
bool child_start_shell(Child *child, const char *command, const char *const arguments[],
                       Answer *answer);

/* Kills the process, if there is one. */
void child_stop(Child *child);

/* Queues text, which goes out while child_read waits. */
void child_send(Child *child, const char *text);
__attribute__((format(printf, 2, 3))) void child_sendf(Child *child, const char *format, ...);

void child_close_input(Child *child);

/* The next line, without its ending, NULs or colour codes; it lasts until the next call. */
ChildEvent child_read(Child *child, double deadline, char **line);

/* Whether child_read has a line without asking the system. */
bool child_holds_line(const Child *child);

/* The end of what it wrote to standard error since the last child_send. */
const char *child_errors(Child *child);

/* After CHILD_CLOSED: what followed the last newline. */
char *child_half_line(Child *child);

/* Stops the process, and describes in `answer` the `event` that came instead of a line. */
void child_fail(Child *child, ChildEvent event, Answer *answer);

/* The same for a process that never gave its first answer: tells silence from buffered output. */
void child_fail_to_greet(Child *child, ChildEvent event, Answer *answer);

/* After CHILD_CLOSED: whether the process exited with 0. If not, as child_fail. */
bool child_succeeded(Child *child, Answer *answer);

/* When a process that starts now must have given its first answer. */
double child_start_deadline(const Child *child);

#endif
