/* FEN, with X-FEN and Shredder-FEN castling rights. */
#ifndef ARBITER_FEN_H
#define ARBITER_FEN_H

#include "error.h"

ARB_BEGIN_API

#define ARB_START_FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

enum { ARB_FEN_SIZE = 112 };

/* What KQkq means. Rights given as file letters make a position Chess960 in every mode. */
typedef enum {
    ARB_STANDARD,      /* the king on the e-file, the rooks in the corners */
    ARB_CHESS960,      /* the outermost rooks */
    ARB_INFER_CHESS960 /* standard where that fits the board, else Chess960 */
} arb_variant;

/* Reads and validates a FEN. Fields after the side to move may be missing. With `rest`, the FEN
 * may be followed by other text, at which `*rest` then points; without it, that is an error. */
bool arb_fen_read(const char *text, arb_variant variant, arb_position *position, const char **rest,
                  arb_error *error);

/* As arb_fen_read, for positions from files: a castling right whose king or rook is not in place is
 * dropped, and `*dropped` says which; its code is ARB_OK if none was. ARB_STANDARD holds here even
 * against file letters, and Chess960 is inferred only if all the rights fit it. */
bool arb_fen_read_leniently(const char *text, arb_variant variant, arb_position *position,
                            const char **rest, arb_error *dropped, arb_error *error);

/* As arb_fen_read, but the position may be invalid: for looking at what another program wrote. */
bool arb_fen_parse(const char *text, arb_variant variant, arb_position *position, const char **rest,
                   arb_error *error);

/* When the en passant square is written. */
typedef enum {
    ARB_EP_LEGAL,    /* the capture is legal; the position must be valid */
    ARB_EP_ADJACENT, /* a pawn stands by */
    ARB_EP_ALWAYS    /* after every double step */
} arb_ep_style;

/* How the rights of a Chess960 position are written; standard chess always has KQkq. */
typedef enum {
    ARB_RIGHTS_XFEN, /* KQkq, and a file letter for an inner rook */
    ARB_RIGHTS_FILES
} arb_rights_style;

/* The en passant square as `style` shows it, or ARB_NO_SQUARE. */
arb_square arb_en_passant_shown(const arb_position *position, arb_ep_style style);

/* Both return `text`. The first writes ARB_EP_LEGAL and ARB_RIGHTS_XFEN. */
char *arb_fen_write(const arb_position *position, char text[ARB_FEN_SIZE]);
char *arb_fen_write_as(const arb_position *position, arb_ep_style ep, arb_rights_style rights,
                       char text[ARB_FEN_SIZE]);

ARB_END_API

#endif
