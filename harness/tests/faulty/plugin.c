/* The engine behind the plugin ABI, with the faults that FAULTY_FAULTS names. */
#include "game.h"
#include "protocols.h"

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

static arb_plugin_result list_moves(const Game *game, bool with_san, char *text, size_t size) {
    MoveList list;
    legal_moves(&game->board, &list);
#ifdef FAULTY_MEMORY_ERROR
    put_promotions_last(&list);
#endif
    *text = '\0';
    for (size_t i = 0, used = 0; i < (size_t)list.count && used < size; i++) {
        char san[MOVE_TEXT_SIZE] = "", coordinates[MOVE_TEXT_SIZE];
        if (with_san)
            write_san(&game->board, list.moves[i], san);
        write_coordinates(&game->board, list.moves[i], coordinates);
        used += snprintf(text + used, size - used, "%s%s%s%s", i ? " " : "", san,
                         with_san ? ":" : "", coordinates);
    }
    return ARB_PLUGIN_OK;
}

static arb_plugin_result moves(void *game, char *text, size_t size) {
    return list_moves(game, false, text, size);
}

static arb_plugin_result san(void *game, char *text, size_t size) {
    return list_moves(game, true, text, size);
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
