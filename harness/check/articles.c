/* Conformance by article: passed, failed, or not checked and why. */
#include "harness/check/summary.h"

#include "harness/support/memory.h"

#include <string.h>

typedef enum { BY_MOVES, BY_STATUS, BY_SAN, BY_FEN_OFFERS, BY_RESIGNATIONS, BY_FLAGS } Evidence;

static const struct {
    const char *article, *title;
    Evidence evidence;
    Status status;
} articles[] = {
    {"1.2", "Moving in turn", BY_MOVES, 0},
    {"3.1", "Captures and attacks", BY_MOVES, 0},
    {"3.2", "The bishop", BY_MOVES, 0},
    {"3.3", "The rook", BY_MOVES, 0},
    {"3.4", "The queen", BY_MOVES, 0},
    {"3.5", "No jumping", BY_MOVES, 0},
    {"3.6", "The knight", BY_MOVES, 0},
    {"3.7.1", "The pawn's step", BY_MOVES, 0},
    {"3.7.2", "The double step", BY_MOVES, 0},
    {"3.7.3", "The pawn's capture", BY_MOVES, 0},
    {"3.7.3.1", "En passant", BY_MOVES, 0},
    {"3.7.3.2", "En passant on the next move only", BY_MOVES, 0},
    {"3.7.3.3", "Promotion", BY_MOVES, 0},
    {"3.8.1", "The king", BY_MOVES, 0},
    {"3.8.2", "Castling", BY_MOVES, 0},
    {"3.8.2.1", "The right to castle", BY_MOVES, 0},
    {"3.8.2.2", "Castling barred for now", BY_MOVES, 0},
    {"3.9", "Check", BY_MOVES, 0},
    {"3.10", "Legal moves at the extremes", BY_MOVES, 0},
    {"3.10.3", "Illegal positions", BY_FEN_OFFERS, 0},
    {"5.1.1", "Checkmate", BY_MOVES, 0},
    {"5.1.2", "Resigning", BY_RESIGNATIONS, 0},
    {"5.2.1", "Stalemate", BY_MOVES, 0},
    {"5.2.2", "Dead positions", BY_STATUS, STATUS_INSUFFICIENT_MATERIAL},
    {"6.9", "A fallen flag", BY_FLAGS, 0},
    {"9.2", "Threefold repetition", BY_STATUS, STATUS_THREEFOLD},
    {"9.3", "Fifty moves", BY_STATUS, STATUS_FIFTY_MOVES},
    {"9.6.1", "Fivefold repetition", BY_STATUS, STATUS_FIVEFOLD},
    {"9.6.2", "Seventy-five moves", BY_STATUS, STATUS_SEVENTY_FIVE_MOVES},
    {"C", "Algebraic notation", BY_SAN, 0},
    {"II.3", "Castling in Chess960", BY_MOVES, 0},
};

/* The row that is `rule` or most closely contains it. */
static size_t row_of(const char *rule) {
    if (strcmp(rule, "3.7.3.4") == 0 || strcmp(rule, "3.7.3.5") == 0)
        rule = "3.7.3.3";
    size_t closest = COUNT_OF(articles);
    for (size_t row = 0; row < COUNT_OF(articles); row++)
        if (starts_with(rule, articles[row].article) &&
            strchr(".", rule[strlen(articles[row].article)]))
            closest = row;
    return closest;
}

static bool was_met(const Result *result, size_t row) {
    for (size_t i = 0; i < result->situation_count; i++) {
        const SituationTally *situation = &result->situations[i];
        for (size_t cell = 0; cell < situation->cells.count; cell++)
            if (situation->hits[cell] && (row == 0 || row_of(situation->article) == row))
                return true;
    }
    return false;
}

static const char *reason_unchecked(const Worker *total, const Result *result, size_t row) {
    const Session *session = total->session;
    const Evidence evidence = articles[row].evidence;
    if (evidence == BY_RESIGNATIONS)
        return total->lawful_wins & WON_BY_RESIGNATION
                   ? NULL
                   : "no PGN game was lawfully won by resignation";
    if (evidence == BY_FLAGS)
        return total->lawful_wins & WON_ON_TIME ? NULL : "no PGN game was lawfully won on time";
    if (session->subject->backend && evidence != BY_MOVES)
        return "both backends share this code; the tests hold it to published data";
    if (evidence == BY_FEN_OFFERS)
        return session->tally.compared[ASK_ACCEPTS_FEN] ? NULL
                                                        : "the subject was offered no invalid FEN";
    if (evidence == BY_SAN && !session->tally.compared[ASK_SAN])
        return "the subject does not write SAN";
    if (evidence == BY_STATUS &&
        !(session->tally.statuses & (1u << articles[row].status | 1u << STATUS_DRAW)))
        return "the subject does not report it";
    if (strcmp(articles[row].article, "II.3") == 0 && !session->subject->chess960)
        return "the subject does not play Chess960";
    return was_met(result, row) ? NULL : "no case that was compared had it";
}

void summarise_articles(const Worker *total, Result *result) {
    result->article_count = COUNT_OF(articles);
    result->articles = allocate(COUNT_OF(articles), sizeof *result->articles);
    for (size_t row = 0; row < COUNT_OF(articles); row++) {
        const char *reason = reason_unchecked(total, result, row);
        result->articles[row] =
            (ArticleTally){articles[row].article, articles[row].title,
                           reason ? ARTICLE_NOT_CHECKED : ARTICLE_PASSED, reason};
    }
    for (size_t i = 0; i < result->findings.count; i++) {
        const char *rule = result->findings.items[i].rule;
        const size_t row = rule ? row_of(rule) : COUNT_OF(articles);
        if (row < COUNT_OF(articles))
            result->articles[row] =
                (ArticleTally){articles[row].article, articles[row].title, ARTICLE_FAILED, NULL};
    }
}
