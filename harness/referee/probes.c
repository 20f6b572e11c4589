/* Putting the probes of probes.def, and the engine's options at their bounds. */
#include "harness/cases/generate/extremes.h"
#include "harness/referee/match.h"

#include "harness/rules/history.h"
#include "harness/subjects/uci_engine.h"
#include "harness/support/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *text;
    bool is_put_once, needs_fresh_tables, follows_ladders;
} Probe;

static const Probe probes[] = {
#define PROBE(words) {.text = (words)},
#define FRESH(words) {.text = (words), .needs_fresh_tables = true},
#define ONCE(words) {.text = (words), .is_put_once = true},
#define AFTER_LADDERS(words) {.text = (words), .is_put_once = true, .follows_ladders = true},
#include "harness/referee/probes.def"
};

enum { LAST_QUIET_PLY = 149, MOST_OPTIONS = 16 };

static const UciEngine *uci_engine_of(const Match *match) {
    const Subject *subject = match->player.subject;
    return subject->spec.kind == SUBJECT_UCI ? (const UciEngine *)subject : NULL;
}

/* Gives the step a limit that the engine keeps to. False if it would not be a fair test. */
static bool adapt(const Match *match, Step *step) {
    const Habits *habits = &match->player.habits;
    const UciEngine *engine = uci_engine_of(match);
    if (step_has(step, "Ponder"))
        return engine && uci_option(engine, "Ponder");
    if (!step->is_search)
        return true;
    if (step_has(step, "searchmoves"))
        return habits->obeys_depth;
    if (!*step->text || (step_has(step, "depth") && !habits->obeys_depth))
        step_set_limits(step, habits->plain);
    return subject_can_start(match->player.subject, &step->game) &&
           (habits->obeys_nodes || !step_has(step, "nodes")) &&
           (habits->obeys_movetime || !step_has(step, "movetime")) &&
           !(habits->ignores_stop && step->then);
}

static bool is_game_over(const Player *player, const Step *step) {
    arb_game *game = game_of(&step->game, arb_bitboard());
    const bool is_over = may_stay_silent(game, player->setting.is_xboard);
    arb_game_free(game);
    return is_over;
}

/* False if the protocol has no way to put it. */
static bool put(Match *match, const Dialogue *dialogue, bool needs_fresh_tables) {
    Player *player = &match->player;
    const Step new_game = command_step("ucinewgame");
    const Pace pace = player->pace;
    if (player->is_gone && dialogue->steps[0].is_search)
        use_small_table(match);
    else if (!player->is_gone && needs_fresh_tables)
        match_take(match, &new_game);
    bool was_put = true;
    for (size_t i = 0; i < dialogue->count && was_put && (i == 0 || !player->is_gone); i++) {
        const Step *step = &dialogue->steps[i];
        player->pace = step->is_search && is_game_over(player, step) ? PACE_HURRIED
                       : step->then || !step->is_search              ? PACE_USUAL
                                                                     : pace;
        was_put = match_take(match, step);
    }
    player->pace = pace;
    player->habits.ignores_stop |=
        assessment_find(&player->assessment, OBJECT_STOP_IGNORED) != NULL;
    return was_put;
}

/* False if it starts a game from the start position, which has no twin for Black. */
static bool swap_colors(Dialogue *dialogue) {
    for (size_t i = 0; i < dialogue->count; i++) {
        Step *step = &dialogue->steps[i];
        if (step->is_search && case_is_from_start(&step->game))
            return false;
        if (step->is_search)
            step_swap_colors(step);
    }
    return true;
}

static void put_probe(Match *match, const Probe *probe, bool swapped) {
    Dialogue dialogue = {0};
    Text problem = {0};
    bool is_fair = dialogue_read(probe->text, &dialogue, &problem);
    if (!is_fair)
        string_list_printf(&match->report->notes, "a probe cannot be read: %s",
                           text_string(&problem));
    for (size_t i = 0; i < dialogue.count; i++)
        is_fair &= adapt(match, &dialogue.steps[i]);
    is_fair = is_fair && (!swapped || (!probe->is_put_once && swap_colors(&dialogue)));
    const bool is_due = is_fair && !match_is_over(match);
    is_fair = is_due ? put(match, &dialogue, probe->needs_fresh_tables) : is_fair;
    match->report->summary.probes += is_fair;
    match->report->summary.probes_put += is_fair && is_due;
    dialogue_free(&dialogue);
    text_free(&problem);
}

/* The longest run of quiet moves that a game can have, as an interface would send it. */
static void put_quiet_game(Match *match) {
    Dialogue dialogue = {0};
    const Step step = search_step(&(Case){0}, match->player.habits.plain);
    play_calmly(&dialogue_add(&dialogue, &step)->game, LAST_QUIET_PLY, LAST_QUIET_PLY);
    if (match->report->summary.safe[SAFE_PLIES] >= LAST_QUIET_PLY && !match_is_over(match))
        put(match, &dialogue, false);
    dialogue_free(&dialogue);
}

void put_probes(Match *match, bool swapped) {
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        const bool climbs = probes[i].follows_ladders && !swapped;
        if (climbs)
            climb_ladders(match, NULL);
        put_probe(match, &probes[i], swapped);
        if (climbs)
            player_restart(&match->player);
    }
    if (!swapped)
        put_quiet_game(match);
}

/* The greatest value is left out where it could use up the machine. */
static bool may_be_greatest(const UciOption *option) {
    static const char *const costly[] = {"hash",   "cache", "mem",  "size", "table",  "mb",
                                         "thread", "cpu",   "core", "proc", "worker", "batch"};
    char name[sizeof option->name];
    for (size_t i = 0; i < sizeof name; i++)
        name[i] = (char)tolower((unsigned char)option->name[i]);
    for (size_t i = 0; i < COUNT_OF(costly); i++)
        if (strstr(name, costly[i]))
            return option->max <= (i < 6 ? 128 : 4);
    return true;
}

static void put_option(Match *match, const UciOption *option, long long value) {
    char *text = format_string("setoption name %s value %lld; position fen 6k1/5pp1/7p/8/8/7P/"
                               "1R3PP1/6K1 w - - 1 30; go depth 2",
                               option->name, value);
    put_probe(match, &(Probe){.text = text}, false);
    free(text);
    const Step set_back =
        command_step("setoption name %s value %s", option->name, option->default_value);
    if (!match->player.is_gone && !match_is_over(match))
        match_take(match, &set_back);
}

/* Only numbers are set: a switch or a path may make an engine write files or go online. */
void put_options_at_bounds(Match *match) {
    const UciEngine *engine = uci_engine_of(match);
    size_t options_put = 0;
    for (size_t i = 0; engine && i < engine->option_count && options_put < MOST_OPTIONS; i++) {
        const UciOption *option = &engine->options[i];
        if (strcmp(option->type, "spin") != 0 || option->min >= option->max ||
            strchr(option->name, ';') || match_is_over(match))
            continue;
        options_put++;
        put_option(match, option, option->min);
        if (may_be_greatest(option))
            put_option(match, option, option->max);
    }
}
