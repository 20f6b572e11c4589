/* `arbiter perft`: the number of move sequences of a given length. */
#include "harness/cli/options.h"
#include "harness/cli/outputs.h"
#include "harness/cli/setup.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/platform.h"
#include "harness/support/system.h"

#include <arbiter/perft.h>
#include <arbiter/uci.h>

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_TABLE_MB = 256 };

static const struct {
    const char *key, *label;
    size_t offset;
} statistic_rows[] = {
    {"captures", "Captures", offsetof(arb_perft_statistics, captures)},
    {"en_passant", "En passant", offsetof(arb_perft_statistics, en_passant)},
    {"castlings", "Castlings", offsetof(arb_perft_statistics, castlings)},
    {"promotions", "Promotions", offsetof(arb_perft_statistics, promotions)},
    {"checks", "Checks", offsetof(arb_perft_statistics, checks)},
    {"discovered_checks", "Discovered checks", offsetof(arb_perft_statistics, discovered_checks)},
    {"double_checks", "Double checks", offsetof(arb_perft_statistics, double_checks)},
    {"checkmates", "Checkmates", offsetof(arb_perft_statistics, checkmates)},
};

typedef struct {
    char move[ARB_UCI_SIZE];
    uint64_t nodes;
} Branch;

typedef struct {
    arb_position position;
    const arb_backend *backend;
    unsigned depth;
    arb_perft_options options;
    bool divide;
    const char *json_path;
    arb_perft_result result;
    Branch branches[ARB_MAX_MOVES]; /* sorted, so that two outputs can be compared by diff */
    double seconds;
} Count;

static uint64_t statistic(const Count *count, size_t row) {
    return *(const uint64_t *)((const char *)&count->result.statistics +
                               statistic_rows[row].offset);
}

static int by_move(const void *a, const void *b) {
    return strcmp(((const Branch *)a)->move, ((const Branch *)b)->move);
}

static void sort_branches(Count *count) {
    const arb_move_list *moves = &count->result.moves;
    for (size_t i = 0; i < moves->count; i++) {
        arb_uci_write(moves->moves[i], count->position.chess960, count->branches[i].move);
        count->branches[i].nodes = count->result.move_nodes[i];
    }
    qsort(count->branches, moves->count, sizeof *count->branches, by_move);
}

static void add_text(const Count *count, Text *out) {
    if (count->divide) {
        for (size_t i = 0; i < count->result.moves.count; i++)
            text_printf(out, "%s: %" PRIu64 "\n", count->branches[i].move,
                        count->branches[i].nodes);
        text_add(out, "\n");
    }
    for (size_t row = 0; count->options.statistics && row < COUNT_OF(statistic_rows); row++)
        text_printf(out, "%s: %" PRIu64 "\n", statistic_rows[row].label, statistic(count, row));
    text_printf(out, "Nodes searched: %" PRIu64 "\n", count->result.nodes);
}

static json_t *json_count(uint64_t count) {
    return json_sprintf("%" PRIu64, count);
}

static void add_json(const Count *count, Text *out) {
    char fen[ARB_FEN_SIZE];
    json_t *divide = count->divide ? json_object() : NULL;
    json_t *statistics = count->options.statistics ? json_object() : NULL;
    for (size_t i = 0; divide && i < count->result.moves.count; i++)
        json_object_set_new(divide, count->branches[i].move, json_count(count->branches[i].nodes));
    for (size_t row = 0; statistics && row < COUNT_OF(statistic_rows); row++)
        json_object_set_new(statistics, statistic_rows[row].key, json_count(statistic(count, row)));
    json_t *json =
        json_pack("{si ss sb si so so* so* ss si sI sf}", "format", 1, "fen",
                  arb_fen_write(&count->position, fen), "chess960", count->position.chess960,
                  "depth", (int)count->depth, "nodes", json_count(count->result.nodes), "divide",
                  divide, "statistics", statistics, "backend", arb_backend_name(count->backend),
                  "threads", (int)count->options.threads, "hash_mb",
                  (json_int_t)(count->options.table_bytes >> 20), "seconds", count->seconds);
    char *dump = json_dumps(json, JSON_REAL_PRECISION(6));
    text_printf(out, "%s\n", dump);
    free(dump);
    json_decref(json);
}

static bool write_count(const Count *count, void (*add)(const Count *, Text *), const char *path) {
    Text out = {0};
    add(count, &out);
    const bool written = output_write(path, out.data, out.length);
    text_free(&out);
    return written;
}

static bool was_interrupted(void *unused) {
    (void)unused;
    return interrupted();
}

static ExitCode run(Count *count) {
    arb_state state;
    arb_error error;
    arb_load_valid(&state, count->backend, &count->position);
    count->options.cancelled = was_interrupted;
    count->options.prepare_table = platform_prefer_huge_pages;
    catch_interrupts();
    const double start = seconds_now();
    if (!arb_perft(&state, count->depth, &count->options, &count->result, &error)) {
        complain("perft %u: %s%s", count->depth, error.message,
                 error.code == ARB_ERROR_MEMORY ? "; lower --hash" : "");
        return error.code == ARB_ERROR_CANCELLED ? EXIT_INCONCLUSIVE : EXIT_BAD_INPUT;
    }
    count->seconds = seconds_now() - start;
    sort_branches(count);
    const bool json_only = count->json_path && strcmp(count->json_path, "-") == 0;
    const bool written = (json_only || write_count(count, add_text, "-")) &&
                         (!count->json_path || write_count(count, add_json, count->json_path));
    return written ? EXIT_CONFORMS : EXIT_BAD_INPUT;
}

static bool read_backend(const char *name, Count *count) {
    count->backend = arb_backend_named(name);
    if (count->backend)
        return true;
    Text paths = {0};
    for (size_t i = 0; arb_bitboard_path(i); i++)
        text_printf(&paths, ", %s", arb_backend_name(arb_bitboard_path(i)));
    complain("--backend: no '%s' on this processor; choose from bitboard, mailbox%s", name,
             text_string(&paths));
    text_free(&paths);
    return false;
}

static bool read_depth(const Operands *operands, Count *count) {
    uint64_t depth = 0;
    if (operands->count == 0) {
        complain("perft needs a depth, as in 'arbiter perft 6'");
        return false;
    }
    const bool read = options_number("DEPTH", operands->words[0], 0, ARB_PERFT_MAX_DEPTH, &depth);
    count->depth = (unsigned)depth;
    return read;
}

static bool read_position(const Setup *setup, Count *count) {
    Case test_case = {0};
    const bool read = setup_case(setup, &test_case);
    if (read)
        count->position = case_end(&test_case);
    case_free(&test_case);
    return read;
}

ExitCode command_perft(int argc, char **argv) {
    Setup setup = {0};
    Count count = {0};
    const char *backend = "bitboard";
    const unsigned cores = usable_cores();
    uint64_t threads = cores < ARB_PERFT_MAX_THREADS ? cores : ARB_PERFT_MAX_THREADS;
    uint64_t table_mb = DEFAULT_TABLE_MB;
    const Option options[] = {
        SETUP_OPTIONS(setup),
        {"backend", "NAME", "bitboard (the default), mailbox, or a bitboard path such as portable",
         .text = &backend},
        {"threads", "N", "threads; every core if left out", .number = &threads, .least = 1,
         .most = ARB_PERFT_MAX_THREADS},
        {"hash", "MB", "the most that the table may take (256); 0 for none", .number = &table_mb,
         .most = SIZE_MAX > UINT32_MAX ? 1 << 18 : 1 << 11},
        {"divide", NULL, "also the count after each first move", .flag = &count.divide},
        {"stats", NULL, "also captures, checks, mates and so on; far slower",
         .flag = &count.options.statistics},
        {"json", "FILE", "write the result as JSON; - is standard output",
         .text = &count.json_path},
    };
    const Syntax syntax = {"perft DEPTH [OPTION...]\n\nCounts the sequences of DEPTH legal moves "
                           "(0 to 64), ignoring every draw rule.",
                           options, COUNT_OF(options), 1};
    Operands operands;
    if (!options_parse(&syntax, argc, argv, &operands))
        return operands.exit;
    if (!read_depth(&operands, &count) || !read_backend(backend, &count) ||
        !read_position(&setup, &count) || !output_is_safe("json", count.json_path, NULL))
        return EXIT_BAD_INPUT;
    count.options.threads = (unsigned)threads;
    count.options.table_bytes = count.options.statistics ? 0 : (size_t)table_mb << 20;
    return run(&count);
}
