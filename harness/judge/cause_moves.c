/* The causes of wrong lists of moves. */
#include "harness/judge/cause.h"
#include "harness/rules/history.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONG_GAME = 60, MANY_MOVES = 50 };

bool can_skip_ahead(const Examiner *examiner, const Case *line) {
    return examiner->subject->loads_fen &&
           (examiner->conventions.fens == FENS_TRUSTED || !case_is_from_start(line));
}

void count_features(const Scene *scene, FeatureCensus *census) {
    AttemptList attempts;
    list_attempts(scene, &attempts);
    *census = (FeatureCensus){.counts = {0}};
    for (size_t i = 0; i < attempts.count; i++) {
        const Feature feature = ruling_of(scene, attempts.items[i]).feature;
        if (census->counts[feature]++ == 0)
            census->examples[feature] = attempts.items[i];
    }
}

bool is_telling(Feature feature) {
    return feature >= (feature_is_legal(feature) ? LEGAL_DOUBLE_STEP : ILLEGAL_PAWN_BLOCKED);
}

static bool has_promoted_crowd(const arb_position *position) {
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        for (arb_piece_type type = ARB_KNIGHT; type <= ARB_QUEEN; type++)
            if (count_of_piece(position, arb_piece_of(color, type)) > (type == ARB_QUEEN ? 1u : 2u))
                return true;
    return false;
}

bool name_circumstance(Inquiry *inquiry, FindingKind kind, const char *prefix, const char *does) {
    const Case *line = &inquiry->query->line;
    const arb_position *position = &inquiry->position;
    if (!inquiry->is_settled || !can_skip_ahead(inquiry->examiner, line))
        return false;
    const struct {
        bool holds;
        const char *name, *article, *when;
    } circumstances[] = {
        {position->halfmove_clock >= 49 && line->start.halfmove_clock > 0, "high-clock",
         position->halfmove_clock >= 149 ? "9.6.2" : "9.3", "when the halfmove clock is high"},
        {line->length >= LONG_GAME, "long-game", "3.10.1", "late in a long game"},
        {line->length >= 4 && recurrence_at_end(line).same >= 2 &&
             !has_rights(&line->start, ARB_WHITE) && !has_rights(&line->start, ARB_BLACK),
         "repetition", "9.2", "in a position that has stood before"},
        {line->start.fullmove_number > line->start.halfmove_clock / 2 + 2, "high-move-number",
         "3.10.1", "when the move number is high"},
        {reference_count(inquiry->examiner, line, 1) >= MANY_MOVES &&
             !(count_pieces(position) <= 13 &&
               count_of_piece(position, arb_piece_of(inquiry->scene.us, ARB_KNIGHT)) > 2),
         "many-moves", "3.10.1", "when very many moves are legal"},
        {has_promoted_crowd(position), "many-pieces", "3.7.3.4",
         "with more pieces of one kind than a game starts with"},
    };
    for (size_t i = 0; i < sizeof circumstances / sizeof *circumstances; i++)
        if (circumstances[i].holds) {
            char summary[sizeof inquiry->cause.summary];
            snprintf(summary, sizeof summary, "%s %s", does, circumstances[i].when);
            name_cause(&inquiry->cause, kind, circumstances[i].article, summary, "%s%s", prefix,
                       circumstances[i].name);
            return true;
        }
    return false;
}

static bool name_lost_right(Inquiry *inquiry, FindingKind kind, Attempt attempt) {
    static const char *const names[] = {NULL, "king-move", "rook-move", "rook-capture"};
    static const char *const summaries[] = {NULL, "castles after the king has moved",
                                            "castles after the rook has moved",
                                            "keeps the castling right of a captured rook"};
    const Case *line = &inquiry->query->line;
    const RightLoss loss = right_loss(line, inquiry->scene.us,
                                      attempt.to > attempt.from ? ARB_KINGSIDE : ARB_QUEENSIDE);
    if (loss.cause == NOT_LOST_IN_PLAY)
        return false;
    Cause *cause = &inquiry->cause;
    char move[ARB_UCI_SIZE];
    name_cause(cause, kind, "3.8.2.1", summaries[loss.cause], "extra.castling-after-%s",
               names[loss.cause]);
    snprintf(cause->detail, sizeof cause->detail, "the right was lost with %s",
             arb_uci_write(loss.move, line->start.chess960, move));
    return true;
}

/* Whether the move is one that a right or an en passant square, kept too long, would give. */
static Feature feature_in_play(const Inquiry *inquiry, Attempt attempt, Feature feature) {
    const arb_position *start = &inquiry->query->line.start;
    const arb_color us = inquiry->scene.us;
    if (feature == ILLEGAL_PAWN && rank_for(us, attempt.to) == 6 && inquiry->query->line.length > 0)
        return ILLEGAL_EN_PASSANT_NOT_OPEN;
    const bool was_castling = attempt.from == arb_king_square(start, us) &&
                              (attempt.to == start->castling[us][ARB_KINGSIDE] ||
                               attempt.to == start->castling[us][ARB_QUEENSIDE]);
    return was_castling && feature < ILLEGAL_JUMP && !feature_is_legal(feature)
               ? ILLEGAL_CASTLING_NO_RIGHT
               : feature;
}

bool name_misplay(Inquiry *inquiry, FindingKind kind) {
    const Case *line = &inquiry->query->line;
    Cause *cause = &inquiry->cause;
    if (!inquiry->is_settled || line->length == 0 || !can_skip_ahead(inquiry->examiner, line))
        return false;
    const arb_move move = line->moves[0];
    const PlayKind played = play_kind(&line->start, move);
    const Feature symptom = cause->feature;
    const bool is_special = played < PLAY_DOUBLE_STEP;
    const arb_square from = arb_move_from(move);
    char text[ARB_UCI_SIZE];
    arb_uci_write(move, line->start.chess960, text);
    if (symptom != FEATURE_COUNT && feature_is_castling(symptom) && feature_is_legal(symptom)) {
        name_cause(cause, kind, "3.8.2.1", "loses a castling right that is still held",
                   "missing.castling-right-lost");
    } else if (symptom == ILLEGAL_EN_PASSANT_NOT_OPEN && played != PLAY_EN_PASSANT) {
        const bool was_open = line->start.en_passant != ARB_NO_SQUARE || played == PLAY_DOUBLE_STEP;
        name_cause(cause, kind, was_open ? "3.7.3.2" : "3.7.3.1",
                   was_open ? "allows en passant later than the next move"
                            : "allows en passant after a move that was no double step",
                   was_open ? "extra.en-passant-too-late" : "extra.en-passant-without-double-step");
    } else if (symptom != FEATURE_COUNT && feature_is_en_passant(symptom) &&
               played == PLAY_DOUBLE_STEP) {
        name_cause(cause, kind, "3.7.3.1", "does not open en passant when it plays the double step",
                   "missing.en-passant-after-double-step");
    } else if (!is_special && arb_move_to(move) == line->start.en_passant) {
        name_cause(cause, kind, "3.7.3.1", "takes a move to the en passant square for en passant",
                   "after.like-en-passant");
    } else if (!is_special && arb_file_of(from) == 4 && arb_rank_of(from) % 7 == 0 &&
               arb_rank_of(arb_move_to(move)) == arb_rank_of(from) &&
               abs(arb_move_to(move) - from) >= 2) {
        name_cause(cause, kind, "3.8.2", "takes another piece's move for castling",
                   "after.like-castling");
    } else {
        static const char *const plays[PLAY_KINDS] = {
            "castling",  "en passant",    "a promotion", "a double step",
            "a capture", "a pawn's step", "a quiet move"};
        char summary[sizeof cause->summary];
        snprintf(summary, sizeof summary, "is in the wrong position after playing %s",
                 plays[played]);
        const bool is_960 = played == PLAY_CASTLING && line->start.chess960;
        name_cause(cause, kind, is_960 ? "II.3" : play_kind_article(played), summary, "after.%s%s",
                   play_kind_name(played), is_960 ? "-chess960" : "");
        cause->color = arb_turn(&line->start);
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
    if (ruling.feature == ILLEGAL_LEAVES_PIN || ruling.feature == LEGAL_ALONG_PIN)
        return type_on(&inquiry->position, attempt.from) == ARB_PAWN ? "pawn" : NULL;
    const bool is_attack = ruling.feature >= ILLEGAL_KING_INTO_ATTACK &&
                           !feature_is_en_passant(ruling.feature) &&
                           ruling.feature != ILLEGAL_IGNORES_DOUBLE_CHECK;
    return is_attack && (culprit <= ARB_KNIGHT || culprit == ARB_KING) ? piece_name(culprit) : NULL;
}

static bool has_enemy_piece(const Inquiry *inquiry) {
    for (arb_square square = 0; square < 64; square++)
        if (color_is_on(&inquiry->position, square, inquiry->scene.them) &&
            type_on(&inquiry->position, square) != ARB_KING)
            return true;
    return false;
}

static void name_feature(Inquiry *inquiry, FindingKind kind, const char *direction, Attempt attempt,
                         Ruling ruling) {
    Cause *cause = &inquiry->cause;
    Feature feature = cause->feature;
    if (feature == LEGAL_KING && inquiry->is_settled && has_enemy_piece(inquiry) &&
        !inquiry->position.board[attempt.to])
        feature = LEGAL_KING_NEAR_ENEMY;
    const FeatureInfo *info = feature_info(feature);
    const char *variant = variant_of(inquiry, attempt, ruling);
    const bool is_960 =
        inquiry->position.chess960 && inquiry->is_settled && feature_is_castling(feature);
    name_cause(cause, kind, is_960 && feature != ILLEGAL_CASTLING_NO_RIGHT ? "II.3" : info->article,
               info->fault, "%s.%s%s%s%s", direction, info->name, is_960 ? "-chess960" : "",
               variant ? "." : "", variant ? variant : "");
    Text detail = {0};
    ruling_explain(&inquiry->scene, attempt, ruling, &detail);
    snprintf(cause->detail, sizeof cause->detail, "%s", text_string(&detail));
    text_free(&detail);
}

void name_move_cause(Inquiry *inquiry, FindingKind kind, const char *direction, Attempt attempt) {
    Cause *cause = &inquiry->cause;
    const Ruling ruling = ruling_of(&inquiry->scene, attempt);
    cause->feature = feature_in_play(inquiry, attempt, ruling.feature);
    cause->by_color = true;
    cause->color = inquiry->scene.us;
    if (cause->feature == ILLEGAL_CASTLING_NO_RIGHT && name_lost_right(inquiry, kind, attempt))
        return;
    if (name_circumstance(inquiry, kind, "",
                          feature_is_legal(ruling.feature) ? "misses moves"
                                                           : "lists illegal moves"))
        cause->by_color = false;
    else if (!name_misplay(inquiry, kind))
        name_feature(inquiry, kind, direction, attempt, ruling);
}

/* The rarest telling feature of the right sign that exactly `moves` attempts have or, failing
 * that, at least so many. */
static Feature likeliest_feature(const FeatureCensus *census, bool is_missing, uint64_t moves) {
    for (int exact = 1; exact >= 0; exact--)
        for (int feature = FEATURE_COUNT - 1; feature >= 0; feature--) {
            const unsigned count = census->counts[feature];
            const bool is_rare =
                feature_is_castling((Feature)feature) || feature_is_en_passant((Feature)feature);
            if (feature_is_legal((Feature)feature) == is_missing && is_telling((Feature)feature) &&
                count > 0 && (count == moves || is_rare || (!exact && count > moves)))
                return (Feature)feature;
        }
    return FEATURE_COUNT;
}

static Feature everyday_feature(const FeatureCensus *census, bool is_missing, uint64_t moves) {
    for (int feature = is_missing ? LEGAL_QUEEN : ILLEGAL_LATE_DOUBLE_STEP;
         feature >= (is_missing ? LEGAL_KING : ILLEGAL_JUMP); feature--)
        if (census->counts[feature] >= moves)
            return (Feature)feature;
    return FEATURE_COUNT;
}

/* No move fits, so all that can be said is which piece the witness needs. */
static void name_by_piece(Inquiry *inquiry, const FeatureCensus *census, bool is_missing) {
    Feature feature = is_missing ? LEGAL_KING : ILLEGAL_KING;
    for (arb_piece_type type = ARB_PAWN; type <= ARB_QUEEN && !is_missing; type++)
        if (count_of_piece(&inquiry->position, arb_piece_of(inquiry->scene.us, type)) > 0)
            feature =
                type == ARB_PAWN ? ILLEGAL_PAWN : (Feature)(ILLEGAL_KNIGHT + (type - ARB_KNIGHT));
    if (!is_missing && census->counts[LEGAL_PROMOTION] > 0)
        feature = ILLEGAL_PROMOTION;
    if (!is_missing && census->counts[LEGAL_EN_PASSANT] + census->counts[LEGAL_CASTLING] > 0)
        feature = census->counts[LEGAL_CASTLING] ? LEGAL_CASTLING : LEGAL_EN_PASSANT;
    const FeatureInfo *info = feature_info(feature);
    char summary[sizeof inquiry->cause.summary];
    snprintf(summary, sizeof summary, "counts too %s moves (%s)", is_missing ? "few" : "many",
             info->name);
    name_cause(&inquiry->cause, KIND_COUNT, info->article, summary, "%s.%s",
               is_missing ? "missing" : "extra", info->name);
}

void name_inferred_cause(Inquiry *inquiry) {
    const uint64_t expected = strtoull(inquiry->flaw->expected, NULL, 10);
    const uint64_t actual = strtoull(inquiry->flaw->actual, NULL, 10);
    const bool is_missing = actual < expected;
    const uint64_t moves = is_missing ? expected - actual : actual - expected;
    FeatureCensus census;
    count_features(&inquiry->scene, &census);
    Feature feature = likeliest_feature(&census, is_missing, moves);
    if (feature == FEATURE_COUNT)
        feature = everyday_feature(&census, is_missing, moves);
    if (feature == FEATURE_COUNT) {
        if (!name_circumstance(inquiry, KIND_COUNT, "", "miscounts") &&
            !name_misplay(inquiry, KIND_COUNT))
            name_by_piece(inquiry, &census, is_missing);
        return;
    }
    name_move_cause(inquiry, KIND_COUNT, is_missing ? "missing" : "extra",
                    census.examples[feature]);
    char *detail = inquiry->cause.detail;
    char move[ARB_UCI_SIZE], reason[sizeof inquiry->cause.detail];
    snprintf(reason, sizeof reason, "%s", detail);
    snprintf(detail, sizeof inquiry->cause.detail,
             "inferred from the total alone, such as %s%s%.140s",
             attempt_write(&inquiry->position, census.examples[feature], move), *reason ? ": " : "",
             reason);
}
