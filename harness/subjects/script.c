/* A perftree script: a process for each question, which gets the depth, the FEN and any moves as
 * arguments. */
#include "harness/subjects/answer.h"
#include "harness/subjects/counter.h"
#include "harness/subjects/kinds.h"
#include "harness/support/memory.h"

#include <ctype.h>
#include <stdio.h>

typedef struct {
    Counter counter;
    bool capital_promotions; /* a7b8Q, as perftree's README has it */
} Script;

static bool pose(Counter *counter, const Question *question, Answer *answer) {
    const Subject *subject = &counter->subject;
    const Case *test_case = &question->test_case;
    char depth[16], fen[ARB_FEN_SIZE], move[ARB_UCI_SIZE];
    snprintf(depth, sizeof depth, "%u", question->depth);
    Text moves = {0};
    for (size_t ply = 0; ply < test_case->length; ply++) {
        text_add(&moves, ply ? " " : "");
        text_add(&moves,
                 spell_move(subject, test_case->start.chess960, test_case->moves[ply], move));
        if (((Script *)counter)->capital_promotions && arb_promotion_of(test_case->moves[ply]))
            moves.data[moves.length - 1] = (char)toupper((unsigned char)move[4]);
    }
    const char *const arguments[] = {depth, spell_fen(subject, &test_case->start, fen), moves.data,
                                     NULL};
    counter->child.wanted = counter->streams;
    const bool started =
        child_start_shell(&counter->child, subject->spec.target, arguments, answer);
    if (started)
        child_close_input(&counter->child);
    text_free(&moves);
    return started;
}

static void ask(Subject *subject, const Question *question, Answer *answer) {
    counter_ask((Counter *)subject, question, answer);
}

static Subject *clone(const Subject *subject) {
    return counter_clone(subject, sizeof(Script));
}

static bool plays_promotions(Script *script, Answer *scratch) {
    Question question = {ASK_COUNT, .depth = 2, .timeout = script->counter.subject.spec.timeout};
    arb_state state;
    arb_fen_read("8/P6p/7k/8/8/8/8/K7 w - - 0 1", ARB_STANDARD, &question.test_case.start, NULL,
                 NULL);
    case_push(&question.test_case,
              arb_promotion_move(arb_square_at(0, 6), arb_square_at(0, 7), ARB_ROOK));
    case_state_at(&question.test_case, 1, arb_bitboard(), &state);
    answer_reset(scratch);
    counter_ask(&script->counter, &question, scratch);
    case_free(&question.test_case);
    return scratch->reply == REPLY_OK && scratch->total == arb_count(&state, question.depth);
}

/* Most scripts pass the moves to a UCI engine, so lower case stands unless only capitals work. */
static void detect_promotions(Script *script, Answer *scratch) {
    if (plays_promotions(script, scratch))
        return;
    script->capital_promotions = true;
    script->capital_promotions = plays_promotions(script, scratch);
}

Subject *script_open(const Subject *blank, Answer *trouble) {
    static const char *const command = "depth {depth}";
    static const CounterProtocol protocol = {pose, NULL, NULL, &command, 1};
    static const SubjectMethods methods = {.ask = ask, .clone = clone, .close = counter_close};
    Script *script = allocate(1, sizeof *script);
    Counter *counter = &script->counter;
    counter->subject = *blank;
    counter->subject.methods = &methods;
    counter->subject.starts_each_time = true;
    counter->protocol = &protocol;
    child_init(&counter->child, &counter->subject);
    counter_detect(counter, trouble);
    counter_describe(counter, "perftree script");
    if (*counter->command) {
        detect_promotions(script, trouble);
        return &counter->subject;
    }
    if (trouble->reply == REPLY_OK)
        answer_fail(trouble, REPLY_UNSUPPORTED, "",
                    "it printed no counts; given a depth, a FEN and perhaps moves, a script prints "
                    "a line such as 'e2e4 20' for each move, a blank line and the total");
    counter_close(&counter->subject);
    return NULL;
}
