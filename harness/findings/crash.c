#include "harness/findings/crash.h"

#include "harness/support/memory.h"
#include "harness/support/task.h"

#include <arbiter/position.h>

#include <ctype.h>
#include <stdlib.h>

char *crash_id(const char *cause, const char *place) {
    char *id = format_string("crash.%s.%s", cause, place);
    for (char *letter = id; *letter; letter++) {
        const int lower = tolower((unsigned char)*letter);
        *letter = (char)((lower < 128 && isalnum(lower)) || lower == '.' ? lower : '-');
    }
    return id;
}

static void replace(char **field, char *value) {
    free(*field);
    *field = value;
}

void finding_take_crash(Finding *finding, const CrashReport *report) {
    finding->kind = KIND_CRASH;
    replace(&finding->id, crash_id(report->cause, report->function));
    replace(&finding->summary, format_string("%s in %s", report->cause, report->function));
    replace(&finding->detail, copy_string(report->headline));
    replace(&finding->rule, NULL);
    replace(&finding->actual, NULL);
    finding->crash = crash_report_json(report->text);
}

void add_crash_at_start(const SubjectSpec *spec, FindingList *findings) {
    if (spec->kind != SUBJECT_COMPILED)
        return;
    Text command = {0}, log = {0};
    CrashReport report;
    text_add(&command, "echo hello 1 | " WITHOUT_SYMBOLS " timeout 60");
    command_add(&command, "%s/replay", spec->target);
    text_add(&command, " --serve 2>&1");
    task_read(command.data, &log);
    if (crash_report_read(text_string(&log), &report) && report.function[0]) {
        text_clear(&command);
        text_add(&command, "arbiter check");
        subject_add_option(spec, &command);
        Finding finding = {.witness.start = arb_start_position(),
                           .depth = 1,
                           .sightings = 1,
                           .reproduce = text_take(&command)};
        finding_take_crash(&finding, &report);
        finding_list_add(findings, &finding);
    }
    text_free(&log);
    text_free(&command);
}
