/* What reading and writing PGN share. The text of either question is a recipe of pgn_text.h. */
#ifndef HARNESS_QUESTIONS_PGN_H
#define HARNESS_QUESTIONS_PGN_H

#include "harness/cases/generate/pgn_text.h"
#include "harness/questions/conversation.h"

/* Empty if the text is no recipe. */
Recipe recipe_of(const Question *question);
bool uses_form(const Question *question, PgnForm form);

/* Sends the question's case in the forms of its recipe. */
bool send_pgn(Conversation *conversation);

/* Whether it is right when it gets the same moves one by one, the last of them in SAN. */
bool plays_game_rightly(Conversation *conversation);

/* The game that a recipe gives, without the tags that say nothing. */
void quote_pgn(const Case *test_case, const char *recipe, Text *quoted);

/* Leaves out one form, makes one plainer, or tries the recipe on the first moves of a usual game.
 */
bool simplify_pgn(Question *question, unsigned nth);

/* Those moves are easier to read than any position with fewer pieces. */
bool keeps_usual_game(const Question *question);

/* A game from the start with every kind of move or, as `set_up`, its end from a FEN. */
void make_showcase(Case *test_case, bool set_up);

/* A long game, an odd start or a stop of the tour, at the few moments that call for one. */
bool schedule_rare_game(const Criteria *criteria, Question *question, Moment moment);

/* Puts what a shrunk question needs, a form or else a kind of game, into the id and after `does`.
 */
void word_pgn(const Question *question, bool is_shrunk, const char *id, const char *does,
              Wording *wording);

void cover_game(const Question *question, CellList *cells);

#endif
