#include "harness/serve/reference.h"
#include "harness/subjects/plugin.h"
#include "harness/subjects/protocol.h"
#include "harness/support/memory.h"
#include "harness/tests/asking.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

#define SERVE "\"$ARBITER_BUILD\"/arbiter serve adapter"

static const char shuffle[] = "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8";

static Reply reply_to(Subject *subject, Topic topic, const char *text) {
    Question question = {topic, *case_of(THREE_PIECES, "")};
    snprintf(question.text, sizeof question.text, "%s", text);
    return put(subject, question)->reply;
}

static void assert_answers_all(Subject *subject) {
    cr_assert_str_eq(listed_in(put(subject, (Question){ASK_MOVES, *case_of(THREE_PIECES, "")})),
                     "a1b1 a1b2 a2a3 a2a4");
    cr_assert_eq(count_at(subject, KIWIPETE, "", 2), 2039);
    cr_assert_eq(count_at(subject, "7k/8/8/8/8/8/8/RK6 w A - 0 1", "b1a1 h8h7", 1), 15);
    const Case *test_case = case_of(THREE_PIECES, "a2a4 h8g8");
    cr_assert_str_eq(put(subject, (Question){ASK_POSITION, *test_case})->text,
                     "6k1/8/8/8/P7/8/8/K7 w - - 1 2");
    cr_assert_str_eq(put(subject, (Question){ASK_UNDO, *test_case, 2})->text, THREE_PIECES);
    cr_assert_str_eq(listed_in(put(subject, (Question){ASK_SAN, *test_case})), "Ka2 Kb1 Kb2 a5");
    const Answer *answer = put(subject, (Question){ASK_STATUS, *case_of(ARB_START_FEN, shuffle)});
    cr_assert_eq(answer->statuses_known, (1u << STATUS_COUNT) - 1);
    cr_assert_eq(answer->statuses_true, 1u << STATUS_THREEFOLD | 1u << STATUS_CAN_CLAIM_THREEFOLD);
    cr_assert_eq(reply_to(subject, ASK_ACCEPTS_MOVE, "a2a5"), REPLY_REJECTED);
    cr_assert(answer->case_accepted);
    cr_assert_eq(reply_to(subject, ASK_ACCEPTS_SAN, "Kb2"), REPLY_OK);
    cr_assert_str_eq(answer->text, "7k/8/8/8/8/8/PK6/8 b - - 1 1");
    cr_assert_eq(reply_to(subject, ASK_ACCEPTS_FEN, "8/8/8/8/8/8/8/8 w - - 0 1"), REPLY_REJECTED);
    cr_assert_eq(reply_to(subject, ASK_ACCEPTS_FEN, KIWIPETE), REPLY_OK);
    cr_assert_eq(reply_to(subject, ASK_BEST_MOVE, NULL), REPLY_UNSUPPORTED);
}

Test(subject_adapter, carries_every_topic) {
    Subject *subject = open_subject(SUBJECT_ADAPTER, SERVE " --backend mailbox");
    cr_assert_str_eq(subject->name, "Arbiter " ARB_VERSION);
    assert_answers_all(subject);
    Subject *clone = subject_clone(subject);
    subject_close(subject);
    assert_answers_all(clone);
    subject_close(clone);
}

Test(subject_adapter, ignores_stray_output_and_carriage_returns) {
    Subject *subject =
        open_subject(SUBJECT_ADAPTER, SERVE
                     " | while read -r l; do printf 'a@b\\r\\n\\0debug %s\\r\\n' \"$l\"; done");
    assert_answers_all(subject);
    subject_close(subject);
}

/* The reference, declaring only `requests`. */
static Subject *open_declaring(const char *requests) {
    static Text command;
    text_clear(&command);
    text_printf(&command, "read -r hello; echo @ok 1 %s; exec " SERVE, requests);
    return open_subject(SUBJECT_ADAPTER, command.data);
}

Test(subject_adapter, sends_only_new_moves_when_the_case_continues) {
    Subject *subject = open_declaring("load play undo fen try");
    static const struct {
        const char *moves;
        Topic topic;
        bool continues;
    } steps[] = {{"a2a3", ASK_POSITION, true},          {"a2a3 h8g8", ASK_POSITION, true},
                 {"a2a3 h8g8", ASK_ACCEPTS_MOVE, true}, {"a2a3 h8g8", ASK_UNDO, true},
                 {"a2a3 h8g8", ASK_POSITION, true},     {"a2a4 h8g8", ASK_POSITION, true},
                 {"a2a4 h8g8", ASK_POSITION, false}};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        put(subject, (Question){steps[i].topic, *case_of(THREE_PIECES, steps[i].moves), 1, "a1a8",
                                .continues = steps[i].continues});
    subject_close(subject);
    cr_assert_str_eq(run("sed -n 's/ 7k.*//; s/.* > //p' transcript | tr '\\n' ,").out,
                     "hello 1,load,play a2a3,fen,play h8g8,fen,try a1a8,fen,undo,fen,"
                     "load,play a2a3 h8g8,fen,load,play a2a4 h8g8,fen,load,play a2a4 h8g8,fen,");
}

Test(subject_adapter, serves_a_library_of_san_and_the_start_only) {
    Subject *subject = open_declaring("start playsan san");
    cr_assert(!subject->loads_fen && subject->plays_moves && !subject->chess960);
    Text moves = {0};
    for (int i = 0; i < 100; i++)
        text_printf(&moves, "%s ", shuffle);
    text_add(&moves, "e2e4 f7f6 d1h5");
    cr_assert_str_eq(
        listed_in(put(subject, (Question){ASK_MOVES, *case_of(ARB_START_FEN, moves.data)})),
        "g7g6");
    text_free(&moves);
    subject_close(subject);
    assert_contains(scratch_read("transcript"), " e4 f6 Qh5+\n");
    cr_assert_str_empty(run("awk 'length > 1000' transcript").out);
}

/* An adapter that gives `reply` to every question. */
static const Answer *answer_from(const char *reply, Topic topic) {
    char *command = format_string("while read -r request rest; do case $request in "
                                  "hello) echo @ok 1 load play perft status;; load) echo @ok;; "
                                  "*) %s;; esac; done",
                                  reply);
    Subject *subject = open_subject(SUBJECT_ADAPTER, command);
    const Answer *answer = put(subject, (Question){topic, *case_of(THREE_PIECES, ""), 1});
    subject_close(subject);
    free(command);
    return answer;
}

Test(subject_adapter, keeps_the_kinds_of_refusal_apart) {
    cr_assert_eq(answer_from("echo @unsupported", ASK_COUNT)->reply, REPLY_UNSUPPORTED);
    cr_assert_eq(answer_from("echo @rejected", ASK_COUNT)->reply, REPLY_REJECTED);
    const Answer *answer = answer_from("echo @threw index out of range", ASK_COUNT);
    cr_assert(answer->reply == REPLY_THREW && answer->case_accepted);
    cr_assert_str_eq(answer->text, "index out of range");
    cr_assert_eq(answer_from("exit 1", ASK_COUNT)->reply, REPLY_CRASHED);
    cr_assert_str_eq(answer_from("printf '@ok 1\\n@ok 1\\n'", ASK_COUNT)->failure, "extra reply");
}

Test(subject_adapter, reads_answers_strictly) {
    const Answer *answer = answer_from("echo @ok a2a3:2 a2a3:5", ASK_COUNT);
    cr_assert(answer->divided && answer->total == 7);
    cr_assert_str_eq(listed_in(answer_from("echo @ok 9 a2a3:1", ASK_MOVES)), "a2a3");
    cr_assert_not(answer_from("echo @ok 9", ASK_COUNT)->divided);
    answer = answer_from("echo @ok check:True draw:0", ASK_STATUS);
    cr_assert_eq(answer->statuses_known, 1u << STATUS_CHECK | 1u << STATUS_DRAW);
    cr_assert_eq(answer->statuses_true, 1u << STATUS_CHECK);
    assert_contains(answer_from("echo @ok cheque:true", ASK_STATUS)->text, "cheque");
    cr_assert_eq(answer_from("echo @ok check:maybe", ASK_STATUS)->reply, REPLY_GARBLED);
    cr_assert_eq(answer_from("echo @ok NaN", ASK_COUNT)->reply, REPLY_GARBLED);
    cr_assert_eq(answer_from("echo @ok 99999999999999999999", ASK_COUNT)->reply, REPLY_GARBLED);
}

Test(subject_adapter, takes_a_status_reply_that_names_none_as_declined) {
    cr_assert_eq(answer_from("echo @ok", ASK_STATUS)->reply, REPLY_UNSUPPORTED);
}

Test(subject_adapter, explains_a_wrong_greeting) {
    bool bad_usage;
    assert_contains(refusal_of(SUBJECT_ADAPTER, "echo @ok 2 load moves; cat", &bad_usage),
                    "not '@ok 2 load moves'");
    assert_contains(refusal_of(SUBJECT_ADAPTER, "echo @ok 1 moves; cat", &bad_usage),
                    "must list 'load' or 'start'");
}

Test(subject_plugin, runs_in_this_process) {
    Subject *subject = subject_from_plugin(reference_plugin(arb_bitboard()));
    assert_answers_all(subject);
    subject_restart(subject);
    assert_answers_all(subject);
    subject_close(subject);
}

Test(subject_plugin, counts_through_moves_with_undo_or_load) {
    arb_plugin table = *reference_plugin(arb_bitboard());
    table.perft = NULL;
    for (int undoes = 1; undoes >= 0; undoes--) {
        table.size = undoes ? sizeof table : offsetof(arb_plugin, undo);
        Subject *subject = subject_from_plugin(&table);
        cr_assert_eq(subject_answers(subject, ASK_UNDO), undoes);
        cr_assert_eq(count_at(subject, KIWIPETE, "", 2), 2039);
        cr_assert_eq(count_at(subject, ARB_START_FEN, "e2e4", 3), 13160);
        subject_close(subject);
    }
}

Test(subject_plugin, of_the_first_release_is_asked_nothing_newer) {
    arb_plugin table = *reference_plugin(arb_bitboard());
    table.size = offsetof(arb_plugin, key);
    Subject *subject = subject_from_plugin(&table);
    assert_answers_all(subject);
    for (Topic topic = ASK_KEY; topic <= ASK_WRITEPGN; topic++)
        cr_assert_not(subject_answers(subject, topic), "%s", topic_name(topic));
    subject_close(subject);
}

Test(serve, edits_copies_and_reads_a_game) {
    /* The hex is "1. e4 d5 *". */
    cr_assert_str_eq(
        run("printf '%%s\\n' 'readpgn 312e206534206435202a' captures checks copy undo key "
            "'remove e1' verify moves 'put K e2' fen 'put X e2' 'readpgn 312e206535' | "
            "arbiter serve adapter")
            .out,
        "@ok\n@ok e4d5\n@ok f1b5\n@ok\n@ok\n"
        "@ok rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR_b_KQkq_-\n"
        "@ok\n@threw White has no king\n@rejected\n@ok\n"
        "@ok rnbqkbnr/pppppppp/8/8/4P3/8/PPPPKPPP/RNBQ1BNR b kq - 0 1\n@rejected\n@rejected\n");
}

Test(subject_plugin, refuses_a_defective_table) {
    arb_plugin table = *reference_plugin(arb_bitboard());
    table.version++;
    cr_assert_null(subject_from_plugin(&table));
    table.version--;
    table.moves = NULL;
    cr_assert_null(subject_from_plugin(&table));
    cr_assert_null(subject_from_plugin(NULL));
}

Test(serve, answers_uci_as_an_oracle) {
    const Run result =
        run("printf '%%s\\r\\n' uci isready ucinewgame '' 'position fen " THREE_PIECES
            " moves a2a4' d 'go perft 1' 'setoption name UCI_Chess960 value true' "
            "'position fen 7k/8/8/8/8/8/7r/K7 w - -' 'go infinite' isready stop stop "
            "quit isready | arbiter serve uci --backend mailbox");
    assert_status(result, 0);
    assert_contains(result.out, "uciok\nreadyok\nFen: 7k/8/8/8/P7/8/8/K7 b - - 0 1\n");
    assert_contains(result.out, "h8g7: 1\n");
    cr_assert_str_eq(strstr(result.out, "\nNodes"),
                     "\nNodes searched: 3\n\nreadyok\nbestmove a1b1\n");
}

Test(serve, never_answers_for_a_refused_position) {
    const Run result = run("printf '%%s\\n' 'position startpos moves e2e5' 'perft 1' d go "
                           "'position what' 'perft 0' dance | arbiter serve uci");
    assert_contains(result.out, "e2e5");
    assert_contains(result.out, "bestmove 0000");
    cr_assert(!strstr(result.out, "Nodes") && !strstr(result.out, "Fen"));
    cr_assert_str_eq(run("printf 'moves\\nload x\\nfen\\ndance\\nstart\\nperft 0\\n' | "
                         "arbiter serve adapter | cut -d' ' -f1 | xargs")
                         .out,
                     "@rejected @rejected @rejected @unsupported @ok @unsupported\n");
}

Test(serve, needs_a_protocol_and_a_known_backend) {
    cr_assert_eq(run("arbiter serve").status, 2);
    cr_assert_eq(run("arbiter serve uci --backend abacus").status, 2);
}
