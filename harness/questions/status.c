#include "harness/questions/status.h"

#include "harness/rules/claims.h"
#include "harness/rules/history.h"

#include <arbiter/winnable.h>

#define BIT(status) (1u << (status))

enum {
    ON_THE_BOARD = BIT(STATUS_CHECK) | BIT(STATUS_CHECKMATE) | BIT(STATUS_STALEMATE),
    DEAD = BIT(STATUS_INSUFFICIENT_MATERIAL) | BIT(STATUS_DEAD_POSITION),
    DRAWN = BIT(STATUS_DRAW) | BIT(STATUS_GAME_OVER),
    BY_CLOCK = BIT(STATUS_FIFTY_MOVES) | BIT(STATUS_SEVENTY_FIVE_MOVES),
    BY_HISTORY = BIT(STATUS_THREEFOLD) | BIT(STATUS_FIVEFOLD) | BIT(STATUS_CAN_CLAIM_THREEFOLD),
    HELPMATE_NODES = 200000
};

/* A subject may call a claimable draw a draw, but then every one of that kind. */
static void add_claim(Statuses *due, Status claim, Habit calls_it_a_draw) {
    due->must |= BIT(claim) | (calls_it_a_draw == HABIT_YES ? BIT(STATUS_DRAW) : 0);
    due->may |= DRAWN;
}

static unsigned statuses_of(unsigned claims) {
    return (claims & ARB_CLAIM_THREEFOLD ? BIT(STATUS_CAN_CLAIM_THREEFOLD) : 0) |
           (claims & ARB_CLAIM_FIFTY_MOVES ? BIT(STATUS_CAN_CLAIM_FIFTY_MOVES) : 0);
}

/* There is nothing to claim in a game that is over, so then either answer passes. */
static void add_intended_moves(Statuses *due, arb_game *game) {
    const Claims claims = claims_with_a_move(game);
    if (due->may & BIT(STATUS_FIFTY_MOVES) && !(due->must & BIT(STATUS_CHECKMATE)))
        due->may |= BIT(STATUS_CAN_CLAIM_FIFTY_MOVES);
    due->may |= statuses_of(claims.open | claims.moot);
    if (!(due->must & BIT(STATUS_GAME_OVER)))
        due->must |= statuses_of(claims.open);
}

Statuses statuses_due(const Case *test_case, const arb_backend *reference,
                      const Conventions *conventions) {
    arb_game *game = recent_game_of(test_case, reference);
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
    add_intended_moves(&due, game);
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

/* A game that has ended stays so: a subject may stop following it, and go on saying what held at
 * any moment since. Returns those of `wrong` that this does not excuse. */
static unsigned after_an_ending(const Criteria *criteria, Case before, unsigned wrong,
                                unsigned said) {
    while (wrong & ~ON_THE_BOARD && before.length-- > 0 && has_been_drawn(&before)) {
        const Statuses due = statuses_due(&before, criteria->reference, criteria->conventions);
        wrong &= ON_THE_BOARD | (said & ~due.must & ~due.may & ~DRAWN);
    }
    return wrong;
}

/* Without a history, only what the position alone shows is due. */
static Statuses due_for(const Comparison *comparison) {
    const Criteria *criteria = comparison->criteria;
    Statuses due =
        statuses_due(&comparison->question->test_case, criteria->reference, criteria->conventions);
    if (comparison->answer->lacks_history && due.must & BY_HISTORY) {
        const Case bare = {.start = comparison->position};
        due.may |= due.must;
        due.must &= statuses_due(&bare, criteria->reference, criteria->conventions).must;
    }
    return due;
}

static void compare(Comparison *comparison) {
    const Case *test_case = &comparison->question->test_case;
    const unsigned said = comparison->answer->statuses_true;
    const unsigned known = comparison->answer->statuses_known;
    const Statuses due = due_for(comparison);
    unsigned wrong = known & ((due.must & ~said) | (said & ~due.must & ~due.may));
    comparison->judgement->compared = known != 0;
    if (wrong & said & (DEAD | DRAWN) && !is_provably_live(&comparison->position))
        wrong &= ~(said & (DEAD | DRAWN));
    wrong = after_an_ending(comparison->criteria, *test_case, wrong, said);
    /* A claim that follows from a wrong status is the same fault. */
    if (wrong & BIT(STATUS_THREEFOLD))
        wrong &= ~BIT(STATUS_CAN_CLAIM_THREEFOLD);
    if (wrong & BIT(STATUS_FIFTY_MOVES))
        wrong &= ~BIT(STATUS_CAN_CLAIM_FIFTY_MOVES);
    /* So is a summary. */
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

/* One ply short of fifty moves, where no quiet move completes them; chance seldom gives that. */
static bool schedule(const Criteria *criteria, Question *question, Moment moment) {
    static const char *const fens[] = {
        "k7/8/8/8/8/8/1r6/K6r w - - 99 90", /* only a capture */
        "8/8/8/8/7P/1qk5/8/K7 w - - 99 90"  /* only a pawn's step */
    };
    (void)criteria;
    return moment.case_index < sizeof fens / sizeof *fens &&
           arb_fen_read(fens[moment.case_index], ARB_STANDARD, &question->test_case.start, NULL,
                        NULL);
}

const QuestionKind status_question = {
    .compare = compare, .schedule = schedule, .turn = 20, .one_in = 3};
