/* What the reader of each format offers to source.c, and the services that the readers share. */
#ifndef HARNESS_CASES_SOURCE_READER_H
#define HARNESS_CASES_SOURCE_READER_H

#include "harness/cases/source.h"
#include "harness/support/input.h"

typedef struct {
    void *(*open)(Source *source);
    /* Takes a step, which may queue notes and submit one record. False at the end. */
    bool (*advance)(void *reader);
    void (*close)(void *reader);
} Format;

extern const Format suite_format, pgn_format, json_format;

typedef struct {
    Record record;
    Text message, move;
} Note;

struct Source {
    arb_input *input; /* the file being read */
    SourceOptions options;
    arb_language language;
    bool has_content;    /* the first lines held something like a position or a game */
    unsigned inferences; /* of Chess960, in this file */
    Record record;       /* readers fill it, then call source_submit */

    /* The rest is source.c's. */
    Input *files; /* NULL for bytes in memory */
    const char *file;
    const Format *format;
    void *reader;
    Note *notes;
    size_t note_count, note_capacity, notes_given;
    bool has_record, has_ended;
    bool has_reported, any_has_reported; /* more than warnings: this file, and any so far */
};

/* Looks ahead without consuming anything. NULL if no format shows. */
const Format *source_detect_format(arb_input *input);

/* A comment or a Markdown fence, which people put around JSON. */
bool is_json_remark(const char *line);

/* Hands over `source->record`, after the notes queued in this step. */
void source_submit(Source *source, RecordKind kind, uint64_t line_number);

/* Queues a fault, warning or error, to which the caller may add until it queues another. */
__attribute__((format(printf, 4, 5))) Note *
source_note(Source *source, RecordKind kind, uint64_t line_number, const char *format, ...);

/* NULL at the end. A line that cannot be read queues an error and comes back empty. */
const char *source_line(Source *source);

/* Queues a warning of the readers. A dropped castling right is a fault with `strict`. */
void source_warn(Source *source, uint64_t line_number, const arb_error *warning,
                 const arb_position *position);

/* Notes in `source->record` whether Chess960 was inferred. `check` sums that up in its report;
 * commands that take whole games have none, and get a warning. */
void source_note_inference(Source *source, uint64_t line_number, bool is_inferred);

#endif
