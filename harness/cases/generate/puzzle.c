/* A local search: one random change at a time, kept unless it leads away from the aim. */
#include "harness/cases/generate/puzzle.h"

#include "harness/rules/mates.h"

#include <string.h>

enum {
    MOST_STEPS = 900,
    BAIT_STEPS = 250,
    IMPOSSIBLE = 1000,
    NO_CHECK = 12,
    ONE_IN_TO_RETREAT = 24
};

typedef struct {
    PuzzleKind kind;
    Attempt attempt;
    Random *random;
    Feature feature;
    arb_piece mover, culprit;
    arb_piece rook;   /* on the square that castling goes to */
    uint64_t settled; /* squares of the start whose pieces stay, for a fault may need them */
} Puzzle;

/* As an engine would leave the board that took the attempt for legal. */
static arb_position position_after(const arb_position *position, Attempt attempt) {
    const arb_color us = arb_turn(position);
    const arb_piece mover = position->board[attempt.from];
    arb_position after = *position;
    after.board[attempt.from] = ARB_NO_PIECE;
    if (attempt.castles) {
        const bool kingside = attempt.to > attempt.from;
        after.board[attempt.to] = ARB_NO_PIECE;
        after.board[home_square(us, kingside ? 5 : 3)] = arb_piece_of(us, ARB_ROOK);
        after.board[home_square(us, kingside ? 6 : 2)] = mover;
    } else {
        if (arb_type_of(mover) == ARB_PAWN && !position->board[attempt.to] &&
            arb_file_of(attempt.from) != arb_file_of(attempt.to))
            after.board[arb_square_at(arb_file_of(attempt.to), arb_rank_of(attempt.from))] =
                ARB_NO_PIECE;
        after.board[attempt.to] = attempt.promotion ? arb_piece_of(us, attempt.promotion) : mover;
    }
    after.turn = (uint8_t)arb_opponent(us);
    after.en_passant = ARB_NO_SQUARE;
    return after;
}

/* The position may be invalid, with both kings attacked, so no backend can be asked. */
static int distance_from_mate(const arb_position *after) {
    if (arb_king_square(after, arb_turn(after)) == ARB_NO_SQUARE)
        return IMPOSSIBLE;
    const Scene scene = scene_of(after);
    if (scene.checker_count == 0)
        return NO_CHECK;
    AttemptList attempts;
    int replies = 0;
    list_attempts(&scene, &attempts);
    for (size_t i = 0; i < attempts.count && replies < NO_CHECK - 1; i++)
        replies += feature_is_legal(ruling_of(&scene, attempts.items[i]).feature);
    return replies;
}

static int worth_of(arb_piece_type type) {
    static const int worths[] = {[ARB_PAWN] = 1, [ARB_KNIGHT] = 3, [ARB_BISHOP] = 3,
                                 [ARB_ROOK] = 5, [ARB_QUEEN] = 9,  [ARB_KING] = 0};
    return worths[type];
}

/* What the other legal moves have to offer. */
typedef struct {
    int count, mates, best_capture;
} Rivals;

static Rivals rivals_of(const Puzzle *puzzle, const arb_state *state, bool counts_mates) {
    Rivals rivals = {0};
    arb_move_list legal;
    arb_legal_moves(state, &legal);
    for (size_t i = 0; i < legal.count; i++) {
        const arb_move move = legal.moves[i];
        const Attempt rival = attempt_of_move(move);
        /* A mate by a knight's promotion must not be one by a queen's as well. */
        if (rival.from == puzzle->attempt.from && rival.to == puzzle->attempt.to &&
            (puzzle->kind != PUZZLE_MATE || puzzle->attempt.promotion != ARB_KNIGHT ||
             rival.promotion == ARB_KNIGHT))
            continue;
        const int victim = rival.castles ? 0 : worth_of(arb_type_of(arb_piece_on(state, rival.to)));
        rivals.count++;
        rivals.mates += counts_mates && move_mates(state, move);
        rivals.best_capture = victim > rivals.best_capture ? victim : rivals.best_capture;
    }
    return rivals;
}

static int bait_of(const Puzzle *puzzle, const arb_position *end) {
    const arb_square to = puzzle->attempt.to;
    return color_is_on(end, to, arb_opponent(arb_turn(end))) ? worth_of(type_on(end, to)) : 0;
}

static arb_piece culprit_of(const arb_position *position, Ruling ruling) {
    return ruling.culprit == ARB_NO_SQUARE ? (arb_piece)ARB_NO_PIECE
                                           : position->board[ruling.culprit];
}

/* 0 is solved. Anything above `bound` may be given as a smaller number that is still above it. */
static int cost_of(const Puzzle *puzzle, const Case *test_case, int bound, arb_position *end) {
    arb_state state;
    if (!case_replay(test_case, &test_case->start, &state))
        return IMPOSSIBLE;
    arb_store(&state, end);
    const Scene scene = scene_of(end);
    const Ruling ruling = ruling_of(&scene, puzzle->attempt);
    if (end->board[puzzle->attempt.from] != puzzle->mover ||
        (puzzle->attempt.castles && end->board[puzzle->attempt.to] != puzzle->rook) ||
        ruling.feature != puzzle->feature || culprit_of(end, ruling) != puzzle->culprit ||
        arb_count(&state, 1) == 0)
        return IMPOSSIBLE;
    if (puzzle->kind == PUZZLE_MATE) {
        const arb_position after = position_after(end, puzzle->attempt);
        const int distance = distance_from_mate(&after);
        return distance + (distance > bound ? 0 : rivals_of(puzzle, &state, true).mates);
    }
    const Rivals rivals = rivals_of(puzzle, &state, false);
    if (puzzle->kind == PUZZLE_ONLY_MOVE)
        return rivals.count;
    return rivals.count - 1 + rivals.best_capture + worth_of(ARB_QUEEN) - bait_of(puzzle, end);
}

static arb_square square_near(Random *random, arb_square centre) {
    const int reach = random_between(random, 1, 2);
    const arb_square near = square_offset(centre, random_between(random, -reach, reach),
                                          random_between(random, -reach, reach));
    return near == ARB_NO_SQUARE || random_one_in(random, 3) ? (arb_square)random_below(random, 64)
                                                             : near;
}

static arb_square some_piece(Random *random, const arb_position *position) {
    for (;;) {
        const arb_square square = (arb_square)random_below(random, 64);
        if (position->board[square])
            return square;
    }
}

/* Moves a piece at the start, and each move that it makes by as much. */
static void shift_piece(Case *test_case, arb_square from, arb_square to) {
    const int files = arb_file_of(to) - arb_file_of(from),
              ranks = arb_rank_of(to) - arb_rank_of(from);
    test_case->start.board[to] = test_case->start.board[from];
    test_case->start.board[from] = ARB_NO_PIECE;
    for (arb_move *move = test_case->moves; move < test_case->moves + test_case->length; move++) {
        const arb_square target = square_offset(arb_move_to(*move), files, ranks);
        if (arb_move_from(*move) != from || arb_kind_of(*move) != ARB_NORMAL ||
            target == ARB_NO_SQUARE)
            continue;
        from = arb_move_to(*move);
        *move = arb_move_of(to, target, ARB_NORMAL);
        to = target;
    }
}

/* Most changes are made around the king that is to run out of moves. */
static void change(const Puzzle *puzzle, const arb_position *end, Case *test_case) {
    arb_position *start = &test_case->start;
    Random *random = puzzle->random;
    const arb_color us = arb_turn(end),
                    hunted = puzzle->kind == PUZZLE_MATE ? arb_opponent(us) : us;
    const arb_square king = arb_king_square(start, hunted);
    const int way = random_below(random, 8);
    const arb_square from = way < 2 ? king : some_piece(random, start);
    const bool is_bait = puzzle->kind == PUZZLE_BAIT && random_one_in(random, 12);
    const arb_square to =
        is_bait ? puzzle->attempt.to : square_near(random, way == 0 ? puzzle->attempt.to : king);
    if (puzzle->settled >> to % 64 & 1 || (way < 5 && puzzle->settled >> from % 64 & 1))
        return;
    if (way < 3 && !start->board[to]) {
        shift_piece(test_case, from, to);
    } else if (way < 5 && type_on(start, from) != ARB_KING) {
        start->board[from] = ARB_NO_PIECE;
    } else if (type_on(start, to) != ARB_KING) {
        start->board[to] =
            arb_piece_of(random_one_in(random, 2) ? ARB_WHITE : ARB_BLACK,
                         (arb_piece_type)random_between(random, ARB_PAWN, ARB_QUEEN));
    }
}

static bool is_solved(const Puzzle *puzzle, int cost, const arb_position *end) {
    if (puzzle->kind != PUZZLE_BAIT)
        return cost == 0;
    arb_state state;
    arb_load_valid(&state, arb_bitboard(), end);
    const Rivals rivals = rivals_of(puzzle, &state, true);
    return rivals.mates == 0 && bait_of(puzzle, end) >= rivals.best_capture + worth_of(ARB_KNIGHT);
}

static uint64_t all_but_king(const arb_position *position, arb_color color) {
    uint64_t squares = 0;
    for (arb_square square = 0; square < 64; square++)
        if (position->board[square] && !piece_is_on(position, square, color, ARB_KING))
            squares |= 1ull << square;
    return squares;
}

bool puzzle_arrange(PuzzleKind kind, Attempt attempt, Case *test_case, Random *random) {
    arb_position end = case_end(test_case), tried_end;
    const Scene scene = scene_of(&end);
    const Ruling ruling = ruling_of(&scene, attempt);
    const bool keeps_pieces = kind == PUZZLE_MATE && random_one_in(random, 2);
    const Puzzle puzzle = {.kind = kind,
                           .attempt = attempt,
                           .random = random,
                           .feature = ruling.feature,
                           .mover = end.board[attempt.from],
                           .culprit = culprit_of(&end, ruling),
                           .rook = end.board[attempt.to],
                           .settled =
                               keeps_pieces ? all_but_king(&test_case->start, scene.them) : 0};
    int cost = test_case->length > LONGEST_PUZZLE
                   ? IMPOSSIBLE
                   : cost_of(&puzzle, test_case, IMPOSSIBLE, &tried_end);
    if (cost == IMPOSSIBLE)
        return false;
    for (int step = kind == PUZZLE_MATE ? MOST_STEPS : BAIT_STEPS; step > 0 && cost > 0; step--) {
        arb_move moves[LONGEST_PUZZLE];
        Case tried = {test_case->start, moves, test_case->length, LONGEST_PUZZLE};
        for (size_t ply = 0; ply < tried.length; ply++)
            moves[ply] = test_case->moves[ply];
        change(&puzzle, &end, &tried);
        if (memcmp(tried.start.board, test_case->start.board, sizeof tried.start.board) == 0)
            continue;
        /* A step to the side must not crowd the board, and now and then one back is allowed. */
        const bool adds = count_pieces(&tried.start) > count_pieces(&test_case->start);
        const bool retreats = kind == PUZZLE_MATE && random_one_in(random, ONE_IN_TO_RETREAT);
        const int bound = cost - adds + retreats;
        const int tried_cost = cost_of(&puzzle, &tried, bound, &tried_end);
        if (tried_cost <= bound && tried_cost < IMPOSSIBLE && arb_is_ordinary(&tried.start, NULL)) {
            case_copy(test_case, &tried);
            end = tried_end;
            cost = tried_cost;
        }
    }
    return is_solved(&puzzle, cost, &end);
}
