/* Comments in braces, which may have been left open or have braces inside. */
#include "engine/notation/pgn_reader.h"

#include <string.h>

/* A comment may quote a tag. If it was left open instead, no closing brace comes before the next
 * opening one. */
static bool comment_closes_ahead(arb_pgn_reader *reader) {
    const char *brace = strpbrk(reader->at, "{}");
    for (const char *line; !brace && arb_input_next(reader->input, &line, NULL) == ARB_INPUT_LINE;)
        brace = strpbrk(line, "{}");
    return brace && *brace == '}';
}

/* Whether the next line is a tag that shows the comment to have been left open. */
static bool comment_runs_into_game(arb_pgn_reader *reader, bool *is_known_to_close) {
    if (*is_known_to_close)
        return false;
    arb_input_mark(reader->input);
    const bool is_tag = arb_input_next(reader->input, &reader->at, NULL) == ARB_INPUT_LINE &&
                        arb_pgn_is_tag(reader->at);
    *is_known_to_close = is_tag && comment_closes_ahead(reader);
    arb_input_rewind(reader->input);
    reader->at = NULL;
    return is_tag && !*is_known_to_close;
}

/* Whether a '}' soon after the cursor would close nothing, if the text is read by the standard. */
static bool has_spare_brace_ahead(arb_pgn_reader *reader) {
    enum { MOST_BYTES = 4096 };
    arb_pgn_look_ahead(reader);
    bool is_in_comment = false, is_spare = false;
    const char *at = reader->at;
    for (int left = MOST_BYTES; left > 0 && !is_spare; left--) {
        if (*at == ';' && !is_in_comment)
            at += strlen(at);
        is_spare = *at == '}' && !is_in_comment;
        is_in_comment = *at == '{' || (is_in_comment && *at != '}');
        if (!*at++ && (arb_input_next(reader->input, &at, NULL) != ARB_INPUT_LINE || *at == '%' ||
                       arb_pgn_is_tag(at)))
            break;
    }
    arb_input_rewind(reader->input);
    return is_spare;
}

/* The standard ends a comment at its first '}', so inner braces could not be written back. */
static void warn_of_braces(arb_pgn_reader *reader, uint64_t line_number, uint32_t text,
                           bool nests) {
    arb_pgn_warn(reader, line_number, "the comment has a '{' inside; %s",
                 nests ? "read up to the matching '}', with the inner braces as parentheses"
                       : "read up to the first '}', as the standard has it");
    for (char *at = reader->text.data + text; nests && (at = strpbrk(at, "{}"));)
        *at = *at == '{' ? '(' : ')';
}

void arb_pgn_scan_comment(arb_pgn_reader *reader) {
    const uint64_t first_line = reader->line_number;
    const uint32_t text = (uint32_t)reader->text.length;
    arb_pgn_add_item(reader, ARB_PGN_COMMENT, "", 0);
    reader->at++;
    size_t opened = 0, closed = 0;
    for (bool is_known_to_close = false;;) {
        const size_t length = strcspn(reader->at, "{}");
        const char brace = reader->at[length];
        arb_pgn_extend_text(reader, reader->at, length);
        reader->at += length + (brace != '\0');
        if (brace == '}' && (closed == opened || !has_spare_brace_ahead(reader)))
            break;
        if (!brace &&
            (comment_runs_into_game(reader, &is_known_to_close) || !arb_pgn_next_line(reader))) {
            arb_pgn_spoil(reader, first_line, ARB_ERROR_SYNTAX, "the comment has no closing '}'");
            reader->has_ended = true;
            return;
        }
        opened += brace == '{';
        closed += brace == '}';
        arb_pgn_extend_text(reader, brace ? &brace : "\n", 1);
    }
    reader->at_line_start = false;
    if (opened > 0 && !reader->is_spoilt)
        warn_of_braces(reader, first_line, text, closed > 0);
}
