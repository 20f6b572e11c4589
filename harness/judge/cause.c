#include "harness/judge/cause.h"

#include "harness/judge/statuses.h"
#include "harness/rules/history.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void name_cause(Cause *cause, FindingKind kind, const char *article, const char *summary,
                const char *name, ...) {
    cause->kind = kind;
    cause->article = article;
    snprintf(cause->summary, sizeof cause->summary, "%s", summary);
    const int start = snprintf(cause->id, sizeof cause->id, "%s.", finding_kind_name(kind));
    va_list arguments;
    va_start(arguments, name);
    vsnprintf(cause->id + start, sizeof cause->id - (size_t)start, name, arguments);
    va_end(arguments);
    for (char *letter = cause->id; *letter; letter++) {
        const int small = tolower((unsigned char)*letter);
        *letter = (char)(isalnum(small) || small == '.' ? small : '-');
    }
}

static void explain(Inquiry *inquiry, const char *detail) {
    snprintf(inquiry->cause.detail, sizeof inquiry->cause.detail, "%.199s", detail);
}

static void name_listed(Inquiry *inquiry) {
    const FlawKind kind = inquiry->flaw->kind;
    Cause *cause = &inquiry->cause;
    Attempt attempt;
    if (!attempt_read(&inquiry->position, inquiry->flaw->focus, &attempt)) {
        const FeatureInfo *info = feature_info(ILLEGAL_NOTATION);
        if (!name_misplay(inquiry, KIND_MOVES))
            name_cause(cause, KIND_MOVES, info->article, info->fault, "extra.%s", info->name);
    } else if (kind == FLAW_SPELLING) {
        name_cause(cause, KIND_MOVES, "3.8.2", "writes castling in two different ways",
                   "castling-spelling");
    } else if (kind == FLAW_DUPLICATE) {
        const FeatureInfo *info = feature_info(ruling_of(&inquiry->scene, attempt).feature);
        if (!name_misplay(inquiry, KIND_MOVES))
            name_cause(cause, KIND_MOVES, info->article, "lists a move twice", "duplicate.%s",
                       info->name);
    } else {
        name_move_cause(inquiry, KIND_MOVES, kind == FLAW_MISSING ? "missing" : "extra", attempt);
    }
}

/* The rarest kind of move within `depth` plies. */
static PlayKind rarest_play(const arb_state *state, unsigned depth) {
    arb_position position;
    arb_move_list legal;
    arb_store(state, &position);
    arb_legal_moves(state, &legal);
    PlayKind rarest = PLAY_QUIET;
    for (size_t i = 0; i < legal.count; i++) {
        arb_state next;
        arb_play(state, legal.moves[i], &next);
        const PlayKind here = play_kind(&position, legal.moves[i]);
        const PlayKind below = depth > 1 ? rarest_play(&next, depth - 1) : PLAY_QUIET;
        rarest = here < rarest ? here : rarest;
        rarest = below < rarest ? below : rarest;
    }
    return rarest;
}

static void name_deep_count(Inquiry *inquiry) {
    static const char summary[] =
        "miscounts, though every position on the way is right when asked alone";
    const Query *query = inquiry->query;
    explain(inquiry, "look at how it takes a move back, or at its perft cache");
    if (!inquiry->is_settled) {
        name_cause(&inquiry->cause, KIND_COUNT, NULL, summary, "deep");
        return;
    }
    if (name_circumstance(inquiry, KIND_COUNT, "deep.", "miscounts"))
        return;
    arb_state state;
    case_state_at(&query->line, query->line.length, arb_bitboard(), &state);
    PlayKind kind = rarest_play(&state, query->depth < 4 ? query->depth : 4);
    if (has_rights(&query->line.start, ARB_WHITE) || has_rights(&query->line.start, ARB_BLACK))
        kind = PLAY_CASTLING;
    else if (query->line.start.en_passant != ARB_NO_SQUARE)
        kind = PLAY_EN_PASSANT;
    if (kind < PLAY_DOUBLE_STEP)
        name_cause(&inquiry->cause, KIND_COUNT, play_kind_article(kind), summary, "deep.%s",
                   play_kind_name(kind));
    else
        name_cause(&inquiry->cause, KIND_COUNT, kind == PLAY_CAPTURE ? "3.1.1" : NULL, summary,
                   "deep");
}

static void name_total(Inquiry *inquiry) {
    if (inquiry->query->depth > 1)
        name_deep_count(inquiry);
    else
        name_inferred_cause(inquiry);
}

static void copy_field(const char *fen, int index, char field[96]) {
    for (; index > 0; index--) {
        fen += strcspn(fen, " ");
        fen += strspn(fen, " ");
    }
    snprintf(field, 96, "%.*s", (int)strcspn(fen, " "), fen);
}

/* Of a field that is wrong after the last move. */
static void name_played_field(Inquiry *inquiry, const char *article) {
    const Case *line = &inquiry->query->line;
    const Flaw *flaw = inquiry->flaw;
    Cause *cause = &inquiry->cause;
    const arb_position before = reference_position(inquiry->examiner, line, line->length - 1);
    const PlayKind played = play_kind(&before, line->moves[line->length - 1]);
    char expected[96], actual[96];
    const int index = *flaw->focus == 'r' ? 2 : *flaw->focus == 'e' ? 3 : 4;
    copy_field(flaw->expected, index, expected);
    copy_field(flaw->actual, index, actual);
    cause->by_color = strcmp(flaw->focus, "move-number") != 0;
    cause->color = arb_turn(&before);
    if (strcmp(flaw->focus, "board") == 0) {
        name_cause(cause, KIND_POSITION,
                   played == PLAY_CASTLING && before.chess960 ? "II.3" : play_kind_article(played),
                   "has the wrong board after a move", "board.%s", play_kind_name(played));
    } else if (strcmp(flaw->focus, "rights") == 0) {
        const bool kept =
            strspn(actual, "-") == 0 && strlen(actual) > strlen(expected) - (*expected == '-');
        name_cause(cause, KIND_POSITION, article,
                   kept ? "keeps a castling right that is lost"
                        : "has the wrong castling rights after a move",
                   kept ? "rights.kept" : "rights.lost");
    } else if (strcmp(flaw->focus, "en-passant") == 0) {
        const bool stale = *expected == '-' && played != PLAY_DOUBLE_STEP;
        name_cause(cause, KIND_POSITION, stale ? "3.7.3.2" : article,
                   stale ? "has an en passant square after a move that is no double step"
                         : "has the wrong en passant square after a double step",
                   stale ? "en-passant.stale" : "en-passant.after-double-step");
    } else if (strcmp(flaw->focus, "clock") == 0 && (*expected == '0' || *actual == '0')) {
        name_cause(cause, KIND_POSITION, article,
                   *expected == '0'
                       ? "does not restart the halfmove clock after a pawn move or capture"
                       : "restarts the halfmove clock without a pawn move or capture",
                   *expected == '0' ? "clock.not-reset" : "clock.reset");
    }
}

static void name_field(Inquiry *inquiry) {
    static const struct {
        const char *focus, *article, *words;
    } fields[] = {{"board", "3.1", "board"},
                  {"turn", "1.2", "side to move"},
                  {"rights", "3.8.2.1", "castling rights"},
                  {"en-passant", "3.7.3.1", "en passant square"},
                  {"clock", "9.3", "halfmove clock"},
                  {"move-number", "1.2", "move number"}};
    size_t field = 0;
    while (field + 1 < sizeof fields / sizeof *fields &&
           strcmp(fields[field].focus, inquiry->flaw->focus) != 0)
        field++;
    const Query *query = inquiry->query;
    const bool is_undo = query->topic == ASK_UNDO;
    const bool is_loaded = query->line.length == 0;
    const char *article = fields[field].article;
    if (is_undo && field == 0) {
        const arb_position before =
            reference_position(inquiry->examiner, &query->line, query->line.length - query->depth);
        article = play_kind_article(
            play_kind(&before, query->line.moves[query->line.length - query->depth]));
    }
    char summary[sizeof inquiry->cause.summary];
    snprintf(summary, sizeof summary, "has the wrong %s after %s", fields[field].words,
             is_undo     ? "taking a move back"
             : is_loaded ? "loading a FEN"
                         : "a move");
    name_cause(&inquiry->cause, KIND_POSITION, article, summary, "%s%s",
               is_undo     ? "undo."
               : is_loaded ? "load."
                           : "",
               fields[field].focus);
    if (!is_undo && !is_loaded)
        name_played_field(inquiry, article);
}

static bool equal_without(const char *one, const char *other, const char *ignored) {
    for (;; one++, other++) {
        one += strspn(one, ignored);
        other += strspn(other, ignored);
        if (*one != *other || !*one)
            return *one == *other;
    }
}

static void name_san(Inquiry *inquiry) {
    const char *expected = inquiry->flaw->expected;
    const char *actual = inquiry->flaw->actual;
    const bool is_pawn = islower((unsigned char)*expected);
    const struct {
        bool holds;
        const char *name, *summary;
    } differences[] = {
        {equal_without(expected, actual, "+#"),
         strchr(expected, '#') || strchr(actual, '#') ? "mate-mark" : "check-mark",
         "marks check or mate wrongly in SAN"},
        {strchr(expected, '-') != NULL, "castling", "writes castling wrongly in SAN"},
        {equal_without(expected, actual, "+#x"), "capture-mark", "marks a capture wrongly in SAN"},
        {is_pawn && strpbrk(expected, "NBRQ"), "promotion", "writes a promotion wrongly in SAN"},
        {is_pawn, "pawn", "writes a pawn's move wrongly in SAN"},
        {*expected != *actual, "piece", "writes the wrong piece letter in SAN"},
        {strlen(actual) < strlen(expected), "ambiguous",
         "writes SAN that does not tell like pieces apart"},
        {true, "disambiguation", "tells like pieces apart needlessly, or in the wrong way, in SAN"},
    };
    size_t i = 0;
    while (!differences[i].holds)
        i++;
    name_cause(&inquiry->cause, KIND_SAN, "C", differences[i].summary, "%s", differences[i].name);
}

/* The draw that a wrong `draw` or `game_over` most likely comes from. */
static Status status_behind(const Inquiry *inquiry, bool is_missed) {
    const Case *line = &inquiry->query->line;
    const Examiner *examiner = inquiry->examiner;
    const unsigned due = statuses_due(line, examiner->reference, &examiner->conventions).must;
    static const Status missed[] = {
        STATUS_CHECKMATE, STATUS_STALEMATE,          STATUS_INSUFFICIENT_MATERIAL,
        STATUS_FIVEFOLD,  STATUS_SEVENTY_FIVE_MOVES, STATUS_THREEFOLD};
    for (size_t i = 0; is_missed && i < sizeof missed / sizeof *missed; i++)
        if (due >> missed[i] & 1)
            return missed[i];
    if (is_missed || inquiry->position.halfmove_clock >= 49)
        return STATUS_FIFTY_MOVES;
    if (line->length >= 4)
        return STATUS_THREEFOLD;
    return due >> STATUS_CHECKMATE & 1 ? STATUS_STALEMATE : STATUS_INSUFFICIENT_MATERIAL;
}

static const char *repetition_variant(Inquiry *inquiry, bool is_missed) {
    static const char *const names[DIFFERENCES] = {".turn", ".rights", ".en-passant"};
    static const char *const details[DIFFERENCES] = {
        "the pieces stood so before, but with the other side to move",
        "the pieces stood so before, but with other castling rights",
        "the pieces stood so before, but en passant was possible then"};
    const Recurrence recurrence = recurrence_at_end(&inquiry->query->line);
    if (is_missed && recurrence.unusable_en_passant) {
        explain(inquiry,
                "an en passant square that no pawn could legally use makes no difference (9.2.3)");
        return ".en-passant";
    }
    for (int difference = 0; !is_missed && difference < DIFFERENCES; difference++)
        if (recurrence.unlike[difference]) {
            explain(inquiry, details[difference]);
            return names[difference];
        }
    return "";
}

static void name_status(Inquiry *inquiry) {
    static const char *const words[STATUS_DRAW] = {"check",
                                                   "checkmate",
                                                   "stalemate",
                                                   "insufficient material",
                                                   "a dead position",
                                                   "threefold repetition",
                                                   "fivefold repetition",
                                                   "the fifty-move rule",
                                                   "the seventy-five-move rule"};
    const bool is_missed = strcmp(inquiry->flaw->expected, "true") == 0;
    Status status = STATUS_CHECK;
    while (status < STATUS_GAME_OVER && strcmp(status_name(status), inquiry->flaw->focus) != 0)
        status++;
    if (status >= STATUS_DRAW)
        status = status_behind(inquiry, is_missed);
    const bool is_repetition = status == STATUS_THREEFOLD || status == STATUS_FIVEFOLD;
    const char *variant = is_repetition ? repetition_variant(inquiry, is_missed) : "";
    const bool is_mate = inquiry->scene.checker_count &&
                         reference_count(inquiry->examiner, &inquiry->query->line, 1) == 0;
    if (is_mate && status >= STATUS_FIFTY_MOVES) {
        name_cause(&inquiry->cause, KIND_STATUS, "9.6.2", "calls a checkmate a draw by the clock",
                   "mate-comes-first");
        return;
    }
    char summary[sizeof inquiry->cause.summary];
    snprintf(summary, sizeof summary, is_missed ? "does not see %s" : "sees %s where there is none",
             words[status]);
    if (status >= STATUS_FIFTY_MOVES && !is_missed)
        snprintf(summary, sizeof summary, "applies %s too early", words[status]);
    name_cause(&inquiry->cause, KIND_STATUS, *variant ? "9.2.3" : status_article(status), summary,
               "%s.%s%s", is_missed ? "missed" : "false", status_name(status), variant);
}

static void name_invalid_fen(Inquiry *inquiry) {
    arb_position position;
    arb_error error = {0};
    arb_fen_read(inquiry->query->text, ARB_STANDARD, &position, NULL, &error);
    const char *name = error.code == ARB_ERROR_KING_COUNT          ? "kings"
                       : error.code == ARB_ERROR_PAWN_RANK         ? "pawn-rank"
                       : error.code == ARB_ERROR_OPPONENT_IN_CHECK ? "opponent-in-check"
                       : error.code == ARB_ERROR_SYNTAX            ? "syntax"
                                                                   : "fields";
    name_cause(&inquiry->cause, KIND_INPUT, "3.10.3", "accepts an invalid FEN", "accepts.fen.%s",
               name);
    explain(inquiry, error.message);
}

static void name_offer(Inquiry *inquiry) {
    static const char *const verbs[] = {"accepts", "refuses", "misreads"};
    const Query *query = inquiry->query;
    Cause *cause = &inquiry->cause;
    const char *verb = verbs[inquiry->flaw->kind - FLAW_ACCEPTED];
    const bool is_san = query->topic == ASK_ACCEPTS_SAN;
    Attempt attempt;
    if (query->topic == ASK_ACCEPTS_FEN) {
        name_invalid_fen(inquiry);
        return;
    }
    if (is_san ? !attempt_from_san(&inquiry->scene, query->text, NULL, 0, &attempt)
               : !attempt_read(&inquiry->position, query->text, &attempt)) {
        name_cause(cause, KIND_INPUT, "3.10.2", "accepts a move that no piece can make",
                   "accepts.not-a-move");
        return;
    }
    const bool is_legal = feature_is_legal(ruling_of(&inquiry->scene, attempt).feature);
    if (is_legal && inquiry->flaw->kind == FLAW_ACCEPTED) {
        name_cause(cause, KIND_INPUT, "C", "accepts SAN that fits two moves",
                   "accepts.ambiguous-san");
        return;
    }
    char direction[24], summary[sizeof cause->summary];
    snprintf(direction, sizeof direction, "%s%s", verb, is_san ? "-san" : "");
    name_move_cause(inquiry, KIND_INPUT, direction, attempt);
    if (is_legal)
        snprintf(summary, sizeof summary, "%s a legal move%s (%s)", verb, is_san ? " in SAN" : "",
                 feature_info(cause->feature)->name);
    else
        snprintf(summary, sizeof summary, "accepts an illegal move%s: %.100s",
                 is_san ? " in SAN" : "", cause->summary);
    memcpy(cause->summary, summary, sizeof summary);
    if (is_legal && is_san)
        cause->article = "C";
}

/* What sets the position apart, for a failure that says nothing else about its cause. */
static const FeatureInfo *rarest_feature(const Inquiry *inquiry) {
    FeatureCensus census;
    count_features(&inquiry->scene, &census);
    Feature rarest = FEATURE_COUNT;
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        const bool is_special = feature_is_castling((Feature)feature) ||
                                feature_is_en_passant((Feature)feature) ||
                                feature == LEGAL_PROMOTION;
        if (census.counts[feature] > 0 && is_special && feature != ILLEGAL_CASTLING_NO_RIGHT)
            rarest = (Feature)feature;
    }
    static const FeatureInfo check = {"check", "3.9.2", NULL},
                             double_check = {"double-check", "3.9.2", NULL},
                             no_moves = {"no-moves", "5.2.1", NULL},
                             mate = {"no-moves", "5.1.1", NULL};
    if (reference_count(inquiry->examiner, &inquiry->query->line, 1) == 0)
        return inquiry->scene.checker_count ? &mate : &no_moves;
    if (rarest != FEATURE_COUNT)
        return feature_info(rarest);
    return inquiry->scene.checker_count > 1 ? &double_check
           : inquiry->scene.checker_count   ? &check
                                            : NULL;
}

static void name_failure(Inquiry *inquiry) {
    static const struct {
        FindingKind kind;
        const char *name, *does;
    } failures[] = {{KIND_INPUT, "refuses", "refuses a legal position or move"},
                    {KIND_CRASH, "exception", "throws an exception"},
                    {KIND_CRASH, NULL, "crashes"},
                    {KIND_PROTOCOL, NULL, "gives an answer that cannot be read"},
                    {KIND_HANG, "timeout", "stops answering"}};
    const size_t row = inquiry->flaw->kind - FLAW_REFUSED_CASE;
    const FindingKind kind = failures[row].kind;
    const Case *line = &inquiry->query->line;
    Cause *cause = &inquiry->cause;
    char how[56];
    snprintf(how, sizeof how, "%s", failures[row].name ? failures[row].name : inquiry->flaw->focus);
    name_cause(cause, kind, NULL, failures[row].does, "%s", how);
    if (kind == KIND_HANG)
        explain(inquiry, "if it is only slow, raise --timeout");
    char prefix[sizeof how + 1];
    snprintf(prefix, sizeof prefix, "%s.", how);
    if (!inquiry->is_settled || name_circumstance(inquiry, kind, prefix, failures[row].does))
        return;
    const FeatureInfo *feature = rarest_feature(inquiry);
    if (line->length > 0) {
        const arb_position before = reference_position(inquiry->examiner, line, line->length - 1);
        const PlayKind played = play_kind(&before, line->moves[line->length - 1]);
        name_cause(cause, kind, play_kind_article(played), failures[row].does, "%safter-%s", prefix,
                   play_kind_name(played));
    } else if (feature) {
        name_cause(cause, kind, feature->article, failures[row].does, "%s%s", prefix,
                   feature->name);
    }
}

static Cause cause_of(const Examiner *examiner, const Query *query, const Flaw *flaw,
                      bool is_settled) {
    static void (*const namers[])(Inquiry *) = {
        [FLAW_MISSING] = name_listed,       [FLAW_EXTRA] = name_listed,
        [FLAW_DUPLICATE] = name_listed,     [FLAW_SPELLING] = name_listed,
        [FLAW_TOO_FEW] = name_total,        [FLAW_TOO_MANY] = name_total,
        [FLAW_FIELD] = name_field,          [FLAW_SAN] = name_san,
        [FLAW_STATUS] = name_status,        [FLAW_ACCEPTED] = name_offer,
        [FLAW_REFUSED] = name_offer,        [FLAW_MISREAD] = name_offer,
        [FLAW_REFUSED_CASE] = name_failure, [FLAW_THREW] = name_failure,
        [FLAW_CRASHED] = name_failure,      [FLAW_GARBLED] = name_failure,
        [FLAW_HUNG] = name_failure};
    Inquiry inquiry = {.examiner = examiner,
                       .query = query,
                       .flaw = flaw,
                       .is_settled = is_settled,
                       .position = reference_position(examiner, &query->line, query->line.length),
                       .cause = {.feature = FEATURE_COUNT}};
    inquiry.scene = scene_of(&inquiry.position);
    namers[flaw->kind](&inquiry);
    return inquiry.cause;
}

Cause apparent_cause(const Examiner *examiner, const Query *query, const Flaw *flaw) {
    return cause_of(examiner, query, flaw, false);
}

Cause settled_cause(const Examiner *examiner, const Query *query, const Flaw *flaw) {
    return cause_of(examiner, query, flaw, true);
}
