#include "harness/findings/describe.h"

#include "harness/explain/experiments.h"
#include "harness/findings/crash.h"
#include "harness/judge/choices.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <inttypes.h>
#include <stdlib.h>

static char *copy_unless_empty(const char *string) {
    return *string ? copy_string(string) : NULL;
}

static char *reproduce_command(const Session *session, const Finding *finding) {
    const Subject *subject = session->subject;
    SubjectSpec spec = subject->spec;
    if (subject->backend)
        spec.target =
            subject->backend == arb_bitboard() ? NULL : arb_backend_name(subject->backend);
    Text command = {0}, moves = {0};
    char fen[ARB_FEN_SIZE];
    text_add(&command, "arbiter check");
    subject_add_option(&spec, &command);
    case_add_moves(&finding->witness, &moves);
    const char *const options[][2] = {{"fen", case_fen(&finding->witness, fen)},
                                      {"moves", moves.data},
                                      {"after", finding->earlier_fen},
                                      {"offer", finding->text}};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (options[i][1]) {
            text_printf(&command, " --%s ", options[i][0]);
            text_add_shell_word(&command, options[i][1]);
        }
    if (finding->witness.start.chess960)
        text_add(&command, " --chess960");
    if (finding->topic != ASK_MOVES && finding->topic != ASK_COUNT)
        text_printf(&command, " --ask %s", topic_name(finding->topic));
    if (finding->topic == ASK_MOVES || question_kind(finding->topic)->has_depth)
        text_printf(&command, " --depth %u", finding->depth);
    for (size_t i = 0; i < finding->before.count; i++) {
        text_add(&command, " --before ");
        text_add_shell_word(&command, finding->before.items[i]);
    }
    if (finding->repeat > 0)
        text_printf(&command, " --repeat %" PRIu64, finding->repeat);
    if (spec.timeout > 0 && spec.timeout != DEFAULT_TIMEOUT)
        text_printf(&command, " --timeout %g", spec.timeout);
    text_free(&moves);
    return text_take(&command);
}

static Finding describe(const Session *session, const FailingCase *failing, const Cause *cause) {
    const Question *question = &failing->question;
    const Mismatch *mismatch = &failing->mismatch;
    const Case earlier = {.start = question->earlier};
    char fen[ARB_FEN_SIZE];
    const bool is_listed = mismatch_is_listed(mismatch->kind) && question->topic != ASK_BEST_MOVE;
    Finding finding = {.id = copy_string(cause->id),
                       .kind = cause->kind,
                       .severity = cause->severity,
                       .greatest = cause->greatest,
                       .rule = copy_string(law_article(cause->law)),
                       .summary = copy_string(cause->summary),
                       .detail = copy_unless_empty(cause->detail),
                       .topic = question->topic,
                       .depth = question->depth,
                       .text = copy_unless_empty(question->text),
                       .earlier_fen =
                           question->has_earlier ? copy_string(case_fen(&earlier, fen)) : NULL,
                       .focus = copy_unless_empty(mismatch->focus),
                       .expected = copy_unless_empty(mismatch->expected),
                       .actual = is_listed ? NULL : copy_unless_empty(mismatch->actual),
                       .unreachable = !arb_is_ordinary(&question->test_case.start, NULL)};
    case_copy(&finding.witness, &question->test_case);
    finding.reproduce = reproduce_command(session, &finding);
    return finding;
}

/* Judges the same answer again, against the other backend. */
static bool mailbox_concurs(const Session *session, const FailingCase *failing,
                            const Answer *answer) {
    const Question *question = &failing->question;
    Session second = *session;
    second.reference = arb_mailbox();
    Mismatch mismatch = failing->mismatch;
    if (question_kind(question->topic)->converse) /* there is no one answer, so it is asked again */
        return shows_mismatch(&second, question, &mismatch) ||
               !shows_mismatch(session, question, &mismatch);
    const Criteria criteria = session_criteria(&second);
    const uint64_t nodes = question->topic == ASK_COUNT
                               ? reference_count(&second, &question->test_case, question->depth)
                               : 0;
    if (question->topic == ASK_BEST_MOVE && failing->mismatch.kind == MISMATCH_MISSING)
        return choice_is_due(&second, question, failing->mismatch.focus);
    Judgement judgement;
    judge(&criteria, question, answer, nodes, &judgement);
    return same_mismatch(&judgement, &failing->mismatch) != NULL;
}

static void list_move(Finding *finding, const Mismatch *mismatch) {
    if (mismatch_is_listed(mismatch->kind))
        string_list_add(mismatch->kind == MISMATCH_MISSING ? &finding->missing : &finding->extra,
                        mismatch->focus);
}

/* Shrinking a long game may have been cut short, so the limit is searched for. */
static void find_longest_game(const Session *session, const FailingCase *failing,
                              Finding *finding) {
    Question question = failing->question;
    size_t works = 0, fails = question.test_case.length;
    for (size_t plies = fails - 1; fails - works > 1 && !interrupted();
         plies = (works + fails) / 2) {
        Mismatch mismatch = failing->mismatch;
        question.test_case.length = plies;
        *(question_fits(&question) && shows_mismatch(session, &question, &mismatch) ? &fails
                                                                                    : &works) =
            plies;
    }
    finding->greatest = works;
    free(finding->detail);
    finding->detail =
        format_string("it is right at %zu plies of this game, and not at %zu", works, fails);
}

Finding finding_of(const Session *session, const FailingCase *failing, const Response *response) {
    const bool is_ours =
        !session->subject->backend && !mailbox_concurs(session, failing, &response->answer);
    const Cause cause = is_ours
                            ? shown_cause(session, failing, (Shown){.result = BACKENDS_DISAGREE})
                            : tested_cause(session, failing);
    Finding finding = describe(session, failing, &cause);
    if (response->answer.has_crash_report)
        finding_take_crash(&finding, &response->answer.crash_report);
    if (failing->mismatch.kind == MISMATCH_DIFFERS && cause.severity == SEVERITY_LIMIT)
        find_longest_game(session, failing, &finding);
    finding.blame = is_ours ? BLAME_REFERENCE : BLAME_SUBJECT;
    for (size_t i = 0; i < response->judgement.count; i++)
        list_move(&finding, &response->judgement.mismatches[i]);
    if (mismatch_is_listed(failing->mismatch.kind) && failing->question.topic != ASK_BEST_MOVE) {
        finding.expected =
            format_string("%zu", (size_t)reference_count(session, &finding.witness, 1));
        finding.actual = format_string("%zu", response->answer.listed_count);
    }
    return finding;
}

Finding finding_in_conversation(const Session *session, const FailingCase *failing,
                                ExperimentResult result, const QuestionList *before,
                                uint64_t repeat, const Response *response) {
    const Cause cause = shown_cause(session, failing, (Shown){.result = result});
    Finding finding = describe(session, failing, &cause);
    if (response->answer.has_crash_report)
        finding_take_crash(&finding, &response->answer.crash_report);
    list_move(&finding, &failing->mismatch);
    for (size_t i = 0; i < before->count; i++) {
        char *line = question_line(&before->items[i]);
        string_list_add(&finding.before, line);
        free(line);
    }
    finding.continued = failing->continued;
    finding.repeat = repeat;
    free(finding.reproduce);
    finding.reproduce =
        before->count <= MOST_QUESTIONS_BEFORE ? reproduce_command(session, &finding) : NULL;
    return finding;
}

/* It has no command of its own, so `check` names the run that gave it. */
Finding unconfirmed_finding(const Session *session, const FailingCase *failing) {
    const Cause cause = interrupted()
                            ? apparent_cause(session, &failing->question, &failing->mismatch)
                            : shown_cause(session, failing, (Shown){.result = NOT_REPEATED});
    Finding finding = describe(session, failing, &cause);
    list_move(&finding, &failing->mismatch);
    if (!interrupted()) {
        free(finding.reproduce);
        finding.reproduce = NULL;
    }
    return finding;
}
