#include "harness/rules/situations.h"

#include "harness/support/memory.h"

#define AXIS(name, ...) static const char *const axis_##name[] = {__VA_ARGS__}

AXIS(NONE, "");
AXIS(FILE, "a", "b", "c", "d", "e", "f", "g", "h");
AXIS(INNER_FILE, "b", "c", "d", "e", "f", "g");
AXIS(RANK, "rank 1", "rank 2", "rank 3", "rank 4", "rank 5", "rank 6", "rank 7", "rank 8");
AXIS(PAWN_RANK, "2nd rank", "3rd rank", "4th rank", "5th rank", "6th rank");
AXIS(LANE, "axb", "bxa", "bxc", "cxb", "cxd", "dxc", "dxe", "exd", "exf", "fxe", "fxg", "gxf",
     "gxh", "hxg");
AXIS(WING, "queenside", "kingside");
AXIS(SIDEWAYS, "towards a", "towards h");
AXIS(DIRECTION, "N", "NE", "E", "SE", "S", "SW", "W", "NW");
AXIS(PIECE, "pawn", "knight", "bishop", "rook", "queen", "king");
AXIS(NOT_KING, "pawn", "knight", "bishop", "rook", "queen");
AXIS(OFFICER, "knight", "bishop", "rook", "queen");
AXIS(OFFICER_OR_KING, "knight", "bishop", "rook", "queen", "king");
AXIS(LINE_PIECE, "bishop", "rook", "queen");
AXIS(TRIPLET_PIECE, "knight", "bishop", "queen");
AXIS(SLIDER, "rook or bishop", "queen");
AXIS(OWNER, "own piece", "enemy piece");
AXIS(CAPTURING, "no capture", "capture");
AXIS(LEGALITY, "illegal", "legal");
AXIS(OPENED, "by the pawn", "through its square", "through the captured pawn's");
AXIS(STEPS, "one square", "two squares");
AXIS(ORIGIN, "set up", "played");
AXIS(OTHER_RIGHT, "other right gone", "other right held");
AXIS(DEPARTURE, "by a step", "by a capture", "by castling");
AXIS(BYSTANDER, "own other wing", "opponent's queenside", "opponent's kingside");
AXIS(GAP, "b", "c", "d", "f", "g");
AXIS(SHAPE, "king stays", "rook stays", "swap", "outer rook");
AXIS(BAR, "blocked between", "blocked beyond", "in check", "through check", "into check");
AXIS(MOVE_COUNT, "over 64", "over 100", "over 128", "over 160", "over 200");
AXIS(FEN_LENGTH, "board over 56 letters", "board over 64 letters");
AXIS(PIN_COUNT, "2", "3", "4 or 5", "6 or 7", "8");
AXIS(CLOCK, "50 to 99", "100 to 127", "128 and more");
AXIS(CLOCK_LIMIT, "99", "100", "149", "150");
AXIS(POWER, "32", "64", "128");
AXIS(DRAW_RULE, "fifty moves", "seventy-five moves");
AXIS(MOVE_NUMBER, "over 127", "over 255", "over 1024", "over 4096");
AXIS(GAME_LENGTH, "over 256 plies", "over 512 plies", "over 1024 plies");
AXIS(STALEMATED, "bare king", "blocked pieces", "pinned piece");
AXIS(MATERIAL, "kings", "knight", "bishop", "one pawn", "two knights", "knight against knight",
     "knight and bishop", "knight against bishop", "like bishops", "bishop against like bishop",
     "unlike bishops", "bishop against unlike bishop", "three or more like bishops");

AXIS(OCCURRENCE, "second time", "third time", "fourth time");
AXIS(DIFFERENCE, "side to move", "castling rights", "en passant");
AXIS(UNUSABLE, "no pawn beside", "capture illegal");
AXIS(TWIN, "by file", "by rank", "twin is pinned");

AXIS(PLAY, "castling", "en passant", "promotion", "double step", "capture", "pawn step",
     "quiet move");
AXIS(ROUTE, "loaded", "taken back", "transposed");
AXIS(KEY_DIFFERENCE, "side to move", "castling rights", "en passant", "pieces");
AXIS(SURVEYED, "bare kings", "rooks and pawns");
AXIS(UNDONE, "played", "taken back");
AXIS(COPIED, "any position", "castling right", "en passant", "high clock");
AXIS(PLAYED_ON, "asked at once", "played on");
AXIS(EDIT, "king", "castling rook", "en passant", "replaces", "adds", "removes", "empty square");
AXIS(CAPTURE, "plain", "en passant", "promotion");
AXIS(CHECK, "direct", "en passant", "promotion", "discovered", "castling");
AXIS(PGN_GAME, "from the start", "set up", "over 256 plies");
static const char *const axis_PGN_FORM[] = {
#define FORM(id, name, ...) name,
#include "harness/rules/pgn_forms.def"
#undef FORM
};

#define CELLS(first, second) (2 * COUNT_OF(axis_##first) * COUNT_OF(axis_##second))

/* One byte a cell, so that the compiler numbers them. */
typedef struct {
#define SITUATION(id, name, law, theme, need, first, second, title)                                \
    char at_##id[CELLS(first, second)];
#include "harness/rules/situations.def"
#undef SITUATION
} Layout;

_Static_assert(sizeof(Layout) <= MAX_CELLS, "MAX_CELLS is too small");

static const Situation situations[SITUATION_COUNT] = {
#define SITUATION(id, name, law, theme, need, first, second, title)                                \
    {name,                                                                                         \
     title,                                                                                        \
     {{axis_##first, COUNT_OF(axis_##first)}, {axis_##second, COUNT_OF(axis_##second)}},           \
     LAW_##law,                                                                                    \
     THEME_##theme,                                                                                \
     NEEDS_##need,                                                                                 \
     offsetof(Layout, at_##id),                                                                    \
     CELLS(first, second)},
#include "harness/rules/situations.def"
#undef SITUATION
};

const Situation *situation_at(SituationId id) {
    return &situations[id];
}

const Situation *situation_of_cell(size_t cell) {
    const Situation *situation = situations;
    for (size_t left = SITUATION_COUNT; left > 1; left -= left / 2)
        situation += situation[left / 2].first_cell <= cell ? left / 2 : 0;
    return situation;
}

size_t coverage_cell_total(void) {
    return situations[FIRST_ASKED_SITUATION].first_cell;
}

void mark(CellList *list, SituationId id, arb_color color, int first, int second) {
    const Situation *situation = &situations[id];
    const Axis *axes = situation->axes;
    /* An axis has only the values that make the situation, in an ordinary position. */
    if (first < 0 || first >= axes[0].size || second < 0 || second >= axes[1].size)
        return;
    const uint16_t cell = (uint16_t)(situation->first_cell +
                                     ((int)color * axes[0].size + first) * axes[1].size + second);
    if (list->count < MAX_CELLS_OF_A_CASE &&
        (list->count == 0 || list->cells[list->count - 1] != cell))
        list->cells[list->count++] = cell;
}

void situation_add_cell_name(const Situation *situation, size_t cell, Text *text) {
    const Axis *axes = situation->axes;
    const size_t places[2] = {cell / (size_t)axes[1].size % (size_t)axes[0].size,
                              cell % (size_t)axes[1].size};
    text_add(text, cell < situation->cell_count / 2u ? "white" : "black");
    for (int i = 0; i < 2; i++)
        if (axes[i].size > 1) {
            text_add(text, ", ");
            text_add(text, axes[i].labels[places[i]]);
        }
}
