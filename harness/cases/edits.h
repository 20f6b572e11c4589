/* Edits to a board, and a series of them as text: "put Q e1, remove e2, play e1e4". */
#ifndef HARNESS_CASES_EDITS_H
#define HARNESS_CASES_EDITS_H

#include <arbiter/fen.h>
#include <arbiter/uci.h>

/* Without a piece, it empties the square. */
typedef struct {
    arb_square square;
    arb_piece piece;
} Edit;

enum { MOST_EDITS = 8 };

typedef struct {
    size_t count;
    Edit edits[MOST_EDITS];
    char move[ARB_UCI_SIZE]; /* played on the edited board, or "" */
} EditSeries;

/* ARB_NO_SQUARE and ARB_NO_PIECE for anything else. */
arb_square square_named(const char *name);
arb_piece piece_lettered(char letter);

char piece_letter(arb_piece piece);

/* Also drops any right or en passant square that the edit makes impossible. */
void edit_board(arb_position *position, arb_square square, arb_piece piece);

/* The position after the first `count` edits. */
arb_position edited_position(const arb_position *position, const EditSeries *series, size_t count);

/* Whether it is valid, and could arise in a game. */
bool is_playable(const arb_position *position);

bool edits_read(const char *text, EditSeries *series);
void edits_write(const EditSeries *series, char text[ARB_FEN_SIZE]);

/* Leaves out the move, one edit or two in a row: the `nth` way, from 0. False if there are no more.
 */
bool simplify_edits(char text[ARB_FEN_SIZE], unsigned nth);

/* What an edit does; the first that fits. */
typedef enum {
    EDIT_KING,
    EDIT_CASTLING_ROOK,
    EDIT_EN_PASSANT,
    EDIT_REPLACES,
    EDIT_ADDS,
    EDIT_REMOVES,
    EDIT_IDLE,
    EDIT_KINDS
} EditKind;

EditKind edit_kind(const arb_position *before, Edit edit);

#endif
