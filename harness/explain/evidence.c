#include "harness/explain/evidence.h"

#include "harness/explain/input.h"
#include "harness/questions/status.h"
#include "harness/support/memory.h"

#include <stdio.h>
#include <string.h>

static void consider_play(Evidence *e, size_t ply) {
    const arb_position before = reference_position(e->session, e->test_case, ply);
    e->play = play_kind(&before, e->test_case->moves[ply]);
    e->player = arb_turn(&before);
}

static void gather_listed(Evidence *e) {
    const MismatchKind kind = e->mismatch->kind;
    Attempt attempt;
    if (!attempt_read(&e->position, e->mismatch->focus, &attempt)) {
        e->symptom = UNREADABLE_MOVE;
    } else if (kind == MISMATCH_SPELLING) {
        e->symptom = MISSPELT_MOVE;
    } else if (kind == MISMATCH_DUPLICATE) {
        e->symptom = DUPLICATE_MOVE;
        e->attempt = attempt;
        e->ruling = ruling_of(&e->scene, attempt);
        e->named = e->feature = e->ruling.feature;
    } else {
        consider_move(e, attempt);
    }
}

/* The rarest kind of move within `depth` plies. */
static PlayKind rarest_play(const arb_state *state, unsigned depth) {
    arb_position position;
    arb_move_list legal;
    arb_store(state, &position);
    arb_legal_moves(state, &legal);
    PlayKind rarest = PLAY_QUIET;
    for (size_t i = 0; i < legal.count; i++) {
        arb_state next;
        arb_play(state, legal.moves[i], &next);
        const PlayKind here = play_kind(&position, legal.moves[i]);
        const PlayKind below = depth > 1 ? rarest_play(&next, depth - 1) : PLAY_QUIET;
        rarest = rarer_play(rarest, rarer_play(here, below));
    }
    return rarest;
}

static void gather_total(Evidence *e) {
    const unsigned depth = e->question->depth;
    const arb_position *start = &e->test_case->start;
    e->does = "miscounts";
    if (depth <= 1) {
        consider_total(e);
        return;
    }
    e->symptom = DEEP_TOTAL;
    e->heading = "deep";
    e->hint = "a fault in taking moves back shows like this, and so does one in a perft cache";
    if (!e->is_shrunk)
        return;
    arb_state state;
    case_state_at(e->test_case, e->test_case->length, arb_bitboard(), &state);
    e->play = has_rights(start, ARB_WHITE) || has_rights(start, ARB_BLACK) ? PLAY_CASTLING
              : start->en_passant != ARB_NO_SQUARE                         ? PLAY_EN_PASSANT
                                                   : rarest_play(&state, depth < 4 ? depth : 4);
}

static void gather_field(Evidence *e) {
    e->symptom = WRONG_FIELD;
    e->does = "writes a wrong FEN";
    for (FenField field = 0; field < FIELD_COUNT; field++)
        if (strcmp(fen_fields[field].name, e->mismatch->focus) == 0)
            e->field = field;
    memcpy(e->expected, split_fen(e->mismatch->expected).fields[e->field], sizeof e->expected);
    memcpy(e->actual, split_fen(e->mismatch->actual).fields[e->field], sizeof e->actual);
    if (e->test_case->length > 0)
        consider_play(e, e->test_case->length -
                             (e->question->topic == ASK_UNDO ? e->question->depth : 1));
}

static void gather_san(Evidence *e) {
    e->symptom = WRONG_SAN;
    snprintf(e->expected, sizeof e->expected, "%.95s", e->mismatch->expected);
    snprintf(e->actual, sizeof e->actual, "%.95s", e->mismatch->actual);
}

/* The draw that a wrong `draw` or `game_over` most likely comes from. */
static Status status_behind(const Evidence *e, bool is_missed) {
    const Case *test_case = e->test_case;
    const Session *session = e->session;
    const unsigned due = statuses_due(test_case, session->reference, session->conventions).must;
    static const Status missed[] = {
        STATUS_CHECKMATE, STATUS_STALEMATE,          STATUS_INSUFFICIENT_MATERIAL,
        STATUS_FIVEFOLD,  STATUS_SEVENTY_FIVE_MOVES, STATUS_THREEFOLD};
    for (size_t i = 0; is_missed && i < COUNT_OF(missed); i++)
        if (due >> missed[i] & 1)
            return missed[i];
    if (is_missed || e->position.halfmove_clock >= 49)
        return STATUS_FIFTY_MOVES;
    if (test_case->length >= 4)
        return STATUS_THREEFOLD;
    return due >> STATUS_CHECKMATE & 1 ? STATUS_STALEMATE : STATUS_INSUFFICIENT_MATERIAL;
}

static void gather_status(Evidence *e) {
    const bool is_missed = strcmp(e->mismatch->expected, "true") == 0;
    e->symptom = is_missed ? MISSED_STATUS : FALSE_STATUS;
    e->status = status_named(e->mismatch->focus);
    if (status_law(e->status) == NO_LAW)
        e->status = status_behind(e, is_missed);
    if (status_law(e->status) == LAW_THREEFOLD || e->status == STATUS_FIVEFOLD)
        e->recurrence = recurrence_at_end(e->test_case);
}

static void gather_input(Evidence *e) {
    const char *text = e->question->text;
    Attempt attempt;
    if (gather_text(e))
        return;
    if (e->question->topic == ASK_ACCEPTS_SAN
            ? !attempt_from_san(&e->scene, text, NULL, 0, &attempt)
            : !attempt_read(&e->position, text, &attempt)) {
        e->symptom = IMPOSSIBLE_INPUT;
    } else if (e->mismatch->kind == MISMATCH_ACCEPTED &&
               feature_is_legal(ruling_of(&e->scene, attempt).feature)) {
        e->symptom = AMBIGUOUS_INPUT;
    } else {
        consider_move(e, attempt);
    }
}

static void gather_failure(Evidence *e) {
    e->symptom = FAILURE;
    e->heading = e->direction ? e->direction : e->mismatch->focus;
    e->hint = e->kind == KIND_HANG ? "if it is only slow, raise --timeout" : NULL;
    if (gather_text(e) || !e->is_shrunk)
        return;
    if (e->test_case->length > 0)
        consider_play(e, e->test_case->length - 1);
    const FeatureCensus census = count_features(&e->scene);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (census.counts[feature] > 0 && feature != ILLEGAL_CASTLING_NO_RIGHT &&
            (feature_has(feature, TRAIT_SPECIAL) || feature == LEGAL_PROMOTION) &&
            feature_says_more(feature, e->named))
            e->named = feature;
}

static const struct {
    void (*gather)(Evidence *e);
    FindingKind kind;
    const char *direction, *does;
} mismatches[] = {
    [MISMATCH_MISSING] = {gather_listed, KIND_MOVES, "missing", NULL},
    [MISMATCH_EXTRA] = {gather_listed, KIND_MOVES, "extra", NULL},
    [MISMATCH_DUPLICATE] = {gather_listed, KIND_MOVES, NULL, NULL},
    [MISMATCH_SPELLING] = {gather_listed, KIND_MOVES, NULL, NULL},
    [MISMATCH_TOO_FEW] = {gather_total, KIND_COUNT, "missing", NULL},
    [MISMATCH_TOO_MANY] = {gather_total, KIND_COUNT, "extra", NULL},
    [MISMATCH_FIELD] = {gather_field, KIND_POSITION, NULL, NULL},
    [MISMATCH_SAN] = {gather_san, KIND_SAN, NULL, NULL},
    [MISMATCH_STATUS] = {gather_status, KIND_STATUS, NULL, NULL},
    [MISMATCH_ACCEPTED] = {gather_input, KIND_INPUT, "accepts", NULL},
    [MISMATCH_REFUSED] = {gather_input, KIND_INPUT, "refuses", NULL},
    [MISMATCH_MISREAD] = {gather_input, KIND_INPUT, "misreads", NULL},
    [MISMATCH_DIFFERS] = {NULL, KIND_POSITION, NULL, NULL}, /* only after an experiment */
    [MISMATCH_REFUSED_CASE] = {gather_failure, KIND_INPUT, "refuses",
                               "refuses a legal position or move"},
    [MISMATCH_THREW] = {gather_failure, KIND_CRASH, "exception", "throws an exception"},
    [MISMATCH_CRASHED] = {gather_failure, KIND_CRASH, NULL, "crashes"},
    [MISMATCH_GARBLED] = {gather_failure, KIND_PROTOCOL, NULL,
                          "gives an answer that cannot be read"},
    [MISMATCH_HUNG] = {gather_failure, KIND_HANG, "timeout", "stops answering"},
};

void gather_evidence(Evidence *e) {
    const MismatchKind kind = e->mismatch->kind;
    e->test_case = &e->question->test_case;
    e->is_minimal = e->is_shrunk && can_skip_ahead(e->session, e->test_case);
    e->position = reference_position(e->session, e->test_case, e->test_case->length);
    e->scene = scene_of(&e->position);
    e->feature = e->named = NO_FEATURE;
    e->play = NO_PLAY;
    e->kind = e->shown.result == NOT_REPEATED && !mismatch_is_failure(kind) ? KIND_COUNT
                                                                            : mismatches[kind].kind;
    e->direction = mismatches[kind].direction;
    e->does = mismatches[kind].does;
    if (!e->does)
        e->does = "answers wrongly";
    if (e->shown.result != NOTHING_SHOWN)
        e->symptom = TESTED;
    else
        mismatches[kind].gather(e);
    if (e->symptom & ABOUT_MOVES && e->is_minimal && e->test_case->length > 0) {
        consider_play(e, 0);
        consider_first_move(e);
    }
}
