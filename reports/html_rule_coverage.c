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
        markup_printf(&grid, "<i class=\"%s\" title=\"%s: %s\"></i>", cell_style(hits, applies),
                      name, in_full(hits).text);
        if (hits <= 0 && unseen++ < MAX_UNSEEN_NAMED)
            text_printf(&lacking, "%s%s", lacking.length ? "; " : "Not seen: ", name);
    }
    if (unseen > MAX_UNSEEN_NAMED)
        text_printf(&lacking, "; and %zu more", unseen - MAX_UNSEEN_NAMED);
    const size_t total = json_object_size(cells);
    markup_printf(out, "<details><summary>%s <small>%s · %zu/%zu</small><span class=\"cells\">",
                  string_in(situation, "title"), string_in(situation, "article"), total - unseen,
                  total);
    text_add(out, text_string(&grid));
    markup_printf(out, "</span></summary><small>%s.</small></details>\n",
                  !applies ? "The subject cannot be asked about this"
                  : unseen ? text_string(&lacking)
                           : "Every cell was seen");
    text_free(&grid);
    text_free(&lacking);
}

void add_rule_coverage_section(Page *page, const json_t *check) {
    const json_t *coverage = json_object_get(check, "coverage");
    if (length_in(coverage, "situations") == 0)
        return;
    Text *out = section_open(page, "rule-coverage", "Rule coverage");
    markup_printf(out,
                  "<p class=\"soft\">%s of %s cells seen. A cell is a situation with one colour, "
                  "wing, file, direction or piece; open a situation for those it lacks.</p>\n",
                  in_full(number_in(coverage, "seen")).text,
                  in_full(number_in(coverage, "total")).text);
    markup_printf(out,
                  "<div class=\"card stack\"><p class=\"legend\">"
                  "<span><i class=\"key good\"></i>seen</span>"
                  "<span><i class=\"key rare\"></i>in under %d cases</span>"
                  "<span><i class=\"key unseen\"></i>not seen</span>"
                  "<span><i class=\"key beyond\"></i>cannot be asked</span></p>\n"
                  "<div class=\"situations\">\n",
                  RARE_BELOW);
    const json_t *situation;
    FOR_EACH_IN (situation, coverage, "situations")
        add_situation(out, situation);
    text_add(out, "</div></div>\n");
    section_close(page);
}
