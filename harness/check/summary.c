#include "harness/check/summary.h"

#include "harness/check/feed.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { FEW_CASES = 1000 };

void worker_absorb(Worker *total, const Worker *worker) {
    Tally *sum = &total->session->tally;
    const Tally *tally = &worker->session->tally;
    sum->questions += tally->questions;
    sum->positions += tally->positions;
    sum->divides += tally->divides;
    sum->too_slow += tally->too_slow;
    sum->statuses |= tally->statuses;
    for (int topic = 0; topic < TOPIC_COUNT; topic++) {
        sum->compared[topic] += tally->compared[topic];
        sum->unanswered[topic] += tally->unanswered[topic];
    }
    if (*worker->session->lost)
        memcpy(total->session->lost, worker->session->lost, sizeof total->session->lost);
    total->was_cut_short |= worker->was_cut_short;
    total->cases += worker->cases;
    total->games += worker->games;
    total->lawful_wins |= worker->lawful_wins;
    total->cases_skipped += worker->cases_skipped;
    total->counts_matched += worker->counts_matched;
    total->counts_skipped += worker->counts_skipped;
    total->counts_unanswered += worker->counts_unanswered;
    for (size_t cell = 0; cell < MAX_CELLS; cell++)
        total->hits[cell] += worker->hits[cell];
}

static void summarise_situations(const Worker *total, Result *result) {
    const Reach reach = reach_of(total->options, total->session);
    result->situation_count = SITUATION_COUNT;
    result->situations = allocate(SITUATION_COUNT, sizeof *result->situations);
    Text name = {0};
    for (int id = 0; id < SITUATION_COUNT; id++) {
        const Situation *situation = situation_at((SituationId)id);
        SituationTally *tally = &result->situations[id];
        *tally = (SituationTally){.name = situation->name,
                                  .title = situation->title,
                                  .article = situation->article,
                                  .hits = allocate(situation->cell_count, sizeof *tally->hits),
                                  .applies = reach_meets(&reach, situation->need)};
        for (size_t cell = 0; cell < situation->cell_count; cell++) {
            text_clear(&name);
            situation_add_cell_name(situation, cell, &name);
            string_list_add(&tally->cells, text_string(&name));
            tally->hits[cell] = total->hits[situation->first_cell + cell];
        }
    }
    text_free(&name);
}

/* A divide lists the moves, and a list of moves in SAN does too. */
static bool was_checked(const Worker *total, Topic topic) {
    const uint64_t *compared = total->session->tally.compared;
    return compared[topic] > 0 ||
           (topic == ASK_MOVES && (total->session->tally.divides > 0 || compared[ASK_SAN] > 0));
}

static void summarise_topics(const Worker *total, Result *result) {
    const Session *session = total->session;
    const Requirements *required = &total->options->required;
    for (int index = 0; index < TOPIC_COUNT; index++) {
        const Topic topic = (Topic)index;
        const bool is_checked = was_checked(total, topic);
        if (is_checked || topic != ASK_BEST_MOVE)
            string_list_add(is_checked ? &result->checked : &result->not_checked,
                            topic_name(topic));
        if (!is_checked && required->topics >> topic & 1)
            string_list_printf(&result->doubts, "'%s' is required, but was not checked",
                               topic_name(topic));
        else if (!is_checked && session->tally.unanswered[topic] > 0 &&
                 subject_answers(session->subject, topic))
            string_list_printf(&result->doubts, "the subject declares '%s', but never answered it",
                               topic_name(topic));
    }
    for (int status = 0; status < STATUS_COUNT; status++)
        if ((required->statuses & ~session->tally.statuses) >> status & 1)
            string_list_printf(&result->doubts, "'%s' is required, but was not checked",
                               status_name((Status)status));
    if ((required->chess960 || total->options->reading.chess960) && !session->subject->chess960)
        string_list_add(&result->doubts,
                        "Chess960 was asked for, but the subject does not play it");
    if (!was_checked(total, ASK_MOVES) && !was_checked(total, ASK_COUNT) &&
        result->errors.total == 0)
        string_list_add(&result->doubts, "no list of moves and no count was compared");
}

static void summarise_trouble(const Worker *total, Result *result) {
    const Session *session = total->session;
    if (interrupted())
        string_list_add(&result->doubts, "the run was interrupted");
    else if (total->was_cut_short && total->options->file_count)
        string_list_add(&result->doubts, "time ran out in the middle of a count or a game");
    if (*session->lost)
        string_list_printf(&result->doubts, "the subject could not be started again: %s",
                           session->lost);
    if (total->counts_unanswered && !interrupted())
        string_list_printf(&result->doubts,
                           "%" PRIu64 " published counts got no answer that could be compared",
                           total->counts_unanswered);
    if (session->tally.too_slow)
        string_list_printf(
            &result->notes,
            "%" PRIu64
            " counts took longer than the subject's pace suggested; it was slow, not hung",
            session->tally.too_slow);
    if (total->generator && !total->options->cases && total->cases < FEW_CASES && !interrupted())
        string_list_printf(&result->notes,
                           "only %" PRIu64 " cases fitted in the time, and most situations take %d "
                           "to meet; raise --seconds or --jobs",
                           total->cases, FEW_CASES);
    if (*session->subject->caveat)
        string_list_add(&result->notes, session->subject->caveat);
    if (session->conventions.fens != FENS_TRUSTED)
        string_list_add(
            &result->notes,
            "its FEN loader is at fault, so games from the start position were used as well");
}

void summarise(const Worker *total, Result *result) {
    const Session *session = total->session;
    result->cases = total->cases;
    result->games = total->games;
    result->questions = session->tally.questions;
    result->positions = session->tally.positions;
    result->counts_matched = total->counts_matched;
    result->skipped = total->counts_skipped;
    result->cases_skipped = total->cases_skipped;
    if (!session->subject->backend)
        conventions_describe(&session->conventions, session->subject, &result->conventions);
    summarise_situations(total, result);
    summarise_trouble(total, result);
    summarise_topics(total, result);
}

void reach_verdict(Result *result) {
    FindingList *findings = &result->findings;
    size_t new_count = 0;
    bool blames_us = false;
    for (size_t i = 0; i < findings->count; i++) {
        const Finding finding = findings->items[i];
        blames_us |= finding.blame == BLAME_REFERENCE;
        if (finding.known || finding.blame == BLAME_REFERENCE)
            continue;
        memmove(findings->items + new_count + 1, findings->items + new_count,
                (i - new_count) * sizeof finding);
        findings->items[new_count++] = finding;
    }
    if (blames_us)
        string_list_add(&result->doubts, "our two backends disagree, which is a fault in Arbiter");
    result->verdict = new_count              ? VERDICT_FINDINGS
                      : result->errors.total ? VERDICT_ERROR
                      : result->doubts.count ? VERDICT_INCONCLUSIVE
                                             : VERDICT_CONFORMS;
}
