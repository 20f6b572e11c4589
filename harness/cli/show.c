/* `arbiter show`: a position, its legal moves, and what the Laws say of the game so far. */
#include "harness/cli/options.h"
#include "harness/cli/outputs.h"
#include "harness/cli/setup.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "reports/board_text.h"

#include <arbiter/game.h>
#include <arbiter/position.h>
#include <arbiter/uci.h>

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 80, LABEL_WIDTH = 8 };

static const arb_claim all_claims[] = {ARB_CLAIM_THREEFOLD, ARB_CLAIM_FIFTY_MOVES};

typedef struct {
    char uci[ARB_UCI_SIZE];
    char san[ARB_SAN_SIZE];
} Spelling;

typedef struct {
    const arb_game *game;
    const arb_position *position;
    char fen[ARB_FEN_SIZE];
    arb_status status;
    bool check;
    bool ordinary;
    arb_error why_unreachable;
    size_t move_count;
    Spelling moves[ARB_MAX_MOVES];
} View;

static int by_uci(const void *a, const void *b) {
    return strcmp(((const Spelling *)a)->uci, ((const Spelling *)b)->uci);
}

static void look_at(const arb_game *game, arb_language language, View *view) {
    const arb_state *state = arb_game_state(game);
    view->game = game;
    view->position = arb_game_position(game);
    arb_fen_write(view->position, view->fen);
    view->status = arb_game_status(game);
    view->check = arb_in_check(state);
    view->ordinary = arb_is_ordinary(view->position, &view->why_unreachable);
    arb_move_list legal;
    arb_legal_moves(state, &legal);
    view->move_count = legal.count;
    for (size_t i = 0; i < legal.count; i++) {
        arb_uci_write(legal.moves[i], view->position->chess960, view->moves[i].uci);
        arb_san_write(state, legal.moves[i], language, view->moves[i].san);
    }
    qsort(view->moves, legal.count, sizeof *view->moves, by_uci);
}

static void add_json(const View *view, Text *out) {
    json_t *legal = json_array(), *san = json_array(), *claims = json_array();
    for (size_t i = 0; i < view->move_count; i++) {
        json_array_append_new(legal, json_string(view->moves[i].uci));
        json_array_append_new(san, json_string(view->moves[i].san));
    }
    for (size_t i = 0; i < COUNT_OF(all_claims); i++)
        if (arb_game_claims(view->game) & all_claims[i])
            json_array_append_new(claims, json_string(arb_claim_name(all_claims[i])));
    json_t *json =
        json_pack("{si ss sb so so sb so ss sI ss?}", "format", 1, "fen", view->fen, "chess960",
                  view->position->chess960, "legal", legal, "san", san, "check", view->check,
                  "claims", claims, "status", arb_status_name(view->status), "occurrences",
                  (json_int_t)arb_game_occurrences(view->game), "unreachable",
                  view->ordinary ? NULL : view->why_unreachable.message);
    char *dump = json_dumps(json, 0);
    text_printf(out, "%s\n", dump);
    free(dump);
    json_decref(json);
}

static void add_law(const char *name, const char *article, Text *out) {
    for (; *name; name++)
        text_add_bytes(out, *name == '_' ? " " : name, 1);
    if (article)
        text_printf(out, " (FIDE %s)", article);
}

static void add_move_list(const View *view, bool in_san, Text *out) {
    text_printf(out, "%-*s", LABEL_WIDTH - 1, in_san ? "SAN" : "UCI");
    size_t column = LABEL_WIDTH - 1;
    for (size_t i = 0; i < view->move_count; i++) {
        const char *move = in_san ? view->moves[i].san : view->moves[i].uci;
        if (column + 1 + strlen(move) > LINE_WIDTH) {
            text_printf(out, "\n%*s", LABEL_WIDTH - 1, "");
            column = LABEL_WIDTH - 1;
        }
        text_printf(out, " %s", move);
        column += 1 + strlen(move);
    }
    text_add(out, "\n");
}

static void add_text(const View *view, Text *out) {
    board_text_add(view->position, "", out);
    text_printf(out, "\nFEN     %s%s\n", view->fen, view->position->chess960 ? "  (Chess960)" : "");
    text_printf(out, "Turn    %s%s, %zu legal move%s\nStatus  ",
                arb_turn(view->position) == ARB_WHITE ? "White" : "Black",
                view->check ? ", in check" : "", view->move_count,
                view->move_count == 1 ? "" : "s");
    add_law(arb_status_name(view->status), arb_status_article(view->status), out);
    for (size_t i = 0; i < COUNT_OF(all_claims); i++)
        if (arb_game_claims(view->game) & all_claims[i]) {
            text_add(out, "\nClaim   ");
            add_law(arb_claim_name(all_claims[i]), arb_claim_article(all_claims[i]), out);
        }
    text_add(out, "\n");
    if (!view->ordinary)
        text_printf(out, "Note    no game reaches this: %s\n", view->why_unreachable.message);
    if (view->move_count > 0) {
        add_move_list(view, true, out);
        add_move_list(view, false, out);
    }
}

static bool write_view(const View *view, void (*add)(const View *, Text *), const char *path) {
    Text out = {0};
    add(view, &out);
    const bool written =
        output_is_safe("json", path, NULL) && output_write(path, out.data, out.length);
    text_free(&out);
    return written;
}

static bool show(const Case *test_case, arb_language language, const char *json_path) {
    arb_error error;
    arb_game *game = arb_game_new(arb_mailbox(), &test_case->start, &error);
    bool ok = game != NULL;
    for (size_t ply = 0; ok && ply < test_case->length; ply++)
        ok = arb_game_play_legal(game, test_case->moves[ply], &error);
    if (ok) {
        View view;
        look_at(game, language, &view);
        const bool json_only = json_path && strcmp(json_path, "-") == 0;
        ok = (json_only || write_view(&view, add_text, "-")) &&
             (!json_path || write_view(&view, add_json, json_path));
    } else {
        complain("%s", error.message);
    }
    arb_game_free(game);
    return ok;
}

ExitCode command_show(int argc, char **argv) {
    Setup setup = {0};
    const char *language = NULL, *json_path = NULL;
    const Option options[] = {
        SETUP_OPTIONS(setup),
        {"lang", "L", "piece letters: en, fr, de, es or figurine", .text = &language},
        {"json", "FILE", "write the answer as JSON; - is standard output", .text = &json_path},
    };
    const Syntax syntax = {"show [OPTION...]\n\nShows a position, its legal moves, the game's "
                           "status and the draws that may be claimed.",
                           options, COUNT_OF(options), 0};
    Operands operands;
    if (!options_parse(&syntax, argc, argv, &operands))
        return operands.exit;
    Case test_case = {0};
    const bool ok = setup_language("--lang", language, &setup.language) &&
                    setup_case(&setup, &test_case) && show(&test_case, setup.language, json_path);
    case_free(&test_case);
    return ok ? EXIT_CONFORMS : EXIT_BAD_INPUT;
}
