/* The likeliest cause of a wrong total, for a subject that does not say which moves it counted. */
#include "harness/judge/cause.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The rarest telling feature of the right sign that exactly `moves` attempts have or, failing
 * that, at least so many. */
static Feature likeliest_feature(const FeatureCensus *census, bool is_missing, uint64_t moves) {
    for (int exact = 1; exact >= 0; exact--)
        for (int feature = FEATURE_COUNT - 1; feature >= 0; feature--) {
            const unsigned count = census->counts[feature];
            const bool is_rare =
                feature_is_castling((Feature)feature) || feature_is_en_passant((Feature)feature);
            if (feature != ILLEGAL_CASTLING_NO_RIGHT &&
                feature_is_legal((Feature)feature) == is_missing && is_telling((Feature)feature) &&
                count > 0 && (count == moves || is_rare || (!exact && count > moves)))
                return (Feature)feature;
        }
    return FEATURE_COUNT;
}

static Feature everyday_feature(const FeatureCensus *census, bool is_missing, uint64_t moves) {
    for (int feature = is_missing ? LEGAL_QUEEN : ILLEGAL_LATE_DOUBLE_STEP;
         feature >= (is_missing ? LEGAL_KING : ILLEGAL_JUMP); feature--)
        if (census->counts[feature] >= moves)
            return (Feature)feature;
    return FEATURE_COUNT;
}

/* No move fits, so all that can be said is which piece the witness needs. */
static void name_by_piece(Inquiry *inquiry, const FeatureCensus *census, bool is_missing) {
    Feature feature = is_missing ? LEGAL_KING : ILLEGAL_KING;
    for (arb_piece_type type = ARB_PAWN; type <= ARB_QUEEN && !is_missing; type++)
        if (count_of_piece(&inquiry->position, arb_piece_of(inquiry->scene.us, type)) > 0)
            feature =
                type == ARB_PAWN ? ILLEGAL_PAWN : (Feature)(ILLEGAL_KNIGHT + (type - ARB_KNIGHT));
    if (!is_missing && census->counts[LEGAL_PROMOTION] > 0)
        feature = ILLEGAL_PROMOTION;
    if (!is_missing && census->counts[LEGAL_EN_PASSANT] + census->counts[LEGAL_CASTLING] > 0)
        feature = census->counts[LEGAL_CASTLING] ? LEGAL_CASTLING : LEGAL_EN_PASSANT;
    const FeatureInfo *info = feature_info(feature);
    char summary[sizeof inquiry->cause.summary];
    snprintf(summary, sizeof summary, "counts too %s moves (%s)", is_missing ? "few" : "many",
             info->name);
    name_cause(&inquiry->cause, KIND_COUNT, info->article, summary, "%s.%s",
               is_missing ? "missing" : "extra", info->name);
}

/* A king at home is no sign by itself: there must be a rook, or a right that was lost. */
static bool could_castle_without_right(const Inquiry *inquiry, Attempt attempt) {
    return piece_is_on(&inquiry->position, attempt.to, inquiry->scene.us, ARB_ROOK) ||
           (inquiry->question->test_case.length > 0 &&
            has_rights(&inquiry->question->test_case.start, inquiry->scene.us));
}

void name_inferred_cause(Inquiry *inquiry) {
    const uint64_t expected = strtoull(inquiry->flaw->expected, NULL, 10);
    const uint64_t actual = strtoull(inquiry->flaw->actual, NULL, 10);
    const bool is_missing = actual < expected;
    const uint64_t moves = is_missing ? expected - actual : actual - expected;
    FeatureCensus census;
    count_features(&inquiry->scene, &census);
    Feature feature = likeliest_feature(&census, is_missing, moves);
    if (!is_missing && census.counts[ILLEGAL_CASTLING_NO_RIGHT] > 0 &&
        could_castle_without_right(inquiry, census.examples[ILLEGAL_CASTLING_NO_RIGHT]))
        feature = ILLEGAL_CASTLING_NO_RIGHT;
    /* A right that the witness needs is the one in question. */
    for (int other = 0; other < FEATURE_COUNT && inquiry->is_settled; other++)
        if (other != ILLEGAL_CASTLING_NO_RIGHT && feature_is_castling((Feature)other) &&
            census.counts[other] > 0 && feature_is_legal((Feature)other) == is_missing &&
            inquiry->question->test_case.length == 0)
            feature = (Feature)other;
    if (feature == FEATURE_COUNT)
        feature = everyday_feature(&census, is_missing, moves);
    if (feature == FEATURE_COUNT) {
        if (!name_circumstance(inquiry, KIND_COUNT, "", "miscounts") &&
            !name_misplay(inquiry, KIND_COUNT))
            name_by_piece(inquiry, &census, is_missing);
        return;
    }
    name_move_cause(inquiry, KIND_COUNT, is_missing ? "missing" : "extra",
                    census.examples[feature]);
    char summary[sizeof inquiry->cause.summary];
    snprintf(summary, sizeof summary, "probably %.140s", inquiry->cause.summary);
    if (!inquiry->cause.is_circumstantial)
        memcpy(inquiry->cause.summary, summary, sizeof summary);
    char *detail = inquiry->cause.detail;
    char move[ARB_UCI_SIZE], reason[sizeof inquiry->cause.detail];
    snprintf(reason, sizeof reason, "%s", detail);
    snprintf(detail, sizeof inquiry->cause.detail,
             "inferred from the total alone, such as %s%s%.140s",
             attempt_write(&inquiry->position, census.examples[feature], move), *reason ? ": " : "",
             reason);
}
