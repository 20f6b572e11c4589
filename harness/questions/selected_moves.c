/* The legal moves that capture, and those that give check. */
#include "harness/questions/conversation.h"

#include "harness/questions/moves.h"
#include "harness/rules/board.h"
#include "harness/rules/move_tests.h"

#include <arbiter/uci.h>

#include <stdio.h>
#include <string.h>

static bool asks_captures(const Question *question) {
    return question->topic == ASK_CAPTURES;
}

static MoveTest *test_for(const Question *question) {
    return asks_captures(question) ? move_captures : move_gives_check;
}

/* How often each legal move is listed. Returns the first text that is no legal move, or NULL. */
static const char *count_listed(Conversation *conversation, Request asked,
                                int counts[ARB_MAX_MOVES]) {
    const Comparison *comparison = &conversation->comparison;
    Answer *answer = conversation->answer;
    const char *body = request(conversation, asked, ""), *illegal = NULL;
    answer->listed_count = 0;
    if (!body || !reply_read(asked, body, answer))
        return NULL;
    for (const ListedMove *listed = answer->listed; listed < answer->listed + answer->listed_count;
         listed++) {
        const arb_move move = listed_move(&comparison->position, &comparison->legal, listed->text);
        for (size_t i = 0; i < comparison->legal.count; i++)
            counts[i] += comparison->legal.moves[i] == move;
        illegal = illegal || move ? illegal : listed->text;
    }
    return illegal;
}

/* If its plain list of moves is wrong here, that is the fault to report. */
static bool lists_moves_rightly(Conversation *conversation) {
    int counts[ARB_MAX_MOVES] = {0};
    if (!knows(conversation, REQUEST_MOVES))
        return true;
    bool is_right = !count_listed(conversation, REQUEST_MOVES, counts);
    for (size_t i = 0; i < conversation->comparison.legal.count; i++)
        is_right &= counts[i] == 1;
    return is_right && is_going_well(conversation);
}

/* The move in question is in `expected` and `actual`, so that shrinking may change it. */
static void report(Conversation *conversation, const char *focus, const char *move) {
    const bool is_missing = strcmp(focus, "missing") == 0;
    char with[48], without[48];
    SAY(with, "with %.16s", move);
    SAY(without, "without %.16s", move);
    if (lists_moves_rightly(conversation))
        differs(conversation, focus, is_missing ? with : without, is_missing ? without : with);
    else
        shows_nothing(conversation);
}

static void converse(Conversation *conversation) {
    const Comparison *comparison = &conversation->comparison;
    const Question *question = comparison->question;
    int counts[ARB_MAX_MOVES] = {0};
    if (!set_up(conversation, question->test_case.length))
        return;
    const char *illegal = count_listed(
        conversation, asks_captures(question) ? REQUEST_CAPTURES : REQUEST_CHECKS, counts);
    if (illegal) {
        report(conversation, "illegal", illegal);
        return;
    }
    for (size_t i = 0; i < comparison->legal.count && is_going_well(conversation); i++) {
        const arb_move move = comparison->legal.moves[i];
        const int due = test_for(question)(&comparison->state, move);
        char text[ARB_UCI_SIZE];
        if (counts[i] != due) {
            report(conversation,
                   counts[i] < due ? "missing"
                   : due           ? "duplicate"
                                   : "extra",
                   arb_uci_write(move, comparison->position.chess960, text));
            return;
        }
    }
}

typedef enum { PLAIN, EN_PASSANT, PROMOTION, DISCOVERY, CASTLING, MANNERS } Manner;

static Manner manner_of(const arb_state *state, arb_move move, bool as_check) {
    const arb_move_kind kind = arb_kind_of(move);
    if (kind != ARB_NORMAL)
        return kind == ARB_CASTLING ? CASTLING : kind == ARB_EN_PASSANT ? EN_PASSANT : PROMOTION;
    arb_state next;
    arb_position after;
    arb_square checkers[MAX_ATTACKERS];
    arb_play(state, move, &next);
    arb_store(&next, &after);
    const size_t count = find_attackers(&after, arb_king_square(&after, arb_turn(&after)),
                                        arb_opponent(arb_turn(&after)), checkers);
    return as_check && (count > 1 || (count == 1 && *checkers != arb_move_to(move))) ? DISCOVERY
                                                                                     : PLAIN;
}

static void word(const Question *question, const Mismatch *mismatch, bool is_shrunk,
                 Wording *wording) {
    static const struct {
        const char *name, *words;
        Law law;
    } manners[MANNERS] = {{"plain", "a move", LAW_CAPTURE},
                          {"en-passant", "en passant", LAW_EN_PASSANT},
                          {"promotion", "a promotion", LAW_PROMOTION},
                          {"discovered", "a discovered check", LAW_CHECK},
                          {"castling", "castling", LAW_CASTLING}};
    (void)is_shrunk;
    const char *list = topic_name(question->topic), *text = strchr(mismatch->actual, ' ') + 1;
    const bool is_missing = strcmp(mismatch->focus, "missing") == 0;
    arb_state state;
    arb_move move;
    case_state_at(&question->test_case, question->test_case.length, arb_bitboard(), &state);
    *wording = (Wording){.kind = "moves", .law = LAW_CHECK};
    if (!arb_uci_read(&state, text, &move, NULL)) {
        SAY(wording->id, "%s.illegal", list);
        SAY(wording->summary, "lists an illegal move among its %s", list);
        return;
    }
    const Manner manner = manner_of(&state, move, !asks_captures(question));
    wording->law = asks_captures(question) ? manners[manner].law : LAW_CHECK;
    SAY(wording->id, "%s.%s.%s", list, mismatch->focus, manners[manner].name);
    SAY(wording->summary, is_missing ? "leaves %s out of its %s" : "wrongly lists %s among its %s",
        manners[manner].words, list);
    SAY(wording->detail, "%s %s", text,
        strcmp(mismatch->focus, "duplicate") == 0 ? "is listed twice"
        : asks_captures(question)                 ? (is_missing ? "captures" : "captures nothing")
                                  : (is_missing ? "gives check" : "gives no check"));
}

static void cover(const Question *question, CellList *cells) {
    const arb_position end = case_end(&question->test_case);
    arb_state state;
    arb_move_list legal;
    arb_load_valid(&state, arb_bitboard(), &end);
    arb_legal_moves(&state, &legal);
    for (size_t i = 0; i < legal.count; i++)
        if (test_for(question)(&state, legal.moves[i]))
            mark(cells, asks_captures(question) ? AT_CAPTURE_LISTED : AT_CHECK_LISTED,
                 arb_turn(&end), (int)manner_of(&state, legal.moves[i], !asks_captures(question)),
                 0);
}

/* They seldom go wrong but for castling, en passant and promotion, so those are always asked. */
static bool choose(const Criteria *criteria, Question *question, Random *random) {
    (void)criteria;
    arb_state state;
    arb_move_list legal;
    case_state_at(&question->test_case, question->test_case.length, arb_bitboard(), &state);
    arb_legal_moves(&state, &legal);
    for (size_t i = 0; i < legal.count; i++)
        if (arb_kind_of(legal.moves[i]) != ARB_NORMAL &&
            (test_for(question)(&state, legal.moves[i]) || random_one_in(random, 4)))
            return true;
    return random_one_in(random, 8);
}

static bool schedule(const Criteria *criteria, Question *question, Moment moment) {
    (void)criteria;
    const bool is_due = tour_case(moment.case_index, &question->test_case);
    question->test_case.length = 0;
    return is_due;
}

const QuestionKind captures_question = {.converse = converse,
                                        .choose = choose,
                                        .schedule = schedule,
                                        .word = word,
                                        .cover = cover,
                                        .plain_texts = {""},
                                        .asks = "for the captures",
                                        .turn = 33,
                                        .one_in = 2,
                                        .lists_moves = true};
const QuestionKind checks_question = {.converse = converse,
                                      .choose = choose,
                                      .schedule = schedule,
                                      .word = word,
                                      .cover = cover,
                                      .plain_texts = {""},
                                      .asks = "for the checks",
                                      .turn = 36,
                                      .one_in = 1,
                                      .lists_moves = true};
