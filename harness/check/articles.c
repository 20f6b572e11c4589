/* Conformance by article: passed, failed, or not checked and why. */
#include "harness/check/summary.h"

#include "harness/support/memory.h"

static void find_laws_met(const Result *result, bool is_met[LAW_COUNT]) {
    for (size_t i = 0; i < result->situation_count; i++) {
        const SituationCoverage *situation = &result->situations[i];
        for (size_t cell = 0; cell < situation->cells.count; cell++)
            if (situation->hits[cell]) {
                is_met[LAW_TURNS] = is_met[titled_law(situation->article)] = true;
                break;
            }
    }
}

/* The status without which a draw cannot be checked, or STATUS_COUNT. Moves show the others. */
static Status status_needed(Law law) {
    Status status = 0;
    while (status < STATUS_COUNT && status_law(status) != law)
        status++;
    return law == LAW_CHECKMATE || law == LAW_STALEMATE ? STATUS_COUNT : status;
}

static const char *reason_unchecked(const Worker *total, Law law, bool is_met) {
    const Subject *subject = total->session->subject;
    const Ledger *ledger = total->session->ledger;
    const Status status = status_needed(law);
    if (law == LAW_RESIGNATION)
        return total->lawful_wins & WON_BY_RESIGNATION
                   ? NULL
                   : "no PGN game was lawfully won by resignation";
    if (law == LAW_FLAG)
        return total->lawful_wins & WON_ON_TIME ? NULL : "no PGN game was lawfully won on time";
    if (subject->backend &&
        (status != STATUS_COUNT || law == LAW_NOTATION || law == LAW_ILLEGAL_POSITION))
        return "both backends share this code; the tests hold it to published data";
    if (law == LAW_ILLEGAL_POSITION)
        return ledger->compared[ASK_ACCEPTS_FEN] ? NULL : "the subject was offered no invalid FEN";
    if (law == LAW_NOTATION && !ledger->compared[ASK_SAN])
        return "the subject does not write SAN";
    if (status != STATUS_COUNT && !(ledger->statuses & (1u << status | 1u << STATUS_DRAW)))
        return "the subject does not report it";
    if (law == LAW_CHESS960_CASTLING && !subject->chess960)
        return "the subject does not play Chess960";
    return is_met ? NULL : "no case that was compared had it";
}

void summarise_articles(const Worker *total, Result *result) {
    bool is_met[LAW_COUNT] = {false};
    find_laws_met(result, is_met);
    result->articles = allocate(LAW_COUNT, sizeof *result->articles);
    for (Law law = NO_LAW; law < LAW_COUNT; law++) {
        if (!law_title(law))
            continue;
        bool has_failed = false;
        for (size_t i = 0; i < result->findings.count; i++)
            has_failed |= result->findings.items[i].severity != SEVERITY_ADVICE &&
                          titled_law(result->findings.items[i].rule) == law;
        const char *reason = has_failed ? NULL : reason_unchecked(total, law, is_met[law]);
        result->articles[result->article_count++] =
            (ArticleResult){law_article(law), law_title(law),
                            has_failed ? ARTICLE_FAILED
                            : reason   ? ARTICLE_NOT_CHECKED
                                       : ARTICLE_PASSED,
                            reason};
    }
}
