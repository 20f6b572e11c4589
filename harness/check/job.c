#include "harness/check/job.h"

#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <inttypes.h>
#include <stdlib.h>

void job_free(Job *job) {
    case_free(&job->generated.test_case);
    failing_list_free(&job->failing);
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
