#include "harness/check/slowdown.h"

#include "harness/cases/generate/playout.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <arbiter/position.h>

#include <math.h>
#include <stdlib.h>

/* Two processes of one build differ in speed, by where their memory lies, so a verdict needs
 * several of each. */
enum { ROUNDS_A_PROCESS = 10, LEAST_ROUNDS = 40, MOST_ROUNDS = 1000, MOST_SECONDS = 20 };
enum { DEEPEST = 6, MOST_REPEATS = 256, OPENING_PLIES = 16 };
static const double TURN_SECONDS = 0.004, PATIENCE_SECONDS = 30;
static const double STANDARD_ERRORS = 3.3;

enum { OLD, NEW, BUILDS };

typedef struct {
    Session *sessions[BUILDS];
    Question question;
    unsigned repeats; /* questions in a turn */
    Answer answer;
    double ratios[MOST_ROUNDS];
    size_t rounds;
} Race;

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The bounds are the sign test's, which assumes nothing about the noise. To fail, the lower one
 * must be most of the way to the limit: two builds of one source differ by a few per cent. */
SpeedRatio speed_ratio(double ratios[], size_t count, double allowed) {
    qsort(ratios, count, sizeof *ratios, ascending);
    const size_t outside =
        (size_t)fmax(0, ((double)count - STANDARD_ERRORS * sqrt((double)count)) / 2);
    SpeedRatio ratio = {ratios[outside], ratios[count / 2], ratios[count - 1 - outside],
                        SPEED_IS_UNDECIDED};
    if (count >= LEAST_ROUNDS && ratio.most <= allowed)
        ratio.verdict = SPEED_HOLDS;
    else if (count >= LEAST_ROUNDS && ratio.median > allowed && ratio.least > pow(allowed, 0.75))
        ratio.verdict = SPEED_IS_SLOWER;
    return ratio;
}

/* Every question has a position of its own, so that no table in the subject knows the answer. */
static void set_position(Race *race, uint64_t index) {
    const arb_position start = arb_start_position();
    Random random = random_stream(0, index);
    Case *test_case = &race->question.test_case;
    case_reset(test_case, &start);
    play_on(test_case, &random, &(Taste){.develop = 3}, OPENING_PLIES + index % OPENING_PLIES);
    if (race->sessions[OLD]->subject->loads_fen && race->sessions[NEW]->subject->loads_fen) {
        const arb_position end = case_end(test_case);
        case_reset(test_case, &end);
    }
}

/* In seconds; 0 if a question got no answer. */
static double take_turn(Race *race, int build, uint64_t round) {
    double seconds = 0;
    for (unsigned i = 0; i < race->repeats; i++) {
        set_position(race, round * MOST_REPEATS + i);
        const double started = seconds_now();
        subject_ask(race->sessions[build]->subject, &race->question, &race->answer);
        if (race->answer.reply != REPLY_OK)
            return 0;
        seconds += seconds_now() - started;
    }
    return seconds;
}

static bool choose_topic(Race *race) {
    static const Topic topics[] = {ASK_COUNT, ASK_MOVES, ASK_SAN, ASK_BEST_MOVE};
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        race->question.topic = topics[i];
        if (subject_answers(race->sessions[OLD]->subject, topics[i]) &&
            subject_answers(race->sessions[NEW]->subject, topics[i]))
            return true;
    }
    return false;
}

/* Others on the machine only ever add time. */
static double least_turn(Race *race) {
    static const unsigned tries = 4;
    double least = HUGE_VAL;
    for (unsigned i = 1; i <= tries; i++) {
        const double seconds = take_turn(race, OLD, MOST_ROUNDS * 2 + i);
        least = seconds > 0 ? fmin(least, seconds) : least;
    }
    return least;
}

/* A turn is long enough that the subject's own work outweighs starting it and talking to it, and
 * short enough that both builds meet the same load. */
static void choose_work(Race *race) {
    race->repeats = race->question.depth = 1;
    double seconds = least_turn(race);
    const double enough = fmax(TURN_SECONDS / 4, 4 * seconds);
    while (race->question.topic == ASK_COUNT && race->question.depth < DEEPEST &&
           seconds < enough && seconds < 0.05) {
        race->question.depth++;
        seconds = least_turn(race);
    }
    race->repeats = (unsigned)fmax(1, fmin(MOST_REPEATS, round(TURN_SECONDS / seconds)));
}

static void run_round(Race *race, uint64_t round) {
    double seconds[BUILDS];
    for (uint64_t turn = 0; turn < BUILDS; turn++) {
        const int build = (int)((turn + round) % BUILDS);
        if (round % ROUNDS_A_PROCESS == 0) {
            subject_restart(race->sessions[build]->subject);
            take_turn(race, build, MOST_ROUNDS + round);
        }
        seconds[build] = take_turn(race, build, round);
    }
    if (seconds[OLD] > 0 && seconds[NEW] > 0)
        race->ratios[race->rounds++] = seconds[NEW] / seconds[OLD];
}

static SpeedRatio run_race(Race *race, double allowed) {
    SpeedRatio ratio = {.verdict = SPEED_IS_UNDECIDED};
    const double deadline = seconds_now() + MOST_SECONDS;
    choose_work(race);
    for (uint64_t round = 0; round < MOST_ROUNDS && ratio.verdict == SPEED_IS_UNDECIDED &&
                             seconds_now() < deadline && !interrupted();
         round++) {
        run_round(race, round);
        if (race->rounds)
            ratio = speed_ratio(race->ratios, race->rounds, allowed);
    }
    return ratio;
}

static void add_finding(Race *race, const char *figure, Result *result) {
    Finding finding = {.id = copy_string("speed.slower"),
                       .kind = KIND_SPEED,
                       .summary = copy_string("is slower than the base"),
                       .detail = format_string("it %s; --slowdown sets what is allowed", figure),
                       .topic = race->question.topic,
                       .depth = race->question.depth,
                       .sightings = race->rounds,
                       .reproduce = copy_string(result->command)};
    case_copy(&finding.witness, &race->question.test_case);
    finding_list_add(&result->findings, &finding);
}

static void report(Race *race, SpeedRatio ratio, Result *result) {
    Text figure = {0};
    text_printf(&figure, "takes %.2f times the base's time (%.2f to %.2f) in %zu rounds of ",
                ratio.median, ratio.least, ratio.most, race->rounds);
    if (race->question.topic == ASK_COUNT)
        text_printf(&figure, "perft %u", race->question.depth);
    else
        text_printf(&figure, "'%s'", topic_name(race->question.topic));
    if (race->rounds == 0)
        string_list_add(&result->notes, "speed was not compared: no count got both answers");
    else if (ratio.verdict == SPEED_IS_SLOWER)
        add_finding(race, figure.data, result);
    else
        string_list_printf(&result->notes, "%s: it %s",
                           ratio.verdict == SPEED_HOLDS ? "speed holds" : "speed is undecided",
                           figure.data);
    text_free(&figure);
}

/* The sanitizers' own time would hide the user's, so a compiled folder is timed by its plugin. */
static Session *open_timed(const SubjectSpec *spec, Text *plugin) {
    SubjectSpec timed = *spec;
    timed.transcript = NULL;
    if (spec->kind == SUBJECT_COMPILED) {
        text_printf(plugin, "%s/plugin.so", spec->target);
        timed.kind = SUBJECT_PLUGIN;
        timed.target = plugin->data;
    }
    Text problem = {0};
    bool bad_usage;
    Subject *subject = subject_open(&timed, &problem, &bad_usage);
    text_free(&problem);
    return subject ? session_open(subject) : NULL;
}

void slowdown_check(const SubjectSpec *subject, const SubjectSpec *base, unsigned percent,
                    Result *result) {
    Race *race = allocate(1, sizeof *race);
    Text plugins[BUILDS] = {{0}};
    race->sessions[OLD] = open_timed(base, &plugins[OLD]);
    race->sessions[NEW] = open_timed(subject, &plugins[NEW]);
    race->question.timeout = PATIENCE_SECONDS;
    const bool can_race = race->sessions[OLD] && race->sessions[NEW] && choose_topic(race);
    report(race, can_race ? run_race(race, 1 + percent / 100.0) : (SpeedRatio){0}, result);
    for (int build = 0; build < BUILDS; build++) {
        session_close(race->sessions[build]);
        text_free(&plugins[build]);
    }
    case_free(&race->question.test_case);
    free(race);
}
