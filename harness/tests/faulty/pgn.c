/* Reading and writing one game of PGN. */
#include "game.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char spaces[] = " \t\r\n";

static const char *past(const char *text, const char *ends) {
    text += strcspn(text, ends);
    return text + (*text != '\0');
}

/* Spaces, and lines that start with a percent sign. */
static const char *skip_blanks(const char *pgn, const char *text) {
    for (;;) {
        text += strspn(text, ON(pgn_refuses_carriage_return) ? " \t\n" : spaces);
        if (*text != '%' || (text > pgn && text[-1] != '\n'))
            return text;
        text = past(text, "\n");
    }
}

/* Returns what follows the tag at `text`, or NULL. */
static const char *read_tag(const char *text, char name[32], char value[FEN_SIZE]) {
    int used = 0;
    if (sscanf(text, "[ %31[^ \r\n\"] \"%n", name, &used) != 1 || !used)
        return NULL;
    size_t length = 0;
    for (text += used; *text && *text != '"' && length < FEN_SIZE - 1; text++) {
        text += *text == '\\' && text[1] && !ON(pgn_tag_ends_at_escaped_quote);
        value[length++] = *text;
    }
    value[length] = '\0';
    used = 0;
    return sscanf(text, "\" ]%n", &used) == 0 && used ? text + used : NULL;
}

static const char *read_tags(Game *game, const char *pgn) {
    char name[32], value[FEN_SIZE], fen[FEN_SIZE] = START_FEN;
    bool chess960 = false;
    const char *text = pgn;
    while (text && *(text = skip_blanks(pgn, text)) == '[') {
        text = read_tag(text, name, value);
        if (text && strcmp(name, "FEN") == 0)
            memcpy(fen, value, sizeof fen);
        chess960 |= text && strcmp(name, "Variant") == 0;
    }
    if (!text || !load_game(game, fen, chess960))
        return NULL;
    if (ON(pgn_set_up_restarts_clock))
        game->board.state.clock = 0;
    return text;
}

/* Such as Ng1-f3 or e7xd8=Q. */
static bool play_long_algebraic(Game *game, const char *text) {
    char from[3], to[3], promotion[2] = "", coordinates[8];
    if (sscanf(text + (isupper((unsigned char)*text) != 0),
               "%2[a-h1-8]%*1[-x]%2[a-h1-8]%*[=]%1[QRBN]", from, to, promotion) < 2 ||
        !from[1])
        return false;
    snprintf(coordinates, sizeof coordinates, "%s%s%c", from, to,
             tolower((unsigned char)*promotion));
    return play_coordinates(game, coordinates);
}

static bool read_word(Game *game, const char *text, size_t length) {
    char san[2 * MOVE_TEXT_SIZE] = "";
    if (length >= sizeof san - 1)
        return false;
    for (size_t i = 0, used = 0; i < length && !strchr("!?", text[i]); i++) {
        const bool is_dash = strncmp(text + i, "\xe2\x80\x93", 3) == 0;
        san[used++] = is_dash ? '-' : text[i] == '0' ? 'O' : text[i];
        i += is_dash ? 2 : 0;
    }
    if (ON(pgn_reads_1000_plies) && game->length >= 1000)
        return true;
    const size_t end = strlen(san);
    if (end > 2 && isdigit((unsigned char)san[end - 2]) && isupper((unsigned char)san[end - 1]))
        sprintf(san + end - 1, "=%c", san[end - 1]);
    return play_san(game, san) || play_long_algebraic(game, san);
}

bool read_pgn(Game *game, const char *pgn) {
    if (strncmp(pgn, "\xef\xbb\xbf", 3) == 0)
        pgn += 3;
    const char *text = read_tags(game, pgn);
    for (int depth = 0; text && *(text = skip_blanks(pgn, text));) {
        const size_t length = strcspn(text + 1, " \t\r\n{};()$.") + 1;
        if (*text == '{' && !(ON(pgn_variation_ends_within_comment) && depth)) {
            text = past(text, "}");
        } else if (*text == ';') {
            text = past(text, ON(pgn_line_comment_ends_at_brace) ? "\n}" : "\n");
        } else if (strncmp(text, "e.p.", 4) == 0) {
            text += 4;
        } else if (strchr("().", *text)) {
            depth += (*text == '(') - (*text == ')');
            depth = ON(pgn_variations_do_not_nest) && *text == ')' ? 0 : depth;
            text++;
        } else {
            const bool is_move = isalpha((unsigned char)*text) || strncmp(text, "0-0", 3) == 0 ||
                                 strncmp(text, "0\xe2", 2) == 0;
            if (*text == '\r' || (is_move && depth == 0 && !read_word(game, text, length)))
                return false;
            text += length;
        }
    }
    return text != NULL;
}

static void write_set_up(const Board *start, FILE *file) {
    char fen[FEN_SIZE];
    write_fen(start, fen);
    const size_t compared = ON(pgn_omits_fen_of_full_board) ? strcspn(START_FEN, " ") : FEN_SIZE;
    if (strncmp(fen, START_FEN, compared) != 0)
        fprintf(file, "[FEN \"%s\"]\n[SetUp \"1\"]\n", fen);
    fputs(start->chess960 ? "[Variant \"Chess960\"]\n\n" : "\n", file);
}

static void write_ply(const Game *game, size_t index, FILE *file) {
    const Board *board = &game->history[index].before;
    const Move move = game->history[index].move;
    char san[MOVE_TEXT_SIZE];
    write_san(board, move, san);
    if (ON(pgn_writes_castling_without_check) && move.type == CASTLING)
        san[strcspn(san, "+#")] = '\0';
    const unsigned first = game->history[0].before.state.move_number;
    if (board->side == WHITE || index == 0)
        fprintf(file, "%u%s ",
                board->state.move_number - (ON(pgn_numbers_from_one) ? first - 1 : 0),
                board->side == WHITE ? "." : "...");
    fprintf(file, "%s%c", san, index % 8 == 7 ? '\n' : ' ');
}

static const char *result_of(const Board *board) {
    MoveList list;
    legal_moves(board, &list);
    if (list.count)
        return "*";
    if (!checkers_of(board, board->side) && !ON(pgn_scores_stalemate_as_win))
        return "1/2-1/2";
    return board->side == WHITE ? "0-1" : "1-0";
}

bool write_pgn(const Game *game, char *text, size_t size) {
    FILE *file = fmemopen(text, size, "w");
    if (!file || (ON(pgn_writer_overflows_at_1100_plies) && game->length >= 1100))
        abort();
    const char *result = result_of(&game->board);
    fprintf(file, "[Event \"?\"]\n[Result \"%s\"]\n", result);
    write_set_up(game->length ? &game->history[0].before : &game->board, file);
    for (size_t index = 0; index < game->length; index++)
        write_ply(game, index, file);
    fprintf(file, "%s\n", result);
    const bool fits = fflush(file) == 0 && ftell(file) + 1 < (long)size;
    fclose(file);
    return fits;
}
