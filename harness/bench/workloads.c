#include "harness/bench/workloads.h"

#include "harness/cases/moves.h"
#include "harness/support/memory.h"
#include "harness/support/random.h"

#include <arbiter/position.h>

enum { SET_DEPTH = 4, PLIES_BETWEEN_SAMPLES = 12, CHESS960_SAMPLES = 24, QUICK_SHARE = 4 };

static const struct {
    const char *name, *fen;
    unsigned depth;
} published[PUBLISHED_WORKLOADS] = {
    {"start", ARB_START_FEN, 6},
    {"kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 5},
    {"position 3", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 7},
    {"position 4", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 6},
    {"position 5", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 5},
    {"position 6", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 5},
};

static const char *const games[] = {
    /* Anderssen - Kieseritzky, London 1851 */
    "e4 e5 f4 exf4 Bc4 Qh4+ Kf1 b5 Bxb5 Nf6 Nf3 Qh6 d3 Nh5 Nh4 Qg5 Nf5 c6 g4 Nf6 Rg1 cxb5 h4 Qg6 "
    "h5 Qg5 Qf3 Ng8 Bxf4 Qf6 Nc3 Bc5 Nd5 Qxb2 Bd6 Bxg1 e5 Qxa1+ Ke2 Na6 Nxg7+ Kd8 Qf6+ Nxf6 Be7#",
    /* Morphy - Duke of Brunswick and Count Isouard, Paris 1858 */
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 "
    "O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#",
    /* D. Byrne - Fischer, New York 1956 */
    "Nf3 Nf6 c4 g6 Nc3 Bg7 d4 O-O Bf4 d5 Qb3 dxc4 Qxc4 c6 e4 Nbd7 Rd1 Nb6 Qc5 Bg4 Bg5 Na4 Qa3 Nxc3 "
    "bxc3 Nxe4 Bxe7 Qb6 Bc4 Nxc3 Bc5 Rfe8+ Kf1 Be6 Bxb6 Bxc4+ Kg1 Ne2+ Kf1 Nxd4+ Kg1 Ne2+ Kf1 Nc3+ "
    "Kg1 axb6 Qb4 Ra4 Qxb6 Nxd1 h3 Rxa2 Kh2 Nxf2 Re1 Rxe1 Qd8+ Bf8 Nxe1 Bd5 Nf3 Ne4 Qb8 b5 h4 h5 "
    "Ne5 Kg7 Kg1 Bc5+ Kf1 Ng3+ Ke1 Bb4+ Kd1 Bb3+ Kc1 Ne2+ Kb1 Nc3+ Kc1 Rc2#",
    /* Fischer - Spassky, Reykjavik 1972, game 6 */
    "c4 e6 Nf3 d5 d4 Nf6 Nc3 Be7 Bg5 O-O e3 h6 Bh4 b6 cxd5 Nxd5 Bxe7 Qxe7 Nxd5 exd5 Rc1 Be6 Qa4 c5 "
    "Qa3 Rc8 Bb5 a6 dxc5 bxc5 O-O Ra7 Be2 Nd7 Nd4 Qf8 Nxe6 fxe6 e4 d4 f4 Qe7 e5 Rb8 Bc4 Kh8 Qh3 "
    "Nf8 b3 a5 f5 exf5 Rxf5 Nh7 Rcf1 Qd8 Qg3 Re7 h4 Rbb7 e6 Rbc7 Qe5 Qe8 a4 Qd8 R1f2 Qe8 R2f3 Qd8 "
    "Bd3 Qe8 Qe4 Nf6 Rxf6 gxf6 Rxf6 Kg8 Bc4 Kh8 Qf4",
    /* Kasparov - Topalov, Wijk aan Zee 1999 */
    "e4 d6 d4 Nf6 Nc3 g6 Be3 Bg7 Qd2 c6 f3 b5 Nge2 Nbd7 Bh6 Bxh6 Qxh6 Bb7 a3 e5 O-O-O Qe7 Kb1 a6 "
    "Nc1 O-O-O Nb3 exd4 Rxd4 c5 Rd1 Nb6 g3 Kb8 Na5 Ba8 Bh3 d5 Qf4+ Ka7 Rhe1 d4 Nd5 Nbxd5 exd5 Qd6 "
    "Rxd4 cxd4 Re7+ Kb6 Qxd4+ Kxa5 b4+ Ka4 Qc3 Qxd5 Ra7 Bb7 Rxb7 Qc4 Qxf6 Kxa3 Qxa6+ Kxb4 c3+ Kxc3 "
    "Qa1+ Kd2 Qb2+ Kd1 Bf1 Rd2 Rd7 Rxd7 Bxc4 bxc4 Qxh8 Rd3 Qa8 c3 Qa4+ Ke1 f4 f5 Kc1 Rd2 Qa7",
};

static Workload single(const char *name, const char *fen, unsigned depth) {
    Workload workload = {.name = name, .depth = depth, .count = 1};
    arb_fen_read(fen, ARB_STANDARD, &workload.positions[0], NULL, NULL);
    return workload;
}

Workload published_workload(size_t index, bool quick) {
    return single(published[index].name, published[index].fen, published[index].depth - quick);
}

Workload lopsided_workload(bool quick) {
    return single("lopsided", "rnbqkbnr/ppppp1pp/8/5p1Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq -",
                  7 - quick);
}

/* A quick run thins a set out, since one ply less would time the peer's pipe. */
static Workload thinned(Workload workload, bool quick) {
    if (quick) {
        workload.count /= QUICK_SHARE;
        for (size_t i = 0; i < workload.count; i++)
            workload.positions[i] = workload.positions[i * QUICK_SHARE];
    }
    return workload;
}

Workload games_workload(bool quick) {
    Workload workload = {.name = "games", .depth = SET_DEPTH};
    const arb_position start = arb_start_position();
    Case test_case = {0};
    for (size_t game = 0; game < COUNT_OF(games); game++) {
        case_reset(&test_case, &start);
        case_play_text(&test_case, games[game], ARB_ENGLISH, NULL);
        for (size_t ply = PLIES_BETWEEN_SAMPLES; ply < test_case.length;
             ply += PLIES_BETWEEN_SAMPLES)
            workload.positions[workload.count++] = case_position_at(&test_case, ply);
    }
    case_free(&test_case);
    return thinned(workload, quick);
}

/* The mailbox's order of moves does not depend on the processor, so neither do the positions. */
static void play_at_random(arb_position *position, int plies, Random *random) {
    arb_state state;
    arb_move_list list;
    arb_load_valid(&state, arb_mailbox(), position);
    for (arb_legal_moves(&state, &list); plies-- && list.count; arb_legal_moves(&state, &list))
        arb_play(&state, list.moves[random_below(random, (int)list.count)], &state);
    arb_store(&state, position);
}

Workload chess960_workload(bool quick) {
    Workload workload = {.name = "chess960", .depth = SET_DEPTH, .count = CHESS960_SAMPLES};
    Random random = {960};
    for (size_t i = 0; i < workload.count; i++) {
        workload.positions[i] = arb_chess960_position((unsigned)random_below(&random, 960));
        play_at_random(&workload.positions[i], random_between(&random, 8, 30), &random);
    }
    return thinned(workload, quick);
}
