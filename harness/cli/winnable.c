/* `arbiter winnable`: for each position, which sides can still mate. Workers take positions as
 * they come free, and the answers are written in the order of the input. */
#include "harness/cases/source.h"
#include "harness/cli/options.h"
#include "harness/cli/outputs.h"
#include "harness/cli/setup.h"
#include "harness/cli/winnable_answer.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/system.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* How far the other workers may run ahead of a slow position. */
enum { WINDOW = 4096, MAX_JOBS = 1024 };

typedef struct {
    uint64_t nodes;

    pthread_mutex_t reading;
    Source *source;
    uint64_t taken;

    pthread_mutex_t writing;
    pthread_cond_t room;
    Answer *waiting[WINDOW];
    uint64_t written;
    AnswerSheet sheet;
} Batch;

/* NULL for the text between games. */
static Answer *question_in(const Record *record) {
    if (record->kind == RECORD_GAME && record->game_number == 0)
        return NULL;
    Answer *answer = allocate(1, sizeof *answer);
    answer->file = record->file;
    answer->line_number = record->line_number;
    answer->is_warning = record->kind == RECORD_WARNING;
    if (record->kind == RECORD_POSITION)
        answer->position = case_end(&record->test_case);
    else if (record->kind == RECORD_GAME)
        answer->position = record->game->end;
    else
        answer->complaint =
            format_string("%s%s", answer->is_warning ? "warning: " : "", record->message);
    return answer;
}

static Answer *take(Batch *batch, uint64_t *number) {
    Answer *answer = NULL;
    pthread_mutex_lock(&batch->reading);
    while (!answer && batch->source) {
        const Record *record = interrupted() || ferror(stdout) ? NULL : source_next(batch->source);
        if (record) {
            answer = question_in(record);
        } else {
            source_close(batch->source);
            batch->source = NULL;
        }
    }
    *number = batch->taken++;
    pthread_mutex_unlock(&batch->reading);
    return answer;
}

static void hand_in(Batch *batch, uint64_t number, Answer *answer) {
    pthread_mutex_lock(&batch->writing);
    while (number >= batch->written + WINDOW)
        pthread_cond_wait(&batch->room, &batch->writing);
    batch->waiting[number % WINDOW] = answer;
    for (; (answer = batch->waiting[batch->written % WINDOW]); batch->written++) {
        sheet_add(&batch->sheet, answer);
        answer_clear(answer);
        free(answer);
        batch->waiting[batch->written % WINDOW] = NULL;
    }
    fflush(stdout);
    pthread_cond_broadcast(&batch->room);
    pthread_mutex_unlock(&batch->writing);
}

static void *work(void *context) {
    Batch *batch = context;
    uint64_t number;
    for (Answer *answer; (answer = take(batch, &number));) {
        answer_solve(answer, batch->nodes);
        hand_in(batch, number, answer);
    }
    return NULL;
}

static ExitCode answer_file(const AnswerSheet *sheet, bool chess960, uint64_t nodes, size_t jobs) {
    const double start = seconds_now();
    const SourceOptions options = {.chess960 = chess960, .whole_games = true};
    Batch batch = {.nodes = nodes,
                   .reading = PTHREAD_MUTEX_INITIALIZER,
                   .source = source_open(sheet->file, &options),
                   .writing = PTHREAD_MUTEX_INITIALIZER,
                   .room = PTHREAD_COND_INITIALIZER,
                   .sheet = *sheet};
    pthread_t helpers[MAX_JOBS];
    size_t started = 0;
    while (started + 1 < jobs && pthread_create(&helpers[started], NULL, work, &batch) == 0)
        started++;
    work(&batch);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
    sheet_summarise(&batch.sheet, seconds_now() - start);
    return sheet_finish(&batch.sheet);
}

static ExitCode answer_setup(AnswerSheet *sheet, const Setup *setup, uint64_t nodes) {
    Case test_case = {0};
    const bool valid = setup_case(setup, &test_case);
    if (valid) {
        Answer answer = {.position = case_end(&test_case)};
        answer_solve(&answer, nodes);
        sheet_add(sheet, &answer);
        answer_clear(&answer);
    }
    case_free(&test_case);
    return valid ? sheet_finish(sheet) : EXIT_BAD_INPUT;
}

ExitCode command_winnable(int argc, char **argv) {
    Setup setup = {0};
    AnswerSheet sheet = {0};
    uint64_t nodes = ARB_WINNABLE_DEFAULT_NODES;
    uint64_t jobs = usable_cores() < MAX_JOBS ? usable_cores() : MAX_JOBS;
    const Option options[] = {
        SETUP_OPTIONS(setup),
        {"nodes", "N", "positions to search for each side, at most 100 bytes each (4000000)",
         .number = &nodes, .most = ARB_WINNABLE_MAX_NODES},
        {"jobs", "N", "positions to work on at once (all cores)", .number = &jobs, .least = 1,
         .most = MAX_JOBS},
        {"json", "FILE", "write the answers as JSON; - is standard output",
         .text = &sheet.json_path},
    };
    const Syntax syntax = {
        "winnable [FILE] [OPTION...]\n\n"
        "Says which sides can still mate by some series of legal moves (FIDE 5.2.2, 6.9), for "
        "each\n"
        "position in FILE (- is standard input), or the end of each game. A line starts with two\n"
        "characters, for White and Black: W or B (can mate), - (proved unable), ? (undecided).",
        options, COUNT_OF(options), 1};
    Operands operands;
    if (!options_parse(&syntax, argc, argv, &operands))
        return operands.exit;
    if (operands.count > 0 && (setup.fen || setup.moves)) {
        complain("give either a FILE or --fen and --moves, not both");
        return EXIT_BAD_INPUT;
    }
    const bool is_piped =
        operands.count == 0 && !setup.fen && !setup.moves && cases_are_piped(10 * PIPE_PATIENCE_MS);
    sheet.file = operands.count > 0 ? operands.words[0] : is_piped ? "-" : NULL;
    if (!output_is_safe("json", sheet.json_path, sheet.file))
        return EXIT_BAD_INPUT;
    if (!sheet.file)
        return answer_setup(&sheet, &setup, nodes);
    catch_interrupts();
    return answer_file(&sheet, setup.chess960, nodes, (size_t)jobs);
}
