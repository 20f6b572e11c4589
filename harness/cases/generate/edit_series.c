#include "harness/cases/generate/edit_series.h"

#include "harness/rules/board.h"
#include "harness/rules/history.h"
#include "harness/support/memory.h"

enum { TRIES = 12, MOST_STEPS = 2 };

typedef struct {
    arb_position position; /* after the edits so far */
    EditSeries *series;
    Random *random;
    bool puts, removes;
} Editor;

static void add(Editor *editor, arb_square square, arb_piece piece) {
    EditSeries *series = editor->series;
    if (square == ARB_NO_SQUARE || series->count == MOST_EDITS ||
        !(piece ? editor->puts : editor->removes))
        return;
    series->edits[series->count++] = (Edit){square, piece};
    edit_board(&editor->position, square, piece);
}

static arb_color any_color(Editor *editor) {
    return (arb_color)random_below(editor->random, 2);
}

static arb_piece any_but_a_king(Editor *editor) {
    const arb_color color = any_color(editor);
    return arb_piece_of(color, (arb_piece_type)random_between(editor->random, ARB_PAWN, ARB_QUEEN));
}

static arb_square any_square(Editor *editor, bool occupied) {
    const int first = random_below(editor->random, 64);
    for (int step = 0; step < 64; step++) {
        const arb_square square = (arb_square)((first + step * 27) % 64);
        const arb_piece_type type = type_on(&editor->position, square);
        if (type != ARB_KING && (type != ARB_NO_TYPE) == occupied)
            return square;
    }
    return ARB_NO_SQUARE;
}

/* Empties the square, or puts another piece there. */
static void disturb(Editor *editor, arb_square square) {
    const bool empties = !editor->puts || (editor->removes && random_one_in(editor->random, 2));
    add(editor, square, empties ? ARB_NO_PIECE : any_but_a_king(editor));
}

static void change_a_piece(Editor *editor) {
    disturb(editor, any_square(editor, true));
}

static void change_an_empty_square(Editor *editor) {
    disturb(editor, any_square(editor, false));
}

static void put_back(Editor *editor) {
    const arb_square square = random_one_in(editor->random, 3)
                                  ? arb_king_square(&editor->position, any_color(editor))
                                  : any_square(editor, true);
    if (square == ARB_NO_SQUARE)
        return;
    const arb_piece piece = editor->position.board[square];
    if (!random_one_in(editor->random, 3))
        disturb(editor, square);
    add(editor, square, piece);
}

/* By way of a board with no such king or, more seldom, with two. */
static void move_a_king(Editor *editor) {
    const arb_color color = any_color(editor);
    const arb_square from = arb_king_square(&editor->position, color);
    const arb_square to = any_square(editor, random_one_in(editor->random, 4));
    const bool doubles = random_one_in(editor->random, 4);
    if (doubles)
        add(editor, to, arb_piece_of(color, ARB_KING));
    disturb(editor, from);
    if (!doubles)
        add(editor, to, arb_piece_of(color, ARB_KING));
}

static void exchange_kings(Editor *editor) {
    const arb_color color = any_color(editor), other = arb_opponent(color);
    const arb_square first = arb_king_square(&editor->position, color);
    const arb_square second = arb_king_square(&editor->position, other);
    add(editor, first, arb_piece_of(other, ARB_KING));
    add(editor, second, arb_piece_of(color, ARB_KING));
}

static void disturb_castling(Editor *editor) {
    const arb_color color = any_color(editor);
    const arb_square rook = editor->position.castling[color][random_below(editor->random, 2)];
    if (rook != ARB_NO_SQUARE)
        disturb(editor, random_one_in(editor->random, 3)
                            ? home_square(color, random_below(editor->random, 8))
                            : rook);
}

static void disturb_en_passant(Editor *editor) {
    const arb_position *position = &editor->position;
    const arb_color us = arb_turn(position);
    const int side = random_one_in(editor->random, 2) ? 1 : -1;
    const arb_square beside = square_offset(position->en_passant, side, -pawn_advance(us));
    if (!random_one_in(editor->random, 3))
        disturb(editor,
                square_offset(position->en_passant, 0, random_between(editor->random, -1, 1)));
    else if (beside != ARB_NO_SQUARE)
        add(editor, beside, position->board[beside] ? ARB_NO_PIECE : arb_piece_of(us, ARB_PAWN));
}

static void pass_a_pawn_over_the_edge(Editor *editor) {
    const arb_color color = any_color(editor);
    const arb_square square = home_square(color, random_below(editor->random, 8));
    add(editor, square, arb_piece_of(any_color(editor), ARB_PAWN));
    disturb(editor, square);
}

/* A move by an edited piece or onto one, or a special one, if there is any. */
static void choose_move(Editor *editor) {
    EditSeries *series = editor->series;
    arb_state state;
    arb_move_list legal;
    arb_load_valid(&state, arb_bitboard(), &editor->position);
    arb_legal_moves(&state, &legal);
    int best = -1;
    for (size_t i = 0; i < legal.count; i++) {
        const arb_move move = legal.moves[i];
        int merit = random_below(editor->random, 100) + 60 * (arb_kind_of(move) != ARB_NORMAL);
        for (const Edit *edit = series->edits; edit < series->edits + series->count; edit++)
            merit +=
                50 * (edit->square == arb_move_from(move) || edit->square == arb_move_to(move));
        if (merit > best)
            arb_uci_write(move, editor->position.chess960, series->move);
        best = merit > best ? merit : best;
    }
}

static bool has_a_put(const EditSeries *series) {
    for (size_t i = 0; i < series->count; i++)
        if (series->edits[i].piece)
            return true;
    return false;
}

bool choose_edits(const arb_position *position, bool puts, bool removes, Random *random,
                  EditSeries *series) {
    /* Those that need a right or an en passant square seldom apply, so they stand here more often.
     */
    static void (*const steps[])(Editor *) = {
        change_a_piece,     change_an_empty_square, put_back,           move_a_king,
        move_a_king,        exchange_kings,         disturb_castling,   disturb_castling,
        disturb_castling,   disturb_castling,       disturb_en_passant, disturb_en_passant,
        disturb_en_passant, disturb_en_passant,     disturb_en_passant, pass_a_pawn_over_the_edge};
    for (int try = 0; try < TRIES; try++) {
        Editor editor = {*position, series, random, puts, removes};
        *series = (EditSeries){0};
        for (int count = random_between(random, 1, MOST_STEPS); count > 0; count--)
            steps[random_below(random, COUNT_OF(steps))](&editor);
        if (series->count > 0 && has_a_put(series) == puts && is_playable(&editor.position)) {
            if (random_one_in(random, 2))
                choose_move(&editor);
            return true;
        }
    }
    return false;
}
