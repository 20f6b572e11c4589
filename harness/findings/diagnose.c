#include "harness/findings/diagnose.h"

#include "harness/explain/experiments.h"
#include "harness/findings/describe.h"
#include "harness/findings/intermittent.h"
#include "harness/judge/examine.h"
#include "harness/support/system.h"

enum { STEADY_TIMES = 4 };

/* Whether the mismatch shows in a new process, with all the patience that there is, and not by
 * luck. A hang is too dear to ask for more than once. */
static bool confirm(const Session *session, FailingCase *failing, Response *response) {
    Session patient = *session;
    patient.hurried = false;
    session_restart(session);
    const Mismatch *mismatch =
        same_mismatch(ask(&patient, &failing->question, response), &failing->mismatch);
    if (!mismatch)
        return false;
    failing->mismatch = *mismatch;
    Mismatch again = *mismatch;
    for (int time = 1; time < STEADY_TIMES && again.kind != MISMATCH_HUNG && !interrupted();
         time++) {
        if (shows_mismatch(&patient, &failing->question, &again))
            continue;
        session_restart(session); /* it may be wrong only the first time that a process is asked */
        if (!shows_mismatch(&patient, &failing->question, &again) && !interrupted())
            return false;
    }
    return true;
}

static size_t size_of(const Case *test_case, unsigned depth) {
    return 4 * count_pieces(&test_case->start) + 2 * test_case->length + 8 * depth +
           test_case->start.chess960;
}

static Finding *keep(FindingList *findings, Finding *finding, const FailingCase *original) {
    finding->pieces_before = count_pieces(&original->question.test_case.start);
    finding->plies_before = original->question.test_case.length;
    Finding *earlier = finding_list_find(findings, finding->id);
    if (!earlier)
        return finding_list_add(findings, finding);
    /* A smaller witness could be one of the accepted fault. */
    if (!earlier->was_right &&
        size_of(&finding->witness, finding->depth) < size_of(&earlier->witness, earlier->depth)) {
        Finding larger = *earlier;
        *earlier = *finding;
        earlier->known = larger.known;
        earlier->sightings = larger.sightings;
        earlier->first_question = larger.first_question;
        earlier->file = larger.file;
        earlier->line_number = larger.line_number;
        earlier->game_number = larger.game_number;
        larger.file = NULL;
        *finding = larger;
    }
    finding_free(finding);
    return earlier;
}

/* The mismatch needs something that a new process has not been through. */
static bool confirm_with_history(const Session *session, const FailingCase *original,
                                 FailingCase *work, Response *response) {
    for (int with_earlier = 0; with_earlier <= 1; with_earlier++) {
        failing_copy(work, original);
        work->question.has_earlier |= with_earlier;
        if (with_earlier)
            work->question.earlier = original->previous;
        if (with_earlier &&
            (mismatch_is_failure(original->mismatch.kind) || !session->subject->loads_fen))
            return false;
        if (!confirm(session, work, response))
            continue;
        FailingCase confirmed = {0};
        failing_copy(&confirmed, work);
        Session afresh = *session;
        afresh.afresh = true;
        if (original->mismatch.kind != MISMATCH_HUNG)
            shrink_failing_case(&afresh, work);
        const bool holds = original->mismatch.kind == MISMATCH_HUNG ||
                           confirm(session, work, response) ||
                           (failing_copy(work, &confirmed), confirm(session, work, response));
        failing_free(&confirmed);
        return holds;
    }
    return false;
}

/* A long game that overruns a table may bring its process down only some questions later, and a new
 * process at once. NULL if the longest game before the failure does not. */
static Finding *diagnose_longest_game(const Session *session, const FailingCase *failing,
                                      FindingList *findings) {
    QuestionList before = log_questions(failing->before);
    const Question *longest = &failing->question;
    for (size_t i = 0; i < before.count; i++)
        if (before.items[i].test_case.length > longest->test_case.length)
            longest = &before.items[i];
    /* It borrows the question. */
    FailingCase alone = {
        .question = *longest, .mismatch = failing->mismatch, .path = failing->path};
    alone.question.continues = false;
    Response response;
    const bool fails = longest != &failing->question &&
                       ask_in_conversation(session, &(QuestionList){0}, &alone, 1, &response) > 0;
    Finding *finding = fails ? diagnose(session, &alone, findings) : NULL;
    question_list_free(&before);
    return finding;
}

static Finding *diagnose_shrunk(const Session *session, const FailingCase *failing,
                                FailingCase *work, FindingList *findings) {
    Finding *known =
        interrupted() ? NULL : finding_list_find(findings, tested_cause(session, work).id);
    if (known && size_of(&work->question.test_case, work->question.depth) >=
                     size_of(&known->witness, known->depth))
        return known;
    Response response;
    bool holds = confirm(session, work, &response);
    if (!holds && !interrupted()) {
        const FindingKind kind =
            apparent_cause(session, &failing->question, &failing->mismatch).kind;
        if ((known = intermittent_finding_like(findings, kind)))
            return known;
        if (kind == KIND_CRASH && (known = diagnose_longest_game(session, failing, findings)))
            return known;
        holds = confirm_with_history(session, failing, work, &response);
    }
    Finding finding;
    if (holds)
        finding = finding_of(session, work, &response);
    else if (interrupted() && failing->mismatch.kind != MISMATCH_HUNG)
        finding = unconfirmed_finding(session, work);
    else if (!diagnose_intermittent(session, failing, &finding))
        return NULL;
    return keep(findings, &finding, failing);
}

Finding *diagnose(const Session *session, const FailingCase *failing, FindingList *findings) {
    const Session on_path = session_on(session, failing->path);
    FailingCase work = {0};
    failing_copy(&work, failing);
    shrink_failing_case(&on_path, &work);
    find_root(&on_path, &work);
    Finding *finding = diagnose_shrunk(&on_path, failing, &work, findings);
    failing_free(&work);
    return finding;
}

/* The questions depend on the case alone, so that an input fails the same way every time. */
void examine_fully(const Session *session, const Case *test_case, unsigned depth,
                   FailingCaseList *list) {
    QuestionPlan plan = {.depth = depth ? depth : 1,
                         .topics = ~(1u << ASK_ACCEPTS_FEN | 1u << ASK_MOVES),
                         .random = {test_case->length}};
    for (arb_square square = 0; square < 64; square++)
        plan.random.state = plan.random.state * 31 + test_case->start.board[square];
    examine(session, test_case, &plan, list);
    keep_distinct_causes(session, list, 0);
}

bool session_agrees(const Session *session, const Case *test_case, unsigned depth) {
    FailingCaseList list = {0};
    examine_fully(session, test_case, depth, &list);
    const bool agrees = list.count == 0;
    failing_list_free(&list);
    return agrees;
}

bool session_diagnose(const Session *session, const Case *test_case, unsigned depth,
                      FindingList *findings) {
    FailingCaseList list = {0};
    examine_fully(session, test_case, depth, &list);
    for (size_t i = 0; i < list.count; i++) {
        Finding *finding = diagnose(session, &list.items[i], findings);
        /* A fuzzer keeps no count of what happened once, so its caller has to know. */
        if (!finding && !mismatch_is_failure(list.items[i].mismatch.kind)) {
            Finding once = unconfirmed_finding(session, &list.items[i]);
            finding = keep(findings, &once, &list.items[i]);
        }
        if (finding)
            finding->sightings++;
    }
    const bool agrees = list.count == 0;
    failing_list_free(&list);
    return agrees;
}
