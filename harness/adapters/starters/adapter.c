/* A starter adapter in C (docs/adapter.md). The three functions at the top call libarbiter, so that
 * it runs as it stands: make them call your library instead.
 *
 *     cc adapter.c -o adapter $(pkg-config --cflags --libs arbiter)
 *     arbiter check --adapter ./adapter
 */
#include <arbiter/fen.h>
#include <arbiter/uci.h>

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static arb_state game;

static bool load(const char *fen) {
    arb_position position;
    return arb_fen_read(fen, ARB_STANDARD, &position, NULL, NULL) &&
           arb_load(&game, arb_mailbox(), &position, NULL);
}

static bool play(const char *text) {
    arb_move move;
    if (!arb_uci_read(&game, text, &move, NULL))
        return false;
    arb_play(&game, move, &game);
    return true;
}

static void print_moves(void) {
    arb_move_list legal;
    char text[ARB_UCI_SIZE];
    arb_legal_moves(&game, &legal);
    for (size_t i = 0; i < legal.count; i++)
        printf(" %s", arb_uci_write(legal.moves[i], false, text));
}

int main(void) {
    char line[1024];
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\r\n")] = '\0';
        if (strncmp(line, "hello ", 6) == 0) {
            printf("@ok 1 load play moves name C starter");
        } else if (strncmp(line, "load ", 5) == 0) {
            printf(load(line + 5) ? "@ok" : "@rejected");
        } else if (strncmp(line, "play ", 5) == 0) {
            const char *move = strtok(line + 5, " ");
            while (move && play(move))
                move = strtok(NULL, " ");
            printf(move ? "@rejected" : "@ok");
        } else if (strcmp(line, "moves") == 0) {
            printf("@ok");
            print_moves();
        } else {
            printf("@unsupported");
        }
        printf("\n");
        fflush(stdout);
    }
    return 0;
}
