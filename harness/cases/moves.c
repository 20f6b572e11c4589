#include "harness/cases/moves.h"

#include "harness/support/memory.h"

#include <stdio.h>
#include <string.h>

enum { WORD_SIZE = 48 };

static bool is_filler(const char *word) {
    static const char *const fillers[] = {"", "e.p.", "e.p", "ep", "1-0", "0-1", "1/2-1/2", "*"};
    for (size_t i = 0; i < COUNT_OF(fillers); i++)
        if (strcmp(word, fillers[i]) == 0)
            return true;
    return false;
}

/* Copies the next move, without its number, and advances `*text`. False at the end. */
static bool next_move(const char **text, char word[WORD_SIZE]) {
    static const char separators[] = " \t\r\n,";
    do {
        const char *start = *text + strspn(*text, separators);
        if (!*start)
            return false;
        *text = start + strcspn(start, separators);
        const char *dots = start + strspn(start, "0123456789");
        if (*dots == '.')
            start = dots + strspn(dots, ".");
        const int length = *text - start < WORD_SIZE ? (int)(*text - start) : WORD_SIZE;
        snprintf(word, WORD_SIZE, "%.*s", length, start);
    } while (is_filler(word));
    return true;
}

static arb_language language_of(const char *moves, arb_language preferred) {
    unsigned possible = ~0u;
    for (char word[WORD_SIZE]; next_move(&moves, word);)
        if (possible & arb_move_languages(word))
            possible &= arb_move_languages(word);
    return possible >> preferred & 1 ? preferred : (arb_language)__builtin_ctz(possible);
}

bool case_play_text(Case *test_case, const char *moves, arb_language language, arb_error *error) {
    language = language_of(moves, language);
    arb_state state;
    case_state_at(test_case, test_case->length, arb_mailbox(), &state);
    size_t number = 1;
    for (char word[WORD_SIZE]; next_move(&moves, word); number++) {
        arb_move move;
        arb_error refusal;
        if (!arb_move_read(&state, word, language, &move, &refusal)) {
            if (error) {
                error->code = refusal.code;
                snprintf(error->message, sizeof error->message, "move %zu: %.220s", number,
                         refusal.message);
            }
            return false;
        }
        case_push(test_case, move);
        arb_play(&state, move, &state);
    }
    return true;
}
