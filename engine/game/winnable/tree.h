/* The positions that a search has met, each once, and the queues of those it has yet to expand.
 * A tree starts as {0} with a limit, and ends with arb_tree_free. */
#ifndef ENGINE_GAME_WINNABLE_TREE_H
#define ENGINE_GAME_WINNABLE_TREE_H

#include "engine/game/winnable/board.h"

enum { QUEUE_COUNT = 3, PRIORITY_COUNT = 1024 };

/* Nodes are numbered from 1. */
typedef uint32_t NodeId;
enum { NO_NODE = 0 };

typedef struct {
    Board board;
    NodeId parent;
    NodeId next[QUEUE_COUNT];
    arb_move move; /* from the parent */
    bool expanded;
    bool worth_proving;
} Node;

typedef struct {
    uint32_t hash;
    NodeId node;
} Slot;

/* A list for each priority, first in, first out. */
typedef struct {
    NodeId first[PRIORITY_COUNT], last[PRIORITY_COUNT];
    int least; /* no list before this one holds a node */
} Queue;

typedef struct {
    uint32_t limit;
    uint32_t count, capacity;
    Node *nodes;
    Slot *slots;
    uint32_t slot_count;
    Queue queues[QUEUE_COUNT];
} Tree;

typedef enum { TREE_ADDED, TREE_KNOWN, TREE_FULL, TREE_NO_MEMORY } TreeResult;

/* A new node is number `tree->count`, and has only its board set. Nodes may move in memory. */
TreeResult arb_tree_add(Tree *tree, const Board *board, uint32_t hash);

void arb_tree_push(Tree *tree, int queue, NodeId node, int priority);

/* The first node of least priority not yet expanded, which it marks so; or NO_NODE. */
NodeId arb_tree_pop(Tree *tree, int queue);

void arb_tree_free(Tree *tree);

static inline uint32_t tree_home(const Tree *tree, uint32_t hash) {
    return (uint32_t)((uint64_t)hash * tree->slot_count >> 32);
}

#endif
