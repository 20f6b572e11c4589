#include "harness/cases/source_reader.h"

#include "harness/support/memory.h"

#include <arbiter/epd.h>
#include <arbiter/position.h>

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
