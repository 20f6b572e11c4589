/* arb_perft. Published figures are from chessprogramming.org, Perft Results. */
#include "engine/perft/table.h"
#include "engine/tests/scatter.h"

#include <arbiter/fen.h>
#include <arbiter/perft.h>

#include <criterion/criterion.h>
#include <string.h>

#define KIWIPETE "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"
#define ROOK_ENDING "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"
#define BARE_KINGS "4k3/8/8/8/8/8/8/4K3 w - -"
/* Each king can only step to and fro between two squares. */
#define CAGED_KINGS "5b1k/4p1p1/4P1P1/8/8/1p1p4/1P1P4/K1B5 w - -"

enum { MB = 1 << 20 };

static arb_perft_result result;
static arb_error error;

static arb_state state_of(const char *fen, const arb_backend *backend) {
    arb_position position;
    arb_state state;
    cr_assert(arb_fen_read(fen, ARB_INFER_CHESS960, &position, NULL, &error), "%s", error.message);
    arb_load_valid(&state, backend, &position);
    return state;
}

static bool perft(const char *fen, unsigned depth, arb_perft_options options) {
    const arb_state state = state_of(fen, arb_bitboard());
    return arb_perft(&state, depth, &options, &result, &error);
}

static uint64_t nodes(const char *fen, unsigned depth, arb_perft_options options) {
    cr_assert(perft(fen, depth, options), "%s", error.message);
    return result.nodes;
}

static void assert_statistics(const char *fen, unsigned depth, arb_perft_statistics expected) {
    cr_assert(perft(fen, depth, (arb_perft_options){3, MB, .statistics = true}));
    cr_assert_arr_eq(&result.statistics, &expected, sizeof expected, "%s at depth %u", fen, depth);
}

Test(perft, threads_and_tables_of_any_size_change_no_count) {
    const size_t sizes[] = {0, 1, 128, 4096, 16 * MB};
    for (unsigned i = 0; i < 5; i++)
        cr_assert_eq(nodes(ROOK_ENDING, 6, (arb_perft_options){i * i, sizes[i]}), 11030083);
    cr_assert_eq(nodes(ARB_START_FEN, 5, (arb_perft_options){200, MB}), 4865609);
}

Test(perft, the_table_changes_no_count_of_a_scattered_position) {
    Random random = {3};
    for (int checked = 0; checked < 12;) {
        const arb_position position = scatter(&random);
        arb_state state;
        arb_load_valid(&state, arb_bitboard(), &position);
        if (arb_count(&state, 3) > 2000)
            continue;
        cr_assert(arb_perft(&state, 5, &(arb_perft_options){2, MB}, &result, NULL));
        cr_assert_eq(result.nodes, arb_count(&state, 5));
        checked++;
    }
}

Test(perft, runs_on_every_backend) {
    const arb_backend *backend = arb_mailbox();
    for (size_t next = 0; backend; backend = arb_bitboard_path(next++)) {
        const arb_state state = state_of(ROOK_ENDING, backend);
        cr_assert(arb_perft(&state, 5, &(arb_perft_options){2, MB}, &result, NULL));
        cr_assert_eq(result.nodes, 674624, "%s", arb_backend_name(backend));
    }
}

Test(perft, divides_by_first_move) {
    const arb_state state = state_of(ROOK_ENDING, arb_bitboard());
    cr_assert(arb_perft(&state, 6, NULL, &result, NULL));
    cr_assert_eq(result.moves.count, 14);
    for (size_t i = 0; i < result.moves.count; i++) {
        arb_state next;
        arb_play(&state, result.moves.moves[i], &next);
        cr_assert_eq(result.move_nodes[i], arb_count(&next, 5));
    }
}

Test(perft, counts_the_empty_sequence_and_nothing_after_mate) {
    const char *mated = "R5k1/5ppp/8/8/8/8/8/K7 b - -";
    cr_assert_eq(nodes(mated, 0, (arb_perft_options){0}), 1);
    cr_assert_eq(result.moves.count, 0);
    cr_assert_eq(nodes(mated, 9, (arb_perft_options){4, MB}), 0);
}

Test(perft, follows_a_forced_line_to_the_greatest_depth) {
    cr_assert_eq(nodes(CAGED_KINGS, ARB_PERFT_MAX_DEPTH, (arb_perft_options){4}), 1);
    cr_assert_eq(nodes(CAGED_KINGS, ARB_PERFT_MAX_DEPTH, (arb_perft_options){4, MB}), 1);
}

Test(perft, gives_the_published_statistics) {
    assert_statistics(KIWIPETE, 1, (arb_perft_statistics){8, 0, 2});
    assert_statistics(KIWIPETE, 3, (arb_perft_statistics){17102, 45, 3162, 0, 993, 0, 0, 1});
    assert_statistics(ROOK_ENDING, 5, (arb_perft_statistics){52051, 1165, 0, 0, 52950, 1292, 3, 0});
}

Test(perft, a_check_by_the_castling_rook_is_not_discovered) {
    assert_statistics("5k2/8/8/8/8/8/7P/4K2R w K -", 1,
                      (arb_perft_statistics){.castlings = 1, .checks = 2});
    assert_statistics("3k4/8/8/8/8/8/P7/R3K3 w Q -", 1,
                      (arb_perft_statistics){.castlings = 1, .checks = 2});
    assert_statistics("7k/P7/8/8/8/8/8/K7 w - -", 1,
                      (arb_perft_statistics){.promotions = 4, .checks = 2});
}

Test(perft, refuses_a_count_past_64_bits) {
    cr_assert_not(perft(BARE_KINGS, 32, (arb_perft_options){2, 8 * MB}));
    cr_assert_eq(error.code, ARB_ERROR_OVERFLOW);
    cr_assert_eq(result.nodes, 0);
}

/* Here every subtree that a thread takes still fits; only their sum does not. */
Test(perft, refuses_a_sum_past_64_bits) {
    cr_assert_gt(nodes(BARE_KINGS, 23, (arb_perft_options){1, 8 * MB}), UINT64_MAX / 3);
    cr_assert_not(perft(BARE_KINGS, 24, (arb_perft_options){1, 8 * MB}));
    cr_assert_eq(error.code, ARB_ERROR_OVERFLOW);
}

Test(perft, refuses_what_is_above_its_limits) {
    cr_assert_not(perft(BARE_KINGS, ARB_PERFT_MAX_DEPTH + 1, (arb_perft_options){0}));
    cr_assert_eq(error.code, ARB_ERROR_LIMIT);
    cr_assert_not(perft(BARE_KINGS, 1, (arb_perft_options){ARB_PERFT_MAX_THREADS + 1}));
    cr_assert_eq(error.code, ARB_ERROR_LIMIT);
}

static bool after_a_while(void *calls) {
    return ++*(atomic_int *)calls > 50;
}

Test(perft, stops_when_cancelled) {
    for (int mode = 0; mode < 3; mode++) {
        atomic_int calls = 0;
        const arb_perft_options options = {2, mode == 1 ? MB : 0, mode == 2, after_a_while, &calls};
        cr_assert_not(perft(ARB_START_FEN, 30, options));
        cr_assert_eq(error.code, ARB_ERROR_CANCELLED);
    }
}

static size_t table_bytes;

static void note_size(void *memory, size_t bytes) {
    cr_assert_not_null(memory);
    table_bytes = bytes;
}

Test(perft, the_table_keeps_to_its_size) {
    cr_assert(perft(BARE_KINGS, 12, (arb_perft_options){1, 3 * MB, .prepare_table = note_size}));
    cr_assert(table_bytes <= 3 * MB && table_bytes > 2 * MB);
    cr_assert(perft(BARE_KINGS, 5, (arb_perft_options){1, 256 * MB, .prepare_table = note_size}));
    cr_assert_lt(table_bytes, MB);
}

static uint64_t key_of(const arb_backend *backend, const char *fen, unsigned depth) {
    Table table;
    cr_assert(arb_table_open(&table, MB, 9, NULL));
    const arb_state state = state_of(fen, backend);
    const uint64_t key = arb_table_slot(&table, &state, depth).key;
    arb_table_close(&table);
    return key;
}

static void assert_keys(const arb_backend *backend) {
    const uint64_t key = key_of(backend, "4k3/8/8/pP5p/8/8/8/4K2R w K -", 3);
    cr_assert_eq(key, key_of(backend, "4k3/8/8/pP5p/8/8/8/4K2R w K - 40 90", 3));
    cr_assert_eq(key, key_of(backend, "4k3/8/8/pP5p/8/8/8/4K2R w K h6", 3));
    cr_assert_neq(key, key_of(backend, "4k3/8/8/pP5p/8/8/8/4K2R w K a6", 3));
    cr_assert_neq(key, key_of(backend, "4k3/8/8/pP5p/8/8/8/4K2R w - -", 3));
    cr_assert_neq(key, key_of(backend, "4k3/8/8/pP5p/8/8/8/4K2R b K -", 3));
    cr_assert_neq(key, key_of(backend, "4k3/8/8/pP5p/8/8/8/4K2R w K -", 4));
    cr_assert_neq(key_of(backend, "r3k3/8/8/8/8/8/8/4K3 w q -", 3),
                  key_of(backend, "r3k3/8/8/8/8/8/8/4K3 w - -", 3));
    cr_assert_neq(key_of(backend, "4k3/8/8/8/8/8/8/KR6 w - -", 3),
                  key_of(backend, "4k3/8/8/8/8/8/8/RK6 w - -", 3));
}

Test(perft, the_table_changes_no_count_on_any_path) {
    for (size_t path = 0; arb_bitboard_path(path); path++) {
        const arb_state state =
            state_of("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", arb_bitboard_path(path));
        arb_perft_result result;
        cr_assert(arb_perft(&state, 5, &(arb_perft_options){.table_bytes = MB}, &result, NULL));
        cr_assert_eq(result.nodes, 674624);
    }
}

Test(perft, a_key_holds_what_a_count_depends_on_and_no_more) {
    assert_keys(arb_bitboard());
    assert_keys(arb_mailbox());
}

Test(perft, a_key_tells_every_piece_from_every_other) {
    const char pieces[] = "1PNBRQpnbrq";
    uint64_t keys[sizeof pieces];
    for (size_t i = 0; pieces[i]; i++) {
        char fen[] = "7k/8/8/8/8/8/3?4/K7 w - -";
        *strchr(fen, '?') = pieces[i];
        keys[i] = key_of(arb_bitboard(), pieces[i] == '1' ? "7k/8/8/8/8/8/8/K7 w - -" : fen, 2);
        for (size_t other = 0; other < i; other++)
            cr_assert_neq(keys[i], keys[other], "%c and %c", pieces[i], pieces[other]);
    }
}
