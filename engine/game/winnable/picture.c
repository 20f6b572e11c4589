/* Whether a mate can be set up within the confines: a square for the king, a check, and for each
 * flight square a piece that attacks or fills it, with every piece on one square only. Each doubt
 * is settled in favour of the mate: only walls block a line, and pieces may share a square. */
#include "engine/game/winnable/proof.h"

#include <string.h>

enum { MAX_FLIGHTS = 8, FLIGHT_SETS = 1 << MAX_FLIGHTS };

typedef struct {
    const Confines *confines;
    arb_color winner, loser;
    Squares king;
    Squares open;
    Squares flights[MAX_FLIGHTS];
    int flight_count;
    /* [type][flight]: from where the winner's piece attacks the flight square. */
    Squares posts[ARB_KING + 1][MAX_FLIGHTS];
    Squares checks[ARB_KING + 1];
} Net;

typedef struct {
    const Unit *unit;
    Squares square;
    Squares line; /* the empty squares between it and the king */
    bool may_be_double;
} Check;

/* Sets of flights, a bit for each, without repeats. */
typedef struct {
    uint8_t sets[FLIGHT_SETS];
    bool listed[FLIGHT_SETS];
    int count;
} Choices;

static void start_choices(Choices *choices, unsigned first) {
    memset(choices->listed, 0, sizeof choices->listed);
    choices->listed[first] = true;
    choices->sets[0] = (uint8_t)first;
    choices->count = 1;
}

static void add_choice(Choices *choices, unsigned set) {
    if (!choices->listed[set]) {
        choices->listed[set] = true;
        choices->sets[choices->count++] = (uint8_t)set;
    }
}

static unsigned flights_attacked(const Net *net, arb_piece_type type, Squares from) {
    unsigned set = 0;
    for (int flight = 0; flight < net->flight_count; flight++)
        set |= (unsigned)((net->posts[type][flight] & from) != 0) << flight;
    return set;
}

/* One of two checks is discovered, so comes from a slider. A bishop never uncovers a bishop: it
 * would have been giving check itself. */
static bool may_be_double(const Net *net, const Unit *checker) {
    for (int index = 1; index < net->confines->unit_count[net->winner]; index++) {
        const Unit *unit = &net->confines->units[net->winner][index];
        if (unit != checker && (unit->reach & net->checks[unit->type]) &&
            (slides(unit->type) || slides(checker->type)) &&
            (unit->type != ARB_BISHOP || checker->type != ARB_BISHOP))
            return true;
    }
    return false;
}

/* Whether a piece on the flight square is sure to have a move that answers the check. Pins need
 * no test: a piece that could pin could also check, unless both are bishops, and no step leads
 * from one of the king's diagonals to the other. */
static bool parries(const Net *net, const Check *check, arb_piece_type type, int flight) {
    const Squares from = net->flights[flight];
    const Squares captures = steps(type, net->loser, from);
    const Squares moves = type == ARB_PAWN ? ahead(from, net->loser) : captures;
    return ((captures & check->square) || (moves & check->line)) && !check->may_be_double;
}

static unsigned flights_filled(const Net *net, const Check *check, const Unit *unit) {
    unsigned set = 0;
    for (int flight = 0; flight < net->flight_count; flight++)
        if ((unit->reach & net->flights[flight]) && !parries(net, check, unit->type, flight))
            set |= 1u << flight;
    return set;
}

static Squares with_neighbours(Squares squares) {
    return squares | king_attacks(squares);
}

/* Where the winner's king may be. If the loser has only king moves, the kings were also apart
 * before the last of them; unless the winner's king has moved since, or the mate is at once. */
static Squares king_stands(const Net *net, const Check *check) {
    const Confines *confines = net->confines;
    const Unit *own = &confines->units[net->winner][0];
    const Unit *other = &confines->units[net->loser][0];
    const Squares apart = own->reach & ~with_neighbours(net->king);
    if (!confines->king_alone[net->loser])
        return apart;
    Squares possible = king_attacks(check->line & apart);
    if (confines->turn == net->winner && other->start == net->king)
        possible |= own->start;
    for (Squares rest = king_attacks(net->king) & other->reach; rest; rest &= rest - 1)
        possible |= ~with_neighbours(lowest(rest));
    return apart & possible;
}

/* `left` lists the sets of flights that may remain; one more piece takes one of `taken` away. */
static void take_away(Choices *left, const Choices *taken) {
    const int count = left->count;
    for (int index = 0; index < count; index++)
        for (int choice = 0; choice < taken->count; choice++)
            add_choice(left, left->sets[index] & ~(unsigned)taken->sets[choice]);
}

static void attack_flights(const Net *net, arb_piece_type type, Squares stands, Choices *left) {
    Squares useful = 0;
    for (int flight = 0; flight < net->flight_count; flight++)
        if (left->sets[0] >> flight & 1)
            useful |= net->posts[type][flight];
    Choices taken;
    start_choices(&taken, 0);
    for (Squares rest = stands & useful; rest; rest &= rest - 1)
        add_choice(&taken, flights_attacked(net, type, lowest(rest)) & left->sets[0]);
    take_away(left, &taken);
}

static void fill_flights(unsigned fillable, Choices *left) {
    const int count = left->count;
    for (int index = 0; index < count; index++)
        for (unsigned rest = fillable & left->sets[index]; rest; rest &= rest - 1)
            add_choice(left, left->sets[index] ^ (unsigned)lowest(rest));
}

static bool closes(const Net *net, const Check *check) {
    const Confines *confines = net->confines;
    const unsigned all = (1u << net->flight_count) - 1;
    Choices left;
    start_choices(&left, all & ~flights_attacked(net, check->unit->type, check->square));
    attack_flights(net, ARB_KING, king_stands(net, check), &left);
    for (int index = 1; index < confines->unit_count[net->winner]; index++) {
        const Unit *unit = &confines->units[net->winner][index];
        if (unit != check->unit && (unit->reach & net->open))
            attack_flights(net, unit->type, unit->reach & ~net->king, &left);
    }
    for (int index = 1; index < confines->unit_count[net->loser]; index++)
        fill_flights(flights_filled(net, check, &confines->units[net->loser][index]), &left);
    return left.listed[0];
}

static Squares line_between(const Net *net, Squares square) {
    const Squares diagonals = bishop_attacks(net->king, net->open & ~square);
    if (diagonals & square)
        return diagonals & bishop_attacks(square, net->open & ~net->king);
    const Squares straights = rook_attacks(net->king, net->open & ~square);
    return straights & square ? straights & rook_attacks(square, net->open & ~net->king) : 0;
}

static bool mates_with(const Net *net, const Unit *unit) {
    for (Squares rest = unit->reach & net->checks[unit->type]; rest; rest &= rest - 1) {
        const Check check = {unit, lowest(rest), line_between(net, lowest(rest)),
                             may_be_double(net, unit)};
        if (closes(net, &check))
            return true;
    }
    return false;
}

static bool mates_on(Net *net, Squares flights) {
    net->flight_count = 0;
    for (; flights; flights &= flights - 1)
        net->flights[net->flight_count++] = lowest(flights);
    for (arb_piece_type type = ARB_PAWN; type <= ARB_KING; type++) {
        net->checks[type] = attacks(type, net->loser, net->king, net->open);
        for (int flight = 0; flight < net->flight_count; flight++)
            net->posts[type][flight] = attacks(type, net->loser, net->flights[flight], net->open);
    }
    for (int index = 1; index < net->confines->unit_count[net->winner]; index++)
        if (mates_with(net, &net->confines->units[net->winner][index]))
            return true;
    return false;
}

bool arb_mate_fits(const Confines *confines, arb_color winner) {
    const arb_color loser = arb_opponent(winner);
    Squares checkable = 0;
    Squares fillable = 0;
    for (int index = 1; index < confines->unit_count[winner]; index++) {
        const Unit *unit = &confines->units[winner][index];
        checkable |= attacks(unit->type, winner, unit->reach, ~confines->walls);
    }
    for (int index = 1; index < confines->unit_count[loser]; index++)
        fillable |= confines->units[loser][index].reach;
    for (Squares rest = confines->units[loser][0].reach & checkable; rest; rest &= rest - 1) {
        const Squares king = lowest(rest);
        Net net = {.confines = confines,
                   .winner = winner,
                   .loser = loser,
                   .king = king,
                   .open = ~confines->walls | king};
        const Squares flights = king_attacks(king) & ~confines->walls & ~confines->guarded[winner];
        const Squares by_king =
            king_attacks(confines->units[winner][0].reach & ~with_neighbours(king));
        if (!(flights & ~(checkable | fillable | by_king)) && mates_on(&net, flights))
            return true;
    }
    return false;
}
