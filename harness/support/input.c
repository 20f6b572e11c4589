#include "harness/support/input.h"

#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"
#include "harness/support/unpack.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 100, LEAST_HEAD = 8, MOST_WHOLE_BYTES = 1 << 30 };

struct Input {
    StringList paths; /* the path itself, then what its folders hold */
    size_t paths_used;
    double deadline;
    bool was_stopped;

    int descriptor;
    bool is_regular;
    char head[1024]; /* read to see whether the file is text, and then given out again */
    size_t head_length, head_used;
    Unpacker *unpacker;
    arb_error failure; /* of the current text */
    arb_input *text;
};

__attribute__((format(printf, 2, 3))) static void fail(arb_error *error, const char *format, ...) {
    error->code = ARB_ERROR_INPUT;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

/* Polls, because the signal that interrupts the run may go to another thread. */
static ptrdiff_t read_descriptor(Input *input, char *buffer, size_t size, arb_error *error) {
    struct pollfd wanted = {.fd = input->descriptor, .events = POLLIN};
    for (;;) {
        input->was_stopped = interrupted() || (input->deadline > 0 && !input->is_regular &&
                                               seconds_now() >= input->deadline);
        if (!input->was_stopped && poll(&wanted, 1, POLL_MILLISECONDS) <= 0)
            continue;
        const ssize_t count = input->was_stopped ? -1 : read(input->descriptor, buffer, size);
        if (count >= 0)
            return count;
        if (input->was_stopped || (errno != EINTR && errno != EAGAIN))
            break;
    }
    fail(error, "cannot read: %s", input->was_stopped ? "the run was stopped" : strerror(errno));
    return -1;
}

static ptrdiff_t read_file(void *context, char *buffer, size_t size, arb_error *error) {
    Input *input = context;
    const size_t left = input->head_length - input->head_used;
    if (left == 0)
        return read_descriptor(input, buffer, size, error);
    size = size < left ? size : left;
    memcpy(buffer, input->head + input->head_used, size);
    input->head_used += size;
    return (ptrdiff_t)size;
}

static ptrdiff_t read_text(void *context, char *buffer, size_t size, arb_error *error) {
    Input *input = context;
    const ptrdiff_t count = input->failure.code ? -1
                            : input->unpacker
                                ? unpack_read(input->unpacker, buffer, size, &input->failure)
                                : read_file(input, buffer, size, &input->failure);
    if (count < 0)
        *error = input->failure;
    return count;
}

/* Whatever is not text is offered to libarchive. */
static void look_at_head(Input *input) {
    for (ptrdiff_t count = 1; count > 0 && input->head_length < LEAST_HEAD;) {
        count = read_descriptor(input, input->head + input->head_length,
                                sizeof input->head - input->head_length, &input->failure);
        input->head_length += count > 0 ? (size_t)count : 0;
    }
    arb_input *head = arb_input_from_memory(input->head, input->head_length);
    if (!head)
        out_of_memory();
    const char *line;
    arb_error refusal, absence;
    if (!input->failure.code && arb_input_next(head, &line, &refusal) == ARB_INPUT_FAILED) {
        input->unpacker = unpack_open(read_file, input, &absence);
        if (!input->unpacker)
            fail(&input->failure, "%s (%s)", refusal.message, absence.message);
    }
    arb_input_free(head);
}

static void close_file(Input *input) {
    unpack_close(input->unpacker);
    input->unpacker = NULL;
    if (input->descriptor >= 0)
        close(input->descriptor);
    input->descriptor = -1;
    input->head_length = input->head_used = 0;
}

/* False if the path is no file to read. Within a folder, only files and true folders count: a link
 * to a folder may loop, and a pipe may never end. */
static bool open_path(Input *input, const char *path, bool is_given) {
    struct stat status;
    input->descriptor = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                               : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (input->descriptor < 0 || fstat(input->descriptor, &status) != 0) {
        fail(&input->failure, "cannot open: %s", strerror(errno));
        return true;
    }
    input->is_regular = S_ISREG(status.st_mode);
    if (input->is_regular || (is_given && !S_ISDIR(status.st_mode))) {
        look_at_head(input);
        return true;
    }
    if (is_given || (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)))
        folder_list(path, &input->paths);
    return false;
}

/* An office document is a zip archive too, but its XML is no suite. */
static bool is_office_part(const char *member) {
    static const char *const parts[] = {"[Content_Types].xml", "_rels/", "docProps/", "xl/",
                                        "mimetype"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (starts_with(member, parts[i]))
            return true;
    return false;
}

/* False when the archive has no more. */
static bool open_member(Input *input, const char **member) {
    UnpackResult result;
    do {
        *member = NULL;
        result = unpack_next(input->unpacker, member, &input->failure);
    } while (*member && *file_name_of(*member) == '.');
    if (*member && is_office_part(*member)) {
        fail(&input->failure, "an office document, not text; save it as text or CSV");
        *member = NULL;
    }
    if (result == UNPACK_NOT_PACKED) { /* the head says what it is instead */
        unpack_close(input->unpacker);
        input->unpacker = NULL;
        input->head_used = 0;
    }
    return result != UNPACK_END;
}

/* Findings name their file long after it was closed. */
static const char *lasting_name(const char *path, const char *member) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static StringList names;
    pthread_mutex_lock(&lock);
    string_list_printf(&names, "%s%s%s", path, member ? "/" : "", member ? member : "");
    const char *name = names.items[names.count - 1];
    pthread_mutex_unlock(&lock);
    return name;
}

arb_input *input_next(Input *input, const char **name) {
    arb_input_free(input->text);
    input->text = NULL;
    const bool goes_on = input->unpacker && !input->failure.code;
    input->failure.code = ARB_OK;
    const char *member = NULL;
    for (bool is_open = goes_on && open_member(input, &member); !is_open;) {
        close_file(input);
        if (input->paths_used == input->paths.count || input->was_stopped)
            return NULL;
        const size_t index = input->paths_used++;
        is_open = open_path(input, input->paths.items[index], index == 0) &&
                  (!input->unpacker || open_member(input, &member));
    }
    const char *path = input->paths.items[input->paths_used - 1];
    *name = member || input->paths_used > 1 ? lasting_name(path, member) : NULL;
    input->text = arb_input_new(read_text, input);
    if (!input->text)
        out_of_memory();
    return input->text;
}

Input *input_open(const char *path, double deadline) {
    Input *input = allocate(1, sizeof *input);
    size_t length = strlen(path);
    struct stat status;
    while (length > 1 && path[length - 1] == '/' && stat(path, &status) == 0)
        length--;
    string_list_printf(&input->paths, "%.*s", (int)length, path);
    input->deadline = deadline;
    input->descriptor = -1;
    return input;
}

void input_close(Input *input) {
    if (!input)
        return;
    close_file(input);
    arb_input_free(input->text);
    string_list_free(&input->paths);
    free(input);
}

bool input_has_failed(const Input *input) {
    return input->failure.code != ARB_OK;
}

bool input_was_stopped(const Input *input) {
    return input->was_stopped;
}

bool input_read_text(const char *path, Text *text, arb_error *error) {
    text_clear(text);
    Input *input = input_open(path, 0);
    const char *name, *line;
    arb_input *lines = input_next(input, &name);
    arb_input_result result = ARB_INPUT_FAILED;
    if (!lines || input->paths_used > 1) {
        fail(error, "a folder or an empty archive, not a file");
    } else {
        arb_input_set_line_limit(lines, MOST_WHOLE_BYTES);
        while (text->length <= MOST_WHOLE_BYTES &&
               (result = arb_input_next(lines, &line, error)) == ARB_INPUT_LINE)
            text_printf(text, "%s\n", line);
    }
    if (result == ARB_INPUT_LINE)
        fail(error, "the file is too long: the limit is %d MB", MOST_WHOLE_BYTES >> 20);
    if (result == ARB_INPUT_END && input_next(input, &name)) {
        fail(error, "the archive holds more than one file, or is damaged");
        result = ARB_INPUT_FAILED;
    }
    input_close(input);
    return result == ARB_INPUT_END;
}
