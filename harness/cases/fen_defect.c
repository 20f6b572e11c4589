#include "harness/cases/fen_defect.h"

#include "harness/rules/board.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

const DefectInfo *defect_info(FenDefect defect) {
    static const DefectInfo defects[DEFECT_COUNT] = {
#define DEFECT(name, id, gravity, words, example) {id, GRAVITY_##gravity, words, example},
#include "harness/cases/fen_defects.def"
#undef DEFECT
    };
    return &defects[defect];
}

FenText fen_text_split(const char *text) {
    FenText fen = {0};
    for (;; text++) {
        const size_t length = strcspn(text, fen.count < FEN_FIELDS ? " " : "");
        snprintf(fen.fields[fen.count++], ARB_FEN_SIZE, "%.*s", (int)length, text);
        text += length;
        if (!*text)
            return fen;
    }
}

bool fen_text_join(const FenText *fen, char text[ARB_FEN_SIZE]) {
    int length = 0;
    for (int i = 0; i < fen->count && length < ARB_FEN_SIZE; i++)
        length += snprintf(text + length, (size_t)(ARB_FEN_SIZE - length), "%s%s", i ? " " : "",
                           fen->fields[i]);
    return length < ARB_FEN_SIZE;
}

static bool is_made_of(const char *field, const char *letters) {
    return field[strspn(field, letters)] == '\0';
}

/* The table is in order of gravity. */
static FenDefect graver(FenDefect one, FenDefect other) {
    return one < other ? one : other;
}

static FenDefect board_defect(const char *board) {
    if (!is_made_of(board, "PNBRQKpnbrqk123456789/"))
        return DEFECT_PIECE_LETTER;
    FenDefect defect = DEFECT_NONE;
    int ranks = 0;
    for (int squares = 0; ranks == 0 || board[-1]; board++) {
        if (isdigit(board[0]) && isdigit(board[1]))
            defect = graver(defect, DEFECT_SPLIT_DIGITS);
        if (*board && *board != '/') {
            squares += isdigit(*board) ? *board - '0' : 1;
            continue;
        }
        if (squares != 8)
            defect = graver(defect, squares > 8 ? DEFECT_LONG_RANK : DEFECT_SHORT_RANK);
        ranks++;
        squares = 0;
    }
    return ranks == 8 ? defect : DEFECT_RANK_COUNT;
}

static FenDefect turn_defect(const char *turn) {
    return strlen(turn) == 1 && strchr("wb", *turn) ? DEFECT_NONE : DEFECT_TURN;
}

static FenDefect rights_defect(const char *rights) {
    static const char letters[] = "KQHGFEDCBAkqhgfedcba";
    if (strcmp(rights, "-") == 0)
        return DEFECT_NONE;
    if (!is_made_of(rights, letters))
        return DEFECT_RIGHTS_FIELD;
    FenDefect defect = DEFECT_NONE;
    for (; rights[1]; rights++) {
        if (strchr(rights + 1, *rights))
            return DEFECT_REPEATED_RIGHT;
        if (strchr(letters, rights[0]) > strchr(letters, rights[1]))
            defect = DEFECT_RIGHTS_ORDER;
    }
    return defect;
}

static FenDefect en_passant_defect(const char *field) {
    const bool is_square =
        strlen(field) == 2 && strchr("abcdefgh", field[0]) && strchr("12345678", field[1]);
    return is_square || strcmp(field, "-") == 0 ? DEFECT_NONE : DEFECT_EN_PASSANT_FIELD;
}

static FenDefect clock_defect(const char *field) {
    return is_made_of(field, "0123456789") ? DEFECT_NONE : DEFECT_COUNTER;
}

static FenDefect move_number_defect(const char *field) {
    return is_made_of(field, "0") ? DEFECT_MOVE_ZERO : clock_defect(field);
}

static FenDefect form_defect(const FenText *fen) {
    static FenDefect (*const tests[FEN_FIELDS])(const char *) = {board_defect,  turn_defect,
                                                                 rights_defect, en_passant_defect,
                                                                 clock_defect,  move_number_defect};
    FenDefect defect = fen->count > FEN_FIELDS ? DEFECT_EXTRA_FIELD : DEFECT_NONE;
    for (int i = 0; i < fen->count && i < FEN_FIELDS; i++) {
        if (!*fen->fields[i]) /* what follows may have moved up, so it is not looked at */
            return graver(defect, DEFECT_EMPTY_FIELD);
        defect = graver(defect, tests[i](fen->fields[i]));
    }
    return defect;
}

FenDefect fen_form_defect(const char *text) {
    const FenText fen = fen_text_split(text);
    return form_defect(&fen);
}

static FenDefect stray_right(const arb_position *position) {
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        if (has_rights(position, color) &&
            arb_king_square(position, color) != home_square(color, 4))
            return DEFECT_RIGHT_WITHOUT_KING;
    return DEFECT_RIGHT_WITHOUT_ROOK;
}

static FenDefect stray_en_passant(const arb_position *position) {
    const arb_color mover = arb_opponent(arb_turn(position));
    if (rank_for(mover, position->en_passant) != 3)
        return DEFECT_EN_PASSANT_RANK;
    const arb_square pawn = square_offset(position->en_passant, 0, pawn_advance(mover));
    return piece_is_on(position, pawn, mover, ARB_PAWN) ? DEFECT_EN_PASSANT_BLOCKED
                                                        : DEFECT_EN_PASSANT_PAWN;
}

static FenDefect position_defect(const arb_position *position) {
    arb_error error;
    if (arb_validate(position, &error))
        return DEFECT_NONE;
    switch (error.code) {
    case ARB_ERROR_KING_COUNT:
        return arb_king_square(position, ARB_WHITE) == ARB_NO_SQUARE ||
                       arb_king_square(position, ARB_BLACK) == ARB_NO_SQUARE
                   ? DEFECT_NO_KING
                   : DEFECT_TWO_KINGS;
    case ARB_ERROR_PAWN_RANK:
        return DEFECT_PAWN_RANK;
    case ARB_ERROR_OPPONENT_IN_CHECK:
        return DEFECT_OPPONENT_IN_CHECK;
    case ARB_ERROR_CASTLING_RIGHT:
        return stray_right(position);
    case ARB_ERROR_EN_PASSANT:
        return stray_en_passant(position);
    default:
        return DEFECT_COUNTER;
    }
}

FenDefect fen_defect(const char *text, arb_position *position) {
    static const FenDefect by_count[] = {
        DEFECT_NONE,        DEFECT_BOARD_ONLY,     DEFECT_TWO_FIELDS, DEFECT_THREE_FIELDS,
        DEFECT_NO_COUNTERS, DEFECT_NO_MOVE_NUMBER, DEFECT_NONE,       DEFECT_NONE};
    const FenText fen = fen_text_split(text);
    const FenDefect defect = graver(form_defect(&fen), by_count[fen.count]);
    if (defect != DEFECT_NONE && defect_info(defect)->gravity != GRAVITY_LOOSE)
        return defect;
    arb_error error;
    if (!arb_fen_parse(text, ARB_STANDARD, position, NULL, &error))
        return error.code == ARB_ERROR_COUNTER ? DEFECT_COUNTER : DEFECT_REPEATED_RIGHT;
    return graver(defect, position_defect(position));
}
