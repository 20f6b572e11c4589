#include "harness/judge/probes.h"

#include "harness/cases/moves.h"
#include "harness/judge/choices.h"
#include "harness/judge/input_probes.h"
#include "harness/support/memory.h"

#include <arbiter/position.h>

#include <string.h>

static void play(Case *test_case, const char *moves) {
    case_play_text(test_case, moves, ARB_ENGLISH, NULL);
}

static void play_from_start(Case *test_case, const char *moves) {
    const arb_position start = arb_start_position();
    case_reset(test_case, &start);
    play(test_case, moves);
}

bool misloads(const Session *session, const Case *test_case) {
    const Case set_up = {.start = case_end(test_case)};
    /* Twice, since a subject that dies now and then fails by chance. */
    return session->subject->loads_fen && session->subject->plays_moves &&
           !moves_are_right(session, &set_up) && !moves_are_right(session, &set_up) &&
           moves_are_right(session, test_case);
}

void play_to_rights(Case *test_case, const arb_position *like) {
    /* By colour, then for a queenside right lost, a kingside right lost, and a waiting pair. */
    static const char *const trips[2][3][2] = {{{"Rb1", "Ra1"}, {"Rg1", "Rh1"}, {"Na4", "Nc3"}},
                                               {{"Rb8", "Ra8"}, {"Rg8", "Rh8"}, {"Na5", "Nc6"}}};
    play_from_start(test_case, "d3 d6 e3 e6 Nc3 Nc6 Nf3 Nf6 Bd2 Bd7 Qe2 Qe7 g3 g6 Bg2 Bg7");
    for (arb_wing wing = ARB_QUEENSIDE; wing <= ARB_KINGSIDE; wing++)
        for (int leg = 0; leg < 2; leg++)
            for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
                play(test_case,
                     trips[color][like->castling[color][wing] == ARB_NO_SQUARE ? wing : 2][leg]);
    play(test_case, arb_turn(like) == ARB_WHITE ? "a3 a6" : "a3");
}

typedef struct {
    bool failed;
    Response response;
} Probing;

/* Asks at the end of a game; NULL without an answer. A subject that fails is not asked again. */
static const Answer *probe(const Session *session, Probing *probing, Topic topic, const char *fen,
                           const char *moves) {
    Question question = {.topic = topic, .depth = 1};
    play_from_start(&question.test_case, "");
    if (fen)
        arb_fen_read(fen, ARB_STANDARD, &question.test_case.start, NULL, NULL);
    play(&question.test_case, moves);
    if (!session->subject->plays_moves) {
        const arb_position end = case_end(&question.test_case);
        case_reset(&question.test_case, &end);
    }
    const bool can_ask = !probing->failed && subject_answers(session->subject, topic) &&
                         session_takes(session, &question.test_case);
    if (can_ask)
        ask(session, &question, &probing->response);
    case_free(&question.test_case);
    const Answer *answer = can_ask ? &probing->response.answer : NULL;
    probing->failed |=
        answer && !reply_is_survived(answer->reply) && answer->reply != REPLY_CRASHED;
    return answer && answer->reply == REPLY_OK ? answer : NULL;
}

static bool lists(const Answer *answer, const char *text) {
    for (size_t i = 0; answer && i < answer->listed_count; i++)
        if (strcmp(answer->listed[i].text, text) == 0)
            return true;
    return false;
}

static Habit habit_in(const Answer *answer, const char *yes, const char *no) {
    return lists(answer, yes) ? HABIT_YES : lists(answer, no) ? HABIT_NO : HABIT_UNKNOWN;
}

static const char ready_to_castle[] = "e4 e5 Nf3 Nc6 Bc4 Bc5";

/* One that lists no moves shows which way it reads castling only by what it counts next. */
static void try_spellings(const Session *session, const Case *test_case, CastlingStyle *style) {
    static const CastlingStyle styles[] = {CASTLING_KING_TWO_SQUARES, CASTLING_KING_TAKES_ROOK,
                                           CASTLING_LETTERS};
    const CastlingStyle usual = *style;
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        *style = styles[i];
        if ((*style != CASTLING_KING_TWO_SQUARES || !test_case->start.chess960) &&
            moves_are_right(session, test_case))
            return;
    }
    *style = usual;
}

static void learn_castling(const Session *session, Probing *probing) {
    Subject *subject = session->subject;
    const Answer *answer = probe(session, probing, ASK_MOVES, NULL, ready_to_castle);
    const bool two_squares = lists(answer, "e1g1"), takes_rook = lists(answer, "e1h1");
    if (two_squares || takes_rook || lists(answer, "O-O") || lists(answer, "0-0")) {
        session->conventions->castling_known = true;
        subject->spelling.castling = two_squares  ? CASTLING_KING_TWO_SQUARES
                                     : takes_rook ? CASTLING_KING_TAKES_ROOK
                                                  : CASTLING_LETTERS;
    }
    if (probing->failed || !subject->plays_moves)
        return;
    Case test_case = {0};
    play_from_start(&test_case, ready_to_castle);
    play(&test_case, "O-O Nf6");
    /* One that lists O-O may still read coordinates only. */
    if (!two_squares && !takes_rook) {
        session->conventions->castling_known = false;
        subject->spelling.castling = CASTLING_KING_TWO_SQUARES;
        try_spellings(session, &test_case, &subject->spelling.castling);
    }
    case_free(&test_case);
}

static void learn_chess960(const Session *session) {
    Spelling *spelling = &session->subject->spelling;
    Case test_case = {0};
    arb_fen_read("1r2k3/1p6/8/8/8/8/1P4P1/1R1K2R1 w GBb - 0 30", ARB_CHESS960, &test_case.start,
                 NULL, NULL);
    if (!moves_are_right(session, &test_case)) {
        spelling->rights960 = ARB_RIGHTS_XFEN;
        if (!moves_are_right(session, &test_case))
            spelling->rights960 = ARB_RIGHTS_FILES;
    }
    play(&test_case, "O-O b6");
    if (session->subject->plays_moves)
        try_spellings(session, &test_case, &spelling->castling960);
    case_free(&test_case);
}

static void learn_en_passant(const Session *session, Probing *probing) {
    Conventions *conventions = session->conventions;
    const Answer *answer = probe(session, probing, ASK_POSITION, NULL, "e4");
    if (!answer || !session->subject->plays_moves || !strstr(answer->text, " b KQkq "))
        return;
    conventions->en_passant_known = true;
    conventions->en_passant = ARB_EP_ALWAYS;
    if (strstr(answer->text, " e3"))
        return;
    answer = probe(session, probing, ASK_POSITION, NULL, "e4 e5 f4 exf4 e5 Qe7 a3 d5");
    conventions->en_passant =
        answer && strstr(answer->text, " d6") ? ARB_EP_ADJACENT : ARB_EP_LEGAL;
}

static void learn_san(const Session *session, Probing *probing) {
    Conventions *conventions = session->conventions;
    const Answer *answer = probe(session, probing, ASK_SAN, NULL, "e4 f6");
    conventions->san_marks_check = habit_in(answer, "Qh5+", "Qh5");
    answer = probe(session, probing, ASK_SAN, NULL, "f3 e5 g4");
    conventions->san_marks_mate =
        lists(answer, "Qh4++") ? HABIT_YES
                               : habit_in(answer, "Qh4#", lists(answer, "Qh4") ? "Qh4" : "Qh4+");
    answer = probe(session, probing, ASK_SAN, NULL, "a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6");
    conventions->san_writes_equals = habit_in(answer, "b8=Q", "b8Q");
    answer = probe(session, probing, ASK_SAN, NULL, ready_to_castle);
    conventions->san_writes_zeros = habit_in(answer, "0-0", "O-O");
}

static Habit calls_it_a_draw(const Answer *answer) {
    if (!answer || !(answer->statuses_known >> STATUS_DRAW & 1))
        return HABIT_UNKNOWN;
    return answer->statuses_true >> STATUS_DRAW & 1 ? HABIT_YES : HABIT_NO;
}

static void learn_draws(const Session *session, Probing *probing) {
    Conventions *conventions = session->conventions;
    if (session->subject->plays_moves)
        conventions->draws_by_threefold = calls_it_a_draw(
            probe(session, probing, ASK_STATUS, NULL, "e3 e6 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"));
    const Answer *late =
        probe(session, probing, ASK_STATUS, "4k3/4p3/8/8/8/8/4P3/R3K3 w - - 110 90", "");
    conventions->draws_by_fifty_moves = calls_it_a_draw(late);
    conventions->lacks_history = late && late->lacks_history;
    const Answer *answer = probe(session, probing, ASK_MOVES, "4k3/8/8/8/8/8/8/4K3 w - - 0 90", "");
    if (answer)
        conventions->stops_when_drawn = answer->listed_count == 0 ? HABIT_YES : HABIT_NO;
}

static FenTrust learn_trust(const Session *session) {
    static const char *const rights[] = {"r3k2r/8/8/8/8/8/8/R3K2R w Kq -",
                                         "r3k2r/8/8/8/8/8/8/R3K2R b Qk -"};
    Case test_case = {0};
    play_from_start(&test_case, "e3 e6 Nc3 Nc6 a3 h6");
    bool is_broken = misloads(session, &test_case);
    play_from_start(&test_case, "d4 d5 Bf4 Bf5 h3");
    is_broken |= misloads(session, &test_case);
    play_from_start(&test_case, "e4 a6 e5 d5");
    bool is_faulty = misloads(session, &test_case);
    for (size_t i = 0; i < COUNT_OF(rights); i++) {
        arb_position like;
        arb_fen_read(rights[i], ARB_STANDARD, &like, NULL, NULL);
        play_to_rights(&test_case, &like);
        is_faulty |= misloads(session, &test_case);
    }
    case_free(&test_case);
    return is_broken ? FENS_BROKEN : is_faulty ? FENS_FAULTY : FENS_TRUSTED;
}

Session *session_open(Subject *subject) {
    Session *session = session_new(subject);
    if (subject->backend) {
        *session->conventions =
            (Conventions){.en_passant_known = true, .en_passant = ARB_EP_ALWAYS};
        return session;
    }
    if (only_searches(subject))
        learn_search_habits(session);
    Probing probing = {.failed = false};
    probe(session, &probing, ASK_COUNT, NULL, "");
    learn_castling(session, &probing);
    learn_en_passant(session, &probing);
    learn_san(session, &probing);
    learn_draws(session, &probing);
    if (!probing.failed && subject->chess960 && subject->loads_fen)
        learn_chess960(session);
    if (!probing.failed)
        session->conventions->fens = learn_trust(session);
    const Criteria criteria = session_criteria(session);
    if (!probing.failed)
        learn_habits(&criteria, subject, ordinary_time_limit(session), session->conventions);
    if (!probing.failed)
        learn_input_habits(session);
    /* Answers to these few questions must not make a run look as if it had checked something. */
    *session->ledger = (Ledger){0};
    return session;
}
