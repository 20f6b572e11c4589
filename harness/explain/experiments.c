#include "harness/explain/experiments.h"

#include "harness/cases/moves.h"
#include "harness/explain/input.h"
#include "harness/judge/choices.h"
#include "harness/judge/probes.h"

enum { MOST_PIECES_FOR_COLOR = 6 };

static bool is_right_when_played_into(const Session *session, const arb_position *position) {
    Case test_case = {0};
    arb_move move;
    bool is_right = arb_find_last_move(position, 0, &test_case.start, &move);
    if (is_right) {
        case_push(&test_case, move);
        const arb_position end = case_end(&test_case);
        is_right = end.en_passant == position->en_passant &&
                   end.halfmove_clock <= position->halfmove_clock + 1 &&
                   moves_are_right(session, &test_case);
    }
    case_free(&test_case);
    return is_right;
}

static bool misloads_rights(const Session *session, const arb_position *like) {
    Case test_case = {0};
    arb_position turned = *like;
    bool is_wrong = false;
    for (turned.turn = ARB_WHITE; turned.turn <= ARB_BLACK && !is_wrong; turned.turn++) {
        play_to_rights(&test_case, &turned);
        is_wrong = misloads(session, &test_case);
    }
    case_free(&test_case);
    return is_wrong;
}

/* A position that is right when the subject plays its way there is loaded wrongly. */
static ExperimentResult test_loading(const Session *session, const FailingCase *failing,
                                     const Cause *cause) {
    const Case *test_case = &failing->question.test_case;
    const MismatchKind kind = failing->mismatch.kind;
    if (session->subject->backend || !session->subject->plays_moves ||
        case_is_from_start(test_case) || failing->question.depth > 1 ||
        !(mismatch_names_a_move(kind) || mismatch_is_total(kind)))
        return NOTHING_SHOWN;
    if (session->conventions->fens == FENS_BROKEN)
        return MISLOADS_POSITION;
    if (cause->feature == NO_FEATURE || cause->flags & CIRCUMSTANCE)
        return NOTHING_SHOWN;
    /* Of an engine that only searches, moves_are_right tries the legal special moves alone. */
    if (only_searches(session->subject) && (!feature_has(cause->feature, TRAIT_SPECIAL) ||
                                            (kind == MISMATCH_EXTRA && *failing->question.text)))
        return NOTHING_SHOWN;
    if (feature_has(cause->feature, TRAIT_CASTLING) && !test_case->start.chess960 &&
        misloads_rights(session, &test_case->start))
        return MISLOADS_RIGHTS;
    if (test_case->length > 0 || !is_right_when_played_into(session, &test_case->start))
        return NOTHING_SHOWN;
    return feature_has(cause->feature, TRAIT_EN_PASSANT) ||
                   test_case->start.en_passant != ARB_NO_SQUARE
               ? MISLOADS_EN_PASSANT
               : MISLOADS_POSITION;
}

static bool is_right(const Session *session, const Question *question, MismatchKind kind) {
    Response response;
    const Judgement *judgement = ask(session, question, &response);
    for (size_t i = 0; i < judgement->count; i++)
        if (judgement->mismatches[i].kind == kind)
            return false;
    return judgement->compared;
}

/* Turning the board over also changes the squares, so where no pawn or right forbids it the
 * colours are swapped in place as well. */
static bool is_right_for_other_color(const Session *session, const FailingCase *failing) {
    const Case *test_case = &failing->question.test_case;
    Question question = {0};
    question_copy(&question, &failing->question);
    case_swap_colors(&question.test_case);
    bool is_fine = count_pieces(&test_case->start) <= MOST_PIECES_FOR_COLOR &&
                   is_right(session, &question, failing->mismatch.kind);
    case_copy(&question.test_case, test_case);
    arb_position *start = &question.test_case.start;
    bool is_free = !has_rights(start, ARB_WHITE) && !has_rights(start, ARB_BLACK);
    start->turn = (uint8_t)arb_opponent(arb_turn(start));
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece piece = start->board[square];
        is_free &= arb_type_of(piece) != ARB_PAWN;
        if (piece)
            start->board[square] =
                arb_piece_of(arb_opponent(arb_color_of(piece)), arb_type_of(piece));
    }
    is_fine = is_fine && (!is_free || is_right(session, &question, failing->mismatch.kind));
    case_free(&question.test_case);
    return is_fine;
}

/* A piece's move that comes back once its king stands elsewhere was barred by a check or a pin
 * that is not there. Returns where, or ARB_NO_SQUARE. */
static arb_square find_refuge(const Session *session, const FailingCase *failing,
                              const Cause *cause) {
    static const arb_square refuges[] = {27, 36, 0, 63, 7, 56};
    const arb_position *start = &failing->question.test_case.start;
    const arb_color us = arb_turn(start);
    Attempt attempt;
    if (failing->mismatch.kind != MISMATCH_MISSING || failing->question.test_case.length > 0 ||
        !session->subject->loads_fen || !(cause->flags & NAMES_MOVE) ||
        !feature_has(cause->feature, TRAIT_UNHINDERED) || cause->feature == LEGAL_KING ||
        !attempt_read(start, failing->mismatch.focus, &attempt))
        return ARB_NO_SQUARE;
    Question question = failing->question;
    for (size_t i = 0; i < sizeof refuges / sizeof *refuges; i++) {
        arb_position *moved = &question.test_case.start;
        *moved = *start;
        moved->board[arb_king_square(start, us)] = ARB_NO_PIECE;
        moved->board[refuges[i]] = arb_piece_of(us, ARB_KING);
        if (start->board[refuges[i]] || refuges[i] == attempt.to || !arb_validate(moved, NULL) ||
            !arb_is_ordinary(moved, NULL))
            continue;
        const Scene scene = scene_of(moved);
        if (ruling_of(&scene, attempt).feature != cause->feature)
            continue;
        Response response;
        const Judgement *judgement = ask(session, &question, &response);
        return judgement->compared && !same_mismatch(judgement, &failing->mismatch)
                   ? refuges[i]
                   : (arb_square)ARB_NO_SQUARE;
    }
    return ARB_NO_SQUARE;
}

/* If a rook that a bishop captures does lose its right, the kind of capturer matters. */
static bool is_right_when_bishop_captures(const Session *session, arb_color color) {
    static const char *const captures[][2] = {
        {"k7/8/8/3b4/7R/8/8/4K2R b K - 0 30", "Bxh1 Rxh1 Kb8"},
        {"7k/8/8/4b3/R7/8/8/R3K3 b Q - 0 30", "Bxa1 Rxa1 Kg8"}};
    Case test_case = {0};
    bool is_sound = session->subject->loads_fen;
    for (size_t i = 0; i < sizeof captures / sizeof *captures && is_sound; i++) {
        test_case.length = 0;
        arb_fen_read(captures[i][0], ARB_STANDARD, &test_case.start, NULL, NULL);
        case_play_text(&test_case, captures[i][1], ARB_ENGLISH, NULL);
        if (color == ARB_BLACK)
            case_swap_colors(&test_case);
        is_sound = moves_are_right(session, &test_case);
    }
    case_free(&test_case);
    return is_sound;
}

Cause tested_cause(const Session *session, const FailingCase *failing) {
    const Question *question = &failing->question;
    const Cause cause = settled_cause(session, question, &failing->mismatch);
    Shown shown = {.law = cause.law};
    shown.result =
        question->has_earlier ? NEEDS_EARLIER_QUESTION : test_loading(session, failing, &cause);
    /* In any other position, a free choice may fall on another move by chance. */
    if (is_free_choice(question))
        return shown_cause(session, failing, shown);
    if (shown.result == NOTHING_SHOWN &&
        (shown.refuge = find_refuge(session, failing, &cause)) != ARB_NO_SQUARE)
        shown.result = RIGHT_WITH_KING_ELSEWHERE;
    if (shown.result == NOTHING_SHOWN) {
        shown.only_this_capturer =
            cause.flags & BY_CAPTURER && is_right_when_bishop_captures(session, cause.color);
        shown.only_this_color = cause.flags & (OF_MOVER | OF_PLAYER) && !*question->text &&
                                can_skip_ahead(session, &question->test_case) &&
                                is_right_for_other_color(session, failing);
    }
    if (question->topic == ASK_ACCEPTS_FEN)
        find_harm(session, failing, shown.harm);
    return shown_cause(session, failing, shown);
}
