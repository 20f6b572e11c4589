/* What the two questions that give the subject a move, legal or nearly legal, share. */
#ifndef HARNESS_QUESTIONS_INPUT_MOVES_H
#define HARNESS_QUESTIONS_INPUT_MOVES_H

#include "harness/questions/position.h"
#include "harness/rules/ruling.h"

/* Rare features are likelier. False if nothing can be tried. */
bool pick_attempt(const Scene *scene, bool is_san, Random *random, Attempt *chosen);

/* Whether another piece's move to that square is written alike, but for origin or letter case. */
bool has_twin(const Scene *scene, Attempt attempt);

/* The focus of a mismatch where a text that is no move was taken for a legal one, plausibly. That
 * of a move in another spelling is the spelling's id. */
#define FOCUS_LENIENT "lenient"

WrittenMove written_for(const Criteria *criteria, const arb_state *state, bool chess960,
                        arb_move move);

/* As move_spell, but false also if that gives the subject's own way to write the move. */
bool spell_otherwise(const Criteria *criteria, const WrittenMove *written, MoveSpelling spelling,
                     char text[ARB_SAN_SIZE]);

/* Fills in the case and the text with the example of a spelling. False if that is the subject's
 * own. */
bool spelling_example(const Criteria *criteria, MoveSpelling spelling, Question *question);

/* Each example of the question's notation, one after the other, since learning reports nothing. */
bool schedule_spellings(const Criteria *criteria, Question *question, Moment moment);

/* About every second time, fills in the question's text with a legal move in another spelling, or
 * with a near miss. */
bool choose_variation(const Criteria *criteria, const arb_state *state, Notation notation,
                      Question *question, Random *random);

/* The text names the legal `move`. If accepted, that must have been played. It must be accepted if
 * it is in the subject's own spelling, or in one that it reads elsewhere. */
void compare_legal(Comparison *comparison, Notation notation, arb_move move);

/* The text names no legal move, though a lenient reader may take it for one if `is_plausible`. */
void compare_illegal(Comparison *comparison, bool is_plausible);

/* Whether the subject has played `move`, as far as the board that it wrote shows. */
bool has_played(const Comparison *comparison, arb_move move);

/* With no disambiguation, so that a twin makes it ambiguous. The move need not be legal. */
void write_plain_san(const Scene *scene, Attempt attempt, char *text, size_t size);

#endif
