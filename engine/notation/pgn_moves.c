/* Moves, and words that are none. Such a word is a remark that lacks its braces, unless the next
 * move number, or the next moves, show that it stood for a move. */
#include "engine/notation/pgn_reader.h"

#include <ctype.h>
#include <string.h>

static void take_number(arb_pgn_reader *reader, arb_pgn_line *line) {
    if (!reader->numbered_ply)
        return;
    if (line->doubt && line->ply && line->ply != reader->numbered_ply)
        arb_pgn_spoil(reader, reader->line_number, ARB_ERROR_SYNTAX, ARB_PGN_NOT_A_MOVE,
                      reader->text.data + line->doubt - 1);
    if (reader->move_count == 1 && !line->last_move && reader->numbered_ply > 3 &&
        !arb_pgn_scanned_tag(reader, "FEN", strlen("FEN")))
        arb_pgn_warn(reader, reader->line_number,
                     "the first move is numbered %u, but no FEN tag sets the board; read as move 1",
                     (unsigned)reader->numbered_ply / 2);
    line->ply = reader->numbered_ply;
    line->doubt = reader->numbered_ply = 0;
}

static arb_pgn_detail *add_move_item(arb_pgn_reader *reader, const char *text, size_t length) {
    return arb_pgn_add_item(reader, ARB_PGN_MOVE, text, length)
               ? &arb_pgn_details(reader)[reader->game.item_count - 1]
               : NULL;
}

/* In "2. c4 (2... dxc4)" the variation goes on from the move that it should replace. */
static void repeat_move(arb_pgn_reader *reader, const arb_pgn_line *parent) {
    arb_pgn_detail *detail = add_move_item(reader, "", 0);
    if (!detail)
        return;
    *detail = arb_pgn_details(reader)[parent->last_move - 1];
    detail->is_repeat = reader->has_repeats = true;
    detail->is_whites = parent->ply % 2 == 1;
}

void arb_pgn_add_move(arb_pgn_reader *reader, const char *text, size_t length,
                      const arb_pattern *pattern, bool is_null) {
    reader->move_count++;
    reader->moves_on_first_line += reader->line_number == reader->game.line_number;
    arb_pgn_line *line = arb_pgn_current_line(reader);
    if (line > reader->lines && !line->last_move && pattern && line[-1].last_move &&
        reader->numbered_ply && reader->numbered_ply == line[-1].ply)
        repeat_move(reader, line - 1);
    take_number(reader, line);
    arb_pgn_detail *detail = add_move_item(reader, text, length);
    if (!detail)
        return;
    line->ply += line->ply > 0;
    line->last_move = (uint32_t)reader->game.item_count;
    detail->doubt = line->doubt;
    detail->is_null = is_null;
    detail->is_move = pattern != NULL;
    if (pattern)
        detail->pattern = *pattern;
}

/* It has something like a square, or is the start of a move or of castling. */
static bool looks_like_move(const char *text, size_t length) {
    for (size_t i = 1; i < length; i++)
        if (isdigit((unsigned char)text[i]) &&
            (isalpha((unsigned char)text[i - 1]) || text[i - 1] & 0x80))
            return true;
    const bool has_piece =
        isupper((unsigned char)*text) && arb_letters[(unsigned char)*text].languages;
    if (length <= 4 && (has_piece || (*text >= 'a' && *text <= 'h')))
        return 1 + strspn(text + 1, "abcdefghx:-") >= length;
    return length <= 6 && strchr("Oo0", *text) && strspn(text, "Oo0-+#") >= length;
}

void arb_pgn_add_odd_word(arb_pgn_reader *reader, const char *text, size_t length) {
    const bool goes_on = reader->remark_end && reader->remark_end == reader->game.item_count &&
                         !reader->numbered_ply;
    /* Within a remark, "a" and "bad" are words. */
    if (looks_like_move(text, length) && (!goes_on || strcspn(text, "0123456789") < length)) {
        arb_pgn_add_move(reader, text, length, NULL, false);
    } else if (goes_on) {
        arb_pgn_extend_text(reader, " ", 1);
        arb_pgn_extend_text(reader, text, length);
    } else {
        arb_pgn_line *line = arb_pgn_current_line(reader);
        take_number(reader, line);
        const uint32_t offset = (uint32_t)reader->text.length;
        if (!arb_pgn_add_item(reader, ARB_PGN_COMMENT, text, length))
            return;
        line->doubt = offset + 1;
        reader->remark_end = reader->game.item_count;
        arb_pgn_warn(reader, reader->line_number, "'%.*s' is not a move; taken as a comment",
                     length < 40 ? (int)length : 40, text);
    }
}
