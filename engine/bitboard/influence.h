/* Which moves can change the number of the opponent's replies. After any other move he has as many
 * as if the mover had passed. The sets may be too large, which costs only time. */
#ifndef ENGINE_BITBOARD_INFLUENCE_H
#define ENGINE_BITBOARD_INFLUENCE_H

#include "engine/bitboard/generate.h"
#include "engine/bitboard/lanes.h"

/* For each kind of piece, the squares that it cannot leave or enter unnoticed. A queen is both
 * kinds of slider. */
typedef struct {
    Bitboard pawn, knight, diagonal, straight, king;
} Influence;

typedef struct {
    Bitboard watched; /* his king's square, and those that it might step to or castle over */
    Bitboard room;    /* the squares that his castling needs empty */
} KingZone;

INLINE KingZone find_king_zone(const Board *board) {
    const Square king = first(board->enemy & board->kings);
    KingZone zone = {.watched = bit(king) | (GEOMETRY.king[king] & ~board->enemy)};
    for (Bitboard rooks = board->rights & RANK_8; rooks; rooks = rest(rooks)) {
        const Square his_king = king & 7, his_rook = first(rooks) & 7;
        const Bitboard room = turned(castling_room(his_king, his_rook));
        if (!(room & board->enemy)) {
            zone.room |= room;
            zone.watched |= turned(span(his_king, castled_king(his_king, his_rook)));
        }
    }
    return zone;
}

INLINE Lanes sliders_by_axis(const Board *board, Bitboard side) {
    return (Lanes){board->straights, board->straights, board->diagonals, board->diagonals} & side;
}

/* A piece of ours shortens one of his rays only if the ray could go a square further. */
INLINE Lanes on_his_rays(const Board *board, const Runs *runs) {
    const Lanes sliders = sliders_by_axis(board, board->enemy), open = every_lane(~board->enemy);
    return (slide_up(sliders, runs) & step_down(open, runs->axis)) |
           (slide_down(sliders, runs) & step_up(open, runs->axis));
}

INLINE Bitboard before_his_pawns(const Board *board) {
    const Bitboard pawns = board->enemy & board->pawns, ahead = pawns >> NORTH;
    return attacks_south(pawns) | ahead | (ahead & RANK_6 & ~board->enemy) >> NORTH;
}

INLINE Influence find_influence(const Board *board) {
    const KingZone zone = find_king_zone(board);
    const Lanes watched = every_lane(zone.watched), his = every_lane(board->enemy);
    const Runs runs = find_runs(every_lane(~(board->own | board->enemy)), all_axes());
    const Lanes sliders = sliders_by_axis(board, board->own);
    const Lanes our_up = slide_up(sliders, &runs), our_down = slide_down(sliders, &runs);

    /* His first piece on each line from his king can be pinned, so what lies behind it counts. */
    const Runs through_ours = find_runs(~his, all_axes());
    const Lanes king = his & board->kings;
    const Lanes king_up = slide_up(king, &through_ours),
                king_down = slide_down(king, &through_ours);
    const Lanes zone_up = slide_up(watched | (king_up & his), &runs);
    const Lanes zone_down = slide_down(watched | (king_down & his), &runs);

    const Lanes lines_of_attack = (zone_up & our_down) | (zone_down & our_up);
    const Lanes lines_of_pins = (king_up & ~if_empty(king_up & his & our_down)) |
                                (king_down & ~if_empty(king_down & his & our_up));
    const Lanes lines = lines_of_attack | lines_of_pins | on_his_rays(board, &runs);
    const Lanes aims = zone_up | zone_down;
    const Bitboard any = lines[ON_RANK] | lines[ON_FILE] | lines[ON_RISING] | lines[ON_FALLING] |
                         board->enemy | zone.room | before_his_pawns(board);
    return (Influence){
        .pawn = any | attacks_south(zone.watched),
        .knight = any | knight_leaps(watched)[0],
        .diagonal = any | aims[ON_RISING] | aims[ON_FALLING],
        .straight = any | aims[ON_RANK] | aims[ON_FILE],
        .king = any | king_steps(watched)[0],
    };
}

#endif
