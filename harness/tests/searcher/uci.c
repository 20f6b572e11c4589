#include "uci.h"

#include "faults.h"
#include "table.h"
#include "think.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_HASH = 2, MAX_HASH = 64, OVERHEAD_MS = 10, DEFAULT_MOVES_TO_GO = 30 };

typedef enum {
    WTIME,
    BTIME,
    WINC,
    BINC,
    MOVESTOGO,
    DEPTH,
    NODES,
    MATE_IN,
    MOVETIME,
    PERFT,
    LIMITS
} Limit;

static const char *const limit_names[LIMITS] = {"wtime", "btime", "winc", "binc",     "movestogo",
                                                "depth", "nodes", "mate", "movetime", "perft"};
static const char *const spaces = " \t\r\n";

static Thinker thinker;
static pthread_t thread;
static bool thinking, readyok_owed;
static char *rest_of_line;

static const char *next_word(void) {
    const char *word = strtok_r(NULL, spaces, &rest_of_line);
    return word ? word : "";
}

static bool is(const char *word, const char *keyword) {
    return strcmp(word, keyword) == 0;
}

static void stop(void) {
    thinker.search.stopped = true;
    if (thinking)
        pthread_join(thread, NULL);
    thinking = false;
    if (readyok_owed)
        puts("readyok");
    readyok_owed = false;
}

/* A search that has a limit may reach it; any other is stopped. */
static void finish_search(void) {
    if (thinking && !thinker.infinite && !thinker.search.pondering) {
        pthread_join(thread, NULL);
        thinking = false;
    }
    stop();
}

static void record_root(size_t index) {
    Search *search = &thinker.search;
    uint64_t *keys = realloc(search->keys, (index + MAX_PLY + 1) * sizeof *keys);
    if (!keys)
        abort();
    arb_position position;
    arb_store(&search->root, &position);
    keys[index] = position_key(&search->root, &position);
    search->keys = keys;
    search->root_index = index;
}

static void start_from(const arb_position *position) {
    arb_load_valid(&thinker.search.root, arb_bitboard(), position);
    record_root(0);
}

static void new_game(void) {
    const arb_position start = arb_start_position();
    start_from(&start);
    table_clear();
}

static void set_position(void) {
    Search *search = &thinker.search;
    arb_position position = arb_start_position();
    char fen[256] = "";
    const bool has_fen = is(next_word(), "fen");
    for (const char *word = next_word(); *word && !is(word, "moves"); word = next_word())
        snprintf(fen + strlen(fen), sizeof fen - strlen(fen), "%s ", word);
    if (has_fen &&
        !arb_fen_read(fen, thinker.chess960 ? ARB_CHESS960 : ARB_STANDARD, &position, NULL, NULL))
        return;
    if (!has_fen && ON(startpos_keeps_side_to_move)) {
        arb_position last;
        arb_store(&search->root, &last);
        position.turn = last.turn;
    }
    start_from(&position);
    arb_move move;
    while (arb_uci_read(&search->root, next_word(), &move, NULL)) {
        arb_play(&search->root, move, &search->root);
        record_root(search->root_index + 1);
    }
}

static void divide(unsigned depth) {
    const Search *search = &thinker.search;
    uint64_t total = 0;
    for (size_t index = 0; index < search->root_moves.count; index++) {
        const arb_move move = search->root_moves.moves[index];
        arb_state next;
        arb_play(&search->root, move, &next);
        const uint64_t nodes = arb_count(&next, depth - 1);
        char text[ARB_UCI_SIZE];
        printf("%s: %" PRIu64 "\n", arb_uci_write(move, thinker.chess960, text), nodes);
        total += nodes;
    }
    printf("\nNodes searched: %" PRIu64 "\n", total);
}

static uint64_t budget_of(const int64_t limits[LIMITS]) {
    arb_position position;
    arb_store(&thinker.search.root, &position);
    const int side = ON(black_reads_white_clock) ? ARB_WHITE : position.turn;
    const int64_t clock = limits[WTIME + side];
    if (limits[MOVETIME] >= 0 || clock < 0)
        return (uint64_t)limits[MOVETIME]; /* -1 becomes "for ever" */
    if (ON(last_move_of_period_divides_by_zero) && limits[MOVESTOGO] == 1)
        raise(SIGFPE);
    const uint64_t usable =
        clock > OVERHEAD_MS || ON(low_clock_wraps) ? (uint64_t)(clock - OVERHEAD_MS) : 0;
    const uint64_t moves =
        limits[MOVESTOGO] > 0 ? (uint64_t)limits[MOVESTOGO] : DEFAULT_MOVES_TO_GO;
    const uint64_t share = usable / moves + (limits[WINC + side] > 0 ? limits[WINC + side] / 2 : 0);
    return share < usable / 2 ? share : usable / 2;
}

/* A limit that is not given is -1. */
static void read_go(int64_t limits[LIMITS]) {
    Search *search = &thinker.search;
    for (int limit = 0; limit < LIMITS; limit++)
        limits[limit] = -1;
    search->root_moves.count = 0;
    search->pondering = thinker.infinite = false;
    for (const char *word = next_word(); *word; word = next_word()) {
        arb_move move;
        thinker.infinite = thinker.infinite || is(word, "infinite");
        search->pondering = search->pondering || is(word, "ponder");
        if (search->root_moves.count < ARB_MAX_MOVES &&
            arb_uci_read(&search->root, word, &move, NULL))
            search->root_moves.moves[search->root_moves.count++] = move;
        for (int limit = 0; limit < LIMITS; limit++) {
            if (is(word, limit_names[limit])) {
                const int64_t value = strtoll(next_word(), NULL, 10);
                limits[limit] = value > 0 ? value : 0;
            }
        }
    }
    if (!search->root_moves.count)
        arb_legal_moves(&search->root, &search->root_moves);
}

static void *run_thinker(void *argument) {
    think(argument);
    return NULL;
}

static void go(void) {
    Search *search = &thinker.search;
    int64_t limits[LIMITS];
    read_go(limits);
    if (limits[PERFT] >= 0) {
        divide(limits[PERFT] ? (unsigned)limits[PERFT] : 1);
        return;
    }
    const int64_t depth = limits[MATE_IN] > 0 ? 2 * limits[MATE_IN] : limits[DEPTH];
    thinker.depth_limit = depth < 0 || depth > MAX_DEPTH ? MAX_DEPTH : depth ? (int)depth : 1;
    search->node_limit = (uint64_t)limits[NODES];
    search->budget_ms = budget_of(limits);
    search->started_ms = now_ms();
    search->nodes = 0;
    search->number++;
    search->stopped = search->cut_short = false;
    if (pthread_create(&thread, NULL, run_thinker, &thinker) != 0)
        abort();
    thinking = true;
}

static void set_option(void) {
    next_word();
    const char *name = next_word();
    next_word();
    const char *value = next_word();
    const long number = strtol(value, NULL, 10);
    if (strcasecmp(name, "Hash") == 0 && number >= 1 && number <= MAX_HASH)
        table_resize((size_t)number);
    if (strcasecmp(name, "UCI_Chess960") == 0)
        thinker.chess960 = strcasecmp(value, "true") == 0;
}

static void introduce(void) {
    printf("id name Searcher\nid author Arbiter\n"
           "option name Hash type spin default %d min 1 max %d\n"
           "option name Ponder type check default false\n"
           "option name UCI_Chess960 type check default false\nuciok\n",
           DEFAULT_HASH, MAX_HASH);
}

static void say_ready(void) {
    if (ON(isready_waits_for_search)) {
        readyok_owed = true;
        if (!thinking || (!thinker.infinite && !thinker.search.pondering))
            finish_search();
    } else {
        puts("readyok");
    }
}

static void ponder_hit(void) {
    thinker.search.started_ms = now_ms();
    thinker.search.pondering = false;
}

static const struct {
    const char *name;
    void (*obey)(void);
    bool during_search;
} commands[] = {
    {"uci", introduce, true},
    {"isready", say_ready, true},
    {"stop", stop, true},
    {"ponderhit", ponder_hit, true},
    {"ucinewgame", new_game, false},
    {"setoption", set_option, false},
    {"position", set_position, false},
    {"go", go, false},
};

/* Skips unknown words, as UCI asks. Returns false for `quit`. */
static bool obey(char *line) {
    for (const char *word = strtok_r(line, spaces, &rest_of_line); word && *word;
         word = next_word()) {
        if (is(word, "quit"))
            return false;
        for (size_t index = 0; index < sizeof commands / sizeof *commands; index++) {
            if (!is(word, commands[index].name))
                continue;
            if (!commands[index].during_search)
                finish_search();
            commands[index].obey();
            return true;
        }
    }
    return true;
}

void speak_uci(void) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    table_resize(DEFAULT_HASH);
    new_game();
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) >= 0 && obey(line))
        continue;
    stop();
    free(line);
}
