/* Tag pairs, and the markup of forums, which looks like them. */
#include "engine/notation/pgn_reader.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* Word processors curl the quotes. */
static size_t quote_length(const char *text) {
    if (*text == '"')
        return 1;
    return strncmp(text, "“", 3) == 0 || strncmp(text, "”", 3) == 0 || strncmp(text, "„", 3) == 0
               ? 3
               : 0;
}

static const char *name_of(const char *tag, size_t *length) {
    const char *name = arb_pgn_skip_blanks(tag + 1);
    *length = 0;
    while ((unsigned char)name[*length] > ' ' && !strchr("\"[]", name[*length]) &&
           strncmp(name + *length, "\xC2\xA0", 2) != 0 && !quote_length(name + *length))
        ++*length;
    return name;
}

bool arb_pgn_is_tag(const char *text) {
    if (*text != '[')
        return false;
    size_t length;
    const char *name = name_of(text, &length);
    return isalpha((unsigned char)*name) && quote_length(arb_pgn_skip_blanks(name + length));
}

bool arb_pgn_repeats_tag(const arb_pgn_reader *reader) {
    size_t length;
    const char *name = name_of(reader->at, &length);
    return arb_pgn_scanned_tag(reader, name, length) != NULL;
}

static bool is_escape(const char *text) {
    return text[0] == '\\' && (text[1] == '"' || text[1] == '\\');
}

/* The quote before the closing bracket: people leave those inside a value unescaped. */
static const char *closing_quote(const char *value, bool has_escapes) {
    for (const char *at = value; *at; at += has_escapes && is_escape(at) ? 2 : 1)
        if (quote_length(at) && *arb_pgn_skip_blanks(at + quote_length(at)) == ']')
            return at;
    return NULL;
}

static void add_tag(arb_pgn_reader *reader, const char *name, size_t name_length, const char *value,
                    const char *end) {
    const size_t index = reader->game.tag_count;
    if (index == ARB_PGN_MAX_TAGS || name_length > ARB_PGN_MAX_TOKEN) {
        arb_pgn_spoil(reader, reader->line_number, ARB_ERROR_LIMIT,
                      "too many tags, or too long a name: the limits are %d and %d bytes",
                      ARB_PGN_MAX_TAGS, ARB_PGN_MAX_TOKEN);
        return;
    }
    reader->tag_offsets[index].name = arb_pgn_add_text(reader, name, name_length);
    reader->tag_offsets[index].value = arb_pgn_add_text(reader, "", 0);
    for (const char *at = value; at < end; at++)
        if (at + 1 < end && is_escape(at)) {
            arb_pgn_extend_text(reader, value, (size_t)(at - value));
            value = ++at;
        }
    arb_pgn_extend_text(reader, value, (size_t)(end - value));
    reader->tags[index].line_number = reader->line_number;
    reader->game.tag_count += !reader->is_spoilt;
}

/* The standard lets a tag run over several lines. */
static void join_lines_of_tag(arb_pgn_reader *reader) {
    enum { MOST_LINES = 4 };
    arb_pgn_look_ahead(reader);
    int lines = 0;
    const char *line, *bracket = NULL;
    while (!bracket && lines++ < MOST_LINES &&
           arb_input_next(reader->input, &line, NULL) == ARB_INPUT_LINE)
        bracket = strpbrk(line, "[]");
    const bool closes = bracket && *bracket == ']' &&
                        (bracket == line || strchr("\" \t", bracket[-1])) &&
                        strcspn(line, "{") > (size_t)(bracket - line);
    arb_input_rewind(reader->input);
    while (closes && lines-- > 0)
        arb_pgn_join_line(reader);
}

static bool mentions(const char *text, const char *end, const char *word) {
    for (; text < end; text++)
        if (strncasecmp(text, word, strlen(word)) == 0)
            return true;
    return false;
}

/* The moves are beyond doubt without it, unless it would have set the board or the rules. */
static void skip_broken_tag(arb_pgn_reader *reader) {
    const char *const tag = reader->at, *end = tag + strcspn(tag, "]");
    const char *first_quote = strchr(tag, '"'), *last_quote = strrchr(tag, '"');
    end = *end ? end + 1 : last_quote != first_quote ? last_quote + 1 : end;
    const int length = end - tag < 60 ? (int)(end - tag) : 60;
    const char *name_end = tag + strcspn(tag, "\"]");
    if (mentions(tag, name_end, "FEN") || mentions(tag, name_end, "Variant") ||
        memchr(tag + 1, '[', (size_t)(end - tag - 1)))
        arb_pgn_spoil(reader, reader->line_number, ARB_ERROR_SYNTAX,
                      "'%.*s' is not a tag; write [Name \"value\"]", length, tag);
    else
        arb_pgn_warn(reader, reader->line_number,
                     "'%.*s' is not a tag, and is skipped; write [Name \"value\"]", length, tag);
    reader->at = end;
}

void arb_pgn_scan_tag(arb_pgn_reader *reader) {
    reader->has_tags = true;
    if (!strchr(reader->at, ']'))
        join_lines_of_tag(reader);
    if (!*reader->at)
        return; /* there was no memory for the line */
    size_t name_length;
    const char *name = name_of(reader->at, &name_length);
    const char *value = arb_pgn_skip_blanks(name + name_length), *end;
    if (quote_length(value)) {
        value += quote_length(value);
        end = closing_quote(value, true);
        end = end ? end : closing_quote(value, false); /* "C:\games\" */
    } else {
        end = value + strcspn(value, "\"[]");
        end = *end == ']' ? end : NULL;
    }
    if (*reader->at == '[' && end && name_length > 0) {
        add_tag(reader, name, name_length, value, end);
        reader->at = strchr(end, ']') + 1;
    } else if (reader->is_spoilt || reader->game.warning_count == ARB_PGN_MAX_PROBLEMS) {
        arb_pgn_spoil(reader, reader->line_number, ARB_ERROR_SYNTAX, "too many broken tags");
        reader->at = NULL;
    } else {
        skip_broken_tag(reader);
    }
}

/* [pgn], [/pgn], [pgn height=400] and [%clk 0:01] are no tags, since they have no value. */
static bool is_bracket_markup(const char *text) {
    size_t length;
    const char *name = name_of(text, &length), *rest = arb_pgn_skip_blanks(name + length);
    if (length == 0 || quote_length(rest))
        return false;
    return strchr("/%#", *name) ||
           (isalpha((unsigned char)*name) && (*rest == ']' || rest[strcspn(rest, " =]:")] == '='));
}

bool arb_pgn_skip_markup(arb_pgn_reader *reader) {
    const char *const text = reader->at;
    if (*text == '[' && !is_bracket_markup(text))
        return false;
    const size_t length = 1 + strcspn(text + 1, *text == '[' ? "[]" : "<>{}()");
    if (text[length] != (*text == '[' ? ']' : '>'))
        return false;
    arb_pgn_warn(reader, reader->line_number, "'%.*s' is markup, not PGN, and is skipped",
                 length < 60 ? (int)length + 1 : 60, text);
    reader->has_ended = reader->has_movetext && (strncasecmp(text + 1, "/pgn", 4) == 0 ||
                                                 strncasecmp(text + 1, "/code", 5) == 0);
    reader->at += length + 1;
    return true;
}
