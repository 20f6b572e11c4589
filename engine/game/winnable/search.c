/* One best-first search gives both answers: it stops at a mate, and if it runs out of positions
 * there is none. It drops a position only when that is proved hopeless. */
#include "engine/core/fail.h"
#include "engine/game/winnable/guide.h"
#include "engine/game/winnable/proof.h"
#include "engine/game/winnable/tree.h"

#include <arbiter/position.h>
#include <arbiter/winnable.h>

#include <stdlib.h>

enum { TALLY_COUNT = 1 << 18 };

typedef enum { GOING_ON, MATED, EXHAUSTED, OUT_OF_NODES, OUT_OF_MEMORY } Outcome;

typedef struct {
    arb_color winner;
    Tree tree;
    uint16_t tallies[TALLY_COUNT];
    NodeId last;        /* once MATED: the position before the mate */
    arb_move last_move; /* and the move that gives it */
} Search;

static bool is_checkmate(const arb_state *state) {
    return arb_in_check(state) && arb_count(state, 1) == 0;
}

/* Counts one more sighting, and returns about twice the logarithm of those before it. */
static int staleness(Search *search, uint64_t feature) {
    uint16_t *tally = &search->tallies[hash_in(feature, 0) % TALLY_COUNT];
    if (*tally < UINT16_MAX)
        ++*tally;
    return 31 - __builtin_clz((unsigned)*tally * *tally);
}

static uint64_t structure_of(const Board *board) {
    const int material = count_squares(board_side(board, ARB_WHITE)) << 8 |
                         count_squares(board_side(board, ARB_BLACK));
    return hash_in(hash_in(0, board_type(board, ARB_PAWN)), (uint64_t)material);
}

/* Two queues follow a distance each, and the third mostly seeks what is new. All hold back a
 * position whose last piece has often been put on that square in like circumstances: otherwise
 * the search would try every arrangement of pieces that do not matter. */
static void enqueue(Search *search, NodeId id) {
    const Board *board = &search->tree.nodes[id].board;
    const arb_square to = arb_move_to(search->tree.nodes[id].move);
    const uint64_t placed = hash_in(0, (uint64_t)board_piece_on(board, to) << 8 | to);
    const Distances distance = arb_mate_distances(board, search->winner);
    const Squares king = board_pieces(board, arb_opponent(search->winner), ARB_KING);
    const int in_structure = staleness(search, hash_in(placed, structure_of(board)));
    const int at_force = staleness(search, placed + (uint64_t)distance.by_force);
    const int at_smothering =
        staleness(search, hash_in(~placed, king) + (uint64_t)distance.by_smothering);
    const int priorities[QUEUE_COUNT] = {
        distance.by_force + (4 * in_structure + 4 * at_force) / 4,
        distance.by_smothering + (0 * in_structure + 4 * at_smothering) / 4,
        (1 * distance.by_force + 16 * in_structure + 4 * at_force + 4 * at_smothering) / 4,
    };
    for (int queue = 0; queue < QUEUE_COUNT; queue++)
        arb_tree_push(&search->tree, queue, id, priorities[queue]);
}

static Outcome add_node(Search *search, const Board *board, uint32_t hash, NodeId parent,
                        arb_move move, bool worth_proving) {
    const TreeResult result = arb_tree_add(&search->tree, board, hash);
    if (result != TREE_ADDED)
        return result == TREE_KNOWN ? GOING_ON : result == TREE_FULL ? OUT_OF_NODES : OUT_OF_MEMORY;
    Node *node = &search->tree.nodes[search->tree.count];
    node->parent = parent;
    node->move = move;
    node->worth_proving = worth_proving;
    enqueue(search, search->tree.count);
    return GOING_ON;
}

/* A proof that failed will hardly succeed after a move that can be taken back. */
static bool is_irreversible(const Board *board, arb_move move) {
    return (only(arb_move_from(move)) & board_type(board, ARB_PAWN)) ||
           (only(arb_move_to(move)) & board_occupied(board)) || board->en_passant != ARB_NO_SQUARE;
}

static bool find_mate(Search *search, NodeId id, const arb_state *state,
                      const arb_move_list *list) {
    for (size_t index = 0; index < list->count; index++) {
        arb_state after;
        arb_play(state, list->moves[index], &after);
        if (is_checkmate(&after)) {
            search->last = id;
            search->last_move = list->moves[index];
            return true;
        }
    }
    return false;
}

static Outcome expand(Search *search, NodeId id) {
    const Tree *tree = &search->tree;
    const Board board = tree->nodes[id].board;
    if (tree->nodes[id].worth_proving && arb_never_mates(&board, search->winner))
        return GOING_ON;
    arb_state state;
    arb_move_list list;
    arb_board_load(&board, &state);
    arb_legal_moves(&state, &list);
    /* Waiting for memory is most of the work, so ask for every slot before reading any. */
    Board children[ARB_MAX_MOVES];
    uint32_t hashes[ARB_MAX_MOVES];
    for (size_t index = 0; index < list.count; index++) {
        arb_board_play(&board, &state, list.moves[index], &children[index]);
        hashes[index] = board_hash(&children[index]);
        __builtin_prefetch(&tree->slots[tree_home(tree, hashes[index])]);
    }
    if (board.turn == search->winner && find_mate(search, id, &state, &list))
        return MATED;
    for (size_t index = 0; index < list.count; index++)
        __builtin_prefetch(&tree->nodes[tree->slots[tree_home(tree, hashes[index])].node]);
    const bool in_check = arb_in_check(&state);
    Outcome outcome = GOING_ON;
    for (size_t index = 0; index < list.count && outcome == GOING_ON; index++) {
        const arb_move move = list.moves[index];
        outcome = add_node(search, &children[index], hashes[index], id, move,
                           is_irreversible(&board, move) || (in_check && id == 1));
    }
    return outcome;
}

static Outcome run(Search *search, const Board *root) {
    Outcome outcome = add_node(search, root, board_hash(root), NO_NODE, ARB_NO_MOVE, true);
    for (int queue = 0; outcome == GOING_ON; queue = (queue + 1) % QUEUE_COUNT) {
        /* Every node joins every queue, so one is empty only when all are. */
        const NodeId id = arb_tree_pop(&search->tree, queue);
        outcome = id == NO_NODE ? EXHAUSTED : expand(search, id);
    }
    return outcome;
}

static bool trace_line(const Search *search, arb_winnability *result) {
    const Node *nodes = search->tree.nodes;
    size_t count = 1;
    for (NodeId id = search->last; nodes[id].parent != NO_NODE; id = nodes[id].parent)
        count++;
    result->moves = malloc(count * sizeof *result->moves);
    if (!result->moves)
        return false;
    result->move_count = count;
    result->moves[--count] = search->last_move;
    for (NodeId id = search->last; count > 0; id = nodes[id].parent)
        result->moves[--count] = nodes[id].move;
    return true;
}

static bool mates_on_mailbox(const arb_position *position, arb_color winner,
                             const arb_winnability *line) {
    arb_state state;
    arb_load_valid(&state, arb_mailbox(), position);
    bool legal = true;
    for (size_t ply = 0; ply < line->move_count && legal; ply++)
        if ((legal = arb_is_legal(&state, line->moves[ply])))
            arb_play(&state, line->moves[ply], &state);
    return legal && (position->turn + line->move_count) % 2 != winner && is_checkmate(&state);
}

static Outcome search_from(const Board *root, arb_color winner, uint64_t max_nodes,
                           arb_winnability *result) {
    Search *search = calloc(1, sizeof *search);
    if (!search)
        return OUT_OF_MEMORY;
    search->winner = winner;
    search->tree.limit =
        max_nodes < ARB_WINNABLE_MAX_NODES ? (uint32_t)max_nodes : ARB_WINNABLE_MAX_NODES;
    Outcome outcome = run(search, root);
    if (outcome == MATED && !trace_line(search, result))
        outcome = OUT_OF_MEMORY;
    result->nodes = search->tree.count;
    arb_tree_free(&search->tree);
    free(search);
    return outcome;
}

bool arb_winnable(const arb_position *position, arb_color winner, uint64_t max_nodes,
                  arb_winnability *result, arb_error *error) {
    *result = (arb_winnability){.verdict = ARB_UNDECIDED};
    if (!arb_validate(position, error))
        return false;
    Board root;
    arb_state state;
    arb_board_from(&root, &state, position);
    Outcome outcome = EXHAUSTED;
    if (root.turn != winner && is_checkmate(&state))
        outcome = MATED;
    else if (!arb_proved_unwinnable(position, winner))
        outcome = search_from(&root, winner, max_nodes, result);
    if (outcome == OUT_OF_MEMORY)
        return ARB_FAIL(error, ARB_ERROR_MEMORY, "no memory for more than %llu positions",
                        (unsigned long long)result->nodes);
    if (outcome == EXHAUSTED)
        result->verdict = ARB_CANNOT_MATE;
    else if (outcome == MATED && mates_on_mailbox(position, winner, result))
        result->verdict = ARB_CAN_MATE;
    else
        arb_winnability_free(result);
    return true;
}

void arb_winnability_free(arb_winnability *result) {
    free(result->moves);
    result->moves = NULL;
    result->move_count = 0;
}
