/* Keeping to the limits of a search and to the protocol's text. */
#include "harness/referee/hearing.h"

#include <string.h>

/* What an interface would forgive, in seconds, before the machine's own lag. */
static const double TIME_MARGIN = 0.1;

/* With fewer milliseconds nobody can be on time, and any prompt answer will do. */
enum { LEAST_CLOCK = 100, PROMPT_MILLISECONDS = 400 };

/* Engines look at their node count only now and then, and xboard leaves open how depth is counted.
 */
enum { NODES_MARGIN = 70000, DEPTH_MARGIN = 2 };

double seconds_allowed(const Step *step, double lag) {
    const long given =
        step_has(step, "movetime") ? step_number(step, "movetime") : step_clock(step);
    return given < 0 ? 0
                     : (double)(given < LEAST_CLOCK ? PROMPT_MILLISECONDS : given) / 1000 +
                           TIME_MARGIN + lag;
}

static void object_to_limit(Hearing *hearing, const char *limit, const char *words) {
    Objection *objection =
        object(hearing, OBJECT_LIMIT_IGNORED, "it searches on past 'go %s'", hearing->step->text);
    objection->variety = limit;
    objection->words = words;
}

static void judge_limits(Hearing *hearing) {
    const Step *step = hearing->step;
    const Info *last = &hearing->assessment->last;
    const long depth = step_number(step, "depth"), nodes = step_number(step, "nodes");
    const double allowed = seconds_allowed(step, hearing->setting->lag);
    const bool is_late =
        allowed > 0 && (hearing->outcome->ran_over || hearing->outcome->seconds > allowed);
    if (is_late && !step_has(step, "movetime"))
        object(hearing, OBJECT_LATE, "with %ld ms on its clock it %s %.0f ms", step_clock(step),
               hearing->outcome->ran_over ? "had to be stopped after" : "took",
               hearing->outcome->seconds * 1000);
    else if (is_late)
        object_to_limit(hearing, "movetime", "'go movetime'");
    if (depth > 0 && last->depth > depth + DEPTH_MARGIN * (hearing->setting->is_xboard ? 2 : 1))
        object_to_limit(hearing, "depth", "'go depth'");
    if (nodes > 0 && last->nodes > 2 * nodes + NODES_MARGIN)
        object_to_limit(hearing, "nodes", "'go nodes'");
}

/* A long search to a depth is no fault, so the referee puts that one again with a clock. */
static void judge_silence(Hearing *hearing) {
    const Step *step = hearing->step;
    const Outcome *outcome = hearing->outcome;
    const bool is_silent = outcome->reply == REPLY_HUNG && !outcome->has_answered;
    if (step->then == THEN_STOP && is_silent)
        object(hearing, OBJECT_STOP_LOST, "it is still silent");
    else if (step->then & THEN_STOP && is_silent)
        object(hearing, OBJECT_STOP_IGNORED, "%s",
               outcome->missed_isready ? "it does not answer 'isready' either, so it seems to read "
                                         "no input while it searches"
                                       : "it is still silent");
    else if (outcome->missed_isready && outcome->has_answered)
        object(hearing, OBJECT_ISREADY_IGNORED, "no 'readyok' came while it searched");
    else if (step->then & THEN_PONDERHIT && outcome->ran_over)
        object(hearing, OBJECT_PONDERHIT_IGNORED, "it searches on past its clock");
    else if (step->then || outcome->reply == REPLY_CRASHED)
        return;
    else if (is_silent && step_has(step, "movetime") && outcome->lines.count > 0)
        object_to_limit(hearing, "movetime", "'go movetime'");
    else if (is_silent)
        object(hearing, OBJECT_NO_ANSWER, "no move comes, even when it is told to stop");
    else if (outcome->ran_over && step_number(step, "nodes") == 1 && hearing->setting->obeys_nodes)
        object(hearing, OBJECT_NO_ANSWER, "no move comes until it is told to stop");
}

static void judge_early_end(Hearing *hearing) {
    const Outcome *outcome = hearing->outcome;
    if (step_has(hearing->step, "ponder"))
        object(hearing, OBJECT_PONDER_ENDS, "it answers %s before 'ponderhit' or 'stop'",
               outcome->best);
    else if (step_has(hearing->step, "infinite"))
        object(hearing, outcome->ended_on_isready ? OBJECT_ISREADY_ENDS : OBJECT_INFINITE_ENDS,
               "it answers %s before 'stop'", outcome->best);
}

static void judge_move_list(Hearing *hearing) {
    const char *list = strstr(hearing->step->text, "searchmoves");
    if (list && hearing->assessment->best && !strstr(list, hearing->outcome->best))
        object(hearing, OBJECT_SEARCHMOVES_IGNORED, "it answers %s to 'go %s'",
               hearing->outcome->best, hearing->step->text);
}

/* A book move, an only move or a search without time may well come without a score. */
static bool owes_a_score(const Hearing *hearing) {
    const Step *step = hearing->step;
    return hearing->assessment->best && !hearing->setting->is_xboard &&
           !hearing->setting->is_tuned && !step->then && !hearing->outcome->ran_over &&
           !case_is_from_start(&step->game) &&
           (step_number(step, "depth") > 1 ||
            (step_clock(step) >= LEAST_CLOCK && !hearing->setting->gives_scores)) &&
           arb_count(arb_game_state(hearing->game), 1) > 1 && !draw_at(hearing->game);
}

void judge_conduct(Hearing *hearing) {
    judge_silence(hearing);
    if (hearing->outcome->ended_early)
        judge_early_end(hearing);
    if (hearing->outcome->has_answered && !hearing->step->then &&
        !assessment_find(hearing->assessment, OBJECT_NO_ANSWER))
        judge_limits(hearing);
    judge_move_list(hearing);
    if (!hearing->assessment->last.has_score && owes_a_score(hearing) &&
        !assessment_find(hearing->assessment, OBJECT_INFO_MALFORMED))
        object(hearing, OBJECT_INFO_NO_SCORE, "match runners adjudicate by the last score");
}
