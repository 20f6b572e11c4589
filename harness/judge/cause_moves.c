/* The causes of wrong lists of moves. */
#include "harness/judge/cause.h"
#include "harness/rules/history.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONG_GAME = 60, MANY_MOVES = 50 };

bool can_skip_ahead(const Session *session, const Case *test_case) {
    return session->subject->loads_fen &&
           (session->conventions.fens == FENS_TRUSTED || !case_is_from_start(test_case));
}

void count_features(const Scene *scene, FeatureCensus *census) {
    AttemptList attempts;
    list_attempts(scene, &attempts);
    *census = (FeatureCensus){.counts = {0}};
    for (size_t i = 0; i < attempts.count; i++) {
        const Feature feature = ruling_of(scene, attempts.items[i]).feature;
        census->promotes |= attempts.items[i].promotion && feature != ILLEGAL_PAWN_BLOCKED;
        if (census->counts[feature]++ == 0)
            census->examples[feature] = attempts.items[i];
    }
}

bool is_telling(Feature feature) {
    return feature >= (feature_is_legal(feature) ? LEGAL_DOUBLE_STEP : ILLEGAL_PAWN_BLOCKED);
}

static bool is_crowded(const arb_position *position, arb_square square) {
    const arb_piece_type type = type_on(position, square);
    return type > ARB_PAWN &&
           count_of_piece(position, position->board[square]) > (type == ARB_QUEEN ? 1u : 2u);
}

/* With a move in question, only its own piece and the piece that bars it count. */
static bool has_promoted_crowd(const Inquiry *inquiry) {
    if (inquiry->cause.feature != FEATURE_COUNT)
        return is_crowded(&inquiry->position, inquiry->cause.attempt.from) ||
               (inquiry->cause.feature != ILLEGAL_LEAVES_PIN &&
                inquiry->cause.feature != ILLEGAL_IGNORES_DOUBLE_CHECK &&
                is_crowded(&inquiry->position, inquiry->cause.ruling.culprit));
    for (arb_square square = 0; square < 64; square++)
        if (is_crowded(&inquiry->position, square))
            return true;
    return false;
}

static bool has_only_minor_pieces(const arb_position *position) {
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece_type type = type_on(position, square);
        if (type == ARB_PAWN || type == ARB_ROOK || type == ARB_QUEEN)
            return false;
    }
    return true;
}

bool name_circumstance(Inquiry *inquiry, FindingKind kind, const char *prefix, const char *does) {
    const Case *test_case = &inquiry->question->test_case;
    const arb_position *position = &inquiry->position;
    if (!inquiry->is_settled || !can_skip_ahead(inquiry->session, test_case))
        return false;
    const struct {
        bool holds;
        const char *name, *article, *when;
    } circumstances[] = {
        {test_case->length >= LONG_GAME, "long-game", "3.10.1", "late in a long game"},
        {position->halfmove_clock >= 49 && test_case->start.halfmove_clock > 0, "high-clock",
         position->halfmove_clock >= 149 ? "9.6.2" : "9.3", "when the halfmove clock is high"},

        {test_case->length >= 4 && recurrence_at_end(test_case).same >= 2 &&
             !has_rights(&test_case->start, ARB_WHITE) && !has_rights(&test_case->start, ARB_BLACK),
         "repetition", "9.2", "in a position that has stood before"},
        {test_case->start.fullmove_number > test_case->start.halfmove_clock / 2 + 2,
         "high-move-number", "3.10.1", "when the move number is high"},
        {reference_count(inquiry->session, test_case, 1) >= MANY_MOVES &&
             count_of_piece(position, arb_piece_of(inquiry->scene.us, ARB_KNIGHT)) <= 2,
         "many-moves", "3.10.1", "when very many moves are legal"},
        {has_promoted_crowd(inquiry), "many-pieces",
         inquiry->cause.feature == FEATURE_COUNT ? "3.7.3.4"
                                                 : feature_info(inquiry->cause.feature)->article,
         "with more pieces of one kind than a game starts with"},
        {count_pieces(position) > 20, "full-board", "3.10.1",
         "on a crowded board, or with a long FEN"},
        {inquiry->flaw->lists_nothing && !inquiry->scene.checker_count &&
             count_pieces(position) <= 5 && has_only_minor_pieces(position),
         "low-material", "5.2.2", "when little material is left, though mate is still possible"},
    };
    for (size_t i = 0; i < sizeof circumstances / sizeof *circumstances; i++)
        if (circumstances[i].holds) {
            char summary[sizeof inquiry->cause.summary];
            snprintf(summary, sizeof summary, "%s %s", does, circumstances[i].when);
            name_cause(&inquiry->cause, kind, circumstances[i].article, summary, "%s%s", prefix,
                       circumstances[i].name);
            inquiry->cause.is_circumstantial = true;
            inquiry->cause.by_color = false;
            return true;
        }
    return false;
}

static bool name_lost_right(Inquiry *inquiry, FindingKind kind, arb_wing wing) {
    static const char *const names[] = {NULL, "king-move", "rook-move", "rook-capture"};
    static const char *const summaries[] = {NULL, "castles after the king has moved",
                                            "castles after the rook has moved",
                                            "keeps the castling right of a captured rook"};
    const Case *test_case = &inquiry->question->test_case;
    const RightLoss loss = right_loss(test_case, inquiry->scene.us, wing);
    if (loss.cause == NOT_LOST_IN_PLAY)
        return false;
    Cause *cause = &inquiry->cause;
    char move[ARB_UCI_SIZE];
    name_cause(cause, kind, "3.8.2.1", summaries[loss.cause], "extra.castling-after-%s",
               names[loss.cause]);
    snprintf(cause->detail, sizeof cause->detail, "the right was lost with %s",
             arb_uci_write(loss.move, test_case->start.chess960, move));
    cause->raider = loss.cause == LOST_BY_CAPTURE ? loss.mover : ARB_NO_TYPE;
    return true;
}

/* Whether the move is one that a right or an en passant square, kept too long, would give. */
static Feature feature_in_play(const Inquiry *inquiry, Attempt attempt, Feature feature) {
    const arb_position *start = &inquiry->question->test_case.start;
    const arb_color us = inquiry->scene.us;
    if (feature == ILLEGAL_PAWN && rank_for(us, attempt.to) == 6 &&
        (inquiry->question->test_case.length > 0 || inquiry->question->has_earlier))
        return ILLEGAL_EN_PASSANT_NOT_OPEN;
    const bool was_castling = attempt.from == arb_king_square(start, us) &&
                              (attempt.to == start->castling[us][ARB_KINGSIDE] ||
                               attempt.to == start->castling[us][ARB_QUEENSIDE]);
    return was_castling && feature < ILLEGAL_JUMP && !feature_is_legal(feature)
               ? ILLEGAL_CASTLING_NO_RIGHT
               : feature;
}

static bool looks_like_castling(const arb_position *position, arb_move move) {
    const arb_square from = arb_move_from(move);
    const arb_square to = arb_move_to(move);
    if (arb_rank_of(from) % 7 != 0 || arb_rank_of(to) != arb_rank_of(from))
        return false;
    return position->chess960 ? type_on(position, from) == ARB_KING
                              : arb_file_of(from) == 4 && abs(to - from) >= 2;
}

bool name_misplay(Inquiry *inquiry, FindingKind kind) {
    const Case *test_case = &inquiry->question->test_case;
    Cause *cause = &inquiry->cause;
    if (!inquiry->is_settled || test_case->length == 0 ||
        !can_skip_ahead(inquiry->session, test_case))
        return false;
    /* With a right that it should not have, it may castle in ways that no ruling foresees. */
    const bool has_too_many =
        inquiry->flaw->kind == FLAW_EXTRA || inquiry->flaw->kind == FLAW_TOO_MANY;
    cause->color = inquiry->scene.us;
    if (has_too_many && arb_kind_of(test_case->moves[0]) != ARB_CASTLING &&
        (name_lost_right(inquiry, kind, ARB_KINGSIDE) ||
         name_lost_right(inquiry, kind, ARB_QUEENSIDE)))
        return true;
    const arb_move move = test_case->moves[0];
    const PlayKind played = play_kind(&test_case->start, move);
    const Feature symptom = cause->feature;
    const bool is_special = played < PLAY_DOUBLE_STEP;
    char text[ARB_UCI_SIZE];
    arb_uci_write(move, test_case->start.chess960, text);
    if (symptom != FEATURE_COUNT && feature_is_castling(symptom) && feature_is_legal(symptom) &&
        (!is_special || (played == PLAY_CASTLING && test_case->length == 1))) {
        name_cause(cause, kind, "3.8.2.1", "loses a castling right that is still held",
                   "missing.castling-right-lost");
    } else if (symptom == ILLEGAL_CASTLING_NO_RIGHT && !is_special) {
        name_cause(cause, kind, "3.8.2.1", "gains a castling right that it did not have",
                   "extra.castling-right-gained");
    } else if (played != PLAY_EN_PASSANT &&
               (symptom == ILLEGAL_EN_PASSANT_NOT_OPEN ||
                (is_special && test_case->start.en_passant != ARB_NO_SQUARE))) {
        const bool was_open =
            test_case->start.en_passant != ARB_NO_SQUARE || played == PLAY_DOUBLE_STEP;
        name_cause(cause, kind, was_open ? "3.7.3.2" : "3.7.3.1",
                   was_open ? "allows en passant later than the next move"
                            : "allows en passant after a move that was no double step",
                   was_open ? "extra.en-passant-too-late" : "extra.en-passant-without-double-step");
    } else if (symptom != FEATURE_COUNT && feature_is_en_passant(symptom) &&
               played == PLAY_DOUBLE_STEP) {
        name_cause(cause, kind, "3.7.3.1", "does not open en passant when it plays the double step",
                   "missing.en-passant-after-double-step");
    } else if (!is_special &&
               (arb_move_to(move) == test_case->start.en_passant ||
                (played == PLAY_QUIET && abs(arb_move_to(move) - arb_move_from(move)) == 16 &&
                 has_too_many &&
                 rank_for(arb_turn(&test_case->start), arb_move_from(move)) == 2))) {
        name_cause(cause, kind, "3.7.3.1",
                   "takes another piece's move for a double step or en passant",
                   "after.like-en-passant");
    } else if (!is_special && looks_like_castling(&test_case->start, move)) {
        name_cause(cause, kind, test_case->start.chess960 ? "II.3" : "3.8.2",
                   "takes another move for castling", "after.like-castling");
    } else {
        static const char *const plays[PLAY_KINDS] = {
            "castling",  "en passant",    "a promotion", "a double step",
            "a capture", "a pawn's step", "a quiet move"};
        char summary[sizeof cause->summary];
        snprintf(summary, sizeof summary, "is in the wrong position after playing %s",
                 plays[played]);
        const bool is_960 = played == PLAY_CASTLING && test_case->start.chess960;
        name_cause(cause, kind, is_960 ? "II.3" : play_kind_article(played), summary, "after.%s%s",
                   play_kind_name(played), is_960 ? "-chess960" : "");
        cause->color = arb_turn(&test_case->start);
    }
    snprintf(cause->detail, sizeof cause->detail,
             "it goes wrong by playing %s; given the FEN after that move, it is right", text);
    return true;
}

/* What narrows a feature down to the piece that the fault is about. */
static const char *variant_of(const Inquiry *inquiry, Attempt attempt, Ruling ruling) {
    const arb_piece_type culprit = type_on(&inquiry->position, ruling.culprit);
    if (ruling.feature == LEGAL_PROMOTION)
        return piece_name((arb_piece_type)attempt.promotion);
    if (ruling.feature == ILLEGAL_EN_PASSANT_EXPOSES_KING)
        return arb_rank_of(ruling.culprit) == arb_rank_of(attempt.from) ? "rank" : "pin";
    if (ruling.feature == ILLEGAL_LEAVES_PIN || ruling.feature == LEGAL_ALONG_PIN)
        return type_on(&inquiry->position, attempt.from) == ARB_PAWN ? "pawn" : NULL;
    const bool is_attack =
        ruling.feature == ILLEGAL_KING_INTO_ATTACK ||
        ruling.feature == ILLEGAL_KING_TAKES_DEFENDED || ruling.feature == ILLEGAL_IGNORES_CHECK ||
        (ruling.feature >= ILLEGAL_CASTLING_OUT_OF_CHECK && !inquiry->position.chess960);
    return is_attack && (culprit <= ARB_KNIGHT || culprit == ARB_KING) ? piece_name(culprit) : NULL;
}

bool name_bystander(Inquiry *inquiry, FindingKind kind) {
    const Feature feature = inquiry->cause.feature;
    if (!inquiry->is_settled || !can_skip_ahead(inquiry->session, &inquiry->question->test_case) ||
        feature_is_castling(feature) || feature_is_en_passant(feature) ||
        type_on(&inquiry->position, inquiry->cause.attempt.from) == ARB_PAWN)
        return false;
    FeatureCensus census;
    count_features(&inquiry->scene, &census);
    PlayKind special = PLAY_KINDS;
    if (inquiry->position.en_passant != ARB_NO_SQUARE &&
        census.counts[LEGAL_EN_PASSANT] + census.counts[LEGAL_EN_PASSANT_EVASION] +
                census.counts[ILLEGAL_EN_PASSANT_EXPOSES_KING] +
                census.counts[ILLEGAL_EN_PASSANT_IN_CHECK] >
            0)
        special = PLAY_EN_PASSANT;
    else if (census.promotes &&
             type_on(&inquiry->position, inquiry->cause.ruling.culprit) != ARB_PAWN)
        special = PLAY_PROMOTION;
    else
        return false;
    name_cause(&inquiry->cause, kind, play_kind_article(special),
               special == PLAY_PROMOTION ? "gets other moves wrong when a promotion is possible"
                                         : "gets other moves wrong when en passant is possible",
               "beside.%s", play_kind_name(special));
    snprintf(inquiry->cause.detail, sizeof inquiry->cause.detail,
             "look at how it tries that move and takes it back");
    return true;
}

static bool has_enemy_piece(const Inquiry *inquiry) {
    for (arb_square square = 0; square < 64; square++)
        if (color_is_on(&inquiry->position, square, inquiry->scene.them) &&
            type_on(&inquiry->position, square) != ARB_KING)
            return true;
    return false;
}

static bool plays_a_part(const Inquiry *inquiry, arb_square square) {
    const Cause *cause = &inquiry->cause;
    const arb_square beside =
        arb_square_at(arb_file_of(cause->attempt.to), arb_rank_of(cause->attempt.from));
    for (size_t i = 0; i < inquiry->scene.checker_count; i++)
        if (square == inquiry->scene.checkers[i])
            return true;
    if (cause->feature == ILLEGAL_KING_INTO_PINNED_ATTACK)
        return true;
    return square == cause->attempt.from || square == cause->attempt.to ||
           square == cause->ruling.culprit ||
           (feature_is_en_passant(cause->feature) && square == beside);
}

/* Pieces that the Law does not call for, and that shrinking could not remove all the same. They
 * set a fault that needs them apart from the plain one. */
static const char *company_of(const Inquiry *inquiry) {
    static const char *const names[] = {"", ".with-own-piece", ".with-enemy-piece", ".with-both"};
    if (!inquiry->is_settled || inquiry->question->test_case.length > 0 ||
        !inquiry->session->subject->loads_fen)
        return "";
    unsigned sides = 0;
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece_type type = type_on(&inquiry->position, square);
        if (!type || type == ARB_KING || plays_a_part(inquiry, square))
            continue;
        arb_position without = inquiry->position;
        remove_piece(&without, square);
        if (!arb_validate(&without, NULL) || !arb_is_ordinary(&without, NULL))
            continue;
        const Scene scene = scene_of(&without);
        if (ruling_of(&scene, inquiry->cause.attempt).feature == inquiry->cause.feature)
            sides |= color_is_on(&inquiry->position, square, inquiry->scene.us) ? 1 : 2;
    }
    return names[sides];
}

static void name_feature(Inquiry *inquiry, FindingKind kind, const char *direction, Attempt attempt,
                         Ruling ruling) {
    Cause *cause = &inquiry->cause;
    Feature feature = cause->feature;
    if (feature == LEGAL_KING && inquiry->is_settled && has_enemy_piece(inquiry) &&
        !inquiry->position.board[attempt.to])
        feature = LEGAL_UNATTACKED;
    const char *company = company_of(inquiry);
    /* An everyday move that only an enemy bystander takes away is barred by a check or a pin. */
    if (feature <= LEGAL_PROMOTION && feature != LEGAL_KING_EVASION &&
        strcmp(company, ".with-enemy-piece") == 0)
        feature = LEGAL_UNATTACKED;
    const bool is_960 =
        inquiry->position.chess960 && inquiry->is_settled && feature_is_castling(feature);
    if (is_960 || feature == LEGAL_UNATTACKED)
        company = "";
    const FeatureInfo *info =
        feature_info(is_960 && feature_is_legal(feature) ? LEGAL_CASTLING : feature);
    const char *variant = feature == LEGAL_UNATTACKED ? NULL : variant_of(inquiry, attempt, ruling);
    /* Elsewhere one colour alone is usually a matter of squares, and would split one fault in
     * three. */
    cause->by_color =
        attempt.castles ||
        (feature != LEGAL_UNATTACKED && (type_on(&inquiry->position, attempt.from) == ARB_PAWN ||
                                         (type_on(&inquiry->position, ruling.culprit) == ARB_PAWN &&
                                          ruling.square != ARB_NO_SQUARE)));
    name_cause(cause, kind, is_960 && feature != ILLEGAL_CASTLING_NO_RIGHT ? "II.3" : info->article,
               info->fault, "%s.%s%s%s%s%s", direction, info->name, is_960 ? "-chess960" : "",
               variant ? "." : "", variant ? variant : "", company);
    Text detail = {0};
    ruling_explain(&inquiry->scene, attempt, ruling, &detail);
    if (*company)
        text_printf(&detail, "%sit is right without the other pieces", detail.length ? "; " : "");
    snprintf(cause->detail, sizeof cause->detail, "%s", text_string(&detail));
    text_free(&detail);
}

void name_move_cause(Inquiry *inquiry, FindingKind kind, const char *direction, Attempt attempt) {
    Cause *cause = &inquiry->cause;
    const Ruling ruling = ruling_of(&inquiry->scene, attempt);
    cause->feature = feature_in_play(inquiry, attempt, ruling.feature);
    inquiry->cause.attempt = attempt;
    inquiry->cause.ruling = ruling;
    cause->by_color = true;
    cause->color = inquiry->scene.us;
    if (cause->feature == ILLEGAL_CASTLING_NO_RIGHT &&
        name_lost_right(inquiry, kind, attempt.to > attempt.from ? ARB_KINGSIDE : ARB_QUEENSIDE))
        return;
    if (!name_circumstance(inquiry, kind, "",
                           feature_is_legal(ruling.feature) ? "misses moves"
                                                            : "lists illegal moves") &&
        !name_misplay(inquiry, kind) && !name_bystander(inquiry, kind))
        name_feature(inquiry, kind, direction, attempt, ruling);
}
