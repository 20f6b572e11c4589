#include "reports/campaign_text.h"
#include "reports/plot.h"
#include "reports/sections.h"

#include "harness/support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

void add_campaign_figures(Text *out, const json_t *campaign) {
    json_t *tonight = campaign_group(campaign, GROUP_NEW);
    const size_t news = json_array_size(tonight);
    json_decref(tonight);
    const json_t *coverage = json_array_get(json_object_get(campaign, "line_coverage"), 0);
    const Numeral share =
        as_share(number_in(coverage, "lines_reached"), number_in(coverage, "lines"));
    FILL(out, "campaign/figures", FROM(campaign), NUMBER("news", news), TEXT("share", share.text),
         NUMBER("one_run", number_in(json_object_get(campaign, "totals"), "runs") == 1));
}

typedef struct {
    const char *title, *unit;
    const char *out_of; /* the key of the whole, if the first line is a percentage */
    bool even_if_zero;  /* else a night with 0 did not measure it */
    struct {
        const char *key, *name;
        Tone tone;
    } lines[2];
} NightPlot;

static const NightPlot night_plots[] = {
    {"Findings", "", NULL, true, {{"open", "open", TONE_BAD}, {"fixed", "fixed", TONE_GOOD}}},
    {"Line coverage", "%", "lines", false, {{"lines_reached", "lines reached", TONE_GOOD}}},
    {"Branch coverage",
     "%",
     "branches",
     false,
     {{"branches_reached", "branches reached", TONE_GOOD}}},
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
    const json_t *night;
    FOR_EACH_IN (night, campaign, "nights") {
        if (!has_string(night, "subject", subject))
            continue;
        points[plot.count] = point_of(night, what);
        plot.count += what->even_if_zero || points[plot.count].y[0] > 0;
    }
    for (size_t line = 0; line < COUNT_OF(plot.lines); line++) {
        plot.lines[line].name = what->lines[line].name;
        plot.lines[line].tone = what->lines[line].tone;
    }
    if (plot.count > 0)
        add_plot(out, &plot);
    free(points);
}

static void add_nights(Page *page, const json_t *campaign) {
    Text html = {0};
    json_t *drawn = json_object();
    const json_t *night;
    FOR_EACH_IN (night, campaign, "nights") {
        const char *subject = string_in(night, "subject");
        if (json_object_get(drawn, subject))
            continue;
        json_object_set_new_nocheck(drawn, subject, json_true());
        Text plots = {0};
        for (size_t i = 0; i < COUNT_OF(night_plots); i++)
            add_night_plot(&plots, campaign, subject, &night_plots[i]);
        FILL(&html, "campaign/nights", FROM(night), HTML("plots", &plots));
    }
    json_decref(drawn);
    add_section(page, "nights", "Night by night", &html);
}

static void add_work(Page *page, const json_t *campaign) {
    enum { MAX_ROWS_UNFOLDED = 15 };
    if (length_in(campaign, "runs") == 0)
        return;
    Text html = {0};
    FILL(&html, "campaign/work", FROM(campaign),
         NUMBER("few_work", length_in(campaign, "work") <= MAX_ROWS_UNFOLDED),
         NUMBER("few_sweeps", length_in(campaign, "sweeps") <= MAX_ROWS_UNFOLDED),
         NUMBER("few_runs", length_in(campaign, "runs") <= MAX_ROWS_UNFOLDED));
    add_section(page, "campaign-work", "Campaign work", &html);
}

static Text share_cell(const json_t *part, const char *reached_key, const char *all_key) {
    Text cell = {0};
    add_share_cell(&cell, number_in(part, reached_key), number_in(part, all_key));
    return cell;
}

static void add_line_coverage(Page *page, const json_t *campaign) {
    Text html = {0};
    const json_t *coverage, *file;
    FOR_EACH_IN (coverage, campaign, "line_coverage") {
        Text rows = {0}, unreached = {0};
        FOR_EACH_IN (file, coverage, "files") {
            Text lines = share_cell(file, "lines_reached", "lines");
            Text branches = share_cell(file, "branches_reached", "branches");
            FILL(&rows, "campaign/file", FROM(file), HTML("line_cell", &lines),
                 HTML("branch_cell", &branches));
            FILL(&unreached, "campaign/unreached", FROM(file),
                 NUMBER("missed", number_in(file, "lines") - number_in(file, "lines_reached")));
        }
        Text lines = share_cell(coverage, "lines_reached", "lines");
        Text branches = share_cell(coverage, "branches_reached", "branches");
        FILL(&html, "campaign/line_coverage", FROM(coverage), HTML("line_cell", &lines),
             HTML("branch_cell", &branches), HTML("rows", &rows), HTML("unreached", &unreached));
    }
    add_section(page, "line-coverage", "Coverage of your code", &html);
}

void add_campaign_sections(Page *page, const json_t *campaign) {
    static const char *const ids[GROUP_COUNT] = {"new-tonight", "campaign-findings",
                                                 "campaign-advice", "campaign-accepted",
                                                 "campaign-fixed"};
    for (CampaignGroup group = 0; group < GROUP_COUNT; group++) {
        Text cards = {0};
        json_t *members = campaign_group(campaign, group);
        for (size_t i = 0; i < json_array_size(members); i++)
            add_finding_card(&cards, json_array_get(members, i), group == GROUP_FIXED);
        json_decref(members);
        add_section(page, ids[group], campaign_group_title(group), &cards);
    }
    add_nights(page, campaign);
    add_line_coverage(page, campaign);
    add_work(page, campaign);
}
