/* The legal moves in SAN. */
#include "harness/questions/moves.h"

const QuestionKind san_question = {
    .compare = compare_moves, .turn = 30, .one_in = 4, .lists_moves = true};
