/* The parts of `arbiter campaign` that work on one finding: accept and bisect. */
#include "harness/campaign/acceptance.h"
#include "harness/campaign/bisect.h"
#include "harness/campaign/build.h"
#include "harness/campaign/revision.h"
#include "harness/campaign/summary.h"
#include "harness/campaign/units.h"
#include "harness/cli/campaign.h"
#include "harness/cli/subject_options.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/system.h"
#include "reports/campaign_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The finding that the operands STORE and ID name, as the report has it. NULL after a complaint.
 * The caller owns it, and closes `*store` either way. */
static json_t *open_finding(const Operands *operands, const char *subject, Store **store) {
    const char *path = operands->words[0];
    *store = store_open(path, store_exists(path));
    if (*store && operands->count < 2)
        complain("name the finding by its id; 'arbiter campaign status %s' lists them", path);
    if (!*store || operands->count < 2)
        return NULL;
    json_t *rows = store_findings(*store, subject, operands->words[1]);
    json_t *finding = json_array_size(rows) == 1 ? summary_finding(json_array_get(rows, 0)) : NULL;
    if (json_array_size(rows) == 0)
        complain("%s: no such finding; 'arbiter campaign status' lists them", operands->words[1]);
    else if (!finding)
        complain("%s is a finding of %zu subjects; choose with --name, as in --name='%s'",
                 operands->words[1], json_array_size(rows),
                 text_of(json_array_get(rows, 0), "subject"));
    json_decref(rows);
    return finding;
}

ExitCode campaign_command_accept(int argc, char **argv) {
    const char *why = NULL, *subject = NULL;
    bool undo = false;
    const Option options[] = {{"why", "TEXT", "the reason, which the reports show", .text = &why},
                              {"undo", NULL, "take the acceptance back", .flag = &undo},
                              SUBJECT_NAME_OPTION(subject)};
    const Syntax syntax = {
        "campaign accept STORE ID --why TEXT\n\n"
        "Settles a finding, so that it no longer fails a run. If it grows, or is\n"
        "fixed and comes back, it is open again.",
        options, COUNT_OF(options), 2};
    Operands operands;
    if (!campaign_parse(&syntax, argc, argv, &operands))
        return operands.exit;
    if (undo ? why != NULL : !why || !why[strspn(why, " ")]) {
        complain("say why with --why TEXT, or take an acceptance back with --undo");
        return EXIT_BAD_INPUT;
    }
    Store *store;
    json_t *finding = open_finding(&operands, subject, &store);
    const bool is_fixed = !undo && strcmp(text_of(finding, "state"), "fixed") == 0;
    if (is_fixed)
        complain("%s is fixed, so there is nothing to accept", operands.words[1]);
    const bool noted =
        finding && !is_fixed &&
        acceptance_set(store, text_of(finding, "subject"), text_of(finding, "id"), why);
    if (noted)
        printf("%s %s\n", undo ? "no longer accepted:" : "accepted", operands.words[1]);
    json_decref(finding);
    store_close(store);
    return noted ? EXIT_CONFORMS : EXIT_BAD_INPUT;
}

typedef struct {
    Bisection bisection;
    SubjectOptions subject;
    StringList stored_words; /* which `subject` may point into */
    json_t *record;
} BisectRequest;

/* The subject as its last run had it. An older store has only its name, which is its option unless
 * the user chose one. */
static bool recall_subject(BisectRequest *request, const json_t *origin) {
    const char *option = text_of(origin, "option");
    string_list_add(&request->stored_words, "campaign bisect");
    split_command(*option ? option : text_of(request->bisection.finding, "subject"),
                  &request->stored_words);
    const size_t count = request->stored_words.count;
    if (count < 2 || !starts_with(request->stored_words.items[1], "--")) {
        complain("name the subject as for 'campaign run', as in --uci ./engine");
        return false;
    }
    char **words = allocate(count + 1, sizeof *words);
    memcpy(words, request->stored_words.items, count * sizeof *words);
    const Option options[] = {SUBJECT_OPTIONS(request->subject)};
    Operands operands;
    const bool parsed =
        options_parse(&(Syntax){"", options, COUNT_OF(options), 0}, (int)count, words, &operands);
    free(words);
    return parsed && subject_options_spec(&request->subject, &request->bisection.spec);
}

static bool find_subject(BisectRequest *request, Store *store) {
    SubjectSpec *spec = &request->bisection.spec;
    if (!subject_options_spec(&request->subject, spec))
        return false;
    json_t *notes = store_notes(store, text_of(request->bisection.finding, "subject"), "origin");
    const json_t *origin = json_object_get(json_array_get(notes, 0), "note");
    request->record = spec->target ? NULL : json_incref(json_object_get(origin, "build"));
    bool found = spec->target || request->record || recall_subject(request, origin);
    json_decref(notes);
    if (found && spec->kind == SUBJECT_COMPILED &&
        !(request->record = build_record(spec->target))) {
        complain("%s has no build.json; run 'arbiter campaign build' again", spec->target);
        found = false;
    }
    if (found && !request->record && !request->bisection.clone.command) {
        complain("say how a commit is built, as in --build make; for a script, --build true");
        found = false;
    }
    return found;
}

static json_t *bisect(BisectRequest *request) {
    Clone *clone = &request->bisection.clone;
    const char *recorded = text_of(request->record, "repository");
    char *repository = *recorded ? copy_string(recorded) : repository_of(".");
    char *program = campaign_program(), *kit = campaign_kit(program);
    clone->repository = repository;
    clone->record = request->record;
    clone->kit = kit;
    catch_interrupts();
    json_t *result = repository ? bisect_run(&request->bisection) : NULL;
    if (!repository)
        complain("this is no git repository; bisect from the folder where the campaign runs");
    free(kit);
    free(program);
    free(repository);
    return result;
}

static ExitCode conclude(Store *store, json_t *finding, json_t *result) {
    Text text = {0};
    report_bisection(result, "", &text);
    const bool is_one = json_array_size(json_object_get(result, "commits")) == 1;
    const bool written = output_write("-", text.data, text.length);
    text_free(&text);
    return !store_put_note(store, text_of(finding, "subject"), text_of(finding, "id"), "bisection",
                           result) ||
                   !written
               ? EXIT_BAD_INPUT
           : is_one ? EXIT_CONFORMS
                    : EXIT_INCONCLUSIVE;
}

ExitCode campaign_command_bisect(int argc, char **argv) {
    BisectRequest request = {0};
    Bisection *bisection = &request.bisection;
    const char *name = NULL;
    const Option options[] = {
        {"build", "CMD", "builds a commit; a compiled subject needs none",
         .text = &bisection->clone.command},
        {"good", "R", "a revision without it (the last clean one)", .text = &bisection->good},
        {"bad", "R", "a revision with it (the first bad one)", .text = &bisection->bad},
        SUBJECT_NAME_OPTION(name),
        SUBJECT_OPTIONS(request.subject),
    };
    const Syntax syntax = {"campaign bisect STORE ID [SUBJECT] [OPTION...]\n\n"
                           "Finds the commit that brought a finding, in a scratch clone. It skips\n"
                           "commits that do not build. The subject is that of the finding's runs.",
                           options, COUNT_OF(options), 2};
    Operands operands;
    if (!campaign_parse(&syntax, argc, argv, &operands))
        return operands.exit;
    Store *store;
    json_t *finding = open_finding(&operands, name, &store);
    bisection->finding = finding;
    json_t *result = finding && find_subject(&request, store) ? bisect(&request) : NULL;
    const ExitCode code = result ? conclude(store, finding, result) : EXIT_BAD_INPUT;
    string_list_free(&request.stored_words);
    json_decref(request.record);
    json_decref(finding);
    store_close(store);
    return code;
}
