/* Further questions that merge the symptoms of one fault. */
#include "harness/judge/diagnose.h"

enum { MOST_PLIES_CHECKED = 8 };

/* Makes `question` the sighting's, if it shows `flaw`. */
static bool adopt(Session *session, Sighting *sighting, const Question *question,
                  const Flaw *flaw) {
    const Flaw *shown = must_give_up(session) ? NULL : same_flaw(ask(session, question), flaw);
    if (!shown)
        return false;
    sighting->flaw = *shown;
    question_copy(&sighting->question, question);
    return true;
}

/* A wrong undo that is a wrong position anyway, or an offer that follows from the list of moves. */
static bool ask_more_simply(Session *session, Sighting *sighting) {
    Question question = {0};
    question_copy(&question, &sighting->question);
    Flaw flaw = sighting->flaw;
    bool adopted = false;
    if (question.topic == ASK_UNDO && flaw.kind == FLAW_FIELD) {
        question.topic = ASK_POSITION;
        question.test_case.length -= question.depth;
        question.depth = 1;
        adopted = adopt(session, sighting, &question, &flaw);
    } else if (question.topic != ASK_ACCEPTS_FEN &&
               (flaw.kind == FLAW_ACCEPTED || flaw.kind == FLAW_REFUSED)) {
        const arb_position position =
            reference_position(session, &question.test_case, question.test_case.length);
        const Scene scene = scene_of(&position);
        Attempt attempt;
        flaw.kind = flaw.kind == FLAW_ACCEPTED ? FLAW_EXTRA : FLAW_MISSING;
        adopted = (question.topic == ASK_ACCEPTS_SAN
                       ? attempt_from_san(&scene, question.text, NULL, 0, &attempt)
                       : attempt_read(&position, question.text, &attempt)) &&
                  attempt_write(&position, attempt, flaw.focus) &&
                  aim_at_moves(session, &question) && adopt(session, sighting, &question, &flaw);
    } else if (question.topic == ASK_SAN && flaw.kind <= FLAW_DUPLICATE &&
               aim_at_moves(session, &question) && question.topic != ASK_SAN) {
        adopted = adopt(session, sighting, &question, &flaw);
    }
    case_free(&question.test_case);
    return adopted;
}

/* A subject cannot play a move that it does not list, so all that follows is a symptom. */
static bool find_unlisted_move(Session *session, Sighting *sighting) {
    Question question = {0};
    question_copy(&question, &sighting->question);
    const size_t length = question.test_case.length;
    bool adopted = false;
    for (size_t ply = length > MOST_PLIES_CHECKED ? length - MOST_PLIES_CHECKED : 0;
         ply < length && !adopted && aim_at_moves(session, &question); ply++) {
        Flaw flaw = {.kind = subject_answers(session->subject, ASK_MOVES) ? FLAW_MISSING
                                                                          : FLAW_TOO_FEW};
        if (flaw.kind == FLAW_MISSING)
            arb_uci_write(question.test_case.moves[ply], question.test_case.start.chess960,
                          flaw.focus);
        question.test_case.length = ply;
        adopted = adopt(session, sighting, &question, &flaw);
    }
    if (adopted)
        sighting->flaw = *leading_flaw(&session->judgement, &sighting->flaw);
    case_free(&question.test_case);
    return adopted;
}

static bool rule_on_extra(const Scene *scene, const Flaw *flaw, Attempt *attempt, Ruling *ruling) {
    if (flaw->kind != FLAW_EXTRA || !attempt_read(scene->position, flaw->focus, attempt))
        return false;
    *ruling = ruling_of(scene, *attempt);
    return ruling->feature >= ILLEGAL_KING_INTO_ATTACK;
}

/* One that castles through a knight's attack and also steps into it does not see the knight. */
static bool follow_blind_spot(Session *session, Sighting *sighting, const Scene *scene,
                              Ruling ruling) {
    const Judgement *judgement = ask(session, &sighting->question);
    for (size_t i = 0; i < judgement->count; i++) {
        Attempt attempt;
        Ruling other;
        if (rule_on_extra(scene, &judgement->flaws[i], &attempt, &other) &&
            other.culprit == ruling.culprit && other.feature < ruling.feature &&
            (other.feature == ILLEGAL_KING_INTO_ATTACK || other.feature == ILLEGAL_IGNORES_CHECK ||
             other.feature == ILLEGAL_LEAVES_PIN)) {
            sighting->flaw = judgement->flaws[i];
            return true;
        }
    }
    return false;
}

/* Puts `piece` wherever it makes the attempt one of that feature, and asks there. */
static bool try_culprit(Session *session, Sighting *sighting, const arb_position *stage,
                        Attempt attempt, Feature feature, arb_piece piece) {
    Question question = sighting->question;
    Flaw flaw = sighting->flaw;
    if (*flaw.focus)
        attempt_write(stage, attempt, flaw.focus);
    arb_position *changed = &question.test_case.start;
    const arb_color them = arb_opponent(arb_turn(stage));
    for (int choice = 0; choice < 64 * 4; choice++) {
        const arb_square square = (arb_square)(choice % 64);
        const arb_square corner = (arb_square)(choice / 64 % 2 * 7 + choice / 128 * 56);
        *changed = *stage;
        if (changed->board[square])
            continue;
        changed->board[square] = piece;
        if (arb_king_square(changed, them) == ARB_NO_SQUARE && !changed->board[corner])
            changed->board[corner] = arb_piece_of(them, ARB_KING);
        if (!arb_validate(changed, NULL))
            continue;
        const Scene scene = scene_of(changed);
        const Ruling ruling = ruling_of(&scene, attempt);
        if (ruling.feature == feature && (!piece || ruling.culprit == square) &&
            arb_is_ordinary(changed, NULL))
            return adopt(session, sighting, &question, &flaw);
    }
    return false;
}

/* If standard castling goes wrong in the same way, the fault is not one of Chess960. */
static bool try_standard_castling(Session *session, Sighting *sighting, const Scene *scene,
                                  Ruling ruling) {
    const arb_piece culprit = ruling.culprit == ARB_NO_SQUARE
                                  ? (arb_piece)ARB_NO_PIECE
                                  : scene->position->board[ruling.culprit];
    for (arb_wing wing = ARB_QUEENSIDE; wing <= ARB_KINGSIDE; wing++) {
        const Attempt attempt = {home_square(scene->us, 4),
                                 home_square(scene->us, wing == ARB_KINGSIDE ? 7 : 0), ARB_NO_TYPE,
                                 true};
        arb_position stage = arb_empty_position();
        stage.turn = (uint8_t)scene->us;
        stage.board[attempt.from] = arb_piece_of(scene->us, ARB_KING);
        stage.board[attempt.to] = arb_piece_of(scene->us, ARB_ROOK);
        stage.castling[scene->us][wing] = attempt.to;
        /* A king that does not move castles out of and into check at once. */
        if (try_culprit(session, sighting, &stage, attempt, ruling.feature, culprit) ||
            (ruling.feature == ILLEGAL_CASTLING_OUT_OF_CHECK &&
             try_culprit(session, sighting, &stage, attempt, ILLEGAL_CASTLING_INTO_CHECK,
                         culprit)) ||
            (ruling.feature == ILLEGAL_CASTLING_INTO_CHECK &&
             try_culprit(session, sighting, &stage, attempt, ILLEGAL_CASTLING_OUT_OF_CHECK,
                         culprit)))
            return true;
    }
    return false;
}

/* If a rook in the attacker's place shows the fault too, the kind of attacker does not matter. */
static bool try_rook_as_attacker(Session *session, Sighting *sighting, const Scene *scene,
                                 Attempt attempt, Ruling ruling) {
    const arb_piece_type type = type_on(scene->position, ruling.culprit);
    arb_position stage = *scene->position;
    remove_piece(&stage, ruling.culprit);
    return (type <= ARB_KNIGHT || type == ARB_KING) &&
           try_culprit(session, sighting, &stage, attempt, ruling.feature,
                       arb_piece_of(scene->them, ARB_ROOK));
}

static bool simplify_setting(Session *session, Sighting *sighting) {
    const arb_position position = sighting->question.test_case.start;
    const Scene scene = scene_of(&position);
    const Cause cause = settled_cause(session, &sighting->question, &sighting->flaw);
    const Attempt attempt = cause.attempt;
    const Ruling ruling = cause.ruling;
    if (sighting->question.test_case.length > 0 || !session->subject->loads_fen ||
        cause.feature == FEATURE_COUNT || sighting->flaw.kind == FLAW_DUPLICATE ||
        *sighting->question.text)
        return false;
    if (position.chess960 && attempt.castles)
        return try_standard_castling(session, sighting, &scene, ruling);
    return ruling.feature >= ILLEGAL_KING_INTO_ATTACK &&
           (follow_blind_spot(session, sighting, &scene, ruling) ||
            try_rook_as_attacker(session, sighting, &scene, attempt, ruling));
}

void find_root(Session *session, Sighting *sighting) {
    for (int round = 0; round < 5 && (ask_more_simply(session, sighting) ||
                                      find_unlisted_move(session, sighting) ||
                                      simplify_setting(session, sighting));
         round++)
        shrink(session, sighting);
}
