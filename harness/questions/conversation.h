/* Putting a question that takes several requests to an adapter or a plugin. After a request has
 * failed, the answer holds that failure, and further requests are not sent. */
#ifndef HARNESS_QUESTIONS_CONVERSATION_H
#define HARNESS_QUESTIONS_CONVERSATION_H

#include "harness/cases/edits.h"
#include "harness/cases/generate/tour.h"
#include "harness/questions/question.h"
#include "harness/rules/history.h"
#include "harness/subjects/adapter.h"

#include <arbiter/position.h>

struct Conversation {
    Comparison comparison;
    Subject *subject;
    Answer *answer;
    bool continues; /* the subject's game may be the start of the next case that is set up */
};

bool knows(const Conversation *conversation, Request request);
bool is_going_well(const Conversation *conversation);

/* The body of an @ok, which lasts until the next request; else NULL. */
const char *request(Conversation *conversation, Request request, const char *argument);

/* If the last request failed with `reply`, lets the conversation go on, and returns true. */
bool forgive(Conversation *conversation, Reply reply);

/* Gives the subject the first `plies` moves of the question's case. If it refuses them, the
 * question shows nothing, since other questions report that. */
bool set_up(Conversation *conversation, size_t plies);

/* Gives it another case. A refusal is forgiven. */
bool try_case(Conversation *conversation, const Case *test_case);
bool try_position(Conversation *conversation, const arb_position *position);

/* Plays the plies of the question's case from `first` up to `end` on the game as it is. */
bool play_plies(Conversation *conversation, size_t first, size_t end, bool in_san);
bool play_move(Conversation *conversation, const arb_state *state, arb_move move, bool in_san);

bool send_edit(Conversation *conversation, Edit edit);

/* The reference's position after so many plies of the question's case. */
arb_position position_after(const Conversation *conversation, size_t plies);

/* Whether its FEN, if it writes one, is that of `position`. A question that finds a difference asks
 * this first, so that a fault in playing moves is reported once, as that. */
bool holds(Conversation *conversation, const arb_position *position);

void differs(Conversation *conversation, const char *focus, const char *expected,
             const char *actual);

/* The question could not be put as it was meant, so it does not count as compared. */
void shows_nothing(Conversation *conversation);

/* Whether its en passant square, if it has one, allows no capture. */
bool has_idle_en_passant(const arb_position *position);

/* Makes the case some plies longer, with a liking for rare moves. */
void play_a_little(Case *test_case, Random *random, int least, int most);

/* One time in so many; but always beside an en passant square, which few positions have. */
bool is_worth_asking(const Case *test_case, Random *random, int one_in);

/* A shrunk case that is still this long needs its length. */
enum { LONG_GAME = 60 };

/* What stands out in the moves of a shrunk case, as part of an id and in words. */
typedef struct {
    const char *name, *words;
} Occasion;

Occasion occasion_of(const Case *test_case);

/* Marks the cell for the last move of the case, if there is one. */
void mark_last_move(CellList *cells, SituationId situation, const Case *test_case, int second);

#endif
