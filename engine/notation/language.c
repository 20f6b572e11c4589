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
const arb_letter arb_letters[UINT8_MAX + 1] = {
    [ARB_NO_TYPE] = {ARB_NO_TYPE, ARB_ALL_LANGUAGES},
    [ARB_PAWN] = {ARB_PAWN, ARB_ALL_LANGUAGES},
    [ARB_KNIGHT] = {ARB_KNIGHT, ARB_ALL_LANGUAGES},
    [ARB_BISHOP] = {ARB_BISHOP, ARB_ALL_LANGUAGES},
    [ARB_ROOK] = {ARB_ROOK, ARB_ALL_LANGUAGES},
    [ARB_QUEEN] = {ARB_QUEEN, ARB_ALL_LANGUAGES},
    [ARB_KING] = {ARB_KING, ARB_ALL_LANGUAGES},
    ['A'] = {ARB_BISHOP, 1 << ARB_SPANISH},
    ['B'] = {ARB_BISHOP, 1 << ARB_ENGLISH},
    ['C'] = {ARB_KNIGHT, 1 << ARB_FRENCH | 1 << ARB_SPANISH},
    ['D'] = {ARB_QUEEN, 1 << ARB_FRENCH | 1 << ARB_GERMAN | 1 << ARB_SPANISH},
    ['F'] = {ARB_BISHOP, 1 << ARB_FRENCH},
    ['K'] = {ARB_KING, 1 << ARB_ENGLISH | 1 << ARB_GERMAN},
    ['L'] = {ARB_BISHOP, 1 << ARB_GERMAN},
    ['N'] = {ARB_KNIGHT, 1 << ARB_ENGLISH},
    ['P'] = {ARB_PAWN, 1 << ARB_ENGLISH | 1 << ARB_FRENCH | 1 << ARB_SPANISH},
    ['Q'] = {ARB_QUEEN, 1 << ARB_ENGLISH},
    ['R'] = {ARB_KING, 1 << ARB_ENGLISH | 1 << ARB_FRENCH | 1 << ARB_SPANISH},
    ['S'] = {ARB_KNIGHT, 1 << ARB_GERMAN},
    ['T'] = {ARB_ROOK, 1 << ARB_FRENCH | 1 << ARB_GERMAN | 1 << ARB_SPANISH},
};
