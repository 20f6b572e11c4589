#include "harness/cases/source_reader.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <arbiter/epd.h>
#include <arbiter/position.h>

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

void source_submit(Source *source, RecordKind kind, uint64_t line_number) {
    source->record.kind = kind;
    source->record.line_number = line_number;
    source->has_record = true;
    source->has_reported |= !source->record.game || source->record.game_number > 0;
}

Note *source_note(Source *source, RecordKind kind, uint64_t line_number, const char *format, ...) {
    source->notes =
        grow(source->notes, &source->note_capacity, source->note_count + 1, sizeof(Note));
    Note *note = &source->notes[source->note_count++];
    *note = (Note){.record = {.kind = kind, .line_number = line_number}};
    note->record.test_case.start = arb_start_position();
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&note->message, format, arguments);
    va_end(arguments);
    source->has_reported |= kind != RECORD_WARNING;
    return note;
}

const char *source_line(Source *source) {
    const char *line;
    arb_error error;
    const arb_input_result result = arb_input_next(source->input, &line, &error);
    if (result == ARB_INPUT_LINE || result == ARB_INPUT_END)
        return result == ARB_INPUT_LINE ? line : NULL;
    source_note(source, RECORD_ERROR, arb_input_line_number(source->input), "%s", error.message);
    return "";
}

bool source_position(Source *source, const char *text, arb_position *position, const char **rest,
                     arb_error *error) {
    const arb_variant variant = source->options.chess960 ? ARB_CHESS960 : ARB_INFER_CHESS960;
    if (!arb_epd_read(text, variant, position, rest, error))
        return false;
    arb_position as_standard;
    const char *ignored;
    source->record.inferred_chess960 =
        position->chess960 && variant == ARB_INFER_CHESS960 &&
        !arb_fen_read(text, ARB_STANDARD, &as_standard, &ignored, NULL);
    return true;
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
