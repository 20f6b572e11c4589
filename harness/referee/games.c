/* Games in which the engine plays both sides with its tables warm. */
#include "harness/referee/match.h"

#include "harness/cases/generate/playout.h"
#include "harness/referee/truth.h"
#include "harness/rules/history.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <arbiter/position.h>

enum { MOST_SEARCHES_A_GAME = 120, LONGEST_OPENING = 90, BLUNDER_ODDS = 12, MOST_NODES = 2000 };
enum { MOST_STEPS_BEFORE_A_GAME = 200 };

static void push(arb_game *played, Case *game, arb_move move) {
    if (!arb_game_play_legal(played, move, NULL))
        out_of_memory();
    case_push(game, move);
}

/* Random moves give lopsided games, which soon reach mates and endings. */
static void open_game(const Match *match, uint64_t index, Random *random, Case *game) {
    const bool chess960 = match->player.subject->chess960 && index % 4 == 3;
    const arb_position start = chess960 ? arb_chess960_position((unsigned)random_below(random, 960))
                                        : arb_start_position();
    const Taste taste = {.special = 2, .capture = 20, .develop = 6, .thrifty = true};
    case_reset(game, &start);
    play_on(game, random, &taste,
            (size_t)random_between(random, 2, index % 2 ? LONGEST_OPENING : 8));
}

/* A count of nodes breaks off an iteration anywhere, as a clock does, and yet repeats. */
static Step next_search(const Match *match, const Case *game, Random *random) {
    const Habits *habits = &match->player.habits;
    Step step = search_step(game, habits->plain);
    if (habits->obeys_nodes && random_one_in(random, 3))
        step_set_limits(&step,
                        command_step("nodes %d", random_between(random, 2, MOST_NODES)).text);
    return step;
}

/* The shallowest search trusts any entry of a warm table, even one for another position. An xboard
 * engine would have to begin a new game for it. */
static void digress(Match *match, const Case *game, Random *random) {
    const Player *player = &match->player;
    if (!player->habits.obeys_depth || player->setting.is_xboard || game->length < 2)
        return;
    Step step = search_step(&(Case){0}, "depth 1");
    case_copy(&step.game, game);
    step.game.length = (size_t)random_below(random, (int)game->length - 1);
    play_on(&step.game, random, &(Taste){.capture = 2}, 3);
    arb_game *played = game_of(&step.game, arb_bitboard());
    if (arb_game_status(played) == ARB_ONGOING && step.game.length <= game->length)
        match_take(match, &step);
    arb_game_free(played);
    case_free(&step.game);
}

typedef struct {
    double deadline;
    uint64_t searches_left;
} Allowance;

static bool is_spent(const Match *match, const Allowance *allowance) {
    return allowance->searches_left == 0 || match->silences >= MOST_SILENCES ||
           player_must_stop(&match->player, allowance->deadline);
}

/* As in a match, a process plays one game after another, but only while its dialogue is short
 * enough to play again. Every other process has a small table. */
static void begin_game(Match *match, uint64_t *processes) {
    Player *player = &match->player;
    const Step new_game = command_step("ucinewgame");
    if (*processes > 0 && !player->is_gone && player->said.count < MOST_STEPS_BEFORE_A_GAME) {
        match_take(match, &new_game);
        return;
    }
    player_restart(player);
    if ((*processes)++ % 2 == 0)
        use_small_table(match);
}

static void play_game(Match *match, uint64_t index, Allowance *allowance) {
    Player *player = &match->player;
    Random random = random_stream(match->plan->seed, index);
    Case game = {0};
    open_game(match, index, &random, &game);
    arb_game *played = game_of(&game, arb_bitboard());
    const uint64_t safe_plies = match->report->summary.safe[SAFE_PLIES];
    allowance->searches_left--;
    for (int i = 0; i < MOST_SEARCHES_A_GAME && !is_spent(match, allowance) &&
                    arb_game_status(played) == ARB_ONGOING && !draw_at(played) &&
                    (!safe_plies || game.length < safe_plies);
         i++) {
        const Step step = next_search(match, &game, &random);
        allowance->searches_left--;
        if (!match_take(match, &step) || !player->assessment.best || player->is_gone)
            break;
        arb_move_list legal;
        arb_legal_moves(arb_game_state(played), &legal);
        push(played, &game,
             random_one_in(&random, BLUNDER_ODDS)
                 ? legal.moves[random_below(&random, (int)legal.count)]
                 : player->assessment.best);
        digress(match, &game, &random);
    }
    arb_game_free(played);
    case_free(&game);
}

void play_games(Match *match) {
    const RefereePlan *plan = match->plan;
    Allowance allowance = {plan->game_seconds > 0 ? seconds_now() + plan->game_seconds : 0,
                           plan->game_searches ? plan->game_searches : UINT64_MAX};
    if (plan->games_fill_time && allowance.deadline < plan->deadline)
        allowance.deadline = plan->deadline;
    match->player.takes_leads = true;
    for (uint64_t processes = 0; !is_spent(match, &allowance);) {
        begin_game(match, &processes);
        play_game(match, match->report->summary.games++, &allowance);
    }
    match->player.takes_leads = false;
}
