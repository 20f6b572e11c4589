/* An incident as a finding: its id, its weight and its words. */
#include "harness/referee/match.h"

#include "harness/rules/board.h"
#include "harness/support/memory.h"

Finding *match_report(Match *match, const Dialogue *dialogue, const Objection *objection, char *id,
                      char *summary, char *detail) {
    const Law law = objection->law ? objection->law : objection_row(objection->kind)->law;
    const Step *search = dialogue_search_before(dialogue, dialogue->count);
    Finding finding = {.id = id,
                       .kind = KIND_SEARCH,
                       .topic = ASK_BEST_MOVE,
                       .rule = copy_string(law_article(law)),
                       .summary = summary,
                       .detail = detail,
                       .witness.start = arb_start_position(),
                       .conversation = dialogue_write(dialogue, match->player.subject),
                       .focus = *objection->actual ? copy_string(objection->actual) : NULL};
    if (search)
        case_copy(&finding.witness, &search->game);
    finding.pieces_before = count_pieces(&finding.witness.start);
    finding.plies_before = finding.witness.length;
    if (!finding_list_find(&match->report->findings, id))
        return finding_list_add(&match->report->findings, &finding);
    finding_free(&finding);
    return NULL;
}

static bool may_follow_from_moves(ObjectionKind kind) {
    static const ObjectionKind kinds[] = {
        OBJECT_CRASH,           OBJECT_NO_ANSWER,  OBJECT_ILLEGAL_MOVE,   OBJECT_NO_MOVE,
        OBJECT_NOTATION,        OBJECT_PV_ILLEGAL, OBJECT_PONDER_ILLEGAL, OBJECT_MATE_FALSE,
        OBJECT_MATE_PV_DIFFERS, OBJECT_FALSE_CLAIM};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i] == kind)
            return true;
    return false;
}

void report_incident(Match *match, const Incident *incident) {
    const Objection *objection = &incident->objection;
    const ObjectionRow *row = objection_row(objection->kind);
    Text id = {0}, summary = {0};
    text_printf(&id, "search.%s", row->id);
    text_add(&summary, row->summary);
    bool is_advice = row->standard != FORFEITS, has_circumstances = false;
    bool is_derivative = may_follow_from_moves(objection->kind);
    for (Aspect aspect = 0; aspect < ASPECTS; aspect++) {
        const Circumstance *circumstance = incident->circumstances.of[aspect];
        if (!circumstance)
            continue;
        text_printf(&id, ".%s", circumstance->id);
        text_printf(&summary, "%s %s", has_circumstances ? "," : "", circumstance->words);
        is_advice |= circumstance->scope == OUTSIDE_GAMES;
        is_derivative &= circumstance->scope == OF_ANY_FAULT;
        has_circumstances = true;
    }
    if (objection->variety && !has_circumstances)
        text_printf(&id, ".%s", objection->variety);
    if (objection->words)
        text_printf(&summary, " %s", objection->words);
    Finding *finding = match_report(match, &incident->dialogue, objection, text_take(&id),
                                    text_take(&summary), copy_string(objection->detail));
    if (finding && is_advice)
        finding->severity = SEVERITY_ADVICE;
    if (finding && is_derivative)
        string_list_add(&match->report->derivative, finding->id);
}
