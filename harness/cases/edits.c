#include "harness/cases/edits.h"

#include "harness/rules/board.h"

#include <stdio.h>
#include <string.h>

static const char letters[] = ".PNBRQK..pnbrqk";

arb_square square_named(const char *name) {
    const bool is_square = name[0] >= 'a' && name[0] <= 'h' && name[1] >= '1' && name[1] <= '8';
    return is_square && !name[2] ? arb_square_at(name[0] - 'a', name[1] - '1') : ARB_NO_SQUARE;
}

arb_piece piece_lettered(char letter) {
    const char *found = letter ? strchr(letters, letter) : NULL;
    return found ? (arb_piece)(found - letters) : ARB_NO_PIECE;
}

char piece_letter(arb_piece piece) {
    return letters[piece];
}

/* The pawn that has just passed, or a square that it crossed or left. */
static bool bears_on_en_passant(const arb_position *position, arb_square square) {
    return position->en_passant != ARB_NO_SQUARE &&
           (square == position->en_passant || square == position->en_passant + 8 ||
            square == position->en_passant - 8);
}

void edit_board(arb_position *position, arb_square square, arb_piece piece) {
    const arb_piece old = position->board[square];
    if (piece == old)
        return;
    if (arb_type_of(old) == ARB_KING)
        memset(position->castling[arb_color_of(old)], ARB_NO_SQUARE, sizeof *position->castling);
    if (bears_on_en_passant(position, square))
        position->en_passant = ARB_NO_SQUARE;
    remove_piece(position, square);
    position->board[square] = piece;
}

arb_position edited_position(const arb_position *position, const EditSeries *series, size_t count) {
    arb_position edited = *position;
    for (size_t i = 0; i < count; i++)
        edit_board(&edited, series->edits[i].square, series->edits[i].piece);
    return edited;
}

bool is_playable(const arb_position *position) {
    return arb_validate(position, NULL) && arb_is_ordinary(position, NULL);
}

bool edits_read(const char *text, EditSeries *series) {
    *series = (EditSeries){0};
    for (int used = 0; *text; text += used + strspn(text + used, ", ")) {
        char letter = '\0', square[3];
        if (sscanf(text, "play %5s%n", series->move, &used) == 1)
            return series->count > 0 && !text[used];
        if (sscanf(text, "put %c %2s%n", &letter, square, &used) != 2 &&
            sscanf(text, "remove %2s%n", square, &used) != 1)
            return false;
        const Edit edit = {square_named(square), piece_lettered(letter)};
        if (series->count == MOST_EDITS || edit.square == ARB_NO_SQUARE || (letter && !edit.piece))
            return false;
        series->edits[series->count++] = edit;
    }
    return series->count > 0;
}

_Static_assert(MOST_EDITS * sizeof "remove a1," + sizeof "play a7a8q" < ARB_FEN_SIZE, "all fit");

void edits_write(const EditSeries *series, char text[ARB_FEN_SIZE]) {
    char *end = text;
    *end = '\0';
    for (const Edit *edit = series->edits; edit < series->edits + series->count; edit++) {
        const char *comma = end > text ? ", " : "";
        end += edit->piece ? sprintf(end, "%sput %c ", comma, piece_letter(edit->piece))
                           : sprintf(end, "%sremove ", comma);
        end = stpcpy(end, square_name(edit->square));
    }
    if (*series->move)
        sprintf(end, ", play %s", series->move);
}

EditKind edit_kind(const arb_position *before, Edit edit) {
    const arb_piece old = before->board[edit.square];
    if (arb_type_of(old) == ARB_KING || arb_type_of(edit.piece) == ARB_KING)
        return EDIT_KING;
    if (memchr(before->castling, edit.square, sizeof before->castling))
        return EDIT_CASTLING_ROOK;
    if (bears_on_en_passant(before, edit.square))
        return EDIT_EN_PASSANT;
    if (edit.piece)
        return old ? EDIT_REPLACES : EDIT_ADDS;
    return old ? EDIT_REMOVES : EDIT_IDLE;
}

bool simplify_edits(char text[ARB_FEN_SIZE], unsigned nth) {
    EditSeries series;
    if (!edits_read(text, &series))
        return false;
    if (*series.move && nth-- == 0) {
        *series.move = '\0';
    } else {
        const size_t first = nth % series.count, count = nth / series.count + 1;
        if (count > 2 || count == series.count || first + count > series.count)
            return false;
        series.count -= count;
        memmove(series.edits + first, series.edits + first + count,
                (series.count - first) * sizeof(Edit));
    }
    edits_write(&series, text);
    return true;
}
