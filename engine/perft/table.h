/* Counts of subtrees, shared by threads without a lock. An entry holds its count, and its key xor
 * its count, so one that two threads wrote at once matches no key. */
#ifndef ENGINE_PERFT_TABLE_H
#define ENGINE_PERFT_TABLE_H

#include <arbiter/state.h>

#include <stdatomic.h>

enum { BUCKET_ENTRIES = 4 };

/* One cache line. */
typedef struct {
    struct {
        _Atomic uint64_t seal, count;
    } entries[BUCKET_ENTRIES];
} Bucket;

/* {0} is no table. */
typedef struct {
    Bucket *buckets;
    size_t bucket_count;
    void *memory;
} Table;

typedef struct {
    Bucket *bucket;
    uint64_t key; /* independent of the bucket, so all 64 bits guard against a false hit */
} Slot;

/* Subtrees less deep than this are counted faster than they are looked up. */
enum { TABLE_LEAST_DEPTH = 2 };

/* Takes at most `bytes`, and nothing where a count to `depth` could not gain from a table. */
bool arb_table_open(Table *table, size_t bytes, unsigned depth, arb_error *error);
void arb_table_close(Table *table);

Slot arb_table_slot(const Table *table, const arb_state *state, unsigned depth);

/* 0 if the count is not there. */
uint64_t arb_table_find(Slot slot);
void arb_table_keep(Slot slot, uint64_t count);

#endif
