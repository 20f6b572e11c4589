#include "harness/questions/conversation.h"

#include "harness/questions/position.h"
#include "harness/rules/board.h"
#include "harness/subjects/answer.h"

#include <string.h>

bool knows(const Conversation *conversation, Request request) {
    return adapter_knows(conversation->subject, request);
}

bool is_going_well(const Conversation *conversation) {
    return conversation->answer->reply == REPLY_OK;
}

const char *request(Conversation *conversation, Request request, const char *argument) {
    if (!is_going_well(conversation))
        return NULL;
    return adapter_request(conversation->subject, request, argument,
                           conversation->comparison.question->timeout, conversation->answer);
}

bool forgive(Conversation *conversation, Reply reply) {
    if (conversation->answer->reply != reply)
        return false;
    conversation->answer->reply = REPLY_OK;
    return true;
}

static bool give_case(Conversation *conversation, const Case *test_case) {
    const Question question = {.test_case = *test_case,
                               .continues = conversation->continues,
                               .timeout = conversation->comparison.question->timeout};
    conversation->continues = false;
    return is_going_well(conversation) &&
           adapter_set_up(conversation->subject, &question, conversation->answer);
}

bool set_up(Conversation *conversation, size_t plies) {
    Case beginning = conversation->comparison.question->test_case;
    beginning.length = plies;
    const bool is_given = give_case(conversation, &beginning);
    if (forgive(conversation, REPLY_REJECTED))
        shows_nothing(conversation);
    return is_given;
}

bool try_case(Conversation *conversation, const Case *test_case) {
    const bool is_given = subject_can_start(conversation->subject, test_case) &&
                          (conversation->subject->plays_moves || test_case->length == 0) &&
                          give_case(conversation, test_case);
    forgive(conversation, REPLY_REJECTED);
    return is_given;
}

bool try_position(Conversation *conversation, const arb_position *position) {
    return try_case(conversation, &(Case){.start = *position});
}

bool play_move(Conversation *conversation, const arb_state *state, arb_move move, bool in_san) {
    char text[ARB_SAN_SIZE];
    if (in_san || !knows(conversation, REQUEST_PLAY))
        return request(conversation, REQUEST_PLAYSAN,
                       arb_san_write(state, move, ARB_ENGLISH, text));
    const bool chess960 = conversation->comparison.position.chess960;
    return request(conversation, REQUEST_PLAY,
                   spell_move(conversation->subject, chess960, move, text));
}

bool play_plies(Conversation *conversation, size_t first, size_t end, bool in_san) {
    const Comparison *comparison = &conversation->comparison;
    const Case *test_case = &comparison->question->test_case;
    arb_state state;
    case_state_at(test_case, first, comparison->criteria->reference, &state);
    for (size_t ply = first;
         ply < end && play_move(conversation, &state, test_case->moves[ply], in_san); ply++)
        arb_play(&state, test_case->moves[ply], &state);
    return is_going_well(conversation);
}

bool send_edit(Conversation *conversation, Edit edit) {
    char argument[8];
    SAY(argument, "%c %s", piece_letter(edit.piece), square_name(edit.square));
    return edit.piece ? request(conversation, REQUEST_PUT, argument)
                      : request(conversation, REQUEST_REMOVE, square_name(edit.square));
}

arb_position position_after(const Conversation *conversation, size_t plies) {
    const Comparison *comparison = &conversation->comparison;
    arb_state state;
    arb_position position;
    case_state_at(&comparison->question->test_case, plies, comparison->criteria->reference, &state);
    arb_store(&state, &position);
    return position;
}

bool holds(Conversation *conversation, const arb_position *position) {
    if (!knows(conversation, REQUEST_FEN))
        return is_going_well(conversation);
    const char *fen = request(conversation, REQUEST_FEN, "");
    return fen ? !wrong_fen_fields(&conversation->comparison, position, true, fen)
               : forgive(conversation, REPLY_UNSUPPORTED);
}

void differs(Conversation *conversation, const char *focus, const char *expected,
             const char *actual) {
    add_mismatch(&conversation->comparison, MISMATCH_DIFFERS, focus, expected, actual);
}

void shows_nothing(Conversation *conversation) {
    conversation->comparison.judgement->compared = false;
}

bool has_idle_en_passant(const arb_position *position) {
    return position->en_passant != arb_en_passant_shown(position, ARB_EP_LEGAL);
}

/* Each kind of move that is possible is equally likely, however few there are of it. */
static arb_move move_of_any_kind(const arb_state *state, Random *random) {
    arb_position position;
    arb_move_list legal;
    arb_store(state, &position);
    arb_legal_moves(state, &legal);
    const uint64_t salt = random_next(random);
    uint64_t best = 0;
    arb_move chosen = ARB_NO_MOVE;
    for (size_t i = 0; i < legal.count; i++) {
        const arb_move move = legal.moves[i];
        const unsigned kind =
            play_kind(&position, move) * 4 +
            2 * (memchr(position.castling, arb_move_from(move), sizeof position.castling) != NULL) +
            (memchr(position.castling, arb_move_to(move), sizeof position.castling) != NULL);
        const uint64_t merit =
            random_stream(salt, kind).state << 32 | random_stream(~salt, move).state >> 32;
        chosen = merit >= best ? move : chosen;
        best = merit >= best ? merit : best;
    }
    return position.halfmove_clock < ARB_SEVENTY_FIVE_MOVE_PLIES ? chosen : ARB_NO_MOVE;
}

void play_a_little(Case *test_case, Random *random, int least, int most) {
    arb_state state;
    arb_move move;
    case_state_at(test_case, test_case->length, arb_bitboard(), &state);
    for (int plies = random_between(random, least, most);
         plies > 0 && (move = move_of_any_kind(&state, random)); plies--) {
        case_push(test_case, move);
        arb_play(&state, move, &state);
    }
}

bool is_worth_asking(const Case *test_case, Random *random, int one_in) {
    const arb_position end = case_end(test_case);
    return arb_en_passant_shown(&end, ARB_EP_ADJACENT) != ARB_NO_SQUARE ||
           random_one_in(random, one_in);
}

Occasion occasion_of(const Case *test_case) {
    static const Occasion plays[PLAY_KINDS] = {
        [PLAY_CASTLING] = {"castling", "after castling"},
        [PLAY_EN_PASSANT] = {"en-passant", "after an en passant capture"},
        [PLAY_PROMOTION] = {"promotion", "after a promotion"},
        [PLAY_DOUBLE_STEP] = {"double-step", "after a pawn's double step"},
        [PLAY_CAPTURE] = {"capture", "after a capture"},
        [PLAY_PAWN_STEP] = {"pawn-step", "after a pawn's step"},
        [PLAY_QUIET] = {"move", "after a move"}};
    const arb_position *start = &test_case->start;
    if (test_case->length == 0)
        return (Occasion){"no-move", "before any move"};
    if (test_case->length >= LONG_GAME)
        return (Occasion){"long-game", "in a long game"};
    PlayKind rarest = PLAY_QUIET;
    for (size_t ply = 0; ply < test_case->length; ply++) {
        const arb_position before = case_position_at(test_case, ply);
        const PlayKind kind = play_kind(&before, test_case->moves[ply]);
        rarest = kind < rarest ? kind : rarest;
    }
    const arb_position end = case_end(test_case);
    if (rarest > PLAY_EN_PASSANT && memcmp(start->castling, end.castling, sizeof end.castling) != 0)
        return (Occasion){"lost-right", "after a move that ends a castling right"};
    if (rarest > PLAY_PROMOTION && start->en_passant != ARB_NO_SQUARE)
        return (Occasion){"lapsed-en-passant", "after a move that lets en passant lapse"};
    return plays[rarest];
}

void mark_last_move(CellList *cells, SituationId situation, const Case *test_case, int second) {
    if (test_case->length == 0)
        return;
    const arb_position before = case_position_at(test_case, test_case->length - 1);
    mark(cells, situation, arb_turn(&before),
         (int)play_kind(&before, test_case->moves[test_case->length - 1]), second);
}
