#include "harness/cases/source_reader.h"

#include "harness/rules/laws.h"
#include "harness/support/memory.h"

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

void source_warn(Source *source, uint64_t line_number, const arb_error *warning,
                 const arb_position *position) {
    const bool is_stale = warning->code == ARB_ERROR_CASTLING_RIGHT;
    Note *note =
        source_note(source, is_stale && source->options.strict ? RECORD_FAULT : RECORD_WARNING,
                    line_number, "%s", warning->message);
    note->record.game_number = source->record.game_number;
    if (is_stale) {
        note->record.cause = "stale-castling-right";
        note->record.article = law_article(LAW_CASTLING_RIGHT);
        note->record.test_case.start = *position;
    }
}

void source_note_inference(Source *source, uint64_t line_number, bool is_inferred) {
    enum { MOST_WARNINGS = 10 };
    source->record.inferred_chess960 = is_inferred;
    if (!is_inferred || !source->options.whole_games || source->inferences == MOST_WARNINGS)
        return;
    source_note(source, RECORD_WARNING, line_number,
                "the castling rights do not fit standard chess, so this is read as Chess960%s; "
                "--chess960 says so, or else drop the stale right",
                ++source->inferences == MOST_WARNINGS ? ", and so are later ones like it" : "")
        ->record.game_number = source->record.game_number;
}
