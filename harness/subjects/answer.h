/* Filling in an Answer, and writing a case as a subject wants it: shared by all kinds. */
#ifndef HARNESS_SUBJECTS_ANSWER_H
#define HARNESS_SUBJECTS_ANSWER_H

#include "harness/subjects/subject.h"

#include <arbiter/uci.h>

#define FAILURE_NO_FLUSH "no flush"

/* A subject of which nothing is known yet: named after its target, with the usual spelling. */
Subject subject_blank(const SubjectSpec *spec);

void answer_reset(Answer *answer);

/* Always false, for callers to return. */
bool answer_fail(Answer *answer, Reply reply, const char *failure, const char *words);

/* Adds a move to `listed`, cut to fit; NULL if the list is full. */
ListedMove *answer_list(Answer *answer, const char *text, size_t length);

/* Turns the failure of a process to start again into REPLY_UNAVAILABLE. Always false. */
bool answer_unavailable(Answer *answer);

/* Both return `text`. */
char *spell_fen(const Subject *subject, const arb_position *position, char text[ARB_FEN_SIZE]);
char *spell_move(const Subject *subject, bool chess960, arb_move move, char text[ARB_UCI_SIZE]);

/* What a subject that keeps a game is known to hold. {0} is nothing; free `test_case` when done. */
typedef struct {
    Case test_case;
    Spelling spelling;
    bool valid;
} HeldGame;

/* Whether the question may go on from `held`, so that only the moves after it need be sent. */
bool held_game_continues(const HeldGame *held, const Subject *subject, const Question *question);
void held_game_set(HeldGame *held, const Subject *subject, const Case *test_case);

/* Fails the answer with the sanitizer's report in `errors`. False unless there is one that names a
 * function. */
bool answer_take_crash_report(Answer *answer, const char *errors);

#endif
