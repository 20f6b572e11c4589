#include "harness/judge/examine.h"

#include "harness/judge/narrow.h"
#include "harness/judge/scheduled.h"
#include "harness/support/system.h"

#include <arbiter/perft.h>

#include <string.h>

enum {
    DEEPEST_CHOSEN = 7,
    MOVES_TRIED_WITHOUT_LISTS = 5,
    SHORTCUTS_ONE_IN = 128,
    MID_GAME_FACTOR = 8,
    DEAR_OFFERS_ONE_IN = 8
};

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

static bool list_tree(const Session *session, const Question *question, unsigned depth,
                      Response *response, FailingCaseList *list) {
    const Judgement *judgement = ask(session, question, response);
    session->ledger->positions += judgement->compared;
    failing_list_add(list, session, question, judgement);
    bool agrees = judgement->compared && judgement->count == 0;
    if (depth <= 1 || !agrees)
        return agrees;
    arb_state state;
    arb_move_list legal;
    arb_load_valid(&state, session->reference, &judgement->position);
    arb_legal_moves(&state, &legal);
    Question child = {0};
    for (size_t i = 0; i < legal.count && agrees; i++) {
        question_copy(&child, question);
        child.continues = false;
        descend(session, &child.test_case, legal.moves[i]);
        agrees = !must_give_up(session) && list_tree(session, &child, depth - 1, response, list);
    }
    case_free(&child.test_case);
    return agrees;
}

bool examine_count(const Session *session, const Case *test_case, unsigned depth, uint64_t nodes,
                   QuestionPlan *plan, FailingCaseList *list) {
    Question question = {
        .test_case = *test_case, .topic = ASK_COUNT, .depth = depth, .continues = plan->continues};
    Response response;
    if (!subject_answers(session->subject, ASK_COUNT))
        return aim_at_moves(session, &question) &&
               list_tree(session, &question, depth, &response, list);
    const Judgement *judgement = ask_count(session, &question, nodes, &response);
    if (judgement->count == 0)
        return judgement->compared;
    Question narrowed = {0};
    question_copy(&narrowed, &question);
    narrowed.continues = false;
    const bool is_known_hang = session->hurried && response.answer.reply == REPLY_HUNG;
    if (is_known_hang || narrow(session, &narrowed, &response, &plan->random))
        failing_list_add(list, session, &narrowed, judgement);
    case_free(&narrowed.test_case);
    return false;
}

/* A walk on the shortcuts, which come last, takes several times as long, so it comes less often. */
static Subject *pick_path(Subject *const *paths, Random *random) {
    int shortcuts = 0;
    while (paths[shortcuts + 1])
        shortcuts++;
    return paths[random_one_in(random, SHORTCUTS_ONE_IN) ? shortcuts
                                                         : random_below(random, shortcuts)];
}

/* A state that is wrong must not be played on, so the questions come in this order. */
static void ask_where_walk_ended(const Session *session, const Case *place, FailingCaseList *list) {
    static const Topic topics[] = {ASK_POSITION, ASK_MOVES, ASK_STATUS};
    Question question = {.test_case = *place, .depth = 1};
    Response response;
    Judgement *judgement = &response.judgement;
    judgement->count = 0;
    for (size_t i = 0; i < sizeof topics / sizeof *topics && judgement->count == 0; i++) {
        question.topic = topics[i];
        ask(session, &question, &response);
    }
    if (judgement->count == 0) /* a difference that no FEN shows */
        judgement->mismatches[judgement->count++] =
            (Mismatch){MISMATCH_GARBLED, "state", .actual = "the states differ"};
    failing_list_add(list, session, &question, judgement);
}

static void walk(const Session *whole, const Case *test_case, unsigned depth, QuestionPlan *plan,
                 FailingCaseList *list) {
    Subject *const *paths = whole->subject->paths;
    const Session session = session_on(whole, paths ? pick_path(paths, &plan->random) : NULL);
    Walk walk =
        session.subject->methods->walk(session.subject, session.reference, test_case, depth);
    session.ledger->positions += walk.positions;
    ledger_add(session.ledger, ASK_MOVES, END_COMPARED, walk.positions);
    ledger_add(session.ledger, ASK_POSITION, END_COMPARED, 1);
    ledger_add(session.ledger, ASK_COUNT, END_COMPARED, !walk.differs);
    const Session culprit = session_on(&session, walk.culprit);
    if (walk.differs)
        ask_where_walk_ended(&culprit, &walk.place, list);
    else if (walk.count_differs)
        examine_count(&session, test_case, depth, walk.nodes, plan, list);
    case_free(&walk.place);
}

/* False if the subject's process did not survive it. */
static bool ask_one(const Session *session, const Case *test_case, Topic topic, QuestionPlan *plan,
                    FailingCaseList *list) {
    const QuestionKind *kind = question_kind(topic);
    const Criteria criteria = session_criteria(session);
    Question question = {.topic = topic, .depth = 1, .continues = plan->continues};
    case_copy(&question.test_case, test_case);
    bool survives = true;
    if ((!kind->choose || kind->choose(&criteria, &question, &plan->random)) && !interrupted()) {
        survives = ask_chosen(session, &question, plan->cells, list);
        plan->continues = true;
    }
    case_free(&question.test_case);
    return survives;
}

/* The topic with the next turn after that one, or TOPIC_COUNT. */
static Topic next_in_turn(int turn) {
    Topic next = TOPIC_COUNT;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
        if (question_kind(topic)->turn > turn &&
            (next == TOPIC_COUNT || question_kind(topic)->turn < question_kind(next)->turn))
            next = topic;
    return next;
}

static void ask_in_turn(const Session *session, const Case *test_case, QuestionPlan *plan,
                        FailingCaseList *list) {
    const Subject *subject = session->subject;
    const unsigned about_moves = 1u << ASK_MOVES | 1u << ASK_COUNT;
    const int factor = plan->continues ? MID_GAME_FACTOR : 1;
    plan->continues |= (subject->topics & about_moves) != 0;
    if (!(subject->topics & ~about_moves))
        return;
    for (Topic topic = next_in_turn(0); topic != TOPIC_COUNT;
         topic = next_in_turn(question_kind(topic)->turn)) {
        const QuestionKind *kind = question_kind(topic);
        int times = plan->topics >> topic & 1 ||
                    random_one_in(&plan->random, kind->one_in * (kind->changes_game ? factor : 1));
        if (topic == ASK_ACCEPTS_MOVE && !(subject->topics & about_moves))
            times = MOVES_TRIED_WITHOUT_LISTS;
        else if (topic == ASK_ACCEPTS_MOVE && plan->offers_are_dear)
            times = times && random_one_in(&plan->random, DEAR_OFFERS_ONE_IN);
        if (plan->topics >> topic & 1 && subject_answers(subject, topic) &&
            !ask_plainly(session, test_case, topic, plan->cells, list))
            return;
        for (; times > 0 && subject_answers(subject, topic); times--)
            if (!ask_one(session, test_case, topic, plan, list))
                return;
    }
}

static unsigned topics_compared_since(const uint64_t before[TOPIC_COUNT], const Ledger *now) {
    unsigned topics = 0;
    for (int topic = 0; topic < TOPIC_COUNT; topic++)
        topics |= (unsigned)(now->compared[topic] > before[topic]) << topic;
    return topics;
}

static void ask_all(const Session *session, const Case *test_case, unsigned depth,
                    const uint64_t nodes[], QuestionPlan *plan, FailingCaseList *list) {
    const Subject *subject = session->subject;
    const size_t earlier = list->count;
    const bool counts = subject_answers(subject, ASK_COUNT);
    /* A library's list of moves and its perft may be separate code; an engine's are one. */
    const bool lists_apart =
        counts && subject_answers(subject, ASK_MOVES) &&
        (subject->spec.kind == SUBJECT_ADAPTER || subject->spec.kind == SUBJECT_PLUGIN ||
         subject->spec.kind == SUBJECT_COMPILED);
    bool agrees;
    if (lists_apart && depth == 1) {
        const uint64_t compared = session->ledger->compared[ASK_MOVES];
        ask_one(session, test_case, ASK_MOVES, &(QuestionPlan){.continues = plan->continues}, list);
        agrees = session->ledger->compared[ASK_MOVES] > compared;
    } else {
        agrees = examine_count(session, test_case, depth, nodes[depth], plan, list);
    }
    /* A move that ends the game adds nothing to a deeper count, so its loss would not show. */
    if (agrees && counts && depth > 1 && plan->topics >> ASK_MOVES & 1)
        agrees = examine_count(session, test_case, 1, nodes[1], plan, list);
    for (unsigned ply = 0; agrees && counts && ply < depth; ply++)
        session->ledger->positions += nodes[ply];
    if (list->count == earlier || !mismatch_is_failure(list->items[earlier].mismatch.kind))
        ask_in_turn(session, test_case, plan, list);
}

unsigned examine(const Session *session, const Case *test_case, QuestionPlan *plan,
                 FailingCaseList *list) {
    const Subject *subject = session->subject;
    uint64_t before[TOPIC_COUNT];
    memcpy(before, session->ledger->compared, sizeof before);
    arb_state state;
    case_state_at(test_case, test_case->length, arb_bitboard(), &state);
    uint64_t nodes[ARB_PERFT_MAX_DEPTH + 1];
    unsigned depth = plan->depth;
    if (depth == 0)
        depth = choose_depth(&state, subject_answers(subject, ASK_COUNT) ? plan->budget : 0, nodes);
    else
        for (unsigned ply = 0; ply <= depth && !subject->methods->walk; ply++)
            nodes[ply] = arb_count(&state, ply);
    if (subject->methods->walk)
        walk(session, test_case, depth, plan, list);
    else
        ask_all(session, test_case, depth, nodes, plan, list);
    return topics_compared_since(before, session->ledger);
}
