/* Why a move, legal or not, is what it is. Rule coverage counts these reasons, and findings are
 * named after them. */
#ifndef HARNESS_RULES_RULING_H
#define HARNESS_RULES_RULING_H

#include "harness/rules/board.h"
#include "harness/rules/features.h"
#include "harness/support/text.h"

#include <arbiter/uci.h>

/* What the rulings of one position have in common. It points at the position. */
typedef struct {
    const arb_position *position;
    arb_color us, them;
    arb_square king;
    size_t checker_count;
    arb_square checkers[MAX_ATTACKERS];
    arb_square pinners[DIRECTIONS]; /* by the direction from the king, with the piece each pins */
    arb_square pinned[DIRECTIONS];
} Scene;

/* A move as someone might try it. */
typedef struct {
    arb_square from, to; /* castling goes to the rook's square */
    uint8_t promotion;   /* an arb_piece_type */
    bool castles;
} Attempt;

typedef struct {
    Feature feature;
    arb_square culprit; /* the attacker, pinner or obstacle, or ARB_NO_SQUARE */
    arb_square square;  /* the square that the culprit attacks */
} Ruling;

enum { MAX_ATTEMPTS = 2048 };

typedef struct {
    size_t count;
    Attempt items[MAX_ATTEMPTS];
} AttemptList;

Scene scene_of(const arb_position *position);

Ruling ruling_of(const Scene *scene, Attempt attempt);

/* How many attempts have each feature, and the first of each. */
typedef struct {
    unsigned counts[FEATURE_COUNT];
    Attempt examples[FEATURE_COUNT];
    bool promotes;
} FeatureCensus;

FeatureCensus count_features(const Scene *scene);

/* Every legal move, and the illegal ones that a faulty generator would list first. */
void list_attempts(const Scene *scene, AttemptList *list);

Attempt attempt_of_move(arb_move move);

/* Reads coordinates or O-O, whether or not the move is legal. */
bool attempt_read(const arb_position *position, const char *text, Attempt *attempt);

/* The attempt, legal or not, that a SAN describes. Legal ones in `taken` come last. */
bool attempt_from_san(const Scene *scene, const char *text, const Attempt *taken,
                      size_t taken_count, Attempt *attempt);

static inline bool same_attempt(Attempt one, Attempt other) {
    return one.from == other.from && one.to == other.to && one.promotion == other.promotion &&
           one.castles == other.castles;
}

/* In UCI notation. Returns `text`. */
char *attempt_write(const arb_position *position, Attempt attempt, char text[ARB_UCI_SIZE]);

/* Adds the reason in words, if there is more to say than the feature does. */
void ruling_explain(const Scene *scene, Attempt attempt, Ruling ruling, Text *text);

#endif
