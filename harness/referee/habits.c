/* Whether an engine searches at all, and which limit makes its searches small. */
#include "harness/referee/match.h"

#include "harness/subjects/uci_engine.h"

#include <arbiter/position.h>

#include <math.h>
#include <stdio.h>

/* An ordinary search goes as deep as a thousand nodes go in an opening. Three plies see what a
 * move leads to, and are asked of an engine that reports no nodes. */
enum { LEAST_DEPTH = 3, GREATEST_DEPTH = 8, MOST_NODES = 1000 };
static const double LONG_SEARCH_SECONDS = 0.3, SLOWDOWN_IN_A_GLANCE = 4;

static void set_plain(Match *match, const char *limits) {
    snprintf(match->player.habits.plain, sizeof match->player.habits.plain, "%.31s", limits);
}

/* An opening that is in no book. */
static void take_search(Match *match, const char *limits) {
    Dialogue opening = {0};
    Text problem = {0};
    dialogue_read("position startpos moves a2a3 h7h6 h2h3 a7a6; go", &opening, &problem);
    step_set_limits(opening.steps, limits);
    player_take(&match->player, opening.steps);
    dialogue_free(&opening);
}

/* A limit that it does not know may leave it silent, which is no fault. */
static bool keeps_to(Match *match, const char *limits) {
    Player *player = &match->player;
    const Outcome *outcome = &player->outcome;
    player->pace = PACE_HURRIED;
    take_search(match, limits);
    player->pace = PACE_USUAL;
    /* It may only have been slow. */
    if (outcome->ran_over && outcome->has_answered &&
        !assessment_find(&player->assessment, OBJECT_LIMIT_IGNORED))
        take_search(match, limits);
    if (outcome->reply != REPLY_HUNG)
        match_note(match);
    return outcome->has_answered && !outcome->ran_over &&
           !assessment_find(&player->assessment, OBJECT_LIMIT_IGNORED);
}

static void choose_depth(Match *match) {
    const Player *player = &match->player;
    for (int depth = 2; depth <= GREATEST_DEPTH; depth++) {
        char limits[32];
        snprintf(limits, sizeof limits, "depth %d", depth);
        if (!keeps_to(match, limits))
            return;
        const long long nodes = player->assessment.last.nodes;
        const bool is_slow =
            !match->plan->is_repeatable && player->outcome.seconds > LONG_SEARCH_SECONDS;
        if ((depth > 2 && is_slow) || (depth > LEAST_DEPTH && (nodes <= 0 || nodes > MOST_NODES)))
            return;
        set_plain(match, limits);
        if (depth >= LEAST_DEPTH && (nodes <= 0 || nodes > MOST_NODES / 2))
            return;
    }
}

static bool shows_a_search(const Player *player) {
    return player->assessment.best || player->outcome.lines.count > 0 ||
           assessment_find(&player->assessment, OBJECT_ILLEGAL_MOVE);
}

/* A program that counts may have no `go`, or a stub for it, so it gets under a second, unless the
 * machine is very busy. Any other engine has already searched, or it could not have been opened. */
static bool has_search(Match *match) {
    static const char *const limits[] = {"depth 1", "wtime 10 btime 10"};
    static const double shares[] = {1.5, 0.6}; /* of a glance */
    Player *player = &match->player;
    if (subject_answers(player->subject, ASK_BEST_MOVE))
        return true;
    const Case start = {.start = arb_start_position()};
    bool searches = false;
    const double slowdown = player->slowdown;
    player->pace = PACE_GLANCE;
    for (size_t i = 0; i < 2 && !searches; i++) {
        const Step step = search_step(&start, limits[i]);
        player->slowdown = shares[i] * fmax(1, slowdown / SLOWDOWN_IN_A_GLANCE);
        player_take(player, &step);
        searches = shows_a_search(player);
    }
    player->pace = PACE_USUAL;
    player->slowdown = slowdown;
    return searches;
}

/* A small table is quick to clear, and more positions meet in one entry. */
void use_small_table(Match *match) {
    const Step step = command_step("setoption name Hash value 1");
    if (match->player.habits.takes_small_table)
        match_take(match, &step);
}

static void try_small_table(Match *match) {
    Player *player = &match->player;
    const UciOption *hash = player->subject->spec.kind == SUBJECT_UCI
                                ? uci_option((const UciEngine *)player->subject, "Hash")
                                : NULL;
    player->habits.takes_small_table = hash && hash->min <= 1 && hash->max >= 1;
    use_small_table(match);
    player->habits.takes_small_table &= !player->is_gone && keeps_to(match, player->habits.plain) &&
                                        !assessment_forfeit(&player->assessment);
}

/* What was learnt of a UCI engine's FENs holds only for its counts. */
static void try_fens(Match *match) {
    Player *player = &match->player;
    if (player->subject->spec.kind != SUBJECT_UCI)
        return;
    player->subject->loads_fen = true;
    for (arb_color turn = ARB_WHITE; turn <= ARB_BLACK; turn++) {
        Step step = search_step(&(Case){0}, player->habits.plain);
        arb_fen_read("8/8/7k/3K4/3P4/8/8/8 w - - 0 1", ARB_STANDARD, &step.game.start, NULL, NULL);
        step.game.start.turn = (uint8_t)turn;
        player_take(player, &step);
        if (!assessment_find(&player->assessment, OBJECT_ILLEGAL_MOVE))
            return;
    }
    player->subject->loads_fen = false;
    string_list_add(
        &match->report->notes,
        "its search does not take 'position fen', so only games from the start were refereed");
}

bool meet_search(Match *match) {
    Habits *habits = &match->player.habits;
    match->player.slowdown = match->player.load = gauge_slowdown();
    if (!has_search(match))
        return false;
    habits->obeys_depth = keeps_to(match, "depth 1");
    if (habits->obeys_depth)
        choose_depth(match);
    habits->obeys_nodes = keeps_to(match, "nodes 1000");
    habits->obeys_movetime = keeps_to(match, "movetime 10");
    if (!habits->obeys_depth)
        set_plain(match, habits->obeys_nodes      ? "nodes 3000"
                         : habits->obeys_movetime ? "movetime 10"
                                                  : "wtime 300 btime 300");
    try_fens(match);
    try_small_table(match);
    match->player.slowdown = 1;
    return true;
}
