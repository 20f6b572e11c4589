/* What makes an objection count, beyond showing again: a twin position, or more patience. */
#include "harness/referee/match.h"

#include "harness/referee/truth.h"
#include "harness/rules/history.h"

enum { TIMED_REPEATS = 2 };

static bool repeats_after(const Case *game, arb_move move) {
    arb_game *played = game_of(game, arb_bitboard());
    const bool repeats =
        arb_game_play_legal(played, move, NULL) && arb_game_occurrences(played) > 1;
    arb_game_free(played);
    return repeats;
}

/* The twin is the same position with the clock at 0 and no past or, for the side of a score, with
 * the colours swapped. It must get what the position itself did not. */
static bool twin_differs(Player *player, const Incident *incident) {
    const Step *last = dialogue_last(&incident->dialogue);
    const ObjectionKind kind = incident->objection.kind;
    Step twin = search_step(&(Case){.start = case_end(&last->game)}, last->text);
    if (kind == OBJECT_SCORE_SIGN)
        step_swap_colors(&twin);
    else
        twin.game.start.halfmove_clock = 0;
    player_restart(player);
    player_take(player, &twin);
    const Assessment *assessment = &player->assessment;
    if (!assessment->best)
        return false;
    arb_state state;
    case_state_at(&twin.game, 0, arb_bitboard(), &state);
    arb_play(&state, assessment->best, &state);
    /* It may rightly shun a win that goes through a position of the past. */
    if (kind == OBJECT_DRAW_IMAGINED && repeats_after(&last->game, assessment->best))
        return false;
    const int sign = material_lead(&twin.game.start) > 0 ? 1 : -1;
    return kind == OBJECT_MATE_MISSED
               ? is_checkmate(&state)
               : assessment->last.has_score &&
                     sign * centipawns_of(&assessment->last) >= DECISIVE_SCORE;
}

/* Else the search was about to end anyway. */
static bool goes_on_unasked(Player *player, const Incident *incident) {
    Step twin = *dialogue_last(&incident->dialogue);
    twin.then = THEN_WAIT | THEN_STOP;
    player_restart(player);
    return player_take(player, &twin) && !player->outcome.ended_early;
}

/* Shrinking keeps whatever fails once, and with pauses that may have been luck. */
static bool repeats_often(Player *player, const Incident *incident) {
    int repeats = 0;
    for (int try = 0; try < 2 * TIMED_REPEATS && repeats < TIMED_REPEATS; try++)
        repeats += player_replay(player, &incident->dialogue, &incident->objection) != NULL;
    return repeats == TIMED_REPEATS;
}

/* On a machine as slow as it is now. */
static bool repeats_in_time(Player *player, Incident *incident, int times) {
    const Objection *objection = &incident->objection;
    for (int i = 0; i < times && objection; i++) {
        player->slowdown = gauge_slowdown();
        objection = player_replay(player, &incident->dialogue, &incident->objection);
    }
    player->slowdown = 1;
    return objection != NULL;
}

/* An engine that ignores `nodes` may search to a depth of its own, which takes as long with more.
 */
static bool answers_with_more_nodes(Player *player, const Step *step) {
    const Step twin = search_step(&step->game, "nodes 1000");
    player_restart(player);
    return player_take(player, &twin) && player->outcome.has_answered &&
           player->outcome.seconds < player->subject->spec.timeout / 10;
}

/* A search to a depth or a count of nodes may take any time. It counts if the engine is as silent
 * with a clock or, at depth 1, is deaf to a `stop` that it otherwise obeys. */
static bool stays_silent(Player *player, Incident *incident) {
    Step *last = dialogue_last(&incident->dialogue);
    const Step asked = *last;
    player->pace = PACE_PATIENT;
    if (step_number(last, "nodes") == 1 && !answers_with_more_nodes(player, last))
        return false;
    if (last->is_search && (step_has(last, "depth") || step_number(last, "nodes") > 1)) {
        step_set_limits(last, SHORT_CLOCK);
        if (player_replay(player, &incident->dialogue, &incident->objection))
            return true;
        *last = asked;
        if (!player->habits.obeys_stop || step_number(last, "depth") != 1)
            return false;
    }
    return player_replay(player, &incident->dialogue, &incident->objection) != NULL;
}

bool confirm_incident(Player *player, Incident *incident) {
    if (incident->objection.kind == OBJECT_NO_ANSWER) {
        if (stays_silent(player, incident))
            return true;
        /* It was deaf to `stop`, and did answer in the end. */
        const Objection *late = assessment_find(&player->assessment, OBJECT_LATE);
        if (!late)
            return false;
        incident->objection = *late;
        dialogue_copy(&incident->dialogue, &player->said);
        incident->circumstances = circumstances_of(player, &incident->dialogue, late);
    }
    const ObjectionKind kind = incident->objection.kind;
    const Standard standard = objection_row(kind)->standard;
    if (kind == OBJECT_LATE || standard == TIMED)
        return repeats_in_time(player, incident, kind == OBJECT_LATE ? TIMED_REPEATS : 1);
    if (kind == OBJECT_ISREADY_ENDS)
        return goes_on_unasked(player, incident);
    if (standard == FORFEITS && dialogue_waits(&incident->dialogue))
        return repeats_often(player, incident);
    return standard != TWIN || twin_differs(player, incident);
}
