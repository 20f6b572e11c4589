#include "engine/notation/pattern.h"
#include "engine/tests/scatter.h"

#include <arbiter/fen.h>
#include <arbiter/uci.h>

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#define START ARB_START_FEN
#define CASTLES "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
#define PROMOTES "3r3k/4P3/8/8/8/8/8/K7 w - - 0 1"
#define PASSANT "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1"
#define SHUFFLED "4k3/8/8/8/8/8/8/R4KR1 w GA - 0 1"

static arb_state state_of(const char *fen, const arb_backend *backend) {
    arb_position position;
    arb_error error;
    cr_assert(arb_fen_read(fen, ARB_STANDARD, &position, NULL, &error), "%s", error.message);
    arb_state state;
    arb_load_valid(&state, backend, &position);
    return state;
}

static void assert_written(const char *fen, const char *uci, arb_language language, const char *san,
                           const char *lan) {
    const arb_state state = state_of(fen, arb_bitboard());
    arb_move move;
    char text[ARB_SAN_SIZE];
    cr_assert(arb_uci_read(&state, uci, &move, NULL), "%s", uci);
    cr_assert_str_eq(arb_san_write(&state, move, language, text), san);
    cr_assert_str_eq(arb_lan_write(&state, move, language, text), lan);
}

/* Every word of `texts` is the move `uci`, on both backends. */
static void assert_read(const char *fen, arb_language language, const char *texts,
                        const char *uci) {
    char words[300], text[ARB_UCI_SIZE];
    snprintf(words, sizeof words, "%s", texts);
    for (const char *word = strtok(words, "|"); word; word = strtok(NULL, "|"))
        for (int backend = 0; backend < 2; backend++) {
            const arb_state state = state_of(fen, backend ? arb_bitboard() : arb_mailbox());
            arb_move move;
            arb_error error;
            cr_assert(arb_move_read(&state, word, language, &move, &error), "%s", error.message);
            cr_assert_str_eq(arb_uci_write(move, true, text), uci, "%s gave %s", word, text);
        }
}

static void assert_refused(const char *fen, const char *text, arb_error_code code,
                           const char *why) {
    for (int backend = 0; backend < 2; backend++) {
        const arb_state state = state_of(fen, backend ? arb_bitboard() : arb_mailbox());
        arb_move move;
        arb_error error;
        cr_assert(!arb_move_read(&state, text, ARB_ENGLISH, &move, &error), "%s was read", text);
        cr_assert_eq(error.code, code, "%s", error.message);
        cr_assert(strstr(error.message, text) && strstr(error.message, why), "%s", error.message);
    }
}

static void assert_illegal(const char *fen, const char *text, const char *why) {
    assert_refused(fen, text, ARB_ERROR_ILLEGAL_MOVE, why);
}

Test(san, writes_each_kind_of_move) {
    assert_written(START, "e2e4", ARB_ENGLISH, "e4", "e2-e4");
    assert_written(PASSANT, "e5d6", ARB_ENGLISH, "exd6", "e5xd6");
    assert_written(CASTLES, "e1g1", ARB_ENGLISH, "O-O", "O-O");
    assert_written(CASTLES, "e1c1", ARB_ENGLISH, "O-O-O", "O-O-O");
    assert_written(CASTLES, "a1a8", ARB_ENGLISH, "Rxa8+", "Ra1xa8+");
    assert_written(SHUFFLED, "f1g1", ARB_ENGLISH, "O-O", "O-O");
    assert_written(PROMOTES, "e7d8q", ARB_ENGLISH, "exd8=Q+", "e7xd8=Q+");
    assert_written("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "a1a8", ARB_ENGLISH, "Ra8#", "Ra1-a8#");
    assert_written("7k/8/5Q2/8/8/8/8/K7 b - -", "h8g8", ARB_ENGLISH, "Kg8", "Kh8-g8");
}

Test(san, a_check_whose_only_answer_mates_is_no_mate) {
    assert_written("6rk/r5pp/8/6N1/8/8/4P1P1/4RKR1 w - -", "g5f7", ARB_ENGLISH, "Nf7+", "Ng5-f7+");
}

Test(san, castling_in_coordinates_starts_on_the_kings_square_and_promotes_nothing) {
    static const char *const words[] = {"d1g1", "e2g1", "e1g1q", "e1h1q"};
    const arb_state state = state_of(CASTLES, arb_bitboard());
    arb_move move;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        cr_assert(!arb_move_read(&state, words[i], ARB_ENGLISH, &move, NULL), "%s", words[i]);
}

Test(san, disambiguates_by_file_then_rank_then_both) {
    const char *fen = "8/7k/8/8/Q2Q4/8/8/Q3K3 w - -";
    assert_written(fen, "d4d1", ARB_ENGLISH, "Qdd1", "Qd4-d1");
    assert_written(fen, "a1d1", ARB_ENGLISH, "Q1d1", "Qa1-d1");
    assert_written(fen, "a4d1", ARB_ENGLISH, "Qa4d1", "Qa4-d1");
    assert_written("7k/8/8/b7/8/8/3N4/4K1N1 w - -", "g1f3", ARB_ENGLISH, "Nf3", "Ng1-f3");
}

Test(san, has_piece_letters_in_each_language) {
    assert_written(CASTLES, "e1e2", ARB_FRENCH, "Re2", "Re1-e2");
    assert_written(START, "g1f3", ARB_GERMAN, "Sf3", "Sg1-f3");
    assert_written(PROMOTES, "e7e8b", ARB_SPANISH, "e8=A", "e7-e8=A");
    assert_written(START, "g1f3", ARB_FIGURINES, "♘f3", "♘g1-f3");
    assert_read(CASTLES, ARB_FRENCH, "Rd1|♔d1", "e1d1");
    assert_read(CASTLES, ARB_ENGLISH, "Rd1|♜d1|♖\uFE0Ed1", "a1d1");
    assert_read(PROMOTES, ARB_FRENCH, "e7e8r|e8=T|e8t", "e7e8r");
    cr_assert_eq(arb_move_languages("Cf3"), 1 << ARB_FRENCH | 1 << ARB_SPANISH);
    cr_assert_eq(arb_move_languages("Zf3"), 0);

    arb_language language;
    arb_error error;
    cr_assert(arb_language_named("DE", &language, NULL) && language == ARB_GERMAN);
    cr_assert_str_eq(arb_language_name(language), "German");
    cr_assert(!arb_language_named("xx", &language, &error) && strstr(error.message, "'xx'"));
}

Test(san, reads_what_people_write) {
    assert_read(START, ARB_ENGLISH, "e4|e2e4|e2-e4|e2–e4|E2E4|E2-E4|Pe4|e4!?", "e2e4");
    assert_read(START, ARB_ENGLISH, "Nf3|nf3|Ngf3|N1f3|Ng1f3|Ng1-f3|g1f3|Nf3+|N-f3", "g1f3");
    assert_read(PASSANT, ARB_ENGLISH,
                "exd6|ed6|exd|ed|e:d6|e×d6|exd6e.p.|exd6 e.p.|exd6ep|xd6|eXd6|ed6:", "e5d6");
    assert_read(CASTLES, ARB_ENGLISH, "O-O|0-0|o-o|OO|O–O|0-0+|e1g1|e1h1|Ke1-g1", "e1h1");
    assert_read(CASTLES, ARB_ENGLISH, "O-O-O|0-0-0|e1c1|e1a1", "e1a1");
    assert_read(SHUFFLED, ARB_ENGLISH, "O-O|f1g1", "f1g1");
    assert_read(PROMOTES, ARB_ENGLISH, "e8=Q|e8Q|e8q|e8(Q)|e8/Q|e7e8q|e7e8Q|e8=♕+", "e7e8q");
    assert_read(PROMOTES, ARB_ENGLISH, "e7e8b|e8B", "e7e8b");
    assert_read(PROMOTES, ARB_ENGLISH, "e7d8n|exd8=N", "e7d8n");
    assert_read("4k3/8/8/8/8/2p5/1P1B4/4K3 w - -", ARB_ENGLISH, "bxc3", "b2c3");
}

Test(san, refuses_what_is_no_move) {
    static const char *const words[] = {
        "",    "e",    "e9",  "i4",  "N",   "Nf", "Zf3",      "O",   "O-O-O-O", "e4x",  "E4",
        "2e4", "e8(Q", "e8=", "Nxf", "exh", "x",  "\xE2\x99", "♠f3", "⚀f3",     "O-Ox", "Ne2g"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        assert_refused(START, words[i], ARB_ERROR_SYNTAX, "not a move");
    assert_refused(START, "Sf3", ARB_ERROR_SYNTAX, "no piece in English");
    assert_refused("4k3/8/8/8/8/8/4K3/R6R w - -", "Rd1", ARB_ERROR_AMBIGUOUS_MOVE, "Rad1 and Rhd1");
}

Test(san, says_which_law_a_move_breaks) {
    assert_illegal(START, "e7e5", "White is to move, and has no piece on e7 (FIDE 1.2)");
    assert_illegal(START, "e4e5", "no piece on e4");
    assert_illegal(START, "Ke2", "a white pawn stands on e2 (FIDE 3.1)");
    assert_illegal(START, "Ke3", "no white king can move to e3 (FIDE 3.8.1)");
    assert_illegal(START, "Nbf3", "no white knight from there can move to f3 (FIDE 3.6)");
    assert_illegal(START, "Bc4", "the bishop's way to c4 is blocked (FIDE 3.5)");
    assert_illegal(START, "Bc3", "3.2");
    assert_illegal(START, "Rc3", "3.3");
    assert_illegal(START, "e5", "3.7");
    assert_illegal(START, "exd3", "nothing to capture on d3 (FIDE 3.7.3)");
    assert_illegal(START, "exd", "no white pawn can make that capture");
    assert_illegal(START, "e4=Q", "only a pawn that reaches the last rank");
    assert_illegal(CASTLES, "Qd4", "no white queen");
    assert_illegal(PASSANT, "d6", "no white pawn can move to d6");
    assert_illegal(PASSANT, "exd6=Q", "only a pawn that reaches the last rank");
    assert_illegal(PROMOTES, "e8", "must become a queen, rook, bishop or knight (FIDE 3.7.3.3)");
    assert_illegal(PROMOTES, "e8=K", "3.7.3.3");
    assert_illegal("4k3/4p3/4N3/8/8/8/8/4K3 b - -", "e5", "blocked (FIDE 3.7.1)");
    assert_illegal("4k3/4p3/4N3/8/8/8/8/4K3 b - -", "e6", "blocked (FIDE 3.7.1)");
    assert_illegal("4k3/8/8/3pP3/8/8/8/4K3 w - -", "exd6", "3.7.3.2");
    assert_illegal("8/8/8/K2pP2r/8/8/8/4k3 w - d6", "exd6",
                   "put the white king in check (FIDE 3.9.2)");
    assert_illegal("4r2k/8/8/8/8/8/8/1N2K3 w - -", "Nc3", "leave the white king in check");
    assert_illegal("3r3k/8/8/8/8/8/8/4K3 w - -", "Kd1", "3.9.2");
    assert_illegal("4r2k/8/8/8/8/8/4R3/4K3 w - -", "Ra2", "3.9.2");
    assert_illegal("R5k1/5ppp/8/8/8/8/8/4K3 b - -", "h6", "checkmate (FIDE 5.1.1)");
    assert_illegal("7k/5Q2/8/8/8/8/8/K7 b - -", "Kh7", "stalemate (FIDE 5.2.1)");
}

Test(san, says_why_castling_is_illegal) {
    assert_illegal("4k3/8/8/8/8/8/8/R3K2R w Q -", "O-O",
                   "no right to castle kingside (FIDE 3.8.2.1)");
    assert_illegal("r3k3/8/8/8/8/8/8/4K3 b - -", "e8c8", "Black has no right to castle queenside");
    assert_illegal("4r1k1/8/8/8/8/8/8/4K2R w K -", "e1h1", "out of check (FIDE 3.8.2.2)");
    assert_illegal("5rk1/8/8/8/8/8/8/4K2R w K -", "e1g1", "attacked square (FIDE 3.8.2.2)");
    assert_illegal(START, "O-O", "the piece on f1 is in the way (FIDE 3.8.2.2)");
    assert_illegal("4k3/8/8/8/8/8/8/RK1N4 w A -", "O-O-O", "the piece on d1");
    assert_illegal(CASTLES, "Kh1", "3.1");
    assert_illegal(CASTLES, "Ke1h1", "3.1");
    assert_illegal(CASTLES, "Kg1", "3.8.1");
    assert_illegal(CASTLES, "e1b1", "3.8.1");
    assert_illegal(CASTLES, "e1g2", "3.8.1");
    assert_illegal(CASTLES, "e1g1q", "3.8.1");
    assert_illegal(SHUFFLED, "f1c1", "3.8.1");
}

Test(san, every_move_reads_back_and_both_backends_write_it_alike) {
    Random random = {7};
    for (int round = 0; round < 150; round++) {
        const arb_position position = scatter(&random);
        const arb_language language = round % ARB_LANGUAGE_COUNT;
        arb_state fast, plain;
        arb_load_valid(&fast, arb_bitboard(), &position);
        arb_load_valid(&plain, arb_mailbox(), &position);
        arb_move_list legal;
        arb_legal_moves(&plain, &legal);
        for (size_t i = 0; i < legal.count; i++) {
            char texts[3][ARB_SAN_SIZE], other[ARB_SAN_SIZE];
            arb_san_write(&fast, legal.moves[i], language, texts[0]);
            arb_lan_write(&fast, legal.moves[i], language, texts[1]);
            arb_uci_write(legal.moves[i], true, texts[2]);
            bool ok = strcmp(texts[0], arb_san_write(&plain, legal.moves[i], language, other)) == 0;
            for (int form = 0; form < 3; form++) {
                arb_move read;
                ok &= arb_move_read(&fast, texts[form], language, &read, NULL) &&
                      read == legal.moves[i];
            }
            if (!ok)
                cr_assert_fail("%s in %s", other,
                               arb_fen_write(&position, (char[ARB_FEN_SIZE]){0}));
        }
    }
}

/* The quick way to a square's moves is rule code of its own, so it is held to the mailbox. */
Test(san, the_moves_to_each_square_are_the_legal_moves_but_castling) {
    Random random = {11};
    for (int round = 0; round < 3000; round++) {
        const arb_position position = scatter(&random);
        arb_state state;
        arb_load_valid(&state, arb_mailbox(), &position);
        arb_move_list legal, arrivals;
        arb_legal_moves(&state, &legal);
        for (size_t path = 0; arb_bitboard_path(path); path++) {
            static int8_t due[1 << 15];
            size_t left = 0;
            for (size_t i = 0; i < legal.count; i++)
                left += due[legal.moves[i]] = (int8_t)(arb_kind_of(legal.moves[i]) != ARB_CASTLING);
            arb_load_valid(&state, arb_bitboard_path(path), &position);
            bool ok = true;
            for (arb_square to = 0; to < 64; to++)
                for (arb_piece_type type = ARB_PAWN; type <= ARB_KING; type++) {
                    arb_moves_to(&state, type, to, &arrivals);
                    left -= arrivals.count;
                    for (size_t i = 0; i < arrivals.count; i++) {
                        const arb_move move = arrivals.moves[i];
                        ok &= due[move]-- == 1 && arb_move_to(move) == to &&
                              arb_type_of(position.board[arb_move_from(move)]) == type;
                    }
                }
            if (!ok || left != 0)
                cr_assert_fail("%s", arb_fen_write(&position, (char[ARB_FEN_SIZE]){0}));
        }
    }
}
