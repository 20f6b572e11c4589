#include "search.h"

#include "faults.h"
#include "table.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { QUIESCENCE_PLIES = 4, CLOCK_IN_KEY_FROM = 50 };

static const int piece_values[] = {0, 100, 310, 320, 500, 900, 0};

typedef struct {
    const arb_state *state;
    arb_position position;
    arb_move_list moves;
    uint64_t table_key;
    int ply, depth;
    bool in_check;
} Node;

uint64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

bool search_must_end(const Search *search) {
    if (search->stopped || search->nodes >= search->node_limit)
        return true;
    if (search->pondering)
        return false;
    const uint64_t started = search->started_ms;
    return now_ms() - started >= search->budget_ms;
}

/* Material, advanced pawns, central pieces and a sheltered king. */
static int evaluate(const arb_position *position) {
    int score = 0;
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece piece = position->board[square];
        if (!piece)
            continue;
        const int rank = arb_rank_of(square), file = arb_file_of(square);
        const int from_centre = abs(2 * file - 7) + abs(2 * rank - 7);
        const int advance = arb_color_of(piece) == ARB_WHITE ? rank : 7 - rank;
        const arb_piece_type type = arb_type_of(piece);
        const int place = type == ARB_PAWN   ? advance * advance - from_centre
                          : type == ARB_KING ? 3 * abs(2 * file - 7)
                                             : -2 * from_centre;
        score +=
            (arb_color_of(piece) == arb_turn(position) ? 1 : -1) * (piece_values[type] + place);
    }
    return score;
}

/* A second time within the search, or a third in all. */
static bool is_repetition(const Search *search, const Node *node) {
    const size_t here = search->root_index + (size_t)node->ply;
    const size_t reach = ON(repetition_forgets_game) ? (size_t)node->ply : here;
    int earlier = 0;
    for (size_t back = 2; back <= reach && back <= node->position.halfmove_clock; back += 2)
        if (search->keys[here - back] == search->keys[here])
            earlier += back < (size_t)node->ply ? 2 : 1;
    return earlier >= (node->ply == 0 && ON(no_move_in_repeated_position) ? 1 : 2);
}

static bool is_drawn(const Search *search, const Node *node) {
    const bool fifty =
        node->position.halfmove_clock >= (ON(search_ignores_fifty_moves) ? 200U : 100U);
    if (node->ply == 0)
        return (ON(no_move_at_clock_100) && fifty) ||
               (ON(no_move_in_repeated_position) && is_repetition(search, node));
    if (!node->moves.count)
        return (!node->in_check && !ON(stalemate_scored_as_mate)) ||
               (ON(fifty_moves_beat_mate) && fifty);
    return fifty || is_repetition(search, node) || arb_insufficient_material(&node->position);
}

/* Above 0 for a capture or a promotion. */
static int gain_of(const arb_position *position, arb_move move) {
    if (arb_kind_of(move) == ARB_CASTLING)
        return 0;
    const arb_piece_type victim = arb_kind_of(move) == ARB_EN_PASSANT
                                      ? ARB_PAWN
                                      : arb_type_of(position->board[arb_move_to(move)]);
    const int gain = piece_values[victim] + piece_values[arb_promotion_of(move)];
    return gain ? gain - (int)arb_type_of(position->board[arb_move_from(move)]) : 0;
}

static void order_moves(Node *node, arb_move first) {
    if (ON(ordering_holds_128) && node->moves.count > 128)
        raise(SIGSEGV);
    int merits[ARB_MAX_MOVES];
    arb_move *moves = node->moves.moves;
    for (size_t next = 0; next < node->moves.count; next++) {
        const arb_move move = moves[next];
        const int merit = move == first ? MATE : gain_of(&node->position, move);
        size_t at = next;
        for (; at > 0 && merits[at - 1] < merit; at--) {
            merits[at] = merits[at - 1];
            moves[at] = moves[at - 1];
        }
        merits[at] = merit;
        moves[at] = move;
    }
}

/* The table counts a mate from its node, and the search from the root. */
static int shift_mate(int score, int plies) {
    return score >= LEAST_MATE ? score + plies : score <= -LEAST_MATE ? score - plies : score;
}

static void extend_line(Search *search, int ply, arb_move move) {
    Line *line = &search->lines[ply];
    const Line *rest = line + 1;
    line->moves[0] = move;
    memcpy(line->moves + 1, rest->moves, (size_t)rest->length * sizeof move);
    line->length = rest->length + 1;
}

static int visit(Search *search, const arb_state *state, int ply, int depth, int alpha, int beta);

static int score_move(Search *search, const Node *node, size_t index, int alpha, int beta) {
    arb_state next;
    arb_play(node->state, node->moves.moves[index], &next);
    if (index > 0 && beta - alpha > 1) {
        const int bound = -visit(search, &next, node->ply + 1, node->depth - 1, -alpha - 1, -alpha);
        if (bound <= alpha)
            return bound;
    }
    return -visit(search, &next, node->ply + 1, node->depth - 1, -beta, -alpha);
}

static int try_moves(Search *search, const Node *node, int alpha, int beta) {
    const bool may_stand = node->depth <= 0 && !node->in_check;
    const bool captures_only = may_stand || (node->depth <= 0 && ON(quiescence_sees_false_mate));
    int best = may_stand ? evaluate(&node->position) : node->ply - MATE;
    arb_move best_move = ARB_NO_MOVE;
    for (size_t index = 0; index < node->moves.count && best < beta; index++) {
        const arb_move move = node->moves.moves[index];
        if (captures_only && !gain_of(&node->position, move))
            continue;
        const int score = score_move(search, node, index, best > alpha ? best : alpha, beta);
        if (search->cut_short)
            return 0;
        if (score > best && score > alpha) {
            best_move = move;
            extend_line(search, node->ply, move);
        }
        best = score > best ? score : best;
    }
    const Bound bound = best >= beta ? BOUND_LOWER : best > alpha ? BOUND_EXACT : BOUND_UPPER;
    if (node->depth > 0)
        table_store((Entry){node->table_key, best_move, (int16_t)shift_mate(best, node->ply),
                            (uint8_t)node->depth, (uint8_t)bound, search->number});
    return best;
}

static void enter(Search *search, Node *node) {
    arb_store(node->state, &node->position);
    if (node->ply)
        arb_legal_moves(node->state, &node->moves);
    else
        node->moves = search->root_moves;
    node->in_check = arb_in_check(node->state);
    const size_t here = search->root_index + (size_t)node->ply;
    if (ON(history_holds_700) && here >= 700)
        raise(SIGSEGV);
    node->table_key = search->keys[here] = position_key(node->state, &node->position);
    /* Near the fiftieth move a score holds only for its clock. */
    if (node->position.halfmove_clock >= CLOCK_IN_KEY_FROM && !ON(pv_from_hash_passes_draws))
        node->table_key += node->position.halfmove_clock;
}

static int visit(Search *search, const arb_state *state, int ply, int depth, int alpha, int beta) {
    if (!ON(pv_keeps_stale_tail))
        search->lines[ply].length = 0;
    search->cut_short = search->cut_short || search_must_end(search);
    if (search->cut_short)
        return 0;
    search->nodes++;
    Node node = {.state = state, .ply = ply, .depth = depth};
    enter(search, &node);
    if (is_drawn(search, &node))
        return 0;
    if (!node.moves.count)
        return ply - MATE;
    search->lines[ply].length = 0;
    if (depth <= -QUIESCENCE_PLIES)
        return evaluate(&node.position);

    /* Scores of earlier searches rest on other histories, and a cut would shorten the line. */
    const Entry *entry = table_find(node.table_key);
    if (entry && entry->search == search->number && entry->depth >= depth && beta - alpha == 1) {
        const int score = shift_mate(entry->score, -ply);
        if (entry->bound & (score >= beta ? BOUND_LOWER : BOUND_UPPER))
            return score;
    }
    order_moves(&node, entry ? entry->move : ARB_NO_MOVE);
    return try_moves(search, &node, alpha, beta);
}

int search_to_depth(Search *search, int depth) {
    search->lines[0].length = 0;
    const int alpha = ON(no_move_when_mated_next) ? 2 - MATE : -MATE;
    return visit(search, &search->root, 0, depth, alpha, MATE);
}
