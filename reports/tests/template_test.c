#include "reports/template.h"

#include <criterion/criterion.h>

#define assert_fills(template, expected, ...)                                                      \
    do {                                                                                           \
        Text out = {0};                                                                            \
        template_expand(&out, template "{{end}}", (const Slot[]){__VA_ARGS__, {0}});               \
        cr_assert_str_eq(text_string(&out), expected);                                             \
        text_free(&out);                                                                           \
    } while (0)

Test(report_template, escapes_all_but_an_html_slot) {
    json_t *json = json_pack("{s:s, s:[s, s]}", "name", "<a>", "list", "<", ">");
    Text html = {0};
    text_add(&html, "<hr>");
    assert_fills("{{name}} {{list:join , }} {{text}} {{html}}",
                 "&lt;a&gt; &lt;, &gt; &quot;&amp;\\xff <hr>", FROM(json), TEXT("text", "\"&\xff"),
                 HTML("html", &html));
    json_decref(json);
}

Test(report_template, takes_no_value_for_a_tag) {
    assert_fills("{{a}}", "{{b}}{{end}}", TEXT("a", "{{b}}{{end}}"), TEXT("b", "x"));
}

Test(report_template, formats_numbers) {
    assert_fills("{{n}} {{n:.1}} {{n:full}} {{n:short}}", "1234 1234.0 1,234 1.23 k",
                 NUMBER("n", 1234));
}

Test(report_template, nests_conditions_and_lists) {
    json_t *json = json_loads(
        "{\"a\": {\"rows\": [{\"n\": \"0\", \"s\": \"x\"}, {\"n\": \"2\"}]}, \"s\": \"outer\"}", 0,
        NULL);
    assert_fills(
        "{{each a.rows}}[{{if n>0}}some{{else}}{{if s=x}}x{{else}}?{{end}}{{end}}|{{s}}]{{end}}",
        "[x|x][some|]", FROM(json));
    assert_fills("{{each absent}}row{{end}}{{if null}}yes{{else}}no{{end}}{{null}}", "no",
                 FROM(json), TEXT("null", NULL));
    json_decref(json);
}

Test(report_template, drops_indentation_and_empty_lines_and_joins_lines) {
    assert_fills("\n  <p>\n    {{if no}}x{{end}}\n    a \\\n    b\n", "<p>\na b\n",
                 NUMBER("no", false));
}
