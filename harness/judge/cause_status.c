/* The causes of a wrong status. */
#include "harness/judge/cause.h"
#include "harness/judge/statuses.h"
#include "harness/rules/history.h"

#include <stdio.h>
#include <string.h>

/* The draw that a wrong `draw` or `game_over` most likely comes from. */
static Status status_behind(const Inquiry *inquiry, bool is_missed) {
    const Case *test_case = &inquiry->question->test_case;
    const Session *session = inquiry->session;
    const unsigned due = statuses_due(test_case, session->reference, &session->conventions).must;
    static const Status missed[] = {
        STATUS_CHECKMATE, STATUS_STALEMATE,          STATUS_INSUFFICIENT_MATERIAL,
        STATUS_FIVEFOLD,  STATUS_SEVENTY_FIVE_MOVES, STATUS_THREEFOLD};
    for (size_t i = 0; is_missed && i < sizeof missed / sizeof *missed; i++)
        if (due >> missed[i] & 1)
            return missed[i];
    if (is_missed || inquiry->position.halfmove_clock >= 49)
        return STATUS_FIFTY_MOVES;
    if (test_case->length >= 4)
        return STATUS_THREEFOLD;
    return due >> STATUS_CHECKMATE & 1 ? STATUS_STALEMATE : STATUS_INSUFFICIENT_MATERIAL;
}

static const char *repetition_variant(Inquiry *inquiry, bool is_missed) {
    static const char *const names[DIFFERENCES] = {".turn", ".rights", ".en-passant"};
    static const char *const details[DIFFERENCES] = {
        "the pieces stood so before, but with the other side to move",
        "the pieces stood so before, but with other castling rights",
        "the pieces stood so before, but en passant was possible then"};
    const Recurrence recurrence = recurrence_at_end(&inquiry->question->test_case);
    if (is_missed && recurrence.unusable_en_passant) {
        add_detail(
            inquiry,
            "an en passant square that no pawn could legally use makes no difference (9.2.3)");
        return ".en-passant";
    }
    for (int difference = 0; !is_missed && difference < DIFFERENCES; difference++)
        if (recurrence.unlike[difference]) {
            add_detail(inquiry, details[difference]);
            return names[difference];
        }
    return "";
}

void name_status(Inquiry *inquiry) {
    static const char *const words[STATUS_DRAW] = {"check",
                                                   "checkmate",
                                                   "stalemate",
                                                   "insufficient material",
                                                   "a dead position",
                                                   "threefold repetition",
                                                   "fivefold repetition",
                                                   "the fifty-move rule",
                                                   "the seventy-five-move rule"};
    const bool is_missed = strcmp(inquiry->flaw->expected, "true") == 0;
    Status status = STATUS_CHECK;
    while (status < STATUS_GAME_OVER && strcmp(status_name(status), inquiry->flaw->focus) != 0)
        status++;
    if (status >= STATUS_DRAW)
        status = status_behind(inquiry, is_missed);
    const bool is_repetition = status == STATUS_THREEFOLD || status == STATUS_FIVEFOLD;
    const char *variant = is_repetition ? repetition_variant(inquiry, is_missed) : "";
    const bool is_mate = inquiry->scene.checker_count &&
                         reference_count(inquiry->session, &inquiry->question->test_case, 1) == 0;
    if (is_mate && status >= STATUS_FIFTY_MOVES) {
        name_cause(&inquiry->cause, KIND_STATUS, "9.6.2", "calls a checkmate a draw by the clock",
                   "mate-comes-first");
        return;
    }
    char summary[sizeof inquiry->cause.summary];
    snprintf(summary, sizeof summary, is_missed ? "does not see %s" : "sees %s where there is none",
             words[status]);
    if (status >= STATUS_FIFTY_MOVES && !is_missed)
        snprintf(summary, sizeof summary, "applies %s too early", words[status]);
    name_cause(&inquiry->cause, KIND_STATUS, *variant ? "9.2.3" : status_article(status), summary,
               "%s.%s%s", is_missed ? "missed" : "false", status_name(status), variant);
}
