/* What an engine does in easy positions decides what its choices in others can show. */
#include "harness/judge/choices.h"
#include "harness/questions/moves.h"
#include "harness/support/memory.h"

#include <stdio.h>
#include <string.h>

enum { DEEPEST = 4 };

typedef struct {
    const char *fen, *move;
} Exercise;

/* With the move as `searchmoves` if `restricted`. "" if it names no move, NULL if it fails. */
static const char *choice_in(const Session *session, const Exercise *exercise, unsigned depth,
                             bool restricted, Answer *answer) {
    Question question = {ASK_BEST_MOVE, .depth = depth};
    arb_fen_read(exercise->fen, ARB_INFER_CHESS960, &question.test_case.start, NULL, NULL);
    snprintf(question.text, sizeof question.text, "%s", restricted ? exercise->move : "");
    session_put(session, &question, answer);
    return answer->reply == REPLY_OK ? answer->text : NULL;
}

static bool plays(const Session *session, const Exercise *exercise, unsigned depth,
                  bool restricted) {
    Answer answer;
    arb_position position;
    arb_state state;
    arb_move_list legal;
    const char *choice = choice_in(session, exercise, depth, restricted, &answer);
    arb_fen_read(exercise->fen, ARB_INFER_CHESS960, &position, NULL, NULL);
    arb_load_valid(&state, session->reference, &position);
    arb_legal_moves(&state, &legal);
    return choice &&
           listed_move(&position, &legal, choice) == listed_move(&position, &legal, exercise->move);
}

static bool plays_all(const Session *session, const Exercise exercises[], size_t count,
                      unsigned depth, bool restricted) {
    for (size_t i = 0; i < count; i++)
        if (!plays(session, &exercises[i], depth, restricted))
            return false;
    return true;
}

/* Quiet mates by each piece, where a capture beckons or the game is otherwise lost. */
static void learn_mates(const Session *session, SearchHabits *habits) {
    static const Exercise mates[] = {
        {"6k1/5ppp/8/8/8/2n5/1P3PPP/3R2K1 w - - 0 30", "d1d8"},
        {"6rk/6pp/8/6N1/1q6/P7/5PPP/6K1 w - - 0 30", "g5f7"},
        {"6k1/4qppp/8/1p6/2R5/8/5PPP/6K1 b - - 0 30", "e7e1"},
        {"8/8/8/8/2b5/1N6/5k1P/7K b - - 0 30", "c4d5"},
        {"k7/P7/KP6/8/8/8/4r3/8 w - - 0 30", "b6b7"},
    };
    for (unsigned depth = 1; depth <= DEEPEST && !habits->finds_mates; depth++) {
        habits->finds_mates = plays_all(session, mates, COUNT_OF(mates), depth, false);
        habits->depth = habits->finds_mates ? depth : 1;
    }
}

/* Each move is a bad one, which it would not play unless it had to. */
static void learn_searchmoves(const Session *session, SearchHabits *habits) {
    static const Exercise plain[] = {{"6k1/5ppp/8/8/8/2q5/1P3PPP/3R2K1 w - - 0 30", "h2h3"},
                                     {"6k1/5ppp/8/8/8/2q5/1P3PPP/3R2K1 w - - 0 30", "d1d3"}};
    static const char special[] = "1r4k1/P4ppp/8/3pP3/8/8/5PPP/4K2R w K d6 0 30";
    static const Exercise kinds[] = {
        [ARB_CASTLING] = {special, "e1g1"},        [ARB_EN_PASSANT] = {special, "e5d6"},
        [ARB_PROMOTE_KNIGHT] = {special, "a7a8n"}, [ARB_PROMOTE_BISHOP] = {special, "a7a8b"},
        [ARB_PROMOTE_ROOK] = {special, "a7a8r"},   [ARB_PROMOTE_QUEEN] = {special, "a7a8q"}};
    static const Exercise castling_960 = {"1r4k1/P4ppp/8/8/8/8/5PPP/3K3R w H - 0 30", "d1h1"};
    if (!plays_all(session, plain, COUNT_OF(plain), 1, true))
        return;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        if (!kinds[kind].fen || plays(session, &kinds[kind], 1, true))
            habits->searchmoves |= 1u << kind;
    habits->searchmoves_castles_960 =
        session->subject->chess960 && plays(session, &castling_960, 1, true);
}

/* Some engines search whatever `searchmoves` names, or test only some of the Laws on it. */
static bool sifts_searchmoves(const Session *session) {
    static const Exercise illegal[] = {
        {"4r1k1/5ppp/8/8/8/8/P3R3/4K3 w - - 0 30", "e2b2"},
        {"3r2k1/5ppp/8/8/8/8/P7/4K3 w - - 0 30", "e1d1"},
        {"6k1/5ppp/8/8/8/8/P7/R3K3 w - - 0 30", "a1a8"},
        {"5rk1/6pp/8/8/8/8/P7/4K2R w K - 0 30", "e1g1"},
        {"6k1/5ppp/8/K2pP2r/8/8/8/8 w - d6 0 30", "e5d6"},
    };
    Answer answer;
    for (size_t i = 0; i < COUNT_OF(illegal); i++) {
        const char *choice = choice_in(session, &illegal[i], 1, true, &answer);
        if (!choice || strcmp(choice, illegal[i].move) == 0)
            return false;
    }
    return true;
}

void learn_search_habits(const Session *session) {
    /* The second is mated next move, where some engines give up. */
    static const Exercise forced[] = {{"6k1/5ppp/8/8/8/8/7r/K7 w - - 0 30", "a1b1"},
                                      {"6k1/5ppp/8/8/8/6r1/7r/K7 w - - 0 30", "a1b1"}};
    static const Exercise baits[] = {{"6k1/5ppp/8/3q4/8/2N5/5PPP/6K1 w - - 0 30", "c3d5"},
                                     {"6k1/5ppp/8/1p6/2N5/8/5PPP/6K1 b - - 0 30", "b5c4"}};
    SearchHabits *habits = &session->conventions->search;
    habits->depth = 1;
    if (!session->subject->loads_fen)
        return;
    learn_mates(session, habits);
    habits->plays_forced_moves = plays_all(session, forced, COUNT_OF(forced), habits->depth, false);
    habits->takes_pieces = plays_all(session, baits, COUNT_OF(baits), habits->depth, false);
    learn_searchmoves(session, habits);
    habits->sifts_searchmoves = habits->searchmoves && sifts_searchmoves(session);
}
