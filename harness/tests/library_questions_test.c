/* The questions about keys, copies, edits, selections of moves and PGN. */
#include "harness/cases/generate/playout.h"
#include "harness/cases/generate/tour.h"
#include "harness/judge/session.h"
#include "harness/support/memory.h"
#include "harness/tests/asking.h"
#include "harness/tests/faulty/faults.h"
#include "harness/tests/support.h"

#include <arbiter/position.h>

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ALL_TOPICS "key,verify,copy,put,remove,captures,checks,readpgn,writepgn"

typedef struct {
    const char *name, *fen, *moves, *options;
} Witness;

static const Witness witnesses[] = {
#define FAULT(name, articles, fen, moves, options) {#name, fen, moves, options},
#include "harness/tests/faulty/library_faults.def"
#undef FAULT
};

static Session *open_faulty(const char *fault) {
    static char command[256];
    snprintf(command, sizeof command, "\"$ARBITER_BUILD\"/faulty --fault '%s' adapter", fault);
    return session_open(open_subject(SUBJECT_ADAPTER, command));
}

static Question question_of(const Witness *witness) {
    Question question = {0};
    char topic[16];
    unsigned plies = 0;
    const char *offer = strstr(witness->options, "--offer ");
    cr_assert_eq(sscanf(witness->options, "--ask %15s", topic), 1);
    question.topic = topic_named(topic);
    if (offer)
        sscanf(offer + 8 + (offer[8] == '\''), "%100[^']", question.text);
    const bool is_long = sscanf(witness->moves, "long %u", &plies) == 1;
    case_copy(&question.test_case, case_of(witness->fen, is_long ? "" : witness->moves));
    if (is_long)
        play_slowly(&question.test_case, &(Random){1}, plies);
    return question;
}

Test(library_questions, each_planted_fault_shows_at_its_witness_and_only_when_on) {
    static Response response;
    Session *sound = open_faulty("");
    for (const Witness *witness = witnesses; witness < witnesses + COUNT_OF(witnesses); witness++) {
        Question question = question_of(witness);
        const Judgement *judgement = ask(sound, &question, &response);
        cr_expect(judgement->compared && judgement->count == 0, "%s shows when off", witness->name);
        Session *faulty = open_faulty(witness->name);
        cr_expect_gt(ask(faulty, &question, &response)->count, 0, "%s does not show",
                     witness->name);
        session_close(faulty);
        case_free(&question.test_case);
    }
    session_close(sound);
}

Test(library_questions, every_stop_of_the_tour_is_a_legal_move_in_an_ordinary_position) {
    uint64_t index = 0;
    Case stop = {0};
    for (; tour_case(index, &stop); index++) {
        cr_assert(stop.length == 1 && arb_is_ordinary(&stop.start, NULL), "stop %d", (int)index);
        stop.length = 0;
    }
    cr_assert_eq(index, 62);
    case_free(&stop);
}

Test(library_questions, a_sound_plugin_conforms_on_every_topic) {
    const Run result =
        run("arbiter check --plugin $BUILD/faulty.so --cases 230 --jobs 1 --require " ALL_TOPICS
            " --fail-on advice");
    assert_status(result, 0);
}

Test(library_questions, the_survey_finds_tables_that_overlap) {
    static const char *const faults[] = {"key_rows_overlap", "key_kings_share_a_table"};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const Run result = run("arbiter check --adapter 'faulty --fault %s adapter' --json - --ask "
                               "key --offer neighbours "
                               "--fen 'k7/8/8/8/8/8/8/7K w - - 0 40'",
                               faults[i]);
        assert_status(result, 1);
        assert_contains(result.out, "key.collision.pieces");
    }
}

Test(library_questions, a_game_in_several_forms_is_shrunk_to_the_one_at_fault) {
    const Run result =
        run("arbiter check --adapter 'faulty --fault pgn_variations_do_not_nest adapter' --json - "
            "--ask readpgn "
            "--fen '" KIWIPETE "' --moves 'e1g1 h3g2' --offer 'tag-quote nested-variation crlf'");
    assert_status(result, 1);
    assert_contains(result.out, "pgn.read.refuses.nested-variation");
    assert_contains(result.out, "--moves e2e4 --offer nested-variation");
}

Test(library_questions, a_fault_in_playing_is_not_laid_on_them) {
    static const char *const options[] = {"key --offer loaded", "copy", "readpgn", "writepgn"};
    Session *session = open_faulty("en_passant_on_h6_leaves_pawn");
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        static Response response;
        char text[64];
        snprintf(text, sizeof text, "--ask %s", options[i]);
        Question question =
            question_of(&(Witness){"", "4k3/8/8/6Pp/8/8/8/4K3 w - h6 0 2", "g5h6", text});
        const Judgement *judgement = ask(session, &question, &response);
        cr_expect(!judgement->compared && judgement->count == 0, "%s", options[i]);
        case_free(&question.test_case);
    }
    session_close(session);
}

/* The reference, with its requests and its replies passed through sed. */
static Run check_altered(const char *requests, const char *replies, const char *options) {
    char *script =
        format_string("sed -uE '%s' | arbiter serve adapter | sed -uE '%s'\n", requests, replies);
    scratch_write("altered", script);
    free(script);
    return run("arbiter check --jobs 1 --json - --adapter 'sh altered' %s", options);
}

Test(library_questions, refusing_what_only_people_write_is_advice) {
    static const char refuses[] = "s/^readpgn (efbbbf|.*0d0a).*/readpgn 2e2e2e205a39/";
    Run result = check_altered(refuses, "", "--moves e2e4 --ask readpgn --offer byte-order-mark");
    assert_status(result, 0);
    assert_contains(result.out, "pgn.read.refuses.byte-order-mark");
    assert_status(check_altered(refuses, "", "--moves e2e4 --ask readpgn --offer crlf"), 1);
}

Test(library_questions, an_edit_may_be_refused_only_if_it_leaves_an_invalid_board) {
    static const char refuses[] = "s/^put K/put X/";
    Run result = check_altered(refuses, "", "--ask put --offer 'put K e4, put n a7'");
    assert_status(result, 0);
    result = check_altered(refuses, "",
                           "--fen '" THREE_PIECES "' --ask put --offer 'remove a1, put K b1'");
    assert_status(result, 1);
    assert_contains(result.out, "edit.refuses.king");
}

Test(library_questions, a_key_may_mix_in_the_clock_but_not_the_move_number) {
    static const char options[] = "--fen '" THREE_PIECES "' --ask key --offer later";
    /* The FEN stands for the key, and only its reply is rewritten. */
    assert_status(check_altered("s/^key$/fen/", "", options), 1);
    const Run result = check_altered(
        "s/^key$/fen/", "s/ [0-9]+$//; s/^@ok 1 .*/@ok 1 load play moves key/", options);
    assert_status(result, 0);
    assert_contains(result.out, "mix");
}

Test(library_questions, a_wrong_recipe_is_explained) {
    const Run result = run("arbiter check --adapter 'faulty adapter' --ask put --offer 'put Q z9'");
    assert_status(result, 2);
    assert_contains(result.err, "--offer takes edits such as");
}

Test(library_questions, a_limit_names_the_longest_game_that_works) {
    const Run result = run("arbiter check --adapter 'faulty --fault pgn_reads_1000_plies adapter' "
                           "--cases 215 --jobs 1 --json -");
    assert_status(result, 1);
    const json_t *finding = json_array_get(json_object_get(run_json(), "findings"), 0);
    cr_assert_str_eq(json_string_value(json_object_get(finding, "severity")), "limit");
    cr_assert_eq(json_integer_value(json_object_get(finding, "greatest")), 1000);
}
