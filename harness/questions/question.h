/* A kind of question: how to choose one, and how to compare its answer with the reference. Nothing
 * in this folder keeps any state, or asks a subject but through a Conversation that it is given. */
#ifndef HARNESS_QUESTIONS_QUESTION_H
#define HARNESS_QUESTIONS_QUESTION_H

#include "harness/questions/conventions.h"
#include "harness/questions/mismatch.h"
#include "harness/rules/situations.h"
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

typedef struct Conversation Conversation;

/* A point in a run of generated cases. */
typedef struct {
    uint64_t case_index;
    size_t longest_game; /* in plies */
    Random *random;
} Moment;

/* What a MISMATCH_DIFFERS means. */
typedef struct {
    const char *kind; /* of the finding, and the start of its id */
    char id[96], summary[160], detail[200];
    Law law;
    bool is_limit, is_advice;
} Wording;

/* Prints into an array, cutting the text to fit. */
#define SAY(array, ...) say(array, sizeof(array), __VA_ARGS__)
__attribute__((format(printf, 3, 4))) void say(char *text, size_t size, const char *format, ...);

typedef struct {
    /* Adds the mismatches, and clears the judgement's `compared` if the answer shows nothing. */
    void (*compare)(Comparison *comparison);
    /* Fills in the depth or text for the case. False if there is none. NULL if it needs neither. */
    bool (*choose)(const Criteria *criteria, Question *question, Random *random);
    /* Whether the question makes sense for its case. NULL if it always does. */
    bool (*fits)(const Question *question);
    /* The rest may be NULL too. Fills in a whole question that a run asks at that moment. */
    bool (*schedule)(const Criteria *criteria, Question *question, Moment moment);
    /* Makes the text the `nth` of its simpler forms, from 0. False if there are no more. */
    bool (*simplify)(Question *question, unsigned nth);
    /* Whether shrinking should leave its start position as it is. */
    bool (*keeps_start)(const Question *question);
    /* Turns a search that has found `mismatch` into the one question that shows it. */
    bool (*narrow)(Question *question, const Mismatch *mismatch);
    /* Adds the cells of rule coverage that the question tests, beyond those of its position. */
    void (*cover)(const Question *question, CellList *cells);

    /* In place of `compare`, for a question of several requests: asks, and adds the mismatches. */
    void (*converse)(Conversation *conversation);
    void (*learn)(Conversation *conversation, Conventions *conventions);
    void (*word)(const Question *question, const Mismatch *mismatch, bool is_shrunk,
                 Wording *wording);
    /* Adds what its text stands for, where a reader of the finding needs that. */
    void (*quote)(const Case *test_case, const char *text, Text *quoted);
    const char *asks;           /* "for its key" */
    const char *plain_texts[2]; /* asked about the very case where the topic is called for */
    const char *recipes; /* for people: what its text may be, if that is no input to reject */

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

/* The most that a stored or typed question may ask for. */
enum { DEEPEST_QUESTION = 12 };

const QuestionKind *question_kind(Topic topic);
bool question_fits(const Question *question);

static inline bool topic_takes_text(Topic topic) {
    return question_kind(topic)->has_text || question_kind(topic)->recipes;
}

#endif
