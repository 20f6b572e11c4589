#include "reports/tests/samples.h"

#include "harness/rules/laws.h"
#include "reports/move_text.h"

static const char *last_line(const char *text) {
    const char *line = text + strlen(text) - 1;
    while (line > text && line[-1] != '\n')
        line--;
    return line;
}

Test(report_text, shows_a_finding_with_its_board_and_law) {
    cr_assert_str_eq(
        written_finding(plain_text, sample_castling()),
        "FAIL  castles through an attacked square (FIDE 3.8.2.2)\n"
        "  8  . . . . k r . .     White to move\n"
        "  7  . . . . . . . .     extra: e1g1 (O-O); f1 is attacked by the rook on f8\n"
        "  6  . . . . . . . .     seen in 212 cases; shrunk from 27 pieces to 4\n"
        "  5  . . . . . . . .\n"
        "  4  . . . . . . . .\n"
        "  3  . . . . . . . .\n"
        "  2  . . . . . . . .\n"
        "  1  . . . . K . . R\n"
        "     a b c d e f g h\n"
        "  4kr2/8/8/8/8/8/8/4K2R w K - 0 1\n"
        "  reproduce: arbiter check --uci ./engine\n"
        "\n"
        "subject:       Engine 1\n"
        "checked:       moves, count\n"
        "not checked:   san\n"
        "rule coverage: 2 of 3 cells seen (66.6%)\n"
        "work:          91,234 cases; seed 7\n"
        "time:          1.5 s on 2 jobs\n"
        "FINDINGS  1 finding in 91,234 cases\n");
}

Test(report_text, writes_legal_and_illegal_moves_as_players_would) {
    static const char *const moves[][2] = {{"e5d6", "e5d6 (exd6)"},
                                           {"e5f6", "e5f6 (exf6)"},
                                           {"b7b8q", "b7b8q (b8=Q+)"},
                                           {"b7b8", "b7b8 (b8)"},
                                           {"b7a8n", "b7a8n (bxa8=N)"},
                                           {"e1c1", "e1c1 (O-O-O)"},
                                           {"e1g1", "e1g1 (O-O)"},
                                           {"h1d5", "h1d5 (Rxd5)"},
                                           {"e1e3", "e1e3 (Ke3)"},
                                           {"a3a4", "a3a4"},
                                           {"e1e1", "e1e1"},
                                           {"b7b8k", "b7b8k"},
                                           {"e1", "e1"},
                                           {"", ""}};
    arb_position position;
    cr_assert(arb_fen_read("4k3/1P6/8/3pP3/8/8/8/4K2R w K d6 0 2", 0, &position, NULL, NULL));
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        Text text = {0};
        move_add_with_san(&position, moves[i][0], &text);
        cr_assert_str_eq(text_string(&text), moves[i][1]);
        text_free(&text);
    }
}

Test(report_text, draws_the_position_after_the_moves) {
    const char *text = written_finding(plain_text, sample_finding(ARB_START_FEN, "e2e4"));
    assert_contains(text, "Black to move");
    assert_contains(text, "  4  . . . . P . . .\n");
    assert_contains(text, ARB_START_FEN "\n  moves: e2e4 (1. e4)\n");
}

Test(report_text, keeps_a_long_game_short) {
    Text moves = {0};
    for (int i = 0; i < 50; i++)
        text_add(&moves, "g1f3 g8f6 f3g1 f6g8 ");
    const char *text = written_finding(plain_text, sample_finding(ARB_START_FEN, moves.data));
    text_free(&moves);
    assert_contains(text, "moves: 1. Nf3 Nf6 2. Ng1");
    assert_contains(text, "160");
    assert_contains(text, "100. Ng1");
    for (const char *line = text; *line; line = strchr(line, '\n') + 1)
        cr_assert_leq(strcspn(line, "\n"), 100);
}

Test(report_text, says_when_the_file_is_to_blame) {
    Finding finding = sample_finding(ARB_START_FEN, "");
    finding.kind = KIND_COUNT, finding.topic = ASK_COUNT, finding.blame = BLAME_FILE;
    finding.file = copy_string("suite.epd"), finding.line_number = 14;
    const char *text = written_finding(plain_text, finding);
    assert_contains(text, "the file is the suspect");
    assert_contains(text, "suite.epd:14");
}

Test(report_text, shows_the_fen_that_was_offered_instead_of_the_witness) {
    Finding finding = sample_finding(ARB_START_FEN, "");
    finding.kind = KIND_INPUT, finding.topic = ASK_ACCEPTS_FEN;
    finding.text = copy_string("8/8/8/8/8/8/8/KK6 w - - 0 1");
    const char *text = written_finding(plain_text, finding);
    assert_contains(text, "  1  K K . . . . . .\n");
    assert_contains(text, "\n  8/8/8/8/8/8/8/KK6 w - - 0 1\n");
    assert_lacks(text, ARB_START_FEN);
}

Test(report_text, says_how_a_subject_crashed) {
    Finding finding = sample_finding(ARB_START_FEN, "");
    finding.kind = KIND_CRASH, finding.focus = copy_string("SIGABRT");
    finding.rule = copy_string("II.3");
    const char *text = written_finding(plain_text, finding);
    assert_contains(text, "failure: SIGABRT");
    assert_contains(text, "(FIDE Guidelines II.3)");
}

Test(report_text, tells_new_known_and_fixed_apart) {
    Result result = sample_result(VERDICT_CONFORMS);
    Finding known = sample_castling(), fixed = sample_finding(ARB_START_FEN, "");
    known.known = true;
    finding_list_add(&result.findings, &known);
    finding_list_add(&result.fixed, &fixed);
    result.skipped = 3;
    const char *text = written(plain_text, result);
    assert_contains(text, "KNOWN  castles through an attacked square");
    assert_contains(text, "FIXED  is wrong");
    assert_lacks(text, "FAIL");
    cr_assert_str_eq(last_line(text), "CONFORMS  no new findings in 91,234 cases; 1 known finding; "
                                      "1 finding fixed; 3 counts above --max-nodes skipped\n");
}

Test(report_text, names_errors_by_line_and_counts_those_left_out) {
    Result result = sample_result(VERDICT_ERROR);
    remark_add(&result.errors, "empty.epd", 0, "is empty");
    for (uint64_t line = 1; line < 5000; line++)
        remark_add(&result.errors, "suite.epd", line, "no king");
    cr_assert_lt(result.errors.count, 5000);
    const char *text = written(plain_text, result);
    cr_assert(starts_with(text, "empty.epd: is empty\nsuite.epd:1: no king\n"));
    assert_contains(text, "and 4,900 more errors\n");
    cr_assert(starts_with(last_line(text), "ERROR  5,000 errors"));
}

Test(report_text, ends_an_inconclusive_run_with_its_reason) {
    Result result = sample_result(VERDICT_INCONCLUSIVE);
    string_list_add(&result.inconclusive_reasons, "interrupted");
    result.cases = 0;
    cr_assert_str_eq(last_line(written(plain_text, result)),
                     "INCONCLUSIVE  interrupted; no case was checked\n");
}

static void colored_text(const Result *result, Text *out) {
    report_text(result, true, out);
}

Test(report_text, lets_no_escape_or_line_break_through) {
    const char *text = written(plain_text, sample_hostile_result());
    assert_contains(text, "\\x1b[2J\\x0a# \\xff\\xc3 %s%n é");
    assert_lacks(text, "\033");
    assert_lacks(text, "\xff");
    text = written(colored_text, sample_hostile_result());
    assert_contains(text, "\033[1;31mFAIL\033[0m");
    assert_lacks(text, "\033[2J");
}

Test(report_laws, fall_back_to_the_article_above) {
    assert_contains(law_statement("3.8.2.2"), "through");
    assert_contains(law_statement("3.10.3"), "illegal");
    cr_assert_eq(law_statement("3.8.2.1.2"), law_statement("3.8.2.1"));
    cr_assert_null(law_statement("3.11"));
    cr_assert_null(law_statement(NULL));
}
