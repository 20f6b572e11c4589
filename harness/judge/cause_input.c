/* The causes of accepting or refusing the wrong input, and of failing outright. */
#include "harness/judge/cause.h"
#include "harness/rules/history.h"

#include <stdio.h>
#include <string.h>

static void name_invalid_fen(Inquiry *inquiry) {
    arb_position position;
    arb_error error = {0};
    arb_fen_read(inquiry->question->text, ARB_STANDARD, &position, NULL, &error);
    const char *name = error.code == ARB_ERROR_KING_COUNT          ? "kings"
                       : error.code == ARB_ERROR_PAWN_RANK         ? "pawn-rank"
                       : error.code == ARB_ERROR_OPPONENT_IN_CHECK ? "opponent-in-check"
                       : error.code == ARB_ERROR_SYNTAX            ? "syntax"
                                                                   : "fields";
    name_cause(&inquiry->cause, KIND_INPUT, "3.10.3", "accepts an invalid FEN", "accepts.fen.%s",
               name);
    add_detail(inquiry, error.message);
}

void name_offer(Inquiry *inquiry) {
    static const char *const verbs[] = {"accepts", "refuses", "misreads"};
    const Question *question = inquiry->question;
    Cause *cause = &inquiry->cause;
    const char *verb = verbs[inquiry->flaw->kind - FLAW_ACCEPTED];
    const bool is_san = question->topic == ASK_ACCEPTS_SAN;
    Attempt attempt;
    if (question->topic == ASK_ACCEPTS_FEN) {
        name_invalid_fen(inquiry);
        return;
    }
    if (is_san ? !attempt_from_san(&inquiry->scene, question->text, NULL, 0, &attempt)
               : !attempt_read(&inquiry->position, question->text, &attempt)) {
        name_cause(cause, KIND_INPUT, "3.10.2", "accepts a move that no piece can make",
                   "accepts.not-a-move");
        return;
    }
    const bool is_legal = feature_is_legal(ruling_of(&inquiry->scene, attempt).feature);
    if (is_legal && inquiry->flaw->kind == FLAW_ACCEPTED) {
        name_cause(cause, KIND_INPUT, "C", "accepts SAN that fits two moves",
                   "accepts.ambiguous-san");
        return;
    }
    char direction[24], summary[sizeof cause->summary];
    snprintf(direction, sizeof direction, "%s%s", verb, is_san ? "-san" : "");
    name_move_cause(inquiry, KIND_INPUT, direction, attempt);
    if (is_legal)
        snprintf(summary, sizeof summary, "%s a legal move%s (%s)", verb, is_san ? " in SAN" : "",
                 feature_info(cause->feature)->name);
    else
        snprintf(summary, sizeof summary, "accepts an illegal move%s: %.100s",
                 is_san ? " in SAN" : "", cause->summary);
    memcpy(cause->summary, summary, sizeof summary);
    if (is_legal && is_san)
        cause->article = "C";
}

/* What sets the position apart, for a failure that says nothing else about its cause. */
static const FeatureInfo *rarest_feature(const Inquiry *inquiry) {
    FeatureCensus census;
    count_features(&inquiry->scene, &census);
    Feature rarest = FEATURE_COUNT;
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        const bool is_special = feature_is_castling((Feature)feature) ||
                                feature_is_en_passant((Feature)feature) ||
                                feature == LEGAL_PROMOTION;
        if (census.counts[feature] > 0 && is_special && feature != ILLEGAL_CASTLING_NO_RIGHT)
            rarest = (Feature)feature;
    }
    static const FeatureInfo check = {"check", "3.9.2", NULL},
                             double_check = {"double-check", "3.9.2", NULL},
                             no_moves = {"no-moves", "5.2.1", NULL},
                             mate = {"no-moves", "5.1.1", NULL};
    if (reference_count(inquiry->session, &inquiry->question->test_case, 1) == 0)
        return inquiry->scene.checker_count ? &mate : &no_moves;
    if (rarest != FEATURE_COUNT)
        return feature_info(rarest);
    return inquiry->scene.checker_count > 1 ? &double_check
           : inquiry->scene.checker_count   ? &check
                                            : NULL;
}

void name_failure(Inquiry *inquiry) {
    static const struct {
        FindingKind kind;
        const char *name, *does;
    } failures[] = {{KIND_INPUT, "refuses", "refuses a legal position or move"},
                    {KIND_CRASH, "exception", "throws an exception"},
                    {KIND_CRASH, NULL, "crashes"},
                    {KIND_PROTOCOL, NULL, "gives an answer that cannot be read"},
                    {KIND_HANG, "timeout", "stops answering"}};
    const size_t row = inquiry->flaw->kind - FLAW_REFUSED_CASE;
    const FindingKind kind = failures[row].kind;
    const Case *test_case = &inquiry->question->test_case;
    Cause *cause = &inquiry->cause;
    char how[56];
    snprintf(how, sizeof how, "%s", failures[row].name ? failures[row].name : inquiry->flaw->focus);
    name_cause(cause, kind, NULL, failures[row].does, "%s", how);
    if (kind == KIND_HANG)
        add_detail(inquiry, "if it is only slow, raise --timeout");
    char prefix[sizeof how + 1];
    snprintf(prefix, sizeof prefix, "%s.", how);
    if (!inquiry->is_settled || name_circumstance(inquiry, kind, prefix, failures[row].does))
        return;
    const FeatureInfo *feature = rarest_feature(inquiry);
    if (test_case->length > 0) {
        const arb_position before =
            reference_position(inquiry->session, test_case, test_case->length - 1);
        const PlayKind played = play_kind(&before, test_case->moves[test_case->length - 1]);
        name_cause(cause, kind, play_kind_article(played), failures[row].does, "%safter-%s", prefix,
                   play_kind_name(played));
    } else if (feature) {
        name_cause(cause, kind, feature->article, failures[row].does, "%s%s", prefix,
                   feature->name);
    }
}
