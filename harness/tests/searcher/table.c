#include "table.h"

#include "faults.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static Entry *entries;
static size_t entry_count;

/* SplitMix64's finaliser stands in for a table of random numbers. */
static uint64_t random_for(unsigned feature) {
    uint64_t bits = (feature + 1) * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

uint64_t position_key(const arb_state *state, const arb_position *position) {
    enum { RIGHTS = 16 * 64, EN_PASSANT = RIGHTS + 65, BLACK_TO_MOVE = EN_PASSANT + 65 };
    uint64_t key = position->turn ? random_for(BLACK_TO_MOVE) : 0;
    for (unsigned square = 0; square < 64; square++)
        if (position->board[square])
            key ^= random_for(position->board[square] * 64 + square);
    for (int right = 0; right < 4 && !ON(root_hash_ignores_rights); right++)
        if (position->castling[right / 2][right % 2] != ARB_NO_SQUARE)
            key ^= random_for(RIGHTS + position->castling[right / 2][right % 2]);
    if (!ON(root_hash_ignores_en_passant) && arb_can_capture_en_passant(state))
        key ^= random_for(EN_PASSANT + position->en_passant);
    return key;
}

void table_resize(size_t megabytes) {
    free(entries);
    entry_count = (ON(least_hash_divides_by_zero) ? megabytes / 2 * 2 : megabytes) * (1 << 20) /
                  sizeof *entries;
    entries = calloc(entry_count + 1, sizeof *entries);
    if (!entries)
        abort();
}

void table_clear(void) {
    memset(entries, 0, entry_count * sizeof *entries);
}

static uint64_t kept_bits(uint64_t key) {
    return ON(root_trusts_short_hash_key) ? key & 0xfff : key;
}

static Entry *slot_of(uint64_t key) {
    if (!entry_count)
        raise(SIGFPE); /* not every processor traps a division by zero */
    return &entries[entry_count ? kept_bits(key) % entry_count : 0];
}

const Entry *table_find(uint64_t key) {
    const Entry *entry = slot_of(key);
    return entry->bound && kept_bits(entry->key) == kept_bits(key) ? entry : NULL;
}

void table_store(Entry entry) {
    *slot_of(entry.key) = entry;
}
