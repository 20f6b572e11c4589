#include "fuzz/quotas.h"

#include "harness/rules/situations.h"

#include <string.h>

/* A situation is due once in so many cases: more often if it is about a status or about SAN. */
enum { CASES_A_TURN = 200, CASES_A_SHORT_TURN = 50 };

static uint64_t turn_of(uint16_t cell) {
    const Situation *situation = situation_of_cell(cell);
    const Need need = situation->need;
    const bool is_screened = need == NEEDS_MOVES || need == NEEDS_PLAY || need == NEEDS_CHESS960;
    return (uint64_t)situation->cell_count * (is_screened ? CASES_A_TURN : CASES_A_SHORT_TURN);
}

static bool is_same_case(const Case *one, const Case *other) {
    return one->length == other->length &&
           memcmp(&one->start, &other->start, sizeof one->start) == 0 &&
           (!one->length ||
            memcmp(one->moves, other->moves, one->length * sizeof *one->moves) == 0);
}

bool quotas_pick(Quotas *quotas, const Case *test_case, const CellList *list) {
    if (is_same_case(test_case, &quotas->last))
        return quotas->picked_last;
    const Case spare = quotas->before_last;
    quotas->before_last = quotas->last;
    quotas->last = spare;
    case_copy(&quotas->last, test_case);
    quotas->cases++;
    bool is_due = false;
    for (size_t i = 0; i < list->count; i++)
        is_due |= quotas->next_due[list->cells[i]] < quotas->cases;
    for (size_t i = 0; i < list->count && is_due; i++)
        quotas->next_due[list->cells[i]] += turn_of(list->cells[i]);
    return quotas->picked_last = is_due;
}

void quotas_free(Quotas *quotas) {
    case_free(&quotas->last);
    case_free(&quotas->before_last);
}
