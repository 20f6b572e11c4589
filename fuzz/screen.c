#include "fuzz/screen.h"

#include "harness/subjects/adapter_link.h"

#include <string.h>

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

/* A move is two squares and a last letter, which is NUL unless it promotes. */
typedef struct {
    uint64_t targets[5][64]; /* by that letter and the origin */
} MoveSet;

/* Takes the move at `text` out of the set, or puts it in. Returns its length, or 0 for anything but
 * plain coordinates. */
static size_t toggle(MoveSet *set, const char *text, bool *was_in) {
    static const uint8_t promotions[256] = {['n'] = 1, ['b'] = 2, ['r'] = 3, ['q'] = 4};
    const unsigned from_file = text[0] - 'a', from_rank = text[1] - '1';
    const unsigned to_file = text[2] - 'a', to_rank = text[3] - '1';
    if ((from_file | from_rank | to_file | to_rank) > 7)
        return 0;
    const unsigned promotion = promotions[(uint8_t)text[4]];
    uint64_t *targets = &set->targets[promotion][8 * from_rank + from_file];
    *was_in = *targets >> (8 * to_rank + to_file) & 1;
    *targets ^= (uint64_t)1 << (8 * to_rank + to_file);
    return 4 + (promotion > 0);
}

static bool lists_plainly(const Subject *subject, const arb_state *state, bool chess960,
                          const char *text) {
    arb_move_list legal;
    arb_legal_moves(state, &legal);
    MoveSet set = {0};
    bool was_in;
    for (size_t i = 0; i < legal.count; i++) {
        const arb_move move = legal.moves[i];
        char spelt[ARB_UCI_SIZE] = "";
        if (arb_kind_of(move) == ARB_NORMAL)
            set.targets[0][arb_move_from(move)] |= (uint64_t)1 << arb_move_to(move);
        else if (!toggle(&set, spell_move(subject, chess960, move, spelt), &was_in))
            return false;
    }
    size_t listed = 0;
    for (; *text; listed++) {
        const size_t length = toggle(&set, text, &was_in);
        text += length;
        if (!length || !was_in || (*text && *text++ != ' '))
            return false;
    }
    return listed == legal.count;
}

static bool writes_plainly(const Session *session, const arb_state *state, const char *text) {
    arb_position position;
    char fen[ARB_FEN_SIZE];
    arb_store(state, &position);
    arb_fen_write_as(&position, session->conventions->en_passant,
                     session->subject->spelling.rights960, fen);
    const size_t length = strlen(text);
    return length > 0 && strncmp(text, fen, length) == 0 && (!fen[length] || fen[length] == ' ');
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
