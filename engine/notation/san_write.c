#include "engine/notation/pattern.h"

static char *put(char *out, const char *word) {
    while (*word)
        *out++ = *word++;
    return out;
}

enum { SHOW_FILE = 1, SHOW_RANK = 2, SHOW_BOTH = SHOW_FILE | SHOW_RANK };

static char *put_square(char *out, arb_square square, unsigned parts) {
    if (parts & SHOW_FILE)
        *out++ = (char)('a' + arb_file_of(square));
    if (parts & SHOW_RANK)
        *out++ = (char)('1' + arb_rank_of(square));
    return out;
}

/* PGN 8.2.3.4: the file if that is enough, else the rank, else both. Only legal moves are rivals,
 * so a pinned twin needs nothing. */
static unsigned disambiguation(const arb_state *state, arb_move move, arb_piece_type type) {
    const arb_square from = arb_move_from(move);
    arb_move_list legal;
    arb_moves_to(state, type, arb_move_to(move), &legal);
    bool has_rival = false, shares_file = false, shares_rank = false;
    for (size_t i = 0; i < legal.count; i++) {
        const arb_square other = arb_move_from(legal.moves[i]);
        if (other == from)
            continue;
        has_rival = true;
        shares_file |= arb_file_of(other) == arb_file_of(from);
        shares_rank |= arb_rank_of(other) == arb_rank_of(from);
    }
    if (!shares_file)
        return has_rival ? SHOW_FILE : 0;
    return shares_rank ? SHOW_BOTH : SHOW_RANK;
}

static char *put_move(char *out, const arb_state *state, arb_move move, arb_language language,
                      bool is_long) {
    const arb_square from = arb_move_from(move), to = arb_move_to(move);
    if (arb_kind_of(move) == ARB_CASTLING)
        return put(out, to > from ? "O-O" : "O-O-O");
    const arb_piece_type type = arb_type_of(arb_piece_on(state, from));
    const bool captures = arb_piece_on(state, to) || arb_kind_of(move) == ARB_EN_PASSANT;
    out = put(out, arb_piece_symbol(language, type));
    if (is_long)
        out = put_square(out, from, SHOW_BOTH);
    else if (type == ARB_PAWN)
        out = put_square(out, from, captures ? SHOW_FILE : 0);
    else if (type != ARB_KING)
        out = put_square(out, from, disambiguation(state, move, type));
    if (captures || is_long)
        *out++ = captures ? 'x' : '-';
    out = put_square(out, to, SHOW_BOTH);
    if (arb_promotion_of(move))
        out = put(put(out, "="), arb_piece_symbol(language, arb_promotion_of(move)));
    return out;
}

static void end_with_check_mark(char *out, const arb_state *state, arb_move move) {
    arb_state next;
    arb_play(state, move, &next);
    if (arb_in_check(&next))
        *out++ = arb_count(&next, 1) ? '+' : '#';
    *out = '\0';
}

char *arb_san_write(const arb_state *state, arb_move move, arb_language language,
                    char text[ARB_SAN_SIZE]) {
    end_with_check_mark(put_move(text, state, move, language, false), state, move);
    return text;
}

char *arb_lan_write(const arb_state *state, arb_move move, arb_language language,
                    char text[ARB_SAN_SIZE]) {
    end_with_check_mark(put_move(text, state, move, language, true), state, move);
    return text;
}
