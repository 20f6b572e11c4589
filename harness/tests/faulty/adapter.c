/* The adapter protocol, on top of the plugin's functions. */
#include "game.h"
#include "protocols.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef arb_plugin_result Player(void *game, const char *move);

static arb_plugin_result play_all(Game *game, Player *player, char *moves) {
    for (char *move = strtok(moves, " "); move; move = strtok(NULL, " "))
        if (player(game, move) != ARB_PLUGIN_OK)
            return ARB_PLUGIN_REJECTED;
    return ARB_PLUGIN_OK;
}

static arb_plugin_result count(const Game *game, const char *depth, char *text, size_t size) {
    Division division;
    divide(game, (int)strtol(depth, NULL, 10), &division);
    size_t used = snprintf(text, size, "%" PRIu64, division.total);
    for (int i = 0; i < division.list.count && used < size; i++) {
        char move[MOVE_TEXT_SIZE];
        write_coordinates(&game->board, division.list.moves[i], move);
        used += snprintf(text + used, size - used, " %s:%" PRIu64, move, division.nodes[i]);
    }
    return ARB_PLUGIN_OK;
}

static arb_plugin_result hello(void *game, char *text, size_t size) {
    (void)game;
    snprintf(
        text, size,
        "1 start load load960 play playsan undo moves perft fen san status try "
        "trysan tryfen key verify copy put remove captures checks readpgn writepgn name Faulty");
    return ARB_PLUGIN_OK;
}

static arb_plugin_result read_hex(void *game, char *hex) {
    size_t length = 0;
    for (; hex[2 * length] && hex[2 * length + 1]; length++)
        hex[length] = (char)strtol((char[]){hex[2 * length], hex[2 * length + 1], 0}, NULL, 16);
    hex[length] = '\0';
    return faulty_plugin.readpgn(game, hex);
}

static arb_plugin_result write_hex(void *game, char *text, size_t size) {
    char pgn[ARB_PLUGIN_TEXT_SIZE / 2];
    const arb_plugin_result result = faulty_plugin.writepgn(game, pgn, sizeof pgn);
    for (size_t i = 0; result == ARB_PLUGIN_OK && pgn[i]; i++)
        snprintf(text + 2 * i, size - 2 * i, "%02x", (unsigned char)pgn[i]);
    return result;
}

static arb_plugin_result obey(Game *game, char *line, char *text, size_t size) {
    const arb_plugin *engine = &faulty_plugin;
    const struct {
        const char *name;
        arb_plugin_result (*ask)(void *game, char *text, size_t size);
        Player *player;
        bool loads, chess960;
    } requests[] = {
        {"hello", .ask = hello},
        {"moves", .ask = engine->moves},
        {"fen", .ask = engine->fen},
        {"san", .ask = engine->san},
        {"status", .ask = engine->status},
        {"key", .ask = engine->key},
        {"verify", .ask = engine->verify},
        {"captures", .ask = engine->captures},
        {"checks", .ask = engine->checks},
        {"writepgn", .ask = write_hex},
        {"remove", .player = engine->remove},
        {"play", .player = engine->play},
        {"try", .player = engine->play},
        {"playsan", .player = engine->play_san},
        {"trysan", .player = engine->play_san},
        {"load", .loads = true},
        {"tryfen", .loads = true},
        {"load960", .loads = true, .chess960 = true},
    };
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        char *rest = after(line, requests[i].name);
        if (rest && requests[i].loads)
            return engine->load(game, rest, requests[i].chess960);
        if (rest && requests[i].player)
            return play_all(game, requests[i].player, rest);
        if (rest)
            return requests[i].ask(game, text, size);
    }
    if (after(line, "start")) {
        const arb_plugin_result result = engine->load(game, START_FEN, false);
        game->board.is_from_start = true;
        return result;
    }
    if (after(line, "undo"))
        return engine->undo(game);
    if (after(line, "copy"))
        return engine->copy(game);
    const char *edit = after(line, "put");
    if (edit && strlen(edit) == 4)
        return engine->put(game, *edit, edit + 2);
    if (after(line, "readpgn"))
        return read_hex(game, after(line, "readpgn"));
    const char *depth = after(line, "perft");
    return depth ? count(game, depth, text, size) : ARB_PLUGIN_UNSUPPORTED;
}

int speak_adapter(void) {
    static const char *const replies[] = {"@ok", "@unsupported", "@rejected", "@threw"};
    Game *game = faulty_plugin.create();
    char *line = NULL, text[ARB_PLUGIN_TEXT_SIZE];
    size_t size = 0;
    while (getline(&line, &size, stdin) >= 0) {
        line[strcspn(line, "\r\n")] = '\0';
        *text = '\0';
        const arb_plugin_result result = obey(game, line, text, sizeof text);
        printf("%s%s%s\n", replies[result], *text ? " " : "", text);
        fflush(stdout);
    }
    free(line);
    faulty_plugin.destroy(game);
    return 0;
}
