#include "engine/perft/table.h"

#include "engine/core/fail.h"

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

/* An en passant square that no pawn attacks must not keep equal positions apart. */
static arb_square relevant_en_passant(const arb_position *position) {
    const arb_square target = position->en_passant;
    if (target == ARB_NO_SQUARE)
        return target;
    const int file = arb_file_of(target), rank = position->turn == ARB_WHITE ? 4 : 3;
    const arb_piece captor = arb_piece_of(arb_turn(position), ARB_PAWN);
    const bool attacked = (file > 0 && position->board[arb_square_at(file - 1, rank)] == captor) ||
                          (file < 7 && position->board[arb_square_at(file + 1, rank)] == captor);
    return attacked ? target : ARB_NO_SQUARE;
}

enum { WORDS = 5 };

/* All that the count depends on: four bits a square, then the rights, the turn and the depth. */
static void pack(const arb_position *position, uint64_t depth, uint64_t words[WORDS]) {
    uint64_t ranks[8];
    uint32_t castling;
    memcpy(ranks, position->board, sizeof ranks);
    memcpy(&castling, position->castling, sizeof castling);
    for (size_t i = 0; i < 4; i++)
        words[i] = ranks[i] | ranks[i + 4] << 4;
    words[4] = castling | (uint64_t)relevant_en_passant(position) << 32 |
               (uint64_t)position->turn << 40 | depth << 48;
}

Slot arb_table_slot(const Table *table, const arb_state *state, unsigned depth) {
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    arb_position position;
    uint64_t words[WORDS], key = 0, place = 0;
    arb_store(state, &position);
    pack(&position, depth, words);
#pragma GCC unroll 5
    for (size_t i = 0; i < WORDS; i++) {
        const uint64_t mixed = mix(words[i] + (i + 1) * golden);
        key += mixed;
        place = (place << 13 | place >> 51) ^ mixed;
    }
    return (Slot){&table->buckets[(place >> 32) * table->bucket_count >> 32], key};
}

bool arb_table_find(Slot slot, uint64_t *count) {
    for (size_t i = 0; i < BUCKET_ENTRIES; i++) {
        *count = atomic_load_explicit(&slot.bucket->entries[i].count, memory_order_relaxed);
        if (atomic_load_explicit(&slot.bucket->entries[i].seal, memory_order_relaxed) ==
            (slot.key ^ *count))
            return true;
    }
    return false;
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
