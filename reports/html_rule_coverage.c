#include "reports/sections.h"

enum { RARE_BELOW = 10, MAX_UNSEEN_NAMED = 24 };

static const char *cell_style(double hits, bool applies) {
    return !applies ? "beyond" : hits <= 0 ? "unseen" : hits < (double)RARE_BELOW ? "rare" : "seen";
}

/* A phone shows no tooltips, so opening a situation names the cells that it lacks. */
static void add_situation(Text *out, const json_t *situation) {
    json_t *cells = json_object_get(situation, "cells");
    const bool applies = !json_is_false(json_object_get(situation, "applies"));
    Text grid = {0}, lacking = {0};
    size_t unseen = 0;
    const char *name;
    const json_t *value;
    json_object_foreach(cells, name, value) {
        const double hits = number_in(cells, name);
        FILL(&grid, "rule_coverage/cell", TEXT("style", cell_style(hits, applies)),
             TEXT("name", name), NUMBER("hits", hits));
        if (hits <= 0 && unseen++ < MAX_UNSEEN_NAMED)
            text_printf(&lacking, "%s%s", lacking.length ? "; " : "Not seen: ", name);
    }
    if (unseen > MAX_UNSEEN_NAMED)
        text_printf(&lacking, "; and %zu more", unseen - MAX_UNSEEN_NAMED);
    const size_t total = json_object_size(cells);
    FILL(out, "rule_coverage/situation", FROM(situation), NUMBER("seen", total - unseen),
         NUMBER("total", total), NUMBER("applies", applies), TEXT("lacking", text_string(&lacking)),
         HTML("grid", &grid));
    text_free(&lacking);
}

void add_rule_coverage_section(Page *page, const json_t *check) {
    const json_t *coverage = json_object_get(check, "coverage");
    if (length_in(coverage, "situations") == 0)
        return;
    Text html = {0}, situations = {0};
    const json_t *situation;
    FOR_EACH_IN (situation, coverage, "situations")
        add_situation(&situations, situation);
    FILL(&html, "rule_coverage/section", FROM(coverage), NUMBER("rare_below", RARE_BELOW),
         HTML("situations", &situations));
    add_section(page, "rule-coverage", "Rule coverage", &html);
}
