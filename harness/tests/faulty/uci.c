/* UCI, in several modes, and the perftree script. */
#include "game.h"
#include "protocols.h"
#include "search.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Game game;
    UciMode mode;
    bool chess960;
} Engine;

/* Like Stockfish, stops at the first move that is not legal. */
static bool play_all(Game *game, char *moves) {
    for (char *text = strtok(moves, " "); text; text = strtok(NULL, " "))
        if (!play_coordinates(game, text))
            return false;
    return true;
}

/* Stands for an engine that plays what it is told without asking its move generator. */
static void play_all_soundly(Game *game, char *moves) {
    bool were_on[FAULT_COUNT];
    memcpy(were_on, fault_is_on, sizeof were_on);
    memset(fault_is_on, 0, sizeof were_on);
    play_all(game, moves);
    memcpy(fault_is_on, were_on, sizeof were_on);
}

static void set_position(Engine *engine, char *arguments) {
    char *moves = strstr(arguments, " moves");
    if (moves)
        *moves = '\0';
    const char *fen = after(arguments, "startpos") ? START_FEN : after(arguments, "fen");
    if (!fen || !load_game(&engine->game, fen, engine->chess960)) {
        puts("info string cannot read that position");
        return;
    }
    engine->game.board.is_from_start = after(arguments, "startpos");
    if (moves && ON(parser_plays_only_last_move) && strchr(moves + 1, ' '))
        play_all(&engine->game, strrchr(moves + 1, ' '));
    else if (moves && engine->mode == MODE_TRUSTING)
        play_all_soundly(&engine->game, moves + strlen(" moves"));
    else if (moves)
        play_all(&engine->game, moves + strlen(" moves"));
}

/* Prints a line a move unless `separator` is NULL. Returns the total. */
static uint64_t count(const Game *game, const char *depth, const char *separator) {
    Division division;
    divide(game, (int)strtol(depth, NULL, 10), &division);
    for (int i = 0; separator && i < division.list.count; i++) {
        char text[MOVE_TEXT_SIZE];
        write_coordinates(&game->board, division.list.moves[i], text);
        printf("%s%s%" PRIu64 "\n", text, separator, division.nodes[i]);
    }
    return division.total;
}

static void think(const Engine *engine, char *arguments) {
    const char *depth = after(arguments, "depth");
    const char *only = engine->mode == MODE_SEARCHMOVES ? strstr(arguments, "searchmoves ") : NULL;
    char best[MOVE_TEXT_SIZE];
    search(&engine->game, depth ? (int)strtol(depth, NULL, 10) : 1,
           only ? only + strlen("searchmoves ") : NULL, best);
    printf("bestmove %s\n", best);
}

static void go(Engine *engine, char *arguments) {
    const char *depth = after(arguments, "perft");
    if (engine->mode >= MODE_SEARCH) {
        think(engine, arguments);
        return;
    }
    if (depth && engine->mode == MODE_UCI) {
        printf("\nNodes searched: %" PRIu64 "\n\n", count(&engine->game, depth, ": "));
        return;
    }
    MoveList list;
    char text[MOVE_TEXT_SIZE] = "(none)";
    legal_moves(&engine->game.board, &list);
    if (list.count)
        write_coordinates(&engine->game.board, list.moves[0], text);
    printf("bestmove %s\n", text);
}

static void obey(Engine *engine, char *line) {
    if (after(line, "uci"))
        puts("id name Faulty\noption name UCI_Chess960 type check default false\nuciok");
    else if (after(line, "isready"))
        puts("readyok");
    else if (after(line, "setoption name UCI_Chess960 value"))
        engine->chess960 = strstr(line, "true");
    else if (after(line, "position"))
        set_position(engine, after(line, "position"));
    else if (after(line, "go"))
        go(engine, after(line, "go"));
    else if (after(line, "perft") && engine->mode == MODE_BARE)
        printf("%" PRIu64 "\n", count(&engine->game, after(line, "perft"), NULL));
    else if (*line && !after(line, "ucinewgame") && !after(line, "stop"))
        printf("Unknown command: '%s'.\n", line);
}

int speak_uci(UciMode mode) {
    Engine engine = {.mode = mode};
    char *line = NULL;
    size_t size = 0;
    load_game(&engine.game, START_FEN, false);
    while (getline(&line, &size, stdin) >= 0) {
        line[strcspn(line, "\r\n")] = '\0';
        if (ON(line_holds_2400_bytes) && strlen(line) > 2400)
            line[2400] = '\0';
        if (after(line, "quit"))
            break;
        obey(&engine, line);
        fflush(stdout);
    }
    free(line);
    free_game(&engine.game);
    return 0;
}

int answer_script(const char *depth, const char *fen, char *moves) {
    Game game = {0};
    const bool ready =
        load_game(&game, fen, has_file_letters(fen)) && (!moves || play_all(&game, moves));
    if (ready)
        printf("\n%" PRIu64 "\n", count(&game, depth, " "));
    else
        fputs("faulty: cannot reach that position\n", stderr);
    free_game(&game);
    return ready ? 0 : 1;
}
