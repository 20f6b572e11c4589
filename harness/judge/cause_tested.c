/* Further questions that tell like faults apart: loading from playing, one colour from both. */
#include "harness/cases/moves.h"
#include "harness/judge/diagnose.h"
#include "harness/judge/probes.h"

#include <stdio.h>
#include <string.h>

enum { MOST_PIECES_FOR_COLOR = 6 };

static bool is_right_when_played_into(Session *session, const arb_position *position) {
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

static bool misloads_rights(Session *session, const arb_position *like) {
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
static bool name_load_fault(Session *session, const Sighting *sighting, Cause *cause) {
    const Case *test_case = &sighting->question.test_case;
    const Subject *subject = session->subject;
    const FindingKind kind = cause->kind;
    if (subject->backend || !subject->plays_moves || case_is_from_start(test_case) ||
        sighting->question.depth > 1 || sighting->flaw.kind > FLAW_TOO_MANY)
        return false;
    const bool is_broken = session->conventions.fens == FENS_BROKEN;
    if (!is_broken && (cause->feature == FEATURE_COUNT || cause->is_circumstantial))
        return false;
    const bool in_rights = !is_broken && feature_is_castling(cause->feature) &&
                           !test_case->start.chess960 &&
                           misloads_rights(session, &test_case->start);
    if (!is_broken && !in_rights &&
        (test_case->length > 0 || !is_right_when_played_into(session, &test_case->start)))
        return false;
    if (in_rights)
        name_cause(cause, kind, "3.8.2.1", "loads the castling rights of a FEN wrongly",
                   "load.rights");
    else if (!is_broken && (feature_is_en_passant(cause->feature) ||
                            test_case->start.en_passant != ARB_NO_SQUARE))
        name_cause(cause, kind, "3.7.3.1", "loads the en passant square of a FEN wrongly",
                   "load.en-passant");
    else
        name_cause(cause, kind, is_broken ? "3.10" : cause->article,
                   "does not load a FEN as it is written", "load.position");
    snprintf(cause->detail, sizeof cause->detail,
             "it is right when it gets there by playing moves");
    return true;
}

static bool is_right(Session *session, const Question *question, FlawKind kind) {
    const Judgement *judgement = ask(session, question);
    for (size_t i = 0; i < judgement->count; i++)
        if (judgement->flaws[i].kind == kind)
            return false;
    return judgement->compared;
}

/* Turning the board over also changes the squares, so where no pawn or right forbids it the
 * colours are swapped in place as well. */
static bool is_right_for_other_color(Session *session, const Sighting *sighting) {
    const Case *test_case = &sighting->question.test_case;
    Question question = {0};
    question_copy(&question, &sighting->question);
    case_swap_colors(&question.test_case);
    bool is_fine = count_pieces(&test_case->start) <= MOST_PIECES_FOR_COLOR &&
                   is_right(session, &question, sighting->flaw.kind);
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
    is_fine = is_fine && (!is_free || is_right(session, &question, sighting->flaw.kind));
    case_free(&question.test_case);
    return is_fine;
}

/* A piece's move that comes back once its king stands elsewhere was barred by a check or a pin
 * that is not there. */
static void name_imagined_attack(Session *session, const Sighting *sighting, Cause *cause) {
    static const arb_square refuges[] = {27, 36, 0, 63, 7, 56};
    const arb_position *start = &sighting->question.test_case.start;
    const arb_color us = arb_turn(start);
    Attempt attempt;
    if (sighting->flaw.kind != FLAW_MISSING || sighting->question.test_case.length > 0 ||
        !session->subject->loads_fen || !starts_with(cause->id, "moves.missing.") ||
        cause->feature <= LEGAL_UNATTACKED || cause->feature > LEGAL_PROMOTION ||
        cause->feature == LEGAL_KING_EVASION ||
        !attempt_read(start, sighting->flaw.focus, &attempt))
        return;
    Question question = sighting->question;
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
        const Judgement *judgement = ask(session, &question);
        if (!judgement->compared || same_flaw(judgement, &sighting->flaw))
            return;
        const FeatureInfo *info = feature_info(LEGAL_UNATTACKED);
        name_cause(cause, KIND_MOVES, info->article, info->fault, "missing.%s", info->name);
        cause->by_color = false;
        snprintf(cause->detail, sizeof cause->detail, "with the king on %s it lists %.8s",
                 square_name(refuges[i]), sighting->flaw.focus);
        return;
    }
}

/* If a rook that a bishop captures does lose its right, the kind of capturer matters. */
static void name_raider(Session *session, Cause *cause) {
    static const char *const raids[][2] = {{"k7/8/8/3b4/7R/8/8/4K2R b K - 0 30", "Bxh1 Rxh1 Kb8"},
                                           {"7k/8/8/4b3/R7/8/8/R3K3 b Q - 0 30", "Bxa1 Rxa1 Kg8"}};
    Case test_case = {0};
    bool is_sound = session->subject->loads_fen;
    for (size_t i = 0; i < sizeof raids / sizeof *raids && is_sound; i++) {
        test_case.length = 0;
        arb_fen_read(raids[i][0], ARB_STANDARD, &test_case.start, NULL, NULL);
        case_play_text(&test_case, raids[i][1], ARB_ENGLISH, NULL);
        if (cause->color == ARB_BLACK)
            case_swap_colors(&test_case);
        is_sound = moves_are_right(session, &test_case);
    }
    case_free(&test_case);
    const size_t length = strlen(cause->id);
    if (is_sound)
        snprintf(cause->id + length, sizeof cause->id - length, ".by-%s",
                 piece_name(cause->raider));
}

Cause tested_cause(Session *session, const Sighting *sighting) {
    Cause cause = settled_cause(session, &sighting->question, &sighting->flaw);
    if (sighting->question.has_earlier) {
        name_cause(&cause, cause.kind, cause.article,
                   "answers wrongly after a question about another position",
                   "after-earlier-question");
        snprintf(cause.detail, sizeof cause.detail,
                 "something is left over from the position before");
        return cause;
    }
    if (name_load_fault(session, sighting, &cause))
        return cause;
    name_imagined_attack(session, sighting, &cause);
    if (cause.raider)
        name_raider(session, &cause);
    if (cause.by_color && !*sighting->question.text &&
        can_skip_ahead(session, &sighting->question.test_case) &&
        is_right_for_other_color(session, sighting)) {
        const Cause general = cause;
        snprintf(cause.id, sizeof cause.id, "%.100s.%s", general.id,
                 cause.color == ARB_WHITE ? "white" : "black");
        snprintf(cause.detail, sizeof cause.detail, "%.150s%swith the colours swapped it is right",
                 general.detail, *general.detail ? "; " : "");
    }
    return cause;
}
