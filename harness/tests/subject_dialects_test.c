#include "harness/support/memory.h"
#include "harness/tests/asking.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

/* The published counts, in an order that shows any tail of one answer in the next. */
static void assert_counts(Subject *subject, bool divides) {
    const char *name = subject->spec.target;
    cr_assert_eq(count_at(subject, KIWIPETE, "", 3), 97862, "%s", name);
    cr_assert_eq(count_at(subject, MATED, "", 2), 0, "%s", name);
    cr_assert_eq(count_at(subject, KIWIPETE, "", 1), 48, "%s", name);
    cr_assert_eq(count_at(subject, ARB_START_FEN, "e2e4", 2), 600, "%s", name);
    cr_assert_eq(subject_answers(subject, ASK_MOVES), divides, "%s", name);
    const Answer *answer = put(subject, (Question){ASK_COUNT, *case_of(KIWIPETE, ""), 2});
    cr_assert_eq(answer->divided, divides, "%s", name);
    cr_assert_eq(answer->listed_count, divides ? 48 : 0, "%s", name);
    uint64_t sum = 0;
    for (size_t i = 0; i < answer->listed_count; i++)
        sum += answer->listed[i].nodes;
    cr_assert_eq(sum, divides ? 2039 : 0, "%s", name);
}

static void assert_dialects(SubjectKind kind, const char *const all[], size_t count, bool divides) {
    for (size_t i = 0; i < count; i++) {
        Subject *subject = open_subject(kind, mock(all[i]));
        assert_counts(subject, divides);
        cr_assert_str_empty(subject->caveat);
        subject_close(subject);
    }
}

Test(subject_dialects, reads_each_way_to_divide) {
    static const char *const all[] = {
        "",
        "command=perft row='$m $n' total='$t'",
        "command=divide row='$m - $n' total='Moves: $i\nTotal: $t'",
        "command='perft divide' row='$i. $m = $n' total='$t nodes in 0.$r s' unknown=echo",
        "command=perft row='move $i : $m : $n' before='Test to depth:$d' total='Done : $t nodes'",
        "command=perft row='   move: $m~  nodes: $n' total='Depth: $d\nNodes: $t\nTime: $r'",
        "command=perft row='$m $n $t' total='$d $t 0.00 $rnps' depths=all moves=san",
        "command=perft row='$n $m' total='perft($d) = $t' newline='\r\n'",
        "command=perft row='\033[1m$m\033[0m: $n' total='time $r ms nodes $t nps $r' thousands=,",
        "command=perft row='info string $m $n' total='NPS: $r\nD$d: $t' thousands=\\'",
        "command=perft total='Nodes: $t ($r ms)' thousands=' '",
        "command=perft before='8 r n b q\nfen 8/8 w - e6 0 1' mated=mute",
        "command=perft total='Time: $r ms'",
        "command=divide total= lacks=uci",
    };
    assert_dialects(SUBJECT_UCI, all, COUNT_OF(all), true);
}

Test(subject_dialects, reads_totals_alone) {
    static const char *const all[] = {
        "command=perft row= total='$t'",
        "command=perft row= total='Raw nodes for depth $d: $t\nTime : 0.$r'",
        "row= total='info depth $d time $r nodes $t nps $r' depths=all",
        "command=perft row= total='perft $d time 0 nodes $t (16.67 Mnps)'",
        "command=perft row= total='$rms, $t leaves' thousands=.",
    };
    assert_dialects(SUBJECT_UCI, all, COUNT_OF(all), false);
}

Test(subject_dialects, waits_for_counts_that_follow_readyok) {
    static const char *const all[] = {"late=yes", "late=yes mated=mute", "lacks=isready"};
    assert_dialects(SUBJECT_UCI, all, COUNT_OF(all), true);
}

Test(subject_dialects, passes_over_a_command_that_takes_no_depth) {
    assert_dialects(SUBJECT_UCI, (const char *[]){"shallow=perft total='ply$d: $t'"}, 1, true);
}

Test(subject_dialects, tolerates_a_slow_start) {
    assert_dialects(SUBJECT_UCI, (const char *[]){"start=2200"}, 1, true);
}

Test(subject_dialects, learns_from_an_engine_that_miscounts_the_start) {
    static const char *const all[] = {"fault=pawns", "fault=pawns row= total='$r ms: $t'",
                                      "fault=pawns row='$i $m $n' total='$r us\nsum $t'"};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        Subject *subject = open_subject(SUBJECT_UCI, mock(all[i]));
        cr_assert_eq(count_at(subject, ARB_START_FEN, "", 2), 12 * 12, "%s", all[i]);
        subject_close(subject);
    }
}

Test(subject_dialects, passes_on_odd_and_repeated_moves) {
    Subject *subject = open_subject(SUBJECT_UCI, mock("trouble=odd"));
    cr_assert_str_eq(listed_in(put(subject, (Question){ASK_MOVES, *case_of(THREE_PIECES, "")})),
                     "0000 a1a2 a1a2 a1b1 a1b2 a2a3 a2a4 a9b1 e7e8k");
    subject_close(subject);
}

Test(subject_dialects, a_move_counted_as_nothing_was_not_made) {
    Subject *subject = open_subject(SUBJECT_UCI, mock("trouble=pseudo"));
    for (unsigned depth = 1; depth <= 2; depth++)
        cr_assert_str_eq(
            listed_in(put(subject, (Question){ASK_COUNT, *case_of(THREE_PIECES, ""), depth})),
            "a1b1 a1b2 a2a3 a2a4");
    const Case *mate_in_one = case_of("7k/8/6K1/8/8/8/8/R7 w - - 0 1", "");
    assert_contains(listed_in(put(subject, (Question){ASK_COUNT, *mate_in_one, 2})), "a1a8");
    subject_close(subject);
}

Test(subject_dialects, lists_from_depth_2_if_depth_1_has_no_rows) {
    Subject *subject = open_subject(SUBJECT_UCI, mock("rows=deep"));
    cr_assert_str_eq(listed_in(put(subject, (Question){ASK_MOVES, *case_of(THREE_PIECES, "")})),
                     "a1b1 a1b2 a2a3 a2a4");
    cr_assert_not(put(subject, (Question){ASK_COUNT, *case_of(THREE_PIECES, ""), 1})->divided);
    subject_close(subject);
}

Test(subject_dialects, switches_chess960_only_when_the_case_does) {
    Subject *subject = open_subject(SUBJECT_UCI, mock(""));
    cr_assert_str_eq(subject->name, "Mock 1.0");
    cr_assert_str_eq(subject->dialect, "UCI, go perft N with a line a move");
    const char *fen = "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9";
    cr_assert_eq(count_at(subject, fen, "", 2), 528);
    cr_assert_eq(count_at(subject, fen, "", 3), 12189);
    cr_assert_eq(count_at(subject, KIWIPETE, "e1g1", 1), 43);
    cr_assert_eq(put(subject, (Question){ASK_COUNT, *case_of(fen, ""), 0})->reply,
                 REPLY_UNSUPPORTED);
    subject_close(subject);
    cr_assert_str_eq(run("sed -n '/Chess960 value true/,$p' transcript | grep '>' | grep -c -e "
                         "setoption -e ucinewgame")
                         .out,
                     "2\n");
    assert_contains(scratch_read("transcript"), "> setoption name Hash value 16\n");
    assert_contains(scratch_read("transcript"), " moves e1g1\n");
}

Test(subject_dialects, skips_fens_for_an_engine_that_ignores_them) {
    Subject *subject = open_subject(SUBJECT_UCI, mock("ignores=fen"));
    cr_assert(!subject->loads_fen && subject->plays_moves);
    assert_contains(subject->caveat, "a FEN");
    cr_assert_eq(put(subject, (Question){ASK_MOVES, *case_of(KIWIPETE, "")})->reply,
                 REPLY_UNSUPPORTED);
    subject_close(subject);
}

Test(subject_dialects, without_perft_asks_for_a_move) {
    Subject *subject = open_subject(SUBJECT_UCI, mock("command=nothing unknown=echo"));
    cr_assert_eq(subject->topics, 1u << ASK_BEST_MOVE);
    assert_contains(subject->caveat, "go perft N");
    const Case *forced = case_of("7k/8/8/8/8/8/7r/K7 w - - 0 1", "");
    cr_assert_str_eq(put(subject, (Question){ASK_BEST_MOVE, *forced})->text, "a1b1");
    cr_assert_str_eq(put(subject, (Question){ASK_BEST_MOVE, *case_of(MATED, "")})->text, "");
    subject_close(subject);
}

Test(subject_dialects, a_search_that_does_not_stop_is_no_fault) {
    Subject *subject = open_subject(SUBJECT_UCI, mock("command=nothing trouble=hang"));
    cr_assert_eq(put(subject, (Question){ASK_BEST_MOVE, *case_of(THREE_PIECES, "")})->reply,
                 REPLY_UNSUPPORTED);
    subject_close(subject);
}

Test(subject_dialects, an_engine_that_answers_nothing_is_refused) {
    bool bad_usage;
    const char *problem = refusal_of(SUBJECT_UCI, mock("command=nothing lacks=search"), &bad_usage);
    assert_contains(problem, "neither a perft command");
    cr_assert_not(bad_usage);
}

Test(subject_dialects, runs_perftree_scripts) {
    static const char *const all[] = {"protocol=script row='$m $n' total='\n$t'",
                                      "protocol=script mated=mute"};
    assert_dialects(SUBJECT_SCRIPT, all, COUNT_OF(all), true);
}

Test(subject_dialects, a_script_must_finish_its_answer) {
    Subject *subject = open_subject(SUBJECT_SCRIPT, mock("protocol=script trouble=exit"));
    cr_assert(subject->starts_each_time);
    Subject *clone = subject_clone(subject);
    subject_close(subject);
    const Question question = {ASK_MOVES, *case_of(THREE_PIECES, "")};
    cr_assert_str_eq(put(clone, question)->failure, "exit 7");
    subject_close(clone);

    Text command = {0};
    text_printf(&command, "f() { %s \"$@\" || :; }; f", mock("protocol=script trouble=exit"));
    subject = open_subject(SUBJECT_SCRIPT, command.data);
    cr_assert_str_eq(put(subject, question)->failure, "no total");
    subject_close(subject);
    text_free(&command);

    bool bad_usage;
    assert_contains(refusal_of(SUBJECT_SCRIPT, "true", &bad_usage), "printed no counts");
}

Test(subject_xboard, counts_where_it_can) {
    static const char *const all[] = {
        "protocol=xboard command=divide start=400",
        "protocol=xboard command=perft features='ping=1 setboard=1 usermove=1 san=1'"};
    assert_dialects(SUBJECT_XBOARD, all, COUNT_OF(all), true);
}

static const char *moves_at(Subject *subject, const char *fen, const char *moves) {
    return listed_in(put(subject, (Question){ASK_MOVES, *case_of(fen, moves)}));
}

Test(subject_xboard, gets_moves_by_trying_each) {
    Subject *model = open_subject(SUBJECT_XBOARD, mock("protocol=xboard fault=pawns"));
    Subject *subject = subject_clone(model);
    subject_close(model);
    cr_assert_eq(subject->topics, 1u << ASK_MOVES | 1u << ASK_ACCEPTS_MOVE);
    cr_assert_str_eq(moves_at(subject, THREE_PIECES, ""), "a1b1 a1b2 a2a3");
    cr_assert_str_eq(moves_at(subject, "3r4/1P5k/8/8/8/7p/6rP/4K2R w K - 0 1", ""),
                     "b7b8b b7b8n b7b8q b7b8r e1f1 h1f1 h1g1");
    cr_assert_str_eq(moves_at(subject, MATED, ""), "");
    const Answer *answer = put(subject, (Question){ASK_MOVES, *case_of(ARB_START_FEN, "e2e4")});
    cr_assert(answer->reply == REPLY_REJECTED && !answer->case_accepted);
    subject_close(subject);
}

Test(subject_xboard, survives_an_engine_that_exits_on_errors) {
    Subject *subject =
        open_subject(SUBJECT_XBOARD, mock("protocol=xboard unknown=exit list='show moves'"));
    cr_assert_str_eq(moves_at(subject, THREE_PIECES, ""), "Kb1 Kb2 a3 a4");
    static const struct {
        const char *move;
        Reply reply;
    } tries[] = {{"a2a5", REPLY_REJECTED},
                 {"a2a4", REPLY_OK},
                 {"quit", REPLY_UNSUPPORTED},
                 {"a2a3q", REPLY_UNSUPPORTED}};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        Question question = {ASK_ACCEPTS_MOVE, *case_of(THREE_PIECES, "")};
        snprintf(question.text, sizeof question.text, "%s", tries[i].move);
        cr_assert_eq(put(subject, question)->reply, tries[i].reply, "%s", tries[i].move);
    }
    subject_close(subject);
}

Test(subject_xboard, takes_what_it_can_load_from_its_features) {
    Subject *subject =
        open_subject(SUBJECT_XBOARD, mock("protocol=xboard features='ping=1 setboard=0'"));
    cr_assert(!subject->loads_fen && !subject->chess960);
    cr_assert_str_eq(moves_at(subject, ARB_START_FEN, "e2e4 f7f6 d1h5"), "g7g6");
    subject_close(subject);
    subject =
        open_subject(SUBJECT_XBOARD, mock("protocol=xboard command=perft features="
                                          "'ping=1 setboard=1 variants=\"normal,fischerandom\"'"));
    cr_assert_eq(count_at(subject, "7k/8/8/8/8/8/8/RK6 w A - 0 1", "b1a1 h8h7", 1), 15);
    subject_close(subject);
    assert_contains(scratch_read("transcript"), "> O-O-O\n");
}

Test(subject_xboard, an_engine_that_says_nothing_of_moves_is_refused) {
    bool bad_usage;
    assert_contains(
        refusal_of(SUBJECT_XBOARD, mock("protocol=xboard unknown=ignore lacks=search"), &bad_usage),
        "neither a perft command nor 'go'");
}
