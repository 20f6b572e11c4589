/* Choosing the questions to ask about one case. */
#include "harness/judge/sighting.h"
#include "harness/subjects/shortcuts.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <arbiter/perft.h>

enum { DEEPEST_CHOSEN = 7, OFFERS_WITHOUT_LISTS = 5, SHORTCUTS_ONE_IN = 128 };

/* The deepest count that stays near the budget. Each depth is guessed from the last two. */
static unsigned choose_depth(const arb_state *state, uint64_t budget, uint64_t counts[]) {
    counts[0] = 1;
    counts[1] = arb_count(state, 1);
    unsigned depth = 1;
    while (depth < DEEPEST_CHOSEN && counts[depth] > 0) {
        const uint64_t growth = depth == 1 ? counts[1] : counts[depth - 1] / counts[depth - 2] + 1;
        if (counts[depth] * growth > budget)
            break;
        counts[depth + 1] = arb_count(state, depth + 1);
        if (counts[depth + 1] > 3 * budget)
            break;
        depth++;
    }
    return depth;
}

static bool walk_moves(Examiner *examiner, Query *query, unsigned depth, SightingList *list) {
    const Judgement *judgement = ask(examiner, query);
    examiner->tally.positions += judgement->compared;
    collect(examiner, query, list);
    bool agrees = judgement->compared && judgement->count == 0;
    if (depth <= 1 || !agrees)
        return agrees;
    const arb_move_list legal = examiner->trial.legal;
    Query child = {0};
    for (size_t i = 0; i < legal.count && agrees; i++) {
        query_copy(&child, query);
        descend(examiner, &child.line, legal.moves[i]);
        agrees = !must_give_up(examiner) && walk_moves(examiner, &child, depth - 1, list);
    }
    case_free(&child.line);
    return agrees;
}

bool examine_count(Examiner *examiner, const Case *line, unsigned depth, uint64_t nodes, Plan *plan,
                   SightingList *list) {
    Query query = {0};
    case_copy(&query.line, line);
    bool agrees = false;
    examiner->continues = plan->continues;
    if (subject_answers(examiner->subject, ASK_COUNT)) {
        query.topic = ASK_COUNT;
        query.depth = depth;
        const Judgement *judgement = ask_count(examiner, &query, nodes);
        agrees = judgement->compared && judgement->count == 0;
        const bool is_known_hang = examiner->hurried && examiner->answer.reply == REPLY_HUNG;
        if (judgement->count > 0 && (is_known_hang || narrow(examiner, &query, &plan->random)))
            collect(examiner, &query, list);
    } else if (aim_at_moves(examiner, &query)) {
        agrees = walk_moves(examiner, &query, depth, list);
    }
    case_free(&query.line);
    return agrees;
}

/* A walk on the shortcuts takes several times as long, so their turn comes less often. */
static const arb_backend *pick_path(Random *random) {
    if (random_one_in(random, SHORTCUTS_ONE_IN))
        return &BITBOARD_SHORTCUTS.backend;
    int paths = 1;
    while (arb_bitboard_path((size_t)paths))
        paths++;
    return arb_bitboard_path((size_t)random_below(random, paths));
}

/* The walk plays every move, so each path's own way of counting is asked as well. */
static void examine_ours(Examiner *examiner, const Case *line, unsigned depth, Plan *plan,
                         SightingList *list) {
    Subject *subject = examiner->subject;
    const arb_backend *const usual = subject->backend;
    if (plan->all_paths)
        subject->backend = pick_path(&plan->random);
    uint64_t nodes;
    if (lockstep(examiner, line, depth, &nodes, list)) {
        arb_state state;
        case_state_at(line, line->length, subject->backend, &state);
        examiner->tally.compared[ASK_COUNT]++;
        if (arb_count(&state, depth) != nodes)
            examine_count(examiner, line, depth, nodes, plan, list);
    }
    subject->backend = usual;
}

static void ask_aside(Examiner *examiner, const Case *line, Topic topic, Plan *plan,
                      SightingList *list) {
    Query query = {.topic = topic, .depth = 1};
    case_copy(&query.line, line);
    bool can_ask = true;
    if (topic == ASK_UNDO) {
        const int most = line->length < 3 ? (int)line->length : 3;
        query.depth = (unsigned)random_between(&plan->random, 1, most ? most : 1);
        can_ask = most > 0;
    } else if (topic >= ASK_ACCEPTS_MOVE && topic <= ASK_ACCEPTS_FEN) {
        can_ask = pick_offer(examiner, &query, &plan->random);
    }
    if (can_ask && !interrupted()) {
        examiner->continues = plan->continues;
        ask(examiner, &query);
        plan->continues = true;
        collect(examiner, &query, list);
    }
    case_free(&query.line);
}

/* Those that change the subject's game come last. */
static void ask_asides(Examiner *examiner, const Case *line, Plan *plan, SightingList *list) {
    static const struct {
        Topic topic;
        int one_in;
    } asides[] = {{ASK_POSITION, 2},  {ASK_STATUS, 3},       {ASK_SAN, 4},
                  {ASK_BEST_MOVE, 1}, {ASK_ACCEPTS_MOVE, 4}, {ASK_ACCEPTS_SAN, 4},
                  {ASK_UNDO, 3},      {ASK_ACCEPTS_FEN, 12}};
    const Subject *subject = examiner->subject;
    const bool lists_moves =
        subject_answers(subject, ASK_MOVES) || subject_answers(subject, ASK_COUNT);
    const bool is_mid_game = plan->continues;
    plan->continues |= lists_moves;
    for (size_t i = 0; i < COUNT_OF(asides) && subject->topics >> ASK_POSITION; i++) {
        const Topic topic = asides[i].topic;
        int times = plan->topics >> topic & 1 ||
                    random_one_in(&plan->random, asides[i].one_in * (is_mid_game && i > 3 ? 8 : 1));
        if (topic == ASK_ACCEPTS_MOVE && !lists_moves)
            times = OFFERS_WITHOUT_LISTS;
        for (; times > 0 && subject_answers(subject, topic); times--) {
            ask_aside(examiner, line, topic, plan, list);
            if (examiner->answer.reply >= REPLY_CRASHED)
                return;
        }
    }
}

static unsigned topics_compared_since(const Tally *before, const Tally *now) {
    unsigned topics = 0;
    for (int topic = 0; topic < TOPIC_COUNT; topic++)
        topics |= (unsigned)(now->compared[topic] > before->compared[topic]) << topic;
    return topics;
}

static void examine_third_party(Examiner *examiner, const Case *line, unsigned depth,
                                const uint64_t nodes[], Plan *plan, SightingList *list) {
    const Subject *subject = examiner->subject;
    const size_t sightings = list->count;
    const bool counts = subject_answers(subject, ASK_COUNT);
    /* A library's list of moves and its perft may be separate code; an engine's are one. */
    const bool lists_apart =
        counts && subject_answers(subject, ASK_MOVES) &&
        (subject->spec.kind == SUBJECT_ADAPTER || subject->spec.kind == SUBJECT_PLUGIN);
    bool agrees;
    if (lists_apart && depth == 1) {
        ask_aside(examiner, line, ASK_MOVES, &(Plan){.continues = plan->continues}, list);
        agrees = examiner->judgement.compared;
    } else {
        agrees = examine_count(examiner, line, depth, nodes[depth], plan, list);
    }
    for (unsigned ply = 0; agrees && counts && ply < depth; ply++)
        examiner->tally.positions += nodes[ply];
    if (list->count == sightings || !flaw_is_failure(list->items[sightings].flaw.kind))
        ask_asides(examiner, line, plan, list);
}

unsigned examine(Examiner *examiner, const Case *line, Plan *plan, SightingList *list) {
    const Subject *subject = examiner->subject;
    const Tally before = examiner->tally;
    arb_state state;
    case_state_at(line, line->length, arb_bitboard(), &state);
    uint64_t nodes[ARB_PERFT_MAX_DEPTH + 1];
    unsigned depth = plan->depth;
    if (depth == 0)
        depth = choose_depth(&state, subject_answers(subject, ASK_COUNT) ? plan->budget : 0, nodes);
    else
        for (unsigned ply = 0; ply <= depth && !subject->backend; ply++)
            nodes[ply] = arb_count(&state, ply);
    if (subject->backend)
        examine_ours(examiner, line, depth, plan, list);
    else
        examine_third_party(examiner, line, depth, nodes, plan, list);
    return topics_compared_since(&before, &examiner->tally);
}
