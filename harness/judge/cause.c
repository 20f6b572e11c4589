#include "harness/judge/cause.h"

#include "harness/rules/history.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void name_cause(Cause *cause, FindingKind kind, const char *article, const char *summary,
                const char *name, ...) {
    cause->kind = kind;
    cause->article = article;
    snprintf(cause->summary, sizeof cause->summary, "%s", summary);
    const int start = snprintf(cause->id, sizeof cause->id, "%s.", finding_kind_name(kind));
    va_list arguments;
    va_start(arguments, name);
    vsnprintf(cause->id + start, sizeof cause->id - (size_t)start, name, arguments);
    va_end(arguments);
    for (char *letter = cause->id; *letter; letter++) {
        const int small = tolower((unsigned char)*letter);
        *letter = (char)(isalnum(small) || small == '.' ? small : '-');
    }
}

void add_detail(Inquiry *inquiry, const char *detail) {
    snprintf(inquiry->cause.detail, sizeof inquiry->cause.detail, "%.199s", detail);
}

static void name_listed(Inquiry *inquiry) {
    const FlawKind kind = inquiry->flaw->kind;
    Cause *cause = &inquiry->cause;
    Attempt attempt;
    if (!attempt_read(&inquiry->position, inquiry->flaw->focus, &attempt)) {
        const FeatureInfo *info = feature_info(ILLEGAL_NOTATION);
        if (!name_misplay(inquiry, KIND_MOVES))
            name_cause(cause, KIND_MOVES, info->article, info->fault, "extra.%s", info->name);
    } else if (kind == FLAW_SPELLING) {
        name_cause(cause, KIND_MOVES, "3.8.2", "writes castling in two different ways",
                   "castling-spelling");
    } else if (kind == FLAW_DUPLICATE) {
        cause->attempt = attempt;
        cause->ruling = ruling_of(&inquiry->scene, attempt);
        cause->feature = cause->ruling.feature;
        const FeatureInfo *info = feature_info(cause->feature);
        if (!name_misplay(inquiry, KIND_MOVES) && !name_bystander(inquiry, KIND_MOVES))
            name_cause(cause, KIND_MOVES, info->article, "lists a move twice", "duplicate.%s",
                       info->name);
    } else {
        name_move_cause(inquiry, KIND_MOVES, kind == FLAW_MISSING ? "missing" : "extra", attempt);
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
        rarest = here < rarest ? here : rarest;
        rarest = below < rarest ? below : rarest;
    }
    return rarest;
}

static void name_deep_count(Inquiry *inquiry) {
    static const char summary[] =
        "miscounts, though every position on the way is right when asked alone";
    const Question *question = inquiry->question;
    add_detail(inquiry, "look at how it takes a move back, or at its perft cache");
    if (!inquiry->is_settled) {
        name_cause(&inquiry->cause, KIND_COUNT, NULL, summary, "deep");
        return;
    }
    if (name_circumstance(inquiry, KIND_COUNT, "deep.", "miscounts"))
        return;
    arb_state state;
    case_state_at(&question->test_case, question->test_case.length, arb_bitboard(), &state);
    PlayKind kind = rarest_play(&state, question->depth < 4 ? question->depth : 4);
    if (has_rights(&question->test_case.start, ARB_WHITE) ||
        has_rights(&question->test_case.start, ARB_BLACK))
        kind = PLAY_CASTLING;
    else if (question->test_case.start.en_passant != ARB_NO_SQUARE)
        kind = PLAY_EN_PASSANT;
    if (kind < PLAY_DOUBLE_STEP)
        name_cause(&inquiry->cause, KIND_COUNT, play_kind_article(kind), summary, "deep.%s",
                   play_kind_name(kind));
    else
        name_cause(&inquiry->cause, KIND_COUNT, kind == PLAY_CAPTURE ? "3.1.1" : NULL, summary,
                   "deep");
}

static void name_total(Inquiry *inquiry) {
    if (inquiry->question->depth > 1)
        name_deep_count(inquiry);
    else
        name_inferred_cause(inquiry);
}

static Cause cause_of(const Session *session, const Question *question, const Flaw *flaw,
                      bool is_settled) {
    static void (*const namers[])(Inquiry *) = {
        [FLAW_MISSING] = name_listed,       [FLAW_EXTRA] = name_listed,
        [FLAW_DUPLICATE] = name_listed,     [FLAW_SPELLING] = name_listed,
        [FLAW_TOO_FEW] = name_total,        [FLAW_TOO_MANY] = name_total,
        [FLAW_FIELD] = name_field,          [FLAW_SAN] = name_san,
        [FLAW_STATUS] = name_status,        [FLAW_ACCEPTED] = name_offer,
        [FLAW_REFUSED] = name_offer,        [FLAW_MISREAD] = name_offer,
        [FLAW_REFUSED_CASE] = name_failure, [FLAW_THREW] = name_failure,
        [FLAW_CRASHED] = name_failure,      [FLAW_GARBLED] = name_failure,
        [FLAW_HUNG] = name_failure};
    Inquiry inquiry = {
        .session = session,
        .question = question,
        .flaw = flaw,
        .is_settled = is_settled,
        .position = reference_position(session, &question->test_case, question->test_case.length),
        .cause = {.feature = FEATURE_COUNT}};
    inquiry.scene = scene_of(&inquiry.position);
    namers[flaw->kind](&inquiry);
    return inquiry.cause;
}

Cause apparent_cause(const Session *session, const Question *question, const Flaw *flaw) {
    return cause_of(session, question, flaw, false);
}

Cause settled_cause(const Session *session, const Question *question, const Flaw *flaw) {
    return cause_of(session, question, flaw, true);
}
