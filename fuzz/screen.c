#include "fuzz/screen.h"

#include "harness/judge/glance.h"
#include "harness/subjects/adapter_link.h"

static bool set_up(const Adapter *adapter, const Case *test_case) {
    const Subject *subject = &adapter->subject;
    const bool chess960 = test_case->start.chess960;
    void *game = host_game(adapter->host);
    char text[ARB_FEN_SIZE];
    arb_plugin_result result =
        adapter->plugin->load(game, spell_fen(subject, &test_case->start, text), chess960);
    for (size_t ply = 0; ply < test_case->length && result == ARB_PLUGIN_OK; ply++)
        result =
            adapter->plugin->play(game, spell_move(subject, chess960, test_case->moves[ply], text));
    return result == ARB_PLUGIN_OK;
}

static bool writes_plainly(const Session *session, const arb_state *state, const char *text) {
    arb_position position;
    char fen[ARB_FEN_SIZE];
    arb_store(state, &position);
    arb_fen_write_as(&position, session->conventions->en_passant,
                     session->subject->spelling.rights960, fen);
    return is_leading_fields(text, fen);
}

/* An answer that is not just as we would write it may still be right, and the judge knows. */
static bool is_right(const Session *session, const Case *test_case, Topic topic, const char *text,
                     bool is_plain) {
    if (is_plain) {
        session->ledger->questions++;
        ledger_add(session->ledger, topic, END_COMPARED, 1);
        return true;
    }
    const Question question = {.topic = topic, .test_case = *test_case, .depth = 1};
    Response response;
    answer_reset(&response.answer);
    response.answer.case_accepted = true;
    return reply_read(topic == ASK_MOVES ? REQUEST_MOVES : REQUEST_FEN, text, &response.answer) &&
           enter_if_right(session, &question, &response);
}

bool screen_case(const Session *session, const Case *test_case) {
    Adapter *adapter = (Adapter *)session->subject;
    adapter->held.valid = false;
    if (!adapter->host || !set_up(adapter, test_case))
        return false;
    arb_state state;
    case_state_at(test_case, test_case->length, session->reference, &state);
    const char *text = host_text(adapter->host, adapter->plugin->moves);
    if (!text ||
        !is_right(session, test_case, ASK_MOVES, text,
                  lists_plainly(session->subject, &state, test_case->start.chess960, text)))
        return false;
    if (!subject_answers(session->subject, ASK_POSITION))
        return true;
    text = host_text(adapter->host, adapter->plugin->fen);
    return text &&
           is_right(session, test_case, ASK_POSITION, text, writes_plainly(session, &state, text));
}

bool screen_is_enough(const Subject *subject) {
    return !(subject->topics & ~(1u << ASK_MOVES | 1u << ASK_POSITION | 1u << ASK_COUNT));
}
