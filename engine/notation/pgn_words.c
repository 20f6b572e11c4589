/* The words of movetext: moves, their numbers, glyphs and results. */
#include "engine/notation/pgn_reader.h"

#include <arbiter/position.h>

#include <ctype.h>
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
    {"⨀", 22},  {"○", 26},   {"⟳", 32},  {"↑", 36},   {"→", 40},    {"=/∞", 44},  {"⇆", 132},
    {"⇄", 132}, {"⊕", 138},  {"∆", 140}, {"⌓", 142},  {"TN", 146},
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

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

enum { STOP = 1, MAYBE_BLANK };

static const uint8_t classes[256] = {
    ['\0'] = STOP, [' '] = STOP, ['\t'] = STOP, [','] = STOP,         ['{'] = STOP,
    ['('] = STOP,  [')'] = STOP, ['['] = STOP,  [';'] = STOP,         ['$'] = STOP,
    ['*'] = STOP,  ['}'] = STOP, ['<'] = STOP,  [0xC2] = MAYBE_BLANK, [0xE2] = MAYBE_BLANK};

static inline bool ends_word(const char *text) {
    const unsigned class = classes[(unsigned char)*text];
    return class == STOP || (class == MAYBE_BLANK && arb_pgn_skip_blanks(text) > text);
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
    return at > dots || (ends_word(at) && at - text <= 3) ? (size_t)(at - text) : 0;
}

/* More than one dot means Black's move, also in "3. … a6". */
static void note_number(arb_pgn_reader *reader, Word word) {
    uint32_t number = 0;
    size_t digits = 0;
    for (; is_digit(word.text[digits]); digits++)
        number = number * 10 + (uint32_t)(word.text[digits] - '0');
    if (digits > 0 && digits < word.length)
        reader->numbered_ply = 2 * number;
    reader->numbered_ply |= reader->numbered_ply && word.length > digits + 1;
    reader->has_numbers = true;
}

/* Whether no more of the game follows the next `length` bytes, comments aside. */
static bool ends_game(arb_pgn_reader *reader, size_t length) {
    const char *next = arb_pgn_skip_blanks(reader->at + length);
    if (*next == '{' && strchr(next, '}'))
        next = arb_pgn_skip_blanks(strchr(next, '}') + 1);
    if (*next || reader->depth > 0)
        return false;
    arb_pgn_look_ahead(reader);
    const bool is_end = arb_input_next(reader->input, &next, NULL) != ARB_INPUT_LINE ||
                        strchr("[", *arb_pgn_skip_blanks(next));
    arb_input_rewind(reader->input);
    return is_end;
}

static void add_nag(arb_pgn_reader *reader, uint8_t nag) {
    arb_pgn_item *item = arb_pgn_add_item(reader, ARB_PGN_NAG, "", 0);
    if (item)
        item->nag = nag;
}

static bool scan_numeric_glyph(arb_pgn_reader *reader, Word word) {
    if (*word.text != '$' || !is_digit(word.text[1]))
        return false;
    char *end;
    const long nag = strtol(word.text + 1, &end, 10);
    if (nag <= UINT8_MAX) {
        add_nag(reader, (uint8_t)nag);
        reader->at = end;
    }
    return nag <= UINT8_MAX;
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
    arb_pgn_add_move(reader, word.text, length, &pattern, false);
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
    /* "N f3" and "3. N" are more likely a knight's move than a novelty, and a lone "+/-" is a
     * forfeit. */
    const char next = *arb_pgn_skip_blanks(word.text + word.length);
    if (*word.text == 'N' && (reader->numbered_ply || (next >= 'a' && next <= 'h') || next == 'x'))
        return false;
    if (reader->move_count == 0 && strchr("+-", *word.text) && word.length > 1)
        return false;
    if (glyph->value)
        add_nag(reader, glyph->value);
    reader->at = word.text + word.length;
    return true;
}

static bool scan_result(arb_pgn_reader *reader, Word word) {
    const Meaning *result = look_up(results, COUNT_OF(results), word);
    if (!result)
        return false;
    reader->at = word.text + word.length + strspn(word.text + word.length, ".");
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

/* "1 - 0" would otherwise pass for a move number. */
static bool scan_spaced_result(arb_pgn_reader *reader) {
    const char *const text = reader->at;
    if (*text != '0' && *text != '1' && *text != *"½")
        return false;
    const size_t first = word_at(text).length;
    const char *const after = text + first;
    return after[0] == ' ' && after[1] == '-' && after[2] == ' ' && after[3] &&
           scan_result(reader, (Word){text, first + 3 + word_at(after + 3).length});
}

/* What the last word of a game means depends on its being the last. A forfeit, which repeats the
 * Result tag, would pass for a glyph ("+/-") or for castling ("0-0"). A lone "N" was cut off. */
static bool scan_last_word(arb_pgn_reader *reader) {
    const char first = *reader->at;
    if (first != '+' && first != '-' && first != '0' &&
        (first != 'N' || !ends_word(reader->at + 1)))
        return false;
    const Word word = word_at(reader->at);
    const char *tagged = arb_pgn_scanned_tag(reader, "Result", strlen("Result"));
    const bool is_forfeit = tagged && look_up(&(Meaning){tagged, 0}, 1, word) &&
                            !look_up(results, COUNT_OF(results), word);
    if ((!is_forfeit && first != 'N') || !ends_game(reader, word.length) || !*reader->at)
        return false;
    if (!is_forfeit)
        arb_pgn_add_move(reader, "N", 1, NULL, false);
    reader->has_ended = is_forfeit;
    reader->at += word.length;
    return true;
}

static bool scan_known_word(arb_pgn_reader *reader, Word word) {
    return scan_move(reader, word) || scan_result(reader, word) || scan_glyph(reader, word);
}

/* A full stop ends a token, and so does a sign that no move has, as in "Nf3↔". */
static bool scan_start_of_word(arb_pgn_reader *reader, Word word) {
    const char *stop = memchr(word.text, '.', word.length);
    if (stop && stop > word.text &&
        scan_known_word(reader, (Word){word.text, (size_t)(stop - word.text)}))
        return true;
    size_t length = word.length;
    while (length > 0 && !isalnum((unsigned char)word.text[length - 1]))
        length--;
    return length > 0 && length < word.length && !strchr("-=:", word.text[length]) &&
           !islower((unsigned char)word.text[length - 1]) &&
           scan_move(reader, (Word){word.text, length});
}

void arb_pgn_scan_word(arb_pgn_reader *reader) {
    reader->has_movetext = true;
    if (scan_spaced_result(reader) || scan_last_word(reader) || !*reader->at)
        return;
    const size_t number = number_length(reader->at);
    const Word word = number ? (Word){reader->at, number} : word_at(reader->at);
    reader->at += word.length;
    if (word.length > ARB_PGN_MAX_TOKEN)
        arb_pgn_spoil(reader, reader->line_number, ARB_ERROR_LIMIT,
                      "'%.20s...' is too long for a move: the limit is %d bytes", word.text,
                      ARB_PGN_MAX_TOKEN);
    else if (number)
        note_number(reader, word);
    else if (scan_known_word(reader, word) || scan_start_of_word(reader, word))
        return;
    else if (look_up(null_moves, COUNT_OF(null_moves), word))
        arb_pgn_add_move(reader, word.text, word.length, NULL, true);
    else
        arb_pgn_add_odd_word(reader, word.text, word.length);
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
