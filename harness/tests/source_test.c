#include "harness/cases/source.h"
#include "harness/support/memory.h"
#include "harness/support/random.h"
#include "harness/support/system.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BOARD "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
#define EPD BOARD " w KQkq -"
#define FEN EPD " 0 1"
#define KINGS "4k3/8/8/8/8/8/8/4K3 w - - 0 1"
#define THREE "position 1=20 2=400 3=8902\n"

static Text told;

/* A line for each record. Closes the source. */
static const char *tell(Source *source) {
    static const char *const kinds[] = {"position", "game", "fault", "warning", "error"};
    text_clear(&told);
    for (const Record *record; (record = source_next(source));) {
        text_add(&told, kinds[record->kind]);
        if (record->kind != RECORD_POSITION)
            text_printf(&told, "@%" PRIu64, record->line_number);
        if (record->test_case.length > 0 && record->kind <= RECORD_GAME) {
            text_add(&told, " ");
            case_add_moves(&record->test_case, &told);
        }
        if (record->first_ply)
            text_printf(&told, " from %zu", record->first_ply);
        for (size_t i = 0; i < record->count_count; i++)
            text_printf(&told, " %u=%" PRIu64, record->counts[i].depth, record->counts[i].nodes);
        if (record->cause)
            text_printf(&told, " %s %s", record->cause, record->article ? record->article : "-");
        if (record->message)
            text_printf(&told, ": %s", record->message);
        text_add(&told, record->inferred_chess960 ? " inferred\n" : "\n");
    }
    source_close(source);
    return text_string(&told);
}

static const char *records_with(const char *text, SourceOptions options) {
    return tell(source_open_memory(text, strlen(text), &options));
}

static const char *records(const char *text) {
    return records_with(text, (SourceOptions){0});
}

static void expect_records(const char *text, const char *expected) {
    records(text);
    cr_expect_str_eq(text_string(&told), expected, "%s\ngave\n%s", text, text_string(&told));
}

static void expect_part(const char *text, const char *part) {
    records(text);
    cr_expect(strstr(text_string(&told), part), "%s\ngave\n%s", text, text_string(&told));
}

/* The line is refused for `cause`, gives nothing else, and costs the next line nothing. */
static void expect_refusal(const char *lines, const char *cause) {
    Text text = {0};
    text_printf(&text, "%s\n" FEN " ;D4 197281\n", lines);
    expect_part(text.data, cause);
    const char *second = strchr(told.data, '\n') + 1;
    cr_expect(starts_with(told.data, "error@") && strcmp(second, "position 4=197281\n") == 0,
              "%s\ngave\n%s", lines, told.data);
    text_free(&text);
}

Test(source, reads_counts_however_they_are_saved) {
    static const char *const lines[] = {
        FEN " ;D1 20 ;D2 400 ;D3 8902",
        FEN "; d3 8902; d1 20; d2 400; D2 400; D0 1",
        EPD " perft1 20; PERFT2 400; Perft 3 8902;",
        EPD " D1=20 D2: 400 perft(3) = 8902 # checked",
        EPD " depth 1; nodes 20; depth 2 nodes 400; ply 3 8902 // checked",
        FEN "\tD1\t20\tD2\t400\tD3\t8902",
        BOARD "\tw\tKQkq\t-\t0\t1\t;D1\t20\t;D2\t400\t;D3\t8902",
        FEN ",D1,20,D2,400,D3,8902,,",
        "\"" FEN " ;D1 20 ;D2 400 ;D3 8902\"",
        "\"" FEN " \";\"id \"\"a;b\"\" \";\"D1 20 \";\"D2 400 \";\"D3 8902\";;",
        FEN
        " id \"x\" D1 20; bm e4 D2 400; c0 \"not D4 5; this\"; acd 9; pv 1. d4 d5 2. c4; D3 8902",
        FEN " ;D1 20.0 ;D2 400,00 ;D3 8,902",
        FEN " ;D1 2.0E+01 ;D2 4,000e2 ;D3 8.902",
        FEN " ;D1 20 ;D2 400 ;D3 8\u202F902",
        FEN " ;D1 20 ;D2 400 ;D3 8’902.000",
        BOARD "\u00A0w KQkq – 0 1 ;D1 20 ;D2 400 ;D3 8902",
        FEN ",20,400,8902",
        FEN ",20,400,8902, # checked, twice",
        FEN ",20,400,8902 # checked, twice",
        FEN ",20,400,8902,id \"start\"",
        FEN "; 20; 400; 8.902;;",
        FEN " 20 400 8902",
        EPD "\t20\t400\t8 902",
        "\"" FEN "\",\"20\",\"400\",\"8,902\"",
        "| Start 1 | " FEN " | 20 | 400 | 8902 |\n|---|---|",
        "7," BOARD ",w,KQkq,-,0,1,20,400,8902",
        BOARD ";w;KQkq;-;D1 20;D2 400;D3 8902",
        "startpos;20;400;8902",
        FEN ";1 20;2 400;3 8902",
        FEN " | 1:20 | 2:400 | 3:8902",
        FEN ",1,20,2,400,3,8902",
        FEN " 1 20 400 8902",
        FEN ",Start,20,400,8902",
        "sep=;\n\n# counts\n; by hand\n,,,\nid start\nepd " EPD
        "\nperft 1 20\n\nperft 2 400\nD3 8902\n",
        "FEN,D1,D2,D3\n" FEN ",20,400,8902",
        "fen\n" FEN ",20,400,8902",
        "#;Perft(3);Stellung;depth_1;Nodes 2;Note\n1;8.902;" FEN ";20;400;fine",
        ",epd,counts\n0," FEN " ;D1 20,D2 400,D3 8902",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        expect_records(lines[i], THREE);
    expect_records(FEN ",,400,,197281", "position 2=400 4=197281\n");
    expect_records(FEN ";D4 1,97,281;D13 18446744073709551615",
                   "position 4=197281 13=18446744073709551615\n");
    expect_records("name,depth,nodes,fen,moves\nx,3,\"13,160\"," FEN ",e4\ny,,,startpos,",
                   "position e2e4 3=13160\nposition\n");
}

Test(source, tells_columns_apart_by_what_fits_the_file) {
    expect_records(FEN ", 6, 119060324, Start\n" KINGS ", 5, 7922, Kings",
                   "position 6=119060324\nposition 5=7922\n");
    expect_records("8902;3;" FEN "\n25;2;" KINGS, "position 3=8902\nposition 2=25\n");
    /* Alone, the second row would be counts at depth 1 and 2. */
    expect_records(FEN ",3,8902\n" KINGS ",5,26\n" FEN ",2,400",
                   "position 3=8902\nposition 5=26\nposition 2=400\n");
    expect_part(FEN ",3,8902\n" FEN ",,8902\n" FEN ",2,400", "error@2: the other rows");
    expect_records("name,fen,D1\n\"two\nlines\"," FEN ",20", "position 1=20\n");
    expect_part(FEN ",3,8902,34", "'34' is not taken for a count");
    expect_records(KINGS " 9zQ\n" KINGS " d4x7\n" EPD " 1a2b", "position\nposition\nposition\n");
    expect_part(KINGS " | 35 | 0.5\n" KINGS " | 9 | 0.5\n" KINGS " | 80 | 1-0",
                "'fen,depth,nodes'\nposition\nposition\nposition\n");
}

Test(source, reads_a_table_of_games) {
    expect_records("Name;PGN\nDutch;1. d4 f5\nBird;1. f4", "game@2 d2d4 f7f5\ngame@3 f2f4\n");
    expect_records("pgn,epd\n1. f4,rnbqkbnr/pppppppp/8/8/5P2/8/PPPPP1PP/RNBQKBNR b KQkq -",
                   "position f2f4\n");
}

Test(source, names_running_totals_and_checks_their_differences) {
    expect_part(FEN ";D1 21;D2 421;D3 9323", "fault@1 running-totals");
    assert_contains(told.data, THREE);
    expect_part(FEN ";D1 20;D2 420;D3 9322", THREE);
    expect_records(FEN ";D1 21;D2 400", "position 1=21 2=400\n");
}

Test(source, drops_a_stale_castling_right_unless_strict) {
    const char *const text = "r3k3/8/8/8/8/8/8/4K3 w kq - ;D1 5";
    expect_records(text, "warning@1 stale-castling-right 3.8.2.1: castling right 'k' needs a black "
                         "rook on h8; read without 'k'\nposition 1=5\n");
    cr_expect(starts_with(records_with(text, (SourceOptions){.strict = true}), "fault@1 stale"));
    expect_part("4k3/8/8/8/8/8/8/1K6 w A -", "right 'A' needs");
}

Test(source, a_variation_carries_no_more_history_than_the_laws_use) {
    Text pgn = {0};
    text_add(&pgn, "[A \"\"] e4 e5 ");
    for (int i = 0; i < 100; i++)
        text_add(&pgn, "Nf3 Nf6 Ng1 (Nxe5 Nxe4 (Qe7)) Ng8 ");
    Source *source = source_open_memory(pgn.data, pgn.length, NULL);
    size_t variations = 0;
    for (const Record *record; (record = source_next(source));)
        if (record->first_ply > 0) {
            const arb_position end = case_end(&record->test_case);
            cr_assert(record->first_ply <= 151 && end.fullmove_number == 4 + variations++ / 2 * 2);
        }
    cr_assert_eq(variations, 200);
    source_close(source);
    text_free(&pgn);
}

Test(source, a_deadline_ends_the_wait_for_input, .timeout = 120) {
    int ends[2];
    cr_assert(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) == STDIN_FILENO);
    Source *source = source_open("-", &(SourceOptions){.deadline = seconds_now() + 0.05});
    cr_assert(!source_next(source) && source_was_stopped(source));
    source_close(source);
}

Test(source, a_wrong_count_in_a_row_stays_a_count) {
    expect_records(KINGS ",5,26", "position 1=5 2=26\n");
    expect_records(KINGS ",6,25", "position 1=6 2=25\n");
    expect_records(FEN ",21,401", "position 1=21 2=401\n");
}

Test(source, refuses_a_count_that_it_cannot_be_sure_of) {
    expect_refusal(FEN " ;D6 1.19E+08", "'1.19E+08' at depth 6 is rounded");
    expect_refusal(FEN " ;D1 2.05E+01", "not a whole number");
    expect_refusal(FEN " ;D1 20E", "not a whole number");
    expect_refusal(FEN " ;D2 400.000", "may have decimals or thousands");
    expect_refusal(FEN " ;D2 400.5", "not a whole number");
    expect_refusal(FEN " ;D2 -400", "'-400'");
    expect_refusal(FEN " ;D2 4OO", "'4OO'");
    expect_refusal(FEN " ;D2 400 8902", "'400 8902'");
    expect_refusal(FEN " ;D1 20,400", "more than one number");
    expect_refusal(FEN " ;D14 18446744073709551616", "too large");
    expect_refusal(FEN " ;D1 ;D2 400", "depth 1 has no count");
    expect_refusal(FEN " ;D1 20 ;D", "'D' is neither");
    expect_refusal(FEN " ;D-1 20", "'D-1 20' is neither");
    expect_refusal(FEN " ;Dl 20", "'Dl 20' is neither");
    expect_refusal(FEN " ;X1 20", "'X1 20' is neither");
    expect_refusal(FEN " ;D1 20; 400", "'400' is neither");
    expect_refusal(FEN " ;D1 20; nodes 400", "'nodes 400' is neither");
    expect_refusal(FEN " ;D1 20;####", "'####' is neither");
    expect_refusal(FEN " ;D999 1", "from 1 to 64");
    expect_refusal(FEN " ;D0 20", "always 1");
    expect_refusal(FEN " ;D1 20 ;D1 21", "two counts, 20 and 21");
    expect_refusal(FEN ",20,#VALUE!", "'#VALUE!'");
    expect_refusal(FEN ",#VALUE!,400", "'#VALUE!'");
    expect_refusal(FEN ",NaN,400", "'NaN' at depth 1");
    expect_refusal(FEN ",about 20,400", "'about 20'");
    expect_refusal(FEN ",20,400,8,902", "thousands separator");
    expect_refusal(FEN ",3,77", "'fen,depth,nodes'");
    expect_refusal(KINGS ",5,7923", "'fen,depth,nodes'");
    expect_refusal(FEN ",8902", "'fen,depth,nodes'");
    expect_refusal(EPD " 20,400", "one counter");
    expect_refusal(EPD "\t0\t1", "do not read as counts");
    expect_refusal("3,77," FEN, "before the position");
    expect_refusal("perft 3 8902", "has no position");
    expect_refusal("fen,D1\n" FEN ",20,400", "column 3");
    expect_refusal("fen,nodes\n" FEN ",20", "'depth' column");
    expect_refusal("fen,depth,nodes,count\n" FEN ",1,20,20", "repeats another");
    expect_refusal("fen,D1\nTotal,20", "'Total'");
}

Test(source, limits_the_operations_on_a_line) {
    Text line = {0};
    text_add(&line, FEN);
    for (int i = 0; i < 256; i++)
        text_add(&line, " noop;");
    expect_refusal(line.data, "the limit is 255");
    text_free(&line);
}

Test(source, warns_once_of_numbers_that_it_passes_over) {
    expect_records(
        "fen,D1,eval\n" FEN ",20,35\n" FEN ",20,36",
        "warning@2: 'eval' is not taken for a count, here or below; if it is one, write 'D3 8902', "
        "or "
        "add a header such as 'fen,D1,D2' or 'fen,depth,nodes'\nposition 1=20\nposition 1=20\n");
    expect_part(FEN " nodes 20;", "warning@1: 'nodes 20' is not taken");
    expect_part("20," FEN, "warning@1: '20,' is not taken");
}

Test(source, skips_a_title_but_not_a_broken_first_line) {
    static const char *const titles[] = {
        "Perft results, 12/11/2024",          "1. Standard positions", "[Suite]",
        "From https://example.org/a/b/c/d/e", "KQ/KR endings",         "Position list"};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        Text text = {0};
        text_printf(&text, "%s\n\n" FEN ",20,400,8902", titles[i]);
        expect_part(text.data, "taken as a title\n" THREE);
        text_free(&text);
    }
    expect_refusal("rnbqkbnr/pppppppp/8/8 w KQkq - ;D1 20", "4 ranks");
    expect_refusal("rnbqkbnr/ppppp", "2 ranks");
    expect_refusal("xxxxxxxx/xxxxxxxx/8/8/8/8/xxxxxxxx/xxxxxxxx", "'x'");
    expect_refusal("oops ;D1 20", "is no position");
    expect_refusal("oops,20,400", "is no position");
    expect_refusal("oops w KQkq - 0 1", "is no position");
    expect_refusal("epd oops\nperft 1 20", "'oops'");
    expect_refusal("8/8/8/8/8/8/8/8 w - -", "king");
    expect_part(FEN "\nA second title", "error@2");
}

Test(source, counts_apply_after_the_moves) {
    expect_records(FEN "; D1 29; moves e2e4 e5", "position e2e4 e7e5 1=29\n");
    expect_records("position startpos moves e2e4\nperft 1 20\nposition fen " FEN
                   " moves 1. Cf3 ;D1 20\n" FEN,
                   "position e2e4 1=20\nposition g1f3 1=20\nposition\n");
    expect_refusal("startpos moves e4 e4; D1 20", "move 2: 'e4' is illegal");
}

Test(source, infers_chess960_from_the_rights) {
    expect_records("4k3/8/8/8/8/8/8/RK6 w Q -\n4k3/8/8/8/8/8/8/RK6 w A -\nW- " KINGS,
                   "position inferred\nposition\nposition\n");
}

Test(source, a_file_with_nothing_to_check_is_an_error) {
    expect_records("", "error@0: the file is empty\n");
    expect_records("# only this\n", "error@0: the file has no position and no game\n");
    expect_records("{only this}\n", "error@0: the file has no position and no game\n");
    expect_records("fen,d1,d2\n", "error@0: the file has no position and no game\n");
    expect_records("\1\2\3\4", "error@0: a binary file, not text\n");
    expect_part("hello", "error@1: 'hello' is no position");
    expect_part("x\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\n",
                "the rest is not read");
    assert_contains(tell(source_open(scratch_path("missing"), &(SourceOptions){0})), "cannot open");
    assert_contains(records_with(FEN, (SourceOptions){.language = "xx"}), "no language 'xx'");
}

static void *interrupt_soon(void *unused) {
    nanosleep(&(struct timespec){0, 20000000}, NULL);
    raise(SIGTERM);
    return unused;
}

Test(source, an_interruption_ends_the_wait_for_input, .timeout = 120) {
    int ends[2];
    cr_assert(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) == STDIN_FILENO);
    cr_assert(write(ends[1], FEN " ;D3 89", strlen(FEN) + 7) > 0);
    catch_interrupts();
    pthread_t thread;
    pthread_create(&thread, NULL, interrupt_soon, NULL);
    cr_assert_str_eq(tell(source_open("-", &(SourceOptions){0})), "");
    pthread_join(thread, NULL);
}

Test(source, knows_games_that_a_spreadsheet_saved) {
    expect_records("\"[FEN \"\"" KINGS "\"\"]\",,\n*,,\n", "game@1\n");
}

Test(source, gives_each_line_of_a_game) {
    expect_records(
        "1. e4 e5\n(1... c5 2. Nf3\n(2. c3) d6) (1... e6) () 2. Nf3 *\n[A \"\"] *",
        "game@1 e2e4 e7e5 g1f3\ngame@3 e2e4 c7c5 c2c3 from 3\ngame@2 e2e4 c7c5 g1f3 d7d6 from 2\n"
        "game@3 e2e4 e7e6 from 2\ngame@4\n");
    expect_records("1. e4 -- 2. d4 (2. c4 --) *",
                   "game@1 e2e4\ngame@1 d2d4\ngame@1 c2c4 from 1\ngame@1\n");
}

Test(source, an_illegal_move_is_a_fault_and_a_garbled_one_an_error) {
    expect_records("1. e4 e5\n2. Ke3 1-0\n1. d4 *",
                   "game@1 e2e4 e7e5\nfault@2 illegal-move 3.8.1: White's move 2: 'Ke3' is "
                   "illegal: no white king can move to e3\ngame@3 d2d4\n");
    expect_part("1. e4 -- 2. d4 e5 (2... O-O) *",
                "illegal-move 3.8.2.2: Black's move 2, in a variation");
    expect_part("1. e4 e9 *", "error@1: Black's move 1: 'e9' is not a move");
    expect_part("[Variant \"Atomic\"] *", "error@1: the variant 'Atomic'");
    expect_part("[A \"\"] (e4) *", "error@1: a variation must follow");
}

#define FOOLS "1. f3 e5 2. g4 Qh4# "
#define FROM(fen) "[FEN \"" fen "\"]\n"
#define SHUFFLE "Nf3 Nf6 Ng1 Ng8\n"

static void expect_no_objection(const char *text) {
    cr_expect(starts_with(records(text), "game@") && !strchr(told.data, ':'), "%s", told.data);
}

static void expect_warning_unless_strict(const char *text, const char *part) {
    expect_part(text, part);
    cr_expect(starts_with(told.data, "warning@"), "%s", told.data);
    cr_expect(starts_with(records_with(text, (SourceOptions){.strict = true}), "fault@"));
}

Test(source, a_result_against_mate_or_stalemate_is_a_fault) {
    expect_no_objection(FOOLS "0-1");
    expect_no_objection(FOOLS "*");
    expect_no_objection("1. e4 0-1");
    expect_no_objection("[Result \"1-0\"]" FROM(KINGS) "1-0");
    expect_part(FOOLS "1-0",
                "fault@1 wrong-result 5.1.1: the result is 1-0, but White is checkmated");
    expect_part("[Result \"1/2-1/2\"]\n" FOOLS, "fault@1 wrong-result 5.1.1");
    expect_part(FROM("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1") "Qf7 1-0", "fault@2 wrong-result 5.2.1");
    expect_part("[Termination \"Normal\"]" FOOLS "1-0", "fault@1 wrong-result 5.1.1");
    expect_warning_unless_strict("[Termination \"Rules infraction\"]" FOOLS "1-0", "5.1.1");
    expect_warning_unless_strict("[Result \"0-1\"] e4 1-0", "two-results");
}

Test(source, what_older_laws_allowed_is_a_warning) {
    expect_no_objection("[A \"\"]" SHUFFLE SHUFFLE SHUFFLE SHUFFLE "1/2-1/2");
    expect_no_objection(FROM("7k/8/6K1/8/8/8/8/1R6 w - - 149 99") "Rb8# 1-0");
    expect_warning_unless_strict("[A \"\"]" SHUFFLE SHUFFLE SHUFFLE SHUFFLE FOOLS "1/2-1/2",
                                 "@5 play-after-draw 9.6.1: play goes on with 9. f3");
    expect_warning_unless_strict("[A \"\"]" SHUFFLE SHUFFLE SHUFFLE SHUFFLE "1-0",
                                 "win-after-draw 9.6.1");
    expect_warning_unless_strict(FROM("7k/8/6K1/8/8/8/8/1R6 w - - 149 99") "Rb2 (Rb3) Kg8",
                                 "9.6.2: play goes on with 99... Kg8");
    expect_warning_unless_strict(FROM("7k/8/6K1/8/8/8/8/1R6 w - - 149 99") "Rb2 (Rb3 Kg8) Kg8 Rb1",
                                 "9.6.2: play goes on with 99... Kg8");
    /* Of two draws, the earlier one ended the game. */
    expect_warning_unless_strict(
        FROM("4k3/8/8/1p1p1p1p/1P1P1P2/7P/8/4K3 w - - 150 99") "Kd1 Kd8 h4 Ke8",
        "play goes on with 99. Kd1, after the game is drawn by the seventy-five-move rule");
    expect_warning_unless_strict(
        FROM("4k3/8/8/1p1p1p1p/1P1P1P1P/8/8/4K3 w - - 149 99") "Kd1 Kd8",
        "play goes on with 99. Kd1, after the game is drawn by a dead position");
    expect_warning_unless_strict(FROM(KINGS) "Kd1", "5.2.2: play goes on");
    expect_warning_unless_strict(
        FROM("4k3/8/8/1p1p1p1p/1P1P1P2/7P/8/4K3 w - - 0 1") "h4 Kd8 Kd1",
        "play goes on with 1... Kd8, after the game is drawn by a dead position");
    expect_warning_unless_strict(FROM("7k/8/6K1/8/8/8/8/1R6 w - - 0 1") "Rb2 0-1",
                                 "win-without-mate 5.1.2");
    expect_warning_unless_strict(
        "[Termination \"Time forfeit\"]" FROM("7k/8/6K1/8/8/8/8/1R6 w - - 0 1") "Rb2 0-1",
        "win-without-mate 6.9");
}

#define CORNER(moves)                                                                              \
    "{\n\"testCases\": [{\"start\": {\"fen\": \"k7/8/1K6/8/8/8/8/8 b - - 0 1\"},\n\"expected\": "  \
    "[" moves "]}]}"
#define KB8(fen) "{\"move\": \"Kb8\", \"fen\": \"1k6/8/1K6/8/8/8/8/8 " fen "\"}"

Test(source, holds_json_move_lists_to_the_reference) {
    expect_records(CORNER(KB8("w - - 1 2")), "position\n");
    expect_part(CORNER(KB8("w - - 0 2")), "fault@3 wrong-position");
    expect_part(CORNER(""), "fault@2 missing-move -: 'Kb8' is legal, but not listed");
    expect_part(CORNER(KB8("w - - 1 2") "," KB8("w - - 1 2")), "repeated-move");
    expect_part(CORNER("{\"move\": \"Ka7\", \"fen\": \"\"}"), "illegal-move");
    expect_part(CORNER("{}"), "error@2: each of");
    expect_part("{\"testCases\": [{\"start\": {\"fen\": \"" KINGS "\"}}, {}]}",
                "no array \"expected\"\nerror@1: case 2 has no \"fen\"");
    expect_part("{\"testCases\": [\n,]}", "error@2: broken JSON");
    expect_part("{\"other\": 1}", "is no suite");
}

Test(source, reads_counts_from_json) {
    expect_records("[{\"depth\": 3, \"nodes\": 8902, \"fen\": \"" FEN
                   "\"}, {\"depth\": 1, \"nodes\": \"20\", \"fen\": \"startpos\"}]",
                   "position 3=8902\nposition 1=20\n");
    expect_records("{\"Tests\": [{\"EPD\": \"" EPD "\", \"Depth\": 2, \"Count\": 400}]}",
                   "position 2=400\n");
    expect_records("// counts\n[{\"fen\": \"" EPD "\", \"depth\": \"2\", \"nodes\": 400.0}]",
                   "position 2=400\n");
    expect_part("[{\"depth\": 3, \"nodes\": 8.9025e3, \"fen\": \"" FEN "\"}]",
                "needs whole numbers");
    expect_part("[{\"counts\": [20], \"fen\": \"" FEN "\"}]", "warning@1: 'counts'");
}

static void assert_well_formed(const Record *record, const char *text) {
    arb_state state;
    bool ok = arb_load(&state, arb_bitboard(), &record->test_case.start, NULL);
    for (size_t ply = 0; ok && ply < record->test_case.length; ply++) {
        ok = arb_is_legal(&state, record->test_case.moves[ply]);
        if (ok)
            arb_play(&state, record->test_case.moves[ply], &state);
    }
    if (!ok || record->first_ply > record->test_case.length ||
        (record->kind > RECORD_GAME && !*record->message))
        cr_assert_fail("%s", text);
}

Test(source, any_text_gives_legal_cases_or_a_message) {
    static const char *const starts[] = {
        FEN, EPD, "fen,depth,nodes\n" FEN, "epd " EPD, "startpos", "1. e4 e5", FROM(KINGS), ""};
    static const char *const parts[] = {
        " ",   " ",     " ",  ",",  ";",   "\t", "\"", "\n",   "\\",  "#",           "D1",
        "D",   "perft", "20", "0",  "000", ".",  "E+", "-",    "id",  "moves",       "hmvc",
        "(",   ")",     "{",  "}",  "[",   "]",  "--", "Nf3",  "Rd1", "d4",          "d5",
        "O-O", "1-0",   "*",  "$1", "!",   "=",  "é",  "\xE2", "“",   ARB_START_FEN, "[A \"b\"]"};
    const char *wanted = getenv("ARBITER_TEXT_ROUNDS");
    Random random = {5};
    Text text = {0};
    for (long round = wanted ? strtol(wanted, NULL, 10) : 3000; round > 0; round--) {
        text_clear(&text);
        text_add(&text, starts[random_below(&random, COUNT_OF(starts))]);
        for (int left = random_below(&random, 16); left > 0; left--)
            text_add(&text, parts[random_below(&random, COUNT_OF(parts))]);
        Source *source = source_open_memory(text.data, text.length, &(SourceOptions){0});
        size_t count = 0;
        for (const Record *record; (record = source_next(source)); count++)
            assert_well_formed(record, text_string(&text));
        source_close(source);
        if (count == 0)
            cr_assert_fail("%s", text_string(&text));
    }
    text_free(&text);
}
