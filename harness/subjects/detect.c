/* Finds the perft command that a Counter knows, by trying each and learning from the answers. */
#include "harness/subjects/answer.h"
#include "harness/subjects/samples.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <stdio.h>
#include <string.h>

enum { LIKELY_COMMANDS = 3, FULL_MERIT = 6 };

/* What one command turned out to give. */
typedef struct {
    char command[PERFT_TEMPLATE_SIZE];
    Streams streams;
    Layout layout;
    unsigned listing_depth;
    bool counts_each_move, late, mute_without_moves, loads_fen, plays_moves;
    bool start_is_right, fen_is_right;
    int merit; /* 0 if it gave no counts */
} Dialect;

/* UINT64_MAX if the probe went unanswered. */
static uint64_t total_of(Sampler *sampler, const Layout *layout, size_t index) {
    reading_of(layout, &sampler->samples[index], sampler->answer);
    return sampler->samples[index].answered ? sampler->answer->total : UINT64_MAX;
}

/* Whether the probe's answer is just that for the start position at depth 2. */
static bool is_ignored(Sampler *sampler, const Layout *layout, size_t index) {
    return sampler->samples[index].answered &&
           total_of(sampler, layout, index) == total_of(sampler, layout, START_2);
}

/* Tells counts, however wrong, from a number in a help text or one that merely goes up. */
static bool totals_are_counts(Sampler *sampler, const Layout *layout) {
    uint64_t totals[SAMPLE_COUNT];
    for (size_t i = 0; i < NO_MOVES; i++) {
        totals[i] = total_of(sampler, layout, i);
        if (totals[i] == sampler->samples[i].nodes)
            return true;
    }
    return totals[START_2] / 3 > totals[START_1] && totals[START_3] / 3 > totals[START_2];
}

/* Some commands take no depth, or count it from after the first move. */
static bool reads_depth_as_meant(Sampler *sampler, const Layout *layout) {
    return !is_ignored(sampler, layout, START_3) &&
           total_of(sampler, layout, START_1) != sampler->samples[START_2].nodes;
}

static bool learn(Sampler *sampler, Dialect *dialect) {
    const Sample *samples = sampler->samples;
    const Layout *layout = &dialect->layout;
    Answer *answer = sampler->answer;
    if (!layout_learn(samples, NO_MOVES, &dialect->layout, answer))
        return false;
    dialect->late = sampler->late;
    dialect->loads_fen = !is_ignored(sampler, layout, FROM_FEN);
    dialect->plays_moves =
        !counter_takes_fen(sampler->counter) && !is_ignored(sampler, layout, AFTER_MOVES);
    if ((!layout->has_rows && !totals_are_counts(sampler, layout)) ||
        !reads_depth_as_meant(sampler, layout))
        return false;
    dialect->start_is_right = total_of(sampler, layout, START_2) == samples[START_2].nodes;
    dialect->fen_is_right = total_of(sampler, layout, FROM_FEN) == samples[FROM_FEN].nodes;
    if (sampler->counter->is_guesswork && !(dialect->start_is_right && dialect->fen_is_right))
        return false;
    reading_of(layout, &samples[START_1], answer);
    dialect->listing_depth = samples[START_1].answered && answer->listed_count == 0 ? 2 : 1;
    dialect->counts_each_move = answer->listed_count > 0 && answer->listed[0].nodes > 0;
    dialect->mute_without_moves =
        samples[NO_MOVES].answered && reading_of(layout, &samples[NO_MOVES], answer).totals == 0;
    dialect->merit = 1 + layout->has_rows + 2 * dialect->plays_moves + 2 * dialect->loads_fen;
    return true;
}

/* Replaces `best` if the command does better. */
static Heard try_command(Sampler *sampler, const char *command, bool patient, Dialect *best) {
    Counter *counter = sampler->counter;
    const Streams streams = counter->streams;
    snprintf(counter->command, sizeof counter->command, "%s", command);
    const Heard heard = sampler_run(sampler, patient);
    Dialect dialect = {.streams = counter->streams};
    memcpy(dialect.command, counter->command, sizeof dialect.command);
    const bool learnt = heard == HEARD_COUNTS && learn(sampler, &dialect);
    /* A new process cannot have the tail of a probe still to say. */
    const bool has_tail = dialect.late && (dialect.mute_without_moves || !dialect.layout.total_key);
    if ((heard == HEARD_COUNTS && !learnt) || has_tail || !streams_equal(streams, counter->streams))
        child_stop(&counter->child);
    counter->streams = streams;
    /* Counts that make no sense may be those of a position that was not understood. */
    if (dialect.merit > best->merit || (heard == HEARD_COUNTS && !*best->command))
        *best = dialect;
    return heard;
}

/* A hasty round of all commands. If that finds nothing, the likely ones get a patient round on a
 * terminal, where nothing stays in a buffer. */
static void try_known_commands(Sampler *sampler, Dialect *best) {
    Counter *counter = sampler->counter;
    const CounterProtocol *protocol = counter->protocol;
    unsigned settled = 0; /* bits by command: patience would not help */
    const size_t count = counter->is_guesswork ? LIKELY_COMMANDS : protocol->command_count;
    for (size_t i = 0; i < count && best->merit < FULL_MERIT; i++) {
        const Heard heard = try_command(sampler, protocol->commands[i], false, best);
        if (heard == HEARD_SEARCH ||
            (heard == HEARD_FAILURE && sampler->answer->reply != REPLY_HUNG))
            settled |= 1u << i;
        /* It reads the rare spellings as something long, so a better one is not worth it. */
        if (interrupted() || (best->merit && i >= LIKELY_COMMANDS && heard == HEARD_FAILURE))
            return;
    }
    if (best->merit)
        return;
    child_stop(&counter->child);
    counter->streams.terminal = true;
    for (size_t i = 0; i < LIKELY_COMMANDS && best->merit < FULL_MERIT && !interrupted(); i++)
        if (!(settled >> i & 1))
            try_command(sampler, protocol->commands[i], true, best);
}

/* Whether the command may not count from the position that the protocol sets. */
static bool may_need_fen(const Dialect *dialect) {
    return *dialect->command && !strstr(dialect->command, "{fen}") &&
           (!dialect->merit || !dialect->loads_fen ||
            (dialect->start_is_right && !dialect->fen_is_right));
}

static void try_passing_fen(Sampler *sampler, Dialect *best) {
    static const struct {
        const char *before, *after;
    } ways[] = {{"", " {fen}"},
                {"", " fen {fen}"},
                {"", " \"{fen}\""},
                {"fen {fen}\\n", ""},
                {"setboard {fen}\\n", ""},
                {"setfen {fen}\\n", ""},
                {"position {fen}\\n", ""},
                {"pos {fen}\\n", ""}};
    const Dialect plain = *best;
    child_stop(&sampler->counter->child);
    sampler->counter->streams = plain.streams;
    for (size_t i = 0; i < COUNT_OF(ways) && !best->fen_is_right && !interrupted(); i++) {
        char command[2 * PERFT_TEMPLATE_SIZE];
        snprintf(command, sizeof command, "%s%s%s", ways[i].before, plain.command, ways[i].after);
        /* Any position is worth more than games from the start. */
        Dialect tried = {.merit = 0};
        try_command(sampler, command, false, &tried);
        if (tried.merit && tried.fen_is_right)
            *best = tried;
    }
}

static void adopt(Counter *counter, const Dialect *dialect) {
    Subject *subject = &counter->subject;
    /* It may still be at work on a later command. */
    if (strcmp(counter->command, dialect->command) != 0 ||
        !streams_equal(counter->child.wanted, dialect->streams))
        child_stop(&counter->child);
    memcpy(counter->command, dialect->command, sizeof counter->command);
    counter->streams = dialect->streams;
    if (!dialect->merit)
        return;
    counter->layout = dialect->layout;
    counter->listing_depth = dialect->listing_depth;
    counter->counts_each_move = dialect->counts_each_move;
    counter->answers_late = dialect->late;
    counter->mute_without_moves = dialect->mute_without_moves;
    subject->topics |= 1u << ASK_COUNT | (unsigned)dialect->layout.has_rows << ASK_MOVES;
    subject->loads_fen &= dialect->loads_fen;
    subject->plays_moves &= dialect->plays_moves;
    if (dialect->loads_fen && counter_takes_fen(counter))
        snprintf(subject->caveat, sizeof subject->caveat,
                 "its perft command takes a FEN, so no count follows a list of moves; make perft "
                 "count from the position that was set");
    else if (!dialect->loads_fen || !dialect->plays_moves)
        snprintf(subject->caveat, sizeof subject->caveat,
                 "its counts stay those of the start position when it is given %s, so such cases "
                 "are skipped; make perft count from the position that was set",
                 dialect->loads_fen     ? "moves"
                 : dialect->plays_moves ? "a FEN"
                                        : "a FEN or moves");
}

/* If nothing failed, the engine's reply to the command may tell the user what is wrong. */
static void note_reply(const Sampler *sampler) {
    const char *reply = text_string(&sampler->samples[START_2].output);
    reply += strspn(reply, "\n");
    if (sampler->trouble->reply == REPLY_OK)
        snprintf(sampler->trouble->text, sizeof sampler->trouble->text, "%.*s",
                 (int)strcspn(reply, "\n"), reply);
}

void counter_detect(Counter *counter, Answer *trouble) {
    const char *given = counter->subject.spec.perft;
    Sampler sampler = sampler_new(counter, trouble);
    const Streams streams = counter->streams;
    Dialect best = {.merit = 0};
    answer_reset(trouble);
    if (!counter->protocol->is_fence) {
        try_command(&sampler, counter->protocol->commands[0], true, &best);
    } else if (given) {
        counter->streams.terminal = true;
        child_stop(&counter->child);
        try_command(&sampler, given, true, &best);
    } else {
        try_known_commands(&sampler, &best);
        if (counter->subject.loads_fen && may_need_fen(&best))
            try_passing_fen(&sampler, &best);
    }
    note_reply(&sampler);
    if (!best.merit)
        best = (Dialect){.streams = streams};
    adopt(counter, &best);
    sampler_free(&sampler);
}

bool counter_settle_for_search(Counter *counter, bool searches, Answer *trouble) {
    Subject *subject = &counter->subject;
    Text words = {0};
    if (searches) {
        subject->topics |= 1u << ASK_BEST_MOVE;
        text_add(&words, "it answers no perft command");
        if (*trouble->failure)
            text_printf(&words, " (one ended in %s)", trouble->failure);
        text_add(&words,
                 "; name its own with --perft or, for a fuller check, add 'go perft N' with "
                 "a line such as 'e2e4: 20' for each move");
        snprintf(subject->caveat, sizeof subject->caveat, "%s", words.data);
    } else if (!interrupted()) {
        text_add(&words, subject->spec.perft ? "it gave no counts for the command of --perft"
                                             : "it answers neither a perft command nor 'go'");
        if (*trouble->failure)
            text_printf(&words, " (%s)", trouble->failure);
        if (*trouble->text)
            text_printf(&words, "; it said '%.80s'", trouble->text);
        text_add(&words, "; name its command with --perft 'COMMAND {depth}', and any line that it "
                         "needs first with --send");
        answer_fail(trouble, REPLY_UNSUPPORTED, "", words.data);
    } else {
        answer_fail(trouble, REPLY_INTERRUPTED, "interrupted", "");
    }
    text_free(&words);
    return searches;
}
