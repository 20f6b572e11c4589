/* Shrinking a dialogue: a table of passes, and one test, that the objection shows again in a
 * fresh process. The passes that tell most about the cause come first. */
#include "harness/referee/match.h"

#include "harness/rules/board.h"
#include "harness/support/memory.h"

#include <string.h>

/* In processes started. A try that has to sit out a silence counts as several. */
enum { TRIES_FOR_A_FORFEIT = 90, TRIES_FOR_ADVICE = 8, TRIES_A_WAIT = 12, TRIES_TO_REPEAT = 3 };
enum { STEPS_BEFORE_A_WAIT = 2, FEW_STEPS = 2 };

typedef struct {
    Match *match;
    Incident *incident;
    Dialogue trial;
    int tries_left;
    bool keeps_circumstances;
} Shrinker;

static bool can_try(const Shrinker *shrinker) {
    return shrinker->tries_left > 0 &&
           !player_must_stop(&shrinker->match->player, shrinker->match->give_up_at);
}

/* Starts a trial as a copy of the best so far, and gives its last step. */
static Step *begin_trial(Shrinker *shrinker) {
    dialogue_copy(&shrinker->trial, &shrinker->incident->dialogue);
    return dialogue_last(&shrinker->trial);
}

static const Step *last_step(const Shrinker *shrinker) {
    return dialogue_last(&shrinker->incident->dialogue);
}

static bool changes_circumstances(const Shrinker *shrinker) {
    const Player *player = &shrinker->match->player;
    const Incident *incident = shrinker->incident;
    const Circumstances before =
        circumstances_of(player, &incident->dialogue, &incident->objection);
    const Circumstances after = circumstances_of(player, &shrinker->trial, &incident->objection);
    return memcmp(&before, &after, sizeof before) != 0;
}

/* If the trial still fails, it is the best so far. */
static bool accept(Shrinker *shrinker) {
    Player *player = &shrinker->match->player;
    Incident *incident = shrinker->incident;
    if (!can_try(shrinker) || (shrinker->keeps_circumstances && changes_circumstances(shrinker)))
        return false;
    const Objection *objection = player_replay(player, &shrinker->trial, &incident->objection);
    const bool waited = player->outcome.reply == REPLY_HUNG || player->outcome.ran_over ||
                        incident->objection.kind == OBJECT_LATE;
    shrinker->tries_left -= waited ? TRIES_A_WAIT : 1;
    if (objection) {
        incident->objection = *objection;
        dialogue_copy(&incident->dialogue, &player->said);
    }
    return objection != NULL;
}

/* The last step alone, then twice as many each time. */
static bool find_ending(Shrinker *shrinker) {
    const size_t count = shrinker->incident->dialogue.count;
    const bool forfeits = objection_row(shrinker->incident->objection.kind)->standard == FORFEITS;
    int whole_tries = forfeits ? TRIES_TO_REPEAT : 1;
    /* A wait that depends on a long past is the machine's doing. A process's first search may be
     * slow, so one that is late keeps those before it. */
    const ObjectionKind kind = shrinker->incident->objection.kind;
    const bool is_timed = kind == OBJECT_LATE || objection_row(kind)->standard == TIMED;
    const bool has_one_try = is_timed || kind == OBJECT_MATE_FALSE;
    for (size_t kept = is_timed ? STEPS_BEFORE_A_WAIT : 1; whole_tries > 0 && can_try(shrinker);
         kept *= 2) {
        begin_trial(shrinker);
        dialogue_remove(&shrinker->trial, 0, kept < count ? count - kept : 0);
        if (accept(shrinker))
            return true;
        whole_tries = has_one_try ? 0 : whole_tries - (kept >= count);
    }
    return false;
}

static void drop_steps(Shrinker *shrinker) {
    const Dialogue *best = &shrinker->incident->dialogue;
    if (shrinker->incident->objection.kind == OBJECT_LATE)
        return;
    const int reserve = shrinker->tries_left / 4; /* for the other passes */
    for (size_t size = best->count / 2; size > 0; size = size > 1 ? (size + 1) / 2 : 0)
        for (size_t end = best->count - 1; end > 0 && shrinker->tries_left > reserve;) {
            const size_t first = end > size ? end - size : 0;
            begin_trial(shrinker);
            dialogue_remove(&shrinker->trial, first, end - first);
            if (shrinker->trial.count > 1 || size == 1)
                accept(shrinker);
            end = first < best->count ? first : best->count - 1;
        }
}

static void write_plainly(Shrinker *shrinker) {
    if (last_step(shrinker)->style != WRITTEN_PLAINLY) {
        begin_trial(shrinker)->style = WRITTEN_PLAINLY;
        accept(shrinker);
    }
}

static bool try_limits(Shrinker *shrinker, const char *limits, unsigned then) {
    if (strcmp(last_step(shrinker)->text, limits) == 0 && last_step(shrinker)->then == then)
        return true;
    Step *step = begin_trial(shrinker);
    step_set_limits(step, limits);
    step->then = then;
    return accept(shrinker);
}

static void simplify_limits(Shrinker *shrinker) {
    const Step *last = last_step(shrinker);
    const bool is_late = shrinker->incident->objection.kind == OBJECT_LATE;
    const bool has_clock = step_clock(last) > 1 && !last->then,
               was_asked = last->then & THEN_ISREADY;
    if (!is_late && try_limits(shrinker, shrinker->match->player.habits.plain, 0))
        return;
    if (has_clock)
        try_limits(shrinker, SHORT_CLOCK, 0);
    if (was_asked)
        try_limits(shrinker, "infinite", THEN_WAIT | THEN_STOP);
}

static bool try_position(Shrinker *shrinker, const arb_position *position) {
    const Case *game = &last_step(shrinker)->game;
    if (game->length == 0 && memcmp(&game->start, position, sizeof *position) == 0)
        return true;
    Step *step = begin_trial(shrinker);
    if (case_end(&step->game).turn != position->turn)
        step_swap_colors(step);
    case_reset(&step->game, position);
    return accept(shrinker);
}

static void use_ordinary_position(Shrinker *shrinker) {
    const arb_position white = ordinary_position(ARB_WHITE), black = ordinary_position(ARB_BLACK);
    const bool is_black = case_end(&last_step(shrinker)->game).turn == ARB_BLACK;
    if (!try_position(shrinker, &white) && is_black)
        try_position(shrinker, &black);
}

/* Sets up by FEN what the first moves led to: all of them, or else as many as it can. */
static void drop_moves(Shrinker *shrinker) {
    for (size_t dropped = last_step(shrinker)->game.length; dropped > 0 && can_try(shrinker);) {
        Case *game = &begin_trial(shrinker)->game;
        game->start = case_position_at(game, dropped);
        game->length -= dropped;
        memmove(game->moves, game->moves + dropped, game->length * sizeof *game->moves);
        const size_t left = game->length;
        if (!accept(shrinker) || dropped > left)
            dropped = dropped / 2 < last_step(shrinker)->game.length ? dropped / 2 : 0;
    }
}

static void reset_clock(Shrinker *shrinker) {
    static const unsigned clocks[] = {0, ARB_FIFTY_MOVE_PLIES / 2, ARB_FIFTY_MOVE_PLIES};
    for (size_t i = 0; i < COUNT_OF(clocks); i++)
        if (last_step(shrinker)->game.start.halfmove_clock > clocks[i]) {
            begin_trial(shrinker)->game.start.halfmove_clock = clocks[i];
            accept(shrinker);
        }
}

static bool is_playable(const Case *game) {
    arb_state state;
    if (!arb_load(&state, arb_bitboard(), &game->start, NULL) ||
        !arb_is_ordinary(&game->start, NULL))
        return false;
    for (size_t ply = 0; ply < game->length; ply++) {
        if (!arb_is_legal(&state, game->moves[ply]))
            return false;
        arb_play(&state, game->moves[ply], &state);
    }
    return true;
}

static bool has_time_to_spare(const Match *match) {
    const double reserve = match->plan->grace * 3 / 4;
    return !match_is_over(match) && !player_must_stop(&match->player, match->give_up_at - reserve);
}

/* This explains nothing more, so it leaves the time to the incidents that are still waiting. */
static void drop_pieces(Shrinker *shrinker) {
    const ObjectionKind kind = shrinker->incident->objection.kind;
    if (kind == OBJECT_LATE || kind == OBJECT_NO_ANSWER)
        return;
    shrinker->keeps_circumstances = true;
    for (arb_square square = 0; square < 64 && shrinker->incident->dialogue.count == 1 &&
                                has_time_to_spare(shrinker->match);
         square++) {
        Case *game = &begin_trial(shrinker)->game;
        if (!game->start.board[square])
            continue;
        remove_piece(&game->start, square);
        if (is_playable(game))
            accept(shrinker);
    }
}

static const struct {
    void (*run)(Shrinker *shrinker);
    bool needs_search, needs_fen, is_for_advice;
} passes[] = {
    {drop_steps, false, false, true},      {write_plainly, true, false, true},
    {simplify_limits, true, false, false}, {use_ordinary_position, true, true, false},
    {drop_moves, true, true, true},        {reset_clock, true, true, false},
    {drop_pieces, true, true, false},
};

bool shrink_incident(Match *match, Incident *incident) {
    const bool forfeits = objection_row(incident->objection.kind)->standard == FORFEITS;
    Shrinker shrinker = {match, incident, .tries_left = TRIES_FOR_A_FORFEIT};
    const bool repeats = find_ending(&shrinker);
    if (!forfeits)
        shrinker.tries_left = incident->dialogue.count > FEW_STEPS ? 2 * TRIES_FOR_ADVICE
                              : match_is_over(match)               ? 0
                                                                   : TRIES_FOR_ADVICE;
    for (size_t i = 0; i < COUNT_OF(passes) && repeats; i++)
        if ((forfeits || passes[i].is_for_advice) &&
            (!passes[i].needs_search || last_step(&shrinker)->is_search) &&
            (!passes[i].needs_fen || match->player.subject->loads_fen))
            passes[i].run(&shrinker);
    dialogue_free(&shrinker.trial);
    return repeats;
}
