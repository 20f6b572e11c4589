#include "harness/cases/generate/pgn_text.h"

#include "harness/rules/board.h"
#include "harness/support/memory.h"

#include <arbiter/san.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 79, LONG_LINE = 6000, ANNOTATED_EVERY = 3, VARIATION_PLIES = 3 };

typedef struct {
    Recipe recipe;
    Text text;
    size_t column;
    bool needs_number; /* before a move of Black's */
} Writer;

#define USES(form) recipe_has(&writer->recipe, FORM_##form)

static const char *separator(const Writer *writer, const char *token) {
    if (writer->column == 0 || *token == '\n')
        return USES(INDENTED) && isdigit((unsigned char)*token) ? "  " : "";
    const char last = writer->text.data[writer->text.length - 1];
    /* A line ends only before a number or a move, so that its width decides nothing else. */
    const bool is_full =
        writer->column + strlen(token) >= LINE_WIDTH && isalnum((unsigned char)*token);
    if (USES(SHORT_LINES) || (is_full && !USES(LONG_LINE)))
        return USES(INDENTED) ? " \n  " : "\n";
    if (USES(SPACES))
        return writer->column % 2 ? "\t" : "  ";
    const bool needs_none = strchr(".{}()", last) || strchr("{($", *token);
    return last == '(' || *token == ')' || (USES(TIGHT) && needs_none) ? "" : " ";
}

static void add_token(Writer *writer, const char *token) {
    const size_t start = writer->text.length;
    text_add(&writer->text, separator(writer, token));
    text_add(&writer->text, token);
    const char *added = writer->text.data + start, *newline = strrchr(added, '\n');
    writer->column = newline ? strlen(newline + 1) : writer->column + strlen(added);
}

static void add_annotation(Writer *writer, const char *token) {
    add_token(writer, token);
    writer->needs_number = true;
}

/* Whether there were any. */
static bool add_forms_at(Writer *writer, PgnPlace place) {
    const size_t length = writer->text.length;
    for (size_t i = 0; i < writer->recipe.count; i++)
        if (pgn_form(writer->recipe.forms[i])->place == place)
            add_annotation(writer, pgn_form(writer->recipe.forms[i])->text);
    return writer->text.length > length;
}

static void add_number(Writer *writer, const arb_state *state) {
    arb_position position;
    arb_store(state, &position);
    const bool is_black = arb_turn(&position) == ARB_BLACK;
    if (USES(NO_NUMBERS) || (is_black && !writer->needs_number && !USES(BLACK_NUMBERS)))
        return;
    char number[24];
    snprintf(number, sizeof number, "%u%s%s", (unsigned)position.fullmove_number,
             USES(SPACED_PERIODS) && !USES(NO_PERIODS) ? " " : "",
             USES(NO_PERIODS) ? ""
             : is_black       ? "..."
                              : ".");
    add_token(writer, number);
    if (USES(NUMBER_COMMENT))
        add_token(writer, "{a comment}");
}

static void add_move(Writer *writer, const arb_state *state, arb_move move, const char *suffix) {
    char san[ARB_SAN_SIZE], token[ARB_SAN_SIZE + 6], *end = token;
    (USES(LONG_ALGEBRAIC) ? arb_lan_write : arb_san_write)(state, move, ARB_ENGLISH, san);
    for (const char *letter = san; *letter; letter++)
        if (USES(DASHES) && *letter == '-' && *san == 'O')
            end = stpcpy(end, "\xe2\x80\x93");
        else if (!(USES(NO_CHECKS) && strchr("+#", *letter)) &&
                 !(USES(NO_EQUALS) && *letter == '='))
            *end++ = USES(ZEROS) && *letter == 'O' ? '0' : *letter;
    stpcpy(end, suffix);
    add_number(writer, state);
    add_token(writer, token);
    if (USES(EN_PASSANT_MARK) && arb_kind_of(move) == ARB_EN_PASSANT)
        add_token(writer, "e.p.");
    writer->needs_number = false;
}

/* The `nth` best of the moves other than `avoided`: special ones first, since they are the hardest
 * to take back. The order of a backend's list must not matter. */
static arb_move other_move(const arb_state *state, arb_move avoided, int nth) {
    arb_move_list legal;
    arb_legal_moves(state, &legal);
    for (size_t i = 0; i < legal.count; i++) {
        int greater = 0;
        for (size_t j = 0; j < legal.count; j++)
            greater += legal.moves[j] != avoided && legal.moves[j] > legal.moves[i];
        if (legal.moves[i] != avoided && greater == nth)
            return legal.moves[i];
    }
    return ARB_NO_MOVE;
}

static void add_variation(Writer *writer, arb_state state, arb_move move, int nesting) {
    if (move == ARB_NO_MOVE)
        return;
    add_annotation(writer, USES(NEXT_LINE_VARIATION) ? "\n(" : "(");
    if (USES(VARIATION_COMMENTS))
        add_annotation(writer, "{instead}");
    for (int ply = 0; ply < VARIATION_PLIES && move != ARB_NO_MOVE; ply++) {
        add_move(writer, &state, move, "");
        if (USES(VARIATION_GLYPHS))
            add_annotation(writer, "$18");
        if (USES(VARIATION_COMMENTS) && ply == 0)
            add_annotation(writer, "{with :) in it}");
        if (nesting > 0 && ply != 1)
            add_variation(writer, state, other_move(&state, move, 0), nesting - 1);
        arb_play(&state, move, &state);
        move = other_move(&state, ARB_NO_MOVE, 0);
    }
    add_annotation(writer, ")");
    if (USES(VARIATION_COMMENTS))
        add_annotation(writer, "{but}");
}

static void annotate(Writer *writer, const arb_state *state, arb_move move) {
    add_forms_at(writer, AT_GLYPHS);
    add_forms_at(writer, AT_MOVES);
    if (USES(VARIATION) || USES(NESTED) || USES(SIBLINGS) || USES(VARIATION_COMMENTS) ||
        USES(NEXT_LINE_VARIATION) || USES(VARIATION_GLYPHS))
        add_variation(writer, *state, other_move(state, move, 0), USES(NESTED) ? 2 : 0);
    if (USES(SIBLINGS))
        add_variation(writer, *state, other_move(state, move, 1), 0);
}

static void add_long_comment(Writer *writer) {
    Text comment = {0};
    for (text_add(&comment, "{"); comment.length < LONG_LINE;)
        text_add(&comment,
                 comment.length % 60 < 50 || USES(LONG_LINE) ? "and so on " : "and so on\n");
    text_add(&comment, "}");
    add_annotation(writer, comment.data);
    text_free(&comment);
}

/* The king goes to the far side of the board, which no rule allows. */
static void add_illegal_move(Writer *writer, const arb_state *state) {
    arb_position position;
    arb_store(state, &position);
    char move[4];
    snprintf(move, sizeof move, "K%s",
             square_name(arb_king_square(&position, arb_turn(&position)) ^ 32));
    add_number(writer, state);
    add_token(writer, move);
}

/* Annotations count from the end, so that they stay with their moves as the start is cut away. */
static void add_moves(Writer *writer, const Case *test_case) {
    static const char *const suffixes[] = {"!?", "!", "??", "?", "!!", "?!"};
    arb_state state;
    case_state_at(test_case, 0, arb_bitboard(), &state);
    writer->needs_number = true;
    add_forms_at(writer, AT_START);
    if (USES(LONG_LINE) || USES(LONG_COMMENT))
        add_long_comment(writer);
    for (size_t ply = 0; ply < test_case->length; ply++) {
        const size_t left = test_case->length - 1 - ply;
        const arb_move move = test_case->moves[ply];
        add_move(writer, &state, move, USES(SUFFIX) ? suffixes[left % COUNT_OF(suffixes)] : "");
        if (left % ANNOTATED_EVERY == 0 || left == 1)
            annotate(writer, &state, move);
        arb_play(&state, move, &state);
    }
    if (USES(ILLEGAL))
        add_illegal_move(writer, &state);
}

static const char *result_of(const Writer *writer, const Case *test_case) {
    static const char *const results[] = {"0-1", "1-0", "1/2-1/2"};
    arb_state state;
    case_state_at(test_case, test_case->length, arb_bitboard(), &state);
    if (arb_count(&state, 1) == 0)
        return results[arb_in_check(&state) ? (test_case->start.turn + test_case->length) % 2 : 2];
    return USES(RESULT) ? results[(test_case->length + 2) % 3] : "*";
}

static void add_set_up(Writer *writer, const Case *test_case) {
    char fen[ARB_FEN_SIZE];
    if (case_is_from_start(test_case) && !USES(START_AS_FEN))
        return;
    const char *set_up = USES(NO_SET_UP) ? "" : "[SetUp \"1\"]\n";
    const char *variant = test_case->start.chess960 ? "[Variant \"Chess960\"]\n" : "";
    case_fen(test_case, fen);
    if (USES(SET_UP_FIRST))
        text_printf(&writer->text, "%s%s[FEN \"%s\"]\n", variant, set_up, fen);
    else
        text_printf(&writer->text, "[FEN \"%s\"]\n%s%s", fen, set_up, variant);
}

static void add_tags(Writer *writer, const Case *test_case, const char *result) {
    add_forms_at(writer, AT_TOP);
    const size_t start = writer->text.length;
    if (USES(SET_UP_FIRST))
        add_set_up(writer, test_case);
    if (!USES(NO_TAGS) && !add_forms_at(writer, AT_ROSTER))
        text_add(&writer->text,
                 "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n"
                 "[White \"?\"]\n[Black \"?\"]\n");
    if (!USES(NO_TAGS))
        text_printf(&writer->text, "[Result \"%s\"]\n", result);
    add_forms_at(writer, AT_TAGS);
    if (!USES(SET_UP_FIRST))
        add_set_up(writer, test_case);
    if (writer->text.length > start && !USES(NO_GAP))
        text_add(&writer->text, "\n");
}

void pgn_compose(const Case *test_case, const char *recipe, Text *pgn) {
    Writer *writer = &(Writer){0};
    recipe_read(recipe, &writer->recipe);
    const char *result = result_of(writer, test_case);
    add_tags(writer, test_case, result);
    add_moves(writer, test_case);
    if (!USES(NO_RESULT) || (USES(NO_TAGS) && test_case->length == 0))
        add_token(writer, result);
    add_forms_at(writer, AT_END);
    text_add(&writer->text, USES(INDENTED) ? " " : "");
    text_add(&writer->text, USES(NO_LAST_NEWLINE) ? "" : "\n");
    text_add(pgn, USES(BYTE_ORDER_MARK) ? "\xef\xbb\xbf" : "");
    for (const char *byte = writer->text.data; *byte; byte++) {
        text_add(pgn, *byte == '\n' && USES(CRLF) ? "\r" : "");
        text_add_bytes(pgn, byte, 1);
    }
    text_free(&writer->text);
}
