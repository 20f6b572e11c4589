#include "engine/core/fail.h"
#include "engine/core/names.h"

#include <arbiter/fen.h>
#include <arbiter/position.h>

#include <string.h>

#define BLANKS " \t\r\n"

typedef struct {
    const char *text;
    int length;
} Field;

/* A field also ends where an EPD opcode or a spreadsheet's next cell begins. */
static Field peek_field(const char *cursor) {
    cursor += strspn(cursor, BLANKS);
    const size_t length = strcspn(cursor, BLANKS ";,|\"");
    return (Field){cursor, length < 100 ? (int)length : 100};
}

static bool is_made_of(Field field, const char *letters) {
    return field.length > 0 && strspn(field.text, letters) >= (size_t)field.length;
}

static bool is_dash(Field field) {
    return field.length == 1 && *field.text == '-';
}

static bool refuse_variant(const char *name, arb_error *error) {
    return ARB_FAIL(error, ARB_ERROR_VARIANT,
                    "this is a FEN of %s; only standard chess and Chess960 are supported", name);
}

static bool read_rank(Field field, int *index, int rank, arb_position *position, arb_error *error) {
    static const char letters[] = " PNBRQK  pnbrqk";
    int file = 0;
    for (; *index < field.length && field.text[*index] != '/'; ++*index) {
        const char letter = field.text[*index];
        const char *piece = strchr(letters, letter);
        if (letter >= '1' && letter <= '8') {
            file += letter - '0';
        } else if (piece) {
            if (file < 8)
                position->board[arb_square_at(file, rank)] = (arb_piece)(piece - letters);
            file++;
        } else if (letter == '[' || letter == '~') {
            return refuse_variant("crazyhouse", error);
        } else {
            return ARB_FAIL(error, ARB_ERROR_SYNTAX,
                            "'%c' in rank %d of the FEN is neither a piece nor a digit from 1 to 8",
                            letter, rank + 1);
        }
    }
    if (file != 8)
        return ARB_FAIL(error, ARB_ERROR_SYNTAX, "rank %d of the FEN has %d squares, not 8",
                        rank + 1, file);
    return true;
}

static bool read_board(Field field, arb_position *position, arb_error *error) {
    if (field.length == 0)
        return ARB_FAIL(error, ARB_ERROR_SYNTAX, "the FEN is empty");
    int ranks = 1;
    for (int i = 0; i < field.length; i++)
        ranks += field.text[i] == '/';
    if (ranks != 8)
        return ARB_FAIL(error, ARB_ERROR_SYNTAX, "the FEN's board '%.*s' has %d rank%s, not 8",
                        field.length, field.text, ranks, ranks == 1 ? "" : "s");
    for (int rank = 7, index = 0; rank >= 0; rank--, index++)
        if (!read_rank(field, &index, rank, position, error))
            return false;
    return true;
}

static bool read_turn(Field field, arb_position *position, arb_error *error) {
    if (field.length != 1 || !is_made_of(field, "wbWB"))
        return ARB_FAIL(error, ARB_ERROR_SYNTAX,
                        "the side to move must follow the board as 'w' or 'b', not '%.*s'",
                        field.length, field.text);
    position->turn = is_made_of(field, "wW") ? ARB_WHITE : ARB_BLACK;
    return true;
}

/* Without such a rook, the corner: validation then says what is missing. */
static arb_square outermost_rook(const arb_position *position, arb_color color, arb_wing wing) {
    const int rank = color == ARB_WHITE ? 0 : 7;
    const int corner = wing == ARB_KINGSIDE ? 7 : 0;
    for (int file = corner; file >= 0 && file < 8; file += corner ? -1 : 1) {
        const arb_piece piece = position->board[arb_square_at(file, rank)];
        if (piece == arb_piece_of(color, ARB_KING))
            break;
        if (piece == arb_piece_of(color, ARB_ROOK))
            return arb_square_at(file, rank);
    }
    return arb_square_at(corner, rank);
}

/* The letter that gave each right, by colour and wing. */
typedef struct {
    char of[2][2];
} Letters;

static bool read_right(char letter, arb_position *position, Letters *letters, arb_error *error) {
    const arb_color color = letter < 'a' ? ARB_WHITE : ARB_BLACK;
    const int small = color == ARB_WHITE ? letter - 'A' + 'a' : letter;
    arb_wing wing = small == 'k' ? ARB_KINGSIDE : ARB_QUEENSIDE;
    arb_square rook = outermost_rook(position, color, wing);
    if (small <= 'h') {
        rook = arb_square_at(small - 'a', color == ARB_WHITE ? 0 : 7);
        wing = small - 'a' > arb_file_of(arb_king_square(position, color)) ? ARB_KINGSIDE
                                                                           : ARB_QUEENSIDE;
        position->chess960 = true;
    }
    if (position->castling[color][wing] != ARB_NO_SQUARE)
        return ARB_FAIL(error, ARB_ERROR_CASTLING_RIGHT,
                        "castling right '%c' is %s's second on that wing", letter,
                        side_word(color));
    position->castling[color][wing] = rook;
    letters->of[color][wing] = letter;
    return true;
}

/* Whether a right has its king and rook in place, but not on the standard squares. */
static bool needs_chess960(const arb_position *position) {
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        for (arb_wing wing = ARB_QUEENSIDE; wing <= ARB_KINGSIDE; wing++) {
            const arb_square rook = position->castling[color][wing];
            if (rook != ARB_NO_SQUARE &&
                (arb_file_of(rook) % 7 != 0 || arb_file_of(arb_king_square(position, color)) != 4))
                return true;
        }
    return false;
}

static bool is_square(Field field) {
    return field.length == 2 && strchr("abcdefghABCDEFGH", field.text[0]) && field.text[1] >= '1' &&
           field.text[1] <= '8';
}

static bool read_counter(Field field, const char *name, uint32_t *counter, arb_error *error) {
    uint64_t value = 0;
    for (int i = 0; i < field.length && value <= ARB_MAX_COUNTER; i++)
        value = value * 10 + (uint64_t)(field.text[i] - '0');
    if (!is_made_of(field, "0123456789") || value > ARB_MAX_COUNTER)
        return ARB_FAIL(error, ARB_ERROR_COUNTER,
                        "the %s must be a number from 0 to %d, not '%.*s'", name, ARB_MAX_COUNTER,
                        field.length, field.text);
    *counter = (uint32_t)value;
    return true;
}

static bool read_counters(const char **cursor, arb_position *position, arb_error *error) {
    static const char *const names[2] = {"halfmove clock", "move number"};
    uint32_t *const counters[2] = {&position->halfmove_clock, &position->fullmove_number};
    for (int i = 0;; i++) {
        const Field field = peek_field(*cursor);
        if (is_made_of(field, "0123+") && memchr(field.text, '+', (size_t)field.length))
            return refuse_variant("three-check", error);
        if (i == 2 || field.length == 0 || !strchr("-0123456789", *field.text))
            break;
        if (!is_dash(field) && !read_counter(field, names[i], counters[i], error))
            return false;
        *cursor = field.text + field.length;
    }
    position->fullmove_number += position->fullmove_number == 0; /* many tools write "0 0" */
    return true;
}

/* The rights, the en passant square and the counters, as far as they are there. */
static bool read_tail(const char **cursor, arb_position *position, Letters *letters,
                      arb_error *error) {
    Field field = peek_field(*cursor);
    if (field.length == 0)
        return true;
    if (!is_made_of(field, "-KQkqABCDEFGHabcdefgh"))
        return ARB_FAIL(error, ARB_ERROR_SYNTAX,
                        "the castling rights must be '-', or of KQkq or file letters, not '%.*s'",
                        field.length, field.text);
    for (int i = 0; i < field.length; i++)
        if (field.text[i] != '-' && !read_right(field.text[i], position, letters, error))
            return false;
    *cursor = field.text + field.length;

    field = peek_field(*cursor);
    if (field.length == 0)
        return true;
    if (is_square(field))
        position->en_passant = arb_square_at((field.text[0] | 0x20) - 'a', field.text[1] - '1');
    else if (!is_dash(field))
        return ARB_FAIL(error, ARB_ERROR_SYNTAX,
                        "the en passant field must be '-' or a square, not '%.*s'", field.length,
                        field.text);
    *cursor = field.text + field.length;
    return read_counters(cursor, position, error);
}

static bool parse(const char *text, arb_variant variant, arb_position *position, Letters *letters,
                  const char **rest, arb_error *error) {
    *position = arb_empty_position();
    position->chess960 = variant == ARB_CHESS960;
    const Field board = peek_field(text);
    if (!read_board(board, position, error))
        return false;
    const Field turn = peek_field(board.text + board.length);
    const char *cursor = turn.text + turn.length;
    if (!read_turn(turn, position, error) || !read_tail(&cursor, position, letters, error))
        return false;
    position->chess960 |= variant == ARB_INFER_CHESS960 && needs_chess960(position);
    if (rest) {
        *rest = cursor;
        return true;
    }
    cursor += strspn(cursor, BLANKS);
    return *cursor == '\0' ||
           ARB_FAIL(error, ARB_ERROR_SYNTAX, "unexpected '%.40s' after the FEN", cursor);
}

bool arb_fen_parse(const char *text, arb_variant variant, arb_position *position, const char **rest,
                   arb_error *error) {
    return parse(text, variant, position, &(Letters){0}, rest, error);
}

/* Drops each right that is invalid on its own, and lists their letters. `first` says what is wrong
 * with the first, which it calls by the letter that the FEN has. */
static void drop_stale_rights(arb_position *position, const Letters *letters, char stale[5],
                              arb_error *first) {
    size_t count = 0;
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        for (int wing = ARB_KINGSIDE; wing >= ARB_QUEENSIDE; wing--) {
            arb_position alone = *position;
            memset(alone.castling, ARB_NO_SQUARE, sizeof alone.castling);
            alone.castling[color][wing] = position->castling[color][wing];
            arb_error error;
            if (arb_validate(&alone, &error) || error.code != ARB_ERROR_CASTLING_RIGHT)
                continue;
            position->castling[color][wing] = ARB_NO_SQUARE;
            error.message[strcspn(error.message, "'") + 1] = letters->of[color][wing];
            if (count == 0 && first)
                *first = error;
            stale[count++] = letters->of[color][wing];
        }
    stale[count] = '\0';
}

bool arb_fen_read(const char *text, arb_variant variant, arb_position *position, const char **rest,
                  arb_error *error) {
    Letters letters = {0};
    if (!parse(text, variant, position, &letters, rest, error))
        return false;
    if (arb_validate(position, error))
        return true;
    arb_position copy = *position;
    drop_stale_rights(&copy, &letters, (char[5]){0}, error);
    return false;
}

bool arb_fen_read_leniently(const char *text, arb_variant variant, arb_position *position,
                            const char **rest, arb_error *dropped, arb_error *error) {
    dropped->code = ARB_OK;
    Letters letters = {0};
    if (!parse(text, variant, position, &letters, rest, error))
        return false;
    position->chess960 &= variant != ARB_STANDARD;
    if (arb_validate(position, NULL))
        return true;
    if (variant == ARB_INFER_CHESS960) /* only file letters are left to say Chess960 */
        arb_fen_parse(text, ARB_STANDARD, position, rest, NULL);
    char stale[5];
    arb_error first;
    drop_stale_rights(position, &letters, stale, &first);
    if (*stale)
        arb_set_error(dropped, ARB_ERROR_CASTLING_RIGHT, "%.*s; read without '%s'",
                      (int)strcspn(first.message, ";"), first.message, stale);
    return arb_validate(position, error);
}
