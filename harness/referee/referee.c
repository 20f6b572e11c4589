#include "harness/referee/match.h"

#include "harness/support/system.h"

#include <stdlib.h>

bool match_is_over(const Match *match) {
    return match->silences >= MOST_SILENCES || player_must_stop(&match->player, match->deadline);
}

void match_begin_grace(Match *match) {
    match->give_up_at = match->plan->grace > 0 ? seconds_now() + match->plan->grace : 0;
}

static bool begin(Match *match, Subject *subject) {
    player_init(&match->player, subject);
    match->player.is_called_off = match->plan->is_called_off;
    match->report->has_search = meet_search(match);
    match->player.pace = match->plan->is_repeatable ? PACE_PATIENT : PACE_USUAL;
    if (!match->report->has_search && !match->player.cannot_start)
        string_list_add(&match->report->notes,
                        "it has no search to referee: 'go' brought no move within a second");
    return match->report->has_search;
}

static void finish(Match *match) {
    size_t unsettled = 0;
    for (size_t i = 0; i < match->incident_count; i++) {
        unsettled += !match->incidents[i].is_settled;
        dialogue_free(&match->incidents[i].dialogue);
    }
    match->report->is_settled &= unsettled == 0 && !match->player.cannot_start;
    if (unsettled > 0)
        string_list_printf(&match->report->notes,
                           "there was no time to confirm %zu more objection%s to its search",
                           unsettled, unsettled == 1 ? "" : "s");
    if (match->player.cannot_start)
        string_list_printf(&match->report->notes, "the referee had to stop: %s %s",
                           match->player.outcome.failure, match->player.outcome.words);
    free(match->incidents);
    player_restart(&match->player);
    player_free(&match->player);
}

static void forget_incidents(Match *match, size_t first) {
    for (; match->incident_count > first; match->incident_count--)
        dialogue_free(&match->incidents[match->incident_count - 1].dialogue);
}

/* False if a search of it could not be put. A limit explains whatever goes wrong beyond it. */
static bool replay(Match *match, const Dialogue *dialogue) {
    Player *player = &match->player;
    const size_t first = match->incident_count;
    const Pace pace = player->pace;
    bool was_put = true;
    player_restart(player);
    player->pace = PACE_USUAL;
    for (size_t i = 0; i < dialogue->count && (i == 0 || !player->is_gone); i++)
        was_put &= match_take(match, &dialogue->steps[i]);
    player->pace = pace;
    const Step *last = dialogue_last(dialogue);
    if (last->is_search && assessment_forfeit(&player->assessment) && climb_ladders(match, last))
        forget_incidents(match, first);
    return was_put;
}

static void look_for_incidents(Match *match) {
    if (match->plan->replay_count > 0)
        player_restart(&match->player);
    put_probes(match, false);
    match->report->has_put_first_round = !match_is_over(match);
    put_options_at_bounds(match);
    match->deadline = match->plan->deadline;
    put_probes(match, true);
    play_games(match);
}

void referee_run(Subject *subject, const RefereePlan *plan, SearchReport *report) {
    Match match = {.plan = plan, .report = report, .deadline = plan->probes_until};
    if (begin(&match, subject)) {
        if (plan->only_replays)
            forget_incidents(&match, 0);
        report->is_settled = true;
        for (size_t i = 0; i < plan->replay_count; i++)
            report->is_settled &= replay(&match, &plan->replays[i]);
        if (!plan->only_replays)
            look_for_incidents(&match);
        report->summary.searches = match.player.searches;
        settle_incidents(&match);
    }
    finish(&match);
}

void search_report_free(SearchReport *report) {
    finding_list_free(&report->findings);
    string_list_free(&report->notes);
    string_list_free(&report->derivative);
    *report = (SearchReport){0};
}
