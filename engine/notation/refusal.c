/* Words for why a written move cannot be played. The backend has already refused it; the geometry
 * here only chooses the explanation. */
#include "engine/core/fail.h"
#include "engine/core/names.h"
#include "engine/notation/pattern.h"

#include <arbiter/position.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *article;
    char words[120];
} Reason;

#define BECAUSE(reason, law, ...)                                                                  \
    ((reason)->article = (law), (void)snprintf((reason)->words, sizeof(reason)->words, __VA_ARGS__))

static const struct {
    const char *name, *article;
} pieces[] = {
    [ARB_NO_TYPE] = {"piece", "1.2"}, [ARB_PAWN] = {"pawn", "3.7"},
    [ARB_KNIGHT] = {"knight", "3.6"}, [ARB_BISHOP] = {"bishop", "3.2"},
    [ARB_ROOK] = {"rook", "3.3"},     [ARB_QUEEN] = {"queen", "3.4"},
    [ARB_KING] = {"king", "3.8.1"},
};

/* How near a piece comes to making the move; the nearest piece gives the explanation. */
typedef enum { NO_SUCH_PIECE, WRONG_SHAPE, NOTHING_TO_TAKE, TOO_LATE, BLOCKED, REACHES } Approach;

static int sign(int value) {
    return (value > 0) - (value < 0);
}

static bool is_clear_between(const arb_position *position, int from, int to) {
    const int step = sign(to / 8 - from / 8) * 8 + sign(to % 8 - from % 8);
    for (int square = from + step; square != to; square += step)
        if (position->board[square])
            return false;
    return true;
}

static Approach pawn_approach(const arb_position *position, arb_square from, arb_square to) {
    const bool white = arb_turn(position) == ARB_WHITE;
    const int rank = white ? arb_rank_of(from) : 7 - arb_rank_of(from);
    const int ahead = (arb_rank_of(to) - arb_rank_of(from)) * (white ? 1 : -1);
    const int aside = abs(arb_file_of(to) - arb_file_of(from));
    if (aside == 0 && (ahead == 1 || (ahead == 2 && rank == 1)))
        return position->board[to] || !is_clear_between(position, from, to) ? BLOCKED : REACHES;
    if (aside != 1 || ahead != 1)
        return WRONG_SHAPE;
    if (position->board[to] || to == position->en_passant)
        return REACHES;
    const arb_piece beside = position->board[arb_square_at(arb_file_of(to), arb_rank_of(from))];
    const arb_piece enemy_pawn = arb_piece_of(arb_opponent(arb_turn(position)), ARB_PAWN);
    return rank == 4 && beside == enemy_pawn ? TOO_LATE : NOTHING_TO_TAKE;
}

static Approach approach(const arb_position *position, arb_square from, arb_square to) {
    const arb_piece_type type = arb_type_of(position->board[from]);
    const int files = abs(arb_file_of(to) - arb_file_of(from));
    const int ranks = abs(arb_rank_of(to) - arb_rank_of(from));
    if (type == ARB_PAWN)
        return pawn_approach(position, from, to);
    if (type == ARB_KNIGHT)
        return files * ranks == 2 ? REACHES : WRONG_SHAPE;
    if (type == ARB_KING)
        return files <= 1 && ranks <= 1 ? REACHES : WRONG_SHAPE;
    if ((files == ranks && type != ARB_ROOK) || (files * ranks == 0 && type != ARB_BISHOP))
        return is_clear_between(position, from, to) ? REACHES : BLOCKED;
    return WRONG_SHAPE;
}

/* A third piece on the stretch of the rank that king and rook use, or ARB_NO_SQUARE. */
static arb_square castling_obstacle(const arb_position *position, arb_wing wing) {
    const arb_square king = arb_king_square(position, arb_turn(position));
    const arb_square rook = position->castling[position->turn][wing];
    const int rank = arb_rank_of(king), inner = wing == ARB_KINGSIDE ? 5 : 2;
    const arb_square ends[] = {king, rook, arb_square_at(inner, rank),
                               arb_square_at(inner + 1, rank)};
    arb_square low = king, high = king;
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        low = ends[i] < low ? ends[i] : low;
        high = ends[i] > high ? ends[i] : high;
    }
    for (arb_square square = low; square <= high; square++)
        if (position->board[square] && square != king && square != rook)
            return square;
    return ARB_NO_SQUARE;
}

static void explain_castling(const arb_state *state, const arb_position *position, arb_wing wing,
                             Reason *reason) {
    if (position->castling[position->turn][wing] == ARB_NO_SQUARE)
        BECAUSE(reason, "3.8.2.1", "%s has no right to castle %s", side_word(arb_turn(position)),
                wing == ARB_KINGSIDE ? "kingside" : "queenside");
    else if (arb_in_check(state))
        BECAUSE(reason, "3.8.2.2", "the king may not castle out of check");
    else if (castling_obstacle(position, wing) != ARB_NO_SQUARE)
        BECAUSE(reason, "3.8.2.2", "the piece on %c%c is in the way",
                SQUARE_CHARS(castling_obstacle(position, wing)));
    else
        BECAUSE(reason, "3.8.2.2", "the king would cross or reach an attacked square");
}

/* For a piece that reaches its target. */
static void explain_last_step(const arb_state *state, const arb_position *position, arb_square from,
                              arb_square to, Reason *reason) {
    if (arb_is_legal(state, arb_promotion_move(from, to, ARB_QUEEN)))
        BECAUSE(reason, "3.7.3.3", "the pawn must become a queen, rook, bishop or knight");
    else if (arb_is_legal(state, arb_move_of(from, to, ARB_NORMAL)) ||
             arb_is_legal(state, arb_move_of(from, to, ARB_EN_PASSANT)))
        BECAUSE(reason, "3.7.3.3", "only a pawn that reaches the last rank is promoted");
    else
        BECAUSE(reason, "3.9.2", "it would %s the %s king in check",
                arb_in_check(state) ? "leave" : "put", color_word(arb_turn(position)));
}

static Approach nearest_piece(const arb_position *position, const arb_pattern *pattern,
                              arb_piece_type mover, arb_square *origin) {
    const arb_square to = arb_square_at(pattern->to_file, pattern->to_rank);
    const int file = arb_pattern_file(pattern, mover);
    Approach best = NO_SUCH_PIECE;
    for (arb_square from = 0; from < 64; from++) {
        const arb_piece piece = position->board[from];
        if (!piece || arb_color_of(piece) != arb_turn(position) ||
            (mover && arb_type_of(piece) != mover) ||
            !arb_square_fits(from, file, pattern->from_rank))
            continue;
        const Approach nearness = approach(position, from, to);
        if (nearness > best) {
            best = nearness;
            *origin = from;
        }
    }
    return best;
}

static bool looks_like_castling(const arb_position *position, const arb_pattern *pattern,
                                arb_square from) {
    const int home = arb_turn(position) == ARB_WHITE ? 0 : 7;
    const int8_t file = pattern->to_file;
    if (arb_type_of(position->board[from]) != ARB_KING || pattern->piece || pattern->promotion ||
        arb_rank_of(from) != home || pattern->to_rank != home)
        return false;
    return position->board[arb_square_at(file, home)] ==
               arb_piece_of(arb_turn(position), ARB_ROOK) ||
           (!position->chess960 && arb_file_of(from) == 4 && (file == 2 || file == 6));
}

static void explain_move(const arb_state *state, const arb_position *position,
                         const arb_pattern *pattern, arb_piece_type mover, Reason *reason) {
    const char *color = color_word(arb_turn(position));
    const arb_square to = arb_square_at(pattern->to_file, pattern->to_rank);
    const char target[] = {SQUARE_CHARS(to), '\0'};
    arb_square from = 0;
    const Approach best = nearest_piece(position, pattern, mover, &from);
    const arb_piece_type type = best == NO_SUCH_PIECE ? mover : arb_type_of(position->board[from]);
    const arb_piece victim = position->board[to];
    if (best == NO_SUCH_PIECE && type == ARB_NO_TYPE)
        BECAUSE(reason, pieces[type].article, "%s is to move, and has no piece on %c%c",
                side_word(arb_turn(position)), 'a' + pattern->from_file, '1' + pattern->from_rank);
    else if (best != NO_SUCH_PIECE && looks_like_castling(position, pattern, from))
        explain_castling(state, position, to > from ? ARB_KINGSIDE : ARB_QUEENSIDE, reason);
    else if (victim && arb_color_of(victim) == arb_turn(position))
        BECAUSE(reason, "3.1", "a %s %s stands on %s", color, pieces[arb_type_of(victim)].name,
                target);
    else if (best <= WRONG_SHAPE)
        BECAUSE(reason, pieces[type].article, "no %s %s%s can move to %s", color, pieces[type].name,
                pattern->from_file == ARB_ANY && pattern->from_rank == ARB_ANY ? "" : " from there",
                target);
    else if (best == NOTHING_TO_TAKE)
        BECAUSE(reason, "3.7.3", "there is nothing to capture on %s", target);
    else if (best == TOO_LATE)
        BECAUSE(reason, "3.7.3.2", "en passant is open only on the move after a double step");
    else if (best == BLOCKED)
        BECAUSE(reason, type == ARB_PAWN ? "3.7.1" : "3.5", "the %s's way to %s is blocked",
                pieces[type].name, target);
    else
        explain_last_step(state, position, from, to, reason);
}

static void explain(const arb_state *state, const arb_pattern *pattern, arb_language language,
                    Reason *reason) {
    arb_position position;
    arb_store(state, &position);
    const bool is_over = arb_count(state, 1) == 0;
    if (is_over && arb_in_check(state))
        BECAUSE(reason, "5.1.1", "the game has ended in checkmate");
    else if (is_over)
        BECAUSE(reason, "5.2.1", "the game has ended in stalemate");
    else if (pattern->castling != ARB_ANY)
        explain_castling(state, &position, (arb_wing)pattern->castling, reason);
    else if (pattern->to_rank == ARB_ANY)
        BECAUSE(reason, "3.7.3", "no %s pawn can make that capture",
                color_word(arb_turn(&position)));
    else
        explain_move(state, &position, pattern, arb_pattern_mover(pattern, language), reason);
}

const char *arb_pattern_refusal(const arb_state *state, const arb_pattern *pattern,
                                arb_language language, const char *text, arb_error *error) {
    if (!(pattern->languages >> language & 1)) {
        arb_set_error(error, ARB_ERROR_SYNTAX, "'%.40s' has a letter that is no piece in %s", text,
                      arb_language_name(language));
        return NULL;
    }
    arb_move found[2];
    if (arb_pattern_match(state, pattern, language, found) > 1) {
        const bool in_order = found[0] < found[1];
        char first[ARB_SAN_SIZE], second[ARB_SAN_SIZE];
        arb_set_error(error, ARB_ERROR_AMBIGUOUS_MOVE, "'%.40s' is ambiguous: it fits %s and %s",
                      text, arb_san_write(state, found[!in_order], language, first),
                      arb_san_write(state, found[in_order], language, second));
        return NULL;
    }
    Reason reason;
    explain(state, pattern, language, &reason);
    arb_set_error(error, ARB_ERROR_ILLEGAL_MOVE, "'%.40s' is illegal: %s", text, reason.words);
    return reason.article;
}
