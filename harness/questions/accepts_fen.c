/* A FEN that is not valid, which a subject that validates must not load. */
#include "harness/questions/position.h"
#include "harness/support/memory.h"

#include <stdio.h>
#include <string.h>

static const char *const invalid_fens[] = {
    "8/8/8/8/8/8/4P3/4K3 w - - 0 1",    "4k3/4p3/8/8/8/8/8/8 b - - 0 1",
    "4k3/8/8/8/8/8/8/K3K3 w - - 0 1",   "k3k3/8/8/8/8/8/8/4K3 b - - 0 1",
    "P3k3/8/8/8/8/8/8/4K3 w - - 0 1",   "4k3/8/8/8/8/8/8/P3K3 w - - 0 1",
    "p3k3/8/8/8/8/8/8/4K3 b - - 0 1",   "4k3/8/8/8/8/8/8/p3K3 b - - 0 1",
    "4k3/8/8/8/8/8/4R3/4K3 w - - 0 1",  "4k3/8/8/8/8/5n2/8/4K3 b - - 0 1",
    "8/8/8/3k4/3K4/8/4P3/8 w - - 0 1",  "4k3/8/8/8/8/4P3/4K3 w - - 0 1",
    "4k3/8/8/8/8/8/4P4/4K3 w - - 0 1",  "4k3/8/8/8/8/8/4P2/4K3 w - - 0 1",
    "4k3/8/8/8/8/8/4X3/4K3 w - - 0 1",  "4k3/8/8/8/8/8/4P3/4K3 x - - 0 1",
    "4k3/8/8/8/8/8/4P3/4K3 w K - 0 1",  "4k3/4p3/8/8/8/8/8/4K3 b q - 0 1",
    "4k3/8/8/8/8/8/4K3/7R w K - 0 1",   "4k3/8/8/4P3/8/8/8/4K3 w - d6 0 1",
    "4k3/8/8/8/4p3/8/8/4K3 b - f3 0 1",
};

static bool choose(const Criteria *criteria, Question *question, Random *random) {
    (void)criteria;
    arb_position start; /* never sent: only the report draws it */
    arb_fen_read("4k3/8/8/8/8/8/8/4K3 w - - 0 1", ARB_STANDARD, &start, NULL, NULL);
    case_reset(&question->test_case, &start);
    snprintf(question->text, sizeof question->text, "%s",
             invalid_fens[random_below(random, (int)COUNT_OF(invalid_fens))]);
    return true;
}

/* A stray right or en passant square may be dropped instead of refused, but not kept. */
static void compare(Comparison *comparison) {
    arb_position position;
    arb_error error;
    if (comparison->answer->reply != REPLY_OK ||
        arb_fen_read(comparison->question->text, ARB_STANDARD, &position, NULL, &error))
        return;
    const int stray = error.code == ARB_ERROR_CASTLING_RIGHT ? FIELD_RIGHTS
                      : error.code == ARB_ERROR_EN_PASSANT   ? FIELD_EN_PASSANT
                                                             : FIELD_COUNT;
    if (stray == FIELD_COUNT || strcmp(split_fen(comparison->question->text).fields[stray],
                                       split_fen(comparison->answer->text).fields[stray]) == 0)
        add_mismatch(comparison, MISMATCH_ACCEPTED, "", "rejected", "accepted");
}

const QuestionKind accepts_fen_question = {.compare = compare,
                                           .choose = choose,
                                           .turn = 80,
                                           .one_in = 12,
                                           .changes_game = true,
                                           .has_text = true,
                                           .ignores_case = true};
