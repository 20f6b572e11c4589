/* A move that is played or taken back wrongly spoils all that is asked after it. */
#include "harness/explain/trials.h"
#include "harness/judge/choices.h"
#include "harness/judge/narrow.h"
#include "harness/questions/position.h"
#include "harness/support/memory.h"

#include <stdio.h>
#include <string.h>

enum { SHORT_WITNESS = 11, MOST_COUNTS = 2 };

/* No special rule has a part in it, and each of White's moves changes the count at depth 2. */
static const char plain_game[] = "e3 Nc6 Nf3";

/* What leaks from the position before cannot be shrunk until that position is always the same. */
bool find_earlier_position(const Session *session, FailingCase *failing) {
    Question question = failing->question;
    Mismatch mismatch = failing->mismatch;
    if (question.has_earlier || !session->subject->loads_fen || only_searches(session->subject) ||
        !(mismatch_is_listed(mismatch.kind) || mismatch.kind == MISMATCH_FIELD))
        return false;
    question.has_earlier = true;
    arb_fen_read("7k/7p/8/8/8/8/P7/K7 w - - 0 1", ARB_STANDARD, &question.earlier, NULL, NULL);
    Response response;
    const Judgement *judgement = ask(session, &question, &response);
    if (same_mismatch(judgement, &mismatch))
        return false;
    /* An engine that cannot read a FEN keeps its old position, whose moves say nothing. */
    for (size_t i = 0; i < judgement->count && mismatch.kind == MISMATCH_EXTRA; i++)
        if (judgement->mismatches[i].kind == MISMATCH_MISSING) {
            failing->mismatch = judgement->mismatches[i];
            return true;
        }
    question.earlier = arb_start_position();
    if (judgement->count > 0 || !shows_mismatch(session, &question, &mismatch))
        return false;
    failing->question = question;
    return true;
}

/* Cuts the plain game to its first move that is played wrongly. */
static bool misplays_plain_game(const Session *session, Question *question, Mismatch *mismatch) {
    const Case start = {.start = arb_start_position()};
    set_up_case(&question->test_case, NULL, plain_game, ARB_WHITE);
    if (!aim_at_moves(session, question) || !is_misplayed(session, question, mismatch) ||
        !moves_are_right(session, &start))
        return false;
    const size_t length = question->test_case.length;
    for (question->test_case.length = 1; question->test_case.length <= length;
         question->test_case.length++)
        if (is_misplayed(session, question, mismatch))
            return true;
    return false;
}

bool find_plain_game(const Session *session, FailingCase *failing) {
    Question question = {0};
    Mismatch mismatch;
    const bool adopted = failing->question.test_case.length > 0 &&
                         misplays_plain_game(session, &question, &mismatch) &&
                         adopt(session, failing, &question, &mismatch, true);
    case_free(&question.test_case);
    return adopted;
}

/* Holds its count for the plain game to the counts of games that are a part of it. */
static ExperimentResult test_moves_played(const Session *session, Question *question) {
    static const struct {
        const char *moves;
        ExperimentResult result;
    } parts[] = {{"", PLAYS_NO_MOVE}, {"e3", PLAYS_FIRST_MOVE}, {"Nf3", PLAYS_LAST_MOVE}};
    Response response;
    question->topic = ASK_COUNT;
    question->depth = 2;
    set_up_case(&question->test_case, NULL, plain_game, ARB_WHITE);
    if (!subject_answers(session->subject, ASK_COUNT) ||
        !ask(session, question, &response)->compared)
        return MISPLAYS_PLAIN_MOVES;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        set_up_case(&question->test_case, NULL, parts[i].moves, ARB_WHITE);
        if (reference_count(session, &question->test_case, 2) == response.answer.total)
            return parts[i].result;
    }
    return MISPLAYS_PLAIN_MOVES;
}

ExperimentResult test_plain_game(const Session *session, const FailingCase *failing) {
    const Case *witness = &failing->question.test_case;
    Question question = {0};
    Mismatch mismatch;
    const bool misplays = witness->length > 0 && case_is_from_start(witness) &&
                          !mismatch_is_failure(failing->mismatch.kind) &&
                          misplays_plain_game(session, &question, &mismatch);
    const ExperimentResult result =
        misplays ? test_moves_played(session, &question) : NOTHING_SHOWN;
    case_free(&question.test_case);
    return result;
}

/* A shrunk witness needs its pieces, rights and en passant square, but counters run in any game. */
static bool bears_on(const Mismatch *field, const FailingCase *failing) {
    if (field->kind != MISMATCH_FIELD ||
        strcmp(field->focus, fen_fields[FIELD_MOVE_NUMBER].name) == 0)
        return false;
    return strcmp(field->focus, fen_fields[FIELD_CLOCK].name) != 0 ||
           failing->question.test_case.start.halfmove_clock > 0 ||
           failing->question.topic == ASK_STATUS;
}

/* The subject's own FEN shows which move went wrong, and how. After a long game it is the length
 * that matters, and that is measured by the moves. */
bool find_wrong_position(const Session *session, FailingCase *failing, const Cause *cause) {
    const size_t length = failing->question.test_case.length;
    Question question = {
        .topic = ASK_POSITION, .test_case = failing->question.test_case, .depth = 1};
    Mismatch mismatch;
    (void)cause;
    if (mismatch_is_failure(failing->mismatch.kind) || failing->question.has_earlier)
        return false;
    if (length > SHORT_WITNESS && aim_at_moves(session, &question) &&
        question.topic != failing->question.topic && is_misplayed(session, &question, &mismatch)) {
        failing->question.topic = question.topic;
        failing->question.depth = 1;
        *failing->question.text = '\0';
        failing->mismatch = mismatch;
        return true;
    }
    if (length > SHORT_WITNESS || failing->question.topic == ASK_POSITION ||
        !subject_answers(session->subject, ASK_POSITION))
        return false;
    Question earlier = {0};
    question_copy(&earlier, &question);
    bool adopted = false;
    for (earlier.test_case.length = 1; earlier.test_case.length <= length && !adopted;
         earlier.test_case.length++)
        adopted = is_misplayed(session, &earlier, &mismatch) && bears_on(&mismatch, failing) &&
                  adopt(session, failing, &earlier, &mismatch, false);
    case_free(&earlier.test_case);
    return adopted;
}

/* Both draws count the same occurrences. */
bool find_wrong_threefold(const Session *session, FailingCase *failing, const Cause *cause) {
    if (cause->kind != KIND_STATUS || status_named(failing->mismatch.focus) != STATUS_FIVEFOLD)
        return false;
    Question question = {0};
    question_copy(&question, &failing->question);
    Mismatch mismatch = failing->mismatch;
    snprintf(mismatch.focus, sizeof mismatch.focus, "%s", status_name(STATUS_THREEFOLD));
    bool adopted = false;
    for (; question.test_case.length >= 4 && !adopted; question.test_case.length--)
        adopted = adopt(session, failing, &question, &mismatch, false);
    case_free(&question.test_case);
    return adopted;
}

static bool has_special_move(const arb_position *position) {
    const Scene scene = scene_of(position);
    const FeatureCensus census = count_features(&scene);
    return census.promotes || census.counts[LEGAL_EN_PASSANT] > 0;
}

/* Whether the narrowed case plays the kind of move in question. */
static bool plays_such_a_move(const Question *narrowed, const Cause *cause) {
    const Case *test_case = &narrowed->test_case;
    if (test_case->length != 1)
        return false;
    if (arb_kind_of(test_case->moves[0]) == ARB_EN_PASSANT)
        return feature_has(cause->feature, TRAIT_EN_PASSANT);
    return cause->attempt.promotion && cause->attempt.promotion != ARB_QUEEN &&
           arb_promotion_of(test_case->moves[0]) == cause->attempt.promotion;
}

/* Many generators play each move and take it back to see whether it is legal. With the king out of
 * the way the list is right, and a count shows whether that goes wrong. */
bool find_wrong_special_move(const Session *session, FailingCase *failing, const Cause *cause) {
    const arb_position start = failing->question.test_case.start;
    const arb_color us = arb_turn(&start);
    if (!can_try_moves(session, failing, cause) || *failing->question.text ||
        !subject_answers(session->subject, ASK_COUNT) || has_rights(&start, us))
        return false;
    bool adopted = false;
    for (size_t i = 0, counts = 0; i < REFUGES && counts < MOST_COUNTS && !adopted; i++) {
        Question question = {ASK_COUNT, {.start = start}, .depth = 2};
        arb_position *moved = &question.test_case.start;
        moved->board[arb_king_square(&start, us)] = ARB_NO_PIECE;
        moved->board[refuges[i]] = arb_piece_of(us, ARB_KING);
        if (start.board[refuges[i]] || !is_fit_to_ask(moved) || !has_special_move(moved) ||
            !moves_are_right(session, &question.test_case))
            continue;
        counts++;
        Response response;
        if (ask(session, &question, &response)->count > 0 &&
            narrow(session, &question, &response, &(Random){0})) {
            const Mismatch mismatch = response.judgement.mismatches[0];
            Mismatch played;
            adopted = (question.depth > 1 ? mismatch_is_total(mismatch.kind)
                                          : plays_such_a_move(&question, cause) &&
                                                is_misplayed(session, &question, &played)) &&
                      adopt(session, failing, &question, &mismatch, false);
        }
        case_free(&question.test_case);
    }
    return adopted;
}
