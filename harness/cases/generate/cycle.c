/* Each piece has a square to end on. Any quiet move will do while its side still has enough moves
 * left to bring all its pieces there. */
#include "harness/cases/generate/cycle.h"

#include "harness/rules/board.h"
#include "harness/rules/history.h"

#include <stdlib.h>

enum { TRIES = 12, FARTHEST = 4, NO_WAY = 100 };

typedef struct {
    arb_state state;
    arb_square goal[64]; /* of the piece that is now on each square */
    int away[2];         /* by colour: the moves that its pieces need to reach their goals */
    bool keeps_rights;
} Tour;

static int knight_distance(int longer, int shorter) {
    if (longer + shorter == 1 || (longer == 2 && shorter == 2))
        return longer + 2;
    const int along = (longer + 1) / 2, across = (longer + shorter + 2) / 3;
    const int least = along > across ? along : across;
    return least + (least + longer + shorter) % 2;
}

/* In moves, on an empty board. */
static int distance(arb_piece_type type, arb_square from, arb_square to) {
    const int files = abs(arb_file_of(from) - arb_file_of(to));
    const int ranks = abs(arb_rank_of(from) - arb_rank_of(to));
    const int longer = files > ranks ? files : ranks, shorter = files + ranks - longer;
    if (type == ARB_KING || longer == 0)
        return longer;
    if (type == ARB_KNIGHT)
        return knight_distance(longer, shorter);
    if (type == ARB_BISHOP && (files + ranks) % 2)
        return NO_WAY;
    return (shorter == 0 && type != ARB_BISHOP) || (shorter == longer && type != ARB_ROOK) ? 1 : 2;
}

static bool exchange_goals(Tour *tour, const arb_position *position, Random *random, bool alike) {
    arb_square one = 0, other = 0;
    int pairs = 0;
    for (arb_square a = 0; a < 64; a++)
        for (arb_square b = 0; b < a && type_on(position, a) > ARB_PAWN; b++)
            if (type_on(position, b) > ARB_PAWN &&
                color_is_on(position, b, arb_color_of(position->board[a])) &&
                (position->board[a] == position->board[b]) == alike &&
                distance(type_on(position, a), a, b) + distance(type_on(position, b), a, b) <= 6 &&
                random_one_in(random, ++pairs)) {
                one = a;
                other = b;
            }
    tour->goal[one] = other;
    tour->goal[other] = one;
    tour->away[arb_color_of(position->board[one])] = distance(type_on(position, one), one, other) +
                                                     distance(type_on(position, other), one, other);
    return pairs > 0;
}

static int away_after(const Tour *tour, const arb_position *position, arb_move move) {
    const arb_square from = arb_move_from(move), goal = tour->goal[from];
    const arb_piece_type type = type_on(position, from);
    return tour->away[arb_turn(position)] - distance(type, from, goal) +
           distance(type, arb_move_to(move), goal);
}

static bool spends_right(const arb_position *position, arb_square from) {
    const arb_square *rooks = position->castling[arb_turn(position)];
    return from == rooks[ARB_KINGSIDE] || from == rooks[ARB_QUEENSIDE] ||
           (type_on(position, from) == ARB_KING && has_rights(position, arb_turn(position)));
}

/* `left` counts the side's moves after this one. No single move leaves the pieces as they are. */
static bool fits(const Tour *tour, const arb_position *position, arb_move move, int left) {
    if (play_kind(position, move) != PLAY_QUIET ||
        (tour->keeps_rights && spends_right(position, arb_move_from(move))))
        return false;
    const int away = away_after(tour, position, move);
    return away <= left && (away > 0 || left != 1) &&
           (away <= FARTHEST || away < tour->away[arb_turn(position)]);
}

static bool step(Tour *tour, Case *test_case, Random *random, int left) {
    arb_position position;
    arb_move_list legal;
    arb_store(&tour->state, &position);
    arb_legal_moves(&tour->state, &legal);
    int count = 0;
    for (size_t i = 0; i < legal.count; i++)
        if (fits(tour, &position, legal.moves[i], left))
            legal.moves[count++] = legal.moves[i];
    if (count == 0 || position.halfmove_clock >= ARB_SEVENTY_FIVE_MOVE_PLIES)
        return false;
    const arb_move move = legal.moves[random_below(random, count)];
    tour->away[arb_turn(&position)] = away_after(tour, &position, move);
    tour->goal[arb_move_to(move)] = tour->goal[arb_move_from(move)];
    case_push(test_case, move);
    arb_play(&tour->state, move, &tour->state);
    return true;
}

static bool try_cycle(Tour tour, Case *test_case, Random *random, Cycle cycle) {
    arb_position position;
    arb_store(&tour.state, &position);
    if (cycle.exchange &&
        !exchange_goals(&tour, &position, random, cycle.exchange == EXCHANGE_LIKE))
        return false;
    for (int ply = cycle.plies - 1; ply >= 0; ply--)
        if (!step(&tour, test_case, random, ply / 2))
            return false;
    return true;
}

bool play_cycle(Case *test_case, Random *random, Cycle cycle) {
    const size_t length = test_case->length;
    Tour tour = {.keeps_rights = cycle.keeps_rights};
    case_state_at(test_case, length, arb_bitboard(), &tour.state);
    for (arb_square square = 0; square < 64; square++)
        tour.goal[square] = square;
    for (int try = 0; try < TRIES; try++) {
        if (try_cycle(tour, test_case, random, cycle))
            return true;
        test_case->length = length;
    }
    return false;
}
