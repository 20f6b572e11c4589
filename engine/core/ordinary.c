/* Tests that every position of a real game passes, and the search for a last move. */
#include "engine/core/fail.h"
#include "engine/core/names.h"

#include <arbiter/position.h>
#include <arbiter/state.h>

#include <stdlib.h>
#include <string.h>

static int beyond(int count, int at_start) {
    return count > at_start ? count - at_start : 0;
}

typedef struct {
    uint8_t of_piece[2][16]; /* on dark and on light squares */
} Census;

static Census take_census(const arb_position *position) {
    Census census = {0};
    for (arb_square square = 0; square < 64; square++)
        if (position->board[square])
            census.of_piece[(square ^ square >> 3) & 1][position->board[square] & 15]++;
    return census;
}

/* Each piece beyond the starting set was a pawn. */
static bool side_is_possible(const Census *census, arb_color color) {
    const uint8_t *dark = &census->of_piece[0][arb_piece_of(color, ARB_NO_TYPE)];
    const uint8_t *light = &census->of_piece[1][arb_piece_of(color, ARB_NO_TYPE)];
    return dark[ARB_PAWN] + light[ARB_PAWN] + beyond(dark[ARB_KNIGHT] + light[ARB_KNIGHT], 2) +
               beyond(dark[ARB_ROOK] + light[ARB_ROOK], 2) +
               beyond(dark[ARB_QUEEN] + light[ARB_QUEEN], 1) + beyond(dark[ARB_BISHOP], 1) +
               beyond(light[ARB_BISHOP], 1) <=
           8;
}

static bool material_is_possible(const arb_position *position) {
    const Census census = take_census(position);
    return side_is_possible(&census, ARB_WHITE) && side_is_possible(&census, ARB_BLACK);
}

typedef struct {
    const arb_position *now;
    arb_color mover;
    unsigned pick;
    arb_position before;
    arb_move move;
} Retraction;

/* `before` starts as the present position with the turn, and the counters, one move back. */
static void rewind_counters(Retraction *search) {
    arb_position *before = &search->before;
    *before = *search->now;
    before->turn = (uint8_t)search->mover;
    before->en_passant = ARB_NO_SQUARE;
    before->halfmove_clock -= before->halfmove_clock > 0;
    before->fullmove_number -= search->mover == ARB_BLACK && before->fullmove_number > 1;
}

/* Whether playing `move` in `before`, which is valid, gives the present position. A clock of 0
 * proves nothing, since FENs often leave it out. */
static bool leads_here(Retraction *search, arb_move move) {
    const arb_position *now = search->now;
    arb_state state;
    arb_load_valid(&state, arb_bitboard(), &search->before);
    if (!arb_is_legal(&state, move))
        return false;
    arb_position after;
    arb_play(&state, move, &state);
    arb_store(&state, &after);
    search->move = move;
    return memcmp(after.board, now->board, sizeof after.board) == 0 &&
           memcmp(after.castling, now->castling, sizeof after.castling) == 0 &&
           (now->halfmove_clock == 0 || after.halfmove_clock > 0) &&
           (now->en_passant == ARB_NO_SQUARE || after.en_passant == now->en_passant) &&
           material_is_possible(&search->before);
}

/* A quick sieve; leads_here has the last word. */
static bool could_travel(arb_piece_type type, arb_square from, arb_square to) {
    const int files = abs(arb_file_of(to) - arb_file_of(from));
    const int ranks = abs(arb_rank_of(to) - arb_rank_of(from));
    switch (type) {
    case ARB_PAWN:
        return ranks > 0 && files + ranks <= 2 && arb_rank_of(from) % 7 != 0;
    case ARB_KNIGHT:
        return files * ranks == 2;
    case ARB_KING:
        return files <= 1 && ranks <= 1;
    default:
        return (type != ARB_ROOK && files == ranks) || (type != ARB_BISHOP && files * ranks == 0);
    }
}

static bool way_is_free(const arb_position *position, arb_square from, arb_square to) {
    const int files = arb_file_of(to) - arb_file_of(from);
    const int ranks = arb_rank_of(to) - arb_rank_of(from);
    const int step = (files > 0) - (files < 0) + 8 * ((ranks > 0) - (ranks < 0));
    for (int square = from + step; square != to && abs(files * ranks) != 2; square += step)
        if (position->board[square])
            return false;
    return true;
}

/* The one way in which moving a piece back can make a position invalid. */
static bool leaves_check_standing(const Retraction *search) {
    arb_position passed = search->before;
    passed.turn = search->now->turn;
    arb_state state;
    arb_load_valid(&state, arb_bitboard(), &passed);
    return arb_in_check(&state);
}

/* With nothing captured, and then with each kind of piece put back. */
static bool retract_move(Retraction *search, arb_move move, arb_piece_type type) {
    const arb_square from = arb_move_from(move);
    const arb_square to = arb_move_to(move);
    if (!could_travel(type, from, to) || !way_is_free(search->now, from, to))
        return false;
    if (type == ARB_PAWN &&
        (search->now->halfmove_clock > 0 || (to > from) != (search->mover == ARB_WHITE)))
        return false;
    for (arb_piece_type taken = ARB_NO_TYPE; taken < ARB_KING; taken++) {
        if ((taken == ARB_PAWN && arb_rank_of(to) % 7 == 0) ||
            (type == ARB_PAWN && !taken != (arb_file_of(from) == arb_file_of(to))))
            continue;
        if (taken && search->now->halfmove_clock > 0)
            return false;
        rewind_counters(search);
        search->before.board[from] = arb_piece_of(search->mover, type);
        search->before.board[to] =
            taken ? arb_piece_of(arb_turn(search->now), taken) : (arb_piece)ARB_NO_PIECE;
        if (leaves_check_standing(search)) {
            if (taken) /* any other piece put back closes the same lines */
                return false;
        } else if (leads_here(search, move)) {
            return true;
        }
    }
    return false;
}

static bool retract_en_passant(Retraction *search, arb_square from, arb_square to) {
    if (arb_rank_of(to) != (search->mover == ARB_WHITE ? 5 : 2) ||
        !could_travel(ARB_PAWN, from, to))
        return false;
    rewind_counters(search);
    arb_position *before = &search->before;
    before->board[to] = ARB_NO_PIECE;
    before->board[from] = arb_piece_of(search->mover, ARB_PAWN);
    before->board[arb_square_at(arb_file_of(to), arb_rank_of(from))] =
        arb_piece_of(arb_turn(search->now), ARB_PAWN);
    before->en_passant = to;
    return arb_validate(before, NULL) && leads_here(search, arb_move_of(from, to, ARB_EN_PASSANT));
}

static bool retract_piece(Retraction *search, arb_square to) {
    const arb_piece_type type = arb_type_of(search->now->board[to]);
    const bool could_be_promoted =
        type != ARB_KING && arb_rank_of(to) == (search->mover == ARB_WHITE ? 7 : 0);
    for (unsigned step = 0; step < 64; step++) {
        const arb_square from = (arb_square)((step * 27 + search->pick / 64) % 64);
        if (search->now->board[from] != ARB_NO_PIECE)
            continue;
        if (retract_move(search, arb_move_of(from, to, ARB_NORMAL), type) ||
            (type == ARB_PAWN && retract_en_passant(search, from, to)) ||
            (could_be_promoted &&
             retract_move(search, arb_promotion_move(from, to, type), ARB_PAWN)))
            return true;
    }
    return false;
}

static bool retract_castling(Retraction *search, arb_wing wing) {
    const int rank = search->mover == ARB_WHITE ? 0 : 7;
    const arb_square king_now = arb_square_at(wing == ARB_KINGSIDE ? 6 : 2, rank);
    const arb_square rook_now = arb_square_at(wing == ARB_KINGSIDE ? 5 : 3, rank);
    const arb_piece king = arb_piece_of(search->mover, ARB_KING);
    if (search->now->board[king_now] != king ||
        search->now->board[rook_now] != arb_piece_of(search->mover, ARB_ROOK))
        return false;
    for (int files = 0; files < 64; files++) {
        const arb_square king_from = arb_square_at(files / 8, rank);
        const arb_square rook_from = arb_square_at(files % 8, rank);
        rewind_counters(search);
        arb_position *before = &search->before;
        before->board[king_now] = before->board[rook_now] = ARB_NO_PIECE;
        before->board[king_from] = king;
        before->board[rook_from] = arb_piece_of(search->mover, ARB_ROOK);
        before->castling[search->mover][wing] = rook_from;
        if (arb_validate(before, NULL) &&
            leads_here(search, arb_move_of(king_from, rook_from, ARB_CASTLING)))
            return true;
    }
    return false;
}

/* An en passant square names the last move, and a castling right says what has never moved. */
static bool may_have_moved(const Retraction *search, arb_square square) {
    const arb_position *now = search->now;
    const arb_square *rooks = now->castling[search->mover];
    const arb_piece piece = now->board[square];
    if (now->en_passant != ARB_NO_SQUARE)
        return square == (now->en_passant ^ 8);
    if (piece == arb_piece_of(search->mover, ARB_KING))
        return rooks[ARB_QUEENSIDE] == ARB_NO_SQUARE && rooks[ARB_KINGSIDE] == ARB_NO_SQUARE;
    return piece && arb_color_of(piece) == search->mover && square != rooks[ARB_QUEENSIDE] &&
           square != rooks[ARB_KINGSIDE];
}

bool arb_find_last_move(const arb_position *position, unsigned pick, arb_position *before,
                        arb_move *move) {
    Retraction search = {.now = position, .mover = arb_opponent(arb_turn(position)), .pick = pick};
    bool found = false;
    for (unsigned step = 0; step < 64 && !found; step++) {
        const arb_square to = (arb_square)((step * 27 + pick) % 64);
        found = may_have_moved(&search, to) && retract_piece(&search, to);
    }
    if (!found && !retract_castling(&search, ARB_KINGSIDE) &&
        !retract_castling(&search, ARB_QUEENSIDE))
        return false;
    *before = search.before;
    *move = search.move;
    return true;
}

bool arb_is_ordinary(const arb_position *position, arb_error *error) {
    const Census census = take_census(position);
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        if (!side_is_possible(&census, color))
            return ARB_FAIL(error, ARB_ERROR_UNREACHABLE,
                            "%s has more pawns and promoted pieces than eight pawns can give",
                            side_word(color));
    if (position->en_passant != ARB_NO_SQUARE && position->halfmove_clock != 0)
        return ARB_FAIL(error, ARB_ERROR_UNREACHABLE,
                        "the en passant square says that a pawn has just moved, but the halfmove "
                        "clock is not 0");
    arb_position before;
    arb_move move;
    if (!arb_find_last_move(position, 0, &before, &move))
        return ARB_FAIL(error, ARB_ERROR_UNREACHABLE, "no last move by %s explains the position",
                        side_word(arb_opponent(arb_turn(position))));
    return true;
}
