/* The number of legal moves, en passant aside, in several positions at once and without a loop over
 * pieces. No two pieces reach one square from one direction, so the moves of a position are the
 * squares of seventeen sets: eight slides, eight leaps and the king's steps. */
#ifndef ENGINE_BITBOARD_TALLY_H
#define ENGINE_BITBOARD_TALLY_H

#include "engine/bitboard/lanes.h"
#include "engine/bitboard/queue.h"

/* The members of a Board, each for as many boards as there are lanes. */
typedef struct {
    Lanes own, enemy, pawns, knights, diagonals, straights, kings, rights;
} Boards;

/* The boards of a queue are close kin, so their kings stand on few squares, and most enemy sliders
 * can be seen at a glance to be far from them all. */
typedef struct {
    Lanes through[AXES];
    Lanes near_ranks; /* those on which a king may step */
} KingLines;

INLINE KingLines find_king_lines(Bitboard kings) {
    Bitboard ranks = 0, files = 0, rising = 0, falling = 0;
    for (; kings; kings = rest(kings)) {
        const Square king = first(kings);
        ranks |= RANK_1 << (king & 56);
        files |= FILE_A << (king & 7);
        rising |= GEOMETRY.rising[king];
        falling |= GEOMETRY.falling[king];
    }
    return (KingLines){
        {every_lane(ranks), every_lane(files), every_lane(rising), every_lane(falling)},
        every_lane(ranks | ranks << NORTH | ranks >> NORTH)};
}

/* As Limits in generate.h. */
typedef struct {
    Lanes attacked; /* near our king by the enemy, whose sliders see through it */
    Lanes allowed;
    Lanes pinned, pinned_on[AXES];
} Dangers;

INLINE Lanes sliders_on(const Boards *b, unsigned axis) {
    return axis == ON_RANK || axis == ON_FILE ? b->straights : b->diagonals;
}

INLINE Lanes attacks_up(Lanes sliders, Lanes occupied, unsigned axis, const Runs *runs) {
    return axis == ON_RANK ? slide_east(sliders, occupied | sliders) : slide_up(sliders, runs);
}

/* Where a slider's ray meets the king's coming the other way, there is either the line of a check
 * or one piece, which is pinned. */
INLINE Dangers find_dangers(const Boards *b, const KingLines *lines) {
    const Lanes king = b->own & b->kings, occupied = (b->own | b->enemy) ^ king;
    const Lanes pawns = b->enemy & b->pawns, knights = b->enemy & b->knights;
    Dangers dangers = {.attacked = one_file_aside(pawns) >> NORTH | knight_leaps(knights) |
                                   king_steps(b->enemy & b->kings)};
    Lanes checkers = every_lane(0);
    if (RARELY(overlap(dangers.attacked, king)))
        checkers = (one_file_aside(king) << NORTH & pawns) | (knight_leaps(king) & knights);
    UNROLLED for (unsigned axis = 0; axis < AXES; axis++) {
        const Lanes sliders = b->enemy & sliders_on(b, axis);
        if (axis == ON_RANK && !overlap(sliders, lines->near_ranks))
            continue;
        const Runs runs = find_runs(~occupied, one_axis(axis));
        const Lanes up = attacks_up(sliders, occupied, axis, &runs);
        const Lanes down = slide_down(sliders, &runs);
        dangers.attacked |= up | down;
        if (!overlap(sliders, lines->through[axis]))
            continue;
        const Lanes king_up = attacks_up(king, occupied, axis, &runs);
        const Lanes king_down = slide_down(king, &runs);
        dangers.pinned_on[axis] = (up & king_down) | (down & king_up);
        dangers.pinned |= dangers.pinned_on[axis];
        checkers |= (king_up | king_down) & sliders;
    }
    const Lanes answers = if_empty(checkers) | checkers | (dangers.pinned & ~occupied);
    dangers.allowed = answers & if_empty(checkers & (checkers - 1)) & ~b->own;
    return dangers;
}

/* As span(), for sets of one square. */
INLINE Lanes span_of(Lanes a, Lanes b) {
    return ((a - 1) ^ (b - 1)) | a | b;
}

/* One where castling with `rook` is legal. */
INLINE Lanes castles(const Boards *b, const Dangers *dangers, Lanes rook, Square king_to,
                     Square rook_to) {
    const Lanes king = b->own & b->kings, others = (b->own | b->enemy) ^ king ^ rook;
    const Lanes king_path = span_of(king, every_lane(bit(king_to)));
    const Lanes room = king_path | span_of(rook, every_lane(bit(rook_to)));
    return if_empty((room & others) | (king_path & dangers->attacked)) & ~if_empty(rook) & 1;
}

INLINE Lanes count_castlings(const Boards *b, const Dangers *dangers) {
    const Lanes king = b->own & b->kings, occupied = b->own | b->enemy, below_king = king - 1;
    const Lanes rooks = b->rights & ~dangers->pinned;
    if (!overlap(rooks, rooks) || (!overlap(rooks, slide_east(king, occupied)) &&
                                   !overlap(king, slide_east(rooks, occupied))))
        return every_lane(0);
    return castles(b, dangers, rooks & below_king, C1, D1) +
           castles(b, dangers, rooks & ~below_king, G1, F1);
}

INLINE Lanes pawn_targets(const Boards *b, Lanes pawns, unsigned axis) {
    const Lanes empty = ~(b->own | b->enemy), ahead = step_up(pawns, one_axis(axis));
    if (axis == ON_FILE)
        return (ahead | (ahead & empty & RANK_3) << NORTH) & empty;
    return axis == ON_RANK ? every_lane(0) : ahead & b->enemy;
}

/* The leaps that go `ranks` up or down, from knights already moved west and east. */
INLINE void add_leaps(Lanes west, Lanes east, unsigned ranks, Lanes allowed, Lanes *ones,
                      Lanes twos[2]) {
    const Lanes up = allowed >> ranks * NORTH, down = allowed << ranks * NORTH;
    twos[0] = add_sets(ones, west & up, east & up);
    twos[1] = add_sets(ones, west & down, east & down);
}

INLINE Lanes count_side_by_side(Boards b, const KingLines *lines) {
    const Dangers dangers = find_dangers(&b, lines);
    const Lanes occupied = b.own | b.enemy, allowed = dangers.allowed;
    const Lanes unpinned = b.own & ~dangers.pinned, knights = unpinned & b.knights;

    Lanes total = count_castlings(&b, &dangers);
    Lanes ones = king_steps(b.own & b.kings) & ~(b.own | dangers.attacked), twos[8];
    Lanes promotions = every_lane(0);
    add_leaps(knights >> 1 & ~FILE_H, knights << 1 & ~FILE_A, 2, allowed, &ones, twos + 4);
    add_leaps(knights >> 2 & ~(FILE_G | FILE_H), knights << 2 & ~(FILE_A | FILE_B), 1, allowed,
              &ones, twos + 6);
    UNROLLED for (unsigned axis = 0; axis < AXES; axis++) {
        const Runs runs = find_runs(~occupied, one_axis(axis));
        const Lanes movers = unpinned | (b.own & dangers.pinned_on[axis]);
        const Lanes sliders = movers & sliders_on(&b, axis);
        const Lanes pawns = pawn_targets(&b, movers & b.pawns, axis) & allowed;
        promotions = promotions << NORTH | pawns >> 7 * NORTH;
        twos[axis] = add_sets(&ones, (attacks_up(sliders, occupied, axis, &runs) & allowed) | pawns,
                              slide_down(sliders, &runs) & allowed);
    }
    if (overlap(promotions, promotions))
        total += 3 * sum_of_ranks(rank_sizes(promotions));

    Lanes fours = add_sets(&twos[0], twos[1], twos[2]);
    const Lanes eights = add_sets(&fours, add_sets(&twos[0], twos[3], twos[4]),
                                  add_sets(&twos[0], twos[5], twos[6]));
    LaneRanks sizes = rank_sizes(eights);
    sizes += sizes + rank_sizes(fours);
    sizes += sizes + rank_sizes(twos[0]) + rank_sizes(twos[7]);
    sizes += sizes + rank_sizes(ones);
    return total + sum_of_ranks(sizes);
}

/* `rights` must hold nothing but the mover's castling rooks. */
INLINE Lanes count_moves_of_each(const Board boards[LANES], const KingLines *lines) {
    Lanes sets[8];
    transpose(boards, sets);
    Boards b = {sets[0], sets[1], sets[2], sets[3], sets[4], sets[5], sets[6], sets[7]};
    if (overlap(b.knights | b.diagonals, every_lane(EVERYWHERE)))
        return count_side_by_side(b, lines);
    /* Told of these zeros, the compiler drops half the work in rook and pawn endings. */
    b.knights = b.diagonals = every_lane(0);
    return count_side_by_side(b, lines);
}

INLINE void sum_replies(Queue *queue) {
    const size_t length = queue->length;
    UNROLLED for (size_t spare = 0; spare < LANES - 1; spare++) {
        queue->boards[length + spare] = (Board){0};
        queue->weights[length + spare] = 0;
    }
    const KingLines lines = find_king_lines(queue->kings);
    uint32_t sum = queue->sums[0] = 0;
    for (size_t i = 0; i < length; i += LANES) {
        const Lanes replies = count_moves_of_each(&queue->boards[i], &lines);
        UNROLLED for (size_t lane = 0; lane < LANES; lane++) {
            sum += queue->weights[i + lane] * (uint32_t)replies[lane];
            queue->sums[i + lane + 1] = sum;
        }
    }
}

#endif
