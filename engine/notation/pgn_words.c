/* The words of movetext: moves, their numbers, glyphs and results. */
#include "engine/notation/pgn_reader.h"

#include <arbiter/position.h>

#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct {
    const char *text;
    size_t length;
} Word;

typedef struct {
    const char *text;
    uint8_t value;
} Meaning;

/* The first of each value is how it is written. */
static const Meaning results[] = {
    {"*", ARB_RESULT_UNKNOWN},        {"1-0", ARB_RESULT_WHITE_WINS},
    {"0-1", ARB_RESULT_BLACK_WINS},   {"1/2-1/2", ARB_RESULT_DRAW},
    {"1–0", ARB_RESULT_WHITE_WINS},   {"1:0", ARB_RESULT_WHITE_WINS},
    {"0–1", ARB_RESULT_BLACK_WINS},   {"0:1", ARB_RESULT_BLACK_WINS},
    {"1/2–1/2", ARB_RESULT_DRAW},     {"½-½", ARB_RESULT_DRAW},
    {"½–½", ARB_RESULT_DRAW},         {"½:½", ARB_RESULT_DRAW},
    {"1/2", ARB_RESULT_DRAW},         {"0.5-0.5", ARB_RESULT_DRAW},
    {"1 - 0", ARB_RESULT_WHITE_WINS}, {"0 - 1", ARB_RESULT_BLACK_WINS},
    {"1/2 - 1/2", ARB_RESULT_DRAW},   {"½ - ½", ARB_RESULT_DRAW},
};

/* A value of 0 adds nothing that the move does not say. */
static const Meaning glyphs[] = {
    {"!", 1},   {"?", 2},    {"!!", 3},  {"??", 4},   {"!?", 5},    {"?!", 6},    {"□", 7},
    {"=", 10},  {"∞", 13},   {"+=", 14}, {"+/=", 14}, {"⩲", 14},    {"=+", 15},   {"=/+", 15},
    {"⩱", 15},  {"+/-", 16}, {"±", 16},  {"-/+", 17}, {"∓", 17},    {"+-", 18},   {"+−", 18},
    {"-+", 19}, {"−+", 19},  {"N", 146}, {"e.p.", 0}, {"e.p.+", 0}, {"e.p.#", 0}, {"e.p", 0},
    {"ep", 0},  {"+", 0},    {"++", 0},  {"#", 0},    {"mate", 0},  {"mat", 0},   {"matt", 0},
};

static const Meaning null_moves[] = {{"--", 0}, {"Z0", 0}, {"0000", 0}, {"@@@@", 0}};

static const Meaning *look_up(const Meaning *table, size_t count, Word word) {
    for (size_t i = 0; i < count; i++)
        if (*table[i].text == *word.text && strncmp(table[i].text, word.text, word.length) == 0 &&
            !table[i].text[word.length])
            return &table[i];
    return NULL;
}

const char *arb_result_text(arb_result result) {
    return results[result].text;
}

bool arb_result_read(const char *text, arb_result *result) {
    const Meaning *meaning = look_up(results, COUNT_OF(results), (Word){text, strlen(text)});
    if (meaning)
        *result = (arb_result)meaning->value;
    return meaning != NULL;
}

/* Also commas between moves, and the no-break and zero-width spaces of text from web pages. */
static size_t blank_length(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return bytes[0] == ' ' || bytes[0] == '\t' || bytes[0] == ',';
    if (bytes[0] == 0xC2)
        return bytes[1] == 0xA0 ? 2 : 0;
    return bytes[0] == 0xE2 && bytes[1] == 0x80 && (bytes[2] <= 0x8B || bytes[2] == 0xAF) ? 3 : 0;
}

const char *arb_pgn_skip_blanks(const char *text) {
    for (size_t length; (length = blank_length(text)) > 0;)
        text += length;
    return text;
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

enum { STOP = 1, MAYBE_BLANK };

static const uint8_t classes[256] = {
    ['\0'] = STOP, [' '] = STOP,         ['\t'] = STOP,       [','] = STOP, ['{'] = STOP,
    ['('] = STOP,  [')'] = STOP,         ['['] = STOP,        [';'] = STOP, ['$'] = STOP,
    ['*'] = STOP,  [0xC2] = MAYBE_BLANK, [0xE2] = MAYBE_BLANK};

static inline bool ends_word(const char *text) {
    const unsigned class = classes[(unsigned char)*text];
    return class == STOP || (class == MAYBE_BLANK && blank_length(text));
}

static inline Word word_at(const char *text) {
    size_t length = 1;
    while (!ends_word(text + length))
        length++;
    /* e8(Q) is a promotion, not a variation. */
    const char *end = text + length;
    if (end[0] == '(' && end[1] >= 'A' && end[1] <= 'Z' && end[2] == ')')
        for (length += 3; !ends_word(text + length);)
            length++;
    return (Word){text, length};
}

/* The length of "12.", "12...", "…" or a bare "12"; 0 for anything else. */
static inline size_t number_length(const char *text) {
    if (*text == '0' || (*text >= 'A' && *text <= 'z'))
        return 0;
    const char *at = text;
    while (is_digit(*at))
        at++;
    const char *const dots = at;
    while (*at == '.' || (*at == *"…" && strncmp(at, "…", 3) == 0))
        at += *at == '.' ? 1 : 3;
    return at > dots || ends_word(at) ? (size_t)(at - text) : 0;
}

static void add_nag(arb_pgn_reader *reader, uint8_t nag) {
    arb_pgn_item *item = arb_pgn_add_item(reader, ARB_PGN_NAG, "", 0);
    if (item)
        item->nag = nag;
}

static bool scan_numeric_glyph(arb_pgn_reader *reader, Word word) {
    if (*word.text != '$' || word.length < 2 || word.length > 4 ||
        strspn(word.text + 1, "0123456789") != word.length - 1)
        return false;
    const long nag = strtol(word.text + 1, NULL, 10);
    if (nag <= UINT8_MAX)
        add_nag(reader, (uint8_t)nag);
    return nag <= UINT8_MAX;
}

/* `pattern` is NULL for a null move and for a word that is no move at all. */
static void add_move(arb_pgn_reader *reader, Word word, const arb_pattern *pattern) {
    reader->move_count++;
    reader->moves_on_first_line += reader->line_number == reader->game.line_number;
    if (!arb_pgn_add_item(reader, ARB_PGN_MOVE, word.text, word.length))
        return;
    arb_pgn_detail *detail = &arb_pgn_details(reader)[reader->game.item_count - 1];
    detail->is_move = pattern != NULL;
    if (pattern)
        detail->pattern = *pattern;
    else
        detail->is_null = look_up(null_moves, COUNT_OF(null_moves), word) != NULL;
}

static size_t unmarked_length(Word word) {
    size_t length = 0;
    while (length < word.length && word.text[length] != '!' && word.text[length] != '?')
        length++;
    return length;
}

/* Splits "Nf3!?", "Nf3±" and "Nf3!+-" into the move and what follows it. */
static bool scan_move(arb_pgn_reader *reader, Word word) {
    enum { LONGEST_MOVE = 24 };
    size_t length = word.length < LONGEST_MOVE ? word.length : LONGEST_MOVE;
    const char last = word.text[length - 1];
    if (last < '1' || last > '8')
        length = unmarked_length((Word){word.text, length});
    const size_t whole = length;
    arb_pattern pattern;
    const Meaning *glyph = NULL;
    while ((length < whole && !glyph) || !arb_pattern_parse(word.text, length, &pattern)) {
        if (length-- <= 2)
            return false;
        glyph = look_up(glyphs, COUNT_OF(glyphs), (Word){word.text + length, whole - length});
    }
    add_move(reader, (Word){word.text, length}, &pattern);
    if (glyph && glyph->value)
        add_nag(reader, glyph->value);
    reader->at = word.text + whole;
    return true;
}

static bool scan_glyph(arb_pgn_reader *reader, Word word) {
    const size_t marks = strspn(word.text, "!?");
    if (marks > 0)
        word.length = marks < 2 ? marks : 2;
    const Meaning *glyph = look_up(glyphs, COUNT_OF(glyphs), word);
    if (!glyph)
        return scan_numeric_glyph(reader, word);
    const char next = *arb_pgn_skip_blanks(word.text + word.length);
    if (*word.text == 'N' && ((next >= 'a' && next <= 'h') || next == 'x'))
        return false; /* "N f3" is more likely a knight's move than a novelty and a pawn's */
    if (glyph->value)
        add_nag(reader, glyph->value);
    reader->at = word.text + word.length;
    return true;
}

static bool scan_result(arb_pgn_reader *reader, Word word) {
    const Meaning *result = look_up(results, COUNT_OF(results), word);
    if (!result)
        return false;
    /* Within a variation it tells how a quoted game ended. Where no tag will mark the next game,
     * one that ends its line must end this game. */
    if (reader->depth > 0 && (reader->has_tags || *arb_pgn_skip_blanks(reader->at))) {
        arb_pgn_add_item(reader, ARB_PGN_COMMENT, word.text, word.length);
        return true;
    }
    reader->game.result = (arb_result)result->value;
    reader->game.result_line_number = reader->line_number;
    reader->has_ended = true;
    return true;
}

/* Results that would otherwise pass for something else: "1 - 0" for a move number, and the "0-0" of
 * a double forfeit for castling. */
static bool scan_odd_result(arb_pgn_reader *reader) {
    const char *const text = reader->at;
    if (*text != '0' && *text != '1' && *text != *"½")
        return false;
    const Word first = word_at(text);
    const char *const after = text + first.length;
    if (after[0] == ' ' && after[1] == '-' && after[2] == ' ' && after[3]) {
        const Word whole = {text, first.length + 3 + word_at(after + 3).length};
        reader->at += whole.length;
        if (scan_result(reader, whole))
            return true;
        reader->at = text;
    }
    if (*text != '0' || strncmp(text, "0-0", 3) != 0 || *arb_pgn_skip_blanks(text + 3))
        return false;
    const char *tagged = arb_pgn_scanned_tag(reader, "Result", strlen("Result"));
    reader->has_ended = tagged && strcmp(tagged, "0-0") == 0;
    reader->at += reader->has_ended ? 3 : 0;
    return reader->has_ended;
}

void arb_pgn_scan_word(arb_pgn_reader *reader) {
    reader->has_movetext = true;
    if (scan_odd_result(reader))
        return;
    const size_t number = number_length(reader->at);
    const Word word = number ? (Word){reader->at, number} : word_at(reader->at);
    reader->at += word.length;
    reader->has_numbers |= number > 0;
    if (word.length > ARB_PGN_MAX_TOKEN)
        arb_pgn_spoil(reader, reader->line_number, ARB_ERROR_LIMIT,
                      "'%.20s...' is too long for a move: the limit is %d bytes", word.text,
                      ARB_PGN_MAX_TOKEN);
    else if (!number && !scan_move(reader, word) && !scan_result(reader, word) &&
             !scan_glyph(reader, word))
        add_move(reader, word, NULL);
}

/* The next word that is not a move number; its length is 0 at the end of the line. */
static Word next_word(const char **at) {
    for (size_t number = 1; number > 0; *at += number)
        number = number_length(*at = arb_pgn_skip_blanks(*at));
    const Word word = **at ? word_at(*at) : (Word){*at, 0};
    *at += word.length;
    return word;
}

/* Prose has words such as "de" that could pass for a pawn's capture. */
static bool is_plain_move(Word word) {
    arb_pattern pattern;
    return arb_pattern_parse(word.text, word.length, &pattern) &&
           (pattern.to_rank != ARB_ANY || pattern.castling != ARB_ANY);
}

bool arb_pgn_opens_game(const char *line) {
    line = arb_pgn_skip_blanks(line);
    const size_t number = number_length(line);
    if (*line == '[' || (number > 1 && line[number - 1] == '.' && !is_digit(line[number])))
        return true;
    Word word = next_word(&line);
    if (is_plain_move(word))
        return true;
    int moves = 0;
    for (; word.length > 0 && moves < 2; word = next_word(&line))
        moves += is_plain_move(word);
    return moves == 2;
}

bool arb_pgn_plays_from_start(const char *line) {
    enum { ENOUGH = 4 };
    const arb_position start = arb_start_position();
    arb_state state;
    arb_load_valid(&state, arb_bitboard(), &start);
    for (int ply = 0; ply < ENOUGH; ply++) {
        const Word word = next_word(&line);
        arb_pattern pattern;
        if (!arb_pattern_parse(word.text, word.length, &pattern))
            return ply > 0;
        const unsigned languages = pattern.languages | 1u << ARB_FIGURINES;
        arb_move found[2];
        if (arb_pattern_match(&state, &pattern, (arb_language)__builtin_ctz(languages), found) != 1)
            return false;
        arb_play(&state, found[0], &state);
    }
    return true;
}
