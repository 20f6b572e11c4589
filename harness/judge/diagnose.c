#include "harness/judge/diagnose.h"

#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <stdlib.h>
#include <string.h>

bool confirm(Session *session, Sighting *sighting) {
    const bool was_hurried = session->hurried;
    session->hurried = false;
    subject_restart(session->subject);
    const Flaw *flaw = same_flaw(ask(session, &sighting->question), &sighting->flaw);
    session->hurried = was_hurried;
    if (flaw)
        sighting->flaw = *flaw;
    return flaw != NULL;
}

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
    if (finding->topic <= ASK_COUNT || finding->topic == ASK_UNDO)
        text_printf(&command, " --depth %u", finding->depth);
    text_free(&moves);
    return text_take(&command);
}

static Finding describe(const Session *session, const Sighting *sighting, const Cause *cause) {
    const Question *question = &sighting->question;
    const Flaw *flaw = &sighting->flaw;
    const Case earlier = {.start = question->earlier};
    char fen[ARB_FEN_SIZE];
    const bool is_listed = flaw->kind <= FLAW_DUPLICATE;
    Finding finding = {.id = copy_string(cause->id),
                       .kind = cause->kind,
                       .rule = copy_string(cause->article),
                       .summary = copy_string(cause->summary),
                       .detail = copy_unless_empty(cause->detail),
                       .topic = question->topic,
                       .depth = question->depth,
                       .text = copy_unless_empty(question->text),
                       .earlier_fen =
                           question->has_earlier ? copy_string(case_fen(&earlier, fen)) : NULL,
                       .focus = copy_unless_empty(flaw->focus),
                       .expected = copy_unless_empty(flaw->expected),
                       .actual = is_listed ? NULL : copy_unless_empty(flaw->actual),
                       .unreachable = !arb_is_ordinary(&question->test_case.start, NULL)};
    case_copy(&finding.witness, &question->test_case);
    finding.reproduce = reproduce_command(session, &finding);
    return finding;
}

/* Judges the same answer again, against the other backend. */
static bool mailbox_concurs(Session *session, const Sighting *sighting) {
    Trial *trial = &session->trial;
    if (session->subject->backend)
        return true;
    trial->reference = arb_mailbox();
    if (sighting->question.topic == ASK_COUNT) {
        arb_state state;
        case_state_at(&sighting->question.test_case, sighting->question.test_case.length,
                      arb_mailbox(), &state);
        trial->nodes = arb_count(&state, sighting->question.depth);
    }
    judge(trial);
    return same_flaw(&session->judgement, &sighting->flaw) != NULL;
}

static void list_moves(const Session *session, StringList *missing, StringList *extra) {
    for (size_t i = 0; i < session->judgement.count; i++) {
        const Flaw *flaw = &session->judgement.flaws[i];
        if (flaw->kind <= FLAW_DUPLICATE)
            string_list_add(flaw->kind == FLAW_MISSING ? missing : extra, flaw->focus);
    }
}

Finding finding_of(Session *session, const Sighting *sighting) {
    StringList missing = {0}, extra = {0};
    list_moves(session, &missing, &extra);
    const size_t legal = session->trial.legal.count;
    const size_t listed = session->answer.listed_count;
    const bool is_ours = !mailbox_concurs(session, sighting);
    Cause cause = tested_cause(session, sighting);
    if (is_ours)
        name_cause(&cause, cause.kind, NULL,
                   "our two backends disagree here, so the subject cannot be judged", "reference");
    Finding finding = describe(session, sighting, &cause);
    finding.blame = is_ours ? BLAME_REFERENCE : BLAME_SUBJECT;
    finding.missing = missing;
    finding.extra = extra;
    if (sighting->flaw.kind <= FLAW_DUPLICATE && sighting->question.topic != ASK_BEST_MOVE) {
        finding.expected = format_string("%zu", legal);
        finding.actual = format_string("%zu", listed);
    }
    return finding;
}

static size_t size_of(const Case *test_case, unsigned depth) {
    return 4 * count_pieces(&test_case->start) + 2 * test_case->length + 8 * depth +
           test_case->start.chess960;
}

static Finding *keep(FindingList *findings, Finding *finding, const Sighting *original) {
    finding->pieces_before = count_pieces(&original->question.test_case.start);
    finding->plies_before = original->question.test_case.length;
    Finding *earlier = finding_list_find(findings, finding->id);
    if (!earlier)
        return finding_list_add(findings, finding);
    if (size_of(&finding->witness, finding->depth) < size_of(&earlier->witness, earlier->depth)) {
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

/* The flaw needs something that a new process has not been through. */
static bool confirm_with_history(Session *session, const Sighting *original, Sighting *work) {
    for (int with_earlier = 0; with_earlier <= 1; with_earlier++) {
        sighting_copy(work, original);
        work->question.has_earlier |= with_earlier;
        if (with_earlier)
            work->question.earlier = original->previous;
        if (with_earlier && (flaw_is_failure(original->flaw.kind) || !session->subject->loads_fen))
            return false;
        if (!confirm(session, work))
            continue;
        Sighting confirmed = {0};
        sighting_copy(&confirmed, work);
        session->afresh = original->flaw.kind != FLAW_HUNG;
        if (session->afresh)
            shrink(session, work);
        session->afresh = false;
        const bool holds = original->flaw.kind == FLAW_HUNG || confirm(session, work) ||
                           (sighting_copy(work, &confirmed), confirm(session, work));
        case_free(&confirmed.question.test_case);
        return holds;
    }
    return false;
}

/* A wrong answer is wrong even if it cannot be had again; `check` names the run that gave it. */
static Finding unconfirmed(const Session *session, const Sighting *sighting) {
    Cause cause = apparent_cause(session, &sighting->question, &sighting->flaw);
    if (!interrupted()) {
        name_cause(&cause, KIND_COUNT, NULL, "gave a wrong answer that a new process does not give",
                   "unrepeatable");
        strcpy(cause.detail,
               "it keeps something between questions, such as a cache with a weak key");
    }
    Finding finding = describe(session, sighting, &cause);
    if (sighting->flaw.kind <= FLAW_DUPLICATE)
        string_list_add(sighting->flaw.kind == FLAW_MISSING ? &finding.missing : &finding.extra,
                        sighting->flaw.focus);
    if (!interrupted()) {
        free(finding.reproduce);
        finding.reproduce = NULL;
    }
    return finding;
}

static Finding *stateful_finding(const FindingList *findings) {
    for (size_t i = 0; i < findings->count; i++)
        if (findings->items[i].earlier_fen)
            return &findings->items[i];
    return NULL;
}

static Finding *diagnose_shrunk(Session *session, const Sighting *sighting, Sighting *work,
                                FindingList *findings) {
    const bool is_failure = flaw_is_failure(sighting->flaw.kind);
    Finding *known =
        interrupted() ? NULL : finding_list_find(findings, tested_cause(session, work).id);
    if (known && size_of(&work->question.test_case, work->question.depth) >=
                     size_of(&known->witness, known->depth))
        return known;
    bool holds = confirm(session, work);
    if (!holds && !interrupted()) {
        if (!is_failure && (known = stateful_finding(findings)))
            return known;
        holds = confirm_with_history(session, sighting, work);
    }
    if (!holds && is_failure && !(interrupted() && sighting->flaw.kind != FLAW_HUNG))
        return NULL;
    Finding finding =
        holds ? finding_of(session, work) : unconfirmed(session, interrupted() ? work : sighting);
    return keep(findings, &finding, sighting);
}

Finding *diagnose(Session *session, const Sighting *sighting, FindingList *findings) {
    Subject *subject = session->subject;
    const arb_backend *const usual = subject->backend;
    if (usual)
        subject->backend = sighting->backend;
    Sighting work = {0};
    sighting_copy(&work, sighting);
    shrink(session, &work);
    find_root(session, &work);
    Finding *finding = diagnose_shrunk(session, sighting, &work, findings);
    subject->backend = usual;
    case_free(&work.question.test_case);
    return finding;
}
