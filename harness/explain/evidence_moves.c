#include "harness/explain/evidence.h"
#include "harness/judge/choices.h"

#include <stdlib.h>
#include <string.h>

/* Whether the move is one that a right or an en passant square, kept too long, would give. */
static Feature feature_in_play(const Evidence *e, Attempt attempt, Feature feature) {
    const arb_position *start = &e->test_case->start;
    const arb_color us = e->scene.us;
    if (feature == ILLEGAL_PAWN && rank_for(us, attempt.to) == 6 &&
        (e->test_case->length > 0 || e->question->has_earlier))
        return ILLEGAL_EN_PASSANT_NOT_OPEN;
    const bool was_castling = attempt.from == arb_king_square(start, us) &&
                              (attempt.to == start->castling[us][ARB_KINGSIDE] ||
                               attempt.to == start->castling[us][ARB_QUEENSIDE]);
    return was_castling && feature_has(feature, TRAIT_NO_SUCH_MOVE) ? ILLEGAL_CASTLING_NO_RIGHT
                                                                    : feature;
}

static bool has_enemy_piece(const Evidence *e) {
    for (arb_square square = 0; square < 64; square++)
        if (color_is_on(&e->position, square, e->scene.them) &&
            type_on(&e->position, square) != ARB_KING)
            return true;
    return false;
}

static bool plays_a_part(const Evidence *e, arb_square square) {
    const arb_square beside =
        arb_square_at(arb_file_of(e->attempt.to), arb_rank_of(e->attempt.from));
    for (size_t i = 0; i < e->scene.checker_count; i++)
        if (square == e->scene.checkers[i])
            return true;
    if (e->feature == ILLEGAL_KING_INTO_PINNED_ATTACK)
        return true;
    return square == e->attempt.from || square == e->attempt.to || square == e->ruling.culprit ||
           (feature_has(e->feature, TRAIT_EN_PASSANT) && square == beside);
}

/* Pieces that the Law does not call for, and that shrinking could not remove all the same. They
 * set a fault that needs them apart from the plain one. */
static const char *company_of(Evidence *e) {
    static const char *const names[] = {NULL, "with-own-piece", "with-enemy-piece", "with-both"};
    if (!e->is_shrunk || e->test_case->length > 0 || !e->session->subject->loads_fen ||
        is_free_choice(e->question))
        return NULL;
    unsigned sides = 0;
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece_type type = type_on(&e->position, square);
        if (!type || type == ARB_KING || plays_a_part(e, square))
            continue;
        arb_position without = e->position;
        remove_piece(&without, square);
        if (!arb_validate(&without, NULL) || !arb_is_ordinary(&without, NULL))
            continue;
        const Scene scene = scene_of(&without);
        if (ruling_of(&scene, e->attempt).feature != e->feature ||
            scene.checker_count != e->scene.checker_count)
            continue;
        sides |= color_is_on(&e->position, square, e->scene.us) ? 1 : 2;
        SAY(e->bystander, "it is right without the %s on %s", piece_name(type),
            square_name(square));
    }
    return names[sides];
}

static const char *pins_of(const Evidence *e) {
    const unsigned pins = count_pins(&e->position);
    return pins < 2 || !e->is_minimal || is_free_choice(e->question) ? NULL
           : pins == 2                                               ? "two-pins"
                                                                     : "three-pins";
}

/* A pawn is left in the witness only if no other piece would do, nor a plain move of a pawn. */
static void narrow_pin_or_check(Evidence *e) {
    const Feature feature = e->ruling.feature;
    const bool is_pin = feature == ILLEGAL_LEAVES_PIN || feature == LEGAL_ALONG_PIN;
    if (is_pin && (e->variant = pins_of(e))) {
        e->company = NULL;
        *e->bystander = '\0';
        e->hint = "it is right with fewer pieces pinned";
        return;
    }
    if (feature == ILLEGAL_LEAVES_PIN && e->scene.checker_count)
        e->hint = "the move answers a check from another piece";
    if (type_on(&e->position, e->attempt.from) != ARB_PAWN)
        return;
    e->piece = is_pin ? ARB_PAWN : ARB_NO_TYPE;
    if (!feature_is_legal(feature) || !e->is_shrunk)
        return;
    if (e->attempt.promotion) {
        e->variant = "promotion";
        e->hint = "the move is a promotion";
    } else if (abs(e->attempt.to - e->attempt.from) == 16) {
        e->variant = "double-step";
        e->hint = "the move is a pawn's double step";
    }
}

/* The piece, or the line, that the fault is about. */
static void narrow_feature(Evidence *e) {
    const Feature feature = e->ruling.feature;
    if (e->is_shrunk && feature == LEGAL_KING_EVASION && e->scene.checker_count > 1)
        e->hint = "it is a double check";
    if (e->is_shrunk && e->attempt.promotion && feature == ILLEGAL_OWN_PIECE)
        e->hint = "the move is a promotion";
    const arb_piece_type culprit = type_on(&e->position, e->ruling.culprit);
    const bool is_attack = feature == ILLEGAL_KING_INTO_ATTACK ||
                           feature == ILLEGAL_KING_TAKES_DEFENDED ||
                           feature == ILLEGAL_IGNORES_CHECK ||
                           (feature_has(feature, TRAIT_CASTLING) &&
                            feature_has(feature, TRAIT_EXPOSES_KING) && !e->position.chess960);
    if (feature == LEGAL_PROMOTION)
        e->piece = (arb_piece_type)e->attempt.promotion;
    else if (feature == ILLEGAL_EN_PASSANT_EXPOSES_KING)
        e->variant =
            arb_rank_of(e->ruling.culprit) == arb_rank_of(e->attempt.from) ? "rank" : "pin";
    else if (feature == ILLEGAL_LEAVES_PIN || feature_has(feature, TRAIT_SHIELDS_KING))
        narrow_pin_or_check(e);
    else if (is_attack && !is_slider(culprit))
        e->piece = culprit;
}

static void choose_name(Evidence *e) {
    const char *company = company_of(e);
    /* A plain move that only an enemy bystander takes away is barred by a check or a pin. */
    if ((e->feature == LEGAL_KING && e->kind != KIND_INPUT && e->is_shrunk &&
         !is_free_choice(e->question) && has_enemy_piece(e) && !e->position.board[e->attempt.to]) ||
        (feature_has(e->feature, TRAIT_UNHINDERED) && e->kind == KIND_COUNT && company &&
         strcmp(company, "with-enemy-piece") == 0)) {
        e->named = LEGAL_UNATTACKED;
        return;
    }
    const bool is_960 =
        e->position.chess960 && e->is_shrunk && feature_has(e->feature, TRAIT_CASTLING);
    e->named = is_960 && feature_is_legal(e->feature) ? LEGAL_CASTLING : e->feature;
    e->company = is_960 ? NULL : company;
    narrow_feature(e);
}

void consider_move(Evidence *e, Attempt attempt) {
    e->symptom = WRONG_MOVE;
    e->attempt = attempt;
    e->ruling = ruling_of(&e->scene, attempt);
    e->feature = feature_in_play(e, attempt, e->ruling.feature);
    e->does = feature_is_legal(e->ruling.feature) ? "misses moves" : "lists illegal moves";
    if (e->kind == KIND_INPUT)
        e->does = feature_is_legal(e->ruling.feature) ? "does not play a legal move"
                                                      : "accepts an illegal move";
    else if (e->mismatch->lists_nothing)
        e->does = "lists no moves";
    if (e->feature == ILLEGAL_CASTLING_NO_RIGHT)
        e->loss = right_loss(e->test_case, e->scene.us,
                             attempt.to > attempt.from ? ARB_KINGSIDE : ARB_QUEENSIDE);
    /* A right that is known to be lost explains the move, whatever else the witness has. */
    e->is_minimal &=
        e->loss.cause == NOT_LOST_IN_PLAY || (e->position.chess960 && e->test_case->length <= 2);
    choose_name(e);
}

void consider_first_move(Evidence *e) {
    e->misplays = true;
    /* With a right that it should not have, it may castle in ways that no ruling foresees. */
    if (!has_too_many(e) || e->play == PLAY_CASTLING || looks_like_castling(e))
        return;
    e->loss = right_loss(e->test_case, e->scene.us, ARB_KINGSIDE);
    if (e->loss.cause == NOT_LOST_IN_PLAY)
        e->loss = right_loss(e->test_case, e->scene.us, ARB_QUEENSIDE);
}
