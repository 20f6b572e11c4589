/* Moves from an xboard engine that does not divide: by a command that lists them, or by sending it
 * each move that a piece could make on an empty board. */
#include "harness/subjects/xboard.h"

#include "harness/rules/ruling.h"
#include "harness/support/memory.h"

#include <arbiter/san.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* For an engine with san=1. An illegal move names its whole origin if less could be read as a legal
 * one. Text that is no move in coordinates stays as it is. */
static void rewrite_in_san(const Case *test_case, char text[ARB_SAN_SIZE]) {
    const arb_position position = case_end(test_case);
    arb_state state;
    arb_move move;
    Attempt attempt;
    arb_load_valid(&state, arb_bitboard(), &position);
    if (arb_uci_read(&state, text, &move, NULL)) {
        arb_san_write(&state, move, ARB_ENGLISH, text);
        return;
    }
    if (!attempt_read(&position, text, &attempt) || !position.board[attempt.from])
        return;
    const arb_piece_type type = type_on(&position, attempt.from);
    const bool sideways = arb_file_of(attempt.from) != arb_file_of(attempt.to);
    const bool captures = position.board[attempt.to] || (type == ARB_PAWN && sideways);
    for (int origin = type == ARB_PAWN && sideways; origin <= 2; origin += 2 - origin % 2) {
        if (attempt.castles)
            snprintf(text, ARB_SAN_SIZE, "%s", attempt.to > attempt.from ? "O-O" : "O-O-O");
        else
            snprintf(text, ARB_SAN_SIZE, "%.*s%.*s%s%.2s%.*s%.*s", type != ARB_PAWN,
                     &" PNBRQK"[type], origin, square_name(attempt.from), captures ? "x" : "",
                     square_name(attempt.to), attempt.promotion != 0, "=", attempt.promotion != 0,
                     &" PNBRQK"[attempt.promotion]);
        if (!arb_move_read(&state, text, ARB_ENGLISH, &move, NULL))
            return;
    }
}

/* No interface sends a promotion to a king, and engines take any odd letter for a queen. */
static bool is_odd_promotion(const Question *question) {
    const arb_position position = case_end(&question->test_case);
    const Scene scene = scene_of(&position);
    Attempt attempt;
    return attempt_read(&position, question->text, &attempt) &&
           ruling_of(&scene, attempt).feature == ILLEGAL_PROMOTION;
}

void xboard_ask_accepts(Xboard *engine, const Question *question, Answer *answer) {
    /* Any other text could be taken for a command. */
    if (token_kind(question->text, strlen(question->text)) < TOKEN_SHORT_MOVE ||
        (strlen(question->text) > 4 && is_odd_promotion(question))) {
        answer->reply = REPLY_UNSUPPORTED;
        return;
    }
    if (!xboard_set_up(engine, question, answer))
        return;
    char move[ARB_SAN_SIZE];
    snprintf(move, sizeof move, "%.*s", (int)sizeof move - 1, question->text);
    if (engine->features.san)
        rewrite_in_san(&question->test_case, move);
    xboard_send_move(engine, move);
    if (xboard_settle(engine, question->timeout, false, answer))
        engine->held.valid = false;
}

static bool could_reach(arb_piece piece, arb_square from, arb_square to) {
    const int files = abs(arb_file_of(to) - arb_file_of(from));
    const int rise = arb_rank_of(to) - arb_rank_of(from), ranks = abs(rise);
    const int advance = arb_color_of(piece) == ARB_WHITE ? rise : -rise;
    const bool straight = !files || !ranks, diagonal = files == ranks;
    const bool reaches[] = {
        [ARB_PAWN] = (advance == 1 && files <= 1) || (advance == 2 && !files),
        [ARB_KNIGHT] = files * ranks == 2,
        [ARB_BISHOP] = diagonal,
        [ARB_ROOK] = straight,
        [ARB_QUEEN] = straight || diagonal,
        [ARB_KING] = files <= 1 && ranks <= 1,
    };
    return reaches[arb_type_of(piece)];
}

typedef struct {
    Xboard *engine;
    Question question;
    arb_state state;
    Answer *answer;
} Tryout;

static bool is_accepted(Tryout *tryout, const char *move, bool afresh) {
    Answer *answer = tryout->answer;
    snprintf(tryout->question.text, sizeof tryout->question.text, "%s", move);
    tryout->question.continues = !afresh;
    answer_fail(answer, REPLY_OK, "", "");
    answer->case_accepted = false;
    xboard_ask_accepts(tryout->engine, &tryout->question, answer);
    return answer->reply == REPLY_OK;
}

/* False if the engine failed. */
static bool try_move(Tryout *tryout, arb_move move) {
    Xboard *engine = tryout->engine;
    Answer *answer = tryout->answer;
    char text[ARB_UCI_SIZE];
    spell_move(&engine->counter.subject, tryout->question.test_case.start.chess960, move, text);
    arb_move known;
    const bool legal =
        arb_is_legal(&tryout->state, move) || arb_uci_read(&tryout->state, text, &known, NULL);
    /* A surprise may be the work of `undo`, so it only counts on a game that was just set up. */
    bool accepted = is_accepted(tryout, text, false);
    if (accepted != legal && answer->reply <= REPLY_REJECTED)
        accepted = is_accepted(tryout, text, true);
    if (!accepted)
        return answer->reply == REPLY_REJECTED && answer->case_accepted;
    answer_list(answer, text, strlen(text));
    if (legal && !engine->game_over) {
        child_send(&engine->counter.child, "undo\n");
        engine->held.valid = xboard_settle(engine, tryout->question.timeout, false, answer);
    }
    return answer->reply <= REPLY_REJECTED;
}

static bool try_piece(Tryout *tryout, const arb_position *position, arb_square from) {
    const arb_piece piece = position->board[from];
    for (arb_square to = 0; to < 64; to++) {
        const arb_piece target = position->board[to];
        if ((target && arb_color_of(target) == arb_color_of(piece)) ||
            !could_reach(piece, from, to))
            continue;
        const bool promotes = arb_type_of(piece) == ARB_PAWN && arb_rank_of(to) % 7 == 0;
        for (arb_piece_type type = ARB_KNIGHT; promotes && type <= ARB_QUEEN; type++)
            if (!try_move(tryout, arb_promotion_move(from, to, type)))
                return false;
        if (!promotes && !try_move(tryout, arb_move_of(from, to, ARB_NORMAL)))
            return false;
    }
    return true;
}

/* In standard chess, with or without the right. */
static bool try_castling(Tryout *tryout, const arb_position *position) {
    const arb_color color = arb_turn(position);
    const int rank = color == ARB_WHITE ? 0 : 7;
    const arb_square king = arb_king_square(position, color);
    for (int wing = ARB_QUEENSIDE; wing <= ARB_KINGSIDE; wing++) {
        arb_square rook = position->castling[color][wing];
        if (!position->chess960 && king == arb_square_at(4, rank))
            rook = arb_square_at(7 * wing, rank);
        if (rook != ARB_NO_SQUARE && !try_move(tryout, arb_move_of(king, rook, ARB_CASTLING)))
            return false;
    }
    return true;
}

static void try_each(Xboard *engine, const Question *question, Answer *answer) {
    Tryout tryout = {.engine = engine, .question = *question, .answer = answer};
    const arb_position position = case_end(&question->test_case);
    arb_load_valid(&tryout.state, arb_bitboard(), &position);
    for (arb_square from = 0; from < 64; from++)
        if (position.board[from] && arb_color_of(position.board[from]) == arb_turn(&position) &&
            !try_piece(&tryout, &position, from))
            return;
    if (try_castling(&tryout, &position))
        answer_fail(answer, REPLY_OK, "", "");
}

void xboard_ask_moves(Xboard *engine, const Question *question, Answer *answer) {
    if (!xboard_set_up(engine, question, answer))
        return;
    if (!engine->list_command) {
        try_each(engine, question, answer);
        engine->held.valid = false; /* Sjeng's `undo` loses the en passant square */
        return;
    }
    child_sendf(&engine->counter.child, "%s\n", engine->list_command);
    xboard_settle(engine, question->timeout, true, answer);
}

/* After 1. e3 d6 2. Bb5+ Black has five moves, and over twenty more that ignore the check. */
static void give_check(Case *test_case) {
    static const char *const moves[] = {"e2e3", "d7d6", "f1b5"};
    arb_state state;
    *test_case = (Case){.start = arb_start_position()};
    for (size_t ply = 0; ply < COUNT_OF(moves); ply++) {
        arb_move move;
        case_state_at(test_case, ply, arb_bitboard(), &state);
        arb_uci_read(&state, moves[ply], &move, NULL);
        case_push(test_case, move);
    }
}

/* GNU Chess's list has the moves that ignore a check, and is of no use. */
static void find_list_command(Xboard *engine, const Question *question, Answer *scratch) {
    static const char *const commands[] = {"moves", "show moves"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        engine->list_command = commands[i];
        answer_reset(scratch);
        xboard_ask_moves(engine, question, scratch);
        if (scratch->reply == REPLY_OK && scratch->listed_count > 0 && scratch->listed_count < 12)
            return;
    }
    engine->list_command = NULL;
}

void xboard_detect_moves(Xboard *engine) {
    Answer *scratch = allocate(1, sizeof *scratch);
    Subject *subject = &engine->counter.subject;
    Case test_case;
    give_check(&test_case);
    const Question question = {
        .test_case = test_case, .text = "a7a6", .timeout = subject->spec.timeout};
    subject->exits_on_error = true; /* for this once, to see whether it does */
    answer_reset(scratch);
    xboard_ask_accepts(engine, &question, scratch);
    const bool rejects = scratch->reply == REPLY_REJECTED && scratch->case_accepted;
    subject->exits_on_error = rejects && !child_is_running(&engine->counter.child);
    if (!engine->counter.layout.has_rows)
        find_list_command(engine, &question, scratch);
    if (engine->list_command || rejects)
        subject->topics |= 1u << ASK_MOVES;
    if (rejects)
        subject->topics |= 1u << ASK_ACCEPTS_MOVE;
    case_free(&test_case);
    free(scratch);
}
