/* From objections to findings: which are worth keeping, what makes one count, and its words. */
#include "harness/referee/match.h"

#include "harness/referee/truth.h"
#include "harness/rules/board.h"
#include "harness/rules/history.h"
#include "harness/support/memory.h"

#include <arbiter/position.h>

#include <stdlib.h>
#include <string.h>

/* Of one kind: forfeits in different circumstances, and advice in case the first does not repeat.
 */
enum { MOST_FORFEITS_KEPT = 8, MOST_ADVICE_KEPT = 2, LATE_REPEATS = 2 };

static bool forfeits(const Objection *objection) {
    return objection_row(objection->kind)->standard == FORFEITS;
}

static bool is_explained(const Match *match, const Dialogue *dialogue, const Objection *objection) {
    for (size_t i = 0; i < match->incident_count; i++) {
        const Incident *known = &match->incidents[i];
        if (known->is_reported && objections_are_alike(&known->objection, objection) &&
            circumstances_cover(&known->circumstances, &match->player, dialogue, objection))
            return true;
    }
    return false;
}

/* Before shrinking every step has a past, which says nothing yet. */
static Circumstances circumstances_at_sight(const Player *player, const Objection *objection) {
    const Dialogue last = {.steps = dialogue_last(&player->said), .count = 1};
    Circumstances seen = circumstances_of(player, &last, objection);
    seen.of[BY_PAST] = circumstances_of(player, &player->said, objection).of[BY_PAST];
    return seen;
}

static void note_objection(Match *match, const Objection *objection) {
    const Player *player = &match->player;
    Incident incident = {.objection = *objection};
    if (forfeits(objection))
        incident.circumstances = circumstances_at_sight(player, objection);
    size_t alike = 0, same = 0;
    for (size_t i = 0; i < match->incident_count; i++) {
        const Incident *other = &match->incidents[i];
        const bool is_alike =
            !other->is_reported && objections_are_alike(&other->objection, objection);
        alike += is_alike;
        same += is_alike && memcmp(&other->circumstances, &incident.circumstances,
                                   sizeof incident.circumstances) == 0;
    }
    if (alike >= MOST_FORFEITS_KEPT || same >= MOST_ADVICE_KEPT ||
        is_explained(match, &player->said, objection))
        return;
    dialogue_copy(&incident.dialogue, &player->said);
    match->incidents = grow(match->incidents, &match->incident_capacity, match->incident_count + 1,
                            sizeof *match->incidents);
    match->incidents[match->incident_count++] = incident;
}

void match_note(Match *match) {
    const Assessment *assessment = &match->player.assessment;
    for (size_t i = 0; i < assessment->count; i++)
        note_objection(match, &assessment->objections[i]);
    match->silences += assessment_find(assessment, OBJECT_NO_ANSWER) != NULL;
}

bool match_take(Match *match, const Step *step) {
    const bool was_put = player_take(&match->player, step);
    match_note(match);
    return was_put;
}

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

/* On a machine as slow as it is now. */
static bool repeats_in_time(Player *player, Incident *incident, int times) {
    const Objection *objection = &incident->objection;
    for (int i = 0; i < times && objection; i++) {
        player_gauge_machine(player);
        objection = player_replay(player, &incident->dialogue, &incident->objection);
    }
    player->slowdown = 1;
    return objection != NULL;
}

/* A search to a depth may take any time. It counts if the engine is as silent with a clock, or is
 * deaf to a `stop` that it otherwise obeys. */
static bool stays_silent(Player *player, Incident *incident) {
    Step *last = dialogue_last(&incident->dialogue);
    const Step asked = *last;
    player->pace = PACE_PATIENT;
    if (last->is_search && step_has(last, "depth")) {
        step_set_limits(last, SHORT_CLOCK);
        if (player_replay(player, &incident->dialogue, &incident->objection))
            return true;
        *last = asked;
        if (!player->habits.obeys_stop || step_number(last, "depth") > 1)
            return false;
    }
    return player_replay(player, &incident->dialogue, &incident->objection) != NULL;
}

static bool is_confirmed(Player *player, Incident *incident) {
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
        return repeats_in_time(player, incident, kind == OBJECT_LATE ? LATE_REPEATS : 1);
    return standard != TWIN || twin_differs(player, incident);
}

Finding *match_report(Match *match, const Dialogue *dialogue, const Objection *objection, char *id,
                      char *summary, char *detail) {
    const Law law = objection->law ? objection->law : objection_row(objection->kind)->law;
    const Step *search = dialogue_search_before(dialogue, dialogue->count);
    Finding finding = {.id = id,
                       .kind = KIND_SEARCH,
                       .topic = ASK_BEST_MOVE,
                       .rule = copy_string(law_article(law)),
                       .summary = summary,
                       .detail = detail,
                       .witness.start = arb_start_position(),
                       .conversation = dialogue_write(dialogue, match->player.subject),
                       .focus = *objection->actual ? copy_string(objection->actual) : NULL};
    if (search)
        case_copy(&finding.witness, &search->game);
    finding.pieces_before = count_pieces(&finding.witness.start);
    finding.plies_before = finding.witness.length;
    if (!finding_list_find(&match->report->findings, id))
        return finding_list_add(&match->report->findings, &finding);
    finding_free(&finding);
    return NULL;
}

static bool may_follow_from_moves(ObjectionKind kind) {
    static const ObjectionKind kinds[] = {
        OBJECT_CRASH,           OBJECT_NO_ANSWER,  OBJECT_ILLEGAL_MOVE,   OBJECT_NO_MOVE,
        OBJECT_NOTATION,        OBJECT_PV_ILLEGAL, OBJECT_PONDER_ILLEGAL, OBJECT_MATE_FALSE,
        OBJECT_MATE_PV_DIFFERS, OBJECT_FALSE_CLAIM};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i] == kind)
            return true;
    return false;
}

static void report(Match *match, const Incident *incident) {
    const Objection *objection = &incident->objection;
    const ObjectionRow *row = objection_row(objection->kind);
    Text id = {0}, summary = {0};
    text_printf(&id, "search.%s", row->id);
    text_add(&summary, row->summary);
    bool is_advice = !forfeits(objection), has_circumstances = false;
    bool is_derivative = may_follow_from_moves(objection->kind);
    for (Aspect aspect = 0; aspect < ASPECTS; aspect++) {
        const Circumstance *circumstance = incident->circumstances.of[aspect];
        if (!circumstance)
            continue;
        text_printf(&id, ".%s", circumstance->id);
        text_printf(&summary, "%s %s", has_circumstances ? "," : "", circumstance->words);
        is_advice |= circumstance->scope == OUTSIDE_GAMES;
        is_derivative &= circumstance->scope == OF_ANY_FAULT;
        has_circumstances = true;
    }
    if (objection->variety && !has_circumstances)
        text_printf(&id, ".%s", objection->variety);
    if (objection->words)
        text_printf(&summary, " %s", objection->words);
    Finding *finding = match_report(match, &incident->dialogue, objection, text_take(&id),
                                    text_take(&summary), copy_string(objection->detail));
    if (finding && is_advice)
        finding->severity = SEVERITY_ADVICE;
    if (finding && is_derivative)
        string_list_add(&match->report->derivative, finding->id);
}

static void note_unrepeated(Match *match, const Incident *incident) {
    const Objection *objection = &incident->objection;
    /* A slow answer that does not come again was the machine's doing. */
    if (!forfeits(objection) || objection->kind == OBJECT_LATE ||
        objection->kind == OBJECT_NO_ANSWER)
        return;
    char fen[ARB_FEN_SIZE];
    const Step *last = dialogue_last(&incident->dialogue);
    const arb_position end = last->is_search ? case_end(&last->game) : arb_start_position();
    string_list_printf(&match->report->notes,
                       "once, and not when asked again, its search %s (%s), after '%s%s' in %s",
                       objection_row(objection->kind)->summary, objection->detail,
                       last->is_search ? "go " : "", last->text, arb_fen_write(&end, fen));
}

static void settle(Match *match, Incident *incident) {
    Player *player = &match->player;
    const Pace pace = player->pace;
    const ObjectionKind kind = incident->objection.kind;
    player->pace =
        kind == OBJECT_NO_ANSWER || objection_row(kind)->standard == TIMED ? PACE_HURRIED : pace;
    if (kind == OBJECT_LATE)
        player_gauge_machine(player);
    const bool repeats = shrink_incident(match, incident);
    player->slowdown = 1;
    player->pace = PACE_USUAL;
    if (repeats && forfeits(&incident->objection))
        incident->circumstances =
            circumstances_of(player, &incident->dialogue, &incident->objection);
    if (!repeats)
        note_unrepeated(match, incident);
    else if (!is_explained(match, &incident->dialogue, &incident->objection))
        incident->is_reported = is_confirmed(player, incident);
    player->pace = pace;
    if (incident->is_reported)
        report(match, incident);
}

void settle_incidents(Match *match, bool advice) {
    for (size_t i = 0; i < match->incident_count; i++) {
        Incident *incident = &match->incidents[i];
        if (incident->is_settled || (!advice && !forfeits(&incident->objection)))
            continue;
        if (!is_explained(match, &incident->dialogue, &incident->objection)) {
            if (player_must_stop(&match->player,
                                 advice ? match->plan->advice_until : match->plan->give_up_at))
                continue;
            settle(match, incident);
        }
        incident->is_settled = true;
    }
}
