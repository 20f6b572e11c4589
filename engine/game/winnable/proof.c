#include "engine/game/winnable/proof.h"

bool arb_lacks_material(const Board *board, arb_color winner) {
    const Squares kings = board_type(board, ARB_KING);
    const Squares own = board_side(board, winner) & ~kings;
    const Squares others = board_side(board, arb_opponent(winner)) & ~kings;
    const Squares queens = board_type(board, ARB_QUEEN);
    if (!own)
        return true;
    /* A queen that takes the king's last flight square can always capture the knight. */
    if (!several(own) && (own & board_type(board, ARB_KNIGHT)))
        return !(others & ~queens);
    /* A rook or queen beside the king can always capture a bishop or step into its line. */
    const Squares shade = own & LIGHT_SQUARES ? LIGHT_SQUARES : ~LIGHT_SQUARES;
    const Squares bishops = board_type(board, ARB_BISHOP) & shade;
    return !(own & ~bishops) && !(others & ~(bishops | queens | board_type(board, ARB_ROOK)));
}

bool arb_never_mates(const Board *board, arb_color winner) {
    Confines confines;
    return arb_lacks_material(board, winner) ||
           (arb_confine(board, &confines) && !arb_mate_fits(&confines, winner));
}
