/* Standard algebraic notation, written and read. */
#include "game.h"

#include <stdio.h>
#include <string.h>

static char *write_origin(const Board *board, Move move, char *text) {
    MoveList list;
    bool rivalled = false, file_shared = false, rank_shared = false;
    generate_moves(board, &list);
    for (int i = 0; i < list.count; i++) {
        const Move rival = list.moves[i];
        if (rival.to != move.to || rival.from == move.from ||
            board->squares[rival.from] != board->squares[move.from] ||
            !(ON(san_tells_apart_from_pinned_rival) || is_legal(board, rival)))
            continue;
        rivalled = true;
        file_shared |= file_of(rival.from) == file_of(move.from);
        rank_shared |= rank_of(rival.from) == rank_of(move.from);
    }
    if (ON(san_needs_shared_line_to_tell_apart) && !file_shared && !rank_shared)
        return text;
    if (rivalled && (!file_shared || (rank_shared && !ON(san_never_gives_file_and_rank))))
        *text++ = (char)('a' + file_of(move.from));
    if (file_shared)
        *text++ = (char)('1' + rank_of(move.from));
    return text;
}

static char *write_body(const Board *board, Move move, char *text) {
    if (move.type == CASTLING)
        return text + sprintf(text, "%s", wing_of(move) == SHORT_SIDE ? "O-O" : "O-O-O");
    const bool captures =
        board->squares[move.to] || (move.type == EN_PASSANT && !ON(san_writes_en_passant_as_step));
    if (kind_on(board, move.from) != PAWN) {
        *text++ = PIECE_LETTERS[kind_on(board, move.from)];
        text = write_origin(board, move, text);
    } else if (captures) {
        *text++ = (char)('a' + file_of(move.from));
    }
    if (captures)
        *text++ = 'x';
    text += sprintf(text, "%c%c", 'a' + file_of(move.to), '1' + rank_of(move.to));
    return move.promotion ? text + sprintf(text, "=%c", PIECE_LETTERS[move.promotion]) : text;
}

static char check_mark(const Board *board, Move move) {
    Board next = *board;
    Undo undo;
    MoveList replies;
    if (ON(san_underpromotion_checks_like_queen) && move.promotion)
        move.promotion = QUEEN;
    make_move(&next, move, &undo);
    if (ON(san_leaves_castling_check_unmarked) && move.type == CASTLING)
        return '\0';
    if (!checkers_of(&next, next.side) && !ON(san_marks_stalemate_as_mate))
        return '\0';
    legal_moves(&next, &replies);
    if (!replies.count)
        return '#';
    return checkers_of(&next, next.side) ? '+' : '\0';
}

void write_san(const Board *board, Move move, char text[MOVE_TEXT_SIZE]) {
    char *end = write_body(board, move, text);
    end[0] = check_mark(board, move);
    end[1] = '\0';
}

enum { ANY = -1 };

/* What a text says about its move. `wing` is ANY unless it castles. */
typedef struct {
    int wing, kind, file, rank, to, promotion;
    bool captures;
} Description;

/* Takes the last character off if it is one of `choices`, and returns its index there, or ANY. */
static int take_last(char *text, const char *choices) {
    const size_t length = strlen(text);
    const char *choice = length ? strchr(choices, text[length - 1]) : NULL;
    if (!choice)
        return ANY;
    text[length - 1] = '\0';
    return (int)(choice - choices);
}

static bool describe(const char *san, Description *said) {
    char text[MOVE_TEXT_SIZE];
    snprintf(text, sizeof text, "%s", san);
    const bool checks = take_last(text, "+#") != ANY;
    said->wing = ANY;
    if (strcmp(text, "O-O") == 0 || strcmp(text, "0-0") == 0)
        said->wing = SHORT_SIDE;
    if (strcmp(text, "O-O-O") == 0 ||
        (strcmp(text, "0-0-0") == 0 && !ON(san_needs_letters_for_long_castling)))
        said->wing = ON(san_reads_long_castling_check_as_short) && checks ? SHORT_SIDE : LONG_SIDE;
    if (said->wing != ANY)
        return true;
    const int promotion = take_last(text, "NBRQ");
    if (promotion != ANY && take_last(text, "=") == ANY && strchr(text, 'x') &&
        ON(san_needs_equals_after_capture))
        return false;
    const int rank = take_last(text, "12345678"), file = take_last(text, "abcdefgh");
    said->promotion = promotion == ANY ? EMPTY : KNIGHT + promotion;
    said->to = rank * 8 + file;
    said->captures = take_last(text, "x") != ANY;
    said->rank = take_last(text, "12345678");
    said->file = take_last(text, "abcdefgh");
    said->kind = KNIGHT + take_last(text, "NBRQK"); /* a pawn, without a letter */
    if (said->kind == KING && said->file != ANY && ON(san_refuses_needless_file_for_king))
        return false;
    if (said->kind == PAWN && said->file == ANY && !ON(san_reads_pawn_step_as_capture))
        said->file = file;
    return rank != ANY && file != ANY && !*text;
}

static bool fits(const Board *board, Move move, const Description *said) {
    if (move.type == CASTLING || said->wing != ANY)
        return move.type == CASTLING && wing_of(move) == said->wing;
    return move.to == said->to && kind_on(board, move.from) == said->kind &&
           move.promotion == said->promotion &&
           (said->file == ANY || said->file == file_of(move.from)) &&
           (said->rank == ANY || said->rank == rank_of(move.from)) &&
           (!said->captures || board->squares[move.to] || move.type == EN_PASSANT);
}

/* How many moves fit; `found` gets the first legal one, and 0 is returned if there is none. */
static int count_fitting(const Board *board, const Description *said, Move *found) {
    MoveList list;
    int legal = 0, illegal = 0;
    generate_moves(board, &list);
    for (int i = 0; i < list.count; i++) {
        if (!fits(board, list.moves[i], said))
            continue;
        const bool is_safe = is_legal(board, list.moves[i]);
        if (!legal)
            *found = list.moves[i];
        *(is_safe ? &legal : &illegal) += 1;
    }
    if (!legal && ON(san_skips_test_of_legality))
        return illegal;
    return legal && ON(san_pinned_rival_makes_ambiguous) ? legal + illegal : legal;
}

bool play_san(Game *game, const char *text) {
    Description said = {0};
    Move move;
    if (!describe(text, &said))
        return false;
    if (ON(san_reads_b_pawn_as_bishop) && text[0] == 'b' && said.captures) {
        Description bishop = said;
        bishop.kind = BISHOP;
        bishop.file = ANY;
        if (count_fitting(&game->board, &bishop, &move))
            said = bishop;
    }
    if (ON(san_ignores_origin_of_only_piece) && said.kind == KNIGHT &&
        count_of(pieces(&game->board, game->board.side, KNIGHT)) == 1)
        said.file = said.rank = ANY;
    const int count = count_fitting(&game->board, &said, &move);
    if (count == 0 || (count > 1 && !ON(san_accepts_ambiguous_move)))
        return false;
    play(game, move);
    return true;
}
