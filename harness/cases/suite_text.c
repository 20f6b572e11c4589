#include "harness/cases/suite_text.h"

#include "harness/support/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void suite_make_plain(const char *line, Text *plain) {
    static const char *const replacements[][2] = {
        {"\u00A0", " "}, {"\u202F", " "}, {"\u2009", " "}, {"\u200B", ""}, {"“", "\""}, {"”", "\""},
        {"„", "\""},     {"’", "'"},      {"–", "-"},      {"—", "-"},     {"−", "-"}};
    text_clear(plain);
    const char *copied = line;
    for (const char *at = line; *(at += strcspn(at, "\xC2\xE2")); at++)
        for (size_t i = 0; i < COUNT_OF(replacements); i++)
            if (starts_with(at, replacements[i][0])) {
                text_add_bytes(plain, copied, (size_t)(at - copied));
                text_add(plain, replacements[i][1]);
                copied = at + strlen(replacements[i][0]);
            }
    text_add(plain, copied);
}

bool suite_is_comment(const char *text) {
    return *text == '#' || *text == '%' || starts_with(text, "//");
}

bool suite_is_blank_or_comment(const char *line) {
    if (!line[strspn(line, SEPARATORS "-=_*:`")])
        return true;
    line += strspn(line, " \t\"");
    unsigned depth;
    if (*line != ';')
        return suite_is_comment(line);
    /* A semicolon may open a comment, but also a count, or a row whose first cell is empty. */
    const char *first = line + strspn(line, SEPARATORS);
    return !strchr(first, ';') && !isdigit((unsigned char)*first) && !suite_find_position(line) &&
           !suite_after_depth(first, &depth);
}

const char *suite_after_word(const char *text, const char *word) {
    const size_t length = strlen(word);
    return strncasecmp(text, word, length) == 0 && !isalnum((unsigned char)text[length])
               ? text + length
               : NULL;
}

typedef enum { UNLIKE_A_BOARD, LIKE_A_BOARD, SURELY_A_BOARD } Likeness;

static Likeness board_likeness(Span word) {
    size_t slashes = 0, fitting = 0;
    bool has_long_number = false; /* as dates do */
    for (size_t i = 0; i < word.length; i++) {
        slashes += word.text[i] == '/';
        fitting += strchr("/12345678pnbrqkPNBRQK", word.text[i]) != NULL;
        has_long_number |=
            isdigit((unsigned char)word.text[i]) && isdigit((unsigned char)word.text[i + 1]);
    }
    if (slashes >= 6 && fitting * 4 >= word.length * 3)
        return SURELY_A_BOARD;
    const bool is_like = slashes >= 3
                             ? (slashes == 7 && *word.text != '/') || fitting * 4 >= word.length * 3
                             : !has_long_number && fitting * 8 >= word.length * 7 &&
                                   word.length >= (slashes == 2 ? 7 : 8);
    return is_like ? LIKE_A_BOARD : UNLIKE_A_BOARD;
}

const char *suite_find_position(const char *line) {
    const char *likely = NULL;
    for (const char *at = line; *(at += strspn(at, SEPARATORS "=:"));) {
        const Span word = {at, strcspn(at, SEPARATORS "=:")};
        const Likeness likeness = board_likeness(word);
        if (likeness == SURELY_A_BOARD)
            return at;
        if (likeness == LIKE_A_BOARD && !likely)
            likely = at;
        at += word.length;
    }
    line += strspn(line, SEPARATORS);
    const char *after_command = suite_after_word(line, "position");
    if (after_command)
        line = after_command + strspn(after_command, " \t");
    return !likely && suite_after_word(line, "startpos") ? line : likely;
}

Span suite_next_cell(const char **cursor, char delimiter) {
    const char *start = *cursor + strspn(*cursor, " "), *end = start;
    for (bool is_quoted = false; *end && (is_quoted || *end != delimiter); end++)
        is_quoted ^= *end == '"';
    *cursor = *end ? end + 1 : NULL;
    while (start < end && strchr(" \t\"", *start))
        start++;
    while (end > start && strchr(" \t\"", end[-1]))
        end--;
    return (Span){start, (size_t)(end - start)};
}

const char *suite_after_depth(const char *text, unsigned *depth) {
    static const char *const stems[] = {"depth", "perft", "ply", "d"};
    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        if (strncasecmp(text, stems[i], strlen(stems[i])) != 0)
            continue;
        const char *digits = text + strlen(stems[i]);
        digits += strspn(digits, SEPARATORS "_=:(");
        char *end;
        const unsigned long value = strtoul(digits, &end, 10);
        if (!isdigit((unsigned char)*digits) || !strchr(SEPARATORS "=:)", *end))
            return NULL;
        *depth = value < UINT16_MAX ? (unsigned)value : UINT16_MAX;
        return end + (*end == ')');
    }
    return NULL;
}

Span suite_number_at(const char *text) {
    const char *end = text + strcspn(text, SEPARATORS);
    while (end > text && (*end == ',' || *end == ' ') && isdigit((unsigned char)end[1]))
        end += 1 + strcspn(end + 1, SEPARATORS);
    return (Span){text, (size_t)(end - text)};
}

bool suite_is_numeric(Span span) {
    const size_t signs = span.length > 1 && strchr("+-", *span.text);
    return span.length > 0 && isdigit((unsigned char)span.text[signs]) &&
           strspn(span.text, DIGITS ",.'_ eE+-") >= span.length;
}

static const char not_a_count[] = "is not a whole number of nodes";

static const char *append_digit(char digit, uint64_t *count) {
    if (*count > (UINT64_MAX - (uint64_t)(digit - '0')) / 10)
        return "is too large for 64 bits";
    *count = *count * 10 + (uint64_t)(digit - '0');
    return NULL;
}

/* Exact only if every digit down to the units is written. */
static const char *read_scientific(char *number, char *exponent_mark, uint64_t *count) {
    char *end;
    const long exponent = strtol(exponent_mark + 1, &end, 10);
    *exponent_mark = '\0';
    const char *fraction = number + 1 + (number[1] == '.' || number[1] == ',');
    const size_t decimals = strspn(fraction, DIGITS);
    if (*end || end == exponent_mark + 1 || exponent < 0 || fraction[decimals] ||
        (decimals > 0 && fraction == number + 1))
        return not_a_count;
    if (decimals < (size_t)exponent)
        return "is rounded; save the column as whole numbers or as text";
    if (fraction[exponent + (long)strspn(fraction + exponent, "0")])
        return not_a_count;
    const char *problem = append_digit(*number, count);
    for (long i = 0; i < exponent && !problem; i++)
        problem = append_digit(fraction[i], count);
    return problem;
}

/* Cuts off ".0" or ",00". Three zeros are left: they may be thousands. */
static void cut_zero_decimals(char *number) {
    char *last = number + strlen(number);
    while (last[-1] == '0' && last > number + 1)
        last--;
    const size_t zeros = strlen(last);
    const bool is_new_mark = strchr(number, last[-1]) == last - 1;
    const bool follows_other_mark = number + strspn(number, DIGITS) < last - 1;
    if (zeros > 0 && strchr(".,", last[-1]) && is_new_mark && (zeros != 3 || follows_other_mark))
        last[-1] = '\0';
}

/* Groups of three; in India, of two before the last. */
static const char *read_grouped(const char *number, uint64_t *count) {
    const char mark = number[strspn(number, DIGITS)];
    for (const char *group = number;;) {
        const size_t size = strspn(group, DIGITS);
        const bool is_last = group[size] == '\0';
        const bool fits = group == number ? is_last || (size <= 3 && *group != '0')
                                          : size == 3 || (size == 2 && mark == ',' && !is_last);
        if (!fits || (!is_last && (group[size] != mark || !strchr(",.'_ ", mark))))
            return not_a_count;
        for (const char *end = group + size; group < end; group++) {
            const char *problem = append_digit(*group, count);
            if (problem)
                return problem;
        }
        if (!*group++)
            return NULL;
    }
}

const char *suite_read_count(Span span, bool is_first, uint64_t *count) {
    char number[64];
    if (span.length == 0 || !isdigit((unsigned char)*span.text) || span.length >= sizeof number)
        return not_a_count;
    memcpy(number, span.text, span.length);
    number[span.length] = '\0';
    *count = 0;
    char *exponent_mark = strpbrk(number, "eE");
    if (exponent_mark)
        return read_scientific(number, exponent_mark, count);
    const char *tail = number + strspn(number, DIGITS);
    if (is_first && (strcmp(tail, ".000") == 0 || strcmp(tail, ",000") == 0))
        return "may have decimals or thousands; write it with digits alone";
    cut_zero_decimals(number);
    return read_grouped(number, count);
}

size_t suite_count_numbers(Span span, const char *separators) {
    size_t numbers = 0;
    for (const char *at = span.text; (at += strspn(at, SEPARATORS)) < span.text + span.length;) {
        const size_t length = strcspn(at, separators);
        numbers += strspn(at, DIGITS " ") >= length;
        at += length;
    }
    return numbers;
}
