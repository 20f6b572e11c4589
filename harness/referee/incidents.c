/* Which objections are worth keeping, and the order in which they are looked into. */
#include "harness/referee/match.h"

#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <string.h>

/* Of one kind: forfeits in different circumstances, and advice in case the first does not repeat.
 */
enum { MOST_FORFEITS_KEPT = 8, MOST_ADVICE_KEPT = 2 };
enum { TURNS = 4 };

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
    match->silences += assessment_find(assessment, OBJECT_NO_ANSWER) && match->player.is_gone;
}

bool match_take(Match *match, const Step *step) {
    const bool was_put = player_take(&match->player, step);
    match_note(match);
    return was_put;
}

/* What the engine printed proves these, whatever the machine was doing. */
static bool is_self_evident(const Incident *incident) {
    const Objection *objection = &incident->objection;
    const Step *last = dialogue_last(&incident->dialogue);
    const bool is_timed = last->then || seconds_allowed(last, 0) > 0;
    if (objection->kind == OBJECT_CRASH)
        return !is_timed && strcmp(objection->actual, "SIGKILL") != 0;
    return !is_timed &&
           (objection->kind == OBJECT_ILLEGAL_MOVE || objection->kind == OBJECT_NO_MOVE);
}

static bool has_reported(const Match *match, ObjectionKind kind) {
    for (size_t i = 0; i < match->incident_count; i++)
        if (match->incidents[i].is_reported && match->incidents[i].objection.kind == kind)
            return true;
    return false;
}

/* A forfeit that no replay shows is reported as it was seen, unless the clock had a part in it. */
static void report_unrepeated(Match *match, Incident *incident, bool was_tried) {
    static const Circumstance by_chance = {BY_PAST, OF_ANY_FAULT, "unrepeatable", NULL,
                                           "now and then: the same commands did not show it again"},
                              unexplained = {
                                  BY_PAST, OF_ANY_FAULT, "unexplained", NULL,
                                  "after these commands, which there was no time to shrink"};
    const Circumstance *command = incident->circumstances.of[BY_COMMAND];
    if (!is_self_evident(incident) || has_reported(match, incident->objection.kind) ||
        interrupted() || (command && command->scope == OUTSIDE_GAMES))
        return;
    incident->circumstances = (Circumstances){.of[BY_PAST] = was_tried ? &by_chance : &unexplained};
    incident->is_reported = true;
    report_incident(match, incident);
}

static bool takes_waiting(const Objection *objection) {
    return objection->kind == OBJECT_NO_ANSWER || objection->kind == OBJECT_LATE ||
           objection_row(objection->kind)->standard == TIMED;
}

static void settle(Match *match, Incident *incident) {
    Player *player = &match->player;
    const Pace pace = player->pace;
    player->pace = takes_waiting(&incident->objection) ? PACE_HURRIED : pace;
    player->slowdown = incident->objection.kind == OBJECT_LATE ? gauge_slowdown() : 1;
    incident->repeats = shrink_incident(match, incident);
    player->slowdown = 1;
    player->pace = PACE_USUAL;
    if (incident->repeats && forfeits(&incident->objection))
        incident->circumstances =
            circumstances_of(player, &incident->dialogue, &incident->objection);
    if (incident->repeats && !is_explained(match, &incident->dialogue, &incident->objection))
        incident->is_reported = confirm_incident(player, incident);
    player->pace = pace;
    if (incident->is_reported)
        report_incident(match, incident);
}

/* Forfeits come first and then the rest, each with those that need no waiting ahead: they
 * are quicker, and their witnesses repeat exactly. */
static int turn_of(const Incident *incident) {
    const Circumstance *command = incident->circumstances.of[BY_COMMAND];
    const bool is_advice =
        !forfeits(&incident->objection) || (command && command->scope == OUTSIDE_GAMES);
    return 2 * is_advice +
           (takes_waiting(&incident->objection) || dialogue_waits(&incident->dialogue));
}

void settle_incidents(Match *match) {
    for (int turn = 0; turn < TURNS; turn++) {
        if (turn % 2 == 0)
            match_begin_grace(match);
        for (size_t i = 0; i < match->incident_count; i++) {
            Incident *incident = &match->incidents[i];
            if (incident->is_settled || turn_of(incident) != turn)
                continue;
            incident->repeats = incident->is_settled =
                is_explained(match, &incident->dialogue, &incident->objection);
            if (incident->is_settled || player_must_stop(&match->player, match->give_up_at))
                continue;
            settle(match, incident);
            incident->is_settled =
                incident->repeats || !player_must_stop(&match->player, match->give_up_at);
        }
    }
    for (size_t i = 0; i < match->incident_count; i++)
        if (!match->incidents[i].repeats)
            report_unrepeated(match, &match->incidents[i], match->incidents[i].is_settled);
}
