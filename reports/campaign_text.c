#include "reports/campaign_text.h"

#include "harness/campaign/database.h"
#include "reports/document.h"
#include "reports/line_coverage.h"
#include "reports/wording.h"
#include "reports/writers.h"

#include <string.h>

enum { RUNS_SHOWN = 8, NIGHTS_SHOWN = 14 };

static void add_field(Text *out, const char *before, const json_t *object, const char *key) {
    text_add(out, before);
    text_add_printable(out, text_of(object, key));
}

static void add_count(Text *out, int width, const json_t *object, const char *key) {
    char digits[GROUPED_SIZE];
    text_printf(out, " %*s", width, grouped((uint64_t)integer_of(object, key), digits));
}

static void add_event(Text *out, const char *label, const json_t *finding, const char *key) {
    const json_t *event = json_object_get(finding, key);
    if (!json_is_object(event))
        return;
    text_printf(out, "%s %.10s", label, text_of(event, "time"));
    add_field(out, " at ", event, "revision");
}

static bool is_fixed(const json_t *finding) {
    return strcmp(text_of(finding, "state"), "fixed") == 0;
}

static bool is_accepted(const json_t *finding) {
    return json_is_true(json_object_get(finding, "known"));
}

void report_bisection(const json_t *bisection, const char *indent, Text *out) {
    const size_t count = length_in(bisection, "commits");
    if (count > 1)
        text_printf(out, "%ssome commits cannot be tested; the first bad one is among:\n", indent);
    const json_t *commit;
    FOR_EACH_IN (commit, bisection, "commits") {
        text_printf(out, "%s%s%.10s", indent,
                    count > 1 ? "  " : "first bad commit: ", text_of(commit, "commit"));
        add_field(out, " ", commit, "title");
        text_add(out, "\n");
    }
}

static void add_origin(const json_t *finding, Text *out) {
    static const char indent[] = "        ";
    if (json_is_object(json_object_get(finding, "last_clean"))) {
        text_add(out, indent);
        add_field(out, "last clean ", json_object_get(finding, "last_clean"), "revision");
        add_field(out, ", first bad ", json_object_get(finding, "first_bad"), "revision");
        text_add(out, "\n");
    }
    report_bisection(json_object_get(finding, "bisection"), indent, out);
    if (json_is_object(json_object_get(finding, "acceptance"))) {
        text_add(out, indent);
        add_field(out, "accepted because: ", json_object_get(finding, "acceptance"), "why");
        text_add(out, "\n");
    }
}

static void add_history(const json_t *finding, Text *out) {
    text_printf(out, "  %-5s", text_of(finding, "state"));
    add_field(out, " ", finding, "id");
    add_field(out, " in ", finding, "subject");
    text_add(out, is_accepted(finding) ? ", accepted" : "");
    text_add(out, json_is_false(json_object_get(finding, "replays")) ? ", DOES NOT REPLAY" : "");
    add_event(out, "\n        first seen", finding, "first_seen");
    add_field(out, " by ", finding, "found_by");
    add_event(out, "; fixed", finding, "fixed");
    if (!is_fixed(finding))
        add_event(out, "; back", finding, "back");
    text_add(out, "\n");
    if (!is_fixed(finding))
        add_origin(finding, out);
}

static void add_in_full(const json_t *json, bool color, Text *out) {
    Finding finding;
    Text problem = {0};
    if (!json_is_false(json_object_get(json, "board")) &&
        finding_from_json(json, &finding, &problem)) {
        report_finding_text(&finding, color, out);
        finding_free(&finding);
    } else {
        add_field(out, "FAIL  ", json, "summary");
        add_field(out, "\n  ", json, "detail");
        add_field(out, "\n  input: ", json, "text");
        text_add(out, "\n");
        report_crash_text(json_object_get(json, "crash"), out);
        add_field(out, "  reproduce: ", json, "reproduce");
        text_add(out, "\n");
    }
    add_history(json, out);
    text_add(out, "\n");
    text_free(&problem);
}

void report_campaign_finding(const json_t *finding, Text *out) {
    add_in_full(finding, false, out);
}

static CampaignGroup group_of(const json_t *finding) {
    return is_fixed(finding)                                     ? GROUP_FIXED
           : is_accepted(finding)                                ? GROUP_ACCEPTED
           : json_is_true(json_object_get(finding, "tolerated")) ? GROUP_TOLERATED
           : json_is_true(json_object_get(finding, "tonight"))   ? GROUP_NEW
                                                                 : GROUP_STILL_OPEN;
}

json_t *campaign_group(const json_t *campaign, CampaignGroup group) {
    static const char *const lists[] = {"findings", "advice"};
    json_t *members = json_array(), *finding;
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        FOR_EACH_IN (finding, campaign, lists[i])
            if (group_of(finding) == group)
                json_array_append(members, finding);
    return members;
}

const char *campaign_group_title(CampaignGroup group) {
    static const char *const titles[GROUP_COUNT] = {"New tonight", "Still open",
                                                    "Too light to fail", "Accepted", "Fixed"};
    return titles[group];
}

static void add_findings(const json_t *campaign, bool brief, bool color, Text *out) {
    for (CampaignGroup group = 0; group < GROUP_COUNT; group++) {
        const bool in_full = !brief && group < GROUP_ACCEPTED;
        json_t *members = campaign_group(campaign, group);
        if (json_array_size(members) > 0)
            text_printf(out, "%s\n%s", campaign_group_title(group), in_full ? "\n" : "");
        for (size_t i = 0; i < json_array_size(members); i++)
            if (in_full)
                add_in_full(json_array_get(members, i), color, out);
            else
                add_history(json_array_get(members, i), out);
        text_add(out, json_array_size(members) > 0 && !in_full ? "\n" : "");
        json_decref(members);
    }
}

static void add_line_coverage(const json_t *campaign, Text *out) {
    const json_t *coverage;
    FOR_EACH_IN (coverage, campaign, "line_coverage") {
        text_add(out, "reached ");
        add_coverage_shares(coverage, out);
        add_field(out, " of ", coverage, "subject");
        add_field(out, *text_of(coverage, "revision") ? " at " : "", coverage, "revision");
        text_add(out, "\n");
    }
}

static void add_figures(const json_t *row, Text *out) {
    text_printf(out, " %8.0f %8.0f", real_of(row, "seconds"), real_of(row, "cpu_seconds"));
    add_count(out, 13, row, "executions");
    text_printf(out, " %5lld/%-5lld", integer_of(row, "cells"), integer_of(row, "cell_total"));
    if (integer_of(row, "edges") > 0)
        add_count(out, 7, row, "edges");
    else
        text_printf(out, " %7s", "-"); /* libFuzzer did not run, or ended before it counted them */
    add_count(out, 7, row, "corpus");
}

static const char figures_heading[] =
    "  seconds    CPU s    executions  rule cells   edges  corpus";

static void add_runs(const json_t *runs, Text *out) {
    if (json_array_size(runs) == 0)
        return;
    text_printf(out, "%-30s%s\n", "Last runs (UTC)", figures_heading);
    for (size_t i = json_array_size(runs) < RUNS_SHOWN ? json_array_size(runs) : RUNS_SHOWN; i--;) {
        const json_t *run = json_array_get(runs, i);
        const char *started = text_of(run, "started");
        const char *time = strchr(started, 'T');
        text_printf(out, "  %.10s %-5.5s %-11s", started, time ? time + 1 : "",
                    text_of(run, "state"));
        add_figures(run, out);
        add_field(out, "  ", run, "subject");
        add_field(out, " at ", run, "revision");
        if (integer_of(run, "shards"))
            text_printf(out, ", shard %lld/%lld", integer_of(run, "shard"),
                        integer_of(run, "shards"));
        text_add(out, "\n");
    }
    text_add(out, "\n");
}

/* One night says nothing that the runs do not. */
static void add_nights(const json_t *nights, Text *out) {
    const size_t count = json_array_size(nights);
    if (count < 2)
        return;
    text_printf(out, "%-30s%s\n", "Last nights    new fixed  open", figures_heading);
    for (size_t i = count > NIGHTS_SHOWN ? count - NIGHTS_SHOWN : 0; i < count; i++) {
        const json_t *night = json_array_get(nights, i);
        text_printf(out, "  %-10s %5lld %5lld %5lld", text_of(night, "night"),
                    integer_of(night, "new"), integer_of(night, "fixed"),
                    integer_of(night, "open"));
        add_figures(night, out);
        add_field(out, "  ", night, "subject");
        text_add(out, "\n");
    }
    text_add(out, "\n");
}

static void add_work(const json_t *work, Text *out) {
    if (json_array_size(work) == 0)
        return;
    text_printf(out, "%-30s%.32s\n", "All runs, by target", figures_heading);
    for (size_t i = 0; i < json_array_size(work); i++) {
        const json_t *row = json_array_get(work, i);
        text_printf(out, "  %-10s %-17s %8.0f %8.0f", text_of(row, "target"),
                    text_of(row, "fuzzer"), real_of(row, "seconds"), real_of(row, "cpu_seconds"));
        add_count(out, 13, row, "executions");
        text_add(out, "\n");
    }
    text_add(out, "\n");
}

static void add_sweeps(const json_t *sweeps, Text *out) {
    for (size_t i = 0; i < json_array_size(sweeps); i++) {
        const json_t *sweep = json_array_get(sweeps, i);
        const json_int_t done = integer_of(sweep, "done");
        const json_int_t shards = integer_of(sweep, "shards");
        add_field(out, "sweep of ", sweep, "material");
        add_field(out, " in ", sweep, "subject");
        add_field(out, " at ", sweep, "revision");
        text_printf(out, ": %s, %lld of %lld shards\n", done == shards ? "complete" : "incomplete",
                    done, shards);
    }
}

static void add_verdict(const json_t *campaign, Text *out) {
    const json_t *inconclusive_reasons = json_object_get(campaign, "doubts");
    const json_t *totals = json_object_get(campaign, "totals");
    for (size_t i = 0; i < json_array_size(inconclusive_reasons); i++) {
        text_add(out, "doubt: ");
        text_add_printable(out, json_string_value(json_array_get(inconclusive_reasons, i)));
        text_add(out, "\n");
    }
    text_printf(out, "%s: ", text_of(campaign, "verdict"));
    add_counted(out, (uint64_t)integer_of(totals, "open"), "open finding");
    text_add(out, " after ");
    add_counted(out, (uint64_t)integer_of(totals, "executions"), "execution");
    text_add(out, " in ");
    add_counted(out, (uint64_t)integer_of(totals, "runs"), "run");
    uint64_t ends[QUESTION_ENDS];
    for (QuestionEnd end = 0; end < QUESTION_ENDS; end++)
        ends[end] =
            (uint64_t)integer_of(json_object_get(campaign, "ledger"), question_end_name(end));
    add_ledger(out, "; tonight ", ends);
    text_add(out, "\n");
}

void report_campaign_text(const json_t *campaign, bool brief, bool color, Text *out) {
    add_findings(campaign, brief, color, out);
    if (!brief) {
        add_nights(json_object_get(campaign, "nights"), out);
        add_work(json_object_get(campaign, "work"), out);
    }
    add_runs(json_object_get(campaign, "runs"), out);
    add_sweeps(json_object_get(campaign, "sweeps"), out);
    add_line_coverage(campaign, out);
    add_verdict(campaign, out);
}
