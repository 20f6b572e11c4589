/* Looks for a position on which a mutant that the corpus let through answers differently.
 *
 *   hunt record FILE COUNT       unmutated: writes positions, each with digests of its answers
 *   hunt FILE COUNT BACKEND...   mutated: prints the smallest that it can make differ, and exits 1
 */
#include "engine/core/backend.h"
#include "engine/notation/pattern.h"
#include "engine/tests/scatter.h"
#include "harness/cases/generate/generator.h"
#include "harness/rules/board.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLIES_OF_A_WALK = 8, THOROUGH_ONE_IN = 15, EXIT_DIFFERS = 1, EXIT_TROUBLE = 2 };

typedef struct {
    arb_position position;
    uint64_t digest;
} Record;

static uint64_t mix(uint64_t digest, uint64_t value) {
    return random_stream(digest, value).state;
}

static uint64_t digest_of_state(const arb_state *state) {
    arb_position position;
    uint64_t words[sizeof position / sizeof(uint64_t)];
    arb_store(state, &position);
    memcpy(words, &position, sizeof words);
    uint64_t digest = arb_in_check(state);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        digest = mix(digest, words[i]);
    return digest;
}

/* Moves are summed, since backends list them in different orders. */
static uint64_t digest_of_details(const arb_state *state) {
    uint64_t digest = digest_of_state(state);
    arb_move_list list;
    arb_legal_moves(state, &list);
    for (size_t i = 0; i < list.count; i++) {
        arb_state next;
        arb_play(state, list.moves[i], &next);
        digest += mix(digest_of_state(&next), list.moves[i]);
    }
    for (arb_square square = 0; square < 64; square++) {
        digest += mix(square, arb_piece_on(state, square));
        for (arb_piece_type type = ARB_PAWN; type <= ARB_KING; type++) {
            arb_moves_to(state, type, square, &list);
            for (size_t i = 0; i < list.count; i++)
                digest += mix((uint64_t)square << 8 | type, list.moves[i]);
        }
    }
    return digest;
}

/* Two plies are where the counting shortcuts act, and they cost far less than the details. */
static uint64_t digest_of(const arb_backend *backend, const arb_position *position, size_t index) {
    arb_state state;
    arb_load_valid(&state, backend, position);
    return mix(arb_count(&state, 2), index % THOROUGH_ONE_IN ? 0 : digest_of_details(&state));
}

/* A theme's position is also tried with the other side to move, so that its rare move is a reply.
 */
static arb_position start_of_walk(const Generator *generator, Random *random) {
    if (random_one_in(random, 2))
        return scatter(random);
    Generated generated = {0};
    generate_free(generator, random_next(random), &generated);
    const arb_position position = case_end(&generated.test_case);
    case_free(&generated.test_case);
    arb_position passed = position;
    passed.turn = (uint8_t)arb_opponent(arb_turn(&position));
    passed.en_passant = ARB_NO_SQUARE;
    return random_one_in(random, 2) && arb_validate(&passed, NULL) ? passed : position;
}

static int record(FILE *file, size_t count) {
    const Reach reach = {
        .loads_fen = true, .plays_moves = true, .chess960 = true, .longest_game = 200};
    const Generator generator = {1, reach};
    Random random = {1};
    bool written = true;
    for (size_t index = 0; index < count && written;) {
        Record next = {.position = start_of_walk(&generator, &random)};
        for (int ply = 0; ply < PLIES_OF_A_WALK && index < count; ply++) {
            next.digest = digest_of(arb_bitboard(), &next.position, index++);
            written &= fwrite(&next, sizeof next, 1, file) == 1;
            arb_state state;
            arb_move_list list;
            arb_load_valid(&state, arb_bitboard(), &next.position);
            arb_legal_moves(&state, &list);
            if (list.count == 0)
                break;
            arb_play(&state, list.moves[random_below(&random, (int)list.count)], &state);
            arb_store(&state, &next.position);
        }
    }
    return written ? EXIT_SUCCESS : EXIT_TROUBLE;
}

static bool differs_from_twin(const arb_backend *mutant, const arb_position *position) {
    const arb_backend *twin = mutant == arb_mailbox() ? arb_bitboard() : arb_mailbox();
    return arb_validate(position, NULL) &&
           digest_of(mutant, position, 0) != digest_of(twin, position, 0);
}

static arb_position shrunk(const arb_backend *mutant, arb_position position) {
    for (bool has_shrunk = true; has_shrunk;) {
        has_shrunk = false;
        for (arb_square square = 0; square < 64; square++) {
            arb_position smaller = position;
            remove_piece(&smaller, square);
            if (square == position.en_passant)
                smaller.en_passant = ARB_NO_SQUARE;
            if (memcmp(&smaller, &position, sizeof position) != 0 &&
                differs_from_twin(mutant, &smaller)) {
                position = smaller;
                has_shrunk = true;
            }
        }
    }
    return position;
}

/* The backends take the positions in turn. */
static int hunt(FILE *file, size_t count, char *const names[], size_t name_count) {
    for (size_t index = 0; index < count; index++) {
        const arb_backend *mutant = arb_backend_named(names[index % name_count]);
        Record known;
        if (!mutant || fread(&known, sizeof known, 1, file) != 1)
            return EXIT_TROUBLE;
        if (digest_of(mutant, &known.position, index) != known.digest) {
            char fen[ARB_FEN_SIZE];
            puts(case_fen(&(Case){.start = shrunk(mutant, known.position)}, fen));
            return EXIT_DIFFERS;
        }
    }
    return EXIT_SUCCESS;
}

int main(int argc, char *argv[]) {
    if (argc < 4) {
        fputs("usage: hunt record FILE COUNT | hunt FILE COUNT BACKEND...\n", stderr);
        return EXIT_TROUBLE;
    }
    const bool records = strcmp(argv[1], "record") == 0;
    const char *path = argv[records ? 2 : 1];
    const size_t count = strtoull(argv[records ? 3 : 2], NULL, 10);
    FILE *file = fopen(path, records ? "wb" : "rb");
    if (!file) {
        perror(path);
        return EXIT_TROUBLE;
    }
    const int status =
        records ? record(file, count) : hunt(file, count, argv + 3, (size_t)argc - 3);
    return fclose(file) == 0 ? status : EXIT_TROUBLE;
}
