#include "reports/tests/samples.h"

Test(report_json, has_the_fields_of_the_contract) {
    Result result = sample_result(VERDICT_ERROR);
    remark_add(&result.errors, "suite.epd", 14, "no king");
    json_t *json = json_loads(written(report_json, result), 0, NULL);
    json_t *contract = json_loads(
        "{\"format\": 1, \"verdict\": \"error\", \"seed\": 7, \"cases\": 91234, \"skipped\": 0,"
        " \"checked\": [\"moves\", \"count\"], \"not_checked\": [\"san\"], \"findings\": [],"
        " \"errors\": [{\"file\": \"suite.epd\", \"line\": 14, \"cause\": \"no king\"}]}",
        0, NULL);
    cr_assert_not_null(contract);
    const char *key;
    json_t *value;
    json_object_foreach(contract, key, value) {
        cr_assert(json_equal(value, json_object_get(json, key)), "%s", key);
    }
    json_decref(contract);
    json_decref(json);
}

Test(report_json, keeps_the_largest_seed) {
    Result result = sample_result(VERDICT_CONFORMS);
    result.seed = UINT64_MAX;
    const char *text = written(report_json, result);
    assert_contains(text, "\"seed\": \"18446744073709551615\"");
}

Test(report_json, escapes_bytes_that_are_not_utf8) {
    json_t *json = json_loads(written(report_json, sample_hostile_result()), 0, NULL);
    cr_assert_not_null(json);
    assert_contains(json_string_value(json_object_get(json, "subject")), "\\xff\\xc3 %s%n é");
    json_decref(json);
}

Test(report_junit, passes_only_a_run_that_conforms) {
    for (Verdict verdict = VERDICT_CONFORMS; verdict <= VERDICT_INCONCLUSIVE; verdict++) {
        const char *xml = written(report_junit, sample_result(verdict));
        const size_t problems = occurrences(xml, "<error ") + occurrences(xml, "<failure ");
        cr_assert_eq(problems, verdict != VERDICT_CONFORMS, "%s", xml);
    }
}

Test(report_junit, fails_a_new_finding_and_skips_a_known_one) {
    const char *xml = written_finding(report_junit, sample_castling());
    assert_contains(xml, "tests=\"3\" failures=\"1\" errors=\"0\" time=\"1.500\" skipped=\"1\"");
    assert_contains(xml, "<failure message=\"castles through an attacked square (FIDE 3.8.2.2)\"");
    assert_contains(xml, "\n  1  . . . . K . . R\n");
    assert_contains(xml, "<skipped message=\"not checked: it gives no status\"");

    Result result = sample_result(VERDICT_CONFORMS);
    Finding known = sample_castling();
    known.known = true;
    finding_list_add(&result.findings, &known);
    xml = written(report_junit, result);
    assert_contains(xml, "tests=\"4\" failures=\"0\" errors=\"0\" time=\"1.500\" skipped=\"2\"");
}

Test(report_junit, keeps_hostile_text_as_text_and_names_apart) {
    const char *xml = written(report_junit, sample_hostile_result());
    assert_contains(xml, "&lt;img src=x&gt;&amp;&quot;&#39;]]&gt;");
    assert_contains(xml, "name=\"sample (2)\"");
    assert_lacks(xml, "<img");
    assert_lacks(xml, "\033");
    assert_lacks(xml, "\xff");
}

Test(report_markdown, leads_with_the_verdict_and_draws_findings) {
    const char *text = written_finding(report_markdown, sample_castling());
    cr_assert(starts_with(text, "## Arbiter: findings\n"));
    assert_contains(text, "castles through an attacked square (FIDE 3.8.2.2)\n\n```text\n  8  ");
    assert_contains(text, "- **not checked:** san\n");
}

/* The hostile text has three backticks, so four delimit all that holds it. */
Test(report_markdown, puts_hostile_text_in_code) {
    const char *text = written(report_markdown, sample_hostile_result());
    size_t seen = 0;
    bool in_code = false;
    for (; *text; text++) {
        in_code ^= starts_with(text, "````");
        cr_assert(in_code || !strchr("<@[", *text), "outside code: %s", text);
        cr_assert(*text != '\033' && !starts_with(text, "\n# "));
        seen += starts_with(text, "<img");
    }
    cr_assert_not(in_code);
    cr_assert_gt(seen, 20);
}

/* The counts are the published ones for the start position, which the knights return to. */
Test(report_epd, gives_the_witness_and_its_counts) {
    Finding finding = sample_finding(ARB_START_FEN, "g1f3 g8f6 f3g1 f6g8");
    finding.topic = ASK_COUNT, finding.depth = 3;
    const char *text = written_finding(report_epd, finding);
    assert_contains(text, "\n# is wrong\n" ARB_START_FEN "; id \"sample\"; "
                          "moves g1f3 g8f6 f3g1 f6g8; D1 20; D2 400; D3 8902\n");
}

Test(report_epd, keeps_hostile_text_in_comments) {
    const char *text = written(report_epd, sample_hostile_result());
    cr_assert_eq(occurrences(text, "\n" ARB_START_FEN), 3);
    cr_assert_eq(occurrences(text, "\n"), 10);
}
