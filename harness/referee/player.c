#include "harness/referee/player.h"

#include "harness/support/system.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

/* All in seconds, on an idle machine. A process's first search may also have to load tables. */
static const double LAG = 0.15, FIRST_SEARCH_LAG = 0.6, GAUGE_SECONDS = 0.03;
static const Patience patience_at[] = {
    [PACE_GLANCE] = {0.25, 0.1}, [PACE_HURRIED] = {0.25, 0.2}, [PACE_USUAL] = {0.7, 0.5}};

enum { MOST_STARTS = 3 };

void player_init(Player *player, Subject *subject) {
    *player =
        (Player){.subject = subject, .pace = PACE_USUAL, .slowdown = 1, .load = 1, .is_gone = true};
    snprintf(player->habits.plain, sizeof player->habits.plain, "depth 1");
}

void player_free(Player *player) {
    dialogue_free(&player->said);
    outcome_free(&player->outcome);
}

void player_restart(Player *player) {
    subject_restart(player->subject);
    player->is_gone = true;
}

static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double gauge_slowdown(void) {
    const double started = seconds_now(), until = thread_seconds() + GAUGE_SECONDS;
    while (thread_seconds() < until)
        continue;
    return fmax(1, (seconds_now() - started) / GAUGE_SECONDS);
}

static void begin_process(Player *player) {
    dialogue_remove(&player->said, 0, player->said.count);
    player->is_gone = player->has_searched = false;
    player->setting = (Setting){.is_xboard = player->subject->spec.kind == SUBJECT_XBOARD,
                                .castling = player->subject->spelling.castling,
                                .is_fresh = true};
}

static Patience patience_for(const Player *player, const Step *step) {
    const double timeout = player->subject->spec.timeout;
    Patience patience = {timeout / 2, step_clock(step) < 0 ? timeout / 2 : timeout};
    const double load =
        player->pace == PACE_USUAL ? fmax(player->load, player->slowdown) : player->slowdown;
    if (player->pace != PACE_PATIENT)
        patience = (Patience){fmin(timeout, patience_at[player->pace].search * load),
                              fmin(timeout, patience_at[player->pace].reply * player->slowdown)};
    if (seconds_allowed(step, 0) > 0 && player->pace != PACE_GLANCE)
        patience.search = seconds_allowed(step, player->setting.lag);
    return patience;
}

static void note_step(Player *player, const Step *step) {
    const Outcome *outcome = &player->outcome;
    Setting *setting = &player->setting;
    player->is_gone = outcome->reply != REPLY_OK || step->then & THEN_QUIT ||
                      strcmp(step->text, "quit") == 0 || strcmp(step->text, "uci") == 0;
    player->cannot_start = outcome->reply >= REPLY_INTERRUPTED;
    if (outcome->ran_over && player->pace == PACE_USUAL && seconds_allowed(step, 0) == 0)
        player->load = gauge_slowdown();
    player->has_searched |= step->is_search;
    player->habits.gives_scores |= player->assessment.last.has_score;
    player->searches += step->is_search;
    player->habits.obeys_stop |=
        step->then & THEN_STOP && outcome->has_answered && !outcome->ended_early;
    if (step->is_search) {
        setting->is_fresh = false;
        memcpy(setting->last_best, outcome->best, sizeof setting->last_best);
    }
    setting->is_fresh |= strcmp(step->text, "ucinewgame") == 0;
    setting->is_tuned |= starts_with(step->text, "setoption") && !step_has(step, "Hash") &&
                         !step_has(step, "Ponder");
}

bool player_take(Player *player, const Step *step) {
    if (player->is_gone)
        begin_process(player);
    player->setting.takes_leads = player->takes_leads;
    player->setting.obeys_nodes = player->habits.obeys_nodes;
    player->setting.gives_scores = player->habits.gives_scores;
    player->setting.lag = player->slowdown * (player->has_searched ? LAG : FIRST_SEARCH_LAG);
    int starts = 0;
    do
        step_take(player->subject, step, patience_for(player, step), &player->outcome);
    while (player->outcome.reply == REPLY_UNAVAILABLE && ++starts < MOST_STARTS);
    judge_step(step, &player->outcome, &player->setting, &player->assessment);
    if (player->outcome.reply == REPLY_UNSUPPORTED)
        return false;
    dialogue_add(&player->said, step);
    note_step(player, step);
    return !player->cannot_start;
}

bool objections_are_alike(const Objection *a, const Objection *b) {
    return a->kind == b->kind &&
           (a->kind == OBJECT_ILLEGAL_MOVE || !a->variety || strcmp(a->variety, b->variety) == 0);
}

const Objection *player_replay(Player *player, const Dialogue *dialogue, const Objection *like) {
    player_restart(player);
    player->takes_leads = false;
    for (size_t i = 0; i < dialogue->count; i++) {
        player_take(player, &dialogue->steps[i]);
        const Objection *objection = assessment_find(&player->assessment, like->kind);
        if (objection && objections_are_alike(objection, like))
            return objection;
        if (player->is_gone)
            break;
    }
    return NULL;
}

bool player_must_stop(const Player *player, double deadline) {
    return player->cannot_start || interrupted() ||
           (player->is_called_off && *player->is_called_off) ||
           (deadline > 0 && seconds_now() >= deadline);
}
