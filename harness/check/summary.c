#include "harness/check/summary.h"

#include "harness/check/feed.h"
#include "harness/check/mix.h"
#include "harness/judge/choices.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void worker_absorb(Worker *total, const Worker *worker) {
    ledger_absorb(total->session->ledger, worker->session->ledger);
    if (*worker->session->history->lost)
        memcpy(total->session->history->lost, worker->session->history->lost,
               sizeof total->session->history->lost);
    total->was_cut_short |= worker->was_cut_short;
    total->cases += worker->cases;
    total->games += worker->games;
    total->lawful_wins |= worker->lawful_wins;
    total->cases_skipped += worker->cases_skipped;
    total->counts_matched += worker->counts_matched;
    total->counts_skipped += worker->counts_skipped;
    total->counts_unanswered += worker->counts_unanswered;
    total->needs_single_questions |= worker->needs_single_questions;
    total->moves_read += worker->moves_read;
    for (GeometryTable table = 0; table < TABLE_COUNT; table++)
        total->entries_right[table] += worker->entries_right[table];
    for (size_t cell = 0; cell < MAX_CELLS; cell++)
        total->hits[cell] += worker->hits[cell];
}

static void summarise_situations(const Worker *total, Result *result) {
    result->situation_count = SITUATION_COUNT;
    result->situations = allocate(SITUATION_COUNT, sizeof *result->situations);
    Text name = {0};
    for (int id = 0; id < SITUATION_COUNT; id++) {
        const Situation *situation = situation_at((SituationId)id);
        SituationCoverage *coverage = &result->situations[id];
        *coverage = (SituationCoverage){
            .name = situation->name,
            .title = situation->title,
            .article = law_article(situation->law),
            .hits = allocate(situation->cell_count, sizeof *coverage->hits),
            .applies = situation_applies(total->options, total->session, situation)};
        for (size_t cell = 0; cell < situation->cell_count; cell++) {
            text_clear(&name);
            situation_add_cell_name(situation, cell, &name);
            string_list_add(&coverage->cells, text_string(&name));
            coverage->hits[cell] = total->hits[situation->first_cell + cell];
        }
    }
    text_free(&name);
}

static void summarise_tables(const Worker *total, Result *result) {
    const Reach reach = reach_of(total->options, total->session);
    result->tables = allocate(TABLE_COUNT, sizeof *result->tables);
    for (GeometryTable table = 0; total->generator && table < TABLE_COUNT; table++)
        if (geometry_applies(&reach, total->session->subject, table))
            result->tables[result->table_count++] =
                (TableCoverage){geometry_name(table), geometry_title(table),
                                geometry_entry_count(table), total->entries_right[table]};
}

/* A divide lists the moves, and a list of moves in SAN does too. */
static bool was_checked(const Worker *total, Topic topic) {
    const uint64_t *compared = total->session->ledger->compared;
    return compared[topic] > 0 ||
           (topic == ASK_MOVES && (total->session->ledger->divides > 0 || compared[ASK_SAN] > 0));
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
            string_list_printf(&result->inconclusive_reasons,
                               "'%s' is required, but was not checked", topic_name(topic));
    }
    for (int status = 0; status < STATUS_COUNT; status++)
        if ((required->statuses & ~session->ledger->statuses) >> status & 1)
            string_list_printf(&result->inconclusive_reasons,
                               "'%s' is required, but was not checked",
                               status_name((Status)status));
    if ((required->chess960 || total->options->reading.chess960) && !session->subject->chess960)
        string_list_add(&result->inconclusive_reasons,
                        "Chess960 was asked for, but the subject does not play it");
    const bool search_showed = session->ledger->moves_shown > 0 ||
                               (total->options->single && was_checked(total, ASK_BEST_MOVE));
    if (!was_checked(total, ASK_MOVES) && !was_checked(total, ASK_COUNT) && !search_showed &&
        total->moves_read == 0 && result->errors.total == 0)
        string_list_add(&result->inconclusive_reasons,
                        "no list of moves and no count was compared");
}

static void summarise_trouble(const Worker *total, Result *result) {
    const Session *session = total->session;
    if (interrupted())
        string_list_add(&result->inconclusive_reasons, "the run was interrupted");
    else if (total->was_cut_short && total->options->file_count)
        string_list_add(&result->inconclusive_reasons,
                        "time ran out in the middle of a count or a game");
    if (*session->history->lost)
        string_list_printf(&result->inconclusive_reasons,
                           "the subject could not be started again: %s", session->history->lost);
    if (total->counts_unanswered && !interrupted())
        string_list_printf(&result->inconclusive_reasons,
                           "%" PRIu64 " published counts got no answer that could be compared",
                           total->counts_unanswered);
    if (session->ledger->too_slow)
        string_list_printf(&result->notes,
                           "counts that timed out, and were answered when given longer: %" PRIu64
                           "; it was slow, not hung",
                           session->ledger->too_slow);
    if (total->needs_single_questions)
        string_list_add(&result->notes, "it failed once when several commands were sent ahead, and "
                                        "not when asked alone; the rest went one at a time");
    if (total->options->legality_only)
        string_list_printf(&result->notes, "moves found legal by the bitboard alone: %" PRIu64,
                           total->moves_read);
    if (is_hard_to_tempt(session))
        string_list_add(&result->notes,
                        "its search shows little, since it neither finds every mate in one nor "
                        "honours searchmoves; the rule coverage says what was checked");
    if (*session->subject->caveat)
        string_list_add(&result->notes, session->subject->caveat);
    if (session->conventions->fens != FENS_TRUSTED)
        string_list_add(
            &result->notes,
            "its FEN loader is at fault, so games from the start position were used as well");
}

void summarise(const Worker *total, Result *result) {
    const Session *session = total->session;
    result->cases = total->cases;
    result->games = total->games;
    result->questions = session->ledger->questions;
    result->positions = session->ledger->positions;
    result->moves_shown = session->ledger->moves_shown;
    result->counts_matched = total->counts_matched;
    result->skipped = total->counts_skipped;
    result->cases_skipped = total->cases_skipped;
    if (!session->subject->backend)
        conventions_describe(session->conventions, session->subject, &result->conventions);
    summarise_situations(total, result);
    summarise_tables(total, result);
    summarise_trouble(total, result);
    summarise_topics(total, result);
}

void reach_verdict(const Ledger *ledger, Severity fail_on, Result *result) {
    bool blames_us = false;
    for (size_t i = 0; i < result->findings.count; i++)
        blames_us |= result->findings.items[i].blame == BLAME_REFERENCE;
    if (blames_us)
        string_list_add(&result->inconclusive_reasons,
                        "our two backends disagree, which is a fault in Arbiter");
    memcpy(result->ends, ledger->ends, sizeof result->ends);
    result->verdict = verdict_of(ledger, weigh_findings(&result->findings, fail_on),
                                 result->errors.total, &result->inconclusive_reasons);
}
