/* FEN, and valid and invalid positions. */
#include <arbiter/fen.h>
#include <arbiter/position.h>
#include <arbiter/uci.h>

#include <criterion/criterion.h>
#include <string.h>

static arb_position read_as(const char *fen, arb_variant variant) {
    arb_position position;
    arb_error error;
    cr_assert(arb_fen_read(fen, variant, &position, NULL, &error), "%s: %s", fen, error.message);
    return position;
}

static void assert_reads(const char *fen, arb_variant variant, const char *expected) {
    const arb_position position = read_as(fen, variant);
    char text[ARB_FEN_SIZE];
    cr_assert_str_eq(arb_fen_write_as(&position, ARB_EP_ALWAYS, ARB_RIGHTS_FILES, text), expected);
}

static void assert_refused(const char *fen, arb_error_code code, const char *word) {
    arb_position position;
    arb_error error;
    cr_assert(!arb_fen_read(fen, ARB_STANDARD, &position, NULL, &error), "%s", fen);
    cr_assert(error.code == code && strstr(error.message, word), "%s: %s", fen, error.message);
}

Test(fen, fields_after_the_turn_may_be_missing) {
    assert_reads(" 4k3/8/8/8/8/8/8/4K2R\tB ", ARB_STANDARD, "4k3/8/8/8/8/8/8/4K2R b - - 0 1");
    assert_reads("4k3/8/8/8/8/8/8/4K2R w K", ARB_STANDARD, "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    assert_reads("4k3/8/8/8/8/8/8/4K2R w K - 7", ARB_STANDARD, "4k3/8/8/8/8/8/8/4K2R w K - 7 1");
    assert_reads("4k3/8/8/8/8/8/8/4K2R w K- - - 0\r\n", ARB_STANDARD,
                 "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    assert_reads("4k3/8/8/4p3/8/8/8/4K3 w - E6", ARB_STANDARD, "4k3/8/8/4p3/8/8/8/4K3 w - e6 0 1");
}

Test(fen, says_where_it_ended) {
    arb_position position;
    const char *rest;
    cr_assert(
        arb_fen_read("4k3/8/8/8/8/8/8/4K3 w - - bm Kd1;", ARB_STANDARD, &position, &rest, NULL));
    cr_assert_str_eq(rest, " bm Kd1;");
    cr_assert(arb_fen_read("4k3/8/8/8/8/8/8/4K3 w - -,5,25", ARB_STANDARD, &position, &rest, NULL));
    cr_assert_str_eq(rest, ",5,25");
}

Test(fen, kqkq_means_the_outermost_rooks_in_chess960) {
    static const char fen[] = "1r1k1rr1/8/8/8/8/8/8/RR2K1R1 w KQkq - 0 9";
    assert_reads(fen, ARB_CHESS960, "1r1k1rr1/8/8/8/8/8/8/RR2K1R1 w GAgb - 0 9");
    assert_reads(fen, ARB_INFER_CHESS960, "1r1k1rr1/8/8/8/8/8/8/RR2K1R1 w GAgb - 0 9");
    assert_reads("r2k4/8/8/8/8/8/8/4K3 w q -", ARB_INFER_CHESS960,
                 "r2k4/8/8/8/8/8/8/4K3 w a - 0 1");
    assert_reads(ARB_START_FEN, ARB_INFER_CHESS960, ARB_START_FEN);
    const arb_position inner = read_as("1r1k1rr1/8/8/8/8/8/8/RR2K1R1 w GBfb - 0 9", ARB_STANDARD);
    char text[ARB_FEN_SIZE];
    cr_assert_str_eq(arb_fen_write(&inner, text), "1r1k1rr1/8/8/8/8/8/8/RR2K1R1 w KBfq - 0 9");
}

Test(fen, the_en_passant_field_follows_the_style) {
    static const struct {
        const char *fen;
        int shown_from; /* the first style that writes it */
    } cases[] = {{"7k/8/8/Pp6/8/8/8/7K w - b6", ARB_EP_LEGAL},
                 {"7k/8/8/8/Pp6/8/8/7K b - a3", ARB_EP_LEGAL},
                 {"7k/8/8/KPp4r/8/8/8/8 w - c6", ARB_EP_ADJACENT},
                 {"7k/8/8/P6p/8/8/8/K7 w - h6", ARB_EP_ALWAYS},
                 /* A pawn across the edge of the board is not beside. */
                 {"7k/8/P7/7p/8/8/8/K7 w - h6", ARB_EP_ALWAYS},
                 {"7k/8/8/p7/7P/8/8/K7 w - a6", ARB_EP_ALWAYS}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const arb_position position = read_as(cases[i].fen, ARB_STANDARD);
        for (int style = ARB_EP_LEGAL; style <= ARB_EP_ALWAYS; style++)
            cr_assert_eq(arb_en_passant_shown(&position, (arb_ep_style)style) != ARB_NO_SQUARE,
                         style >= cases[i].shown_from);
    }
}

Test(fen, broken_text_is_refused_by_cause) {
    assert_refused("", ARB_ERROR_SYNTAX, "empty");
    assert_refused("hello", ARB_ERROR_SYNTAX, "1 rank,");
    assert_refused("4k3/8/8/8/8/8/4K3 w", ARB_ERROR_SYNTAX, "7 ranks");
    assert_refused("4k3/8/8/8/8/8/8/4K3P w", ARB_ERROR_SYNTAX, "rank 1 of the FEN has 9");
    assert_refused("4k3/9/8/8/8/8/8/4K3 w", ARB_ERROR_SYNTAX, "'9' in rank 7");
    assert_refused("4k3/08/8/8/8/8/8/4K3 w", ARB_ERROR_SYNTAX, "'0' in rank 7");
    assert_refused("4k3/8/8/8/8/8/8/4K3 w - - 10000000000 1", ARB_ERROR_COUNTER, "clock");
    assert_refused("4k3/8/8/8/8/8/8/4K3", ARB_ERROR_SYNTAX, "side to move");
    assert_refused("4k3/8/8/8/8/8/8/4K3 x", ARB_ERROR_SYNTAX, "side to move");
    assert_refused("4k3/8/8/8/8/8/8/4K3 w Z", ARB_ERROR_SYNTAX, "castling");
    assert_refused("4k3/8/8/8/8/8/8/4K3 w - e9", ARB_ERROR_SYNTAX, "en passant");
    assert_refused("4k3/8/8/8/8/8/8/4K3 w - z6", ARB_ERROR_SYNTAX, "en passant");
    assert_refused("4k3/8/8/8/8/8/8/4K3 w - - -1 1", ARB_ERROR_COUNTER, "clock");
    assert_refused("4k3/8/8/8/8/8/8/4K3 w - - 0 99999999999999999999999", ARB_ERROR_COUNTER,
                   "move number");
    assert_refused("4k3/8/8/8/8/8/8/4K3 w - - 0 1 7", ARB_ERROR_SYNTAX, "unexpected '7'");
    assert_refused("4k3/8/8/8/8/8/8/4K3[Qp] w - - 0 1", ARB_ERROR_VARIANT, "crazyhouse");
    assert_refused("4k3/8/8/8/8/8/8/Q~3K3 w - - 0 1", ARB_ERROR_VARIANT, "crazyhouse");
    assert_refused("4k3/8/8/8/8/8/8/4K3 w - - 3+3 0 1", ARB_ERROR_VARIANT, "three-check");
}

Test(position, invalid_ones_are_refused_by_cause) {
    assert_refused("8/8/8/8/8/8/8/4K3 w", ARB_ERROR_KING_COUNT, "Black has no king");
    assert_refused("4k3/8/8/8/8/8/8/K3K3 w", ARB_ERROR_KING_COUNT, "White has 2 kings");
    assert_refused("P3k3/8/8/8/8/8/8/4K3 w", ARB_ERROR_PAWN_RANK, "a8");
    assert_refused("4k3/8/8/8/8/8/4P3/4K2p w", ARB_ERROR_PAWN_RANK, "h1");
    assert_refused("4k3/8/8/8/8/8/4R3/4K3 w", ARB_ERROR_OPPONENT_IN_CHECK, "black king");
    assert_refused("4k3/8/8/8/8/8/8/4K3 w K", ARB_ERROR_CASTLING_RIGHT, "rook on h1");
    assert_refused("1r2k3/8/8/8/8/8/8/4K3 w q", ARB_ERROR_CASTLING_RIGHT, "rook on a8");
    assert_refused("4k3/8/8/8/8/8/8/3K3R w K", ARB_ERROR_CASTLING_RIGHT, "king on e1");
    assert_refused("4k3/8/8/8/8/8/4K3/8 w K", ARB_ERROR_CASTLING_RIGHT, "king on e1");
    assert_refused("4k3/8/8/8/8/8/3K4/7R w H", ARB_ERROR_CASTLING_RIGHT, "king on rank 1");
    assert_refused("4k3/8/8/8/8/8/8/3K3R w G", ARB_ERROR_CASTLING_RIGHT, "rook on g1");
    assert_refused("4k3/8/8/8/8/8/8/3K2RR w GH", ARB_ERROR_CASTLING_RIGHT, "second");
    assert_refused("4k3/8/8/4p3/8/8/8/4K3 w - e3", ARB_ERROR_EN_PASSANT, "rank 6");
    assert_refused("4k3/8/8/8/8/8/8/4K3 b - e3", ARB_ERROR_EN_PASSANT, "pawn on e4");
    assert_refused("4k3/4p3/8/4p3/8/8/8/4K3 w - e6", ARB_ERROR_EN_PASSANT, "empty");
    assert_refused("4k3/8/4p3/4p3/8/8/8/4K3 w - e6", ARB_ERROR_EN_PASSANT, "empty");
}

Test(position, values_that_no_fen_can_give_are_refused) {
    for (int change = 0; change < 8; change++) {
        arb_position position = arb_chess960_position(518);
        position.board[20] = (arb_piece[8]){7, 8, 15}[change];
        position.turn = change == 3 ? 2 : 0;
        position.halfmove_clock = change == 4 ? UINT32_MAX : 0;
        position.fullmove_number = change == 5 ? UINT32_MAX : 1;
        position.castling[ARB_WHITE][ARB_KINGSIDE] = change == 6 ? 200 : change == 7 ? 0 : 7;
        arb_state state;
        cr_assert(!arb_load(&state, arb_bitboard(), &position, NULL), "change %d", change);
    }
}

Test(position, a_king_is_found_on_every_square) {
    for (arb_square square = 0; square < 64; square++) {
        arb_position position = arb_empty_position();
        position.board[square] = arb_piece_of(ARB_BLACK, ARB_KING);
        cr_assert_eq(arb_king_square(&position, ARB_BLACK), square);
        cr_assert_eq(arb_king_square(&position, ARB_WHITE), ARB_NO_SQUARE);
    }
}

Test(position, a_right_needs_its_rook_on_the_home_rank_and_in_standard_chess_in_the_corner) {
    arb_position position = read_as("4k3/8/8/8/8/8/7R/4K1RR w K -", ARB_STANDARD);
    position.castling[ARB_WHITE][ARB_KINGSIDE] = arb_square_at(6, 0);
    cr_assert(!arb_validate(&position, NULL));
    position.chess960 = true;
    cr_assert(arb_validate(&position, NULL));
    position.castling[ARB_WHITE][ARB_KINGSIDE] = arb_square_at(7, 1);
    cr_assert(!arb_validate(&position, NULL));
}

Test(position, chess960_numbers_are_scharnagls) {
    char text[ARB_FEN_SIZE];
    arb_position position = arb_chess960_position(518);
    cr_assert_str_eq(arb_fen_write(&position, text), ARB_START_FEN);
    /* The light bishop changes fastest, then the dark one, the queen, and the knights' ten ways. */
    static const struct {
        unsigned number;
        const char *rank;
    } known[] = {{0, "bbqnnrkr"},   {1, "bqnbnrkr"},   {4, "qbbnnrkr"},   {16, "bbnqnrkr"},
                 {96, "bbqnrnkr"},  {192, "bbqnrknr"}, {288, "bbqnrkrn"}, {384, "bbqrnnkr"},
                 {480, "bbqrnknr"}, {576, "bbqrnkrn"}, {672, "bbqrknnr"}, {768, "bbqrknrn"},
                 {864, "bbqrkrnn"}, {959, "rkrnnqbb"}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        position = arb_chess960_position(known[i].number);
        cr_assert_eq(strncmp(arb_fen_write(&position, text), known[i].rank, 8), 0, "%s", text);
        cr_assert_eq(text[8], '/', "%s", text);
    }
    for (unsigned number = 0; number < 960; number++) {
        position = arb_chess960_position(number);
        cr_assert(arb_validate(&position, NULL));
    }
}
