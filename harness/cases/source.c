#include "harness/cases/source_reader.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 100 };

/* Polls, because the signal that interrupts the run may go to another thread. */
static ptrdiff_t read_descriptor(void *context, char *buffer, size_t size, arb_error *error) {
    const Source *source = context;
    struct pollfd wanted = {.fd = source->descriptor, .events = POLLIN};
    while (!interrupted()) {
        if (poll(&wanted, 1, POLL_MILLISECONDS) <= 0)
            continue;
        const ssize_t count = read(source->descriptor, buffer, size);
        if (count >= 0)
            return count;
        if (errno != EINTR && errno != EAGAIN)
            break;
    }
    error->code = ARB_ERROR_INPUT;
    snprintf(error->message, sizeof error->message, "cannot read: %s", strerror(errno));
    return -1;
}

static Source *new_source(const SourceOptions *options) {
    Source *source = allocate(1, sizeof *source);
    source->descriptor = -1;
    if (options)
        source->options = *options;
    arb_error error;
    if (source->options.language &&
        !arb_language_named(source->options.language, &source->language, &error)) {
        source_note(source, RECORD_ERROR, 0, "%s", error.message);
        source->has_ended = true;
    }
    return source;
}

Source *source_open(const char *path, const SourceOptions *options) {
    Source *source = new_source(options);
    source->descriptor = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                : open(path, O_RDONLY | O_CLOEXEC);
    if (source->descriptor >= 0)
        source->input = arb_input_new(read_descriptor, source);
    if (!source->input) {
        source_note(source, RECORD_ERROR, 0, "cannot open: %s", strerror(errno));
        source->has_ended = true;
    }
    return source;
}

Source *source_open_memory(const char *bytes, size_t size, const SourceOptions *options) {
    Source *source = new_source(options);
    source->input = arb_input_from_memory(bytes, size);
    if (!source->input) {
        source_note(source, RECORD_ERROR, 0, "out of memory");
        source->has_ended = true;
    }
    return source;
}

static void drop_notes(Source *source) {
    for (size_t i = 0; i < source->note_count; i++) {
        case_free(&source->notes[i].record.test_case);
        text_free(&source->notes[i].message);
        text_free(&source->notes[i].move);
    }
    source->note_count = source->notes_given = 0;
}

static void advance(Source *source) {
    if (!source->format) {
        const Format *format = source_detect_format(source->input);
        source->has_content = format != NULL;
        source->format = format ? format : &suite_format;
        source->reader = source->format->open(source);
    }
    source->has_ended = !source->format->advance(source->reader);
    if (source->has_ended && !source->has_reported)
        source_note(source, RECORD_ERROR, 0, "%s",
                    arb_input_line_number(source->input) ? "the file has no position and no game"
                                                         : "the file is empty");
}

const Record *source_next(Source *source) {
    while (source->notes_given == source->note_count && !source->has_record) {
        if (source->has_ended)
            return NULL;
        drop_notes(source);
        advance(source);
        /* What an interruption cut short is neither a record nor an error. */
        if (source->descriptor >= 0 && interrupted()) {
            drop_notes(source);
            source->has_record = false;
            source->has_ended = true;
        }
    }
    if (source->notes_given == source->note_count) {
        source->has_record = false;
        return &source->record;
    }
    Note *note = &source->notes[source->notes_given++];
    note->record.message = text_string(&note->message);
    note->record.move = note->move.data;
    return &note->record;
}

void source_close(Source *source) {
    if (!source)
        return;
    if (source->format)
        source->format->close(source->reader);
    arb_input_free(source->input);
    if (source->descriptor >= 0)
        close(source->descriptor);
    drop_notes(source);
    free(source->notes);
    case_free(&source->record.test_case);
    free(source);
}
