/* Prints harness/cases/generate/primer.txt: cases in the order of their novelty, until every cell
 * of rule coverage is in one. */
#include "harness/cases/generate/shortlist.h"

#include <stdio.h>
#include <stdlib.h>

enum { BUILDS_A_CASE = 2000, SHORTLIST_ROOM = 512, MOST_CASES = 1000 };

static unsigned count_unseen(const Novelty *novelty) {
    unsigned unseen = 0;
    for (int id = 0; id < FIRST_ASKED_SITUATION; id++)
        unseen += novelty_unseen(novelty, (SituationId)id);
    return unseen;
}

static void print_case(const Case *test_case) {
    char fen[ARB_FEN_SIZE];
    Text moves = {0};
    case_add_moves(test_case, &moves);
    printf("%s %s;%s%s\n", test_case->start.chess960 ? "chess960" : "standard",
           case_fen(test_case, fen), moves.length ? " " : "", text_string(&moves));
    text_free(&moves);
}

int main(void) {
    const Reach reach = {.loads_fen = true,
                         .plays_moves = true,
                         .chess960 = true,
                         .statuses = true,
                         .san = true,
                         .longest_game = DEFAULT_LONGEST_GAME};
    Novelty *novelty = novelty_new(&reach);
    Shortlist *shortlist = shortlist_new(1, &reach, novelty, SHORTLIST_ROOM);
    Generated generated = {0};
    puts("# Written by `make primer`, as primer.h explains.");
    for (int i = 0; i < MOST_CASES && count_unseen(novelty) > 0; i++)
        if (shortlist_take(shortlist, BUILDS_A_CASE, false, &generated))
            print_case(&generated.test_case);
    const unsigned unseen = count_unseen(novelty);
    if (unseen > 0)
        fprintf(stderr, "primer: no theme builds %u of the cells\n", unseen);
    case_free(&generated.test_case);
    shortlist_free(shortlist);
    free(novelty);
    return unseen > 0 || fflush(stdout) != 0;
}
