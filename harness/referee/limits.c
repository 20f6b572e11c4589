/* The extremes up to which a search is safe. The top rung of each ladder is tried and, if that
 * fails, the greatest that works is found by halving. */
#include "harness/explain/limits.h"
#include "harness/cases/generate/extremes.h"
#include "harness/referee/ladders.h"
#include "harness/referee/match.h"

#include "harness/referee/truth.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <stdlib.h>

enum { CALM_CLOCK = 88 };

typedef struct {
    Match *match;
    const Ladder *ladder;
    Case long_game;
    PositionStyle style;
    const char *limits;
    Dialogue failed; /* the last rung that did */
    Objection objection;
    unsigned failed_at;
} Climb;

/* A great army soon mates, and an engine that then gives no move has a fault but no limit. */
static bool gives_up(const Player *player, const Case *game) {
    arb_state state;
    case_state_at(game, game->length, arb_bitboard(), &state);
    return assessment_find(&player->assessment, OBJECT_NO_MOVE) &&
           prove_mate(&state, -2) == PROVED_TRUE;
}

/* A rung that cannot be put does not hold. After a failure the process may be damaged, so the next
 * rung gets a fresh one. */
static bool holds(Climb *climb, unsigned value) {
    Player *player = &climb->match->player;
    Step step = search_step(&(Case){0}, climb->limits);
    step.style = climb->style;
    const Objection *forfeit = NULL;
    bool was_put = true;
    for (unsigned variant = 0; variant < climb->ladder->variants && !forfeit; variant++) {
        case_copy(&step.game, &climb->long_game);
        climb->ladder->make(climb->ladder, value, variant, &step.game);
        was_put &= player_take(player, &step);
        forfeit = gives_up(player, &step.game) ? NULL : assessment_forfeit(&player->assessment);
    }
    if (forfeit) {
        climb->objection = *forfeit;
        climb->failed_at = value;
        dialogue_remove(&climb->failed, 0, climb->failed.count);
        dialogue_add(&climb->failed, &step);
        player_restart(player);
    }
    case_free(&step.game);
    return was_put && !forfeit;
}

/* Whether the last failure shows again by itself. */
static bool repeats(Climb *climb) {
    Player *player = &climb->match->player;
    const Pace pace = player->pace;
    player->pace = PACE_PATIENT;
    const bool repeated = climb->failed_at && climb->objection.kind != OBJECT_LATE &&
                          player_replay(player, &climb->failed, &climb->objection);
    player->pace = pace;
    player_restart(player);
    return repeated;
}

static size_t bytes_at(const Climb *climb, unsigned plies) {
    Step step = search_step(&climb->long_game, "");
    Text line = {0};
    step.game.length = plies;
    step_add_position(climb->match->player.subject, &step, &line);
    const size_t bytes = line.length;
    text_free(&line);
    return bytes;
}

/* Written as a FEN, the start takes six more words, but the bytes of over ten moves. */
static bool is_limit_in_bytes(const Climb *climb, unsigned plies) {
    Climb twin = *climb;
    twin.failed = (Dialogue){0};
    twin.style = WRITTEN_AS_FEN;
    const Subject *subject = climb->match->player.subject;
    const bool is_in_bytes = subject->spec.kind == SUBJECT_UCI && subject->loads_fen &&
                             plies > 14 && !holds(&twin, plies - 8) && holds(&twin, plies - 12);
    dialogue_free(&twin.failed);
    return is_in_bytes;
}

static char *word_limit(const Ladder *ladder, unsigned value, size_t bytes) {
    const bool is_in_bytes = bytes > 0;
    Text summary = {0};
    if (is_in_bytes) {
        text_add(&summary, "reads at most ");
        add_grouped(&summary, bytes);
    }
    text_printf(&summary, "%s ", is_in_bytes ? " bytes of a line: about" : ladder->before);
    add_grouped(&summary, value);
    text_printf(&summary, "%s%s", *ladder->after ? " " : "", ladder->after);
    return text_take(&summary);
}

/* Gives the greatest value that is sure to work: a move that is cut off may do no harm by luck. */
static unsigned report_limit(Climb *climb, unsigned works, unsigned fails) {
    const Ladder *ladder = climb->ladder;
    const Objection *objection = &climb->objection;
    const bool is_in_bytes = ladder->measure == SAFE_PLIES && is_limit_in_bytes(climb, works);
    const size_t bytes =
        is_in_bytes ? roundest_between(bytes_at(climb, works - 1), bytes_at(climb, fails) + 1) : 0;
    works -= is_in_bytes && bytes_at(climb, works) > bytes;
    Finding *finding = match_report(
        climb->match, &climb->failed, objection,
        format_string("search.limit.%s", is_in_bytes ? "line" : ladder->id),
        word_limit(ladder, works, bytes),
        format_string(
            "%swith %u it %s (%s)",
            climb->failed_at > fails || fails > works + 2 ? "the exact limit may be higher; " : "",
            climb->failed_at, objection_row(objection->kind)->summary, objection->detail));
    if (finding) {
        finding->severity = works < ladder->usual ? SEVERITY_FAULT : SEVERITY_LIMIT;
        finding->greatest = works;
        free(finding->rule);
        finding->rule = copy_string(law_article(LAW_LEGAL_MOVE));
    }
    return works;
}

/* The greatest rung that works, or 0 if the ladder says nothing. */
static unsigned climb_to(Climb *climb, unsigned top, bool *has_limit) {
    Match *match = climb->match;
    if (holds(climb, top))
        return top;
    /* A long search to a depth is no fault. */
    if (climb->objection.kind == OBJECT_NO_ANSWER) {
        climb->limits = SHORT_CLOCK;
        if (holds(climb, top))
            return top;
    }
    match_begin_grace(match);
    const double started = seconds_now();
    unsigned works = climb->ladder->least, fails = top;
    const ObjectionKind kind = climb->objection.kind;
    if (!holds(climb, works))
        return 0;
    const Pace pace = match->player.pace;
    match->player.pace = kind == OBJECT_NO_ANSWER ? PACE_HURRIED : pace;
    while (fails - works > 1 && !player_must_stop(&match->player, match->give_up_at)) {
        const unsigned middle = (works + fails) / 2;
        *(holds(climb, middle) ? &works : &fails) = middle;
    }
    match->player.pace = pace;
    /* A fault that one position sets off would leave the next rungs alone. */
    Climb above = *climb;
    above.failed = (Dialogue){0};
    *has_limit =
        (fails + 2 >= top || !holds(&above, fails + 2) || !holds(&above, (fails + top) / 2)) &&
        repeats(climb);
    dialogue_free(&above.failed);
    works = *has_limit ? report_limit(climb, works, fails) : climb->failed_at ? 0 : works;
    match->deadline += match->deadline > 0 ? seconds_now() - started : 0;
    return works;
}

static void note_safe(const Climb *climb, unsigned value) {
    uint64_t *safe = climb->match->report->summary.safe;
    const SafeMeasure measure = climb->ladder->measure;
    if (value && (!safe[measure] || value < safe[measure]))
        safe[measure] = value;
    if (value && measure == SAFE_PLIES && climb->match->player.subject->spec.kind == SUBJECT_UCI)
        safe[SAFE_BYTES] = bytes_at(climb, value);
}

bool climb_ladders(Match *match, const Step *beyond) {
    bool is_beyond = false, has_piece_limit = false;
    for (size_t i = 0; ladder_at(i) && !match_is_over(match); i++) {
        const Ladder *ladder = ladder_at(i);
        /* Many moves take many queens. */
        if ((beyond && ladder_measure(ladder, &beyond->game) <= ladder->least) ||
            (ladder->measure != SAFE_PLIES && !match->player.subject->loads_fen) ||
            (ladder->measure == SAFE_MOVES && has_piece_limit))
            continue;
        const Habits *habits = &match->player.habits;
        Climb climb = {match, ladder, .limits = habits->obeys_depth ? "depth 2" : habits->plain};
        if (ladder->measure == SAFE_PLIES)
            play_calmly(&climb.long_game, match->plan->longest_game, CALM_CLOCK);
        const unsigned top = ladder->greatest ? ladder->greatest : (unsigned)climb.long_game.length;
        bool has_limit = false;
        const unsigned works = top > ladder->least ? climb_to(&climb, top, &has_limit) : 0;
        note_safe(&climb, works);
        has_piece_limit |= has_limit && ladder->piece == ARB_QUEEN;
        is_beyond |= has_limit && beyond && ladder_measure(ladder, &beyond->game) > works;
        case_free(&climb.long_game);
        dialogue_free(&climb.failed);
    }
    return is_beyond;
}
