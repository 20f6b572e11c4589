#include "harness/rules/claims.h"
#include "harness/serve/reference.h"

#include "harness/cases/edits.h"
#include "harness/rules/move_tests.h"
#include "harness/serve/served_game.h"
#include "harness/subjects/subject.h"

#include <arbiter/game.h>
#include <arbiter/position.h>
#include <arbiter/san.h>
#include <arbiter/uci.h>

#include <stdlib.h>
#include <string.h>

static const arb_backend *chosen_backend;

static arb_plugin_result verdict(bool accepted) {
    return accepted ? ARB_PLUGIN_OK : ARB_PLUGIN_REJECTED;
}

static void *create(void) {
    return served_game_new(chosen_backend);
}

static void destroy(void *served) {
    served_game_free(served);
}

/* NULL while edits have left an invalid board, about which only the FEN can be asked. */
static arb_game *game_in(void *served) {
    const ServedGame *own = served;
    return own->is_valid ? own->game : NULL;
}

static arb_plugin_result load(void *served, const char *fen, int chess960) {
    arb_position position;
    if (!arb_fen_read(fen, chess960 ? ARB_CHESS960 : ARB_STANDARD, &position, NULL, NULL))
        return ARB_PLUGIN_REJECTED;
    served_game_restart(served, &position);
    return ARB_PLUGIN_OK;
}

_Static_assert(ARB_MAX_MOVES *(ARB_SAN_SIZE + ARB_UCI_SIZE) < ARB_PLUGIN_TEXT_SIZE,
               "every list fits");

/* `wanted` may be NULL. */
static arb_plugin_result list_moves(const arb_game *game, bool with_san, MoveTest *wanted,
                                    char *text) {
    if (!game)
        return ARB_PLUGIN_REJECTED;
    const arb_state *state = arb_game_state(game);
    const char *const first = text;
    arb_move_list legal;
    arb_legal_moves(state, &legal);
    for (size_t i = 0; i < legal.count; i++) {
        if (wanted && !wanted(state, legal.moves[i]))
            continue;
        if (text > first)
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

static arb_plugin_result moves(void *served, char *text, size_t size) {
    (void)size;
    return list_moves(game_in(served), false, NULL, text);
}

static arb_plugin_result san(void *served, char *text, size_t size) {
    (void)size;
    return list_moves(game_in(served), true, NULL, text);
}

static arb_plugin_result captures(void *served, char *text, size_t size) {
    (void)size;
    return list_moves(game_in(served), false, move_captures, text);
}

static arb_plugin_result checks(void *served, char *text, size_t size) {
    (void)size;
    return list_moves(game_in(served), false, move_gives_check, text);
}

static arb_plugin_result play(void *served, const char *text) {
    arb_game *game = game_in(served);
    arb_move move;
    return verdict(game && arb_uci_read(arb_game_state(game), text, &move, NULL) &&
                   arb_game_play_legal(game, move, NULL));
}

static arb_plugin_result play_san(void *served, const char *text) {
    arb_game *game = game_in(served);
    arb_move move;
    return verdict(game && arb_move_read(arb_game_state(game), text, ARB_ENGLISH, &move, NULL) &&
                   arb_game_play_legal(game, move, NULL));
}

static arb_plugin_result undo(void *served) {
    arb_game *game = game_in(served);
    return verdict(game && arb_game_undo(game));
}

static arb_plugin_result perft(void *served, unsigned depth, uint64_t *nodes) {
    arb_game *game = game_in(served);
    if (!game)
        return ARB_PLUGIN_REJECTED;
    *nodes = arb_count(arb_game_state(game), depth);
    return ARB_PLUGIN_OK;
}

static arb_plugin_result fen(void *served, char *text, size_t size) {
    (void)size;
    arb_fen_write_as(served_game_position(served), game_in(served) ? ARB_EP_LEGAL : ARB_EP_ADJACENT,
                     ARB_RIGHTS_XFEN, text);
    return ARB_PLUGIN_OK;
}

/* The four fields that 9.2.3 looks at, as one word. */
static arb_plugin_result key(void *served, char *text, size_t size) {
    fen(served, text, size);
    for (int field = 1; field <= 4; field++)
        *strchr(text, ' ') = field < 4 ? '_' : '\0';
    return ARB_PLUGIN_OK;
}

static arb_plugin_result verify(void *served, char *text, size_t size) {
    arb_error error;
    if (arb_validate(served_game_position(served), &error))
        return ARB_PLUGIN_OK;
    snprintf(text, size, "%s", error.message);
    return ARB_PLUGIN_THREW;
}

static arb_plugin_result copy(void *served) {
    served_game_clone(served);
    return ARB_PLUGIN_OK;
}

static arb_plugin_result put(void *served, char piece, const char *square) {
    served_game_edit(served, square_named(square), piece_lettered(piece));
    return ARB_PLUGIN_OK;
}

static arb_plugin_result remove_from(void *served, const char *square) {
    served_game_edit(served, square_named(square), ARB_NO_PIECE);
    return ARB_PLUGIN_OK;
}

static arb_plugin_result readpgn(void *served, const char *pgn) {
    return verdict(served_game_read_pgn(served, pgn));
}

static arb_plugin_result writepgn(void *served, char *text, size_t size) {
    if (!game_in(served))
        return ARB_PLUGIN_REJECTED;
    char *pgn = served_game_write_pgn(served);
    const bool fits = (size_t)snprintf(text, size, "%s", pgn) < size;
    free(pgn);
    return fits ? ARB_PLUGIN_OK : ARB_PLUGIN_UNSUPPORTED;
}

static arb_plugin_result status(void *served, char *text, size_t size) {
    arb_game *game = game_in(served);
    if (!game)
        return ARB_PLUGIN_REJECTED;
    const arb_status ending = arb_game_status(game);
    const arb_position *position = arb_game_position(game);
    const size_t occurrences = arb_game_occurrences(game);
    const bool mated = ending == ARB_CHECKMATE;
    const unsigned claims = claims_with_a_move(game).open;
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
        [STATUS_CAN_CLAIM_THREEFOLD] = claims & ARB_CLAIM_THREEFOLD,
        [STATUS_CAN_CLAIM_FIFTY_MOVES] = claims & ARB_CLAIM_FIFTY_MOVES,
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
        .key = key,
        .verify = verify,
        .copy = copy,
        .put = put,
        .remove = remove_from,
        .captures = captures,
        .checks = checks,
        .readpgn = readpgn,
        .writepgn = writepgn,
    };
    chosen_backend = backend;
    return &plugin;
}
