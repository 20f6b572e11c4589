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

/* Each piece beyond the starting set was a pawn. */
static bool material_is_possible(const arb_position *position, arb_color color) {
    int count[ARB_KING + 1] = {0};
    int bishops[2] = {0, 0};
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece piece = position->board[square];
        if (piece == arb_piece_of(color, ARB_BISHOP))
            bishops[(arb_file_of(square) + arb_rank_of(square)) % 2]++;
        else if (arb_color_of(piece) == color)
            count[arb_type_of(piece)]++;
    }
    return count[ARB_PAWN] + beyond(count[ARB_KNIGHT], 2) + beyond(count[ARB_ROOK], 2) +
               beyond(count[ARB_QUEEN], 1) + beyond(bishops[0], 1) + beyond(bishops[1], 1) <=
           8;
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

/* Whether playing `move` in `before` gives the present position. A clock of 0 proves nothing,
 * since FENs often leave it out. */
static bool leads_here(Retraction *search, arb_move move) {
    const arb_position *now = search->now;
    arb_state state;
    if (!arb_load(&state, arb_bitboard(), &search->before, NULL) || !arb_is_legal(&state, move))
        return false;
    arb_position after;
    arb_play(&state, move, &state);
    arb_store(&state, &after);
    search->move = move;
    return memcmp(after.board, now->board, sizeof after.board) == 0 &&
           memcmp(after.castling, now->castling, sizeof after.castling) == 0 &&
           (now->halfmove_clock == 0 || after.halfmove_clock > 0) &&
           (now->en_passant == ARB_NO_SQUARE || after.en_passant == now->en_passant) &&
           material_is_possible(&search->before, search->mover) &&
           material_is_possible(&search->before, arb_turn(now));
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

/* Most retractions fail here, and the bitboard sees it sooner than validation does. */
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
    for (arb_piece_type taken = ARB_NO_TYPE; taken < ARB_KING; taken++) {
        if (taken == ARB_PAWN && arb_rank_of(to) % 7 == 0)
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
    return leads_here(search, arb_move_of(from, to, ARB_EN_PASSANT));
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
        if (leads_here(search, arb_move_of(king_from, rook_from, ARB_CASTLING)))
            return true;
    }
    return false;
}

bool arb_find_last_move(const arb_position *position, unsigned pick, arb_position *before,
                        arb_move *move) {
    Retraction search = {.now = position, .mover = arb_opponent(arb_turn(position)), .pick = pick};
    bool found = false;
    for (unsigned step = 0; step < 64 && !found; step++) {
        const arb_square to = (arb_square)((step * 27 + pick) % 64);
        const arb_piece piece = position->board[to];
        found = piece && arb_color_of(piece) == search.mover && retract_piece(&search, to);
    }
    if (!found && !retract_castling(&search, ARB_KINGSIDE) &&
        !retract_castling(&search, ARB_QUEENSIDE))
        return false;
    *before = search.before;
    *move = search.move;
    return true;
}

bool arb_is_ordinary(const arb_position *position, arb_error *error) {
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        if (!material_is_possible(position, color))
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
