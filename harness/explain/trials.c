#include "harness/explain/trials.h"

#include "harness/cases/moves.h"
#include "harness/judge/choices.h"
#include "harness/questions/input_moves.h"

const arb_square refuges[REFUGES] = {27, 36, 0, 63, 7, 56};

bool adopt(const Session *session, FailingCase *failing, const Question *question,
           const Mismatch *mismatch, bool takes_leader) {
    Response response;
    const Mismatch *shown =
        must_give_up(session) ? NULL : same_mismatch(ask(session, question, &response), mismatch);
    if (!shown || is_excused(&session->excuse, question, shown))
        return false;
    failing->mismatch = *(takes_leader ? leading_mismatch(&response.judgement, shown) : shown);
    question_copy(&failing->question, question);
    return true;
}

bool is_fit_to_ask(const arb_position *position) {
    return arb_validate(position, NULL) && arb_is_ordinary(position, NULL);
}

bool make_fit_to_ask(arb_position *position) {
    const arb_position given = *position;
    const arb_color them = arb_opponent(arb_turn(position));
    for (size_t i = 0; i < REFUGES && !is_fit_to_ask(position); i++) {
        *position = given;
        if (given.board[refuges[i]])
            continue;
        position->board[arb_king_square(&given, them)] = ARB_NO_PIECE;
        position->board[refuges[i]] = arb_piece_of(them, ARB_KING);
    }
    return is_fit_to_ask(position);
}

Feature feature_in(const arb_position *position, Attempt attempt) {
    const Scene scene = scene_of(position);
    return ruling_of(&scene, attempt).feature;
}

void set_up_case(Case *test_case, const char *fen, const char *moves, arb_color color) {
    arb_position start = arb_start_position();
    if (fen)
        arb_fen_read(fen, ARB_STANDARD, &start, NULL, NULL);
    case_reset(test_case, &start);
    case_play_text(test_case, moves, ARB_ENGLISH, NULL);
    if (color == ARB_BLACK)
        case_swap_colors(test_case);
}

bool can_try_moves(const Session *session, const FailingCase *failing, const Cause *cause) {
    const MismatchKind kind = failing->mismatch.kind;
    return session->subject->loads_fen && !only_searches(session->subject) &&
           failing->question.test_case.length == 0 && !failing->question.has_earlier &&
           cause->feature != NO_FEATURE &&
           (kind == MISMATCH_MISSING || kind == MISMATCH_EXTRA || kind == MISMATCH_ACCEPTED ||
            mismatch_is_total(kind));
}

/* The question, and the mismatch that it has if the move is got wrong. It owns no moves. */
static bool aim_at_move(const FailingCase *failing, const arb_position *position, Attempt attempt,
                        Question *question, Mismatch *mismatch) {
    if (!is_fit_to_ask(position))
        return false;
    const Scene scene = scene_of(position);
    const bool is_legal = feature_is_legal(ruling_of(&scene, attempt).feature);
    *question = (Question){failing->question.topic, {.start = *position}, .depth = 1};
    if (mismatch_is_total(failing->mismatch.kind)) {
        *mismatch = (Mismatch){.kind = is_legal ? MISMATCH_TOO_FEW : MISMATCH_TOO_MANY};
    } else if (mismatch_is_listed(failing->mismatch.kind)) {
        *mismatch = (Mismatch){.kind = is_legal ? MISMATCH_MISSING : MISMATCH_EXTRA};
        attempt_write(position, attempt, mismatch->focus);
    } else {
        *mismatch = (Mismatch){.kind = is_legal ? MISMATCH_REFUSED : MISMATCH_ACCEPTED};
        if (question->topic == ASK_ACCEPTS_SAN)
            write_plain_san(&scene, attempt, question->text, sizeof question->text);
        else
            attempt_write(position, attempt, question->text);
    }
    return true;
}

bool gets_move_wrong(const Session *session, const FailingCase *failing,
                     const arb_position *position, Attempt attempt) {
    Question question;
    Mismatch mismatch;
    return aim_at_move(failing, position, attempt, &question, &mismatch) &&
           shows_mismatch(session, &question, &mismatch);
}

bool adopt_move(const Session *session, FailingCase *failing, const arb_position *position,
                Attempt attempt) {
    Question question;
    Mismatch mismatch;
    return aim_at_move(failing, position, attempt, &question, &mismatch) &&
           adopt(session, failing, &question, &mismatch, false);
}

bool is_misplayed(const Session *session, const Question *question, Mismatch *mismatch) {
    Response played, loaded;
    Question set_up = *question;
    set_up.test_case = (Case){.start = case_end(&question->test_case)};
    if (must_give_up(session) || !session_takes(session, &set_up.test_case) ||
        ask(session, question, &played)->count == 0 || !ask(session, &set_up, &loaded)->compared)
        return false;
    for (size_t i = 0; i < played.judgement.count; i++) {
        *mismatch = played.judgement.mismatches[i];
        if (!same_mismatch(&loaded.judgement, mismatch))
            return true;
    }
    return false;
}
