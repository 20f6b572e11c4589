/* The reasons for which a move is legal or illegal, each with its article. Their names go into
 * findings' ids. */
#ifndef HARNESS_RULES_FEATURES_H
#define HARNESS_RULES_FEATURES_H

#include <stdbool.h>

/* In each half, from the everyday to the rare. */
typedef enum {
    LEGAL_KING,
    LEGAL_UNATTACKED,
    LEGAL_PAWN_STEP,
    LEGAL_KNIGHT,
    LEGAL_BISHOP,
    LEGAL_ROOK,
    LEGAL_QUEEN,
    LEGAL_DOUBLE_STEP,
    LEGAL_PAWN_CAPTURE,
    LEGAL_KING_EVASION,
    LEGAL_PROMOTION,
    LEGAL_ALONG_PIN,
    LEGAL_BLOCK,
    LEGAL_CAPTURE_CHECKER,
    LEGAL_EN_PASSANT,
    LEGAL_EN_PASSANT_ALONG_PIN,
    LEGAL_EN_PASSANT_EVASION,
    LEGAL_CASTLING,
    LEGAL_CASTLING_ROOK_ATTACKED,
    LEGAL_CASTLING_ROOK_PATH_ATTACKED,

    ILLEGAL_NOTATION,
    ILLEGAL_NO_PIECE,
    ILLEGAL_OUT_OF_TURN,
    ILLEGAL_KNIGHT,
    ILLEGAL_BISHOP,
    ILLEGAL_ROOK,
    ILLEGAL_QUEEN,
    ILLEGAL_KING,
    ILLEGAL_PAWN,
    ILLEGAL_PROMOTION,
    ILLEGAL_JUMP,
    ILLEGAL_OWN_PIECE,
    ILLEGAL_LATE_DOUBLE_STEP,
    ILLEGAL_NO_PROMOTION,
    ILLEGAL_PAWN_BLOCKED,
    ILLEGAL_DOUBLE_STEP_BLOCKED,
    ILLEGAL_CASTLING_BLOCKED,
    ILLEGAL_CASTLING_NO_RIGHT,
    ILLEGAL_EN_PASSANT_NOT_OPEN,
    ILLEGAL_KING_INTO_ATTACK,
    ILLEGAL_KING_ALONG_CHECK,
    ILLEGAL_KING_TAKES_DEFENDED,
    ILLEGAL_KING_INTO_PINNED_ATTACK,
    ILLEGAL_IGNORES_CHECK,
    ILLEGAL_IGNORES_DOUBLE_CHECK,
    ILLEGAL_LEAVES_PIN,
    ILLEGAL_EN_PASSANT_IN_CHECK,
    ILLEGAL_EN_PASSANT_EXPOSES_KING,
    ILLEGAL_CASTLING_OUT_OF_CHECK,
    ILLEGAL_CASTLING_INTO_CHECK,
    ILLEGAL_CASTLING_THROUGH_CHECK,
    FEATURE_COUNT
} Feature;

typedef struct {
    const char *name;
    const char *article;
    const char *fault; /* what a subject does that gets it wrong */
} FeatureInfo;

const FeatureInfo *feature_info(Feature feature);

static inline bool feature_is_legal(Feature feature) {
    return feature < ILLEGAL_NOTATION;
}

bool feature_is_castling(Feature feature);
bool feature_is_en_passant(Feature feature);

#endif
