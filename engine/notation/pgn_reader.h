/* The inside of the PGN reader. A game is scanned whole (pgn_scan.c, with pgn_tags.c and
 * pgn_words.c) before it is replayed (pgn_replay.c), so that its letters can tell its language and
 * a bad move cannot lose the place in the file. Each file calls only those declared before it here,
 * and pgn_read.c drives them all. */
#ifndef ENGINE_NOTATION_PGN_READER_H
#define ENGINE_NOTATION_PGN_READER_H

#include "engine/notation/buffer.h"
#include "engine/notation/pattern.h"

#include <arbiter/pgn.h>

#define ARB_PGN_NOT_A_MOVE "'%.40s' is not a move; remarks belong in {braces}"

/* What the scanner knows of an item beyond what callers see. */
typedef struct {
    uint32_t text; /* an offset, since the game's text moves as it grows */
    arb_pattern pattern;
    bool is_move; /* whether `pattern` is set */
    bool is_null;
    bool is_repeat; /* of the move before its variation, put in so that the variation can go on from
                       it */
    bool is_whites; /* set for a repeat only */
    uint32_t doubt; /* as in arb_pgn_line */
} arb_pgn_detail;

typedef struct {
    uint32_t name, value;
} arb_pgn_tag_offsets;

/* A line of play during the scan. Plies are counted as the move numbers have it: White's first
 * is 2. */
typedef struct {
    uint32_t ply; /* of the next move; 0 until a number tells */
    uint32_t
        doubt; /* 1 + the offset of a remark that may be a garbled move, until a number clears it */
    uint32_t last_move; /* 1 + its index */
} arb_pgn_line;

/* A line of play during a walk over the items. */
typedef struct {
    arb_state before, now; /* the last move */
    bool has_move;
    bool is_broken;
} arb_pgn_branch;

struct arb_pgn_reader {
    arb_input *input;
    arb_pgn_options options;
    arb_language file_language; /* of the last game whose letters told */
    bool knows_language;
    uint64_t game_count;

    const char *at; /* in the current line; NULL when the next must be read */
    uint64_t line_number;
    bool at_line_start, after_blank_line;
    bool has_quoted_lines; /* a spreadsheet saved the file */
    bool owns_line;        /* `at` points into `line`, not into the input */
    arb_buffer line;

    arb_pgn_game game;
    arb_buffer items, details, text;
    arb_pgn_tag tags[ARB_PGN_MAX_TAGS];
    arb_pgn_tag_offsets tag_offsets[ARB_PGN_MAX_TAGS];
    arb_pgn_problem problems[ARB_PGN_MAX_PROBLEMS];
    arb_pgn_problem warnings[ARB_PGN_MAX_PROBLEMS];

    size_t depth;
    arb_pgn_line lines[ARB_PGN_MAX_DEPTH + 1];
    uint32_t numbered_ply; /* by the number just scanned, or 0 */
    size_t remark_end;     /* the item count after the last remark without braces */
    size_t move_count, moves_on_first_line;
    bool has_tags, has_movetext, has_numbers, has_repeats, has_ended;
    bool last_had_result; /* the game before this one */
    bool is_spoilt;       /* a problem leaves nothing to replay */
    arb_pgn_branch branches[ARB_PGN_MAX_DEPTH + 1];
};

/* Beyond the limit the game is spoilt, and any line will do. */
static inline arb_pgn_line *arb_pgn_current_line(arb_pgn_reader *reader) {
    return &reader->lines[reader->depth <= ARB_PGN_MAX_DEPTH ? reader->depth : 0];
}

static inline arb_pgn_item *arb_pgn_items(const arb_pgn_reader *reader) {
    return (arb_pgn_item *)(void *)reader->items.data;
}

static inline arb_pgn_detail *arb_pgn_details(const arb_pgn_reader *reader) {
    return (arb_pgn_detail *)(void *)reader->details.data;
}

/* pgn_game.c: building up the game. Beyond a limit, each spoils it and adds nothing. */

void arb_pgn_add_problem(arb_pgn_reader *reader, const arb_pgn_problem *problem);

/* A problem after which no move of the game can be trusted; only the first is kept. */
__attribute__((format(printf, 4, 5))) void arb_pgn_spoil(arb_pgn_reader *reader,
                                                         uint64_t line_number, arb_error_code code,
                                                         const char *format, ...);

/* Something odd that costs no move. */
__attribute__((format(printf, 3, 4))) arb_pgn_problem *
arb_pgn_warn(arb_pgn_reader *reader, uint64_t line_number, const char *format, ...);

/* Returns the offset of the copy. */
uint32_t arb_pgn_add_text(arb_pgn_reader *reader, const char *text, size_t length);

/* Lengthens the text last added. */
void arb_pgn_extend_text(arb_pgn_reader *reader, const char *text, size_t length);

/* NULL once the game is spoilt. */
arb_pgn_item *arb_pgn_add_item(arb_pgn_reader *reader, arb_pgn_kind kind, const char *text,
                               size_t length);

/* The value of a tag of the game being scanned, or NULL. */
const char *arb_pgn_scanned_tag(const arb_pgn_reader *reader, const char *name, size_t length);

/* pgn_lines.c */

const char *arb_pgn_skip_blanks(const char *text);

/* Moves the cursor to the next line; false at the end of the input. */
bool arb_pgn_next_line(arb_pgn_reader *reader);

/* Marks the input, keeping the line at the cursor valid. Other pointers into that line are not.
 * The caller reads on, then calls arb_input_rewind. */
void arb_pgn_look_ahead(arb_pgn_reader *reader);

/* Appends the next line to the one at the cursor, after a space. */
void arb_pgn_join_line(arb_pgn_reader *reader);

/* pgn_moves.c: moves, and words that are none, held to the move numbers. */

/* `pattern` is NULL for a null move and for a garbled one. */
void arb_pgn_add_move(arb_pgn_reader *reader, const char *text, size_t length,
                      const arb_pattern *pattern, bool is_null);

/* A word with no meaning: a garbled move if it looks like one, else a remark without braces. */
void arb_pgn_add_odd_word(arb_pgn_reader *reader, const char *text, size_t length);

/* pgn_words.c */

/* A move, move number, glyph or result at the cursor. */
void arb_pgn_scan_word(arb_pgn_reader *reader);

/* Whether the line's first moves can be played from the start position. */
bool arb_pgn_plays_from_start(const char *line);

/* pgn_tags.c */

/* Whether `text` starts like [Name "... */
bool arb_pgn_is_tag(const char *text);

/* Whether the game has the tag that opens at the cursor. */
bool arb_pgn_repeats_tag(const arb_pgn_reader *reader);

void arb_pgn_scan_tag(arb_pgn_reader *reader);

/* Skips markup such as [pgn] or <b> at the cursor; false if there is none. */
bool arb_pgn_skip_markup(arb_pgn_reader *reader);

/* pgn_set_up.c */

/* Sets the start position from the tags, or spoils the game. */
void arb_pgn_set_up(arb_pgn_reader *reader);

/* pgn_comments.c */

/* The comment whose opening brace is at the cursor. */
void arb_pgn_scan_comment(arb_pgn_reader *reader);

/* pgn_scan.c */

/* Reads a game's text. False if the input had none left. */
bool arb_pgn_scan(arb_pgn_reader *reader);

/* pgn_replay.c */

void arb_pgn_replay(arb_pgn_reader *reader);

#endif
