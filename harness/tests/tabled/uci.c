/* The table-driven engine behind as much of UCI as counting needs. */
#include "board.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

static void set_position(Board *board, const char *line) {
    const char *fen = strstr(line, " fen ");
    read_fen(board, fen ? fen + 5 : "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -");
    const char *word = strstr(line, " moves");
    while (word && (word = strchr(word + 1, ' ')) && strlen(word) > 4)
        *board = after_move(*board, read_move(word + 1));
}

static void divide(const Board *board, unsigned depth) {
    Move moves[MOST_MOVES];
    uint64_t total = 0;
    const int count = legal_moves(board, moves);
    for (int i = 0; i < count; i++) {
        const Board next = after_move(*board, moves[i]);
        const uint64_t nodes = perft(&next, depth > 0 ? depth - 1 : 0);
        char text[8];
        write_move(moves[i], text);
        printf("%s: %" PRIu64 "\n", text, nodes);
        total += nodes;
    }
    printf("\nNodes searched: %" PRIu64 "\n", total);
}

/* Whether more is waiting than the `isready` that follows a count. */
static int is_hurried(void) {
    int bytes = 0;
    return ioctl(0, FIONREAD, &bytes) == 0 && bytes > (int)strlen("isready\n");
}

/* With TABLED_IMPATIENT, it does not bear commands that are sent ahead. */
int main(void) {
    const int is_impatient = getenv("TABLED_IMPATIENT") != NULL;
    if (is_impatient)
        setvbuf(stdin, NULL, _IONBF, 0);
    const char *wrong_table = start_engine();
    Board board;
    set_position(&board, "");
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, stdin) > 0 && strcmp(line, "quit\n") != 0;) {
        if (strcmp(line, "uci\n") == 0)
            printf("id name Tabled (wrong table: %s)\nuciok\n", wrong_table);
        else if (strcmp(line, "isready\n") == 0)
            puts("readyok");
        else if (strncmp(line, "position ", 9) == 0)
            set_position(&board, line);
        else if (is_impatient && strncmp(line, "go perft 1", 10) == 0 && is_hurried())
            break;
        else if (strncmp(line, "go perft ", 9) == 0)
            divide(&board, (unsigned)strtoul(line + 9, NULL, 10));
        fflush(stdout);
    }
    free(line);
    return 0;
}
