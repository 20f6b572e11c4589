/* The `info` lines of a search: their form, their PVs, and a mate against its PV. */
#include "harness/referee/hearing.h"

#include "harness/subjects/protocol.h"
#include "harness/support/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No count of material comes near this. */
enum { MATE_IN_CENTIPAWNS = 15000 };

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

static void judge_mate(Hearing *hearing, const char *line, const Info *info, Line pv) {
    if (!info->is_mate) {
        if (pv.ends_in_mate && llabs(info->score) >= MATE_IN_CENTIPAWNS)
            object(hearing, OBJECT_MATE_AS_CP, "the PV ends in mate in '%.300s'", line);
        return;
    }
    const long long plies = info->score > 0 ? 2 * info->score - 1 : -2 * info->score;
    const bool is_short = !pv.ends_in_mate && (long long)pv.plies < plies;
    /* A mate beyond the depth was seen in quiescence, which keeps no PV. */
    const bool owes_pv =
        pv.plies > 0 && pv.plies == info->pv_length && (!is_short || info->depth >= plies);
    if (prove_mate(arb_game_state(hearing->game), info->score) == PROVED_FALSE)
        object(hearing, OBJECT_MATE_FALSE, "trying every move refutes '%.300s'", line);
    else if (owes_pv && (!pv.ends_in_mate || (long long)pv.plies != plies))
        object(hearing, is_short ? OBJECT_MATE_PV_SHORT : OBJECT_MATE_PV_DIFFERS,
               "the score means mate at ply %lld, and the PV %s at ply %zu, in '%.300s'", plies,
               pv.ends_in_mate ? "mates" : "ends without one", pv.plies, line);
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

/* A search that ends at a depth has finished every iteration; any other may break off its last. */
static bool is_finished(const Hearing *hearing, size_t index, long long depth) {
    const StringList *lines = &hearing->outcome->lines;
    for (size_t later = index + 1; later < lines->count; later++) {
        const Info next = info_read(lines->items[later]);
        if (next.has_score)
            return depth >= 0 && next.depth > depth;
    }
    return step_has(hearing->step, "depth") && !hearing->outcome->ran_over && !hearing->step->then;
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
        if (info.has_score && !info.is_bound && setting->is_fresh && !setting->is_tuned &&
            !step_has(hearing->step, "searchmoves") && is_finished(hearing, i, info.depth))
            judge_mate(hearing, line, &info, pv);
    }
    if (promised && assessment->best && promised != assessment->best && !setting->is_tuned)
        object(hearing, OBJECT_PV_OTHER_MOVE, "it plays %s after '%.300s'", hearing->outcome->best,
               last_pv);
}
