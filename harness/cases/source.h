/* Suites, corpora and games as one stream of records, in bounded memory. The format and the
 * encoding are told from the content. A bad line or game is a record too, and costs no other. */
#ifndef HARNESS_CASES_SOURCE_H
#define HARNESS_CASES_SOURCE_H

#include "harness/rules/case.h"

#include <arbiter/pgn.h>

typedef enum {
    RECORD_POSITION, /* ask at the end of `test_case`; may have published counts */
    RECORD_GAME,     /* a main line or a variation: ask at every ply from `first_ply` on */
    RECORD_FAULT,    /* the file contradicts the Laws: an illegal move, a wrong result */
    RECORD_WARNING,  /* the same, where older Laws differed or a guess was made */
    RECORD_ERROR     /* unreadable; also the one record of an empty, binary or missing file */
} RecordKind;

enum { MAX_PUBLISHED_COUNTS = 64 };

typedef struct {
    unsigned depth;
    uint64_t nodes;
    uint64_t line_number;
} PublishedCount;

/* Bits for the wins that rest on the winner being able to mate (5.1.2, 6.9). */
typedef enum { WON_BY_RESIGNATION = 1, WON_ON_TIME = 2 } LawfulWin;

/* Valid until the next source_next. */
typedef struct {
    RecordKind kind;
    const char
        *file; /* within a folder or an archive, else NULL; it lives until the program ends */
    uint64_t line_number; /* 0 for the file as a whole */
    uint64_t game_number; /* from 1; 0 outside games */
    Case test_case;       /* for a fault or warning: the play up to where it arises */
    size_t first_ply;
    unsigned lawful_wins;   /* for a game: the LawfulWin that its result is, or 0 */
    bool inferred_chess960; /* KQkq was read as the outermost rooks */
    PublishedCount counts[MAX_PUBLISHED_COUNTS]; /* by rising depth */
    size_t count_count;
    const char *cause;        /* for a fault: a short stable name, such as "illegal-move" */
    const char *article;      /* for a fault or warning; may be NULL */
    const char *message;      /* for a fault, warning or error; without file and line */
    const char *move;         /* for an illegal move: as written; else NULL */
    const char *operations;   /* for a position: its other EPD operations, each after a space */
    const arb_pgn_game *game; /* with `whole_games`: all of it, and `test_case` is not filled */
} Record;

typedef struct {
    bool chess960;
    bool strict;          /* what older Laws allowed is a fault, not a warning */
    const char *language; /* of piece letters; NULL works it out */
    bool whole_games;     /* one RECORD_GAME for each game or text between; no result is judged */
    double deadline;      /* for a pipe, on the clock of seconds_now; 0 for none */
} SourceOptions;

typedef struct Source Source;

/* Never NULL. The path may be a file, an archive, a folder, or "-" for standard input. */
Source *source_open(const char *path, const SourceOptions *options);

/* `bytes` must outlive the source. */
Source *source_open_memory(const char *bytes, size_t size, const SourceOptions *options);

/* NULL at the end, and when the deadline or an interruption ends the wait for input. */
const Record *source_next(Source *source);

/* Whether it ended for one of the last two reasons. */
bool source_was_stopped(const Source *source);

void source_close(Source *source);

#endif
