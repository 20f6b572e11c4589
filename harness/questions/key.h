/* What the two halves of the key question share. */
#ifndef HARNESS_QUESTIONS_KEY_H
#define HARNESS_QUESTIONS_KEY_H

#include "harness/questions/conversation.h"

typedef struct {
    char text[256];
} Key;

/* The key of the game as it is. */
bool take_key(Conversation *conversation, Key *key);

/* The key of a position as loaded. False if it cannot be loaded. */
bool load_key(Conversation *conversation, const arb_position *position, Key *key);

/* key_habits.c */
void learn_key_habits(Conversation *conversation, Conventions *conventions);

/* Which of the habits about an idle en passant square applies. */
IdleSquare idle_square_of(const arb_position *position);

/* key_collisions.c: positions that differ must have different keys. The question's text is the FEN
 * of another position, or SURVEY: then every neighbour of the position is tried. */
#define SURVEY "neighbours"
bool can_look_for_collisions(const Criteria *criteria);
bool read_other_position(const Question *question, arb_position *other);
bool choose_other_position(Question *question, Random *random);
void compare_with_other(Conversation *conversation);
void survey_neighbours(Conversation *conversation);
bool narrow_survey(Question *question, const Mismatch *mismatch);
bool simplify_pair(Question *question, unsigned nth);
void word_collision(const Question *question, Wording *wording);
void cover_pair(const Question *question, CellList *cells);

#endif
