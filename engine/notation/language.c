#include "engine/notation/language.h"

#include "engine/core/fail.h"

#include <strings.h>

static const char *const symbols[ARB_LANGUAGE_COUNT][ARB_KING + 1] = {
    [ARB_ENGLISH] = {"", "", "N", "B", "R", "Q", "K"},
    [ARB_FRENCH] = {"", "", "C", "F", "T", "D", "R"},
    [ARB_GERMAN] = {"", "", "S", "L", "T", "D", "K"},
    [ARB_SPANISH] = {"", "", "C", "A", "T", "D", "R"},
    [ARB_FIGURINES] = {"", "", "♘", "♗", "♖", "♕", "♔"},
};

enum { NAMES_EACH = 4 };

static const char *const names[ARB_LANGUAGE_COUNT][NAMES_EACH] = {
    [ARB_ENGLISH] = {"English", "en", "eng", "KQRBN"},
    [ARB_FRENCH] = {"French", "fr", "français", "RDTFC"},
    [ARB_GERMAN] = {"German", "de", "deutsch", "KDTLS"},
    [ARB_SPANISH] = {"Spanish", "es", "español", "RDTAC"},
    [ARB_FIGURINES] = {"figurines", "fan", "figurine", "fig"},
};

bool arb_language_named(const char *name, arb_language *language, arb_error *error) {
    for (int candidate = 0; candidate < ARB_LANGUAGE_COUNT; candidate++)
        for (int i = 0; i < NAMES_EACH; i++)
            if (strcasecmp(name, names[candidate][i]) == 0) {
                *language = (arb_language)candidate;
                return true;
            }
    return ARB_FAIL(error, ARB_ERROR_SYNTAX,
                    "no language '%.40s'; there are en, fr, de, es and figurine", name);
}

const char *arb_language_name(arb_language language) {
    return names[language][0];
}

const char *arb_piece_symbol(arb_language language, arb_piece_type type) {
    return symbols[language][type];
}

/* The letters above, the other way round. Only R means two things. */
static const struct {
    uint8_t type;
    uint8_t languages;
} letters['Z' - 'A' + 1] = {
    ['A' - 'A'] = {ARB_BISHOP, 1 << ARB_SPANISH},
    ['B' - 'A'] = {ARB_BISHOP, 1 << ARB_ENGLISH},
    ['C' - 'A'] = {ARB_KNIGHT, 1 << ARB_FRENCH | 1 << ARB_SPANISH},
    ['D' - 'A'] = {ARB_QUEEN, 1 << ARB_FRENCH | 1 << ARB_GERMAN | 1 << ARB_SPANISH},
    ['F' - 'A'] = {ARB_BISHOP, 1 << ARB_FRENCH},
    ['K' - 'A'] = {ARB_KING, 1 << ARB_ENGLISH | 1 << ARB_GERMAN},
    ['L' - 'A'] = {ARB_BISHOP, 1 << ARB_GERMAN},
    ['N' - 'A'] = {ARB_KNIGHT, 1 << ARB_ENGLISH},
    ['P' - 'A'] = {ARB_PAWN, 1 << ARB_ENGLISH | 1 << ARB_FRENCH | 1 << ARB_SPANISH},
    ['Q' - 'A'] = {ARB_QUEEN, 1 << ARB_ENGLISH},
    ['R' - 'A'] = {ARB_KING, 1 << ARB_ENGLISH | 1 << ARB_FRENCH | 1 << ARB_SPANISH},
    ['S' - 'A'] = {ARB_KNIGHT, 1 << ARB_GERMAN},
    ['T' - 'A'] = {ARB_ROOK, 1 << ARB_FRENCH | 1 << ARB_GERMAN | 1 << ARB_SPANISH},
};

unsigned arb_letter_languages(char letter) {
    return letters[letter - 'A'].languages;
}

arb_piece_type arb_piece_lettered(arb_language language, char letter) {
    if (!(arb_letter_languages(letter) >> language & 1))
        return ARB_NO_TYPE;
    if (letter == 'R' && language == ARB_ENGLISH)
        return ARB_ROOK;
    return (arb_piece_type)letters[letter - 'A'].type;
}
