#include "harness/campaign/campaign.h"

#include "harness/support/system.h"

char *campaign_corpus(const Campaign *campaign, Target target) {
    return format_string("%s/%s", campaign->corpus, targets[target].name);
}

static json_t *work_rows(const Campaign *campaign, Effort *total) {
    json_t *rows = json_array();
    for (Fuzzer fuzzer = 0; fuzzer < FUZZER_COUNT; fuzzer++) {
        for (Target target = 0; target < TARGET_COUNT; target++) {
            const Effort *effort = &campaign->efforts[fuzzer][target];
            const char *name = fuzzer != FUZZER_RULES  ? targets[target].name
                               : campaign->plan->sweep ? "sweep"
                                                       : "check";
            total->executions += effort->executions;
            total->cpu_seconds += effort->cpu_seconds;
            if (effort->seconds > 0)
                json_array_append_new(
                    rows, json_pack("{ss ss ss sI sf sf}", "run", text_of(campaign->run, "id"),
                                    "fuzzer", fuzzer_names[fuzzer], "target", name, "executions",
                                    (json_int_t)effort->executions, "seconds", effort->seconds,
                                    "cpu_seconds", effort->cpu_seconds));
        }
    }
    return rows;
}

static json_int_t sum_over_targets(const uint64_t figures[TARGET_COUNT]) {
    uint64_t sum = 0;
    for (Target target = 0; target < TARGET_COUNT; target++)
        sum += figures[target];
    return (json_int_t)sum;
}

static json_int_t cells_seen(const Campaign *campaign) {
    uint64_t seen = 0;
    for (size_t cell = 0; cell < MAX_CELLS; cell++)
        seen += campaign->cells[cell] != 0;
    return (json_int_t)(seen > campaign->cells_by_rules ? seen : campaign->cells_by_rules);
}

void campaign_save(Campaign *campaign, const char *state) {
    Effort total = {.cpu_seconds = campaign->upkeep.cpu_seconds};
    json_t *work = work_rows(campaign, &total);
    json_t *figures =
        json_pack("{ss sf sf sI sI sI sI so}", "state", state, "seconds",
                  seconds_now() - campaign->started, "cpu_seconds", total.cpu_seconds, "executions",
                  (json_int_t)total.executions, "cells", cells_seen(campaign), "edges",
                  sum_over_targets(campaign->edges), "corpus", sum_over_targets(campaign->inputs),
                  "doubts", inconclusive_reasons_to_json(campaign->inconclusive_reasons));
    json_object_update(campaign->run, figures);
    for (QuestionEnd end = 0; end < QUESTION_ENDS; end++)
        json_object_set_new(campaign->run, question_end_name(end),
                            json_integer((json_int_t)campaign->ledger.ends[end]));
    store_put_run(campaign->store, campaign->run, work);
    json_decref(figures);
    json_decref(work);
}
