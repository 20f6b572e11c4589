/* Each request for memory or a thread is refused in turn. The answer must then be right or an
 * error, and ASan sees that nothing leaks. The linker's --wrap sends the requests here. */
#include <arbiter/arbiter.h>

#include <criterion/criterion.h>
#include <errno.h>
#include <pthread.h>
#include <string.h>

#ifdef __linux__
static _Thread_local long requests_to_grant = -1;

static bool is_refused(void) {
    return requests_to_grant >= 0 && requests_to_grant-- == 0;
}

#define WRAP(type, name, refusal, parameters, arguments)                                           \
    type real_##name parameters __asm__("__real_" #name);                                          \
    type wrap_##name parameters __asm__("__wrap_" #name);                                          \
    type wrap_##name parameters {                                                                  \
        return is_refused() ? (refusal) : real_##name arguments;                                   \
    }

typedef void *ThreadBody(void *);

WRAP(void *, malloc, NULL, (size_t size), (size))
WRAP(void *, calloc, NULL, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, NULL, (void *old, size_t size), (old, size))
WRAP(int, pthread_attr_init, ENOMEM, (pthread_attr_t * attributes), (attributes))
WRAP(int, pthread_create, EAGAIN,
     (pthread_t * thread, const pthread_attr_t *attributes, ThreadBody *body, void *context),
     (thread, attributes, body, context))

typedef enum { RIGHT, OUT_OF_MEMORY, WRONG } Outcome;

static Outcome failure(const arb_error *error) {
    return error->code == ARB_ERROR_MEMORY ? OUT_OF_MEMORY : WRONG;
}

static void assert_copes(Outcome (*job)(void)) {
    int failures = 0;
    for (long request = 0;; request++) {
        requests_to_grant = request;
        const Outcome outcome = job();
        const bool was_refused = requests_to_grant < 0;
        requests_to_grant = -1;
        cr_assert(outcome == RIGHT || (was_refused && outcome == OUT_OF_MEMORY),
                  "wrong with request %ld refused", request);
        failures += outcome == OUT_OF_MEMORY;
        if (!was_refused)
            break;
    }
    cr_assert_gt(failures, 0);
}

static Outcome count(void) {
    const arb_position start = arb_start_position();
    const arb_perft_options options = {.threads = 3, .table_bytes = 1 << 20};
    arb_state state;
    arb_perft_result result;
    arb_error error;
    arb_load_valid(&state, arb_bitboard(), &start);
    if (!arb_perft(&state, 5, &options, &result, &error))
        return failure(&error);
    return result.nodes == 4865609 ? RIGHT : WRONG;
}

/* A move that finds no memory leaves the game as it was. */
static Outcome play_a_long_game(void) {
    static const char *const shuffle[] = {"g1f3", "g8f6", "f3g1", "f6g8"};
    const arb_position start = arb_start_position();
    arb_error error;
    arb_game *game = arb_game_new(arb_bitboard(), &start, &error);
    if (!game)
        return failure(&error);
    Outcome outcome = RIGHT;
    size_t plies = 0;
    while (plies < 1000 && outcome == RIGHT) {
        arb_move move;
        if (arb_uci_read(arb_game_state(game), shuffle[plies % 4], &move, &error) &&
            arb_game_play(game, move, &error))
            plies++;
        else
            outcome = failure(&error);
    }
    const bool intact =
        arb_game_length(game) == plies && arb_game_occurrences(game) == plies / 4 + 1;
    arb_game_free(game);
    return intact ? outcome : WRONG;
}

static Outcome find_a_mate(void) {
    const arb_position start = arb_start_position();
    arb_winnability result;
    arb_error error;
    const bool searched = arb_winnable(&start, ARB_BLACK, 100000, &result, &error);
    const bool mates = result.verdict == ARB_CAN_MATE;
    arb_winnability_free(&result);
    return !searched ? failure(&error) : mates ? RIGHT : WRONG;
}

static Outcome judge_game(const arb_pgn_game *game) {
    if (game && game->problem_count > 0)
        return failure(&game->problems[0].error);
    return game && game->item_count == 5 && game->tag_count == 1 &&
                   strcmp(game->tags[0].value, "Short") == 0
               ? RIGHT
               : WRONG;
}

static Outcome read_a_game(void) {
    static const char text[] = "[Event \"Short\"]\n\n1. f3 e5 2. g4 {careless} Qh4# 0-1\n";
    arb_input *input = arb_input_from_memory(text, sizeof text - 1);
    arb_pgn_reader *reader = input ? arb_pgn_open(input, NULL) : NULL;
    const Outcome outcome = reader ? judge_game(arb_pgn_next(reader)) : OUT_OF_MEMORY;
    arb_pgn_close(reader);
    arb_input_free(input);
    return outcome;
}

Test(shortage, perft_counts_on_fewer_threads_or_fails) {
    assert_copes(count);
}

Test(shortage, a_game_keeps_its_moves) {
    assert_copes(play_a_long_game);
}

Test(shortage, the_search_for_a_mate_fails_instead_of_deciding) {
    assert_copes(find_a_mate);
}

Test(shortage, a_game_is_read_whole_or_has_a_problem) {
    assert_copes(read_a_game);
}
#endif
