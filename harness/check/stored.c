#include "harness/check/stored.h"

#include "harness/findings/diagnose.h"

static void ask_stored(const Session *session, const Question *question, Job *job) {
    Response response;
    const uint64_t questions = session->ledger->questions;
    if (question->topic == TOPIC_COUNT)
        examine_fully(session, &question->test_case, question->depth, &job->failing);
    else if (subject_answers(session->subject, question->topic) && question_fits(question))
        failing_list_add(&job->failing, session, question, ask(session, question, &response));
    job->questions = session->ledger->questions - questions;
}

void stored_replay(const CheckOptions *options, Session *session, Triage *triage) {
    const QuestionList *stored = &options->stored;
    Job job = {0};
    size_t asked = 0;
    triage->deadline = session->give_up_at = 0;
    for (size_t i = 0; i < stored->count && !must_give_up(session) && !triage_has_enough(triage);
         i++) {
        if (!session_takes(session, &stored->items[i].test_case))
            continue;
        session->hurried = triage->has_hung;
        ask_stored(session, &stored->items[i], &job);
        triage_job(triage, session, &job);
        asked++;
    }
    if (stored->count)
        string_list_printf(&triage->result->notes, "%zu of the store's %zu cases were replayed",
                           asked, stored->count);
    job_free(&job);
}
