/* A kind of question: how to choose one, and how to compare its answer with the reference. Nothing
 * in this folder asks a subject or keeps any state. */
#ifndef HARNESS_QUESTIONS_QUESTION_H
#define HARNESS_QUESTIONS_QUESTION_H

#include "harness/questions/conventions.h"
#include "harness/questions/mismatch.h"
#include "harness/support/random.h"

/* What an answer is held to. */
typedef struct {
    const Subject *subject; /* for what it declares and how it spells */
    const arb_backend *reference;
    const Conventions *conventions;
} Criteria;

/* All that comparing one answer looks at. */
typedef struct {
    const Criteria *criteria;
    const Question *question;
    const Answer *answer;
    uint64_t nodes; /* ASK_COUNT: the reference's total */
    Judgement *judgement;
    /* The reference at the end of the case. */
    arb_state state;
    arb_position position;
    arb_move_list legal;
} Comparison;

void add_mismatch(Comparison *comparison, MismatchKind kind, const char *focus,
                  const char *expected, const char *actual);

typedef struct {
    /* Adds the mismatches, and clears the judgement's `compared` if the answer shows nothing. */
    void (*compare)(Comparison *comparison);
    /* Fills in the depth or text for the case. False if there is none. NULL if it needs neither. */
    bool (*choose)(const Criteria *criteria, Question *question, Random *random);
    /* Whether the question makes sense for its case. NULL if it always does. */
    bool (*fits)(const Question *question);

    int turn;          /* after the moves, lower turns are asked first; 0 is never */
    int one_in;        /* how seldom it is asked where nothing calls for it */
    bool changes_game; /* the game must be sent again after it, so it is rarer in mid-game */

    bool has_depth;
    bool has_text;     /* the subject may reject that text */
    bool ignores_case; /* the text stands in place of the case */
    bool lists_moves;  /* so an empty answer may mean that it takes the game for over */
} QuestionKind;

#define TOPIC(id, symbol, ...) extern const QuestionKind symbol##_question;
#include "harness/subjects/topics.def"
#undef TOPIC

const QuestionKind *question_kind(Topic topic);
bool question_fits(const Question *question);

#endif
