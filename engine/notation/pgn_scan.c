/* The outline of PGN: tokens, variations, and where one game gives way to the next. */
#include "engine/notation/pgn_reader.h"

#include <string.h>

/* Moves the cursor to the next token; false at the end of the input. */
static bool find_token(arb_pgn_reader *reader) {
    /* Most often one space, then a letter or a digit. */
    if (reader->at && reader->at[0] == ' ' && reader->at[1] >= '0' && reader->at[1] <= 'z') {
        reader->at++;
        return true;
    }
    while (!reader->at || !*(reader->at = arb_pgn_skip_blanks(reader->at))) {
        reader->after_blank_line |= reader->at && reader->at_line_start;
        if (!arb_pgn_next_line(reader))
            return false;
    }
    return true;
}

static void take_rest_of_line(arb_pgn_reader *reader, arb_pgn_kind kind, size_t skipped) {
    const size_t length = strlen(reader->at);
    arb_pgn_add_item(reader, kind, reader->at + skipped, length - skipped);
    reader->at += length;
}

static void scan_title(arb_pgn_reader *reader) {
    if (*reader->at != '#' && (reader->game.warning_count == 0 || reader->game.item_count == 0))
        arb_pgn_warn(reader, reader->line_number, "'%.60s' is no game; taken as a title",
                     reader->at);
    take_rest_of_line(reader, ARB_PGN_COMMENT, 0);
}

static void scan_parenthesis(arb_pgn_reader *reader) {
    if (strncmp(reader->at, "(=)", 3) == 0) { /* a draw offer on a scoresheet */
        arb_pgn_add_item(reader, ARB_PGN_COMMENT, reader->at, 3);
        reader->at += 3;
    } else if (*reader->at++ == '(') {
        const arb_pgn_line parent = *arb_pgn_current_line(reader);
        if (++reader->depth > ARB_PGN_MAX_DEPTH)
            arb_pgn_spoil(reader, reader->line_number, ARB_ERROR_LIMIT,
                          "variations are nested too deeply: the limit is %d", ARB_PGN_MAX_DEPTH);
        *arb_pgn_current_line(reader) = (arb_pgn_line){.ply = parent.ply - (parent.ply > 0)};
        arb_pgn_add_item(reader, ARB_PGN_BEGIN, "", 0);
    } else if (reader->depth == 0) {
        arb_pgn_spoil(reader, reader->line_number, ARB_ERROR_SYNTAX, "')' closes no variation");
    } else {
        reader->depth--;
        arb_pgn_add_item(reader, ARB_PGN_END, "", 0);
    }
}

static bool tag_opens_next_game(const arb_pgn_reader *reader) {
    if (reader->has_movetext)
        return reader->at_line_start || arb_pgn_is_tag(reader->at);
    if (!reader->has_tags)
        return reader->game.item_count > 0 || reader->is_spoilt;
    /* Blank lines do occur among one game's tags. */
    return (reader->after_blank_line || strncmp(reader->at, "[Event ", 7) == 0) &&
           arb_pgn_repeats_tag(reader);
}

/* Without tags or results, a new game shows by "1." or, in bare lists, by its opening moves. */
static bool line_opens_next_game(const arb_pgn_reader *reader) {
    if (!reader->at_line_start || reader->has_tags || reader->move_count == 0 || reader->depth > 0)
        return false;
    const char *at = reader->at;
    if (at[0] == '1' && at[1] == '.')
        return *arb_pgn_skip_blanks(at + 2) != '.';
    return !reader->has_numbers && (reader->moves_on_first_line > 2 || reader->after_blank_line) &&
           arb_pgn_plays_from_start(at);
}

/* Such as: Event "x"] */
static bool lacks_bracket(const char *line) {
    const char *bracket = strpbrk(line, "[]{;");
    return bracket && bracket > line && *bracket == ']' && bracket[-1] == '"';
}

/* False, without moving, if the token belongs to the next game. */
static bool scan_token(arb_pgn_reader *reader) {
    const char first = *reader->at;
    if ((first == '[' || first == '<') && arb_pgn_skip_markup(reader))
        return true;
    if (first == '[' ? tag_opens_next_game(reader) : line_opens_next_game(reader))
        return false;
    const bool is_line_start = reader->at_line_start;
    const bool is_between_games = !reader->has_tags && !reader->has_movetext;
    reader->at_line_start = reader->after_blank_line = false;
    if (is_between_games)
        reader->game.line_number = reader->line_number;
    if (first == '{') {
        arb_pgn_scan_comment(reader);
    } else if (first == ';' && !reader->at[strspn(reader->at, ";")]) {
        reader->at = NULL; /* a spreadsheet's empty cells */
    } else if (first == ';' || (first == '%' && is_line_start)) {
        take_rest_of_line(reader, first == ';' ? ARB_PGN_COMMENT : ARB_PGN_ESCAPE, 1);
    } else if (!reader->has_movetext &&
               (first == '[' || (is_line_start && lacks_bracket(reader->at)))) {
        arb_pgn_scan_tag(reader);
    } else if (is_between_games && (first == '#' || !arb_pgn_opens_game(reader->at))) {
        scan_title(reader);
    } else if (first == '(' || first == ')') {
        reader->has_movetext = true;
        scan_parenthesis(reader);
    } else {
        arb_pgn_scan_word(reader);
    }
    return true;
}

static void refuse_open_variation(arb_pgn_reader *reader) {
    const arb_pgn_item *item = arb_pgn_items(reader) + reader->game.item_count;
    for (int closed = 0; closed >= 0;) {
        item--;
        closed += (item->kind == ARB_PGN_END) - (item->kind == ARB_PGN_BEGIN);
    }
    arb_pgn_spoil(reader, item->line_number, ARB_ERROR_SYNTAX, "the variation has no closing ')'");
}

/* Results may be left out, but not where the game or the file leads one to expect it. */
static bool seems_cut_off(const arb_pgn_reader *reader) {
    if (reader->has_ended || (!reader->has_tags && !reader->has_movetext))
        return false;
    const bool is_last = reader->at == NULL;
    return reader->numbered_ply > 0 || arb_pgn_scanned_tag(reader, "Result", strlen("Result")) ||
           arb_pgn_scanned_tag(reader, "PlyCount", strlen("PlyCount")) ||
           (is_last && (!reader->has_movetext || (reader->has_tags && reader->last_had_result)));
}

bool arb_pgn_scan(arb_pgn_reader *reader) {
    uint64_t last_line = 0;
    while (!reader->has_ended && find_token(reader)) {
        /* Trouble between games is not the next game's. */
        if ((reader->is_spoilt && !reader->has_tags && !reader->has_movetext) ||
            !scan_token(reader))
            break;
        last_line = reader->line_number;
    }
    /* If the input failed, the problem says so already. */
    if (seems_cut_off(reader) &&
        !(reader->is_spoilt && reader->problems->error.code == ARB_ERROR_INPUT))
        arb_pgn_warn(reader, last_line, "the game ends without a result, so it may be cut off");
    if (reader->depth > 0 && !reader->is_spoilt)
        refuse_open_variation(reader);
    if (reader->remark_end && !reader->has_tags && reader->move_count == 0)
        arb_pgn_spoil(reader, reader->game.line_number, ARB_ERROR_SYNTAX,
                      "the game has no tag and no move");
    return reader->has_tags || reader->has_movetext || reader->is_spoilt ||
           reader->game.item_count > 0 || reader->game.warning_count > 0;
}
