/* PGN, a game at a time: tags, comments, glyphs, variations and set-up positions, in standard chess
 * and Chess960. Every move is replayed. A bad game comes with its problems, and costs no other. */
#ifndef ARBITER_PGN_H
#define ARBITER_PGN_H

#include "fen.h"
#include "input.h"
#include "san.h"

ARB_BEGIN_API

enum {
    ARB_PGN_MAX_TOKEN = 255,     /* bytes in a move, a number or a tag's name */
    ARB_PGN_MAX_DEPTH = 255,     /* variations within variations */
    ARB_PGN_MAX_TAGS = 1000,     /* in a game */
    ARB_PGN_MAX_ITEMS = 1000000, /* in a game */
    ARB_PGN_MAX_TEXT = 16 << 20, /* bytes of a game's tags, moves and comments */
    ARB_PGN_MAX_PROBLEMS = 16    /* kept for a game */
};

typedef enum {
    ARB_PGN_MOVE,     /* legal, or ARB_NO_MOVE for a null move ("--") */
    ARB_PGN_UNPLAYED, /* a bad move, or one after it in its line */
    ARB_PGN_NAG,
    ARB_PGN_COMMENT,
    ARB_PGN_ESCAPE, /* a line that starts with % */
    ARB_PGN_BEGIN,  /* a variation: its first move replaces the last one of its parent */
    ARB_PGN_END
} arb_pgn_kind;

typedef struct {
    const char *text; /* a move as written, a comment or an escape; else "" */
    uint64_t line_number;
    arb_move move;
    uint8_t nag;
    uint8_t kind; /* an arb_pgn_kind */
} arb_pgn_item;

typedef struct {
    const char *name;
    const char *value;
    uint64_t line_number;
} arb_pgn_tag;

typedef enum {
    ARB_RESULT_UNKNOWN,
    ARB_RESULT_WHITE_WINS,
    ARB_RESULT_BLACK_WINS,
    ARB_RESULT_DRAW
} arb_result;

typedef struct {
    arb_error error;
    uint64_t line_number;
    const char *article; /* of the Laws, for an illegal move; else NULL */
    size_t item;         /* the index of the bad move; SIZE_MAX for other problems */
} arb_pgn_problem;

typedef struct {
    uint64_t number; /* from 1; 0 for text between games, which has only comments and escapes */
    uint64_t line_number;
    const arb_pgn_tag *tags;
    size_t tag_count;
    const arb_pgn_item *items; /* in the order written; variations are balanced */
    size_t item_count;
    arb_position start;
    arb_position end;  /* of the main line, as far as it was played */
    arb_result result; /* after the moves; see also the Result tag */
    uint64_t result_line_number;
    const arb_pgn_problem *problems;
    size_t problem_count;
    arb_language language;
    bool inferred_chess960;     /* KQkq was read as the outermost rooks */
    uint64_t guess_line_number; /* unless 0, a guess was made there */
    const char *guess;          /* what it was: the first of the warnings */
    /* What was odd, and how it was read. A dropped castling right has ARB_ERROR_CASTLING_RIGHT. */
    const arb_pgn_problem *warnings;
    size_t warning_count;
} arb_pgn_game;

typedef struct {
    const arb_backend *backend; /* NULL for the bitboard */
    bool chess960;              /* for games without a Variant tag */
    bool has_language;          /* else it is worked out from the moves */
    arb_language language;
} arb_pgn_options;

typedef struct arb_pgn_reader arb_pgn_reader;

/* NULL without memory. `input` must outlive the reader; `options` may be NULL. */
arb_pgn_reader *arb_pgn_open(arb_input *input, const arb_pgn_options *options);
void arb_pgn_close(arb_pgn_reader *reader);

/* NULL at the end. The game is valid until the next call. */
const arb_pgn_game *arb_pgn_next(arb_pgn_reader *reader);

/* Whether a line would open a game: it starts with a tag, a move number or a move. */
bool arb_pgn_opens_game(const char *line);

/* The first tag of that name in any letter case, or NULL. */
const arb_pgn_tag *arb_pgn_find_tag(const arb_pgn_game *game, const char *name);

/* "1-0", "0-1", "1/2-1/2" or "*". */
const char *arb_result_text(arb_result result);

/* Also reads forms such as "½–½". False if `text` is no result. */
bool arb_result_read(const char *text, arb_result *result);

/* Plays a move item: a legal move, or the null move that passes the turn when not in check. */
void arb_pgn_play(arb_state *state, arb_move move);

typedef void arb_write_function(void *context, const char *bytes, size_t size);

/* Writes a game that has no problems in export format, with a blank line after it. */
void arb_pgn_write(const arb_pgn_game *game, arb_language language, arb_write_function *write,
                   void *context);

ARB_END_API

#endif
