/* The last score and the choice of move, against the mates and draws that are one move away. A weak
 * move proves nothing: either the score contradicts the Laws, or a twin position has to decide. */
#include "harness/referee/hearing.h"

#include <arbiter/uci.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    MATE_SCORE = 100000,
    ENOUGH_CLOCK = 300, /* milliseconds */
    WINNING_LEAD = 5,   /* in pawns */
    HIGH_CLOCK = 49,    /* where an engine that counts moves as plies sees the draw */
    SAFE_CLOCK = 80     /* the fifty-move rule is still beyond a small search */
};

long long centipawns_of(const Info *info) {
    return !info->is_mate ? info->score : info->score > 0 ? MATE_SCORE : -MATE_SCORE;
}

static const char *score_text(const Info *info, char text[32]) {
    snprintf(text, 32, "%s %lld", info->is_mate ? "mate" : "cp", info->score);
    return text;
}

static void judge_missed_mate(Hearing *hearing) {
    const arb_state *state = arb_game_state(hearing->game);
    const arb_position *position = arb_game_position(hearing->game);
    const Info *last = &hearing->assessment->last;
    const bool sees_a_win = last->has_score && centipawns_of(last) >= DECISIVE_SCORE;
    if (position->halfmove_clock < (sees_a_win ? ARB_FIFTY_MOVE_PLIES - 1 : HIGH_CLOCK))
        return;
    const arb_move mate = find_mate_in_one(state);
    arb_state next;
    char text[ARB_UCI_SIZE];
    arb_play(state, hearing->assessment->best, &next);
    if (mate && !is_checkmate(&next))
        object(hearing, OBJECT_MATE_MISSED,
               "at clock %u it plays %s, and at clock 0 it mates; %s would end the game before any "
               "claim",
               position->halfmove_clock, hearing->outcome->best,
               arb_uci_write(mate, position->chess960, text));
}

static bool every_move_draws(arb_game *game) {
    arb_move_list legal;
    arb_legal_moves(arb_game_state(game), &legal);
    for (size_t i = 0; i < legal.count; i++)
        if (!draw_after(game, legal.moves[i]))
            return false;
    return true;
}

/* Pruning hides a stalemate from the best of engines, so that counts only if it is forced. */
static void judge_won_score(Hearing *hearing) {
    const Draw *draw = draw_after(hearing->game, hearing->assessment->best);
    char score[32];
    if (draw && (draw->is_claimed || every_move_draws(hearing->game)))
        objection_name_draw(object(hearing, OBJECT_DRAW_SCORED_WON, "it scores %s as '%s'",
                                   hearing->outcome->best,
                                   score_text(&hearing->assessment->last, score)),
                            draw);
}

static void judge_lost_score(Hearing *hearing) {
    arb_move_list legal;
    arb_legal_moves(arb_game_state(hearing->game), &legal);
    for (size_t i = 0; i < legal.count; i++) {
        const Draw *draw = draw_after(hearing->game, legal.moves[i]);
        if (!draw || !draw->is_claimed)
            continue;
        char score[32], move[ARB_UCI_SIZE];
        arb_uci_write(legal.moves[i], hearing->step->game.start.chess960, move);
        objection_name_draw(
            object(hearing, OBJECT_DRAW_PASSED_UP, "%s draws at once; it plays %s with '%s'", move,
                   hearing->outcome->best, score_text(&hearing->assessment->last, score)),
            draw);
        return;
    }
}

/* Both need a twin, so they are raised only where fresh tables make the comparison fair. */
static void judge_against_material(Hearing *hearing, long long score) {
    const arb_position *position = arb_game_position(hearing->game);
    const int lead = material_lead(position);
    char text[32];
    if (abs(lead) < WINNING_LEAD || !hearing->setting->is_fresh)
        return;
    if (score == 0 && lead > 0 && position->halfmove_clock > 0 &&
        position->halfmove_clock <= SAFE_CLOCK)
        object(hearing, OBJECT_DRAW_IMAGINED,
               "it scores 0 at clock %u, with the position on the board for the %s time, and sees "
               "the win at clock 0 without the earlier moves",
               position->halfmove_clock,
               arb_game_occurrences(hearing->game) > 1 ? "second" : "first");
    if (arb_turn(position) == ARB_BLACK && llabs(score) >= DECISIVE_SCORE &&
        (score > 0) != (lead > 0))
        object(hearing, OBJECT_SCORE_SIGN,
               "it gives '%s' with Black to move, and the opposite with the colours swapped",
               score_text(&hearing->assessment->last, text));
}

void judge_score(Hearing *hearing) {
    const Step *step = hearing->step;
    const Info *last = &hearing->assessment->last;
    const bool had_time = step_number(step, "depth") > 1 || step_number(step, "movetime") > 1 ||
                          step_clock(step) >= ENOUGH_CLOCK;
    if (!had_time || step->then || hearing->outcome->ran_over || hearing->setting->is_tuned ||
        step_has(step, "searchmoves") || draw_at(hearing->game))
        return;
    if (hearing->setting->is_fresh)
        judge_missed_mate(hearing);
    if (!last->has_score || last->is_bound)
        return;
    const long long score = centipawns_of(last);
    judge_against_material(hearing, score);
    /* One ply may not look at the position that a move leads to. */
    if (last->depth == 0 || last->depth == 1 ||
        assessment_find(hearing->assessment, OBJECT_SCORE_SIGN))
        return;
    if (score >= DECISIVE_SCORE)
        judge_won_score(hearing);
    else if (score <= -DECISIVE_SCORE)
        judge_lost_score(hearing);
}
