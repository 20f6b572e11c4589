/* The engine behind the plugin ABI, with the faults that FAULTY_FAULTS names. */
#include "game.h"
#include "protocols.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* So lists of moves always fit. */
_Static_assert(MOVE_LIST_SIZE * 2 * MOVE_TEXT_SIZE < ARB_PLUGIN_TEXT_SIZE, "text too small");

static arb_plugin_result accepted_if(bool accepted) {
    return accepted ? ARB_PLUGIN_OK : ARB_PLUGIN_REJECTED;
}

static void *create(void) {
    Game *game = calloc(1, sizeof *game);
    if (!game)
        abort();
    load_game(game, START_FEN, false);
    return game;
}

static void destroy(void *game) {
    free_game(game);
    free(game);
}

static arb_plugin_result load(void *game, const char *fen, int chess960) {
    Board trial = ((Game *)game)->board;
    const bool is_chess960 = chess960 || has_file_letters(fen);
    return accepted_if(read_fen(&trial, fen, is_chess960) && is_valid(&trial) &&
                       load_game(game, fen, is_chess960));
}

#ifdef FAULTY_MEMORY_ERROR
/* A true heap overflow, for the fuzzers: there is room for the promotions of one pawn. */
static void put_promotions_last(MoveList *list) {
    Move *promotions = malloc(12 * sizeof *promotions);
    int held = 0, kept = 0;
    if (!promotions)
        abort();
    for (int i = 0; i < list->count; i++) {
        if (list->moves[i].promotion)
            promotions[held++] = list->moves[i];
        else
            list->moves[kept++] = list->moves[i];
    }
    memcpy(list->moves + kept, promotions, held * sizeof *promotions);
    free(promotions);
}
#endif

/* `wanted` may be NULL. */
static arb_plugin_result list_moves(const Game *game, bool with_san,
                                    bool (*wanted)(const Board *, Move), char *text, size_t size) {
    MoveList list;
    legal_moves(&game->board, &list);
#ifdef FAULTY_MEMORY_ERROR
    put_promotions_last(&list);
#endif
    *text = '\0';
    for (size_t i = 0, used = 0; i < (size_t)list.count && used < size; i++) {
        char san[MOVE_TEXT_SIZE] = "", coordinates[MOVE_TEXT_SIZE];
        if (wanted && !wanted(&game->board, list.moves[i]))
            continue;
        if (with_san)
            write_san(&game->board, list.moves[i], san);
        write_coordinates(&game->board, list.moves[i], coordinates);
        used += snprintf(text + used, size - used, "%s%s%s%s", used ? " " : "", san,
                         with_san ? ":" : "", coordinates);
    }
    return ARB_PLUGIN_OK;
}

static arb_plugin_result moves(void *game, char *text, size_t size) {
    return list_moves(game, false, NULL, text, size);
}

static arb_plugin_result san(void *game, char *text, size_t size) {
    return list_moves(game, true, NULL, text, size);
}

static arb_plugin_result play_move(void *game, const char *move) {
    return accepted_if(play_coordinates(game, move));
}

static arb_plugin_result play_san_move(void *game, const char *move) {
    return accepted_if(play_san(game, move));
}

static arb_plugin_result undo(void *game) {
    return accepted_if(take_back(game));
}

static arb_plugin_result perft(void *game, unsigned depth, uint64_t *nodes) {
    Division division;
    divide(game, (int)depth, &division);
    *nodes = division.total;
    return ARB_PLUGIN_OK;
}

static arb_plugin_result fen(void *game, char *text, size_t size) {
    char written[FEN_SIZE];
    write_fen(&((Game *)game)->board, written);
    snprintf(text, size, "%s", written);
    return ARB_PLUGIN_OK;
}

static arb_plugin_result status(void *game, char *text, size_t size) {
    write_status(game, text, size);
    return ARB_PLUGIN_OK;
}

static arb_plugin_result key(void *game, char *text, size_t size) {
    snprintf(text, size, "%" PRIx64, ((Game *)game)->sums.key);
    return ARB_PLUGIN_OK;
}

/* It leaves the key alone, so that a fault in the key shows through `key` only. */
static arb_plugin_result verify(void *game, char *text, size_t size) {
    const Game *own = game;
    const int material = sums_of(&own->board).material;
    if (own->sums.material == material)
        return ARB_PLUGIN_OK;
    snprintf(text, size, "material is %d, but the board has %d", own->sums.material, material);
    return ARB_PLUGIN_THREW;
}

static arb_plugin_result copy(void *game) {
    copy_game(game);
    return ARB_PLUGIN_OK;
}

static arb_plugin_result put(void *game, char letter, const char *square) {
    static const char letters[] = PIECE_LETTERS;
    const char *found = letter ? strchr(letters, letter) : NULL;
    return accepted_if(
        found && strspn(square, "abcdefgh") == 1 && strspn(square + 1, "12345678") == 1 &&
        edit_square(game, (square[1] - '1') * 8 + square[0] - 'a', (int)(found - letters)));
}

static arb_plugin_result remove_from(void *game, const char *square) {
    return put(game, PIECE_LETTERS[EMPTY], square);
}

static arb_plugin_result captures(void *game, char *text, size_t size) {
    return list_moves(game, false, is_capture, text, size);
}

static arb_plugin_result checks(void *game, char *text, size_t size) {
    return list_moves(game, false, gives_check, text, size);
}

static arb_plugin_result readpgn(void *game, const char *pgn) {
    return accepted_if(read_pgn(game, pgn));
}

static arb_plugin_result writepgn(void *game, char *text, size_t size) {
    return write_pgn(game, text, size) ? ARB_PLUGIN_OK : ARB_PLUGIN_UNSUPPORTED;
}

const arb_plugin faulty_plugin = {
    .version = ARB_PLUGIN_VERSION,
    .size = sizeof(arb_plugin),
    .name = "Faulty",
    .flags = ARB_PLUGIN_CHESS960 | ARB_PLUGIN_CHECKS_MOVES | ARB_PLUGIN_CHECKS_SAN |
             ARB_PLUGIN_CHECKS_FENS,
    .create = create,
    .destroy = destroy,
    .load = load,
    .moves = moves,
    .play = play_move,
    .undo = undo,
    .perft = perft,
    .fen = fen,
    .san = san,
    .play_san = play_san_move,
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

/* A misspelt fault must not pass for a right engine, so it ends the process. */
const arb_plugin *arb_plugin_entry(void) {
    const char *names = getenv("FAULTY_FAULTS");
    memset(fault_is_on, 0, sizeof fault_is_on);
    if (names && !switch_faults_on(names))
        exit(2);
    build_tables();
    return &faulty_plugin;
}
