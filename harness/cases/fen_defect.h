/* Telling what is wrong with a FEN of standard chess, by the letter of the PGN standard. Our own
 * reader is too forgiving for that. */
#ifndef HARNESS_CASES_FEN_DEFECT_H
#define HARNESS_CASES_FEN_DEFECT_H

#include <arbiter/fen.h>

typedef enum {
    GRAVITY_UNREADABLE, /* whatever is made of it is a guess */
    GRAVITY_ILLEGAL,    /* no game can be played from it */
    GRAVITY_STRAY,      /* a right or en passant square that must be refused or dropped */
    GRAVITY_GARBLED,    /* the board is clear, but not all that follows */
    GRAVITY_LOOSE       /* it has one reading */
} Gravity;

typedef enum {
#define DEFECT(name, ...) DEFECT_##name,
#include "harness/cases/fen_defects.def"
#undef DEFECT
    DEFECT_COUNT,
    DEFECT_NONE = DEFECT_COUNT
} FenDefect;

typedef struct {
    const char *id;
    Gravity gravity;
    const char *words, *example;
} DefectInfo;

const DefectInfo *defect_info(FenDefect defect);

enum { FEN_BOARD, FEN_TURN, FEN_RIGHTS, FEN_EN_PASSANT, FEN_CLOCK, FEN_MOVE_NUMBER, FEN_FIELDS };

/* Split at every space, so that a field may be empty. The last holds all that is left over. */
typedef struct {
    int count;
    char fields[FEN_FIELDS + 1][ARB_FEN_SIZE];
} FenText;

FenText fen_text_split(const char *text);

/* False if it does not fit. */
bool fen_text_join(const FenText *fen, char text[ARB_FEN_SIZE]);

/* Its gravest defect. Unless that is unreadable or garbled, `position` is what the text says. */
FenDefect fen_defect(const char *text, arb_position *position);

/* The same for the form alone, whatever the position; fields may be missing at the end. */
FenDefect fen_form_defect(const char *text);

#endif
