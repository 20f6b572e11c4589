/* The spellings that a library reads and the FENs that it refuses, as learnt from one example of
 * each. Engines are not asked, since a wrong word may end them. */
#ifndef HARNESS_QUESTIONS_INPUT_HABITS_H
#define HARNESS_QUESTIONS_INPUT_HABITS_H

#include "harness/cases/fen_defect.h"
#include "harness/cases/generate/move_text.h"
#include "harness/support/string_list.h"

typedef struct {
    bool are_learnt;
    uint32_t spellings_read;          /* bits by MoveSpelling */
    uint32_t fens_read, fens_refused; /* bits by FenDefect */
} InputHabits;

/* It loads every kind of illegal position, so it promises no more than to parse a FEN. */
bool checks_only_syntax(const InputHabits *habits);

void input_habits_describe(const InputHabits *habits, StringList *lines);

#endif
