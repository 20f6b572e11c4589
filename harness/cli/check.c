/* arbiter check */
#include "harness/check/check.h"

#include "harness/campaign/units.h"
#include "harness/cases/generate/generator.h"
#include "harness/check/time_limit.h"
#include "harness/cli/check_project.h"
#include "harness/cli/check_sweep.h"
#include "harness/cli/fail_on.h"
#include "harness/cli/options.h"
#include "harness/cli/outputs.h"
#include "harness/cli/project.h"
#include "harness/cli/setup.h"
#include "harness/cli/subject_options.h"
#include "harness/referee/dialogue.h"
#include "harness/subjects/library.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/system.h"
#include "reports/regression.h"
#include "reports/writers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_JOBS = 1024 };

static void write_sarif(const Result *result, Text *out) {
    json_t *report = result_to_json(result);
    project_sarif(report, out);
    json_decref(report);
}

static const struct {
    const char *option;
    void (*write)(const Result *, Text *);
} writers[] = {{"json", report_json},
               {"junit", report_junit},
               {"html", report_html},
               {"markdown", report_markdown},
               {"epd", report_epd},
               {"sarif", write_sarif},
               {"tests", report_regression_tests}};

typedef struct {
    CheckOptions check;
    SubjectOptions subject;
    ProjectOptions project;
    Setup setup;
    const char *reports[COUNT_OF(writers)];
    const char *fail_on, *required, *ask, *offer, *after;
    const char *before[MOST_QUESTIONS_BEFORE];
    uint64_t jobs, depth;
    bool has_seconds, no_search, only_search;
    Question single;
    SweepOptions sweep;
} Request;

static bool read_requirement(const char *name, Requirements *required) {
    if (topic_named(name) < TOPIC_COUNT) {
        required->topics |= 1u << topic_named(name);
    } else if (status_named(name) < STATUS_COUNT) {
        required->statuses |= 1u << status_named(name);
    } else if (strcmp(name, "search") == 0) {
        required->search = true;
    } else if (strcmp(name, "chess960") == 0) {
        required->chess960 = true;
    } else if (strcmp(name, "coverage") == 0) {
        required->coverage = true;
    } else {
        Text topics = {0};
        for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
            text_printf(&topics, "%s, ", topic_name(topic));
        complain("--require does not know '%s'; it takes %ssearch, chess960, coverage, or a status "
                 "such as stalemate",
                 name, topics.data);
        text_free(&topics);
        return false;
    }
    return true;
}

static bool read_requirements(const char *list, Requirements *required) {
    char *names = copy_string(list ? list : ""), *rest = NULL;
    const char *name = strtok_r(names, ", ", &rest);
    while (name && read_requirement(name, required))
        name = strtok_r(NULL, ", ", &rest);
    const bool is_read = !name;
    free(names);
    return is_read;
}

static bool read_before(Request *request) {
    Text problem = {0};
    for (size_t i = 0; i < COUNT_OF(request->before) && request->before[i] && !problem.length; i++)
        question_list_read(&request->check.before, request->before[i], &problem);
    const bool is_read = problem.length == 0;
    if (!is_read)
        complain("--before: %s", problem.data);
    text_free(&problem);
    return is_read;
}

static bool read_single(Request *request) {
    Question *single = &request->single;
    arb_error error;
    request->check.single = single;
    request->check.ask_all = !request->ask && !request->depth && !request->after &&
                             !*request->before && !request->check.repeat;
    single->topic = ASK_COUNT;
    single->depth = request->depth ? (unsigned)request->depth : request->check.ask_all ? 2 : 1;
    single->has_earlier = request->after != NULL;
    if (!setup_case(&request->setup, &single->test_case) || !read_before(request))
        return false;
    if (request->after &&
        !arb_fen_read(request->after, ARB_INFER_CHESS960, &single->earlier, NULL, &error)) {
        complain("--after: %s", error.message);
        return false;
    }
    if (single->has_earlier && single->earlier.chess960 && !request->setup.chess960)
        complain("--after: its castling rights fit only Chess960, so it is read as that");
    if (request->ask && (single->topic = topic_named(request->ask)) == TOPIC_COUNT) {
        complain("--ask does not know '%s'; see docs/check.md for the topics", request->ask);
        return false;
    }
    const QuestionKind *kind = question_kind(single->topic);
    const char *offer = request->offer ? request->offer : "";
    const bool is_one_line = strlen(offer) < sizeof single->text && !strpbrk(offer, "\r\n");
    SAY(single->text, "%s", offer);
    if (kind->recipes && !(is_one_line && question_fits(single))) {
        complain("with --ask %s, --offer takes %s, and --moves must have the moves that it needs",
                 request->ask, kind->recipes);
        return false;
    }
    if (!kind->recipes && (kind->has_text != (request->offer != NULL) || !is_one_line)) {
        complain("--offer takes one move or FEN, and goes with --ask accepts-move, accepts-san or "
                 "accepts-fen");
        return false;
    }
    if (!question_fits(single)) {
        complain("--ask undo takes back --depth moves, so --moves needs at least %u",
                 single->depth);
        return false;
    }
    request->check.required.topics |= request->ask ? 1u << single->topic : 0;
    return true;
}

static bool read_search(Request *request, bool has_cases) {
    CheckOptions *check = &request->check;
    const bool is_alone = request->only_search || check->conversation;
    check->search = is_alone ? SEARCH_ONLY : request->no_search ? SEARCH_SKIPPED : SEARCH_TOO;
    if (is_alone && (has_cases || request->no_search || !subject_is_engine(check->subject.kind))) {
        complain("--only-search and --conversation need an engine, and go with no file, --fen, "
                 "--sweep or --no-search");
        return false;
    }
    Dialogue dialogue = {0};
    Text problem = {0};
    const bool is_read =
        !check->conversation || dialogue_read(check->conversation, &dialogue, &problem);
    if (!is_read)
        complain("--conversation: %s", text_string(&problem));
    dialogue_free(&dialogue);
    text_free(&problem);
    return is_read;
}

static bool read_cases(Request *request) {
    const bool has_single = request->setup.fen || request->setup.moves || request->ask ||
                            request->offer || request->after || *request->before ||
                            request->check.repeat;
    if ((request->check.file_count > 0) + has_single + (request->sweep.material != NULL) > 1) {
        complain("give files, or --fen and --moves, or --sweep, but only one of them");
        return false;
    }
    static char dash[] = "-", *standard_input[] = {dash};
    if (!request->check.file_count && !has_single && !request->sweep.material &&
        cases_are_piped(PIPE_PATIENCE_MS)) {
        request->check.files = standard_input;
        request->check.file_count = 1;
    }
    if (!read_search(request, request->check.file_count || has_single || request->sweep.material))
        return false;
    if (request->check.legality_only &&
        (!request->check.file_count || request->check.subject.kind != SUBJECT_BACKEND)) {
        complain("--legality checks files of games, and takes no subject");
        return false;
    }
    const bool generates = !request->check.file_count && !has_single && !request->sweep.material;
    if (request->check.required.coverage && !generates) {
        complain("--require coverage is for generated cases, and not for files, --fen or --sweep");
        return false;
    }
    request->check.has_no_limit = generates && !request->has_seconds && !request->check.cases;
    if (request->check.has_no_limit)
        request->check.seconds = DEFAULT_SECONDS;
    return check_sweep_read(&request->sweep, &request->check) &&
           (!has_single || read_single(request));
}

/* Each word of the subject's command may name a file that it needs. */
static bool reports_are_safe(const Request *request) {
    const CheckOptions *check = &request->check;
    Output outputs[COUNT_OF(writers) + 2] = {{"transcript", check->subject.transcript, NULL},
                                             {"resume", request->sweep.resume.path, NULL}};
    if (outputs->path && strcmp(outputs->path, "-") == 0)
        outputs->path = NULL; /* that is standard error */
    for (size_t i = 0; i < COUNT_OF(writers); i++)
        outputs[i + 2] = (Output){writers[i].option, request->reports[i],
                                  writers[i].write == report_json ? check->baseline : NULL};
    StringList words = {0};
    split_command(check->subject.target ? check->subject.target : "", &words);
    const char **inputs = allocate(check->file_count + words.count + 2, sizeof *inputs);
    size_t count = 0;
    inputs[count++] = check->baseline;
    inputs[count++] = SETTINGS_FILE;
    for (size_t i = 0; i < check->file_count; i++)
        inputs[count++] = check->files[i];
    for (size_t i = 0; i < words.count; i++)
        inputs[count++] = is_regular_file(words.items[i]) ? words.items[i] : NULL;
    const bool are_safe = outputs_are_safe(outputs, COUNT_OF(outputs), inputs, count);
    free(inputs);
    string_list_free(&words);
    return are_safe;
}

static bool read_request(Request *request, int argc, char **argv, ExitCode *exit) {
    CheckOptions *check = &request->check;
    const Option options[] = {
        SUBJECT_OPTIONS(request->subject),
        {"seconds", "N",
         "stop after so long (without FILE, 10 or until every rule situation is met; 0 is no "
         "limit)",
         .seconds = &check->seconds, .given = &request->has_seconds},
        {"cases", "N", "stop after so many cases instead, to repeat exactly",
         .number = &check->cases, .least = 1},
        {"seed", "N", "for generated cases (1)", .number = &check->seed, .most = INT64_MAX},
        {"jobs", "N", "threads, each with a copy of the subject (all cores)",
         .number = &request->jobs, .least = 1, .most = MOST_JOBS},
        {"max-nodes", "N",
         "skip larger published counts (10000000; third parties 1000000; 0 is no limit)",
         .number = &check->max_nodes, .given = &check->has_max_nodes},
        {"mailbox-nodes", "N", "the same for the walk beside the mailbox (100000)",
         .number = &check->mailbox_nodes},
        {"require", "WHAT", "inconclusive unless these were checked, such as coverage,san,chess960",
         .text = &request->required},
        {"baseline", "F", "accept the findings of this JSON report", .text = &check->baseline},
        PROJECT_OPTIONS(request->project),
        {"longest-game", "N", "the plies of the longest generated game (1500)",
         .number = &check->longest_game, .least = 400, .most = LONGEST_GAME},
        FAIL_ON_OPTION(request->fail_on),
        {"fail-fast", NULL, "stop at the first new finding", .flag = &check->fail_fast},
        {"no-search", NULL, "do not referee an engine's search", .flag = &request->no_search},
        {"only-search", NULL, "referee its search, and nothing else",
         .flag = &request->only_search},
        {"conversation", "TEXT", "referee only these UCI commands, with ';' between them",
         .text = &check->conversation},
        {"legality", NULL, "in games, check only the moves and the results: much faster",
         .flag = &check->legality_only},
        {"strict", NULL, "in games, what only older Laws allowed is a finding",
         .flag = &check->reading.strict},
        {"from-lang", "L", "the language of piece letters in games",
         .text = &check->reading.language},
        {"sweep", "MATERIAL",
         "every position of that material, such as KPvK, or of up to 4 pieces with 4",
         .text = &request->sweep.material},
        {"resume", "F", "keep the sweep's progress in this file, and go on from there",
         .text = &request->sweep.resume.path},
        {"shard", "I/N", "only that part of the sweep", .text = &request->sweep.shard},
        SETUP_OPTIONS(request->setup),
        {"depth", "N", "count to this depth where no count is published", .number = &request->depth,
         .least = 1, .most = DEEPEST_QUESTION},
        {"ask", "TOPIC", "with --fen: ask this too, such as san, status or undo",
         .text = &request->ask},
        {"offer", "TEXT", "with --ask accepts-...: the move or FEN to offer",
         .text = &request->offer},
        {"after", "FEN", "with --fen: ask about this position first", .text = &request->after},
        {"before", "QUESTION", "with --fen: put this question first; may be repeated",
         .text = request->before, .most_times = MOST_QUESTIONS_BEFORE},
        {"repeat", "N", "with --fen: ask up to so many times, for a fault that needs luck",
         .number = &check->repeat, .least = 1, .most = MOST_TIMES_ASKED},
        {"json", "F", "write the report as JSON, which also serves as a baseline",
         .text = &request->reports[0]},
        {"junit", "F", "write it as JUnit XML", .text = &request->reports[1]},
        {"html", "F", "write it as a page", .text = &request->reports[2]},
        {"markdown", "F", "write a summary in Markdown", .text = &request->reports[3]},
        {"epd", "F", "write the findings as a regression suite", .text = &request->reports[4]},
        {"sarif", "F", "write them as SARIF, on their lines of source",
         .text = &request->reports[5]},
        {"tests", "F", "with --library: write them as that library's regression tests",
         .text = &request->reports[6]},
    };
    const Syntax syntax = {
        "check [FILE...] [SUBJECT] [OPTION...]\n\n"
        "Holds a subject to the Laws: on the perft suites, FEN corpora and games in the files or,\n"
        "without any, on the built-in corpus and generated cases. With no subject here or in\n"
        "arbiter.ini, holds our bitboard to our mailbox.",
        options, COUNT_OF(options), SIZE_MAX};
    Operands operands;
    const bool is_parsed = project_parse(&syntax, argc, argv, &operands);
    *exit = operands.exit;
    check->files = operands.words;
    check->file_count = operands.count;
    check->reading.chess960 = request->setup.chess960;
    check->depth = (unsigned)request->depth;
    arb_language language;
    if (!is_parsed || !subject_options_spec(&request->subject, &check->subject) ||
        !setup_language("--from-lang", check->reading.language, &language) ||
        !read_fail_on(request->fail_on, &check->fail_on) ||
        !read_requirements(request->required, &check->required) || !read_cases(request))
        return false;
    if (request->reports[6] &&
        !(check->subject.is_library && library_name(check->subject.target))) {
        complain("--tests writes tests in a library's own calls, so it needs --library with a "
                 "known name; for any other subject, use --epd");
        return false;
    }
    check->jobs = check->single ? 1 : request->jobs ? (unsigned)request->jobs : usable_cores();
    check->remembers = request->reports[0] != NULL;
    return reports_are_safe(request);
}

static bool write_reports(const Request *request, const Result *result) {
    bool is_written = true;
    bool has_used_stdout = false;
    const bool is_whole = result->verdict != VERDICT_INCONCLUSIVE && result->errors.total == 0 &&
                          result->cases > 0 && !interrupted();
    Text text = {0};
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        const char *path = request->reports[i];
        if (!path)
            continue;
        if (!is_whole && request->check.baseline &&
            output_is_same_file(path, request->check.baseline)) {
            complain("%s: the baseline is left as it was, since this run was not complete", path);
            continue;
        }
        text_clear(&text);
        writers[i].write(result, &text);
        is_written &= output_write(path, text_string(&text), text.length);
        has_used_stdout |= strcmp(path, "-") == 0;
    }
    FILE *stream = has_used_stdout ? stderr : stdout;
    const char *no_color = getenv("NO_COLOR");
    text_clear(&text);
    report_text(result, isatty(fileno(stream)) && !(no_color && *no_color), &text);
    fputs(text_string(&text), stream);
    text_free(&text);
    return is_written;
}

/* Its writer was too slow for us to see it at the start. */
static void note_unread_pipe(const CheckOptions *check, Result *result) {
    if (check->file_count || check->single || check->sweep || !cases_are_piped(0))
        return;
    string_list_add(&result->inconclusive_reasons,
                    "standard input has positions or games that were not read; give - as the FILE");
    result->verdict = result->verdict == VERDICT_CONFORMS ? VERDICT_INCONCLUSIVE : result->verdict;
}

ExitCode command_check(int argc, char **argv) {
    Text command = {0};
    text_add(&command, "arbiter");
    for (int i = 0; i < argc; i++) {
        text_add(&command, " ");
        text_add_shell_word(&command, argv[i]);
    }
    Request request = {
        .check = {.seed = 1,
                  .mailbox_nodes = DEFAULT_MAILBOX_NODES,
                  .command = command.data,
                  .progress = isatty(STDERR_FILENO) ? PROGRESS_TERMINAL : PROGRESS_LOG}};
    ExitCode exit;
    if (read_request(&request, argc, argv, &exit) &&
        check_project_prepare(&request.project, &request.check) &&
        check_sweep_resume(&request.check)) {
        Result result;
        catch_interrupts();
        check_run(&request.check, &result);
        note_unread_pipe(&request.check, &result);
        check_project_finish(&request.project, &request.check, &result);
        if (request.check.subject.is_library)
            result.library = library_name(request.check.subject.target);
        exit = write_reports(&request, &result) ? (ExitCode)result.verdict : EXIT_BAD_INPUT;
        result_free(&result);
    }
    check_project_free(&request.project, &request.check);
    free(request.check.sweep);
    case_free(&request.single.test_case);
    question_list_free(&request.check.before);
    text_free(&command);
    return exit;
}
