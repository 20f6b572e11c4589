#include "harness/bench/contenders.h"

#include "harness/check/check.h"
#include "harness/support/memory.h"
#include "harness/support/platform.h"
#include "harness/support/process.h"
#include "harness/support/system.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The slowest peer that can be measured counts about a million nodes a second. */
enum { PEER_TIMEOUT_SECONDS = 900 };

static bool was_interrupted(void *unused) {
    (void)unused;
    return interrupted();
}

arb_perft_options perft_options(unsigned threads, size_t table_mb) {
    return (arb_perft_options){.threads = threads,
                               .table_bytes = table_mb << 20,
                               .cancelled = was_interrupted,
                               .prepare_table = platform_prefer_huge_pages};
}

bool try_perft(const Contender *contender, const arb_position *position, unsigned depth,
               Sample *sample, Text *problem) {
    arb_state state;
    arb_perft_result result;
    arb_error error;
    arb_load_valid(&state, contender->backend, position);
    const double start = seconds_now();
    if (!arb_perft(&state, depth, &contender->options, &result, &error)) {
        text_add(problem, error.message);
        return false;
    }
    sample->seconds += seconds_now() - start;
    sample->amount += result.nodes;
    return true;
}

static uint64_t count_by_calls(const arb_state *state, unsigned depth, bool play_last) {
    arb_move_list list;
    arb_legal_moves(state, &list);
    if (depth == 1 && !play_last)
        return list.count;
    uint64_t total = 0;
    for (size_t i = 0; i < list.count; i++) {
        arb_state next;
        arb_play(state, list.moves[i], &next);
        total += depth == 1 ? 1 : count_by_calls(&next, depth - 1, play_last);
    }
    return total;
}

static bool time_calls(const Contender *contender, const arb_position *position, unsigned depth,
                       bool play_last, Sample *sample) {
    arb_state state;
    arb_load_valid(&state, contender->backend, position);
    const double start = seconds_now();
    sample->amount += count_by_calls(&state, depth, play_last);
    sample->seconds += seconds_now() - start;
    return true;
}

bool try_listing(const Contender *contender, const arb_position *position, unsigned depth,
                 Sample *sample, Text *problem) {
    (void)problem;
    return time_calls(contender, position, depth, false, sample);
}

bool try_playing(const Contender *contender, const arb_position *position, unsigned depth,
                 Sample *sample, Text *problem) {
    (void)problem;
    return time_calls(contender, position, depth, true, sample);
}

bool try_walk(const Contender *contender, const arb_position *position, unsigned depth,
              Sample *sample, Text *problem) {
    (void)problem;
    Sample nodes = {0};
    arb_state state;
    time_calls(contender, position, depth, true, &nodes);
    sample->seconds += nodes.seconds;
    arb_load_valid(&state, arb_bitboard(), position);
    for (unsigned ply = 0; ply < depth; ply++)
        sample->amount += arb_count(&state, ply);
    return true;
}

static bool time_check(CheckOptions options, Sample *sample, Text *problem) {
    Result result;
    options.seed = 1;
    options.mailbox_nodes = DEFAULT_MAILBOX_NODES;
    options.command = "arbiter bench";
    check_run(&options, &result);
    sample->seconds += result.seconds;
    sample->amount += result.positions;
    const bool conforms = result.verdict == VERDICT_CONFORMS;
    if (!conforms)
        text_printf(problem, "the verdict is '%s'; run 'arbiter check'",
                    verdict_name(result.verdict));
    result_free(&result);
    return conforms;
}

bool try_check(const Contender *contender, const arb_position *position, unsigned depth,
               Sample *sample, Text *problem) {
    const Question question = {
        .test_case = {.start = *position}, .topic = ASK_COUNT, .depth = depth};
    const SubjectSpec path = {SUBJECT_BACKEND, .target = arb_backend_name(contender->backend)};
    return time_check((CheckOptions){.subject = path, .single = &question, .jobs = 1}, sample,
                      problem);
}

bool try_generated(const Contender *contender, const arb_position *position, unsigned depth,
                   Sample *sample, Text *problem) {
    (void)position, (void)depth;
    return time_check((CheckOptions){.cases = contender->cases, .jobs = contender->options.threads},
                      sample, problem);
}

static double time_answer(Subject *peer, const Case *test_case, unsigned depth, Answer *answer) {
    const Question question = {.topic = ASK_COUNT,
                               .test_case = *test_case,
                               .depth = depth,
                               .timeout = PEER_TIMEOUT_SECONDS};
    const double start = seconds_now();
    subject_ask(peer, &question, answer);
    return seconds_now() - start;
}

/* The least of a few tries, so that one slow answer is not credited to the count that follows. */
static double time_overhead(Subject *peer, const Case *test_case, Answer *answer) {
    double least = time_answer(peer, test_case, 1, answer);
    for (int again = 0; again < 2 && answer->reply == REPLY_OK; again++) {
        const double seconds = time_answer(peer, test_case, 1, answer);
        least = seconds < least ? seconds : least;
    }
    return least;
}

bool try_peer(const Contender *contender, const arb_position *position, unsigned depth,
              Sample *sample, Text *problem) {
    const Case test_case = {.start = *position};
    Answer *answer = allocate(1, sizeof *answer);
    const double overhead = time_overhead(contender->peer, &test_case, answer);
    const double seconds =
        answer->reply == REPLY_OK ? time_answer(contender->peer, &test_case, depth, answer) : 0;
    const bool answered = answer->reply == REPLY_OK;
    if (answered) {
        sample->amount += answer->total;
        sample->seconds += seconds > overhead ? seconds - overhead : seconds;
    } else {
        char fen[ARB_FEN_SIZE];
        text_printf(problem, "no count to depth %u of %s: %s", depth, case_fen(&test_case, fen),
                    answer->failure[0] ? answer->failure : answer->text);
    }
    free(answer);
    return answered;
}

bool try_run(const Contender *contender, const arb_position *position, unsigned depth,
             Sample *sample, Text *problem) {
    (void)position, (void)depth;
    const char *program = platform_own_program();
    const char *argv[1 + COUNT_OF(contender->arguments)] = {program ? program : "arbiter"};
    memcpy(argv + 1, contender->arguments, sizeof contender->arguments);
    const int null = open("/dev/null", O_RDWR);
    const double start = seconds_now();
    Process process;
    Ending ending = {.status = -1};
    if (process_start(&process, argv, (int[]){null, null, null}, SIGKILL)) {
        process_wait(&process, PEER_TIMEOUT_SECONDS);
        ending = process_finish(&process);
    }
    sample->seconds += contender->in_processor_time ? ending.cpu_seconds : seconds_now() - start;
    sample->amount++;
    close(null);
    for (size_t i = 0; ending.status != 0 && argv[i]; i++) {
        text_add(problem, i ? " " : "this did not exit with 0: ");
        text_add_shell_word(problem, argv[i]);
    }
    return ending.status == 0;
}
