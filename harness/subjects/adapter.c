/* Our side of the adapter protocol: a question as requests, and their replies as its answer. */
#include "harness/subjects/adapter.h"

#include "harness/subjects/adapter_link.h"
#include "harness/subjects/kinds.h"
#include "harness/subjects/plugin.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <arbiter/position.h>
#include <arbiter/san.h>

#include <stdlib.h>
#include <string.h>

/* Each request has a timeout of its own, so a slow library gets time in step with the game. */
enum { MOVES_A_REQUEST = 64 };

static bool knows(const Adapter *adapter, Request request) {
    return adapter->requests >> request & 1;
}

bool adapter_knows(const Subject *subject, Request request) {
    return knows((const Adapter *)subject, request);
}

static void restart(Subject *subject) {
    stop_adapter((Adapter *)subject);
}

static void add_moves(Adapter *adapter, const Case *test_case, size_t first) {
    const bool in_san = !knows(adapter, REQUEST_PLAY);
    arb_state state;
    if (in_san)
        case_state_at(test_case, first, arb_bitboard(), &state);
    Text moves = {0};
    for (size_t ply = first; ply < test_case->length; ply++) {
        char move[ARB_SAN_SIZE];
        if (in_san) {
            arb_san_write(&state, test_case->moves[ply], ARB_ENGLISH, move);
            arb_play(&state, test_case->moves[ply], &state);
        } else {
            spell_move(&adapter->subject, test_case->start.chess960, test_case->moves[ply], move);
        }
        text_add(&moves, moves.length ? " " : "");
        text_add(&moves, move);
        if (ply + 1 == test_case->length || (ply + 1 - first) % MOVES_A_REQUEST == 0) {
            add_request(adapter, in_san ? REQUEST_PLAYSAN : REQUEST_PLAY, moves.data);
            text_clear(&moves);
        }
    }
    text_free(&moves);
}

static void add_case(Adapter *adapter, const Question *question) {
    const Case *test_case = &question->test_case;
    char fen[ARB_FEN_SIZE];
    const bool continues = held_game_continues(&adapter->held, &adapter->subject, question);
    if (!continues && knows(adapter, REQUEST_START) && case_is_from_start(test_case))
        add_request(adapter, REQUEST_START, "");
    else if (!continues)
        add_request(adapter, test_case->start.chess960 ? REQUEST_LOAD960 : REQUEST_LOAD,
                    spell_fen(&adapter->subject, &test_case->start, fen));
    add_moves(adapter, test_case, continues ? adapter->held.test_case.length : 0);
}

static bool tests_input(Topic topic) {
    return topic == ASK_ACCEPTS_MOVE || topic == ASK_ACCEPTS_SAN || topic == ASK_ACCEPTS_FEN;
}

/* Returns the last request, whose reply is the answer. */
static Request add_question(Adapter *adapter, const Question *question) {
    static const Request requests[TOPIC_COUNT] = {
        [ASK_MOVES] = REQUEST_MOVES,
        [ASK_COUNT] = REQUEST_PERFT,
        [ASK_POSITION] = REQUEST_FEN,
        [ASK_UNDO] = REQUEST_FEN,
        [ASK_SAN] = REQUEST_SAN,
        [ASK_STATUS] = REQUEST_STATUS,
        [ASK_ACCEPTS_MOVE] = REQUEST_TRY,
        [ASK_ACCEPTS_SAN] = REQUEST_TRYSAN,
        [ASK_ACCEPTS_FEN] = REQUEST_TRYFEN,
    };
    Request request = requests[question->topic];
    if (request == REQUEST_MOVES && !knows(adapter, request))
        request = knows(adapter, REQUEST_SAN) ? REQUEST_SAN : REQUEST_PERFT;
    if (request == REQUEST_TRYFEN && question->test_case.start.chess960)
        request = REQUEST_LOAD960;
    for (unsigned ply = 0; question->topic == ASK_UNDO && ply < question->depth; ply++)
        add_request(adapter, REQUEST_UNDO, "");
    char depth[16] = "";
    if (request == REQUEST_PERFT)
        snprintf(depth, sizeof depth, "%u", question->topic == ASK_COUNT ? question->depth : 1);
    add_request(adapter, request, tests_input(question->topic) ? question->text : depth);
    if (!tests_input(question->topic) || !knows(adapter, REQUEST_FEN))
        return request;
    add_request(adapter, REQUEST_FEN, "");
    return REQUEST_FEN;
}

/* The first request that fails decides the answer; the replies to the rest are still read. */
static void read_replies(Adapter *adapter, const Question *question, size_t set_up, Request last,
                         Answer *answer) {
    const bool last_is_extra = tests_input(question->topic) && last == REQUEST_FEN;
    for (size_t i = 0; i < adapter->batched; i++) {
        const bool decided = answer->reply != REPLY_OK, is_last = i + 1 == adapter->batched;
        answer->case_accepted |= i == set_up && !decided;
        Reply reply = REPLY_OK;
        ChildEvent event = CHILD_LINE;
        const char *body = await_reply(adapter, seconds_now() + question->timeout, &reply, &event);
        if (!body) {
            if (decided && event != CHILD_INTERRUPTED)
                restart(&adapter->subject);
            else
                child_fail(&adapter->child, event, answer);
            return;
        }
        if (!decided && reply == REPLY_OK && is_last)
            reply_read(last, body, answer);
        else if (!decided && reply != REPLY_OK && !(is_last && last_is_extra))
            answer_fail(answer, reply, reply_mark(reply) + 1, body);
    }
}

/* Whether the subject's game is still that of the question. */
static bool leaves_game(const Question *question, const Answer *answer) {
    if (question->topic == ASK_UNDO || question->topic == ASK_ACCEPTS_FEN)
        return false;
    const Reply harmless = tests_input(question->topic) ? REPLY_REJECTED : REPLY_OK;
    return answer->case_accepted && answer->reply == harmless;
}

/* Starts a batch, and first the adapter if it is not running. */
static bool get_ready(Adapter *adapter, Answer *answer) {
    Greeting greeting;
    if (!adapter->host && !child_is_running(&adapter->child) &&
        !greet_adapter(adapter, &greeting, answer))
        return answer_unavailable(answer);
    begin_batch(adapter);
    return true;
}

static void end_batch(Adapter *adapter, Answer *answer) {
    refuse_extra_replies(adapter, answer);
    if (answer->reply == REPLY_GARBLED)
        stop_adapter(adapter);
}

bool adapter_set_up(Subject *subject, const Question *question, Answer *answer) {
    Adapter *adapter = (Adapter *)subject;
    if (!get_ready(adapter, answer))
        return false;
    add_case(adapter, question);
    if (adapter->batched > 0) {
        send_batch(adapter);
        read_replies(adapter, question, adapter->batched, REQUEST_PLAY, answer);
        end_batch(adapter, answer);
    }
    answer->case_accepted = answer->reply == REPLY_OK;
    adapter->held.valid = false;
    if (answer->case_accepted)
        held_game_set(&adapter->held, subject, &question->test_case);
    return answer->case_accepted;
}

const char *adapter_request(Subject *subject, Request request, const char *argument, double timeout,
                            Answer *answer) {
    Adapter *adapter = (Adapter *)subject;
    if (!get_ready(adapter, answer))
        return NULL;
    add_request(adapter, request, argument);
    send_batch(adapter);
    Reply reply = REPLY_OK;
    ChildEvent event = CHILD_LINE;
    const char *body = await_reply(adapter, seconds_now() + timeout, &reply, &event);
    text_clear(&adapter->body);
    if (!body)
        child_fail(&adapter->child, event, answer);
    else if (reply != REPLY_OK)
        answer_fail(answer, reply, reply_mark(reply) + 1, body);
    else
        text_add(&adapter->body, body);
    end_batch(adapter, answer);
    adapter->held.valid &= answer->reply == REPLY_OK && !request_changes_game(request);
    return answer->reply == REPLY_OK ? text_string(&adapter->body) : NULL;
}

/* A SAN list stands in for a move list by its coordinates, where it has them. */
static void use_coordinates(const Question *question, Answer *answer) {
    for (size_t i = 0; question->topic == ASK_MOVES && i < answer->listed_count; i++)
        if (answer->listed[i].move[0])
            memcpy(answer->listed[i].text, answer->listed[i].move, MOVE_TEXT_SIZE);
}

static void ask(Subject *subject, const Question *question, Answer *answer) {
    Adapter *adapter = (Adapter *)subject;
    if (!get_ready(adapter, answer))
        return;
    if (question->topic != ASK_ACCEPTS_FEN)
        add_case(adapter, question);
    const size_t set_up = adapter->batched;
    const Request last = add_question(adapter, question);
    send_batch(adapter);
    read_replies(adapter, question, set_up, last, answer);
    end_batch(adapter, answer);
    adapter->held.valid = false;
    if (leaves_game(question, answer))
        held_game_set(&adapter->held, subject, &question->test_case);
    use_coordinates(question, answer);
}

/* For questions that leave the game as it is. */
static size_t ask_many(Subject *subject, const Question *questions, size_t count,
                       Answer *const answers[]) {
    Adapter *adapter = (Adapter *)subject;
    if (!get_ready(adapter, answers[0]))
        return 1;
    struct {
        size_t set_up, requests;
        Request last;
    } *sent = allocate(count, sizeof *sent);
    for (size_t i = 0; i < count; i++) {
        adapter->batched = 0;
        add_case(adapter, &questions[i]);
        sent[i].set_up = adapter->batched;
        sent[i].last = add_question(adapter, &questions[i]);
        sent[i].requests = adapter->batched;
        held_game_set(&adapter->held, subject, &questions[i].test_case);
    }
    send_batch(adapter);
    size_t read = 0;
    do {
        adapter->batched = sent[read].requests;
        read_replies(adapter, &questions[read], sent[read].set_up, sent[read].last, answers[read]);
        use_coordinates(&questions[read], answers[read]);
    } while (answers[read++]->reply == REPLY_OK && read < count);
    free(sent);
    adapter->held.valid = false;
    if (read < count)
        stop_adapter(adapter);
    else
        end_batch(adapter, answers[count - 1]);
    return read;
}

static Adapter *create(const Subject *model, const arb_plugin *plugin) {
    Adapter *adapter = allocate(1, sizeof *adapter);
    adapter->subject = *model;
    adapter->subject.cpu_seconds = 0;
    adapter->plugin = plugin;
    child_init(&adapter->child, &adapter->subject);
    return adapter;
}

static Subject *clone(const Subject *subject) {
    const Adapter *model = (const Adapter *)subject;
    Adapter *adapter = create(subject, model->plugin);
    adapter->requests = model->requests;
    return &adapter->subject;
}

static void close_adapter(Subject *subject) {
    Adapter *adapter = (Adapter *)subject;
    child_free(&adapter->child);
    restart(subject);
    case_free(&adapter->held.test_case);
    text_free(&adapter->batch);
    text_free(&adapter->body);
    free(adapter);
}

static void declare(Adapter *adapter, const Greeting *greeting) {
    /* Any other topic has the name of its request. */
    static const struct {
        Topic topic;
        Request request;
    } topics[] = {
        {ASK_MOVES, REQUEST_SAN},          {ASK_COUNT, REQUEST_PERFT},
        {ASK_POSITION, REQUEST_FEN},       {ASK_ACCEPTS_MOVE, REQUEST_TRY},
        {ASK_ACCEPTS_SAN, REQUEST_TRYSAN}, {ASK_ACCEPTS_FEN, REQUEST_TRYFEN},
    };
    Subject *subject = &adapter->subject;
    adapter->requests = greeting->requests;
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        if (request_is_usable(topics[i].request, greeting->requests))
            subject->topics |= 1u << topics[i].topic;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        const char *name = topic_name(topic);
        if (request_is_usable(request_named(name, strlen(name)), greeting->requests))
            subject->topics |= 1u << topic;
    }
    subject->loads_fen = knows(adapter, REQUEST_LOAD);
    subject->chess960 = knows(adapter, REQUEST_LOAD960);
    subject->plays_moves = knows(adapter, REQUEST_PLAY) || knows(adapter, REQUEST_PLAYSAN);
    if (*greeting->name)
        snprintf(subject->name, sizeof subject->name, "%s", greeting->name);
    snprintf(subject->dialect, sizeof subject->dialect, "%s, version %ld",
             subject->spec.kind == SUBJECT_PLUGIN     ? "plugin"
             : subject->spec.kind == SUBJECT_COMPILED ? "plugin under sanitizers"
                                                      : "adapter",
             greeting->version);
    if (!subject->loads_fen || !subject->plays_moves)
        snprintf(subject->caveat, sizeof subject->caveat, "%s",
                 subject->loads_fen ? "it plays no moves, so what a move changes goes unchecked; "
                                      "add the 'play' request"
                                    : "it knows the start position only, so rare situations are "
                                      "hard to reach; add the 'load' request");
}

/* Without `moves` or `san`, a perft that divides gives the move list. */
static void look_for_divide(Adapter *adapter, Answer *scratch) {
    Subject *subject = &adapter->subject;
    if (subject_answers(subject, ASK_MOVES) || !subject_answers(subject, ASK_COUNT))
        return;
    const Case start = {.start = arb_start_position()};
    ask(subject, &(Question){ASK_COUNT, start, 1, .timeout = subject->spec.timeout}, scratch);
    subject->topics |= (unsigned)(scratch->reply == REPLY_OK && scratch->divided) << ASK_MOVES;
}

static Subject *meet(const Subject *blank, const arb_plugin *plugin, Answer *trouble) {
    static const SubjectMethods methods = {.ask = ask,
                                           .ask_many = ask_many,
                                           .restart = restart,
                                           .clone = clone,
                                           .close = close_adapter};
    Adapter *adapter = create(blank, plugin);
    Subject *subject = &adapter->subject;
    subject->methods = &methods;
    Greeting greeting;
    if (greet_adapter(adapter, &greeting, trouble)) {
        declare(adapter, &greeting);
        if (subject->topics && (subject->loads_fen || knows(adapter, REQUEST_START))) {
            look_for_divide(adapter, trouble);
            return subject;
        }
        answer_fail(trouble, REPLY_UNSUPPORTED, "",
                    "its answer to 'hello 1' must list 'load' or 'start', and a question such as "
                    "'moves': '@ok 1 load play moves'");
    }
    close_adapter(subject);
    return NULL;
}

Subject *adapter_open(const Subject *blank, Answer *trouble) {
    return meet(blank, NULL, trouble);
}

Subject *subject_from_plugin(const arb_plugin *plugin) {
    if (plugin_defect(plugin))
        return NULL;
    const Subject blank = subject_blank(&(SubjectSpec){SUBJECT_PLUGIN, "plugin", .timeout = 5});
    Answer *trouble = allocate(1, sizeof *trouble);
    Subject *subject = meet(&blank, plugin, trouble);
    free(trouble);
    return subject;
}
