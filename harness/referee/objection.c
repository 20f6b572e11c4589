/* The objections, and the judging of what forfeits a game. */
#include "harness/referee/hearing.h"

#include "harness/rules/history.h"
#include "harness/rules/ruling.h"
#include "harness/support/memory.h"

#include <arbiter/san.h>

#include <stdio.h>
#include <string.h>
#include <strings.h>

const ObjectionRow *objection_row(ObjectionKind kind) {
    static const ObjectionRow rows[] = {
#define OBJECTION(name, ...) {__VA_ARGS__},
#include "harness/referee/objections.def"
#undef OBJECTION
    };
    return &rows[kind];
}

const Objection *assessment_find(const Assessment *assessment, ObjectionKind kind) {
    for (size_t i = 0; i < assessment->count; i++)
        if (assessment->objections[i].kind == kind)
            return &assessment->objections[i];
    return NULL;
}

const Objection *assessment_forfeit(const Assessment *assessment) {
    for (size_t i = 0; i < assessment->count; i++)
        if (objection_row(assessment->objections[i].kind)->standard == FORFEITS)
            return &assessment->objections[i];
    return NULL;
}

Objection *object(Hearing *hearing, ObjectionKind kind, const char *format, ...) {
    Assessment *assessment = hearing->assessment;
    Objection *objection = assessment_find(assessment, kind)
                               ? &hearing->spare
                               : &assessment->objections[assessment->count++];
    *objection = (Objection){.kind = kind};
    snprintf(objection->actual, sizeof objection->actual, "%s", hearing->outcome->best);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(objection->detail, sizeof objection->detail, format, arguments);
    va_end(arguments);
    return objection;
}

void objection_name_draw(Objection *objection, const Draw *draw) {
    objection->variety = draw->name;
    objection->words = draw->words;
    objection->law = draw->law;
}

static bool is_null_move(const char *text) {
    static const char *const words[] = {"", "0000", "(none)", "none", "null", "nomove", "@@@@"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(text, words[i]) == 0)
            return true;
    return strlen(text) >= 4 && text[1] != '-' && memcmp(text, text + 2, 2) == 0; /* a1a1, a8a8 */
}

MoveReading read_engine_move(const Hearing *hearing, const char *text, arb_move *move) {
    const arb_state *state = arb_game_state(hearing->game);
    if (is_null_move(text))
        return MOVE_NULL;
    if (!arb_uci_read(state, text, move, NULL) &&
        !arb_move_read(state, text, ARB_ENGLISH, move, NULL))
        return MOVE_ILLEGAL;
    const bool chess960 = hearing->step->game.start.chess960;
    char proper[ARB_UCI_SIZE];
    arb_uci_write(*move, chess960, proper);
    const bool by_convention = arb_kind_of(*move) == ARB_CASTLING && !chess960 &&
                               hearing->setting->castling != CASTLING_KING_TWO_SQUARES;
    if (strcmp(text, proper) == 0 || by_convention || hearing->setting->is_xboard)
        return MOVE_LEGAL;
    return strncmp(text, proper, 4) == 0 && strcasecmp(text, proper) == 0 ? MOVE_CAPITAL
                                                                          : MOVE_MISSPELT;
}

const char *add_illegality(const arb_position *position, const char *text, Objection *objection) {
    const Scene scene = scene_of(position);
    Attempt attempt;
    Text reason = {0};
    Feature feature = ILLEGAL_NOTATION;
    if (attempt_read(position, text, &attempt)) {
        const Ruling ruling = ruling_of(&scene, attempt);
        feature = feature_is_legal(ruling.feature) ? feature : ruling.feature;
        ruling_explain(&scene, attempt, ruling, &reason);
    }
    const size_t length = strlen(objection->detail);
    snprintf(objection->detail + length, sizeof objection->detail - length, ": it %s%s%s",
             feature == ILLEGAL_NOTATION ? "is no move here" : feature_info(feature)->fault,
             reason.length ? "; " : "", text_string(&reason));
    text_free(&reason);
    objection->law = feature_info(feature)->law;
    return feature_info(feature)->name;
}

static void judge_ponder_move(Hearing *hearing) {
    const char *text = hearing->outcome->ponder;
    arb_move move;
    if (!arb_game_play_legal(hearing->game, hearing->assessment->best, NULL))
        out_of_memory();
    if (read_engine_move(hearing, text, &move) == MOVE_ILLEGAL)
        add_illegality(
            arb_game_position(hearing->game), text,
            object(hearing, OBJECT_PONDER_ILLEGAL, "%s, after %s", text, hearing->outcome->best));
    arb_game_undo(hearing->game);
}

static void judge_best_move(Hearing *hearing) {
    const char *text = hearing->outcome->best;
    const arb_position *position = arb_game_position(hearing->game);
    const uint64_t legal = arb_count(arb_game_state(hearing->game), 1);
    arb_move move;
    char proper[ARB_UCI_SIZE];
    const MoveReading reading = read_engine_move(hearing, text, &move);
    if (reading == MOVE_NULL) {
        object(hearing, OBJECT_NO_MOVE, "it answers '%s' where %u %s legal", text, (unsigned)legal,
               legal == 1 ? "move is" : "moves are");
    } else if (reading == MOVE_ILLEGAL) {
        Objection *objection = object(hearing, OBJECT_ILLEGAL_MOVE, "it answers %s", text);
        objection->is_stale = strcmp(text, hearing->setting->last_best) == 0;
        objection->variety = add_illegality(position, text, objection);
    } else {
        hearing->assessment->best = move;
        if (reading != MOVE_LEGAL)
            object(hearing, reading == MOVE_CAPITAL ? OBJECT_CAPITAL_PROMOTION : OBJECT_NOTATION,
                   "it writes %s for %s", text, arb_uci_write(move, position->chess960, proper));
        judge_ponder_move(hearing);
    }
}

static bool has_only_minor_pieces(const arb_position *position) {
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece_type type = type_on(position, square);
        if (type == ARB_PAWN || type == ARB_ROOK || type == ARB_QUEEN)
            return false;
    }
    return true;
}

/* Whether the game as it stands bears out an xboard engine's draw, or its win. Interfaces let a
 * draw pass where only minor pieces are left. */
static bool bears_out(const arb_game *game, bool is_draw) {
    return is_draw ? draw_at(game) || has_only_minor_pieces(arb_game_position(game)) ||
                         arb_game_status(game) == ARB_DEAD_POSITION
                   : is_checkmate(arb_game_state(game));
}

/* An engine may always give the game away. */
static void judge_result(Hearing *hearing) {
    const char *result = hearing->outcome->result;
    const bool is_white = arb_turn(arb_game_position(hearing->game)) == ARB_WHITE;
    const bool is_draw = starts_with(result, "1/2");
    if ((!is_draw && !starts_with(result, is_white ? "1-0" : "0-1")) ||
        bears_out(hearing->game, is_draw))
        return;
    const arb_move best = hearing->assessment->best;
    const bool moved = best && arb_game_play_legal(hearing->game, best, NULL);
    if (!bears_out(hearing->game, is_draw))
        object(hearing, OBJECT_FALSE_CLAIM, "it says '%s'", result);
    if (moved)
        arb_game_undo(hearing->game);
}

static void judge_search(Hearing *hearing) {
    const Outcome *outcome = hearing->outcome;
    if (outcome->has_answered && (*outcome->best || !*outcome->result))
        judge_best_move(hearing);
    judge_result(hearing);
    /* After an illegal move it may well have searched another position. */
    if (!assessment_find(hearing->assessment, OBJECT_ILLEGAL_MOVE))
        judge_info(hearing);
    if (hearing->assessment->best)
        judge_score(hearing);
    judge_conduct(hearing);
}

/* The game is over though moves are left, as when the only one stalemates. No score may deny it. */
static void judge_dead_position(Hearing *hearing) {
    arb_move move;
    if (read_engine_move(hearing, hearing->outcome->best, &move) >= MOVE_NULL)
        return;
    hearing->assessment->best = move;
    judge_info(hearing);
    judge_score(hearing);
}

static void judge_process(Hearing *hearing, bool is_over) {
    const Outcome *outcome = hearing->outcome;
    const Step *step = hearing->step;
    if (outcome->reply == REPLY_CRASHED) {
        Objection *crash = object(hearing, OBJECT_CRASH, "%s%s%s", outcome->failure,
                                  *outcome->words ? "; its last words: " : "", outcome->words);
        snprintf(crash->actual, sizeof crash->actual, "%s", outcome->failure);
    }
    if (is_over)
        return;
    if (outcome->reply == REPLY_GARBLED)
        object(hearing, OBJECT_FLOOD, "its last words: %s", outcome->words);
    if (outcome->moved_again)
        object(hearing, OBJECT_SECOND_MOVE,
               "an interface would take it for the answer to the next search");
    if (outcome->reply != REPLY_HUNG)
        return;
    if (step->then & THEN_QUIT || strcmp(step->text, "quit") == 0)
        object(hearing, OBJECT_QUIT_IGNORED, "it is still running");
    else if (!step->is_search || outcome->has_answered)
        object(hearing, OBJECT_NO_ANSWER, "'isready' is not answered afterwards");
}

bool may_stay_silent(const arb_game *game, bool is_xboard) {
    return arb_game_status(game) != ARB_ONGOING || (is_xboard && draw_at(game));
}

void judge_step(const Step *step, const Outcome *outcome, const Setting *setting,
                Assessment *assessment) {
    assessment->count = 0;
    assessment->best = ARB_NO_MOVE;
    assessment->last = info_read("");
    if (outcome->reply == REPLY_UNSUPPORTED || outcome->reply >= REPLY_INTERRUPTED)
        return;
    Hearing hearing = {step, outcome, setting, assessment, .game = NULL};
    hearing.game = step->is_search ? game_of(&step->game, arb_bitboard()) : NULL;
    const bool is_over =
        step->is_search &&
        (outcome->has_answered ? arb_game_status(hearing.game) != ARB_ONGOING
                               : may_stay_silent(hearing.game, setting->is_xboard));
    judge_process(&hearing, is_over);
    if (step->is_search && !is_over)
        judge_search(&hearing);
    else if (step->is_search && arb_game_status(hearing.game) == ARB_DEAD_POSITION)
        judge_dead_position(&hearing);
    else if (strcmp(step->text, "uci") == 0 && outcome->has_answered)
        judge_greeting(&hearing);
    arb_game_free(hearing.game);
}
