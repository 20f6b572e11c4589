#include "harness/check/job.h"

#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void job_free(Job *job) {
    case_free(&job->generated.test_case);
    failing_list_free(&job->failing);
    question_list_free(&job->answered_rightly);
    finding_list_free(&job->file_findings);
    free(job->error);
    free(job->warning);
}

bool is_past_deadline(double deadline) {
    return interrupted() || (deadline > 0 && seconds_now() > deadline);
}

Finding *add_file_finding(Job *job, FindingKind kind, const char *cause, const char *what) {
    const Case *test_case = &job->generated.test_case;
    char fen[ARB_FEN_SIZE];
    Text identity = {0};
    text_printf(&identity, "%s %s ", what, case_fen(test_case, fen));
    case_add_moves(test_case, &identity);
    uint64_t hash = 0;
    for (size_t i = 0; i < identity.length; i++)
        hash = random_stream(hash, (unsigned char)identity.data[i]).state;
    text_clear(&identity);
    text_add(&identity, "arbiter check ");
    if (job->file[0] == '-' && job->file[1]) /* or it would be taken for an option */
        text_add(&identity, "./");
    text_add_shell_word(&identity, job->file);
    Finding finding = {
        .id = format_string("%s.file.%s.%012" PRIx64, finding_kind_name(kind), cause, hash >> 16),
        .kind = kind,
        .blame = BLAME_FILE,
        .depth = 1,
        .unreachable = !arb_is_ordinary(&test_case->start, NULL),
        .file = copy_string(job->file),
        .line_number = job->line_number,
        .game_number = job->game_number,
        .sightings = 1,
        .reproduce = text_take(&identity)};
    case_copy(&finding.witness, test_case);
    return finding_list_add(&job->file_findings, &finding);
}

static char *describe(const Record *record) {
    Text text = {0};
    if (record->game_number)
        text_printf(&text, "game %" PRIu64 ": ", record->game_number);
    text_add(&text, record->message);
    if (record->article)
        text_printf(&text, " (FIDE %s)", record->article);
    return text_take(&text);
}

bool record_is_a_case(const Record *record) {
    return record->kind == RECORD_POSITION || record->kind == RECORD_GAME;
}

void job_from_record(Job *job, JobKind kind, const char *file, const Record *record) {
    job->kind = record_is_a_case(record) ? kind : JOB_REMARK;
    job->file = file;
    job->line_number = record->line_number;
    job->game_number = record->game_number;
    job->is_game = record->kind == RECORD_GAME;
    job->lawful_wins = record->lawful_wins;
    job->generated.theme = THEME_COUNT;
    job->generated.first_ply = job->is_game ? record->first_ply : record->test_case.length;
    job->count_count = record->kind == RECORD_POSITION ? record->count_count : 0;
    memcpy(job->counts, record->counts, job->count_count * sizeof *job->counts);
    case_copy(&job->generated.test_case, &record->test_case);
    if (record->kind == RECORD_ERROR) {
        job->error = describe(record);
    } else if (record->kind == RECORD_WARNING) {
        job->warning = describe(record);
    } else if (record->kind == RECORD_FAULT) {
        Finding *finding =
            add_file_finding(job, record->game_number ? KIND_GAME : KIND_MOVES, record->cause,
                             record->move ? record->move : record->message);
        finding->summary = copy_string(record->message);
        finding->rule = copy_string(record->article);
        finding->text = copy_string(record->move);
        finding->actual = copy_string(record->move);
    }
}
