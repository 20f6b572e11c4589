/* The ways in which a subject may differ from us without being at fault. They are learnt once, and
 * then it is held to them. */
#ifndef HARNESS_QUESTIONS_CONVENTIONS_H
#define HARNESS_QUESTIONS_CONVENTIONS_H

#include "harness/questions/input_habits.h"
#include "harness/subjects/subject.h"
#include "harness/support/string_list.h"

#include <arbiter/san.h>

/* While a habit is unknown, either way passes. */
typedef enum { HABIT_UNKNOWN, HABIT_NO, HABIT_YES } Habit;

typedef enum {
    FENS_TRUSTED,
    FENS_FAULTY, /* some field of a FEN is loaded wrongly */
    FENS_BROKEN  /* even a plain one is */
} FenTrust;

/* Why an en passant square allows no capture. */
typedef enum { IDLE_NO_PAWN, IDLE_PAWN_PINNED, IDLE_SQUARES } IdleSquare;

typedef struct {
    int bits; /* about how many a key has */
    int base; /* 10 or 16 if it is a number, else 0 */
    Habit mixes_clock;
    /* After a double step that allows no capture: is the key that of the FEN with the square, and
     * is it that of the FEN without? */
    Habit like_fen_with[IDLE_SQUARES], like_fen_without[IDLE_SQUARES];
} KeyHabits;

typedef struct {
    Habit keeps_clock, keeps_move_number, keeps_history, undoes;
} CopyHabits;

/* With fewer bits, a run would meet collisions by chance. */
enum { LEAST_KEY_BITS = 30 };

/* What an engine without perft was seen to do in easy positions. */
typedef struct {
    unsigned depth; /* of its searches: the least at which it finds mates, if it does */
    bool finds_mates, takes_pieces, plays_forced_moves;
    bool is_slow_at_depth;
    unsigned searchmoves; /* bits by the kind of move for which it honours `searchmoves` */
    bool searchmoves_castles_960;
    bool sifts_searchmoves; /* it plays no illegal move just because `searchmoves` names it */
} SearchHabits;

typedef struct {
    SearchHabits search;
    bool castling_known; /* its lists write castling as subject->spelling.castling does */
    bool en_passant_known;
    arb_ep_style en_passant;
    Habit san_marks_check, san_marks_mate, san_writes_equals, san_writes_zeros;
    Habit draws_by_threefold, draws_by_fifty_moves;
    Habit stops_when_drawn;
    bool lacks_history;
    FenTrust fens;
    KeyHabits key;
    CopyHabits copy;
    InputHabits inputs;
} Conventions;

/* Rewrites our SAN in the subject's manner. */
void conventions_spell_san(const Conventions *conventions, char san[ARB_SAN_SIZE]);

/* Whether the subject's `written` is our `san`, up to its conventions. */
bool conventions_match_san(const Conventions *conventions, const char *san, const char *written);

void conventions_describe(const Conventions *conventions, const Subject *subject,
                          StringList *lines);

#endif
