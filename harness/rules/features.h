/* The reasons for which a move is legal or illegal. Their names go into findings' ids. */
#ifndef HARNESS_RULES_FEATURES_H
#define HARNESS_RULES_FEATURES_H

#include "harness/rules/laws.h"

#include <arbiter/types.h>

typedef enum {
#define FEATURE(id, ...) id,
#include "harness/rules/features.def"
#undef FEATURE
    FEATURE_COUNT,
    NO_FEATURE = FEATURE_COUNT
} Feature;

typedef enum {
    TRAIT_LEGAL = 1,
    TRAIT_CASTLING = 2,
    TRAIT_EN_PASSANT = 4,
    TRAIT_UNHINDERED = 8,    /* no check or pin has a part in it */
    TRAIT_SHIELDS_KING = 16, /* it keeps up a pin's line, or ends a check */
    TRAIT_NO_SUCH_MOVE = 32, /* it would be illegal on an empty board too */
    TRAIT_EXPOSES_KING = 64,
    TRAIT_SPECIAL = TRAIT_CASTLING | TRAIT_EN_PASSANT
} Trait;

typedef struct {
    const char *name;
    Law law;
    int rarity;
    unsigned traits;
    const char *fault;
} FeatureInfo;

/* That of NO_FEATURE is empty. */
const FeatureInfo *feature_info(Feature feature);

/* Whether it has any of those traits. */
bool feature_has(Feature feature, unsigned traits);

static inline bool feature_is_legal(Feature feature) {
    return feature_has(feature, TRAIT_LEGAL);
}

/* Everyday features say nothing about a fault. */
static inline bool feature_is_telling(Feature feature) {
    return feature_info(feature)->rarity > 1;
}

/* Of two legal ones, the rarer; of two illegal ones, the nearer to legal. */
static inline bool feature_says_more(Feature one, Feature other) {
    return other == NO_FEATURE || one > other;
}

/* That of a piece's plain move, or of a move that no such piece makes. */
Feature feature_of_piece(arb_piece_type type, bool is_legal);

#endif
