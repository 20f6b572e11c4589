/* The `info` lines of a search: their form, their PVs, and a mate against its PV. */
#include "harness/referee/hearing.h"

#include "harness/subjects/protocol.h"
#include "harness/support/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No count of material comes near this. */
enum { MATE_IN_CENTIPAWNS = 15000 };
enum { SHORT_MATE = 3, SPARE_DEPTH = 3 };

typedef struct {
    size_t plies; /* that could be played */
    arb_move first;
    bool ends_in_mate;
} Line;

static const char *take_word(const char *text, char word[MOVE_TEXT_SIZE]) {
    const size_t length = next_word(&text);
    snprintf(word, MOVE_TEXT_SIZE, "%.*s", (int)length, text);
    return text + length;
}

/* Raises what is wrong with the next move of a PV. ARB_NO_MOVE if it cannot be played. */
static arb_move judge_pv_move(Hearing *hearing, const char *line, const char *word,
                              bool may_be_drawn) {
    static const Draw checkmate = {"checkmate", "checkmate", LAW_CHECKMATE, false};
    const arb_game *game = hearing->game;
    const Draw *end = is_checkmate(arb_game_state(game)) ? &checkmate : draw_at(game);
    const bool is_stuck = arb_count(arb_game_state(game), 1) == 0;
    if (end && (is_stuck || (end->is_claimed && may_be_drawn)))
        objection_name_draw(object(hearing, OBJECT_PV_PAST_END, "%s follows %s in '%.300s'", word,
                                   end->words, line),
                            end);
    if (is_stuck)
        return ARB_NO_MOVE;
    arb_move move;
    const MoveReading reading = read_engine_move(hearing, word, &move);
    if (reading == MOVE_MISSPELT)
        object(hearing, OBJECT_INFO_MALFORMED, "%s is not in UCI's notation, in '%.300s'", word,
               line);
    if (reading < MOVE_NULL)
        return move;
    add_illegality(arb_game_position(game), word,
                   object(hearing, OBJECT_PV_ILLEGAL, "%s in '%.300s'", word, line));
    return ARB_NO_MOVE;
}

/* A game that could have been claimed before the search goes on by the players' choice. */
static Line judge_pv(Hearing *hearing, const char *line, const Info *info) {
    const bool may_be_drawn = !draw_at(hearing->game);
    Line played = {0};
    for (const char *rest = info->pv; played.plies < info->pv_length; played.plies++) {
        char word[MOVE_TEXT_SIZE];
        rest = take_word(rest, word);
        const arb_move move = judge_pv_move(hearing, line, word, may_be_drawn);
        if (!move)
            break;
        if (!arb_game_play_legal(hearing->game, move, NULL))
            out_of_memory();
        played.first = played.plies ? played.first : move;
    }
    played.ends_in_mate = is_checkmate(arb_game_state(hearing->game));
    for (size_t ply = 0; ply < played.plies; ply++)
        arb_game_undo(hearing->game);
    return played;
}

/* A mate that was seen in quiescence has no PV there, so a whole one is owed only with depth to
 * spare. */
static void judge_mating_pv(Hearing *hearing, const char *line, const Info *info, Line pv,
                            bool is_last) {
    const long long plies = info->score > 0 ? 2 * info->score - 1 : -2 * info->score;
    const bool is_short = !pv.ends_in_mate && (long long)pv.plies < plies;
    if (pv.plies == 0 || pv.plies < info->pv_length ||
        (pv.ends_in_mate && (long long)pv.plies == plies) ||
        (is_short && (!is_last || step_number(hearing->step, "depth") < plies + SPARE_DEPTH)))
        return;
    object(hearing, is_short ? OBJECT_MATE_PV_SHORT : OBJECT_MATE_PV_DIFFERS,
           "the score means mate at ply %lld, and the PV %s at ply %zu, in '%.300s'", plies,
           pv.ends_in_mate ? "mates" : "ends without one", pv.plies, line);
}

/* Warm tables may rightly hold a mate from another path, so with them a false one is only a lead.
 */
static void judge_mate(Hearing *hearing, const char *line, const Info *info, Line pv,
                       bool is_last) {
    const Setting *setting = hearing->setting;
    const bool is_lead = setting->takes_leads && is_last && llabs(info->score) <= SHORT_MATE;
    if (!info->is_mate) {
        if (pv.ends_in_mate && llabs(info->score) >= MATE_IN_CENTIPAWNS)
            object(hearing, OBJECT_MATE_AS_CP, "the PV ends in mate in '%.300s'", line);
    } else if ((setting->is_fresh || is_lead) &&
               prove_mate(arb_game_state(hearing->game), info->score) == PROVED_FALSE) {
        object(hearing, OBJECT_MATE_FALSE, "trying every move refutes '%.300s'", line);
    } else if (setting->is_fresh) {
        judge_mating_pv(hearing, line, info, pv, is_last);
    }
}

static void judge_form(Hearing *hearing, const char *line, const Info *info) {
    if (info->flaw)
        object(hearing, OBJECT_INFO_MALFORMED, "'%s' %s, in '%.300s'", info->field, info->flaw,
               line);
    if (!info->currmove)
        return;
    char word[MOVE_TEXT_SIZE];
    arb_move move;
    take_word(info->currmove, word);
    if (read_engine_move(hearing, word, &move) > MOVE_CAPITAL)
        object(hearing, OBJECT_INFO_MALFORMED, "'currmove' is no legal move, in '%.300s'", line);
}

/* The next line with a score; it has none if there is no such line. */
static Info next_score(const StringList *lines, size_t index) {
    Info next = {0};
    while (!next.has_score && ++index < lines->count)
        next = info_read(lines->items[index]);
    return next;
}

/* A search that ends at a depth has finished every iteration; any other may break off its last. */
static bool is_finished(const Hearing *hearing, const Info *info, const Info *next) {
    return next->has_score ? info->depth >= 0 && next->depth > info->depth
                           : step_has(hearing->step, "depth") && !hearing->outcome->ran_over &&
                                 !hearing->step->then;
}

void judge_info(Hearing *hearing) {
    const StringList *lines = &hearing->outcome->lines;
    const Setting *setting = hearing->setting;
    Assessment *assessment = hearing->assessment;
    const char *last_pv = NULL;
    arb_move promised = ARB_NO_MOVE;
    for (size_t i = 0; i < lines->count; i++) {
        const char *line = lines->items[i];
        const Info info = info_read(line);
        const Line pv = judge_pv(hearing, line, &info);
        judge_form(hearing, line, &info);
        if (info.multipv > 1)
            continue;
        if (info.has_score)
            assessment->last = info;
        if (info.pv_length > 0) {
            last_pv = line;
            promised = info.is_bound ? ARB_NO_MOVE : pv.first;
        }
        if (!info.has_score || info.is_bound || setting->is_tuned ||
            step_has(hearing->step, "searchmoves"))
            continue;
        const Info next = next_score(lines, i);
        if (is_finished(hearing, &info, &next))
            judge_mate(hearing, line, &info, pv, !next.has_score);
    }
    if (promised && assessment->best && promised != assessment->best && !setting->is_tuned)
        object(hearing, OBJECT_PV_OTHER_MOVE, "it plays %s after '%.300s'", hearing->outcome->best,
               last_pv);
}
