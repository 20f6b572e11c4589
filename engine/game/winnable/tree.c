#include "engine/game/winnable/tree.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 1024, GROWTH = 4 };

static uint32_t slot_after(const Tree *tree, uint32_t slot) {
    return slot + 1 == tree->slot_count ? 0 : slot + 1;
}

static void place(Tree *tree, Slot entry) {
    uint32_t slot = tree_home(tree, entry.hash);
    while (tree->slots[slot].node != NO_NODE)
        slot = slot_after(tree, slot);
    tree->slots[slot] = entry;
}

static bool enlarge(Tree *tree) {
    const uint64_t wanted = tree->capacity ? (uint64_t)tree->capacity * GROWTH : FIRST_CAPACITY;
    const uint32_t capacity = wanted < tree->limit ? (uint32_t)wanted : tree->limit;
    const uint64_t bytes = ((uint64_t)capacity + 1) * sizeof(Node);
    Node *nodes = bytes == (size_t)bytes ? realloc(tree->nodes, (size_t)bytes) : NULL;
    if (!nodes)
        return false;
    tree->nodes = nodes;
    Slot *slots = calloc((size_t)capacity * 2, sizeof *slots);
    if (!slots)
        return false;
    Slot *old = tree->slots;
    const uint32_t old_count = tree->slot_count;
    tree->slots = slots;
    tree->slot_count = capacity * 2;
    tree->capacity = capacity;
    for (uint32_t slot = 0; slot < old_count; slot++)
        if (old[slot].node != NO_NODE)
            place(tree, old[slot]);
    free(old);
    return true;
}

static bool holds(const Tree *tree, const Board *board, uint32_t hash) {
    for (uint32_t slot = tree_home(tree, hash); tree->slots[slot].node != NO_NODE;
         slot = slot_after(tree, slot))
        if (tree->slots[slot].hash == hash &&
            board_equal(&tree->nodes[tree->slots[slot].node].board, board))
            return true;
    return false;
}

TreeResult arb_tree_add(Tree *tree, const Board *board, uint32_t hash) {
    if (tree->count > 0 && holds(tree, board, hash))
        return TREE_KNOWN;
    if (tree->count == tree->limit)
        return TREE_FULL;
    if (tree->count == tree->capacity && !enlarge(tree))
        return TREE_NO_MEMORY;
    tree->nodes[++tree->count] = (Node){.board = *board};
    place(tree, (Slot){hash, tree->count});
    return TREE_ADDED;
}

void arb_tree_push(Tree *tree, int queue, NodeId node, int priority) {
    Queue *lists = &tree->queues[queue];
    priority = priority < PRIORITY_COUNT ? priority : PRIORITY_COUNT - 1;
    if (lists->first[priority] == NO_NODE)
        lists->first[priority] = node;
    else
        tree->nodes[lists->last[priority]].next[queue] = node;
    lists->last[priority] = node;
    lists->least = priority < lists->least ? priority : lists->least;
}

NodeId arb_tree_pop(Tree *tree, int queue) {
    Queue *lists = &tree->queues[queue];
    while (lists->least < PRIORITY_COUNT) {
        const NodeId node = lists->first[lists->least];
        if (node == NO_NODE) {
            lists->least++;
            continue;
        }
        lists->first[lists->least] = tree->nodes[node].next[queue];
        if (!tree->nodes[node].expanded) {
            tree->nodes[node].expanded = true;
            return node;
        }
    }
    return NO_NODE;
}

void arb_tree_free(Tree *tree) {
    free(tree->nodes);
    free(tree->slots);
}
