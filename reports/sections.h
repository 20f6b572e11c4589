/* The sections of a page, each from one document. A section with nothing to show adds nothing. */
#ifndef REPORTS_SECTIONS_H
#define REPORTS_SECTIONS_H

#include "reports/html.h"
#include "reports/widgets.h"

/* Findings, errors, articles and the run. */
void add_check_sections(Page *page, const json_t *check);
void add_rule_coverage_section(Page *page, const json_t *check);
void add_campaign_sections(Page *page, const json_t *campaign);
void add_bench_section(Page *page, const json_t *bench);
void add_code_coverage_section(Page *page, const Documents *documents);

/* Each document's headline numbers, for a block of class "figures". */
void add_check_figures(Text *out, const json_t *check);
void add_campaign_figures(Text *out, const json_t *campaign);
void add_bench_figures(Text *out, const json_t *bench);
void add_code_coverage_figures(Text *out, const Documents *documents);

/* A table's cell with a share of covered code and its bar. */
void add_share_cell(Text *out, double covered, double total);

/* A finding of a check or a campaign. */
void add_finding_card(Text *out, const json_t *json, bool fixed);

#endif
