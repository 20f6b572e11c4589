/* A perftree script: a process for each question, which gets the depth, the FEN and any moves as
 * arguments. */
#include "harness/subjects/answer.h"
#include "harness/subjects/counter.h"
#include "harness/subjects/kinds.h"
#include "harness/support/memory.h"

#include <stdio.h>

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
    }
    const char *const arguments[] = {depth, spell_fen(subject, &test_case->start, fen), moves.data,
                                     NULL};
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
    return counter_clone(subject, sizeof(Counter));
}

Subject *script_open(const Subject *blank, Answer *trouble) {
    static const PerftCommand command = {"depth ", "", false};
    static const CounterProtocol protocol = {pose, NULL, &command, 1};
    static const SubjectMethods methods = {.ask = ask, .clone = clone, .close = counter_close};
    Counter *counter = allocate(1, sizeof *counter);
    counter->subject = *blank;
    counter->subject.methods = &methods;
    counter->subject.starts_each_time = true;
    counter->protocol = &protocol;
    child_init(&counter->child, &counter->subject);
    counter_detect(counter, trouble);
    counter_describe(counter, "perftree script");
    if (counter->command)
        return &counter->subject;
    if (trouble->reply == REPLY_OK)
        answer_fail(trouble, REPLY_UNSUPPORTED, "",
                    "it printed no counts; given a depth, a FEN and perhaps moves, a script prints "
                    "a line such as 'e2e4 20' for each move, a blank line and the total");
    counter_close(&counter->subject);
    return NULL;
}
