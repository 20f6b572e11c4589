/* What a campaign reads of the user's source: compilation databases, crash reports and coverage.
 * `make fuzz-test` has the tests that need clang. */
#include "harness/campaign/database.h"
#include "harness/campaign/units.h"
#include "harness/support/crash_report.h"
#include "harness/tests/support.h"
#include "reports/line_coverage.h"

#include <criterion/criterion.h>
#include <string.h>
#include <unistd.h>

static bool read_words(const char *command, Units *units, Text *problem) {
    StringList words = {0};
    cr_assert_eq(chdir(scratch_path("")), 0);
    split_command(command, &words);
    const bool read = units_read(&words, units, problem);
    string_list_free(&words);
    return read;
}

Test(campaign_units, a_database_gives_the_flags_that_change_meaning_and_lends_them_to_the_plugin) {
    run("mkdir -p out 'my inc'; touch a.cpp b.c plugin.cpp");
    scratch_write(
        "out/compile_commands.json",
        "[{\"directory\": \".\", \"file\": \"../a.cpp\", \"command\": \"g++ -I '../my inc' "
        "-DNAME=\\\\\\\"x\\\\\\\" -DNDEBUG -std=c++20 -O3 -flto=auto -Werror -o a.o -c ../a.cpp\"},"
        " {\"directory\": \".\", \"file\": \"../b.c\", \"arguments\": [\"cc\", \"-D\", \"B\"]}]");
    Units units = {0};
    Text problem = {0}, arguments = {0};
    cr_assert(read_words("plugin.cpp out/compile_commands.json -std=gnu11 -include x.c libz.a",
                         &units, &problem));
    cr_assert(units.count == 3 && units.items[0].named && !units.items[1].named);
    cr_assert_str_eq(units.items[0].flags, units.items[1].flags);
    assert_contains(units.items[0].flags, "/my inc' '-DNAME=\"x\"' '-std=c++20'");
    cr_assert_str_eq(units.items[2].flags, " '-DB'");
    units_add_arguments(&units, &units.items[0], &arguments);
    assert_contains(arguments.data, "'-std=c++20' '-include' 'x.c' -x c++");
    cr_assert_str_eq(units.link_inputs.items[0], "libz.a");
    text_free(&arguments);
    units_free(&units);
}

Test(campaign_units, names_what_it_cannot_read) {
    static const char *const cases[][2] = {{"gone.c", "gone.c: no such file"},
                                           {"'src/*.c'", "no such file"},
                                           {"bad.json", "bad.json:2"},
                                           {"other.json", "lists no C or C++ source"},
                                           {"-O2", "name the plugin's"}};
    run("printf '[\\n{]' >bad.json; echo '{}' >other.json");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Units units = {0};
        Text problem = {0};
        cr_assert_not(read_words(cases[i][0], &units, &problem));
        assert_contains(text_string(&problem), cases[i][1]);
        text_free(&problem);
        units_free(&units);
    }
}

Test(campaign_crash, an_assertion_keeps_its_words_and_only_the_subjects_frames) {
    CrashReport report;
    cr_assert(crash_report_read(
        "chatter\nreplay: a.cpp:7: void f(): Assertion `count < 256' "
        "failed.\nAddressSanitizer:DEADLYSIGNAL\n"
        "==12==ERROR: AddressSanitizer: ABRT on unknown address 0x0c (pc 0x7f bp 0x7f sp 0x7f T0)\n"
        "    #0 0x1 in __pthread_kill_implementation nptl/./nptl/pthread_kill.c:44:76\n"
        "    #1 0x2 in std::vector<int>::at(unsigned long) /usr/include/c++/12/vector:9:1\n"
        "    #2 0x3 in void (anonymous namespace)::List<int, 3>::add<true>(int) const /my "
        "src/a.cpp:7:5\n"
        "    #3 0x4 in moves /my src/plugin.cpp:20\n\n"
        "SUMMARY: AddressSanitizer: ABRT nptl/./nptl/pthread_kill.c:44:76 in __pthread_kill\n",
        &report));
    cr_assert_str_eq(report.cause, "assertion");
    cr_assert_str_eq(report.function, "List::add");
    cr_assert_str_eq(report.headline, "assertion at /my src/a.cpp:7:5");
    json_t *crash = crash_report_json(report.text);
    const char *message = text_of(crash, "message");
    cr_assert(strstr(message, "`count < 256' failed") && !strstr(message, "pthread") &&
                  !strstr(message, "chatter"),
              "%s", message);
    const json_t *stack = json_object_get(crash, "stack");
    cr_assert_eq(json_array_size(stack), 2);
    cr_assert_str_eq(text_of(json_array_get(stack, 0), "function"), "List::add");
    cr_assert_str_eq(text_of(json_array_get(stack, 0), "file"), "/my src/a.cpp");
    cr_assert(integer_of(json_array_get(stack, 0), "line") == 7 &&
              integer_of(json_array_get(stack, 1), "line") == 20);
    json_decref(crash);
    cr_assert_not(crash_report_read("Segmentation fault\n", &report));
}

Test(campaign_coverage, counts_lines_and_branches_and_writes_them_for_cobertura) {
    static const char tracefile[] =
        "SF:/p/a<b>.c\nFN:1,f\nDA:1,5\nDA:2,5\nDA:4,0\nBRDA:2,0,0,5\nBRDA:2,0,1,0\n"
        "BRDA:4,0,0,-\nBRDA:4,0,1,-\nend_of_record\nSF:/q/c.c\nDA:9,1\nend_of_record\n";
    Text xml = {0};
    report_cobertura(tracefile, "/p", 0, &xml);
    assert_contains(xml.data, "line-rate=\"0.7500\" branch-rate=\"0.2500\"");
    assert_contains(xml.data, "filename=\"a&lt;b&gt;.c\"");
    assert_contains(xml.data, "filename=\"/q/c.c\"");
    assert_contains(xml.data,
                    "number=\"2\" hits=\"5\" branch=\"true\" condition-coverage=\"50% (1/2)\"");
    text_free(&xml);
}
