/* The positions of a game, in a hash table so that repetition costs the same at any length. */
#include "engine/core/fail.h"

#include <arbiter/game.h>
#include <arbiter/position.h>
#include <arbiter/uci.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    arb_position position;
    size_t older; /* one more than the index of the previous entry in this bucket; 0 for none */
    size_t occurrences;
    uint32_t hash;
    arb_move move;         /* that led here */
    arb_square en_passant; /* only if the capture is legal */
} Entry;

struct arb_game {
    arb_state state;
    Entry *entries;
    size_t *buckets; /* like Entry.older, for the newest entry */
    size_t count;
    size_t capacity; /* of both arrays; a power of two */
};

enum { FIRST_CAPACITY = 256 };

static uint32_t hash_of(const arb_position *position) {
    uint64_t words[8], hash = position->turn;
    memcpy(words, position->board, sizeof words);
    for (size_t i = 0; i < 8; i++)
        hash = (hash ^ hash >> 29 ^ words[i]) * 0x9e3779b97f4a7c15u;
    return (uint32_t)((hash ^ hash >> 29) * 0xbf58476d1ce4e5b9u >> 32);
}

/* 9.2.3: the same player to move, the same pieces on the same squares, the same possible moves. */
static bool is_same_position(const Entry *a, const Entry *b) {
    return a->position.turn == b->position.turn && a->en_passant == b->en_passant &&
           memcmp(a->position.board, b->position.board, sizeof a->position.board) == 0 &&
           memcmp(a->position.castling, b->position.castling, sizeof a->position.castling) == 0;
}

static size_t *bucket_of(const arb_game *game, const Entry *entry) {
    return &game->buckets[entry->hash & (game->capacity - 1)];
}

static void link_entry(arb_game *game, size_t index) {
    size_t *bucket = bucket_of(game, &game->entries[index]);
    game->entries[index].older = *bucket;
    *bucket = index + 1;
}

static bool reserve(arb_game *game, size_t capacity, arb_error *error) {
    size_t *buckets = calloc(capacity, sizeof *buckets);
    Entry *entries = buckets ? realloc(game->entries, capacity * sizeof *entries) : NULL;
    free(entries ? game->buckets : buckets);
    if (!entries)
        return ARB_FAIL(error, ARB_ERROR_MEMORY, "no memory for a game of %zu plies", capacity);
    game->entries = entries;
    game->buckets = buckets;
    game->capacity = capacity;
    for (size_t index = 0; index < game->count; index++)
        link_entry(game, index);
    return true;
}

static void record_state(arb_game *game, arb_move move) {
    Entry *entry = &game->entries[game->count];
    arb_store(&game->state, &entry->position);
    entry->move = move;
    entry->hash = hash_of(&entry->position);
    entry->en_passant = entry->position.en_passant;
    if (entry->en_passant != ARB_NO_SQUARE && !arb_can_capture_en_passant(&game->state))
        entry->en_passant = ARB_NO_SQUARE;
    link_entry(game, game->count++);
    size_t link = entry->older;
    while (link && !is_same_position(&game->entries[link - 1], entry))
        link = game->entries[link - 1].older;
    entry->occurrences = link ? game->entries[link - 1].occurrences + 1 : 1;
}

static void forget_last(arb_game *game) {
    const Entry *entry = &game->entries[--game->count];
    *bucket_of(game, entry) = entry->older;
}

arb_game *arb_game_new(const arb_backend *backend, const arb_position *start, arb_error *error) {
    arb_game game = {0};
    if (!arb_load(&game.state, backend, start, error))
        return NULL;
    arb_game *made = malloc(sizeof *made);
    if (!made || !reserve(&game, FIRST_CAPACITY, error)) {
        free(made);
        arb_set_error(error, ARB_ERROR_MEMORY, "no memory for a game");
        return NULL;
    }
    record_state(&game, ARB_NO_MOVE);
    *made = game;
    return made;
}

void arb_game_free(arb_game *game) {
    if (game) {
        free(game->entries);
        free(game->buckets);
    }
    free(game);
}

void arb_game_restart(arb_game *game, const arb_position *start) {
    arb_load_valid(&game->state, game->state.backend, start);
    while (game->count > 0)
        forget_last(game);
    record_state(game, ARB_NO_MOVE);
}

bool arb_game_play_legal(arb_game *game, arb_move move, arb_error *error) {
    if (game->count == game->capacity && !reserve(game, game->capacity * 2, error))
        return false;
    arb_play(&game->state, move, &game->state);
    record_state(game, move);
    return true;
}

bool arb_game_play(arb_game *game, arb_move move, arb_error *error) {
    char text[ARB_UCI_SIZE];
    if (!arb_is_legal(&game->state, move))
        return ARB_FAIL(error, ARB_ERROR_ILLEGAL_MOVE, "'%s' is illegal",
                        arb_uci_write(move, true, text));
    return arb_game_play_legal(game, move, error);
}

bool arb_game_undo(arb_game *game) {
    if (game->count == 1)
        return false;
    forget_last(game);
    arb_load_valid(&game->state, game->state.backend, arb_game_position(game));
    return true;
}

const arb_state *arb_game_state(const arb_game *game) {
    return &game->state;
}

const arb_position *arb_game_position(const arb_game *game) {
    return &game->entries[game->count - 1].position;
}

size_t arb_game_length(const arb_game *game) {
    return game->count - 1;
}

arb_move arb_game_move(const arb_game *game, size_t ply) {
    return game->entries[ply + 1].move;
}

size_t arb_game_occurrences(const arb_game *game) {
    return game->entries[game->count - 1].occurrences;
}
