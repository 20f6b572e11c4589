#include "harness/rules/features.h"

static const FeatureInfo features[FEATURE_COUNT + 1] = {
#define FEATURE(id, name, law, ...) [id] = {name, LAW_##law, __VA_ARGS__},
#include "harness/rules/features.def"
#undef FEATURE
};

const FeatureInfo *feature_info(Feature feature) {
    return &features[feature];
}

bool feature_has(Feature feature, unsigned traits) {
    return features[feature].traits & traits;
}

Feature feature_of_piece(arb_piece_type type, bool is_legal) {
    static const Feature by_type[][2] = {[ARB_PAWN] = {ILLEGAL_PAWN, LEGAL_PAWN_STEP},
                                         [ARB_KNIGHT] = {ILLEGAL_KNIGHT, LEGAL_KNIGHT},
                                         [ARB_BISHOP] = {ILLEGAL_BISHOP, LEGAL_BISHOP},
                                         [ARB_ROOK] = {ILLEGAL_ROOK, LEGAL_ROOK},
                                         [ARB_QUEEN] = {ILLEGAL_QUEEN, LEGAL_QUEEN},
                                         [ARB_KING] = {ILLEGAL_KING, LEGAL_KING}};
    return by_type[type][is_legal];
}
