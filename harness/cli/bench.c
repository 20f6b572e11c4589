/* `arbiter bench`: how fast the backends count, beside a peer if one is given. */
#include "harness/bench/bench.h"
#include "harness/cli/options.h"
#include "harness/cli/outputs.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/system.h"

#include <stdlib.h>
#include <string.h>

enum { PEER_START_SECONDS = 10 };

static const ExitCode exit_codes[] = {
    [BENCH_DONE] = EXIT_CONFORMS,
    [BENCH_WRONG_COUNT] = EXIT_FINDINGS,
    [BENCH_UNFINISHED] = EXIT_INCONCLUSIVE,
};

static bool names_a_table(const char *id) {
    Text ids = {0};
    bool found = false;
    for (size_t i = 0; bench_table_id(i); i++) {
        found |= strcmp(id, bench_table_id(i)) == 0;
        text_printf(&ids, "%s%s", i ? ", " : "", bench_table_id(i));
    }
    if (!found)
        complain("--only: no table '%s'; choose from %s", id, text_string(&ids));
    text_free(&ids);
    return found;
}

static ExitCode open_peer(const char *command, Subject **peer) {
    const SubjectSpec spec = {
        .kind = SUBJECT_UCI, .target = command, .timeout = PEER_START_SECONDS};
    Text problem = {0};
    bool bad_usage = false;
    *peer = subject_open(&spec, &problem, &bad_usage);
    const bool usable = *peer && subject_answers(*peer, ASK_COUNT) && (*peer)->loads_fen;
    if (!*peer)
        complain("--peer: %s", text_string(&problem));
    else if (!usable)
        complain("--peer: %s cannot count from a FEN; give a UCI engine with perft", command);
    text_free(&problem);
    return usable ? EXIT_CONFORMS : bad_usage ? EXIT_BAD_INPUT : EXIT_INCONCLUSIVE;
}

static bool write_report(const json_t *report, const char *json_path) {
    Text out = {0};
    bool written = true;
    if (!json_path || strcmp(json_path, "-") != 0) {
        bench_add_text(report, &out);
        written = output_write("-", out.data, out.length);
    }
    if (json_path) {
        char *dump = json_dumps(report, JSON_INDENT(1) | JSON_REAL_PRECISION(5));
        text_clear(&out);
        text_printf(&out, "%s\n", dump);
        written &= output_write(json_path, out.data, out.length);
        free(dump);
    }
    text_free(&out);
    return written;
}

static ExitCode run(const BenchPlan *plan, const char *json_path) {
    json_t *report;
    Text problem = {0};
    const BenchOutcome outcome = bench_run(plan, &report, &problem);
    const bool written = write_report(report, json_path);
    if (outcome != BENCH_DONE)
        complain("bench: %s", text_string(&problem));
    json_decref(report);
    text_free(&problem);
    return written ? exit_codes[outcome] : EXIT_BAD_INPUT;
}

ExitCode command_bench(int argc, char **argv) {
    BenchPlan plan = {.progress = true};
    const char *peer = NULL, *json_path = NULL;
    uint64_t rounds = 0;
    const Option options[] = {
        {"peer", "CMD", "a UCI engine with perft, to be measured alongside", .text = &peer},
        {"plugin", "LIB", "a plugin, on which to time checks and sweeps", .text = &plan.plugin},
        {"games", "F", "a PGN file, on which to time convert and check", .text = &plan.games},
        {"quick", NULL, "smaller trees: about ten seconds, not three minutes", .flag = &plan.quick},
        {"only", "TABLE",
         "one of counting, threads, table, startup, check, jobs, cases, sweep, sweep-jobs, games",
         .text = &plan.only},
        {"rounds", "N", "how often each figure is measured (3; the table, once)", .number = &rounds,
         .least = 1, .most = MOST_ROUNDS},
        {"json", "FILE", "write the figures as JSON; - is standard output", .text = &json_path},
    };
    const Syntax syntax = {"bench [OPTION...]\n\nMeasures the backends side by side, and verifies "
                           "every count that it times.",
                           options, COUNT_OF(options), 0};
    Operands operands;
    if (!options_parse(&syntax, argc, argv, &operands))
        return operands.exit;
    if ((plan.only && !names_a_table(plan.only)) || !output_is_safe("json", json_path, NULL))
        return EXIT_BAD_INPUT;
    if (plan.only && strcmp(plan.only, "games") == 0 && !plan.games) {
        complain("--only games needs a file: --games F");
        return EXIT_BAD_INPUT;
    }
    plan.rounds = (unsigned)rounds;
    catch_interrupts();
    ExitCode code = peer ? open_peer(peer, &plan.peer) : EXIT_CONFORMS;
    if (code == EXIT_CONFORMS)
        code = run(&plan, json_path);
    if (plan.peer)
        subject_close(plan.peer);
    return code;
}
