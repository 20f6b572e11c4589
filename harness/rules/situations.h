/* The named situations of rule coverage, and the numbering of their cells. */
#ifndef HARNESS_RULES_SITUATIONS_H
#define HARNESS_RULES_SITUATIONS_H

#include "harness/rules/coverage.h"
#include "harness/rules/laws.h"

/* The families of generated cases. */
typedef enum {
    THEME_SCATTER,
    THEME_PAWNS,
    THEME_EN_PASSANT,
    THEME_PROMOTION,
    THEME_PINS,
    THEME_KING,
    THEME_CASTLING,
    THEME_RIGHTS,
    THEME_CHESS960,
    THEME_LOOKALIKES,
    THEME_CROWD,
    THEME_CLOCKS,
    THEME_MATES,
    THEME_MATERIAL,
    THEME_REPETITION,
    THEME_TWINS,
    THEME_GAME,
    THEME_MARATHON,
    THEME_COUNT
} Theme;

/* What a subject must be able to do for a situation to test it. */
typedef enum {
    NEEDS_MOVES,
    NEEDS_LAST_MOVES, /* no more than moves, but few or none are left, so a status tells too */
    NEEDS_PLAY,
    NEEDS_CHESS960,
    NEEDS_STATUS,
    NEEDS_HISTORY,
    NEEDS_SAN,
    NEEDS_TOPIC, /* from here on a question makes the situation, so no case has it by itself */
    NEEDS_TOPIC_AND_PLAY,
    NEEDS_TOPIC_AND_LONG_GAMES,
    NEEDS_LONG_KEYS
} Need;

typedef enum {
#define SITUATION(id, ...) AT_##id,
#include "harness/rules/situations.def"
#undef SITUATION
    SITUATION_COUNT
} SituationId;

enum { LONG_PGN_PLIES = 1024 };

/* Those before it are the situations of positions. */
enum { FIRST_ASKED_SITUATION = AT_KEY_ROUTE };

typedef struct {
    const char *const *labels;
    int size;
} Axis;

typedef struct {
    const char *name, *title;
    Axis axes[2];
    Law law;
    Theme theme;
    Need need;
    uint16_t first_cell, cell_count; /* White's cells come first, then Black's */
} Situation;

const Situation *situation_at(SituationId id);
const Situation *situation_of_cell(size_t cell);

/* Adds the cell at those places on the two axes. */
void mark(CellList *list, SituationId id, arb_color color, int first, int second);

/* Adds a cell's name: "white, kingside, knight". `cell` counts within the situation. */
void situation_add_cell_name(const Situation *situation, size_t cell, Text *text);

#endif
