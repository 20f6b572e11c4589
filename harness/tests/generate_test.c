/* Rulings, rule coverage, generated cases and sweeps. */
#include "harness/cases/generate/guide.h"
#include "harness/cases/generate/primer.h"
#include "harness/cases/generate/shortlist.h"
#include "harness/cases/generate/sweep.h"
#include "harness/rules/ruling.h"
#include "harness/support/memory.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static const Reach everything = {.loads_fen = true,
                                 .plays_moves = true,
                                 .chess960 = true,
                                 .looks_ahead = true,
                                 .statuses = true,
                                 .san = true,
                                 .longest_game = DEFAULT_LONGEST_GAME};

static void assert_ruling(const char *fen, const char *move, Feature feature) {
    arb_position position;
    Attempt attempt;
    cr_assert(arb_fen_read(fen, ARB_STANDARD, &position, NULL, NULL) &&
              attempt_read(&position, move, &attempt));
    const Scene scene = scene_of(&position);
    const Feature ruled = ruling_of(&scene, attempt).feature;
    cr_assert_eq(ruled, feature, "%s in %s is %s", move, fen, feature_info(ruled)->name);
}

Test(ruling, names_the_law_that_bars_a_move) {
    static const char fen[] = "4kr2/8/8/1b1pP3/8/8/P2N4/RB2K2R w KQ - 0 20";
    assert_ruling(fen, "e1g1", ILLEGAL_CASTLING_THROUGH_CHECK);
    assert_ruling(fen, "O-O-O", ILLEGAL_CASTLING_BLOCKED);
    assert_ruling(fen, "e1e2", ILLEGAL_KING_INTO_ATTACK);
    assert_ruling(fen, "e5d6", ILLEGAL_EN_PASSANT_NOT_OPEN);
    assert_ruling(fen, "e5f6", ILLEGAL_PAWN);
    assert_ruling(fen, "e5e7", ILLEGAL_LATE_DOUBLE_STEP);
    assert_ruling(fen, "e5-e6=Q", ILLEGAL_PROMOTION);
    assert_ruling(fen, "d2d4", ILLEGAL_KNIGHT);
    assert_ruling(fen, "a1a4", ILLEGAL_JUMP);
    assert_ruling(fen, "a1b1", ILLEGAL_OWN_PIECE);
    assert_ruling(fen, "f8f7", ILLEGAL_OUT_OF_TURN);
    assert_ruling(fen, "c3c4", ILLEGAL_NO_PIECE);
    assert_ruling(fen, "a1a1", ILLEGAL_NOTATION);
    assert_ruling("7k/8/8/K1pP3q/8/8/8/8 w - c6", "d5c6", ILLEGAL_EN_PASSANT_EXPOSES_KING);
    assert_ruling("4k3/8/8/4n3/8/8/3K4/4R3 w", "d2d3", ILLEGAL_KING_INTO_PINNED_ATTACK);
    assert_ruling("7k/8/8/8/r2K4/8/8/8 w", "d4e4", ILLEGAL_KING_ALONG_CHECK);
}

Test(ruling, agrees_with_the_mailbox_on_what_is_legal) {
    const Generator generator = {3, everything};
    Generated generated = {0};
    static AttemptList attempts;
    for (uint64_t index = 0; index < 3000; index++) {
        generate_free(&generator, index, &generated);
        cr_assert(arb_is_ordinary(&generated.test_case.start, NULL));
        const arb_position position = case_end(&generated.test_case);
        const Scene scene = scene_of(&position);
        arb_state state;
        arb_move_list legal;
        cr_assert(arb_load(&state, arb_mailbox(), &position, NULL));
        arb_legal_moves(&state, &legal);
        list_attempts(&scene, &attempts);
        size_t ruled_legal = 0, confirmed = 0;
        for (size_t i = 0; i < attempts.count; i++)
            ruled_legal += feature_is_legal(ruling_of(&scene, attempts.items[i]).feature);
        for (size_t i = 0; i < legal.count; i++)
            confirmed +=
                feature_is_legal(ruling_of(&scene, attempt_of_move(legal.moves[i])).feature);
        cr_assert(ruled_legal == legal.count && confirmed == legal.count, "case %d", (int)index);
    }
    case_free(&generated.test_case);
}

Test(situations, every_cell_is_found_in_its_own_situation) {
    size_t cell = 0;
    for (int id = 0; id < SITUATION_COUNT; id++) {
        const Situation *situation = situation_at((SituationId)id);
        for (size_t left = situation->cell_count; left > 0; left--)
            cr_assert_eq(situation_of_cell(cell++), situation, "%s", situation->name);
    }
    cr_assert_eq(situation_at((SituationId)FIRST_ASKED_SITUATION)->first_cell,
                 coverage_cell_total());
}

static size_t add_cells(const Case *test_case, bool seen[MAX_CELLS]) {
    CellList cells;
    coverage_observe(test_case, &cells);
    size_t added = 0;
    for (size_t i = 0; i < cells.count; i++) {
        added += !seen[cells.cells[i]];
        seen[cells.cells[i]] = true;
    }
    return added;
}

Test(guide, its_cases_have_every_cell) {
    Guide *guide = guide_new(5, &everything);
    Generated generated = {0};
    static bool seen[MAX_CELLS];
    while (guide_next(guide, &generated))
        add_cells(&generated.test_case, seen);
    for (size_t cell = 0; cell < coverage_cell_total(); cell++)
        cr_assert(seen[cell], "a cell of %s was never met", situation_of_cell(cell)->name);
    case_free(&generated.test_case);
    guide_free(guide);
}

Test(guide, meets_a_special_move_before_it_is_played) {
    Guide *guide = guide_new(5, &everything);
    Generated generated = {0};
    const Case *game = &generated.test_case;
    size_t special = 0;
    for (int i = 0; i < 200 && guide_next(guide, &generated); i++) {
        const bool is_special =
            game->length > 0 && arb_kind_of(game->moves[game->length - 1]) != ARB_NORMAL;
        cr_assert_eq(generated.first_ply, game->length - is_special);
        special += is_special;
    }
    cr_assert_gt(special, 10);
    case_free(&generated.test_case);
    guide_free(guide);
}

Test(guide, spends_no_case_on_what_a_search_is_not_asked) {
    Reach reach = everything;
    Generated generated = {0};
    size_t wild[2] = {0};
    for (int searches = 0; searches < 2; searches++) {
        reach.only_searches = searches;
        Guide *guide = guide_new(5, &reach);
        for (int i = 0; i < 800 && guide_next(guide, &generated); i++) {
            const arb_position end = case_end(&generated.test_case);
            wild[searches] += is_wild(&end);
        }
        guide_free(guide);
    }
    cr_assert_gt(wild[0], 0);
    cr_assert_eq(wild[1], 0);
    case_free(&generated.test_case);
}

Test(primer, has_nearly_every_cell_in_cases_that_the_mailbox_finds_legal) {
    Generated generated = {0};
    const Case *game = &generated.test_case;
    static bool seen[MAX_CELLS];
    size_t cases = 0, cells = 0, lines = 0;
    for (Primer primer = primer_start(); primer_next(&primer, &everything, &generated); cases++) {
        arb_state state;
        cr_assert(arb_is_ordinary(&game->start, NULL));
        cr_assert(arb_load(&state, arb_mailbox(), &game->start, NULL));
        for (size_t ply = 0; ply < game->length; ply++) {
            cr_assert(arb_is_legal(&state, game->moves[ply]), "case %zu", cases);
            arb_play(&state, game->moves[ply], &state);
        }
        cells += add_cells(game, seen);
    }
    for (const char *letter = primer_start().rest; *letter; letter++)
        lines += *letter == ';' && strchr(" \n", letter[1]);
    cr_assert_eq(cases, lines, "a line was not read");
    cr_assert_geq(cells * 100, coverage_cell_total() * 97, "run `make primer`");
    case_free(&generated.test_case);
}

Test(shortlist, finds_more_cells_than_as_many_cases_that_are_not_chosen) {
    enum { CASES = 300 };
    Novelty *novelty = novelty_new(&everything);
    Shortlist *shortlist = shortlist_new(5, &everything, novelty, 64);
    Generated generated = {0};
    static bool seen[2][MAX_CELLS];
    size_t chosen = 0, unchosen = 0, unseen = 0;
    for (uint64_t index = 0; index < CASES; index++) {
        cr_assert(shortlist_take(shortlist, 4, false, &generated));
        chosen += add_cells(&generated.test_case, seen[0]);
        generate_free(&(Generator){5, everything}, index, &generated);
        unchosen += add_cells(&generated.test_case, seen[1]);
    }
    for (int id = 0; id < FIRST_ASKED_SITUATION; id++)
        unseen += novelty_unseen(novelty, (SituationId)id);
    cr_assert_eq(chosen + unseen, coverage_cell_total());
    cr_assert_gt(chosen * 10, unchosen * 12);
    case_free(&generated.test_case);
    shortlist_free(shortlist);
    free(novelty);
}

Test(generator, keeps_to_what_the_subject_can_take) {
    const Reach reaches[] = {{.plays_moves = true, .longest_game = 400},
                             {.loads_fen = true},
                             {.loads_fen = true, .plays_moves = true, .longest_game = 300},
                             {.loads_fen = true,
                              .plays_moves = true,
                              .chess960 = true,
                              .only_chess960 = true,
                              .longest_game = 400}};
    Generated generated = {0};
    const Case *game = &generated.test_case;
    for (const Reach *reach = reaches; reach < reaches + COUNT_OF(reaches); reach++) {
        Guide *guide = guide_new(1, reach);
        for (uint64_t index = 0; index < (reach->loads_fen ? 700 : 150); index++) {
            if (!guide_next(guide, &generated))
                generate_free(&(Generator){1, *reach}, index, &generated);
            cr_assert_eq(game->start.chess960, reach->only_chess960);
            cr_assert(reach->loads_fen || case_is_from_start(game));
            cr_assert_leq(game->length, reach->longest_game);
        }
        guide_free(guide);
    }
    case_free(&generated.test_case);
}

static unsigned count_sweep(const char *material, uint64_t shard, uint64_t shards,
                            unsigned *with_rights) {
    static Sweep sweep;
    Text problem = {0};
    const bool started = sweep_start(&sweep, material, false, shard, shards, &problem);
    text_free(&problem);
    unsigned count = 0;
    for (arb_position position; started && sweep_next(&sweep, &position); count++)
        *with_rights += has_rights(&position, ARB_WHITE) || has_rights(&position, ARB_BLACK);
    return count;
}

/* Two kings can stand apart in 4 * 60 + 24 * 58 + 36 * 55 ways, with either side to move. */
Test(sweep, its_shards_cover_two_kings_exactly) {
    unsigned with_rights = 0, total = 0;
    for (uint64_t shard = 1; shard <= 3; shard++)
        total += count_sweep("KvK", shard, 3, &with_rights);
    cr_assert_eq(total, 2 * 3612);
    cr_assert_eq(with_rights, 0);
}

Test(sweep, includes_castling_rights) {
    unsigned with_rights = 0;
    cr_assert_gt(count_sweep("krk", 1, 64, &with_rights), 0); /* the rook on a1 */
    cr_assert_gt(with_rights, 0);
}

Test(sweep, refuses_what_is_no_material) {
    static const char *const wrong[] = {"", "K", "PvK", "KvKvK", "KXvK", "KQQQvKQQ", "KvPK"};
    unsigned with_rights = 0;
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        cr_assert_eq(count_sweep(wrong[i], 1, 1, &with_rights), 0, "%s", wrong[i]);
}
