#include "reports/plot.h"
#include "reports/sections.h"

#include "harness/support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

void add_campaign_figures(Text *out, const json_t *campaign) {
    const json_t *totals = json_object_get(campaign, "totals");
    const double runs = number_in(totals, "runs");
    add_figure(out, in_full(runs).text, runs == 1 ? "campaign run" : "campaign runs");
    add_figure(out, in_short(number_in(totals, "executions")).text, "executions");
    add_figure(out, as_duration(number_in(totals, "cpu_seconds")).text, "processor time");
}

typedef struct {
    const char *title, *unit;
    const char *out_of; /* the key of the whole, if the first line is a percentage */
    bool even_if_zero;
    struct {
        const char *key, *name;
        Tone tone;
    } lines[2];
} NightPlot;

static const NightPlot night_plots[] = {
    {"Findings", "", NULL, true, {{"open", "open", TONE_BAD}, {"fixed", "fixed", TONE_GOOD}}},
    {"Rule coverage", "%", "cell_total", false, {{"cells", "cells seen", TONE_GOOD}}},
    {"Executions a night", "", NULL, true, {{"executions", "last night", TONE_INFO}}},
    {"Code reached", "", NULL, false, {{"edges", "edges", TONE_INFO}}},
    {"Corpus", "", NULL, false, {{"corpus", "inputs", TONE_INFO}}},
};

/* A point lies at its date, so that nights without a run show as a gap. */
static PlotPoint point_of(const json_t *night, const NightPlot *plot) {
    PlotPoint point = {0};
    struct tm date = {0};
    if (strptime(string_in(night, "night"), "%Y-%m-%d", &date)) {
        point.x = (double)mktime(&date);
        strftime(point.label.text, sizeof point.label.text, "%Y-%m-%d", &date);
    }
    for (size_t line = 0; line < COUNT_OF(plot->lines) && plot->lines[line].key; line++)
        point.y[line] = number_in(night, plot->lines[line].key);
    if (plot->out_of) {
        const double whole = number_in(night, plot->out_of);
        point.y[0] = whole >= 1 ? floor(1000 * point.y[0] / whole) / 10 : 0;
    }
    return point;
}

static void add_night_plot(Text *out, const json_t *campaign, const char *subject,
                           const NightPlot *what) {
    PlotPoint *points = allocate(length_in(campaign, "nights"), sizeof *points);
    Plot plot = {.title = what->title, .unit = what->unit, .points = points};
    bool worth_drawing = what->even_if_zero;
    const json_t *night;
    FOR_EACH_IN (night, campaign, "nights") {
        if (!has_string(night, "subject", subject))
            continue;
        points[plot.count] = point_of(night, what);
        worth_drawing |= points[plot.count++].y[0] > 0;
    }
    for (size_t line = 0; line < COUNT_OF(plot.lines); line++) {
        plot.lines[line].name = what->lines[line].name;
        plot.lines[line].tone = what->lines[line].tone;
    }
    if (worth_drawing)
        add_plot(out, &plot);
    free(points);
}

static void add_nights(Page *page, const json_t *campaign) {
    if (length_in(campaign, "nights") == 0)
        return;
    Text *out = section_open(page, "nights", "Night by night");
    json_t *drawn = json_object();
    const json_t *night;
    FOR_EACH_IN (night, campaign, "nights") {
        const char *subject = string_in(night, "subject");
        if (json_object_get(drawn, subject))
            continue;
        json_object_set_new_nocheck(drawn, subject, json_true());
        markup_printf(out, "<h3>%s</h3>\n<div class=\"cards\">\n", subject);
        for (size_t i = 0; i < COUNT_OF(night_plots); i++)
            add_night_plot(out, campaign, subject, &night_plots[i]);
        text_add(out, "</div>\n");
    }
    json_decref(drawn);
    section_close(page);
}

static const Column work_columns[] = {{"Fuzzer", "fuzzer", CELL_TEXT},
                                      {"Target", "target", CELL_TEXT},
                                      {"Executions", "executions", CELL_SHORT},
                                      {"CPU", "cpu_seconds", CELL_DURATION},
                                      {0}};

static const Column sweep_columns[] = {
    {"Material", "material", CELL_TEXT}, {"Subject", "subject", CELL_TEXT},
    {"Revision", "revision", CELL_TEXT}, {"Shards done", "done", CELL_COUNT},
    {"Of", "shards", CELL_COUNT},        {0}};

static const Column run_columns[] = {
    {"Started", "started", CELL_MOMENT}, {"Subject", "subject", CELL_TEXT},
    {"Revision", "revision", CELL_TEXT}, {"State", "state", CELL_TEXT},
    {"Time", "seconds", CELL_DURATION},  {"Executions", "executions", CELL_SHORT},
    {"Cells", "cells", CELL_COUNT},      {0}};

static void add_work(Page *page, const json_t *campaign) {
    if (length_in(campaign, "runs") == 0)
        return;
    Text *out = section_open(page, "campaign-work", "Campaign work");
    add_table(out, "By fuzzer and target", work_columns, json_object_get(campaign, "work"));
    add_table(out, "Exhaustive sweeps", sweep_columns, json_object_get(campaign, "sweeps"));
    add_table(out, "Latest runs", run_columns, json_object_get(campaign, "runs"));
    section_close(page);
}

void add_campaign_sections(Page *page, const json_t *campaign) {
    if (length_in(campaign, "findings") > 0) {
        Text *out = section_open(page, "campaign-findings", "Campaign findings");
        const json_t *finding;
        FOR_EACH_IN (finding, campaign, "findings")
            add_finding_card(out, finding, has_string(finding, "state", "fixed"));
        section_close(page);
    }
    add_nights(page, campaign);
    add_work(page, campaign);
}
