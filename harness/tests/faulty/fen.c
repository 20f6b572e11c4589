/* FEN. The faults here touch only positions that arrive or leave as text. */
#include "game.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_placement(Board *board, const char *text) {
    int rank = 7, file = 0;
    for (; *text; text++) {
        const char *letter = strchr(PIECE_LETTERS, *text);
        if (*text == '/' && file == 8 && rank > 0) {
            rank--;
            file = 0;
        } else if (*text >= '1' && *text <= '8' && !isdigit((unsigned char)text[1])) {
            file += *text - '0';
        } else if (letter && *text != '.' && file < 8) {
            set_square(board, rank * 8 + file++, (int)(letter - PIECE_LETTERS));
        } else {
            return false;
        }
    }
    return rank == 0 && (file == 8 || (file < 8 && ON(accepts_short_last_rank)));
}

/* The corner, if that wing has no rook. */
static int outermost_rook(const Board *board, int colour, int wing) {
    const int corner = home_square(colour, wing == SHORT_SIDE ? FILE_H : FILE_A);
    const int king = king_square(board, colour), step = wing == SHORT_SIDE ? -1 : 1;
    for (int n = 0; board->chess960 && n < 8 && corner + n * step != king; n++)
        if (board->squares[corner + n * step] == piece_of(colour, ROOK))
            return corner + n * step;
    return corner;
}

static bool read_right(Board *board, unsigned char letter) {
    const int colour = islower(letter) ? BLACK : WHITE, name = tolower(letter);
    int wing = name == 'k' ? SHORT_SIDE : LONG_SIDE, rook;
    if (name == 'k' || name == 'q') {
        rook = outermost_rook(board, colour, wing);
    } else if (name >= 'a' && name <= 'h') {
        rook = home_square(colour, name - 'a');
        wing = rook > king_square(board, colour) ? SHORT_SIDE : LONG_SIDE;
        if (ON(chess960_fen_picks_outermost_rook))
            rook = outermost_rook(board, colour, wing);
    } else {
        return false;
    }
    const bool is_new = board->state.castling_rook[colour][wing] == NO_SQUARE;
    board->state.castling_rook[colour][wing] = (uint8_t)rook;
    return is_new;
}

static bool read_rights(Board *board, const char *text) {
    memset(board->state.castling_rook, NO_SQUARE, sizeof board->state.castling_rook);
    if (strcmp(text, "-") == 0 || (ON(fen_drops_rights_Kq) && strcmp(text, "Kq") == 0))
        return true;
    for (; *text; text++)
        if (!read_right(board, (unsigned char)*text))
            return false;
    return true;
}

static bool read_en_passant(Board *board, const char *text) {
    board->state.en_passant = NO_SQUARE;
    if (strcmp(text, "-") == 0)
        return true;
    if (text[0] < 'a' || text[0] > 'h' || (text[1] != '3' && text[1] != '6') || text[2])
        return false;
    if (!(ON(fen_drops_en_passant_on_h_file) && text[0] == 'h'))
        board->state.en_passant = (uint8_t)((text[1] - '1') * 8 + text[0] - 'a');
    return true;
}

static bool read_counter(const char *text, unsigned *counter) {
    *counter = (unsigned)strtoul(text, NULL, 10);
    return strspn(text, "0123456789") == strlen(text) && strlen(text) < 10;
}

static void grant_rights_by_placement(Board *board, const Board *last) {
    for (int colour = WHITE; colour <= BLACK; colour++) {
        for (int wing = SHORT_SIDE; wing <= LONG_SIDE; wing++) {
            const int rook = home_square(colour, wing == SHORT_SIDE ? FILE_H : FILE_A);
            const bool grants = ON(fen_takes_rights_from_placement) ||
                                (ON(rights_leak_into_next_position) &&
                                 last->state.castling_rook[colour][wing] == rook);
            if (grants && king_square(board, colour) == home_square(colour, FILE_E) &&
                board->squares[rook] == piece_of(colour, ROOK))
                board->state.castling_rook[colour][wing] = (uint8_t)rook;
        }
    }
}

static void misread(Board *board, const Board *last, const char *fen) {
    if (ON(fen_takes_b6_for_black_to_move) && strstr(fen, " b"))
        board->side = BLACK;
    if (ON(en_passant_leaks_into_next_position) && board->state.en_passant == NO_SQUARE &&
        occupied(last) != ~(Squares)0)
        board->state.en_passant = last->state.en_passant;
    grant_rights_by_placement(board, last);
}

bool read_fen(Board *board, const char *fen, bool chess960) {
    char line[FEN_SIZE], placement[FEN_SIZE], side[4] = "w", rights[8] = "-", target[4] = "-";
    char clock[12] = "0", number[12] = "1", surplus[2];
    snprintf(line, ON(fen_buffer_holds_64) ? 65 : sizeof line, "%s", fen);
    const int fields = sscanf(line, "%127s %3s %7s %3s %11s %11s %1s", placement, side, rights,
                              target, clock, number, surplus);
    if (fields < (ON(fen_buffer_holds_64) ? 1 : 4) || fields > 6)
        return false;
    Board read = {.by_piece[EMPTY] = ~(Squares)0, .side = *side == 'b', .chess960 = chess960};
    if (!read_placement(&read, placement) || !strchr("wb", side[0]) || side[1] ||
        !read_rights(&read, rights) || !read_en_passant(&read, target) ||
        !read_counter(clock, &read.state.clock) || !read_counter(number, &read.state.move_number))
        return false;
    misread(&read, board, line);
    *board = read;
    return true;
}

bool has_file_letters(const char *fen) {
    char rights[8] = "";
    return sscanf(fen, "%*s %*s %7s", rights) == 1 && rights[strspn(rights, "KQkq-")];
}

static char *write_placement(const Board *board, char *text) {
    for (int index = 0; index < 64; index++) {
        const int piece = board->squares[index ^ A8];
        if (index && file_of(index) == FILE_A)
            *text++ = '/';
        if (piece)
            *text++ = PIECE_LETTERS[piece];
        else if (file_of(index) != FILE_A && isdigit((unsigned char)text[-1]))
            text[-1]++;
        else
            *text++ = '1';
    }
    return text;
}

static char *write_rights(const Board *board, char *text) {
    const char *start = text;
    for (int right = 0; right < 4; right++) {
        const int colour = right / 2, rook = board->state.castling_rook[colour][right % 2];
        if (ON(fen_written_with_dash_for_white) && right == 2 && text == start)
            *text++ = '-';
        if (rook != NO_SQUARE)
            *text++ = (char)(board->chess960 ? "Aa"[colour] + file_of(rook) : "KQkq"[right]);
    }
    if (text == start)
        *text++ = '-';
    return text;
}

void write_fen(const Board *board, char text[FEN_SIZE]) {
    const int target = usable_en_passant(board);
    char *end = write_placement(board, text);
    end += sprintf(end, " %c ", "wb"[board->side]);
    end = write_rights(board, end);
    if (target == NO_SQUARE)
        end += sprintf(end, " -");
    else
        end += sprintf(end, " %c%c", 'a' + file_of(target), '1' + rank_of(target));
    sprintf(end, " %u %u", board->state.clock, board->state.move_number);
}
