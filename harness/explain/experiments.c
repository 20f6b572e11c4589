#include "harness/explain/experiments.h"

#include "harness/explain/input.h"
#include "harness/explain/limits.h"
#include "harness/explain/trials.h"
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

/* The same castling goes wrong in the same way, in a position that can be played into. */
static bool misloads_rights(const Session *session, const FailingCase *failing) {
    const arb_position end = case_end(&failing->question.test_case);
    arb_position like = failing->question.test_case.start;
    like.turn = end.turn;
    Case test_case = {0};
    play_to_rights(&test_case, &like);
    Question loaded = failing->question;
    loaded.test_case = (Case){.start = case_end(&test_case)};
    Mismatch mismatch = failing->mismatch;
    const bool is_wrong =
        misloads(session, &test_case) && shows_mismatch(session, &loaded, &mismatch);
    case_free(&test_case);
    return is_wrong;
}

static bool moves_for_other_side(const Session *session, const Question *question) {
    Response response;
    const Judgement *judgement = ask(session, question, &response);
    const arb_position *position = &question->test_case.start;
    size_t out_of_turn = 0;
    for (size_t i = 0; i < judgement->count; i++) {
        Attempt attempt;
        out_of_turn += judgement->mismatches[i].kind == MISMATCH_EXTRA &&
                       attempt_read(position, judgement->mismatches[i].focus, &attempt) &&
                       color_is_on(position, attempt.from, arb_opponent(arb_turn(position)));
    }
    return out_of_turn > 0 && out_of_turn == response.answer.listed_count;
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
    if (test_case->length == 0 && moves_for_other_side(session, &failing->question))
        return MISLOADS_TURN;
    /* Of an engine that only searches, moves_are_right tries the legal special moves alone. */
    if (only_searches(session->subject) && (!feature_has(cause->feature, TRAIT_SPECIAL) ||
                                            (kind == MISMATCH_EXTRA && *failing->question.text)))
        return NOTHING_SHOWN;
    if (feature_has(cause->feature, TRAIT_CASTLING) && !test_case->start.chess960 &&
        misloads_rights(session, failing))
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
    const arb_position *start = &failing->question.test_case.start;
    const arb_color us = arb_turn(start);
    Attempt attempt;
    if (failing->mismatch.kind != MISMATCH_MISSING || failing->question.test_case.length > 0 ||
        !session->subject->loads_fen || !(cause->flags & NAMES_MOVE) ||
        !feature_has(cause->feature, TRAIT_UNHINDERED) || cause->feature == LEGAL_KING ||
        !attempt_read(start, failing->mismatch.focus, &attempt))
        return ARB_NO_SQUARE;
    Question question = failing->question;
    for (size_t i = 0; i < REFUGES; i++) {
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
        set_up_case(&test_case, captures[i][0], captures[i][1], color);
        is_sound = moves_are_right(session, &test_case);
    }
    case_free(&test_case);
    return is_sound;
}

/* With another move number, the start position has to be sent as a FEN. */
static bool misplaces_start(const Session *session, const FailingCase *failing) {
    Question loaded = failing->question;
    loaded.test_case.start.fullmove_number++;
    return case_is_from_start(&failing->question.test_case) && session->subject->loads_fen &&
           !question_kind(loaded.topic)->ignores_case && !question_kind(loaded.topic)->converse &&
           !only_searches(session->subject) && is_right(session, &loaded, failing->mismatch.kind);
}

/* After a special move, castling may be missing because a piece is misplaced. A count would show
 * that with no right at all. */
static bool loses_only_the_right(const Session *session, const FailingCase *failing,
                                 const Cause *cause) {
    Question question = {ASK_COUNT, failing->question.test_case, .depth = 2};
    arb_position *start = &question.test_case.start;
    const arb_position end = case_end(&question.test_case);
    const arb_color us = arb_turn(&end);
    if (question.test_case.length == 0 || !cause->attempt.castles ||
        !feature_is_legal(cause->feature))
        return false;
    start->castling[us][ARB_KINGSIDE] = start->castling[us][ARB_QUEENSIDE] = ARB_NO_SQUARE;
    Response response;
    return subject_answers(session->subject, ASK_COUNT)
               ? ask(session, &question, &response)->compared && response.judgement.count == 0
               : moves_are_right(session, &question.test_case);
}

static bool may_be_a_limit(const Session *session, const FailingCase *failing) {
    const MismatchKind kind = failing->mismatch.kind;
    return !failing->question.has_earlier && !only_searches(session->subject) &&
           !question_kind(failing->question.topic)->ignores_case &&
           (mismatch_is_listed(kind) || mismatch_is_total(kind) || mismatch_is_failure(kind) ||
            kind == MISMATCH_FIELD || kind == MISMATCH_REFUSED_CASE);
}

/* What sets the whole question apart, whichever move or field is wrong. */
static ExperimentResult test_setting(const Session *session, const FailingCase *failing,
                                     const Cause *cause) {
    if (failing->question.has_earlier)
        return NEEDS_EARLIER_QUESTION;
    if (misplaces_start(session, failing))
        return MISPLACES_START;
    const ExperimentResult result = test_plain_game(session, failing);
    return result != NOTHING_SHOWN ? result : test_loading(session, failing, cause);
}

Cause tested_cause(const Session *session, const FailingCase *failing) {
    const Question *question = &failing->question;
    Shown shown = {.has_measured = may_be_a_limit(session, failing)};
    if (shown.has_measured)
        shown.limit = measure_limit(session, failing);
    Cause cause = shown_cause(session, failing, shown);
    if (shown.limit.kind != NO_LIMIT)
        return cause;
    shown.law = cause.flags & CIRCUMSTANCE
                    ? apparent_cause(session, question, &failing->mismatch).law
                    : cause.law;
    shown.result = test_setting(session, failing, &cause);
    /* In any other position, a free choice may fall on another move by chance. */
    if (is_free_choice(question))
        return shown_cause(session, failing, shown);
    if (shown.result == NOTHING_SHOWN &&
        (shown.refuge = find_refuge(session, failing, &cause)) != ARB_NO_SQUARE)
        shown.result = RIGHT_WITH_KING_ELSEWHERE;
    if (shown.result == NOTHING_SHOWN) {
        shown.missing_test = find_missing_test(session, failing, &cause);
        shown.only_the_right = loses_only_the_right(session, failing, &cause);
        cause = shown_cause(session, failing, shown);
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
