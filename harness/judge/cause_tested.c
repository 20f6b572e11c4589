/* Further questions that tell like faults apart: loading from playing, one colour from both. */
#include "harness/cases/moves.h"
#include "harness/judge/diagnose.h"
#include "harness/judge/probes.h"

#include <stdio.h>
#include <string.h>

enum { MOST_PIECES_FOR_COLOR = 6 };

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
    arb_position turned = *like;
    bool is_wrong = false;
    for (turned.turn = ARB_WHITE; turned.turn <= ARB_BLACK && !is_wrong; turned.turn++) {
        play_to_rights(&line, &turned);
        is_wrong = misloads(examiner, &line);
    }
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
    const bool is_broken = examiner->conventions.fens == FENS_BROKEN;
    if (!is_broken && (cause->feature == FEATURE_COUNT || cause->is_circumstantial))
        return false;
    const bool in_rights = !is_broken && feature_is_castling(cause->feature) &&
                           !line->start.chess960 && misloads_rights(examiner, &line->start);
    if (!is_broken && !in_rights &&
        (line->length > 0 || !is_right_when_played_into(examiner, &line->start)))
        return false;
    if (in_rights)
        name_cause(cause, kind, "3.8.2.1", "loads the castling rights of a FEN wrongly",
                   "load.rights");
    else if (!is_broken &&
             (feature_is_en_passant(cause->feature) || line->start.en_passant != ARB_NO_SQUARE))
        name_cause(cause, kind, "3.7.3.1", "loads the en passant square of a FEN wrongly",
                   "load.en-passant");
    else
        name_cause(cause, kind, is_broken ? "3.10" : cause->article,
                   "does not load a FEN as it is written", "load.position");
    snprintf(cause->detail, sizeof cause->detail,
             "it is right when it gets there by playing moves");
    return true;
}

static bool is_right(Examiner *examiner, const Query *query, FlawKind kind) {
    const Judgement *judgement = ask(examiner, query);
    for (size_t i = 0; i < judgement->count; i++)
        if (judgement->flaws[i].kind == kind)
            return false;
    return judgement->compared;
}

/* Turning the board over also changes the squares, so where no pawn or right forbids it the
 * colours are swapped in place as well. */
static bool is_right_for_other_color(Examiner *examiner, const Sighting *sighting) {
    const Case *line = &sighting->query.line;
    Query query = {0};
    query_copy(&query, &sighting->query);
    case_swap_colors(&query.line);
    bool is_fine = count_pieces(&line->start) <= MOST_PIECES_FOR_COLOR &&
                   is_right(examiner, &query, sighting->flaw.kind);
    case_copy(&query.line, line);
    arb_position *start = &query.line.start;
    bool is_free = !has_rights(start, ARB_WHITE) && !has_rights(start, ARB_BLACK);
    start->turn = (uint8_t)arb_opponent(arb_turn(start));
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece piece = start->board[square];
        is_free &= arb_type_of(piece) != ARB_PAWN;
        if (piece)
            start->board[square] =
                arb_piece_of(arb_opponent(arb_color_of(piece)), arb_type_of(piece));
    }
    is_fine = is_fine && (!is_free || is_right(examiner, &query, sighting->flaw.kind));
    case_free(&query.line);
    return is_fine;
}

/* A piece's move that comes back once its king stands elsewhere was barred by a check or a pin
 * that is not there. */
static void name_imagined_attack(Examiner *examiner, const Sighting *sighting, Cause *cause) {
    static const arb_square refuges[] = {27, 36, 0, 63, 7, 56};
    const arb_position *start = &sighting->query.line.start;
    const arb_color us = arb_turn(start);
    Attempt attempt;
    if (sighting->flaw.kind != FLAW_MISSING || sighting->query.line.length > 0 ||
        !examiner->subject->loads_fen || !starts_with(cause->id, "moves.missing.") ||
        cause->feature <= LEGAL_UNATTACKED || cause->feature > LEGAL_PROMOTION ||
        cause->feature == LEGAL_KING_EVASION ||
        !attempt_read(start, sighting->flaw.focus, &attempt))
        return;
    Query query = sighting->query;
    for (size_t i = 0; i < sizeof refuges / sizeof *refuges; i++) {
        arb_position *moved = &query.line.start;
        *moved = *start;
        moved->board[arb_king_square(start, us)] = ARB_NO_PIECE;
        moved->board[refuges[i]] = arb_piece_of(us, ARB_KING);
        if (start->board[refuges[i]] || refuges[i] == attempt.to || !arb_validate(moved, NULL) ||
            !arb_is_ordinary(moved, NULL))
            continue;
        const Scene scene = scene_of(moved);
        if (ruling_of(&scene, attempt).feature != cause->feature)
            continue;
        const Judgement *judgement = ask(examiner, &query);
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
static void name_raider(Examiner *examiner, Cause *cause) {
    static const char *const raids[][2] = {{"k7/8/8/3b4/7R/8/8/4K2R b K - 0 30", "Bxh1 Rxh1 Kb8"},
                                           {"7k/8/8/4b3/R7/8/8/R3K3 b Q - 0 30", "Bxa1 Rxa1 Kg8"}};
    Case line = {0};
    bool is_sound = examiner->subject->loads_fen;
    for (size_t i = 0; i < sizeof raids / sizeof *raids && is_sound; i++) {
        line.length = 0;
        arb_fen_read(raids[i][0], ARB_STANDARD, &line.start, NULL, NULL);
        case_play_text(&line, raids[i][1], ARB_ENGLISH, NULL);
        if (cause->color == ARB_BLACK)
            case_swap_colors(&line);
        is_sound = moves_are_right(examiner, &line);
    }
    case_free(&line);
    const size_t length = strlen(cause->id);
    if (is_sound)
        snprintf(cause->id + length, sizeof cause->id - length, ".by-%s",
                 piece_name(cause->raider));
}

Cause tested_cause(Examiner *examiner, const Sighting *sighting) {
    Cause cause = settled_cause(examiner, &sighting->query, &sighting->flaw);
    if (sighting->query.has_earlier) {
        name_cause(&cause, cause.kind, cause.article,
                   "answers wrongly after a question about another position",
                   "after-earlier-question");
        snprintf(cause.detail, sizeof cause.detail,
                 "something is left over from the position before");
        return cause;
    }
    if (name_load_fault(examiner, sighting, &cause))
        return cause;
    name_imagined_attack(examiner, sighting, &cause);
    if (cause.raider)
        name_raider(examiner, &cause);
    if (cause.by_color && !*sighting->query.text &&
        can_skip_ahead(examiner, &sighting->query.line) &&
        is_right_for_other_color(examiner, sighting)) {
        const Cause general = cause;
        snprintf(cause.id, sizeof cause.id, "%.100s.%s", general.id,
                 cause.color == ARB_WHITE ? "white" : "black");
        snprintf(cause.detail, sizeof cause.detail, "%.150s%swith the colours swapped it is right",
                 general.detail, *general.detail ? "; " : "");
    }
    return cause;
}
