#include "harness/judge/glance.h"

#include "harness/subjects/answer.h"

#include <arbiter/uci.h>

#include <string.h>

/* A move is two squares and a last letter, which is NUL unless it promotes. */
typedef struct {
    uint64_t targets[5][64]; /* by that letter and the origin */
} MoveSet;

/* Takes the move at `text` out of the set, or puts it in. Returns its length, or 0 for anything but
 * plain coordinates. */
static size_t toggle(MoveSet *set, const char *text, bool *was_in) {
    static const uint8_t promotions[256] = {['n'] = 1, ['b'] = 2, ['r'] = 3, ['q'] = 4};
    const unsigned from_file = text[0] - 'a', from_rank = text[1] - '1';
    const unsigned to_file = text[2] - 'a', to_rank = text[3] - '1';
    if ((from_file | from_rank | to_file | to_rank) > 7)
        return 0;
    const unsigned promotion = promotions[(uint8_t)text[4]];
    uint64_t *targets = &set->targets[promotion][8 * from_rank + from_file];
    *was_in = *targets >> (8 * to_rank + to_file) & 1;
    *targets ^= (uint64_t)1 << (8 * to_rank + to_file);
    return 4 + (promotion > 0);
}

static bool empties(MoveSet *set, const Subject *subject, const arb_state *state, bool chess960,
                    const char *text) {
    arb_move_list legal;
    arb_legal_moves(state, &legal);
    bool was_in;
    for (size_t i = 0; i < legal.count; i++) {
        const arb_move move = legal.moves[i];
        char spelt[ARB_UCI_SIZE] = "";
        if (arb_kind_of(move) == ARB_NORMAL)
            set->targets[0][arb_move_from(move)] |= (uint64_t)1 << arb_move_to(move);
        else if (!toggle(set, spell_move(subject, chess960, move, spelt), &was_in))
            return false;
    }
    size_t listed = 0;
    for (; *text; listed++) {
        const size_t length = toggle(set, text, &was_in);
        text += length;
        if (!length || !was_in || (*text && *text++ != ' '))
            return false;
    }
    return listed == legal.count;
}

/* A right list leaves the set empty, so a sweep need not clear it for each position. */
bool lists_plainly(const Subject *subject, const arb_state *state, bool chess960,
                   const char *text) {
    static _Thread_local MoveSet set;
    const bool is_right = empties(&set, subject, state, chess960, text);
    if (!is_right)
        set = (MoveSet){0};
    return is_right;
}

bool is_leading_fields(const char *text, const char *fen) {
    const size_t length = strlen(text);
    return length > 0 && strncmp(text, fen, length) == 0 && (!fen[length] || fen[length] == ' ');
}
