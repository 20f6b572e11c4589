#include "harness/subjects/child.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"
#include "harness/tests/asking.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_failure(const char *target, Reply reply, const char *failure,
                           const char *words) {
    Subject *subject = open_subject(SUBJECT_UCI, target);
    const Answer *answer = put(subject, (Question){ASK_COUNT, *case_of(THREE_PIECES, ""), 2,
                                                   .timeout = reply == REPLY_HUNG ? 1.5 : 0});
    cr_assert_eq(answer->reply, reply, "%s: %s", target, answer->failure);
    cr_assert_str_eq(answer->failure, failure);
    assert_contains(answer->text, words);
    cr_assert_eq(count_at(subject, KIWIPETE, "", 2), 2039, "it is started again");
    subject_close(subject);
}

Test(subject_process, names_the_signal_or_exit_code) {
    assert_failure(mock("trouble=crash"), REPLY_CRASHED, "SIGSEGV", "assertion failed: king");
    assert_failure(mock("trouble=crash; exit $?"), REPLY_CRASHED, "SIGSEGV", "assertion failed");
    assert_failure(mock("trouble=exit"), REPLY_CRASHED, "exit 7", "");
    assert_failure(mock("trouble=close"), REPLY_CRASHED, "closed pipe", "");
}

Test(subject_process, ends_a_flood) {
    assert_failure(mock("trouble=flood"), REPLY_GARBLED, "flood", "still here");
    assert_failure(mock("trouble=endless"), REPLY_GARBLED, "flood", "no newline");
    assert_failure(mock("trouble=rows"), REPLY_GARBLED, "flood", "");
}

Test(subject_process, ends_a_hang) {
    assert_failure(mock("trouble=hang"), REPLY_HUNG, "timeout", "");
    assert_failure(mock("trouble=half"), REPLY_HUNG, "half a line", "Nodes sear");
}

Test(subject_process, says_when_output_is_not_flushed) {
    Text problem = {0};
    bool bad_usage;
    const SubjectSpec spec = {SUBJECT_ENGINE, mock("lacks=flush"), .timeout = 1};
    Subject *subject = subject_open(&spec, &problem, &bad_usage);
    cr_assert(subject, "%s", problem.data);
    assert_contains(subject->caveat, "does not flush");
    cr_assert_eq(count_at(subject, KIWIPETE, "", 2), 2039);
    subject_close(subject);
}

Test(subject_process, tells_a_missing_command_from_a_failing_one) {
    bool bad_usage;
    for (SubjectKind kind = SUBJECT_UCI; kind <= SUBJECT_ADAPTER; kind++) {
        assert_contains(refusal_of(kind, "./no-such-engine", &bad_usage), "cannot be run");
        cr_assert(bad_usage);
        assert_contains(refusal_of(kind, "echo no licence >&2; exit 3", &bad_usage), "no licence");
        cr_assert_not(bad_usage);
    }
    assert_contains(refusal_of(SUBJECT_UCI, "Makefile", &bad_usage), "write ./Makefile");
    assert_contains(refusal_of(SUBJECT_BACKEND, "abacus", &bad_usage), "no backend");
    Text problem = {0};
    const SubjectSpec spec = {SUBJECT_UCI, "true", "/no/such/folder/log", 1};
    cr_assert(!subject_open(&spec, &problem, &bad_usage) && bad_usage);
    assert_contains(problem.data, "cannot write");
    text_free(&problem);
}

Test(subject_process, a_subject_that_cannot_start_again_is_unavailable) {
    Text command = {0};
    text_printf(&command, "test -e %s || exec %s", scratch_path("gone"), mock(""));
    Subject *subject = open_subject(SUBJECT_UCI, command.data);
    scratch_write("gone", "");
    subject_restart(subject);
    cr_assert_gt(subject->cpu_seconds, 0);
    cr_assert_eq(put(subject, (Question){ASK_MOVES, *case_of(KIWIPETE, "")})->reply,
                 REPLY_UNAVAILABLE);
    subject_close(subject);
    text_free(&command);
}

static void *interrupt_soon(void *unused) {
    nanosleep(&(struct timespec){0, 100000000}, NULL);
    raise(SIGINT);
    return unused;
}

Test(subject_process, an_interrupt_ends_the_wait) {
    Subject *subject = open_subject(SUBJECT_UCI, mock("trouble=hang"));
    catch_interrupts();
    pthread_t thread;
    pthread_create(&thread, NULL, interrupt_soon, NULL);
    cr_assert_eq(put(subject, (Question){ASK_MOVES, *case_of(THREE_PIECES, "")})->reply,
                 REPLY_INTERRUPTED);
    pthread_join(thread, NULL);
    subject_close(subject);
}

static Subject owner;
static Child child;
static Answer outcome;

static void start(const char *command) {
    child_init(&child, &owner);
    cr_assert(child_start_shell(&child, command, NULL, &outcome));
}

static const char *next_line(void) {
    char *line;
    cr_assert_eq(child_read(&child, seconds_now() + AMPLE_SECONDS, &line), CHILD_LINE);
    return line;
}

Test(subject_process, does_not_block_on_input_that_is_never_read) {
    start("sleep 600");
    for (int i = 0; i < 50000; i++)
        child_send(&child, "g1f3 g8f6 f3g1 f6g8 ");
    char *line;
    cr_assert_eq(child_read(&child, seconds_now() + 0.1, &line), CHILD_SILENT);
    child_free(&child);
}

Test(subject_process, reads_while_it_writes) {
    start("tee /dev/stderr");
    for (int i = 0; i < 20000; i++)
        child_sendf(&child, "line %d of a very long list\r\n", i);
    for (int i = 0; i < 19999; i++)
        next_line();
    cr_assert_str_eq(next_line(), "line 19999 of a very long list");
    child_free(&child);
}

Test(subject_process, passes_on_no_descriptor_and_allows_no_core) {
    cr_assert_eq(fcntl(STDERR_FILENO, F_DUPFD, 77), 77);
    start("ulimit -c; if test -e /dev/fd/77; then echo open; else echo closed; fi");
    cr_assert_str_eq(next_line(), "0");
    cr_assert_str_eq(next_line(), "closed");
    child_free(&child);
}

static const char family[] = "sleep 600 & echo $!; setsid sh -c 'echo $$; exec sleep 600' & wait";

static void await_death(pid_t pid) {
    for (int tries = 0; kill(pid, 0) == 0; tries++) {
        cr_assert_lt(tries, 100 * AMPLE_SECONDS, "%d lives on", (int)pid);
        nanosleep(&(struct timespec){0, 10000000}, NULL);
    }
}

Test(subject_process, grandchildren_end_with_the_subject) {
    start(family);
    const pid_t first = (pid_t)strtol(next_line(), NULL, 10),
                second = (pid_t)strtol(next_line(), NULL, 10);
    child_free(&child);
    cr_assert(kill(first, 0) != 0 && kill(second, 0) != 0);
}

Test(subject_process, nothing_outlives_our_being_killed) {
    int report[2];
    cr_assert_eq(pipe(report), 0);
    const pid_t harness = fork();
    pid_t pids[2];
    if (harness == 0) {
        child_init(&child, &owner);
        child_start_shell(&child, family, NULL, &outcome);
        char *line;
        for (int i = 0; i < 2 && child_read(&child, seconds_now() + 30, &line) == CHILD_LINE; i++)
            pids[i] = (pid_t)strtol(line, NULL, 10);
        if (write(report[1], pids, sizeof pids) > 0)
            raise(SIGKILL);
        _exit(1);
    }
    cr_assert_eq(read(report[0], pids, sizeof pids), sizeof pids);
    waitpid(harness, NULL, 0);
    await_death(pids[0]);
    await_death(pids[1]);
}

static void *restart_often(void *argument) {
    Subject *subject = argument;
    Answer *answer = allocate(1, sizeof *answer);
    Case test_case = {0};
    arb_fen_read(KIWIPETE, ARB_STANDARD, &test_case.start, NULL, NULL);
    bool right = true;
    for (int i = 0; i < 5; i++) {
        subject_ask(subject, &(Question){ASK_COUNT, test_case, 2, .timeout = AMPLE_SECONDS},
                    answer);
        right &= answer->total == 2039;
        subject_restart(subject);
    }
    free(answer);
    subject_close(subject);
    return right ? argument : NULL;
}

static int open_descriptors(void) {
    int count = 0;
    for (int descriptor = 0; descriptor < 256; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

Test(subject_process, clones_work_side_by_side_and_leak_nothing) {
    Subject *subject = open_subject(SUBJECT_UCI, mock(""));
    const int before = open_descriptors();
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_create(&threads[i], NULL, restart_often, subject_clone(subject));
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *right;
        pthread_join(threads[i], &right);
        cr_assert(right);
    }
    cr_assert_eq(open_descriptors(), before);
    subject_close(subject);
}
