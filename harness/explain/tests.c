/* The tests of causes.def that take more than a line. */
#include "harness/explain/evidence.h"
#include "harness/judge/choices.h"

#include <stdlib.h>
#include <string.h>

enum { MANY_MOVES = 50, FEW_PIECES = 5 };

uint64_t legal_count(const Evidence *e) {
    return reference_count(e->session, e->test_case, 1);
}

bool needs_repetition(const Evidence *e) {
    const arb_position *start = &e->test_case->start;
    return e->test_case->length >= 4 && recurrence_at_end(e->test_case).same >= 2 &&
           (e->mismatch->lists_nothing ||
            (!has_rights(start, ARB_WHITE) && !has_rights(start, ARB_BLACK)));
}

bool has_many_moves(const Evidence *e) {
    return legal_count(e) >= MANY_MOVES &&
           count_of_piece(&e->position, arb_piece_of(e->scene.us, ARB_KNIGHT)) <= 2;
}

unsigned count_pins(const arb_position *position) {
    const Scene scene = scene_of(position);
    unsigned pins = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        pins += scene.pinned[direction] != ARB_NO_SQUARE;
    return pins;
}

bool is_crowded(const arb_position *position, arb_square square) {
    const arb_piece_type type = type_on(position, square);
    return type > ARB_PAWN &&
           count_of_piece(position, position->board[square]) > (type == ARB_QUEEN ? 1u : 2u);
}

/* With a move in question, only its own piece and the piece that bars it count. */
bool has_promoted_crowd(const Evidence *e) {
    if (e->feature != NO_FEATURE)
        return is_crowded(&e->position, e->attempt.from) ||
               (e->feature != ILLEGAL_LEAVES_PIN && e->feature != ILLEGAL_IGNORES_DOUBLE_CHECK &&
                is_crowded(&e->position, e->ruling.culprit));
    for (arb_square square = 0; square < 64; square++)
        if (is_crowded(&e->position, square))
            return true;
    return false;
}

bool has_little_material(const Evidence *e) {
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece_type type = type_on(&e->position, square);
        if (type == ARB_PAWN || type == ARB_ROOK || type == ARB_QUEEN)
            return false;
    }
    return !e->scene.checker_count && count_pieces(&e->position) <= FEW_PIECES;
}

bool has_too_many(const Evidence *e) {
    return e->mismatch->kind == MISMATCH_EXTRA || e->mismatch->kind == MISMATCH_TOO_MANY ||
           e->mismatch->kind == MISMATCH_DUPLICATE;
}

bool keeps_en_passant_open(const Evidence *e) {
    return e->play != PLAY_EN_PASSANT &&
           (e->feature == ILLEGAL_EN_PASSANT_NOT_OPEN ||
            (play_info(e->play)->is_special && e->test_case->start.en_passant != ARB_NO_SQUARE));
}

bool looks_like_en_passant(const Evidence *e) {
    const arb_square from = arb_move_from(e->test_case->moves[0]);
    const arb_square to = arb_move_to(e->test_case->moves[0]);
    return !play_info(e->play)->is_special && (to == e->test_case->start.en_passant ||
                                               (e->play == PLAY_QUIET && abs(to - from) == 16 &&
                                                has_too_many(e) && rank_for(e->player, from) == 2));
}

bool looks_like_castling(const Evidence *e) {
    const arb_position *start = &e->test_case->start;
    const arb_square from = arb_move_from(e->test_case->moves[0]);
    const arb_square to = arb_move_to(e->test_case->moves[0]);
    if (play_info(e->play)->is_special || arb_rank_of(from) % 7 != 0 ||
        arb_rank_of(to) != arb_rank_of(from))
        return false;
    return start->chess960 ? type_on(start, from) == ARB_KING && arb_file_of(to) % 4 == 2
                           : arb_file_of(from) == 4 && abs(to - from) >= 2;
}

PlayKind special_bystander(const Evidence *e) {
    if (!e->is_minimal || is_free_choice(e->question) || feature_has(e->feature, TRAIT_SPECIAL) ||
        type_on(&e->position, e->attempt.from) == ARB_PAWN)
        return NO_PLAY;
    const FeatureCensus census = count_features(&e->scene);
    if (census.counts[LEGAL_EN_PASSANT] + census.counts[LEGAL_EN_PASSANT_EVASION] +
            census.counts[ILLEGAL_EN_PASSANT_EXPOSES_KING] +
            census.counts[ILLEGAL_EN_PASSANT_IN_CHECK] >
        0)
        return PLAY_EN_PASSANT;
    return census.promotes && type_on(&e->position, e->ruling.culprit) != ARB_PAWN ? PLAY_PROMOTION
                                                                                   : NO_PLAY;
}

/* Away from pawns and castling, one colour alone is usually a matter of squares, and would split
 * one fault in three. */
unsigned color_scope(const Evidence *e) {
    const bool has_pawn =
        type_on(&e->position, e->attempt.from) == ARB_PAWN ||
        (type_on(&e->position, e->ruling.culprit) == ARB_PAWN && e->ruling.square != ARB_NO_SQUARE);
    return e->attempt.castles || (e->named != LEGAL_UNATTACKED && has_pawn) ? OF_MOVER : 0;
}

bool differs_only_in(const Evidence *e, const char *letters) {
    for (const char *one = e->expected, *other = e->actual;; one++, other++) {
        one += strspn(one, letters);
        other += strspn(other, letters);
        if (*one != *other || !*one)
            return *one == *other;
    }
}

bool crosses_the_edge(const Evidence *e) {
    return abs(arb_file_of(e->attempt.from) - arb_file_of(e->attempt.to)) == 7;
}

/* The piece stands on a line from its king to an enemy piece that moves along that line. */
bool seems_pinned(const Evidence *e) {
    Attempt attempt;
    if (!attempt_read(&e->position, e->mismatch->focus, &attempt))
        return false;
    const int direction = direction_from(e->scene.king, attempt.from);
    for (arb_square square = attempt.from; direction != NO_DIRECTION && square != ARB_NO_SQUARE;
         square = square_step(square, direction))
        if (color_is_on(&e->position, square, e->scene.them) &&
            slides_along(type_on(&e->position, square), direction))
            return true;
    return false;
}

/* A like piece could go to the same square, but for its king. */
bool has_pinned_rival(const Evidence *e) {
    Attempt rival = e->attempt;
    for (rival.from = 0; rival.from < 64; rival.from++)
        if (rival.from != e->attempt.from && !rival.castles &&
            e->position.board[rival.from] == e->position.board[e->attempt.from] &&
            feature_has(ruling_of(&e->scene, rival).feature, TRAIT_EXPOSES_KING))
            return true;
    return false;
}

/* Both have a mark, or the move stalemates, so it is not the check that is in doubt. */
bool is_about_mate(const Evidence *e) {
    arb_state state;
    arb_move move;
    arb_load_valid(&state, e->session->reference, &e->position);
    if (!arb_uci_read(&state, e->mismatch->focus, &move, NULL))
        return false;
    arb_play(&state, move, &state);
    return arb_in_check(&state) ? strpbrk(e->actual, "+#") != NULL : arb_count(&state, 1) == 0;
}

bool is_about_the_clock(const Evidence *e) {
    return status_law(e->status) == LAW_FIFTY_MOVES || e->status == STATUS_SEVENTY_FIVE_MOVES;
}

/* Many searches promote to a queen only, on purpose. Had the engine also refused the move, the
 * question would name it. */
bool is_pruned_underpromotion(const Evidence *e) {
    return is_free_choice(e->question) && e->mismatch->kind == MISMATCH_MISSING &&
           e->attempt.promotion == ARB_KNIGHT;
}
