/* The faulty engine is right with no fault on, and each fault shows at its witness. */
#include "harness/rules/claims.h"
#include "harness/tests/support.h"

#include "arbiter/fen.h"
#include "arbiter/game.h"
#include "arbiter/plugin.h"
#include "arbiter/position.h"
#include "arbiter/san.h"
#include "arbiter/uci.h"
#include "harness/support/text.h"
#include "harness/tests/faulty/faults.h"

#include <criterion/criterion.h>
#include <dlfcn.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KIWIPETE "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
#define END_OF(table) ((table) + sizeof(table) / sizeof *(table))

typedef struct {
    const char *name, *articles, *fen, *moves, *question;
} Witness;

#define FAULT(name, articles, fen, moves, question) {#name, articles, fen, moves, question},
static const Witness uci_witnesses[] = {
#include "harness/tests/faulty/uci_faults.def"
};
static const Witness adapter_witnesses[] = {
#include "harness/tests/faulty/adapter_faults.def"
};

static arb_game *game;
static Text script, expected;

static void clean_up(void) {
    arb_game_free(game);
    text_free(&script);
    text_free(&expected);
}

TestSuite(faulty, .fini = clean_up);

static bool is_chess960(void) {
    return arb_game_position(game)->chess960;
}

static void start_from(const arb_position *position) {
    arb_game_free(game);
    game = arb_game_new(arb_mailbox(), position, NULL);
    cr_assert_not_null(game);
}

static void start_ordinary(const char *fen) {
    arb_position position;
    arb_error error;
    cr_assert(arb_fen_read(fen, ARB_STANDARD, &position, NULL, &error) &&
                  arb_is_ordinary(&position, &error),
              "%s: %s", fen, error.message);
    start_from(&position);
}

static bool plays(const char *text, bool is_san) {
    arb_move move;
    const arb_state *state = arb_game_state(game);
    return (is_san ? arb_move_read(state, text, ARB_ENGLISH, &move, NULL)
                   : arb_uci_read(state, text, &move, NULL)) &&
           arb_game_play(game, move, NULL);
}

/* The rooks go round five and seven squares, and a pawn steps before any position comes back. */
static void write_long_game(int plies, Text *moves) {
    for (int ply = 0, laps = 0; ply < plies; ply++) {
        const int black = ply % 2, turn = ply / 2, pawn = turn / 30, lap = black ? 7 : 5;
        const int rank = black ? 7 - pawn / 8 : 2 + pawn / 8, home = black ? 8 : 1;
        if (turn % 30 == 29) {
            text_printf(moves, " %c%d%c%d", 'a' + pawn % 8, rank, 'a' + pawn % 8,
                        rank + 1 - 2 * black);
        } else {
            text_printf(moves, " %c%d%c%d", 'a' + laps % lap, home, 'a' + (laps + 1) % lap, home);
            laps += black;
        }
    }
}

/* Plays the witness's moves on the reference, and adds them to the script. */
static void play_moves(const Witness *witness) {
    Text moves = {0};
    if (strncmp(witness->moves, "long ", 5) == 0)
        write_long_game((int)strtol(witness->moves + 5, NULL, 10), &moves);
    else
        text_printf(&moves, " %s", witness->moves);
    text_printf(&script, "%s\n", moves.data);
    for (char *move = strtok(moves.data, " "); move; move = strtok(NULL, " ")) {
        cr_assert(plays(move, false), "%s: %s is illegal", witness->name, move);
        cr_assert_lt(arb_game_occurrences(game), 5, "%s: the game is over", witness->name);
    }
    text_free(&moves);
}

static void write_uci_script(const Witness *witness) {
    char *fens = strdup(witness->fen), *rest = NULL;
    const unsigned depth = (unsigned)strtoul(witness->question + strlen("perft"), NULL, 10);
    text_clear(&script);
    text_clear(&expected);
    for (char *fen = strtok_r(fens, ";", &rest); fen; fen = strtok_r(NULL, ";", &rest)) {
        start_ordinary(fen);
        const bool is_start = strcmp(fen, START_FEN) == 0;
        text_printf(&script, "setoption name UCI_Chess960 value %s\nposition %s%s moves",
                    is_chess960() ? "true" : "false", is_start ? "startpos" : "fen ",
                    is_start ? "" : fen);
        play_moves(witness);
        text_printf(&script, "%s\n", witness->question);
        text_printf(&expected, "%" PRIu64 "\n", arb_count(arb_game_state(game), depth));
    }
    scratch_write("script", script.data);
    free(fens);
}

Test(faulty, each_uci_fault_changes_the_count_at_its_witness) {
    for (const Witness *witness = uci_witnesses; witness < END_OF(uci_witnesses); witness++) {
        write_uci_script(witness);
        cr_expect_str_eq(run("faulty bare <script").out, expected.data, "%s", witness->name);
        const bool hangs = strstr(witness->name, "hangs");
        const bool crashes = strstr(witness->name, "crashes") || strstr(witness->name, "aborts");
        const Run on =
            run("%s faulty --fault %s bare <script", hangs ? "timeout 1" : "", witness->name);
        cr_expect_str_neq(on.out, expected.data, "%s does not show", witness->name);
        cr_expect(hangs     ? on.status == 124
                  : crashes ? on.status > 128
                            : on.status == 0,
                  "%s: exit %d", witness->name, on.status);
    }
}

static void expect_moves(bool with_san) {
    arb_move_list list;
    arb_legal_moves(arb_game_state(game), &list);
    for (size_t i = 0; i < list.count; i++) {
        char san[ARB_SAN_SIZE], uci[ARB_UCI_SIZE];
        text_printf(&expected, " %s%s%s",
                    with_san ? arb_san_write(arb_game_state(game), list.moves[i], ARB_ENGLISH, san)
                             : "",
                    with_san ? ":" : "", arb_uci_write(list.moves[i], is_chess960(), uci));
    }
}

static void expect_flag(const char *name, bool holds) {
    text_printf(&expected, " %s:%s", name, holds ? "true" : "false");
}

static void expect_status(void) {
    const arb_position *position = arb_game_position(game);
    const bool check = arb_in_check(arb_game_state(game));
    const bool stuck = arb_count(arb_game_state(game), 1) == 0;
    const size_t seen = arb_game_occurrences(game);
    const bool over = stuck || arb_insufficient_material(position) || seen >= 5 ||
                      position->halfmove_clock >= 150;
    expect_flag("check", check);
    expect_flag("checkmate", stuck && check);
    expect_flag("stalemate", stuck && !check);
    expect_flag("insufficient_material", arb_insufficient_material(position));
    expect_flag("threefold_repetition", seen >= 3);
    expect_flag("fivefold_repetition", seen >= 5);
    expect_flag("fifty_moves", position->halfmove_clock >= 100);
    expect_flag("seventy_five_moves", position->halfmove_clock >= 150);
    expect_flag("draw", over && !(stuck && check));
    expect_flag("game_over", over);
    const Claims claims = claims_with_a_move(game);
    expect_flag("can_claim_threefold", claims.open & ARB_CLAIM_THREEFOLD);
    expect_flag("can_claim_fifty_moves", (claims.open | claims.moot) & ARB_CLAIM_FIFTY_MOVES);
}

static bool accepts(const char *request) {
    arb_position position;
    if (strncmp(request, "tryfen ", 7) == 0)
        return arb_fen_read(request + 7, ARB_STANDARD, &position, NULL, NULL);
    if (strncmp(request, "try", 3) == 0)
        return plays(strchr(request, ' ') + 1, request[3] == 's');
    return strcmp(request, "undo") != 0 || arb_game_undo(game);
}

/* Adds a request to the script, and the reference's reply to what is expected. */
static void ask(const char *request) {
    char fen[ARB_FEN_SIZE];
    text_printf(&script, "%s\n", request);
    text_printf(&expected, "%s", accepts(request) ? "@ok" : "@rejected");
    if (strcmp(request, "moves") == 0 || strcmp(request, "san") == 0)
        expect_moves(*request == 's');
    if (strcmp(request, "status") == 0)
        expect_status();
    if (strcmp(request, "fen") == 0)
        text_printf(&expected, " %s",
                    arb_fen_write_as(arb_game_position(game), ARB_EP_LEGAL, ARB_RIGHTS_FILES, fen));
    text_printf(&expected, "\n");
}

static int compare_words(const void *one, const void *other) {
    return strcmp(*(char *const *)one, *(char *const *)other);
}

/* The first line of `*text` with its words in order, since that of moves is free. */
static void take_sorted_line(const char **text, Text *sorted) {
    const size_t length = strcspn(*text, "\n");
    char *line = strndup(*text, length), *words[1024];
    size_t count = 0;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " "))
        words[count++] = word;
    qsort(words, count, sizeof *words, compare_words);
    text_clear(sorted);
    text_printf(sorted, "%zu:", count);
    for (size_t i = 0; i < count; i++)
        text_printf(sorted, " %s", words[i]);
    *text += length + ((*text)[length] == '\n');
    free(line);
}

/* Whether each reply is as expected; `what` is the fault, or "". */
static bool adapter_agrees(const char *what) {
    scratch_write("script", script.data);
    const Run result = run("faulty --fault '%s' adapter <script", what);
    assert_status(result, 0);
    Text ours = {0}, theirs = {0};
    bool agrees = true;
    for (const char *one = expected.data, *other = result.out; agrees && (*one || *other);) {
        take_sorted_line(&one, &ours);
        take_sorted_line(&other, &theirs);
        agrees = strcmp(ours.data, theirs.data) == 0;
    }
    if (!agrees && !*what)
        cr_log_error("expected %s\nbut got %s", ours.data, theirs.data);
    text_free(&ours);
    text_free(&theirs);
    return agrees;
}

Test(faulty, each_adapter_fault_changes_a_reply_at_its_witness) {
    for (const Witness *witness = adapter_witnesses; witness < END_OF(adapter_witnesses);
         witness++) {
        char *requests = strdup(witness->question), *rest = NULL;
        text_clear(&script);
        text_clear(&expected);
        start_ordinary(witness->fen);
        text_printf(&script, "load %s\nplay", witness->fen);
        play_moves(witness);
        text_printf(&expected, "@ok\n@ok\n");
        for (char *line = strtok_r(requests, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
            ask(line);
        cr_expect(adapter_agrees(""), "%s shows when off", witness->name);
        cr_expect(!adapter_agrees(witness->name), "%s does not show", witness->name);
        free(requests);
    }
}

static void ask_along_random_game(unsigned *seed) {
    static const char *const questions[] = {"moves", "san", "fen", "status"};
    for (int ply = 0; ply < 250; ply++) {
        arb_move_list list;
        char request[32], text[ARB_SAN_SIZE];
        for (size_t i = 0; i < 4; i++)
            ask(questions[i]);
        arb_legal_moves(arb_game_state(game), &list);
        if (!list.count)
            return;
        const arb_move move = list.moves[rand_r(seed) % list.count];
        snprintf(request, sizeof request, "trysan %s",
                 arb_san_write(arb_game_state(game), move, ARB_ENGLISH, text));
        ask(request);
        ask("undo");
        ask("fen");
        snprintf(request, sizeof request, "try %s", arb_uci_write(move, is_chess960(), text));
        ask(request);
    }
}

Test(faulty, agrees_with_the_reference_along_random_games) {
    unsigned seed = 1;
    for (int round = 0; round < 8; round++) {
        char fen[ARB_FEN_SIZE];
        const arb_position shuffled = arb_chess960_position(rand_r(&seed) % 960);
        if (round % 2)
            start_from(&shuffled);
        else
            start_ordinary(KIWIPETE);
        text_printf(&script, "load%s %s\n", is_chess960() ? "960" : "",
                    arb_fen_write(arb_game_position(game), fen));
        text_printf(&expected, "@ok\n");
        ask_along_random_game(&seed);
    }
    cr_assert(adapter_agrees(""));
}

Test(faulty, gives_published_counts_in_each_dialect) {
    const char *out =
        run("printf 'uci\\nposition fen " KIWIPETE "\\ngo perft 4\\nquit\\n' | faulty uci").out;
    assert_contains(out, "option name UCI_Chess960");
    assert_contains(out, "\n\nNodes searched: 4085603\n");
    out = run("faulty script 2 '" START_FEN "' 'g1f3 g8f6 f3g1 f6g8'").out;
    assert_contains(out, "e2e4 20\n");
    assert_contains(out, "\n\n400\n");
    out = run("printf 'hello 1\\nstart\\nperft 3\\nponder\\n' | faulty adapter").out;
    assert_contains(out, " name Faulty\n@ok\n@ok 8902 ");
    assert_contains(out, " e2e4:600");
    assert_contains(out, "\n@unsupported\n");
}

Test(faulty, lists_its_faults_and_refuses_others) {
    cr_assert_eq(strtol(run("faulty list | wc -l").out, NULL, 10), FAULT_COUNT);
    assert_contains(run("faulty list").out, "castles_through_check\t3.8.2.2\tuci\n");
    const Run unknown = run("faulty --fault no_en_passant,no_en uci </dev/null");
    assert_status(unknown, 2);
    assert_contains(unknown.err, "'no_en'");
}

static uint64_t plugin_count(const char *faults) {
    char path[4096];
    const arb_plugin *(*entry)(void);
    uint64_t nodes = 0;
    snprintf(path, sizeof path, "%s", run("printf %%s \"$BUILD/faulty.so\"").out);
    setenv("FAULTY_FAULTS", faults, 1);
    void *library = dlopen(path, RTLD_NOW);
    cr_assert_not_null(library, "%s", dlerror());
    *(void **)&entry = dlsym(library, "arb_plugin_entry");
    const arb_plugin *plugin = entry();
    void *played = plugin->create();
    cr_assert_eq(plugin->load(played, KIWIPETE, 0), ARB_PLUGIN_OK);
    cr_assert_eq(plugin->perft(played, 2, &nodes), ARB_PLUGIN_OK);
    plugin->destroy(played);
    dlclose(library);
    return nodes;
}

/* One of Kiwipete's 2039 lines of two plies ends in en passant. */
Test(faulty, plugin_takes_its_faults_from_the_environment) {
    cr_assert_eq(plugin_count("no_en_passant"), 2038);
    cr_assert_eq(plugin_count(""), 2039);
}
