/* Findings on the faulty engine: their article, their command, baselines, and no false alarm. */
#include "harness/support/text.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const json_t *findings(void) {
    return json_object_get(run_json(), "findings");
}

static const char *first(const char *key) {
    const char *text = json_string_value(json_object_get(json_array_get(findings(), 0), key));
    return text ? text : "-";
}

static const struct {
    const char *mode, *fault, *arguments, *id, *rule;
} diagnoses[] = {
    {"uci", "castles_through_check", "--fen '4kr2/pp6/2n5/8/8/2N5/PP6/R3K2R w KQ - 4 20'",
     "moves.extra.castling-through-check", "3.8.2.2"},
    {"bare", "castles_through_check", "--fen '4kr2/pp6/2n5/8/8/2N5/PP6/R3K2R w KQ - 4 20'",
     "count.extra.castling-through-check", "3.8.2.2"},
    {"uci", "castles_through_check", "--fen 'k7/8/8/8/8/4n3/8/1K5R w H - 0 20'",
     "moves.extra.castling-through-check", "3.8.2.2"},
    {"uci", "kings_may_touch", "--fen '8/8/8/8/8/8/1k6/R3K3 w Q - 0 20'",
     "moves.extra.king-into-attack.king", "3.9.2"},
    {"uci", "castling_overlooks_king", "--fen '8/8/8/8/8/8/1k6/R3K3 w Q - 0 20'",
     "moves.extra.castling-through-check.king", "3.8.2.2"},
    {"bare", "knight_wraps_from_g_file", "--fen '4k3/p7/8/8/6N1/8/P7/4K3 w - - 0 20'",
     "count.extra.knight", "3.6"},
    {"bare", "no_en_passant", "--fen '4k3/3p3p/8/4P3/8/8/7P/4K3 b - - 0 20' --depth 3",
     "count.missing.en-passant", "3.7.3.1"},
    {"uci", "no_en_passant", "--moves 'e4 a6 e5 d5 exd6'", "moves.missing.en-passant", "3.7.3.1"},
    {"uci", "promotes_only_to_queen", "--fen '7k/P6p/8/8/8/8/8/K7 w - - 0 20'",
     "moves.missing.promotion.rook", "3.7.3.3"},
    {"uci", "black_h_pawn_cannot_double_step", "--moves e4", "moves.missing.double-step.black",
     "3.7.2"},
    {"uci", "king_avoids_square_ahead_of_pawn", "--fen '7k/7p/8/4p3/8/4K3/8/8 w - - 0 20'",
     "moves.missing.imagined-attack", "3.9.1"},
    {"uci", "right_returns_with_a8_rook",
     "--fen 'r3k3/p7/8/8/8/8/P7/1N2K3 b q - 0 20' --moves 'Rb8 Nc3 Ra8 a3'",
     "moves.extra.castling-after-rook-move.black", "3.8.2.1"},
    {"uci", "black_rook_move_loses_both_rights",
     "--fen 'r3k2r/p7/8/8/8/8/P7/4K3 b kq - 0 20' --moves 'Rb8 a3'",
     "moves.missing.castling-right-lost.black", "3.8.2.1"},
    {"uci", "en_passant_survives_quiet_moves", "--moves 'e4 a6 e5 d5 Nf3 Nc6'",
     "moves.extra.en-passant-too-late", "3.7.3.2"},
    {"uci", "parser_misses_double_step", "--moves 'e4 a6 e5 d5'",
     "moves.missing.en-passant-after-double-step", "3.7.3.1"},
    {"uci", "parser_always_promotes_to_queen",
     "--fen '8/P6p/7k/8/8/8/8/K7 w - - 0 20' --moves 'a8=N Kh5'", "moves.after.promotion",
     "3.7.3.3"},
    {"uci", "fen_drops_en_passant_on_h_file", "--fen '4k3/8/8/6Pp/8/8/P7/4K3 w - h6 0 20'",
     "moves.load.en-passant", "3.7.3.1"},
    {"uci", "fen_takes_rights_from_placement", "--fen '4k3/p7/8/8/8/8/P7/4K2R w - - 0 20'",
     "moves.load.rights", "3.8.2.1"},
    {"uci", "undo_of_capture_forgets_rights",
     "--fen 'r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 20' --depth 3", "count.deep.castling", "3.8.2"},
    {"uci", "en_passant_leaks_into_next_position",
     "--after '4k3/8/8/3Pp3/8/8/8/4K3 w - e6 0 2' --fen '4k3/p7/8/3Pp3/8/8/8/4K3 w - - 0 2'",
     "moves.after-earlier-question", "3.7.3.2"},
    {"uci", "no_moves_after_fifty_moves", "--fen '4k3/p7/8/8/8/8/P7/4K2R w - - 120 190'",
     "moves.high-clock", "9.3"},
    {"uci", "no_moves_after_threefold", "--moves 'Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8'",
     "moves.repetition", "9.2"},
    {"uci", "checking_knight_promotion_listed_twice", "--fen '8/P1k5/8/8/8/8/8/K7 w - - 0 20'",
     "moves.duplicate.promotion", "3.7.3.3"},
    {"uci", "crashes_when_promotion_takes_castling_rook",
     "--fen 'r3k3/1P5p/8/8/8/8/8/4K3 b q - 0 20' --depth 3", "crash.sigsegv.promotion", "3.7.3.3"},
    {"adapter", "castling_resets_clock", "--moves 'e4 e5 Nf3 Nc6 Bc4 Bc5 O-O Nf6' --ask position",
     "position.clock.reset", "9.3"},
    {"adapter", "black_long_castling_leaves_rook",
     "--fen 'r3k3/p7/8/8/8/8/8/4K3 b q - 0 20' --moves O-O-O --ask position",
     "position.board.castling.black", "3.8.2"},
    {"adapter", "right_survives_rook_capture",
     "--fen 'r3k3/8/8/8/8/8/6B1/4K3 w q - 0 20' --moves Bxa8 --ask position",
     "position.rights.kept", "3.8.2.1"},
    {"adapter", "undo_forgets_en_passant", "--moves 'e4 a6 e5 d5 a3' --ask undo",
     "position.undo.en-passant", "3.7.3.1"},
    {"adapter", "san_tells_apart_from_pinned_rival",
     "--fen '4k3/p7/8/b7/8/2N5/8/4K1N1 w - - 0 20' --ask san", "san.disambiguation", "C"},
    {"adapter", "san_accepts_ambiguous_move",
     "--moves 'd3 a6 Nf3 a5' --ask accepts-san --offer Nd2", "input.accepts.ambiguous-san", "C"},
    {"adapter", "san_reads_long_castling_check_as_short",
     "--fen '3k4/p7/8/8/8/8/8/R3K3 w Q - 0 20' --ask accepts-san --offer O-O-O+",
     "input.refuses-san.castling", "C"},
    {"adapter", "accepts_move_of_pinned_piece",
     "--fen '4k3/p7/8/b7/8/2N5/8/4K3 w - - 0 20' --ask accepts-move --offer c3e4",
     "input.accepts.leaves-pin", "3.9.2"},
    {"adapter", "accepts_right_without_rook",
     "--ask accepts-fen --offer '4k3/8/8/8/8/8/8/4K3 w K - 0 1'",
     "input.accepts.fen.right-without-rook", "3.10.3"},
    {"adapter", "repetition_ignores_rights",
     "--moves 'Nf3 Nf6 Rg1 Rg8 Rh1 Rh8 Rg1 Rg8 Rh1 Rh8' --ask status",
     "status.false.threefold-repetition.rights", "9.2.3"},
    {"adapter", "seventy_five_moves_beat_mate",
     "--fen 'R5k1/5ppp/8/8/8/8/8/4K3 b - - 150 120' --ask status", "status.missed.checkmate",
     "5.1.1"},
    {"adapter", "two_knights_called_insufficient",
     "--fen '4k3/8/8/8/8/8/8/NN2K3 w - - 0 60' --ask status", "status.false.insufficient-material",
     "5.2.2"},
};

static void diagnose_every_third(size_t first_row) {
    for (size_t i = first_row; i < sizeof diagnoses / sizeof *diagnoses; i += 3) {
        const char *mode = diagnoses[i].mode;
        Run result =
            run("arbiter check --%s 'faulty --fault %s %s' %s --json -",
                *mode == 'a' ? "adapter" : "uci", diagnoses[i].fault, mode, diagnoses[i].arguments);
        cr_expect_eq(result.status, 1, "%s: %s", diagnoses[i].fault, result.err);
        cr_expect_str_eq(first("id"), diagnoses[i].id, "%s gives %s", diagnoses[i].fault,
                         first("id"));
        cr_expect_str_eq(first("rule"), diagnoses[i].rule, "%s gives %s", diagnoses[i].fault,
                         first("rule"));
        result = run("%s --json -", first("reproduce"));
        cr_expect_eq(result.status, 1);
        cr_expect_str_eq(first("id"), diagnoses[i].id, "%s is reproduced as %s", diagnoses[i].fault,
                         first("id"));
    }
}

Test(findings, name_the_cause_and_the_article_and_reproduce_1) {
    diagnose_every_third(0);
}

Test(findings, name_the_cause_and_the_article_and_reproduce_2) {
    diagnose_every_third(1);
}

Test(findings, name_the_cause_and_the_article_and_reproduce_3) {
    diagnose_every_third(2);
}

Test(findings, a_hang_is_shrunk_and_confirmed) {
    const Run result =
        run("arbiter check --uci 'faulty --fault hangs_when_castling_gives_check uci' --timeout 2 "
            "--fen '5k2/p7/8/8/8/8/8/4K2R w K - 0 20' --json -");
    assert_status(result, 1);
    cr_assert_str_eq(first("kind"), "hang");
    cr_assert_str_eq(first("fen"), "5k2/8/8/8/8/8/8/4K2R w K - 0 1");
}

Test(findings, a_sound_subject_raises_no_alarm) {
    static const char *const subjects[] = {
        "--uci 'faulty uci'", "--uci 'faulty bare' --chess960", "--adapter 'faulty adapter'",
        "--plugin \"$BUILD/faulty.so\"", "--adapter 'arbiter serve adapter'"};
    for (size_t i = 0; i < sizeof subjects / sizeof *subjects; i++) {
        const Run result = run("arbiter check %s --cases 150 --seed %zu", subjects[i], i);
        assert_status(result, 0);
    }
}

#define TWO_FAULTS "--uci 'faulty --fault promotes_only_to_queen,castles_through_check uci'"

Test(findings, depend_on_the_seed_and_not_on_the_jobs) {
    Run result = run("arbiter check " TWO_FAULTS " --cases 200 --jobs 1 --json -");
    assert_status(result, 1);
    json_t *alone = json_deep_copy(findings());
    cr_assert_eq(json_array_size(alone),
                 2); /* the frequent fault hides no other, and neither splits */
    run("arbiter check " TWO_FAULTS " --cases 200 --jobs 3 --json -");
    cr_assert(json_equal(alone, findings()));
    json_decref(alone);
}

Test(findings, a_baseline_accepts_its_own_and_no_other) {
    Run result = run("arbiter check --uci 'faulty --fault promotes_only_to_queen uci' --cases 60 "
                     "--json known.json --epd known.epd");
    assert_status(result, 1);
    /* The witness is classified anew, so an id from another version does no harm. */
    result = run("sed -i.old 's/moves.missing.promotion.rook/older-name/' known.json; "
                 "arbiter check --uci 'faulty --fault promotes_only_to_queen uci' --cases 60 "
                 "--seed 9 --baseline known.json");
    assert_status(result, 0);
    result =
        run("arbiter check " TWO_FAULTS " --cases 200 --baseline known.json --fail-fast --json -");
    assert_status(result, 1);
    cr_assert_str_eq(first("id"), "moves.extra.castling-through-check");
    result = run("arbiter check --uci 'faulty uci' --cases 5 --baseline known.json --json -");
    assert_status(result, 0);
    cr_assert_eq(json_array_size(json_object_get(run_json(), "fixed")), 1);

    result = run("arbiter check known.epd --uci 'faulty --fault promotes_only_to_queen uci'");
    assert_status(result, 1);
    result = run("arbiter check known.epd --uci 'faulty uci'");
    assert_status(result, 0);
}

Test(findings, a_damaged_baseline_is_an_error) {
    static const char *const damaged[] = {"{", "[]", "{\"format\": 2, \"findings\": []}",
                                          "{\"format\": 1, \"findings\": [{}]}"};
    for (size_t i = 0; i < sizeof damaged / sizeof *damaged; i++) {
        scratch_write("known.json", damaged[i]);
        const Run result = run("arbiter check --cases 1 --baseline known.json");
        assert_status(result, 2);
        assert_contains(result.out, "known.json");
    }
}

/* An adapter cut down to what its greeting declares. */
#define DECLARING(requests, faults)                                                                \
    "--adapter \"faulty --fault " faults " adapter | sed -u '1s/.*/@ok 1 " requests "/'\""

Test(findings, a_subject_that_knows_only_the_start_position_gets_games) {
    const Run result = run("arbiter check " DECLARING(
        "start play moves", "castles_through_check") " --cases 160 --json -");
    assert_status(result, 1);
    cr_assert_str_eq(first("rule"), "3.8.2.2");
    cr_assert_str_eq(first("fen"), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
}

Test(findings, published_counts_are_walked_for_a_subject_that_only_lists) {
    scratch_write("suite.epd", "8/P7/8/8/8/8/7k/K7 b - - ;D1 5 ;D2 35\n");
    Run result =
        run("arbiter check suite.epd " DECLARING("load san", "promotes_only_to_queen") " --json -");
    assert_status(result, 1);
    cr_assert_str_eq(first("id"), "moves.missing.promotion.rook");
    result = run("arbiter check suite.epd " DECLARING("load status", "promotes_only_to_queen"));
    assert_status(result, 3);
}

Test(findings, an_accepted_narrow_fault_does_not_hide_the_broad_one) {
    static const char position[] = "--fen '4k3/8/8/2PpP3/8/8/8/4K3 w - d6 0 20'";
    Run result = run(
        "arbiter check --uci 'faulty --fault en_passant_by_one_pawn_only uci' %s --json known.json",
        position);
    assert_status(result, 1);
    assert_contains(scratch_read("known.json"), "moves.missing.en-passant.with-own-piece");
    result = run("arbiter check --uci 'faulty --fault no_en_passant uci' %s --baseline known.json",
                 position);
    assert_status(result, 1);
}

Test(findings, a_right_kept_after_a_capture_is_told_apart_by_the_capturer) {
    static const char raid[] =
        "--fen '8/8/8/8/1R6/8/6k1/4K2R b K - 0 30' --moves 'Kxh1 Ra4 Kg2 Rh4 Kg3 Rh1 Kg4'";
    run("arbiter check --uci 'faulty --fault right_survives_capture_by_king uci' %s --json -",
        raid);
    cr_assert_str_eq(first("id"), "moves.extra.castling-after-rook-capture.by-king");
    run("arbiter check --uci 'faulty --fault right_survives_rook_capture uci' %s --json -", raid);
    cr_assert_str_eq(first("id"), "moves.extra.castling-after-rook-capture");
}
