#include "harness/cases/generate/fen_text.h"

#include "harness/rules/board.h"
#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PICK(random, table) (table)[random_below(random, (int)COUNT_OF(table))]

enum { TRIES = 24 };

static void set_field(FenText *fen, int field, const char *text) {
    snprintf(fen->fields[field], ARB_FEN_SIZE, "%s", text);
}

/* Replaces `length` letters at `index`. */
static void splice(char field[ARB_FEN_SIZE], size_t index, size_t length, const char *insert) {
    char *spliced = format_string("%.*s%s%s", (int)index, field, insert, field + index + length);
    snprintf(field, ARB_FEN_SIZE, "%s", spliced);
    free(spliced);
}

static void set_board(FenText *fen, const arb_position *position) {
    char text[ARB_FEN_SIZE];
    arb_position board = arb_empty_position();
    memcpy(board.board, position->board, sizeof board.board);
    arb_fen_write_as(&board, ARB_EP_ALWAYS, ARB_RIGHTS_XFEN, text);
    text[strcspn(text, " ")] = '\0';
    set_field(fen, FEN_BOARD, text);
}

/* Each spoils one field. Which defect comes of it is left to fen_defect. */
typedef void Spoiler(FenText *fen, arb_position *position, Random *random);

static void mistype_board(FenText *fen, arb_position *position, Random *random) {
    static const char *const slips[] = {"", "", "1", "N", "p", "9", "8/", "/8", "X", "0", "-", "/"};
    (void)position;
    char *board = fen->fields[FEN_BOARD];
    /* Readers often check a rank only at the slash after it, which the last one lacks. */
    const size_t length = strlen(board), reach = random_one_in(random, 3) ? 2 : length + 1;
    const size_t index = length - (size_t)random_below(random, (int)reach);
    const char digit = board[index];
    if (digit >= '2' && digit <= '8' && random_one_in(random, 2))
        splice(board, index, 1, (char[]){(char)(digit - 1), '1', '\0'});
    else if (digit == '/' && random_one_in(random, 2))
        splice(board, index, 1 + strcspn(board + index + 1, "/"), "");
    else
        splice(board, index, index < length && random_one_in(random, 2), PICK(random, slips));
}

static void add_piece(FenText *fen, arb_position *position, Random *random) {
    const arb_color color = (arb_color)random_below(random, 2);
    const arb_piece_type type = (arb_piece_type)random_between(random, ARB_PAWN, ARB_KING);
    const int rank = type == ARB_PAWN ? 7 * random_below(random, 2) : random_below(random, 8);
    position->board[arb_square_at(random_below(random, 8), rank)] = arb_piece_of(color, type);
    set_board(fen, position);
}

/* Off the board, or beside the other king. */
static void move_king(FenText *fen, arb_position *position, Random *random) {
    const arb_color color = (arb_color)random_below(random, 2);
    const arb_square beside = square_step(arb_king_square(position, arb_opponent(color)),
                                          random_below(random, DIRECTIONS));
    position->board[arb_king_square(position, color)] = ARB_NO_PIECE;
    if (beside != ARB_NO_SQUARE && random_one_in(random, 2))
        position->board[beside] = arb_piece_of(color, ARB_KING);
    set_board(fen, position);
}

/* By any kind of piece, pawns too. */
static void attack_waiting_king(FenText *fen, arb_position *position, Random *random) {
    const arb_color us = arb_turn(position);
    const arb_square king = arb_king_square(position, arb_opponent(us));
    const arb_square square =
        square_offset(king, random_between(random, -2, 2), random_between(random, -2, 2));
    if (square != ARB_NO_SQUARE && !position->board[square])
        position->board[square] =
            arb_piece_of(us, (arb_piece_type)random_between(random, ARB_PAWN, ARB_QUEEN));
    set_board(fen, position);
}

/* With half of what it needs: the king at or near home, or something in the corner. */
static void add_right(FenText *fen, arb_position *position, Random *random) {
    const int right = random_below(random, 4);
    const arb_color color = (arb_color)(right / 2);
    const arb_square home =
        home_square(color, random_one_in(random, 2) ? 4 : random_between(random, 1, 6));
    const arb_square corner = home_square(color, right % 2 ? 0 : 7);
    const arb_piece in_corner[] = {ARB_NO_PIECE,
                                   arb_piece_of(color, ARB_ROOK),
                                   arb_piece_of(color, ARB_ROOK),
                                   arb_piece_of(color, ARB_ROOK),
                                   arb_piece_of(arb_opponent(color), ARB_ROOK),
                                   arb_piece_of(color, ARB_BISHOP)};
    if (!position->board[home] && !random_one_in(random, 3)) {
        position->board[arb_king_square(position, color)] = ARB_NO_PIECE;
        position->board[home] = arb_piece_of(color, ARB_KING);
    }
    if (type_on(position, corner) != ARB_KING)
        position->board[corner] = PICK(random, in_corner);
    set_board(fen, position);
    set_field(fen, FEN_RIGHTS, (char[]){"KQkq"[right], '\0'});
}

static void shuffle_rights(FenText *fen, arb_position *position, Random *random) {
    (void)position;
    char *rights = fen->fields[FEN_RIGHTS];
    const char first[] = {*rights, '\0'};
    splice(rights, strlen(rights), 0, first);
    splice(rights, 0, (size_t)random_below(random, 2), "");
}

/* With all but one of what it needs, or a second lack would hide that the first goes unseen. */
static void add_en_passant(FenText *fen, arb_position *position, Random *random) {
    enum { LACKS_RANK, LACKS_PAWN, LACKS_PATH, LACKS };
    const int lack = random_below(random, LACKS);
    const arb_color us = arb_turn(position), them = arb_opponent(us);
    const int rank = lack == LACKS_RANK ? random_below(random, 8) : us == ARB_WHITE ? 5 : 2;
    const arb_square square = arb_square_at(random_below(random, 8), rank);
    const arb_square pawn = square_offset(square, 0, pawn_advance(them));
    const struct {
        bool is_put;
        arb_square square;
        arb_piece piece;
    } company[] = {
        {lack != LACKS_PAWN || random_one_in(random, 3), pawn,
         arb_piece_of(them, lack == LACKS_PAWN ? ARB_KNIGHT : ARB_PAWN)},
        {!random_one_in(random, 3), square_offset(pawn, 1, 0), arb_piece_of(us, ARB_PAWN)},
        {lack == LACKS_PATH, square_offset(square, 0, random_below(random, 2) * pawn_advance(us)),
         arb_piece_of(them, ARB_KNIGHT)}};
    for (size_t i = 0; i < COUNT_OF(company); i++)
        if (company[i].is_put && company[i].square != ARB_NO_SQUARE &&
            !position->board[company[i].square])
            position->board[company[i].square] = company[i].piece;
    set_board(fen, position);
    set_field(fen, FEN_EN_PASSANT, square_name(square));
    set_field(fen, FEN_CLOCK, "0");
}

static void mistype_field(FenText *fen, arb_position *position, Random *random) {
    static const struct {
        int field;
        const char *text;
    } slips[] = {{FEN_TURN, "x"},        {FEN_TURN, "-"},         {FEN_TURN, "wb"},
                 {FEN_RIGHTS, "X"},      {FEN_RIGHTS, "K-"},      {FEN_RIGHTS, "--"},
                 {FEN_RIGHTS, "0"},      {FEN_EN_PASSANT, "e9"},  {FEN_EN_PASSANT, "i6"},
                 {FEN_EN_PASSANT, "e"},  {FEN_EN_PASSANT, "e66"}, {FEN_CLOCK, "-1"},
                 {FEN_CLOCK, "x"},       {FEN_CLOCK, "1.5"},      {FEN_CLOCK, "-"},
                 {FEN_MOVE_NUMBER, "0"}, {FEN_MOVE_NUMBER, "-1"}, {FEN_MOVE_NUMBER, "x"}};
    (void)position;
    const int slip = random_below(random, (int)COUNT_OF(slips));
    set_field(fen, slips[slip].field, slips[slip].text);
}

static void empty_field(FenText *fen, arb_position *position, Random *random) {
    (void)position;
    set_field(fen, random_below(random, FEN_FIELDS), "");
}

static void cut_or_extend(FenText *fen, arb_position *position, Random *random) {
    (void)position;
    set_field(fen, FEN_FIELDS, random_one_in(random, 2) ? "x" : "1");
    fen->count = random_between(random, 1, FEN_FIELDS + 1);
}

static Spoiler *spoiler_for(FenDefect defect) {
    static Spoiler *const spoilers[DEFECT_COUNT] = {
        [DEFECT_RANK_COUNT] = mistype_board,
        [DEFECT_LONG_RANK] = mistype_board,
        [DEFECT_SHORT_RANK] = mistype_board,
        [DEFECT_PIECE_LETTER] = mistype_board,
        [DEFECT_SPLIT_DIGITS] = mistype_board,
        [DEFECT_NO_KING] = move_king,
        [DEFECT_TWO_KINGS] = add_piece,
        [DEFECT_PAWN_RANK] = add_piece,
        [DEFECT_OPPONENT_IN_CHECK] = attack_waiting_king,
        [DEFECT_RIGHT_WITHOUT_ROOK] = add_right,
        [DEFECT_RIGHT_WITHOUT_KING] = add_right,
        [DEFECT_REPEATED_RIGHT] = shuffle_rights,
        [DEFECT_RIGHTS_ORDER] = shuffle_rights,
        [DEFECT_EN_PASSANT_RANK] = add_en_passant,
        [DEFECT_EN_PASSANT_PAWN] = add_en_passant,
        [DEFECT_EN_PASSANT_BLOCKED] = add_en_passant,
        [DEFECT_TURN] = mistype_field,
        [DEFECT_RIGHTS_FIELD] = mistype_field,
        [DEFECT_EN_PASSANT_FIELD] = mistype_field,
        [DEFECT_COUNTER] = mistype_field,
        [DEFECT_MOVE_ZERO] = mistype_field,
        [DEFECT_EMPTY_FIELD] = empty_field,
    };
    return spoilers[defect] ? spoilers[defect] : cut_or_extend;
}

/* The defects of the board and its rights come in many forms, and the others in few. */
static FenDefect pick_defect(Random *random) {
    for (;;) {
        const FenDefect defect = (FenDefect)random_below(random, DEFECT_COUNT);
        if (defect_info(defect)->gravity <= GRAVITY_STRAY || random_one_in(random, 3))
            return defect;
    }
}

void fen_spoil(const arb_position *position, Random *random, char text[ARB_FEN_SIZE]) {
    const FenDefect wanted = pick_defect(random);
    const bool kings_meet = wanted == DEFECT_OPPONENT_IN_CHECK && random_one_in(random, 4);
    Spoiler *const spoil = kings_meet ? move_king : spoiler_for(wanted);
    const FenText sound = fen_text_split(arb_fen_write(position, text));
    for (int try = 0; try < TRIES; try++) {
        FenText fen = sound;
        arb_position spoilt = *position;
        spoil(&fen, &spoilt, random);
        if (fen_text_join(&fen, text) && fen_defect(text, &spoilt) == wanted)
            return;
    }
    snprintf(text, ARB_FEN_SIZE, "%s", defect_info(wanted)->example);
}

/* Takes away the piece numbered `index`, and joins the empty squares around it. */
static bool remove_letter(char board[ARB_FEN_SIZE], size_t index) {
    size_t at = 0;
    while (board[at] && !(isalpha(board[at]) && index-- == 0))
        at++;
    if (!board[at])
        return false;
    const bool joins_left = at > 0 && isdigit(board[at - 1]), joins_right = isdigit(board[at + 1]);
    const int empty =
        1 + (joins_left ? board[at - 1] - '0' : 0) + (joins_right ? board[at + 1] - '0' : 0);
    if (empty <= 9)
        splice(board, at - joins_left, 1u + joins_left + joins_right,
               (char[]){(char)('0' + empty), '\0'});
    return true;
}

bool fen_simplify(const char *text, size_t index, char simpler[ARB_FEN_SIZE]) {
    static const char *const plain[] = {"-", "-", "0", "1"};
    FenText fen = fen_text_split(text);
    if (index < COUNT_OF(plain))
        set_field(&fen, FEN_RIGHTS + (int)index, plain[index]);
    else if (!remove_letter(fen.fields[FEN_BOARD], index - COUNT_OF(plain)))
        return false;
    return fen_text_join(&fen, simpler);
}
