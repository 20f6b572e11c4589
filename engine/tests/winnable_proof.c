/* The proofs against a search that knows nothing of them, on seeded blocked positions. */
#include "engine/game/winnable/guide.h"
#include "engine/game/winnable/proof.h"
#include "engine/game/winnable/tree.h"
#include "harness/support/random.h"

#include <arbiter/fen.h>
#include <arbiter/position.h>
#include <arbiter/winnable.h>

#include <criterion/criterion.h>

/* More rounds make a longer run of the same test: CPPFLAGS=-DPROOF_ROUNDS=1000000. */
#ifndef PROOF_ROUNDS
#define PROOF_ROUNDS 4000
#endif

/* Pawns that shut a king or a piece in. A king that is given stays. */
static const char *const cages[] = {
    "8/8/7p/5p1P/5p1K/5Pp1/6P1/8 w",      "8/8/8/8/8/6p1/6Pp/7K w",
    "8/8/6p1/6P1/6PK/6P1/6PP/8 w",        "8/8/8/8/8/1p1p4/1P1P4/K1B5 w",
    "8/8/8/1p6/1P6/KP6/PP6/8 w",          "8/8/8/8/8/4p1p1/4P1P1/5BRK w",
    "8/1p6/kPp5/2P5/p1P5/P7/8/8 w",       "k1b5/1p1p4/1P1P4/8/8/8/8/8 w",
    "8/1p6/1Pp5/n1P5/N1p5/1pP5/1P6/8 w",  "8/8/8/8/3p1p1p/3P1P1P/8/4K2R w",
    "8/8/8/8/1p1p1p2/1P1P1Pp1/6P1/RK6 w",
};

static void put(arb_position *position, int file, int rank, arb_color color, arb_piece_type type) {
    arb_piece *square = &position->board[arb_square_at(file, rank)];
    if (*square == ARB_NO_PIECE)
        *square = arb_piece_of(color, type);
}

static void put_anywhere(Random *random, arb_position *position, arb_color color,
                         arb_piece_type type) {
    const int depth = type == ARB_PAWN ? random_between(random, 1, 6)
                                       : random_below(random, random_one_in(random, 4) ? 8 : 3);
    put(position, random_below(random, 8), color == ARB_WHITE ? depth : 7 - depth, color, type);
}

static void build_wall(Random *random, arb_position *position) {
    int rank = random_between(random, 1, 5);
    for (int file = random_below(random, 2); file < 8; file++) {
        put(position, file, rank, ARB_WHITE, ARB_PAWN);
        put(position, file, rank < 5 && random_one_in(random, 12) ? rank + 2 : rank + 1, ARB_BLACK,
            ARB_PAWN);
        if (random_one_in(random, 2))
            file++;
        else
            rank += rank == 1 || (rank < 5 && random_one_in(random, 2)) ? 1 : -1;
    }
}

static void grant_castling(arb_position *position) {
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        for (int file = 0; file < 8; file++) {
            const arb_square rook = arb_square_at(file, color == ARB_WHITE ? 0 : 7);
            const arb_square king = arb_king_square(position, color);
            if (position->board[rook] == arb_piece_of(color, ARB_ROOK) &&
                arb_rank_of(king) == arb_rank_of(rook)) {
                position->castling[color][rook > king] = rook;
                position->chess960 = true;
            }
        }
}

static arb_position blocked_position(Random *random) {
    static const arb_piece_type extras[] = {ARB_BISHOP, ARB_BISHOP, ARB_BISHOP, ARB_BISHOP,
                                            ARB_BISHOP, ARB_PAWN,   ARB_PAWN,   ARB_KNIGHT,
                                            ARB_ROOK,   ARB_QUEEN};
    arb_position position;
    do {
        position = arb_empty_position();
        const int kind = random_below(random, 8);
        if (kind < 4) {
            const char *cage = cages[random_below(random, sizeof cages / sizeof *cages)];
            cr_assert(arb_fen_parse(cage, ARB_STANDARD, &position, NULL, NULL));
        }
        if (kind >= 3 && kind < 7)
            build_wall(random, &position);
        for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++) {
            if (arb_king_square(&position, color) == ARB_NO_SQUARE)
                put_anywhere(random, &position, color, ARB_KING);
            for (int count = random_below(random, 4); count > 0; count--)
                put_anywhere(random, &position, color, extras[random_below(random, 10)]);
        }
        position.turn = random_below(random, 2);
        grant_castling(&position);
    } while (!arb_validate(&position, NULL));
    return random_one_in(random, 2) ? position : arb_swap_colors(&position);
}

static bool plain_search_mates(const Board *root, arb_color winner) {
    Tree tree = {.limit = 600};
    arb_tree_add(&tree, root, board_hash(root));
    bool mate = false;
    for (NodeId id = 1; id != NO_NODE && !mate; id = arb_tree_pop(&tree, 0)) {
        const Board board = tree.nodes[id].board;
        arb_state state;
        arb_move_list list;
        arb_board_load(&board, &state);
        arb_legal_moves(&state, &list);
        mate = list.count == 0 && board.turn != winner && arb_in_check(&state);
        for (size_t index = 0; index < list.count && tree.count < tree.limit; index++) {
            Board next;
            arb_board_play(&board, &state, list.moves[index], &next);
            if (arb_tree_add(&tree, &next, board_hash(&next)) == TREE_ADDED)
                arb_tree_push(&tree, 0, tree.count,
                              arb_mate_distances(&next, winner).by_smothering);
        }
    }
    arb_tree_free(&tree);
    return mate;
}

Test(winnable_proof, no_search_finds_a_mate_that_was_ruled_out) {
    int proved = 0, mated = 0;
    for (int round = 0; round < PROOF_ROUNDS; round++) {
        Random random = random_stream(1, round);
        const arb_position position = blocked_position(&random);
        const arb_color winner = random_below(&random, 2);
        Board board;
        arb_state state;
        arb_board_from(&board, &state, &position);
        char fen[ARB_FEN_SIZE];
        if (arb_proved_unwinnable(&position, winner)) {
            proved++;
            if (plain_search_mates(&board, winner))
                cr_assert_fail("side %d mates in %s", winner, arb_fen_write(&position, fen));
        } else if (round < 1000) {
            mated += plain_search_mates(&board, winner);
        }
    }
    cr_assert_gt(proved, PROOF_ROUNDS / 10);
    cr_assert_gt(mated, 50, "the plain search is too weak to refute anything");
}

static bool is_within(const Confines *confines, const Board *start, const Board *board) {
    Squares allowed[2][ARB_KING + 1] = {{0}};
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++) {
        for (int index = 0; index < confines->unit_count[color]; index++)
            allowed[color][confines->units[color][index].type] |=
                confines->units[color][index].reach;
        for (arb_piece_type type = ARB_PAWN; type <= ARB_KING; type++) {
            const Squares pieces = board_pieces(board, color, type);
            if ((pieces & ~allowed[color][type]) ||
                ((pieces ^ board_pieces(start, color, type)) & confines->walls))
                return false;
        }
    }
    return true;
}

Test(winnable_proof, random_play_stays_within_the_confines) {
    int confined = 0;
    for (int round = 0; round < PROOF_ROUNDS; round++) {
        Random random = random_stream(2, round);
        arb_position position = blocked_position(&random);
        Board start, board;
        arb_state state;
        Confines confines;
        arb_board_from(&start, &state, &position);
        if (!arb_confine(&start, &confines))
            continue;
        confined++;
        arb_move_list list;
        arb_legal_moves(&state, &list);
        for (int ply = 0; ply < 300 && list.count > 0; ply++) {
            arb_play(&state, list.moves[random_below(&random, (int)list.count)], &state);
            arb_legal_moves(&state, &list);
            arb_position now;
            arb_store(&state, &now);
            arb_board_from(&board, &state, &now);
            char fen[ARB_FEN_SIZE];
            if ((list.count > 0 || arb_in_check(&state)) && !is_within(&confines, &start, &board))
                cr_assert_fail("round %d: %s", round, arb_fen_write(&position, fen));
        }
    }
    cr_assert_gt(confined, PROOF_ROUNDS / 20);
}

Test(winnable_proof, a_packed_board_follows_the_mailbox) {
    for (int game = 0; game < 60; game++) {
        Random random = random_stream(3, game);
        arb_position position =
            game % 2 ? arb_chess960_position(random_below(&random, 960)) : arb_start_position();
        Board board, expected;
        arb_state mailbox, state;
        arb_load_valid(&mailbox, arb_mailbox(), &position);
        arb_board_from(&board, &state, &position);
        arb_move_list list;
        arb_legal_moves(&mailbox, &list);
        for (int ply = 0; ply < 150 && list.count > 0; ply++) {
            const arb_move move = list.moves[random_below(&random, (int)list.count)];
            arb_board_load(&board, &state);
            cr_assert_eq(arb_count(&state, 1), list.count);
            Board next;
            arb_board_play(&board, &state, move, &next);
            arb_play(&mailbox, move, &mailbox);
            arb_store(&mailbox, &position);
            arb_board_from(&expected, &state, &position);
            cr_assert(board_equal(&next, &expected), "game %d, ply %d", game, ply);
            board = next;
            arb_legal_moves(&mailbox, &list);
        }
    }
}

static arb_position crowded_position(Random *random) {
    arb_position position;
    do {
        position = arb_empty_position();
        for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++) {
            put_anywhere(random, &position, color, ARB_KING);
            for (int count = random_below(random, 20); count > 0; count--)
                put_anywhere(random, &position, color, random_between(random, ARB_PAWN, ARB_QUEEN));
        }
    } while (!arb_validate(&position, NULL));
    return position;
}

/* The tightest confines that hold a mate: each piece on its own square. */
static void confine_to(const Board *mate, Confines *confines) {
    *confines = (Confines){0};
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        for (arb_piece_type type = ARB_KING; type >= ARB_PAWN; type--)
            for (Squares rest = board_pieces(mate, color, type); rest; rest &= rest - 1)
                confines->units[color][confines->unit_count[color]++] =
                    (Unit){type, lowest(rest), lowest(rest)};
}

Test(winnable_proof, every_real_mate_fits_with_its_pins_and_double_checks) {
    int mates = 0;
    for (int round = 0; round < 5 * PROOF_ROUNDS; round++) {
        Random random = random_stream(4, round);
        const arb_position position = crowded_position(&random);
        Board board, next;
        arb_state state, after;
        arb_move_list list;
        arb_board_from(&board, &state, &position);
        arb_legal_moves(&state, &list);
        for (size_t index = 0; index < list.count; index++) {
            arb_play(&state, list.moves[index], &after);
            if (!arb_in_check(&after) || arb_count(&after, 1) > 0)
                continue;
            mates++;
            Confines confines;
            arb_board_play(&board, &state, list.moves[index], &next);
            confine_to(&next, &confines);
            if (!arb_mate_fits(&confines, ARB_WHITE) || arb_lacks_material(&next, ARB_WHITE))
                cr_assert_fail("round %d, move %zu", round, index);
        }
    }
    cr_assert_gt(mates, PROOF_ROUNDS / 10);
}

/* After ...Ka7-a8 the king reaches b6 only if it uncovers the check as it steps there. */
Test(winnable_proof, the_winning_king_comes_close_only_by_discovering_check) {
    enum { C5 = 34, B6 = 41, C6 = 42, A7 = 48 };
    arb_position position;
    cr_assert(arb_fen_read("kb6/8/1K6/8/4B3/8/8/8 b", ARB_STANDARD, &position, NULL, NULL));
    Board board;
    arb_state state;
    Confines confines;
    arb_board_from(&board, &state, &position);
    confine_to(&board, &confines);
    confines.turn = ARB_BLACK;
    confines.king_alone[ARB_BLACK] = true;
    confines.units[ARB_BLACK][0].reach |= only(A7);
    confines.units[ARB_WHITE][0].reach = only(B6) | only(C5);
    cr_assert_not(arb_mate_fits(&confines, ARB_WHITE));
    confines.units[ARB_WHITE][0].reach = only(B6) | only(C6);
    cr_assert(arb_mate_fits(&confines, ARB_WHITE));
}
