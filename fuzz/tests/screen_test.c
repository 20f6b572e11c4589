#include "fuzz/quotas.h"
#include "fuzz/screen.h"
#include "harness/rules/situations.h"
#include "harness/serve/reference.h"
#include "harness/subjects/plugin.h"
#include "harness/support/memory.h"

#include <arbiter/position.h>

#include <criterion/criterion.h>
#include <stdio.h>

#define FEN "7k/P7/8/8/8/8/r7/7K w - - 3 60"

static const char *said_moves, *said_fen;

static arb_plugin_result say_moves(void *game, char *text, size_t size) {
    (void)game;
    snprintf(text, size, "%s", said_moves);
    return ARB_PLUGIN_OK;
}

static arb_plugin_result say_fen(void *game, char *text, size_t size) {
    (void)game;
    snprintf(text, size, "%s", said_fen);
    return ARB_PLUGIN_OK;
}

Test(fuzz_screen, vouches_for_right_answers_only) {
    static const struct {
        const char *moves, *fen;
        bool is_right;
    } answers[] = {{"h1g1 a7a8q a7a8r a7a8b a7a8n", FEN, true},
                   {"a7a8n a7a8b h1g1 a7a8q a7a8r ", "7k/P7/8/8/8/8/r7/7K w", true},
                   {" h1g1  a7a8Q a7a8R a7a8B a7a8N", FEN, true},
                   {"h1g1 a7a8q a7a8r a7a8b", FEN, false},
                   {"h1g1 a7a8q a7a8r a7a8b a7a8b", FEN, false},
                   {"h1g1 a7a8q a7a8r a7a8b a7a8", FEN, false},
                   {"h1g2 a7a8q a7a8r a7a8b a7a8n", FEN, false},
                   {"h1g1 a7a8q a7a8r a7a8b a7a8n h1h2", FEN, false},
                   {"h1g1a7a8q a7a8r a7a8b a7a8n", FEN, false},
                   {"", FEN, false},
                   {"h1g1 a7a8q a7a8r a7a8b a7a8n", "7k/P7/8/8/8/8/r7/7K w - - 3 6", false},
                   {"h1g1 a7a8q a7a8r a7a8b a7a8n", "7k/P7/8/8/8/8/r7/7K b - - 3 60", false},
                   {"h1g1 a7a8q a7a8r a7a8b a7a8n", "", false}};
    arb_plugin table = *reference_plugin(arb_bitboard());
    table.moves = say_moves;
    table.fen = say_fen;
    Session *session = session_new(subject_from_plugin(&table));
    Case test_case = {0};
    cr_assert(arb_fen_read(FEN, ARB_STANDARD, &test_case.start, NULL, NULL));
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        said_moves = answers[i].moves;
        said_fen = answers[i].fen;
        cr_assert_eq(screen_case(session, &test_case), answers[i].is_right, "answer %zu", i);
    }
    cr_assert_eq(session->ledger->compared[ASK_POSITION], 3);
    session_close(session);
}

Test(fuzz_screen, plays_the_moves_of_the_case) {
    Session *session = session_open(subject_from_plugin(reference_plugin(arb_mailbox())));
    Case test_case = {0};
    cr_assert(arb_fen_read("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", ARB_STANDARD, &test_case.start,
                           NULL, NULL));
    case_push(&test_case, arb_move_of(4, 7, ARB_CASTLING));
    cr_assert(screen_case(session, &test_case));
    case_free(&test_case);
    session_close(session);
}

Test(fuzz_quotas, pick_every_rare_case_and_few_common_ones) {
    static Quotas quotas;
    Case test_case = {.start = arb_start_position()};
    unsigned common_picks = 0;
    for (unsigned number = 1; number <= 20000; number++) {
        const bool is_rare = number % 500 == 0;
        CellList cells;
        cells.count = 0;
        mark(&cells, AT_CASTLING, ARB_WHITE, 0, 0);
        if (is_rare)
            mark(&cells, AT_FIVEFOLD, ARB_WHITE, 0, 0);
        test_case.start.fullmove_number = number;
        const bool is_picked = quotas_pick(&quotas, &test_case, &cells);
        cr_assert(is_picked || !is_rare);
        cr_assert_eq(quotas_pick(&quotas, &test_case, &cells), is_picked);
        common_picks += is_picked && !is_rare;
    }
    cr_assert(common_picks > 0 && common_picks < 200);
    quotas_free(&quotas);
}
