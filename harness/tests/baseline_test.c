/* A baseline accepts a fault, not a name. */
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

#define CHECK "arbiter check --no-search --jobs 1 --timeout 2 "

static void assert_not_hidden(const char *known, const char *faults, int cases) {
    Run result =
        run(CHECK "--uci 'faulty --fault %s uci' --cases %d --json known.json", known, cases);
    assert_status(result, 1);
    result = run(CHECK "--uci 'faulty --fault %s uci' --cases 100 --seed 2 --baseline known.json",
                 known);
    assert_status(result, 0);
    result = run(
        CHECK "--uci 'faulty --fault %s uci' --cases %d --seed 2 --baseline known.json --fail-fast",
        faults, cases);
    assert_status(result, 1);
}

Test(baseline, does_not_hide_a_fault_that_has_grown) {
    assert_not_hidden("no_en_passant_on_a3", "no_en_passant", 1000);
    assert_not_hidden("black_capture_toward_a_file_only_queens", "promotes_only_to_queen", 1000);
}

Test(baseline, does_not_hide_a_second_fault_with_the_same_id) {
    assert_not_hidden("promotion_cannot_block", "promotion_cannot_block,double_step_cannot_block",
                      1000);
    assert_not_hidden("black_pawn_attack_wraps",
                      "black_pawn_attack_wraps,knight_pinned_through_enemy_piece", 1000);
}

Test(baseline, does_not_hide_a_second_fault_in_the_rights) {
    /* The other way round, rights by placement put back all that the second fault drops. */
    assert_not_hidden("fen_drops_rights_Kq", "fen_takes_rights_from_placement,fen_drops_rights_Kq",
                      1000);
    assert_not_hidden("check_takes_rights",
                      "check_takes_rights,rook_leaving_far_corner_loses_right", 1000);
}

Test(baseline, without_right_answers_still_sees_that_an_id_has_widened) {
    Run result =
        run(CHECK "--uci 'faulty --fault no_en_passant_on_a3 uci' --fen '4k3/8/8/8/Pp6/8/8/4K3 b - "
                  "a3 0 1' --depth 1 --json known.json; "
                  "sed -i.old 's/\"right\":/\"unread\":/' known.json; " CHECK
                  "--uci 'faulty --fault no_en_passant uci' --cases 1 --baseline known.json");
    assert_status(result, 1);
    assert_contains(result.out, "has grown");
}

Test(baseline, a_known_hang_does_not_hide_a_limit) {
    Run result = run(CHECK "--uci 'faulty --fault hangs_when_castling_gives_check uci' --fen "
                           "'5k2/8/8/8/8/8/8/4K2R w K - 0 1' --json known.json");
    assert_status(result, 1);
    result = run(CHECK "--uci 'faulty --fault hangs_when_castling_gives_check,move_list_holds_200 "
                       "uci' --baseline known.json --fail-fast");
    assert_status(result, 1);
    assert_contains(result.out, "LIMIT");
}

Test(baseline, is_read_as_windows_saves_it) {
    static const char check[] =
        CHECK "--uci 'faulty --fault promotes_only_to_queen uci' --cases 40";
    Run result = run("%s --json k.json; printf '\\357\\273\\277' | cat - k.json > bom.json; %s "
                     "--baseline bom.json",
                     check, check);
    assert_status(result, 0);
    result =
        run("sed 's/$/\\r/' k.json | iconv -t UTF-16 > wide.json; %s --baseline wide.json", check);
    assert_status(result, 0);
}

Test(baseline, is_refreshed_only_by_a_whole_run) {
    Run result =
        run(CHECK "--uci 'faulty --fault promotes_only_to_queen uci' --cases 40 --json k.json; cp "
                  "k.json kept.json; " CHECK "--uci ./not-built --baseline k.json --json k.json");
    assert_status(result, 2);
    result =
        run(CHECK "--uci 'faulty uci' --cases 5 --require san --baseline k.json --json k.json");
    assert_status(result, 3);
    cr_assert_eq(run("cmp k.json kept.json").status, 0);
    result = run(CHECK "--uci 'faulty uci' --cases 5 --baseline k.json --json k.json");
    assert_status(result, 0);
    cr_assert_neq(run("cmp k.json kept.json").status, 0);
}
