#include "engine/perft/table.h"

#include "engine/core/backend.h"
#include "engine/core/fail.h"

#include <arbiter/fen.h>

#include <stdlib.h>
#include <string.h>

/* Two sequences first meet after three plies. */
enum { FIRST_TRANSPOSITION = 3, TYPICAL_MOVES = 32 };

/* Touching a page costs more than a small count does, so a shallow count gets a small table. */
static size_t useful_buckets(size_t bytes, unsigned depth) {
    if (depth < FIRST_TRANSPOSITION + TABLE_LEAST_DEPTH || bytes < 2 * sizeof(Bucket))
        return 0;
    const uint64_t affordable = bytes / sizeof(Bucket) - 1; /* one is lost to alignment */
    const uint64_t most = affordable < UINT32_MAX ? affordable : UINT32_MAX;
    uint64_t wanted = TYPICAL_MOVES / BUCKET_ENTRIES;
    for (unsigned ply = 1; ply < depth - TABLE_LEAST_DEPTH && wanted < most; ply++)
        wanted *= TYPICAL_MOVES;
    return (size_t)(wanted < most ? wanted : most);
}

bool arb_table_open(Table *table, size_t bytes, unsigned depth, arb_error *error) {
    *table = (Table){.bucket_count = useful_buckets(bytes, depth)};
    if (!table->bucket_count)
        return true;
    table->memory = calloc(table->bucket_count + 1, sizeof(Bucket));
    if (!table->memory)
        return ARB_FAIL(error, ARB_ERROR_MEMORY, "no memory for a table of %zu MB", bytes >> 20);
    table->buckets = (Bucket *)((char *)table->memory + -(uintptr_t)table->memory % sizeof(Bucket));
    return true;
}

void arb_table_close(Table *table) {
    free(table->memory);
}

/* SplitMix64's finaliser: one to one, and each bit of the input moves every bit of the output. */
static uint64_t mix(uint64_t value) {
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

/* For a backend that cannot do it itself: four bits a square, then the rights and the turn. */
static void identify_by_position(const arb_state *state, uint64_t words[ARB_IDENTITY_WORDS]) {
    arb_position position;
    uint64_t ranks[8];
    uint32_t castling;
    arb_store(state, &position);
    memcpy(ranks, position.board, sizeof ranks);
    memcpy(&castling, position.castling, sizeof castling);
    for (size_t i = 0; i < 4; i++)
        words[i] = ranks[i] | ranks[i + 4] << 4;
    words[4] = castling | (uint64_t)arb_en_passant_shown(&position, ARB_EP_ADJACENT) << 32 |
               (uint64_t)position.turn << 40;
}

/* Each word is mixed with a salt of its own, which also depends on the depth. */
Slot arb_table_slot(const Table *table, const arb_state *state, unsigned depth) {
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t words[ARB_IDENTITY_WORDS], key = 0, place = 0;
    uint64_t salt = golden * ARB_IDENTITY_WORDS * depth;
    (state->backend->identify ? state->backend->identify : identify_by_position)(state, words);
#pragma GCC unroll 5
    for (size_t i = 0; i < ARB_IDENTITY_WORDS; i++) {
        const uint64_t mixed = mix(words[i] + (salt += golden));
        key += mixed;
        place = (place << 13 | place >> 51) ^ mixed;
    }
    return (Slot){&table->buckets[(place >> 32) * table->bucket_count >> 32], key};
}

/* Without a branch on each entry, since no processor can predict which one hits. A count of 0 is
 * never found, and costs little to make again. */
uint64_t arb_table_find(Slot slot) {
    uint64_t found = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < BUCKET_ENTRIES; i++) {
        const uint64_t count =
            atomic_load_explicit(&slot.bucket->entries[i].count, memory_order_relaxed);
        const uint64_t seal =
            atomic_load_explicit(&slot.bucket->entries[i].seal, memory_order_relaxed);
        found = (seal ^ count) == slot.key ? count : found;
    }
    return found;
}

/* The smallest count is the cheapest to find again, so it makes room. */
void arb_table_keep(Slot slot, uint64_t count) {
    size_t victim = 0;
    uint64_t smallest = UINT64_MAX;
    for (size_t i = 0; i < BUCKET_ENTRIES; i++) {
        const uint64_t held =
            atomic_load_explicit(&slot.bucket->entries[i].count, memory_order_relaxed);
        victim = held < smallest ? i : victim;
        smallest = held < smallest ? held : smallest;
    }
    atomic_store_explicit(&slot.bucket->entries[victim].count, count, memory_order_relaxed);
    atomic_store_explicit(&slot.bucket->entries[victim].seal, slot.key ^ count,
                          memory_order_relaxed);
}
