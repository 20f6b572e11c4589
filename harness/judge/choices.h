/* What the move that an engine picks shows about the moves that it has. A weak move is no fault, so
 * a move is called missing only after the engine has done better in a twin position. */
#ifndef HARNESS_JUDGE_CHOICES_H
#define HARNESS_JUDGE_CHOICES_H

#include "harness/judge/session.h"

/* Whether its search is all that shows the subject's moves. */
static inline bool only_searches(const Subject *subject) {
    return subject->topics == 1u << ASK_BEST_MOVE;
}

/* Whether the question leaves the choice to the engine. Its case may then hold pieces that the
 * fault does not need, but the choice does. */
static inline bool is_free_choice(const Question *question) {
    return question->topic == ASK_BEST_MOVE && !*question->text;
}

/* Whether it neither finds mates nor sifts `searchmoves`, so that no run can be sure to meet every
 * rule situation. */
static inline bool is_hard_to_tempt(const Session *session) {
    const SearchHabits *habits = &session->conventions->search;
    return only_searches(session->subject) && !habits->finds_mates && !habits->sifts_searchmoves;
}

/* Fills in the session's SearchHabits, from a few easy positions. */
void learn_search_habits(const Session *session);

/* Whether `searchmoves` is known to work for moves like this one. */
bool honours_searchmoves(const SearchHabits *habits, arb_move move, bool chess960);

/* Asks and judges ASK_BEST_MOVE, for ask(). A legal move as the text is shown by `searchmoves` or
 * else by having the engine play it. */
void ask_choice(const Session *session, const Question *question, Response *response);

/* Whether the session's reference agrees that the question calls for that move. */
bool choice_is_due(const Session *session, const Question *question, const char *move);

/* Whether the engine picks a legal move at the end of the case, and has the special ones. */
bool choices_are_right(const Session *session, const Case *test_case);

#endif
