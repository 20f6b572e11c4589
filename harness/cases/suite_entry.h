/* One entry of a suite, as it is read into the source's record: a position, moves, counts and other
 * operations. A function that returns false has said why in `problem`. Each file calls only
 * those declared before it here. */
#ifndef HARNESS_CASES_SUITE_ENTRY_H
#define HARNESS_CASES_SUITE_ENTRY_H

#include "harness/cases/source_reader.h"
#include "harness/cases/suite_columns.h"

#define NAME_THE_DEPTHS "write 'D3 8902', or add a header such as 'fen,D1,D2' or 'fen,depth,nodes'"

typedef struct {
    Source *source;
    uint64_t line_number; /* being read */
    Text problem;
    Text operations;
    Text scratch;
    Layout layout;                        /* of the rows that have no header */
    bool warned_of_numbers, found_totals; /* each is said once a file */
} Entry;

__attribute__((format(printf, 2, 3))) void entry_set_problem(Entry *entry, const char *format, ...);

/* For `return ENTRY_FAIL(entry, format, ...)`; a macro so that analysers see the false. */
#define ENTRY_FAIL(...) (entry_set_problem(__VA_ARGS__), false)

void entry_free(Entry *entry);

bool entry_add_count(Entry *entry, unsigned depth, Span number);

/* Says, once a file, that the number under `name` is not taken for a count. */
void entry_warn_of_number(Entry *entry, Span name);

/* Hands the entry over. If it is a game without counts, `check` asks at every ply of it. */
void entry_submit(Entry *entry, uint64_t line_number, bool is_game);

/* suite_operations.c */

/* Operations with opcodes, counts among them. */
bool entry_read_operations(Entry *entry, const char *text);

/* Whether the text starts with a depth, a remark or an opcode that we know. */
bool entry_opens_operation(const char *text);

bool entry_play(Entry *entry, Span moves);

/* The first depth with a number after it, outside quoted strings; NULL if `span` has none. */
const char *entry_find_count(Span span);

/* suite_line.c, over suite_columns.h */

/* Starts the entry from the position at `text`, and reads the rest of the line. `label` is
 * what stands before it. */
bool entry_read(Entry *entry, Span label, const char *text);

/* suite_table.c */

typedef enum {
    COLUMN_OTHER,
    COLUMN_LABEL,
    COLUMN_FEN,
    COLUMN_MOVES,
    COLUMN_DEPTH,
    COLUMN_NODES,
    COLUMN_COUNT
} ColumnRole;

typedef struct {
    ColumnRole role;
    unsigned depth; /* of a COLUMN_COUNT */
    char name[32];
} Column;

typedef struct {
    char delimiter;
    bool is_of_games; /* it names moves, but no position */
    size_t count;     /* 0 without a header */
    Column columns[MAX_COLUMNS];
} Header;

/* What a header or a JSON key of that name holds. */
Column column_named(Span cell);

/* False, changing nothing, if the line is no header. */
bool header_read(Header *header, const char *line);

bool entry_read_row(Entry *entry, const Header *header, const char *line);

#endif
