#include "harness/campaign/suspects.h"

#include "harness/campaign/build.h"
#include "harness/campaign/database.h"
#include "harness/campaign/line_coverage.h"
#include "harness/campaign/spectrum.h"
#include "harness/cases/neighbours.h"
#include "harness/findings/replay.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"
#include "harness/support/task.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FAILING = 10, MOST_PASSING = 16, MOST_TRIES = 2000, MOST_STEPS = 4 };
enum { MOST_SUSPECTS = 5, MOST_SECONDS = 120 };

typedef struct {
    const char *compiled;
    char *profiles; /* a scratch folder */
    Session *session;
    Question question; /* the witness's */
    MismatchKind kind;
    bool blames_loading;
    double deadline;
    Case failing[MOST_FAILING], passing[MOST_PASSING]; /* the witness is the first that fails */
    size_t failing_count, passing_count;
} Search;

typedef enum { NEIGHBOUR_PASSES, NEIGHBOUR_FAILS, NEIGHBOUR_TELLS_NOTHING } Outcome;

static bool is_over(const Search *search) {
    return must_give_up(search->session) || seconds_now() > search->deadline;
}

/* One that is wrong in another way may show another fault. */
static Outcome outcome_of(const Search *search, const Case *test_case) {
    Question question = search->question;
    question.test_case = *test_case;
    if (!question_fits(&question))
        return NEIGHBOUR_TELLS_NOTHING;
    Response response;
    const Judgement *judgement = ask(search->session, &question, &response);
    for (size_t i = 0; i < judgement->count; i++)
        if (judgement->mismatches[i].kind == search->kind)
            return NEIGHBOUR_FAILS;
    return judgement->compared && !judgement->count ? NEIGHBOUR_PASSES : NEIGHBOUR_TELLS_NOTHING;
}

static void keep_if_new(const Case *test_case, Case cases[], size_t *count, size_t most) {
    for (size_t i = 0; i < *count; i++)
        if (memcmp(&cases[i].start, &test_case->start, sizeof test_case->start) == 0 &&
            (test_case->length == 0 ||
             memcmp(cases[i].moves, test_case->moves, test_case->length * sizeof(arb_move)) == 0))
            return;
    if (*count < most)
        case_copy(&cases[(*count)++], test_case);
}

/* Walks through failing cases. Those that differ most from each other show what the fault needs,
 * and a passing case one step from a failing one shows where the two part. */
static void find_neighbours(Search *search) {
    Random random = {0};
    Case here = {0}, next = {0};
    case_copy(&here, &search->failing[0]);
    for (unsigned tries = 0, steps = 0; tries < MOST_TRIES && !is_over(search); tries++) {
        if (search->failing_count == MOST_FAILING && search->passing_count == MOST_PASSING)
            break;
        case_copy(&next, &here);
        if (!case_step_aside(&next, &random) || !session_takes(search->session, &next))
            continue;
        const Outcome outcome = outcome_of(search, &next);
        if (outcome == NEIGHBOUR_PASSES)
            keep_if_new(&next, search->passing, &search->passing_count, MOST_PASSING);
        if (outcome != NEIGHBOUR_FAILS)
            continue;
        case_copy(&here, &next);
        if (++steps % MOST_STEPS == 0) {
            keep_if_new(&here, search->failing, &search->failing_count, MOST_FAILING);
            case_copy(&here, &search->failing[0]);
        }
    }
    case_free(&next);
    case_free(&here);
}

/* A process of its own for each case, since a profile is of a whole process. */
static bool profile(const Search *search, const Case *test_case, Outcome expected, Text *lcov) {
    subject_restart(search->session->subject);
    folder_remove(search->profiles);
    text_clear(lcov);
    return !is_over(search) && folder_make(search->profiles) &&
           outcome_of(search, test_case) == expected &&
           line_coverage_export(search->compiled, search->profiles, lcov);
}

/* Asked a second time, the subject goes on from where it is. So a line that runs no more often only
 * sets the case up, and one that runs twice as often only answers. A shrunk witness keeps its moves
 * only if playing them matters; without moves, the fault is in the answer unless that is a FEN. */
static void discount_bystanders(const Search *search, Spectrum *spectrum, Text *lcov) {
    Question again = search->question;
    again.continues = true;
    const bool has_moves = again.test_case.length > 0;
    const bool is_plain =
        again.topic == ASK_MOVES || (again.topic == ASK_COUNT && again.depth == 1);
    if (has_moves ? !is_plain && again.topic != ASK_POSITION && again.topic != ASK_KEY
                  : search->blames_loading)
        return;
    Response response;
    ask(search->session, &again, &response);
    text_clear(lcov);
    if (line_coverage_export(search->compiled, search->profiles, lcov))
        spectrum_discount(spectrum, text_string(lcov), has_moves ? 2 : 1);
}

static json_t *rank(const Search *search) {
    Text lcov = {0};
    json_t *ranked = NULL;
    if (search->passing_count && profile(search, &search->failing[0], NEIGHBOUR_FAILS, &lcov)) {
        Spectrum *spectrum = spectrum_new(text_string(&lcov));
        discount_bystanders(search, spectrum, &lcov);
        for (size_t i = 0; i < MOST_PASSING; i++) {
            if (i < search->passing_count &&
                profile(search, &search->passing[i], NEIGHBOUR_PASSES, &lcov))
                spectrum_add(spectrum, text_string(&lcov), false);
            if (i + 1 < search->failing_count &&
                profile(search, &search->failing[i + 1], NEIGHBOUR_FAILS, &lcov))
                spectrum_add(spectrum, text_string(&lcov), true);
        }
        ranked = spectrum_rank(spectrum, MOST_SUSPECTS);
        spectrum_free(spectrum);
    }
    text_free(&lcov);
    return ranked;
}

static json_t *demangled(const char *name) {
    Text command = {0}, plain = {0};
    text_add(&command, "c++filt --no-params 2>/dev/null --");
    command_add(&command, "%s", name);
    const bool is_read = starts_with(name, "_Z") && task_read(command.data, &plain) && plain.length;
    if (is_read)
        plain.data[strcspn(plain.data, "<\n")] = '\0';
    char *tag = is_read ? strstr(plain.data, "[abi:") : NULL;
    if (tag)
        *tag = '\0';
    json_t *json = json_printable(is_read ? plain.data : name);
    text_free(&plain);
    text_free(&command);
    return json;
}

/* Paths start at the top of the repository, as a code review shows them. */
static void describe(const char *compiled, json_t *suspects) {
    json_t *record = build_record(compiled);
    const char *repository = text_of(record, "repository");
    char *top = format_string("%s/", *repository ? repository : text_of(record, "directory"));
    for (size_t i = 0; i < json_array_size(suspects); i++) {
        json_t *suspect = json_array_get(suspects, i);
        const char *path = text_of(suspect, "file");
        json_object_set_new(suspect, "function", demangled(text_of(suspect, "function")));
        if (record && starts_with(path, top))
            json_object_set_new(suspect, "file", json_string(path + strlen(top)));
    }
    free(top);
    json_decref(record);
}

static json_t *search_with(Search *search, const Finding *finding) {
    Response response;
    search->question = finding_question(finding);
    const Judgement *judgement = ask(search->session, &search->question, &response);
    if (judgement->count == 0 || mismatch_is_failure(judgement->mismatches[0].kind))
        return NULL;
    search->kind = judgement->mismatches[0].kind;
    search->blames_loading = finding->kind == KIND_POSITION || finding->kind == KIND_KEY ||
                             finding->kind == KIND_INPUT || strstr(finding->id, "load.");
    keep_if_new(&finding->witness, search->failing, &search->failing_count, MOST_FAILING);
    find_neighbours(search);
    json_t *suspects = rank(search);
    for (size_t i = 0; i < search->failing_count; i++)
        case_free(&search->failing[i]);
    for (size_t i = 0; i < search->passing_count; i++)
        case_free(&search->passing[i]);
    return suspects;
}

static bool is_wrong_answer(const Finding *finding) {
    return finding->blame == BLAME_SUBJECT && finding->reproduce && finding->kind != KIND_CRASH &&
           finding->kind != KIND_HANG && finding->kind != KIND_SPEED;
}

json_t *suspects_find(const char *compiled, const Finding *finding) {
    char *scratch = format_string("%s/.suspects.XXXXXX", compiled);
    if (!is_wrong_answer(finding) || interrupted() || !mkdtemp(scratch)) {
        free(scratch);
        return NULL;
    }
    Search search = {.compiled = compiled, .profiles = format_string("%s/profiles", scratch)};
    Text command = {0}, problem = {0};
    text_add(&command, "env");
    command_add(&command, "LLVM_PROFILE_FILE=%s/%%p%%c.profraw", search.profiles);
    command_add(&command, "%s/coverage", compiled);
    text_add(&command, " --serve");
    bool bad_usage;
    Subject *subject =
        subject_open(&(SubjectSpec){.kind = SUBJECT_ADAPTER, .target = command.data, .timeout = 5},
                     &problem, &bad_usage);
    search.session = subject ? session_open(subject) : NULL;
    search.deadline = seconds_now() + MOST_SECONDS;
    json_t *suspects = subject ? search_with(&search, finding) : NULL;
    describe(compiled, suspects);
    session_close(search.session);
    folder_remove(scratch);
    free(search.profiles);
    free(scratch);
    text_free(&problem);
    text_free(&command);
    if (json_array_size(suspects) > 0)
        return suspects;
    json_decref(suspects);
    return NULL;
}
