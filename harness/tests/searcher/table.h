/* Keys of positions, and the process's one hash table. */
#ifndef SEARCHER_TABLE_H
#define SEARCHER_TABLE_H

#include <arbiter/arbiter.h>

typedef enum { BOUND_LOWER = 1, BOUND_UPPER = 2, BOUND_EXACT = 3 } Bound;

typedef struct {
    uint64_t key;
    arb_move move;
    int16_t score;
    uint8_t depth, bound;
    uint16_t search; /* the number of the search that stored it */
} Entry;

/* Equal for positions that are the same under 9.2.3. */
uint64_t position_key(const arb_state *state, const arb_position *position);

/* Also empties the table. */
void table_resize(size_t megabytes);
void table_clear(void);

/* NULL if the table has nothing for `key`. */
const Entry *table_find(uint64_t key);
void table_store(Entry entry);

#endif
