#include "harness/serve/reference.h"

#include "harness/subjects/subject.h"

#include <arbiter/game.h>
#include <arbiter/position.h>
#include <arbiter/san.h>
#include <arbiter/uci.h>

#include <string.h>

static const arb_backend *chosen_backend;

static arb_plugin_result verdict(bool accepted) {
    return accepted ? ARB_PLUGIN_OK : ARB_PLUGIN_REJECTED;
}

static void *create(void) {
    const arb_position start = arb_start_position();
    return arb_game_new(chosen_backend, &start, NULL);
}

static void destroy(void *game) {
    arb_game_free(game);
}

static arb_plugin_result load(void *game, const char *fen, int chess960) {
    arb_position position;
    if (!game)
        return ARB_PLUGIN_THREW;
    if (!arb_fen_read(fen, chess960 ? ARB_CHESS960 : ARB_STANDARD, &position, NULL, NULL))
        return ARB_PLUGIN_REJECTED;
    arb_game_restart(game, &position);
    return ARB_PLUGIN_OK;
}

_Static_assert(ARB_MAX_MOVES *(ARB_SAN_SIZE + ARB_UCI_SIZE) < ARB_PLUGIN_TEXT_SIZE,
               "every list fits");

static arb_plugin_result list_moves(const arb_game *game, bool with_san, char *text) {
    const arb_state *state = arb_game_state(game);
    arb_move_list legal;
    arb_legal_moves(state, &legal);
    for (size_t i = 0; i < legal.count; i++) {
        if (i > 0)
            *text++ = ' ';
        if (with_san) {
            text += strlen(arb_san_write(state, legal.moves[i], ARB_ENGLISH, text));
            *text++ = ':';
        }
        text += strlen(arb_uci_write(legal.moves[i], arb_game_position(game)->chess960, text));
    }
    *text = '\0';
    return ARB_PLUGIN_OK;
}

static arb_plugin_result moves(void *game, char *text, size_t size) {
    (void)size;
    return list_moves(game, false, text);
}

static arb_plugin_result san(void *game, char *text, size_t size) {
    (void)size;
    return list_moves(game, true, text);
}

static arb_plugin_result play(void *game, const char *text) {
    arb_move move;
    return verdict(arb_uci_read(arb_game_state(game), text, &move, NULL) &&
                   arb_game_play_legal(game, move, NULL));
}

static arb_plugin_result play_san(void *game, const char *text) {
    arb_move move;
    return verdict(arb_move_read(arb_game_state(game), text, ARB_ENGLISH, &move, NULL) &&
                   arb_game_play_legal(game, move, NULL));
}

static arb_plugin_result undo(void *game) {
    return verdict(arb_game_undo(game));
}

static arb_plugin_result perft(void *game, unsigned depth, uint64_t *nodes) {
    *nodes = arb_count(arb_game_state(game), depth);
    return ARB_PLUGIN_OK;
}

static arb_plugin_result fen(void *game, char *text, size_t size) {
    (void)size;
    arb_fen_write(arb_game_position(game), text);
    return ARB_PLUGIN_OK;
}

static arb_plugin_result status(void *game, char *text, size_t size) {
    const arb_status ending = arb_game_status(game);
    const arb_position *position = arb_game_position(game);
    const size_t occurrences = arb_game_occurrences(game);
    const bool mated = ending == ARB_CHECKMATE;
    const bool holds[STATUS_COUNT] = {
        [STATUS_CHECK] = arb_in_check(arb_game_state(game)),
        [STATUS_CHECKMATE] = mated,
        [STATUS_STALEMATE] = ending == ARB_STALEMATE,
        [STATUS_INSUFFICIENT_MATERIAL] = arb_insufficient_material(position),
        [STATUS_DEAD_POSITION] = ending == ARB_INSUFFICIENT_MATERIAL || ending == ARB_DEAD_POSITION,
        [STATUS_THREEFOLD] = occurrences >= 3,
        [STATUS_FIVEFOLD] = occurrences >= 5,
        [STATUS_FIFTY_MOVES] = position->halfmove_clock >= 100 && !mated,
        [STATUS_SEVENTY_FIVE_MOVES] = position->halfmove_clock >= 150 && !mated,
        [STATUS_DRAW] = ending != ARB_ONGOING && !mated,
        [STATUS_GAME_OVER] = ending != ARB_ONGOING,
    };
    size_t length = 0;
    for (Status each = 0; each < STATUS_COUNT; each++)
        length += (size_t)snprintf(text + length, size - length, "%s%s:%s", each ? " " : "",
                                   status_name(each), holds[each] ? "true" : "false");
    return ARB_PLUGIN_OK;
}

const arb_plugin *reference_plugin(const arb_backend *backend) {
    static const arb_plugin plugin = {
        .version = ARB_PLUGIN_VERSION,
        .size = sizeof plugin,
        .name = "Arbiter " ARB_VERSION,
        .flags = ARB_PLUGIN_CHESS960 | ARB_PLUGIN_CHECKS_MOVES | ARB_PLUGIN_CHECKS_SAN |
                 ARB_PLUGIN_CHECKS_FENS,
        .create = create,
        .destroy = destroy,
        .load = load,
        .moves = moves,
        .play = play,
        .undo = undo,
        .perft = perft,
        .fen = fen,
        .san = san,
        .play_san = play_san,
        .status = status,
    };
    chosen_backend = backend;
    return &plugin;
}
