#include "reports/tests/samples.h"

#include "reports/widgets.h"

static const char bench[] =
    "{\"format\": 1, \"peer\": \"Peer <1>\", \"default_path\": \"pext\", \"tables\": ["
    "{\"id\": \"counting\", \"columns\": [\"peer\", \"pext\"], \"geometric_mean\": {\"pext\": 4},"
    " \"rows\": [{\"cells\": {\"peer\": {\"median\": 100, \"least\": 50, \"most\": 125},"
    "                         \"pext\": {\"median\": 400, \"most\": 500, \"ratio\": 4}}}]},"
    "{\"id\": \"threads\", \"columns\": [\"1 thread\", \"4 threads\"],"
    " \"rows\": [{\"cells\": {\"1 thread\": {\"ratio\": 1}, \"4 threads\": {\"ratio\": 3}}}]}]}";

static const char coverage[] =
    "{\"line_total\": 2000, \"line_covered\": 1999, \"files\": ["
    "{\"filename\": \"a/one.c\", \"line_total\": 10, \"line_covered\": 9},"
    "{\"filename\": \"a/two.c\", \"line_total\": 30, \"line_covered\": 11}]}";

static const char campaign[] =
    "{\"format\": 1, \"verdict\": \"inconclusive\", \"doubts\": [\"no afl\"], \"nights\": ["
    "{\"night\": \"2026-01-30\", \"subject\": \"a\", \"cells\": 1, \"cell_total\": 4},"
    "{\"night\": \"2026-01-31\", \"subject\": \"b\"},"
    "{\"night\": \"2026-01-31\", \"subject\": \"a\", \"cells\": 2, \"cell_total\": 4},"
    "{\"night\": \"2026-02-03\", \"subject\": \"a\", \"cells\": 4, \"cell_total\": 4}],"
    "\"runs\": [{\"started\": \"2026-02-03T02:00:00Z\", \"seconds\": 9000}], \"findings\": ["
    "{\"id\": \"a\", \"kind\": \"crash\", \"summary\": \"reads too far\", \"board\": false,"
    " \"fen\": \"" ARB_START_FEN "\", \"state\": \"back\", \"replays\": false,"
    " \"back\": {\"time\": \"2026-02-03T02:30:00Z\", \"revision\": \"abc\"}}]}";

static const char *page_of(const char *option, const char *json) {
    scratch_write("in.json", json);
    const Run result = run("arbiter report --%s in.json --html -", option);
    assert_status(result, 0);
    return result.out;
}

/* With a1 at the bottom left, and 100 units to a square. */
Test(report_html, draws_each_piece_and_arrow_on_its_square) {
    Finding finding = sample_castling();
    string_list_add(&finding.missing, "h1h8");
    const char *page = written_finding(report_html, finding);
    assert_contains(page, "href=\"#king\" class=\"white\" x=\"400\" y=\"700\"");
    assert_contains(page, "href=\"#rook\" class=\"black\" x=\"500\" y=\"0\"");
    assert_contains(page, "arrow extra\" transform=\"translate(450 750) rotate(0.0)\"");
    assert_contains(page, "arrow missing\" transform=\"translate(750 750) rotate(-90.0)\"");
    assert_contains(page, "out of, through or into check");
    assert_contains(page, "<code>arbiter check --uci ./engine</code>");
    cr_assert(strstr(page, "<h1>Does not conform") < strstr(page, "<h2>"));
}

Test(report_html, draws_the_steps_to_a_finding) {
    const char *page =
        written_finding(report_html, sample_finding(ARB_START_FEN, "f2f3 e7e5 g2g4 d8h4"));
    assert_contains(page, "<figcaption>2... Qh4#</figcaption>");
    cr_assert_eq(occurrences(page, "<svg class=\"board\""), 5);
    assert_contains(page, "class=\"checked\" x=\"400\" y=\"700\"");
}

Test(report_html, shows_what_was_not_checked) {
    const char *page = written(report_html, sample_result(VERDICT_INCONCLUSIVE));
    assert_contains(page, "<h1>Inconclusive");
    assert_contains(page, "1 passed, 1 failed, 1 not checked");
    assert_contains(page, "it gives no status");
    assert_contains(page, "Not seen: black, kingside.");
    cr_assert_eq(occurrences(page, "<i class=\"beyond\""), 3);
}

Test(report_html, keeps_hostile_text_as_text) {
    const char *page = written(report_html, sample_hostile_result());
    cr_assert_gt(occurrences(page, "&lt;img src=x&gt;&amp;&quot;&#39;"), 20);
    assert_lacks(page, "<img");
    assert_lacks(page, "\033");
    assert_lacks(page, "\xff");
}

Test(report_html, writes_numbers_for_people) {
    cr_assert_str_eq(in_short(999499).text, "999 k");
    cr_assert_str_eq(in_short(999999).text, "1 M");
    cr_assert_str_eq(in_full(1234567).text, "1,234,567");
    cr_assert_str_eq(as_share(99999, 100000).text, "99.9%");
    cr_assert_str_eq(as_share(7, 7).text, "100%");
}

Test(report_command, draws_a_saved_check_as_check_does) {
    char *direct = copy_string(written(report_html, sample_hostile_result()));
    cr_assert_str_eq(page_of("check", written(report_json, sample_hostile_result())), direct);
    free(direct);
}

Test(report_command, draws_speed_with_its_spread_and_scaling) {
    const char *page = page_of("bench", bench);
    assert_contains(page, "gives no verdict");
    assert_contains(page, "<b>4.00×</b> <small>the speed of Peer &lt;1&gt;</small>");
    assert_contains(page, "width:20.00%\"></i><u style=\"left:10.00%;width:15.00%\">");
    assert_contains(page, "<title>4: 3×</title>");
}

Test(report_command, sums_coverage_by_folder_and_links_what_is_there) {
    assert_status(run("mkdir 'a:b' && touch 'a:b/index.html'"), 0);
    scratch_write("a:b/summary.json", coverage);
    assert_status(
        run("arbiter report --coverage a:b/summary.json --covered-by us --html page.html"), 0);
    const char *page = scratch_read("page.html");
    assert_contains(page, "<b>99.9%</b> <small>lines covered by us");
    assert_contains(page, "<td>a/</td><td class=\"number share\">50% <small>20/40");
    assert_contains(page, "href=\"a%3Ab/index.html\"");
    assert_lacks(page, "cobertura.xml");
}

Test(report_command, plots_nights_by_date_and_subject) {
    const char *page = page_of("campaign", campaign);
    assert_contains(page, "<h1>Inconclusive");
    assert_contains(page, "<li>no afl</li>");
    /* Days 0, 1 and 4 of the axis from 46 to 308; 25, 50 and 100% of that from 146 to 12. */
    assert_contains(page, "points=\"46.0,112.5 111.5,79.0 308.0,12.0 \"");
    cr_assert_eq(occurrences(page, "<h4>Findings</h4>"), 2);
    assert_contains(page, "is back");
    assert_contains(page, "2026-02-03 02:30 UTC, revision <code>abc</code>");
    assert_contains(page, "2.5 h");
    assert_lacks(page, "<svg class=\"board\"");
}

Test(report_command, leads_with_the_worse_verdict) {
    scratch_write("check.json", written(report_json, sample_result(VERDICT_CONFORMS)));
    scratch_write("campaign.json", campaign);
    const Run result =
        run("arbiter report --check - --campaign campaign.json --html - <check.json");
    assert_contains(result.out, "<h1>Inconclusive");
}

Test(report_command, refuses_bad_input_and_keeps_the_old_page) {
    static const char *const refusals[][2] = {
        {"--check none.json --html old.html", "none.json: cannot read"},
        {"--check . --html old.html", ".: cannot read"},
        {"--check cut.json --html old.html", "cut.json:2: not JSON"},
        {"--check bench.json --html old.html", "is not what 'arbiter check --json' writes"},
        {"--bench bench.json --coverage bench.json --html old.html", "gcovr --json-summary"},
        {"--check later.json --html old.html", "later.json: is in format 2"},
        {"--check damaged.json --html old.html", "damaged.json: a finding's \"id\" is missing"},
        {"--html old.html", "at least one of"},
        {"--bench bench.json", "needs --html"},
        {"--bench bench.json --html no/page.html", "no/page.html: cannot write"}};
    scratch_write("old.html", "old");
    scratch_write("bench.json", bench);
    scratch_write("cut.json", "{\n\"format\"");
    scratch_write("later.json", "{\"format\": 2}");
    scratch_write(
        "damaged.json",
        "{\"format\": 1, \"verdict\": \"findings\", \"checked\": [], \"findings\": [{}]}");
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        const Run result = run("arbiter report %s", refusals[i][0]);
        assert_status(result, 2);
        assert_contains(result.err, refusals[i][1]);
        cr_assert_str_eq(scratch_read("old.html"), "old");
    }
}
