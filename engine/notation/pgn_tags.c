/* Tag pairs, and the start position that they give. */
#include "engine/notation/pgn_reader.h"

#include <arbiter/position.h>

#include <ctype.h>
#include <string.h>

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

void arb_pgn_scan_tag(arb_pgn_reader *reader) {
    reader->has_tags = true;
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
    } else if (reader->is_spoilt) {
        reader->at = NULL;
    } else {
        arb_pgn_spoil(reader, reader->line_number, ARB_ERROR_SYNTAX,
                      "'%.60s' is not a tag; write [Name \"value\"]", reader->at);
        reader->at += strcspn(reader->at, "]");
        reader->at += *reader->at == ']';
    }
}

/* Compares letters and digits only: "Chess 960" is "chess960". */
static bool spells(const char *text, const char *word) {
    for (; *text; text++)
        if (!strchr(" -_/?", *text) && tolower((unsigned char)*text) != *word++)
            return false;
    return !*word;
}

static bool read_variant(const char *name, arb_variant *variant) {
    static const char *const standard[] = {"",        "standard",  "chess",    "normal",
                                           "classic", "classical", "orthodox", "fromposition"};
    static const char *const shuffled[] = {
        "chess960", "960",    "fischerandom", "fischerrandom",  "fischerrandomchess",
        "frc",      "wildfr", "freestyle",    "freestylechess", "dfrc"};
    for (size_t i = 0; i < sizeof shuffled / sizeof *shuffled; i++)
        if (spells(name, shuffled[i])) {
            *variant = ARB_CHESS960;
            return true;
        }
    for (size_t i = 0; i < sizeof standard / sizeof *standard; i++)
        if (spells(name, standard[i]))
            return true;
    return false;
}

void arb_pgn_set_up(arb_pgn_reader *reader) {
    arb_pgn_game *game = &reader->game;
    const arb_pgn_tag *named = arb_pgn_find_tag(game, "Variant");
    const arb_pgn_tag *fen = arb_pgn_find_tag(game, "FEN");
    const arb_pgn_tag *set_up = arb_pgn_find_tag(game, "SetUp");
    arb_variant variant = reader->options.chess960 && !named ? ARB_CHESS960 : ARB_INFER_CHESS960;
    arb_position start;
    arb_error error;
    if (named && !read_variant(named->value, &variant)) {
        arb_pgn_spoil(reader, named->line_number, ARB_ERROR_VARIANT,
                      "the variant '%.40s' is not supported; only standard chess and Chess960 are",
                      named->value);
    } else if (!fen || !*fen->value) {
        if (set_up && strcmp(set_up->value, "1") == 0)
            arb_pgn_spoil(reader, set_up->line_number, ARB_ERROR_SYNTAX,
                          "SetUp is \"1\", but there is no FEN tag");
        game->start.chess960 = variant == ARB_CHESS960;
    } else if (arb_fen_read(fen->value, variant, &start, NULL, &error)) {
        game->start = start;
        game->inferred_chess960 = variant == ARB_INFER_CHESS960 && start.chess960 &&
                                  !arb_fen_read(fen->value, ARB_STANDARD, &start, NULL, NULL);
    } else {
        arb_pgn_spoil(reader, fen->line_number, error.code, "FEN tag: %s", error.message);
    }
    game->end = game->start;
}
