/* What the experiments share: asking about a changed case, and making it the failing case if it
 * shows the same fault more plainly. Each `find_` function is one step of find_root, and returns
 * whether it has replaced the failing case. */
#ifndef HARNESS_EXPLAIN_TRIALS_H
#define HARNESS_EXPLAIN_TRIALS_H

#include "harness/explain/cause.h"

enum { REFUGES = 6 };

/* Squares for a king that is to have no part in a position. */
extern const arb_square refuges[REFUGES];

/* Makes `question` the failing case's, if it shows `mismatch`. */
bool adopt(const Session *session, FailingCase *failing, const Question *question,
           const Mismatch *mismatch, bool takes_leader);

/* Whether the failing case is about one move in a position that is loaded, so that the same can be
 * asked of other moves in other positions. */
bool can_try_moves(const Session *session, const FailingCase *failing, const Cause *cause);

/* Whether the subject gets that move wrong, when it is asked in the way of `failing`. */
bool gets_move_wrong(const Session *session, const FailingCase *failing,
                     const arb_position *position, Attempt attempt);

/* The same, and if so that is the failing case. */
bool adopt_move(const Session *session, FailingCase *failing, const arb_position *position,
                Attempt attempt);

/* A mismatch of the answer that does not show when the end of the case is loaded. */
bool is_misplayed(const Session *session, const Question *question, Mismatch *mismatch);

/* Whether a game can reach it, so that any subject may be given it. */
bool is_fit_to_ask(const arb_position *position);

/* Moves the king of the side that is not to move, if that is what it takes. */
bool make_fit_to_ask(arb_position *position);

Feature feature_in(const arb_position *position, Attempt attempt);

/* From a FEN, or the start position if that is NULL, with the colours swapped for Black. */
void set_up_case(Case *test_case, const char *fen, const char *moves, arb_color color);

/* root_attacks.c */
bool find_wrong_attack(const Session *session, FailingCase *failing, const Cause *cause);

/* root_plain.c */
bool find_plain_case(const Session *session, FailingCase *failing, const Cause *cause);
bool find_other_piece(const Session *session, FailingCase *failing, const Cause *cause);
MissingTest find_missing_test(const Session *session, const FailingCase *failing,
                              const Cause *cause);

/* root_castling.c */
bool find_plainer_attacker(const Session *session, FailingCase *failing, const Cause *cause);
bool find_standard_castling(const Session *session, FailingCase *failing, const Cause *cause);

/* root_derived.c */
bool find_wrong_moves(const Session *session, FailingCase *failing, const Cause *cause);
bool find_blind_key(const Session *session, FailingCase *failing, const Cause *cause);
bool find_wrong_copy(const Session *session, FailingCase *failing, const Cause *cause);
bool find_wrong_board(const Session *session, FailingCase *failing, const Cause *cause);
bool find_wrong_undo(const Session *session, FailingCase *failing, const Cause *cause);

/* root_play.c */
bool find_earlier_position(const Session *session, FailingCase *failing);
bool find_plain_game(const Session *session, FailingCase *failing);
ExperimentResult test_plain_game(const Session *session, const FailingCase *failing);
bool find_wrong_position(const Session *session, FailingCase *failing, const Cause *cause);
bool find_wrong_threefold(const Session *session, FailingCase *failing, const Cause *cause);
bool find_wrong_special_move(const Session *session, FailingCase *failing, const Cause *cause);

#endif
