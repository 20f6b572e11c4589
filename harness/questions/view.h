/* All that a subject says about its game, for holding it to what it says of the same game reached
 * another way. A view owns its moves. */
#ifndef HARNESS_QUESTIONS_VIEW_H
#define HARNESS_QUESTIONS_VIEW_H

#include "harness/questions/conversation.h"
#include "harness/questions/position.h"

enum { VIEW_LISTS = 3 };

/* A part that the subject does not give stays empty. */
typedef struct {
    char fen[256], key[256], complaint[256];
    StringList lists[VIEW_LISTS]; /* its moves, captures and checks */
    unsigned statuses_known, statuses_true;
} View;

/* What two views must share besides the position itself. */
typedef struct {
    bool clock, move_number, history, key;
    bool en_passant; /* the field of the FEN */
} ViewScope;

/* `view` must be {0}, or freed. False if the conversation has failed. */
bool view_take(Conversation *conversation, View *view);
void view_free(View *view);

/* Adds a mismatch for the first part that differs, if any, and returns whether there was none. */
bool views_agree(Conversation *conversation, const View *expected, const View *actual,
                 ViewScope scope);

/* If the FEN, the key or its own test is wrong at the end of the case as plainly played, that is
 * for other questions to report, and this one shows nothing. */
void drop_inherited_mismatches(Conversation *conversation);

/* For the focus of such a mismatch: "castling rights". */
const char *view_part_words(const char *focus);

/* Of ASK_COPY: how many of the last moves of the case are played on the copy. */
size_t plies_after_copy(const Question *question);

#endif
