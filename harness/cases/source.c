#include "harness/cases/source_reader.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <stdlib.h>

static Source *new_source(const SourceOptions *options) {
    Source *source = allocate(1, sizeof *source);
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
    source->files = input_open(path, source->options.deadline);
    return source;
}

Source *source_open_memory(const char *bytes, size_t size, const SourceOptions *options) {
    Source *source = new_source(options);
    source->input = arb_input_from_memory(bytes, size);
    if (!source->input)
        out_of_memory();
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

/* A folder or an archive may hold other things, such as a README or a picture. */
static void skip_file(Source *source) {
    const char *line;
    arb_error error;
    while (arb_input_next(source->input, &line, &error) == ARB_INPUT_LINE)
        ;
    if (input_has_failed(source->files))
        source_note(source, RECORD_ERROR, 0, "%s", error.message);
    else
        source_note(source, RECORD_WARNING, 0,
                    "no position and no game shows; the file is skipped");
}

static void begin_file(Source *source) {
    if (source->files && !(source->input = input_next(source->files, &source->file))) {
        source->file = NULL;
        source->has_ended = true;
        if (!source->any_has_reported)
            source_note(source, RECORD_ERROR, 0, "it holds no file with a position or a game");
        return;
    }
    case_free(&source->record.test_case);
    source->record = (Record){.file = source->file};
    source->has_reported = false;
    source->inferences = 0;
    source->format = source_detect_format(source->input);
    source->has_content = source->format != NULL;
    if (!source->format && source->file) {
        skip_file(source);
        return;
    }
    source->format = source->format ? source->format : &suite_format;
    source->reader = source->format->open(source);
}

static void end_file(Source *source) {
    source->format->close(source->reader);
    source->format = NULL;
    source->has_ended = !source->files;
    if (!source->has_reported)
        source_note(source, source->file ? RECORD_WARNING : RECORD_ERROR, 0, "%s",
                    arb_input_line_number(source->input) ? "the file has no position and no game"
                                                         : "the file is empty");
}

bool source_was_stopped(const Source *source) {
    return source->files && (interrupted() || input_was_stopped(source->files));
}

const Record *source_next(Source *source) {
    while (source->notes_given == source->note_count && !source->has_record) {
        if (source->has_ended)
            return NULL;
        drop_notes(source);
        if (!source->format)
            begin_file(source);
        else if (!source->format->advance(source->reader))
            end_file(source);
        source->any_has_reported |= source->has_reported;
        /* What was cut short by a stop is neither a record nor an error. */
        if (source_was_stopped(source)) {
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
    note->record.file = source->file;
    note->record.message = text_string(&note->message);
    note->record.move = note->move.data;
    return &note->record;
}

void source_close(Source *source) {
    if (!source)
        return;
    if (source->format)
        source->format->close(source->reader);
    if (!source->files)
        arb_input_free(source->input);
    input_close(source->files);
    drop_notes(source);
    free(source->notes);
    case_free(&source->record.test_case);
    free(source);
}
