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

static bool walk_moves(Session *session, Question *question, unsigned depth, SightingList *list) {
    const Judgement *judgement = ask(session, question);
    session->tally.positions += judgement->compared;
    collect(session, question, list);
    bool agrees = judgement->compared && judgement->count == 0;
    if (depth <= 1 || !agrees)
        return agrees;
    const arb_move_list legal = session->trial.legal;
    Question child = {0};
    for (size_t i = 0; i < legal.count && agrees; i++) {
        question_copy(&child, question);
        descend(session, &child.test_case, legal.moves[i]);
        agrees = !must_give_up(session) && walk_moves(session, &child, depth - 1, list);
    }
    case_free(&child.test_case);
    return agrees;
}

bool examine_count(Session *session, const Case *test_case, unsigned depth, uint64_t nodes,
                   Plan *plan, SightingList *list) {
    Question question = {0};
    case_copy(&question.test_case, test_case);
    bool agrees = false;
    session->continues = plan->continues;
    if (subject_answers(session->subject, ASK_COUNT)) {
        question.topic = ASK_COUNT;
        question.depth = depth;
        const Judgement *judgement = ask_count(session, &question, nodes);
        agrees = judgement->compared && judgement->count == 0;
        const bool is_known_hang = session->hurried && session->answer.reply == REPLY_HUNG;
        if (judgement->count > 0 && (is_known_hang || narrow(session, &question, &plan->random)))
            collect(session, &question, list);
    } else if (aim_at_moves(session, &question)) {
        agrees = walk_moves(session, &question, depth, list);
    }
    case_free(&question.test_case);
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
static void examine_ours(Session *session, const Case *test_case, unsigned depth, Plan *plan,
                         SightingList *list) {
    Subject *subject = session->subject;
    const arb_backend *const usual = subject->backend;
    if (plan->all_paths)
        subject->backend = pick_path(&plan->random);
    uint64_t nodes;
    if (lockstep(session, test_case, depth, &nodes, list)) {
        arb_state state;
        case_state_at(test_case, test_case->length, subject->backend, &state);
        session->tally.compared[ASK_COUNT]++;
        if (arb_count(&state, depth) != nodes)
            examine_count(session, test_case, depth, nodes, plan, list);
    }
    subject->backend = usual;
}

static void ask_aside(Session *session, const Case *test_case, Topic topic, Plan *plan,
                      SightingList *list) {
    Question question = {.topic = topic, .depth = 1};
    case_copy(&question.test_case, test_case);
    bool can_ask = true;
    if (topic == ASK_UNDO) {
        const int most = test_case->length < 3 ? (int)test_case->length : 3;
        question.depth = (unsigned)random_between(&plan->random, 1, most ? most : 1);
        can_ask = most > 0;
    } else if (topic >= ASK_ACCEPTS_MOVE && topic <= ASK_ACCEPTS_FEN) {
        can_ask = pick_offer(session, &question, &plan->random);
    }
    if (can_ask && !interrupted()) {
        session->continues = plan->continues;
        ask(session, &question);
        plan->continues = true;
        collect(session, &question, list);
    }
    case_free(&question.test_case);
}

/* Those that change the subject's game come last. */
static void ask_asides(Session *session, const Case *test_case, Plan *plan, SightingList *list) {
    static const struct {
        Topic topic;
        int one_in;
    } asides[] = {{ASK_POSITION, 2},  {ASK_STATUS, 3},       {ASK_SAN, 4},
                  {ASK_BEST_MOVE, 1}, {ASK_ACCEPTS_MOVE, 4}, {ASK_ACCEPTS_SAN, 4},
                  {ASK_UNDO, 3},      {ASK_ACCEPTS_FEN, 12}};
    const Subject *subject = session->subject;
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
            ask_aside(session, test_case, topic, plan, list);
            if (session->answer.reply >= REPLY_CRASHED)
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

static void examine_third_party(Session *session, const Case *test_case, unsigned depth,
                                const uint64_t nodes[], Plan *plan, SightingList *list) {
    const Subject *subject = session->subject;
    const size_t sightings = list->count;
    const bool counts = subject_answers(subject, ASK_COUNT);
    /* A library's list of moves and its perft may be separate code; an engine's are one. */
    const bool lists_apart =
        counts && subject_answers(subject, ASK_MOVES) &&
        (subject->spec.kind == SUBJECT_ADAPTER || subject->spec.kind == SUBJECT_PLUGIN);
    bool agrees;
    if (lists_apart && depth == 1) {
        ask_aside(session, test_case, ASK_MOVES, &(Plan){.continues = plan->continues}, list);
        agrees = session->judgement.compared;
    } else {
        agrees = examine_count(session, test_case, depth, nodes[depth], plan, list);
    }
    for (unsigned ply = 0; agrees && counts && ply < depth; ply++)
        session->tally.positions += nodes[ply];
    if (list->count == sightings || !flaw_is_failure(list->items[sightings].flaw.kind))
        ask_asides(session, test_case, plan, list);
}

unsigned examine(Session *session, const Case *test_case, Plan *plan, SightingList *list) {
    const Subject *subject = session->subject;
    const Tally before = session->tally;
    arb_state state;
    case_state_at(test_case, test_case->length, arb_bitboard(), &state);
    uint64_t nodes[ARB_PERFT_MAX_DEPTH + 1];
    unsigned depth = plan->depth;
    if (depth == 0)
        depth = choose_depth(&state, subject_answers(subject, ASK_COUNT) ? plan->budget : 0, nodes);
    else
        for (unsigned ply = 0; ply <= depth && !subject->backend; ply++)
            nodes[ply] = arb_count(&state, ply);
    if (subject->backend)
        examine_ours(session, test_case, depth, plan, list);
    else
        examine_third_party(session, test_case, depth, nodes, plan, list);
    return topics_compared_since(&before, &session->tally);
}
