/* The likeliest move behind a wrong total, for a subject that does not say which it counted. */
#include "harness/explain/evidence.h"
#include "harness/support/memory.h"

#include <stdlib.h>

/* The rarest telling feature of the right sign that exactly `moves` attempts have or, failing
 * that, at least so many. With `needs_right`, the rarest way to castle. */
static Feature likeliest_feature(const FeatureCensus *census, bool is_missing, uint64_t moves,
                                 bool needs_right) {
    Feature exact = NO_FEATURE, enough = NO_FEATURE;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const unsigned count = census->counts[feature];
        if (count == 0 || feature == ILLEGAL_CASTLING_NO_RIGHT ||
            feature_is_legal(feature) != is_missing || !feature_is_telling(feature) ||
            (needs_right && !feature_has(feature, TRAIT_CASTLING)))
            continue;
        if ((count == moves || feature_has(feature, TRAIT_SPECIAL)) &&
            feature_says_more(feature, exact))
            exact = feature;
        if (count > moves && feature_says_more(feature, enough))
            enough = feature;
    }
    return exact != NO_FEATURE ? exact : enough;
}

static Feature everyday_feature(const FeatureCensus *census, bool is_missing, uint64_t moves) {
    static const Feature features[] = {LEGAL_QUEEN,
                                       LEGAL_ROOK,
                                       LEGAL_BISHOP,
                                       LEGAL_KNIGHT,
                                       LEGAL_PAWN_STEP,
                                       LEGAL_KING,
                                       ILLEGAL_LATE_DOUBLE_STEP,
                                       ILLEGAL_OWN_PIECE,
                                       ILLEGAL_JUMP};
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (feature_is_legal(features[i]) == is_missing && census->counts[features[i]] >= moves)
            return features[i];
    return NO_FEATURE;
}

/* No move fits, so all that can be said is which piece the witness needs. */
static Feature feature_by_piece(const Evidence *e, const FeatureCensus *census) {
    if (census->counts[LEGAL_EN_PASSANT] + census->counts[LEGAL_CASTLING] > 0)
        return census->counts[LEGAL_CASTLING] ? LEGAL_CASTLING : LEGAL_EN_PASSANT;
    if (census->counts[LEGAL_PROMOTION] > 0)
        return ILLEGAL_PROMOTION;
    Feature feature = ILLEGAL_KING;
    for (arb_piece_type type = ARB_PAWN; type <= ARB_QUEEN; type++)
        if (count_of_piece(&e->position, arb_piece_of(e->scene.us, type)) > 0)
            feature = feature_of_piece(type, false);
    return feature;
}

/* A king at home is no sign by itself: there must be a rook, or a right that was lost. */
static bool could_castle_without_right(const Evidence *e, Attempt attempt) {
    return piece_is_on(&e->position, attempt.to, e->scene.us, ARB_ROOK) ||
           (e->test_case->length > 0 && has_rights(&e->test_case->start, e->scene.us));
}

void consider_total(Evidence *e) {
    const uint64_t expected = strtoull(e->mismatch->expected, NULL, 10);
    const uint64_t actual = strtoull(e->mismatch->actual, NULL, 10);
    const bool is_missing = actual < expected;
    const uint64_t moves = is_missing ? expected - actual : actual - expected;
    const FeatureCensus census = count_features(&e->scene);
    /* A right that the witness needs is the one in question. */
    Feature feature = e->is_shrunk && e->test_case->length == 0
                          ? likeliest_feature(&census, is_missing, moves, true)
                          : NO_FEATURE;
    if (feature == NO_FEATURE && !is_missing && census.counts[ILLEGAL_CASTLING_NO_RIGHT] > 0 &&
        could_castle_without_right(e, census.examples[ILLEGAL_CASTLING_NO_RIGHT]))
        feature = ILLEGAL_CASTLING_NO_RIGHT;
    if (feature == NO_FEATURE)
        feature = likeliest_feature(&census, is_missing, moves, false);
    if (feature == NO_FEATURE)
        feature = everyday_feature(&census, is_missing, moves);
    if (feature != NO_FEATURE) {
        consider_move(e, census.examples[feature]);
        return;
    }
    e->symptom = BARE_TOTAL;
    e->named = is_missing ? LEGAL_KING : feature_by_piece(e, &census);
}
