#include "harness/subjects/tokens.h"

#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_one_of(char c, const char *set) {
    return c && strchr(set, c);
}

static bool is_square(const char *text) {
    const char file = (char)(text[0] | ' ');
    return file >= 'a' && file <= 'h' && text[1] >= '1' && text[1] <= '8';
}

static bool ends_word(char c) {
    static const bool ends[256] = {
        [':'] = true, [';'] = true, [','] = true, ['|'] = true, ['('] = true, [')'] = true,
        ['['] = true, [']'] = true, ['{'] = true, ['}'] = true, ['<'] = true, ['>'] = true,
        ['"'] = true, ['='] = true, ['.'] = true, ['\''] = true};
    return (unsigned char)c <= ' ' || ends[(unsigned char)c];
}

static bool is_castling(const char *text) {
    return is_one_of(text[0], "O0o") && text[1] == '-' && text[2] == text[0];
}

TokenKind token_kind(const char *text, size_t length) {
    if (length == 4 && is_square(text) && is_square(text + 2))
        return TOKEN_LONG_MOVE;
    if (length < 2 || length > 9)
        return TOKEN_WORD;
    if (is_castling(text))
        return TOKEN_SHORT_MOVE;
    int squares = 0, digits = 0;
    bool foreign = false;
    for (size_t i = 0; i < length; i++) {
        squares += i + 1 < length && is_square(text + i);
        digits += is_digit(text[i]);
        foreign |= !is_one_of(text[i], "abcdefghABCDEFGH12345678KQRNPkqrnpx-=+#");
    }
    if (squares == 2)
        return TOKEN_LONG_MOVE;
    if (squares == 1 && !foreign)
        return TOKEN_SHORT_MOVE;
    const bool has_ranks = length >= 4 && digits > 0 && !isalpha((unsigned char)text[1]);
    return has_ranks ? TOKEN_ODD_MOVE : TOKEN_WORD;
}

/* The length of the mark before a group of exactly three digits, or 0. */
static size_t group_mark(const char *text, bool spaced_digits) {
    static const char *const marks[] = {",", ".", "'", "_", "\u00a0", "\u202f", "\u2019", " "};
    for (size_t i = 0; *text && i < COUNT_OF(marks) - !spaced_digits; i++) {
        const size_t length = strlen(marks[i]);
        if (starts_with(text, marks[i]) && strspn(text + length, "0123456789") == 3)
            return length;
    }
    return 0;
}

static const char *read_number(const char *text, bool spaced_digits, uint64_t *value) {
    *value = 0;
    for (size_t mark = 1; mark; text += mark) {
        for (; is_digit(*text); text++) {
            const unsigned digit = (unsigned)(*text - '0');
            *value = *value > (UINT64_MAX - digit) / 10 ? UINT64_MAX : *value * 10 + digit;
        }
        mark = group_mark(text, spaced_digits);
    }
    if (text[0] == '.' && is_digit(text[1]))
        text += 1 + strspn(text + 1, "0123456789");
    if (text[0] == 'e' && is_one_of(text[1], "+-"))
        text += 2 + strspn(text + 2, "0123456789");
    return text;
}

static const char *read_word(const char *text) {
    const char *end = text;
    while (!ends_word(*end))
        end++;
    if (end - text == 2 && is_square(text) && end[0] == ' ' && is_square(end + 1))
        return read_word(end + 1); /* "e2 e4" */
    if (end[0] == '=' && is_digit(end[-1]) && is_one_of(end[1], "QRBNKPqrbnkp"))
        return read_word(end + 1); /* "e8=Q" */
    return end;
}

static bool token_is(const Token *token, const char *word) {
    return strlen(word) == token->length && strncasecmp(token->text, word, token->length) == 0;
}

static bool is_unit(const Token *token) {
    static const char *const units[] = {"ns",   "us",     "ms",      "s", "sec",
                                        "secs", "second", "seconds", "k", "m"};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (token_is(token, units[i]))
            return true;
    return false;
}

static const char *read_token(const char *text, bool spaced_digits, Token *token) {
    *token = (Token){.kind = TOKEN_NUMBER, .text = text};
    const bool is_null_move = text[0] == '0' && starts_with(text, "0000") && ends_word(text[4]);
    if (is_digit(*text) && !is_null_move && !is_castling(text))
        return read_number(text, spaced_digits, &token->value);
    const char *end = read_word(text);
    token->length = (size_t)(end - text);
    /* A speed, after no time at all. */
    if (!token_is(token, "inf") && !token_is(token, "nan"))
        token->kind = token_kind(text, token->length);
    return end;
}

void tokens_split(const char *line, bool spaced_digits, Tokens *tokens) {
    tokens->count = 0;
    while (*line && *line != '\n' && tokens->count < MAX_TOKENS) {
        if (ends_word(*line) || is_one_of(*line, "-+#*") || (unsigned char)*line >= 0x80) {
            line++;
            continue;
        }
        Token *token = &tokens->at[tokens->count];
        line = read_token(line, spaced_digits, token);
        const bool after_number = tokens->count > 0 && token[-1].kind == TOKEN_NUMBER;
        tokens->count += !(token->kind == TOKEN_WORD && after_number && is_unit(token));
    }
}

char *squeeze_spaces(char *line) {
    char *to = line;
    for (const char *from = line; *from; from++) {
        if (!isspace((unsigned char)*from))
            *to++ = *from;
        else if (to > line && from[1] && !isspace((unsigned char)from[1]))
            *to++ = ' ';
    }
    *to = '\0';
    return line;
}

bool tokens_include(const Tokens *tokens, const char *word) {
    for (int i = 0; i < tokens->count; i++)
        if (token_is(&tokens->at[i], word))
            return true;
    return false;
}
