/* Further questions that merge the symptoms of one fault, and tell like faults apart. */
#include "harness/judge/diagnose.h"
#include "harness/judge/probes.h"

#include <stdio.h>
#include <string.h>

/* Makes `query` the sighting's, if it shows `flaw`. */
static bool adopt(Examiner *examiner, Sighting *sighting, const Query *query, const Flaw *flaw) {
    const Flaw *shown = must_give_up(examiner) ? NULL : same_flaw(ask(examiner, query), flaw);
    if (!shown)
        return false;
    sighting->flaw = *shown;
    query_copy(&sighting->query, query);
    return true;
}

/* A wrong undo that is a wrong position anyway, or an offer that follows from the list of moves. */
static bool ask_more_simply(Examiner *examiner, Sighting *sighting) {
    Query query = {0};
    query_copy(&query, &sighting->query);
    Flaw flaw = sighting->flaw;
    bool adopted = false;
    if (query.topic == ASK_UNDO && flaw.kind == FLAW_FIELD) {
        query.topic = ASK_POSITION;
        query.line.length -= query.depth;
        query.depth = 1;
        adopted = adopt(examiner, sighting, &query, &flaw);
    } else if (query.topic != ASK_ACCEPTS_FEN &&
               (flaw.kind == FLAW_ACCEPTED || flaw.kind == FLAW_REFUSED)) {
        const arb_position position = reference_position(examiner, &query.line, query.line.length);
        const Scene scene = scene_of(&position);
        Attempt attempt;
        flaw.kind = flaw.kind == FLAW_ACCEPTED ? FLAW_EXTRA : FLAW_MISSING;
        adopted = (query.topic == ASK_ACCEPTS_SAN
                       ? attempt_from_san(&scene, query.text, NULL, 0, &attempt)
                       : attempt_read(&position, query.text, &attempt)) &&
                  attempt_write(&position, attempt, flaw.focus) && aim_at_moves(examiner, &query) &&
                  adopt(examiner, sighting, &query, &flaw);
    } else if (query.topic == ASK_SAN && flaw.kind <= FLAW_DUPLICATE &&
               aim_at_moves(examiner, &query) && query.topic != ASK_SAN) {
        adopted = adopt(examiner, sighting, &query, &flaw);
    }
    case_free(&query.line);
    return adopted;
}

static bool rule_on_extra(const Scene *scene, const Flaw *flaw, Attempt *attempt, Ruling *ruling) {
    if (flaw->kind != FLAW_EXTRA || !attempt_read(scene->position, flaw->focus, attempt))
        return false;
    *ruling = ruling_of(scene, *attempt);
    return ruling->feature >= ILLEGAL_KING_INTO_ATTACK;
}

/* One that castles through a knight's attack and also steps into it does not see the knight. */
static bool follow_blind_spot(Examiner *examiner, Sighting *sighting, const Scene *scene,
                              Ruling ruling) {
    const Judgement *judgement = ask(examiner, &sighting->query);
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

static bool is_same_trap(const arb_position *position, Attempt attempt, Feature feature,
                         arb_square rook) {
    if (!arb_validate(position, NULL))
        return false;
    const Scene scene = scene_of(position);
    const Ruling ruling = ruling_of(&scene, attempt);
    return ruling.feature == feature && ruling.culprit == rook && arb_is_ordinary(position, NULL);
}

/* If a rook in the attacker's place shows the fault too, the kind of attacker does not matter. */
static bool try_rook_as_attacker(Examiner *examiner, Sighting *sighting, Attempt attempt,
                                 Ruling ruling) {
    const arb_position *start = &sighting->query.line.start;
    const arb_color them = arb_color_of(start->board[ruling.culprit]);
    const arb_piece_type type = type_on(start, ruling.culprit);
    if (type > ARB_KNIGHT && type != ARB_KING)
        return false;
    Query query = sighting->query;
    for (int choice = 0; choice < 64 * 4; choice++) {
        const arb_square square = (arb_square)(choice % 64);
        const arb_square corner = (arb_square)(choice / 64 % 2 * 7 + choice / 128 * 56);
        arb_position *changed = &query.line.start;
        *changed = *start;
        remove_piece(changed, ruling.culprit);
        if (type == ARB_KING && !changed->board[corner])
            changed->board[corner] = arb_piece_of(them, ARB_KING);
        if (changed->board[square])
            continue;
        changed->board[square] = arb_piece_of(them, ARB_ROOK);
        if (is_same_trap(changed, attempt, ruling.feature, square))
            return adopt(examiner, sighting, &query, &sighting->flaw);
    }
    return false;
}

static bool simplify_attack(Examiner *examiner, Sighting *sighting) {
    const arb_position position = sighting->query.line.start;
    const Scene scene = scene_of(&position);
    Attempt attempt;
    Ruling ruling;
    return sighting->query.line.length == 0 && examiner->subject->loads_fen &&
           rule_on_extra(&scene, &sighting->flaw, &attempt, &ruling) &&
           (follow_blind_spot(examiner, sighting, &scene, ruling) ||
            try_rook_as_attacker(examiner, sighting, attempt, ruling));
}

void find_root(Examiner *examiner, Sighting *sighting) {
    if (ask_more_simply(examiner, sighting))
        shrink(examiner, sighting);
    for (int round = 0; round < 3 && simplify_attack(examiner, sighting); round++)
        shrink(examiner, sighting);
}

static bool is_right_when_played_into(Examiner *examiner, const arb_position *position) {
    Case line = {0};
    arb_move move;
    bool is_right = arb_find_last_move(position, 0, &line.start, &move);
    if (is_right) {
        case_push(&line, move);
        const arb_position end = case_end(&line);
        is_right = end.en_passant == position->en_passant &&
                   end.halfmove_clock <= position->halfmove_clock + 1 &&
                   moves_are_right(examiner, &line);
    }
    case_free(&line);
    return is_right;
}

static bool misloads_rights(Examiner *examiner, const arb_position *like) {
    Case line = {0};
    play_to_rights(&line, like);
    const bool is_wrong = misloads(examiner, &line);
    case_free(&line);
    return is_wrong;
}

/* A position that is right when the subject plays its way there is loaded wrongly. */
static bool name_load_fault(Examiner *examiner, const Sighting *sighting, Cause *cause) {
    const Case *line = &sighting->query.line;
    const Subject *subject = examiner->subject;
    const FindingKind kind = cause->kind;
    if (subject->backend || !subject->plays_moves || case_is_from_start(line) ||
        sighting->query.depth > 1 || sighting->flaw.kind > FLAW_TOO_MANY)
        return false;
    if (examiner->conventions.fens == FENS_BROKEN)
        name_cause(cause, kind, "3.10", "does not load a FEN as it is written", "load.position");
    else if (line->length > 0 || cause->feature == FEATURE_COUNT || !cause->by_color)
        return false;
    else if (feature_is_castling(cause->feature) && !line->start.chess960 &&
             misloads_rights(examiner, &line->start))
        name_cause(cause, kind, "3.8.2.1", "loads the castling rights of a FEN wrongly",
                   "load.rights");
    else if (!is_right_when_played_into(examiner, &line->start))
        return false;
    else if (feature_is_en_passant(cause->feature) || line->start.en_passant != ARB_NO_SQUARE)
        name_cause(cause, kind, "3.7.3.1", "loads the en passant square of a FEN wrongly",
                   "load.en-passant");
    else
        name_cause(cause, kind, cause->article, "does not load a FEN as it is written",
                   "load.position");
    snprintf(cause->detail, sizeof cause->detail,
             "it is right when it gets there by playing moves");
    return true;
}

static bool is_right_with_colors_swapped(Examiner *examiner, const Sighting *sighting) {
    Query query = {0};
    query_copy(&query, &sighting->query);
    case_swap_colors(&query.line);
    Flaw flaw = sighting->flaw;
    for (char *digit = flaw.focus; flaw.kind <= FLAW_EXTRA && *digit; digit++)
        if (*digit >= '1' && *digit <= '8')
            *digit = (char)('1' + '8' - *digit);
    const Judgement *judgement = ask(examiner, &query);
    case_free(&query.line);
    return judgement->compared && !same_flaw(judgement, &flaw);
}

Cause tested_cause(Examiner *examiner, const Sighting *sighting) {
    Cause cause = settled_cause(examiner, &sighting->query, &sighting->flaw);
    if (sighting->query.has_earlier) {
        name_cause(&cause, cause.kind, cause.article,
                   "answers wrongly after a question about another position",
                   "after-earlier-question");
        snprintf(cause.detail, sizeof cause.detail,
                 "something is left over from the position before");
    } else if (!name_load_fault(examiner, sighting, &cause) && cause.by_color &&
               !*sighting->query.text && can_skip_ahead(examiner, &sighting->query.line) &&
               is_right_with_colors_swapped(examiner, sighting)) {
        const Cause general = cause;
        snprintf(cause.id, sizeof cause.id, "%.100s.%s", general.id,
                 cause.color == ARB_WHITE ? "white" : "black");
        snprintf(cause.detail, sizeof cause.detail, "%.150s%swith the colours swapped it is right",
                 general.detail, *general.detail ? "; " : "");
    }
    return cause;
}
