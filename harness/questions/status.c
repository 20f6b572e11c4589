#include "harness/questions/status.h"

#include "harness/rules/history.h"

#include <arbiter/winnable.h>

#define BIT(status) (1u << (status))

enum {
    ON_THE_BOARD = BIT(STATUS_CHECK) | BIT(STATUS_CHECKMATE) | BIT(STATUS_STALEMATE),
    DEAD = BIT(STATUS_INSUFFICIENT_MATERIAL) | BIT(STATUS_DEAD_POSITION),
    DRAWN = BIT(STATUS_DRAW) | BIT(STATUS_GAME_OVER),
    BY_CLOCK = BIT(STATUS_FIFTY_MOVES) | BIT(STATUS_SEVENTY_FIVE_MOVES),
    HELPMATE_NODES = 200000
};

/* A subject may call a claimable draw a draw, but then every one of that kind. */
static void add_claim(Statuses *due, Status claim, Habit calls_it_a_draw) {
    due->must |= BIT(claim) | (calls_it_a_draw == HABIT_YES ? BIT(STATUS_DRAW) : 0);
    due->may |= DRAWN;
}

Statuses statuses_due(const Case *test_case, const arb_backend *reference,
                      const Conventions *conventions) {
    arb_game *game = game_of(test_case, reference);
    const arb_position *position = arb_game_position(game);
    const size_t occurrences = arb_game_occurrences(game);
    const uint32_t clock = position->halfmove_clock;
    const arb_status status = arb_game_status(game);
    Statuses due = {arb_in_check(arb_game_state(game)) ? BIT(STATUS_CHECK) : 0, 0};
    if (status == ARB_CHECKMATE) { /* 9.6.2: no draw, though a status may just read the clock */
        due.must |= BIT(STATUS_CHECKMATE) | BIT(STATUS_GAME_OVER);
        due.may |= clock >= 150 ? BY_CLOCK : clock >= 100 ? BIT(STATUS_FIFTY_MOVES) : 0;
    } else if (status == ARB_STALEMATE) {
        due.must |= BIT(STATUS_STALEMATE) | DRAWN;
        due.may |= DEAD | (clock >= 100 ? BY_CLOCK : 0);
    } else {
        if (status == ARB_INSUFFICIENT_MATERIAL)
            due.must |= DEAD | DRAWN;
        if (occurrences >= 3)
            add_claim(&due, STATUS_THREEFOLD, conventions->draws_by_threefold);
        if (occurrences >= 5)
            due.must |= BIT(STATUS_FIVEFOLD) | DRAWN;
        if (clock >= 100)
            add_claim(&due, STATUS_FIFTY_MOVES, conventions->draws_by_fifty_moves);
        if (clock >= 150)
            due.must |= BIT(STATUS_SEVENTY_FIVE_MOVES) | DRAWN;
    }
    arb_game_free(game);
    return due;
}

static bool is_provably_live(const arb_position *position) {
    bool live = false;
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK && !live; color++) {
        arb_winnability result;
        if (!arb_winnable(position, color, HELPMATE_NODES, &result, NULL))
            return false;
        live = result.verdict == ARB_CAN_MATE;
        arb_winnability_free(&result);
    }
    return live;
}

/* A game that has ended stays so; what a subject says of the moves after that is its own affair. */
static bool ended_earlier(const Case *test_case) {
    Case before = *test_case;
    before.length--;
    return test_case->length > 0 && has_been_drawn(&before);
}

static void compare(Comparison *comparison) {
    const Case *test_case = &comparison->question->test_case;
    const unsigned said = comparison->answer->statuses_true;
    const unsigned known = comparison->answer->statuses_known;
    const Statuses due =
        statuses_due(test_case, comparison->criteria->reference, comparison->criteria->conventions);
    unsigned wrong = known & ((due.must & ~said) | (said & ~due.must & ~due.may));
    comparison->judgement->compared = known != 0;
    if (wrong & said & (DEAD | DRAWN) && !is_provably_live(&comparison->position))
        wrong &= ~(said & (DEAD | DRAWN));
    if (wrong & ~ON_THE_BOARD && ended_earlier(test_case))
        wrong &= ON_THE_BOARD;
    /* A summary that follows from a wrong status is the same fault. */
    if (wrong & ~DRAWN)
        wrong &= ~DRAWN;
    else if (wrong & BIT(STATUS_DRAW))
        wrong = BIT(STATUS_DRAW);
    for (int status = 0; status < STATUS_COUNT; status++)
        if (wrong & BIT(status))
            add_mismatch(comparison, MISMATCH_STATUS, status_name((Status)status),
                         said & BIT(status) ? "false" : "true",
                         said & BIT(status) ? "true" : "false");
}

const QuestionKind status_question = {.compare = compare, .turn = 20, .one_in = 3};
