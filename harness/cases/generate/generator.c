#include "harness/cases/generate/generator.h"

#include "harness/cases/generate/playout.h"
#include "harness/cases/generate/themes.h"

#include <string.h>

enum { OPENING_PLIES = 4 };

static const struct {
    Builder *build;
    int weight;
    Need need;
} themes[THEME_COUNT] = {
    [THEME_SCATTER] = {build_scatter, 100, NEEDS_MOVES},
    [THEME_PAWNS] = {build_pawns, 50, NEEDS_MOVES},
    [THEME_EN_PASSANT] = {build_en_passant, 140, NEEDS_MOVES},
    [THEME_PROMOTION] = {build_promotion, 80, NEEDS_MOVES},
    [THEME_PINS] = {build_pins, 100, NEEDS_MOVES},
    [THEME_KING] = {build_king, 60, NEEDS_MOVES},
    [THEME_CASTLING] = {build_castling, 100, NEEDS_MOVES},
    [THEME_RIGHTS] = {build_rights, 100, NEEDS_PLAY},
    [THEME_CHESS960] = {build_chess960, 90, NEEDS_CHESS960},
    [THEME_LOOKALIKES] = {build_lookalikes, 20, NEEDS_PLAY},
    [THEME_CROWD] = {build_crowd, 10, NEEDS_MOVES},
    [THEME_CLOCKS] = {build_clocks, 25, NEEDS_MOVES},
    [THEME_MATES] = {build_mates, 20, NEEDS_MOVES},
    [THEME_MATERIAL] = {build_material, 15, NEEDS_MOVES},
    [THEME_REPETITION] = {build_repetition, 40, NEEDS_PLAY},
    [THEME_TWINS] = {build_twins, 25, NEEDS_MOVES},
    [THEME_GAME] = {build_game, 50, NEEDS_PLAY},
    [THEME_MARATHON] = {build_marathon, 1, NEEDS_PLAY},
};

bool reach_is_asked(const Reach *reach, const Case *test_case) {
    if (!reach->only_searches)
        return true;
    const arb_position end = case_end(test_case);
    return !is_wild(&end);
}

bool reach_meets(const Reach *reach, Need need) {
    switch (need) {
    case NEEDS_PLAY:
        return reach->plays_moves;
    case NEEDS_CHESS960:
        return reach->chess960 && reach->loads_fen;
    case NEEDS_STATUS:
        return reach->statuses;
    case NEEDS_HISTORY:
        return reach->statuses && reach->plays_moves;
    case NEEDS_SAN:
        return reach->san;
    default:
        return need < NEEDS_TOPIC;
    }
}

/* Starts the case a move earlier, so that the subject plays its way into it. */
static bool lead_in(Case *test_case, Random *random) {
    arb_position before;
    arb_move move;
    if (!arb_find_last_move(&test_case->start, (unsigned)random_below(random, 4096), &before,
                            &move) ||
        !arb_is_ordinary(&before, NULL))
        return false;
    case_push(test_case, move);
    memmove(test_case->moves + 1, test_case->moves,
            (test_case->length - 1) * sizeof *test_case->moves);
    test_case->moves[0] = move;
    test_case->start = before;
    return true;
}

/* The same situation is met set up, played into, played on from, and inside a count. */
static void vary(Case *test_case, Random *random, const Reach *reach) {
    const int way = random_below(random, 16);
    if (way < 3 && test_case->length == 0)
        lead_in(test_case, random);
    else if (way < 2)
        case_collapse(test_case);
    else if (way < 6)
        play_on(test_case, random, &(Taste){.special = 40, .capture = 4, .check = 2, .homing = 2},
                (size_t)random_between(random, 1, 3));
    else if (way < 8 && reach->looks_ahead && (test_case->length > 0 || lead_in(test_case, random)))
        test_case->length--;
}

static void wind_clock(Case *test_case, Random *random) {
    arb_position wound = test_case->start;
    if (wound.halfmove_clock > 0 || wound.fullmove_number > 1 || !random_one_in(random, 3))
        return;
    wound.halfmove_clock = (uint32_t)random_below(random, random_one_in(random, 3) ? 140 : 40);
    wound.fullmove_number = wound.halfmove_clock / 2 + (uint32_t)random_between(random, 12, 100);
    if (arb_is_ordinary(&wound, NULL))
        test_case->start = wound;
}

static bool try_build(Theme theme, Random *random, const Reach *reach, Case *test_case) {
    const bool is_game = theme == THEME_GAME || theme == THEME_MARATHON;
    Stage stage = stage_new(random);
    stage.longest_game = reach->longest_game;
    stage.position.chess960 =
        reach->only_chess960 ||
        (theme == THEME_GAME && reach_meets(reach, NEEDS_CHESS960) && random_one_in(random, 4));
    if (!themes[theme].build(&stage, test_case))
        return false;
    if (!is_game) {
        wind_clock(test_case, random);
        vary(test_case, random, reach);
        if (random_one_in(random, 2))
            case_swap_colors(test_case);
    }
    if (!reach->plays_moves)
        case_collapse(test_case);
    /* Playing on can pass the seventy-five move limit, and collapsing can hide a last move. */
    return case_end(test_case).halfmove_clock <= 150 &&
           (test_case->length > 0 || arb_is_ordinary(&test_case->start, NULL));
}

void generate_theme(Theme theme, Random *random, const Reach *reach, Generated *generated) {
    /* Bounded, because a faulty backend may refuse everything. */
    for (int try = 0; !try_build(theme, random, reach, &generated->test_case); try++)
        if (try == 1000) {
            const arb_position start = arb_start_position();
            case_reset(&generated->test_case, &start);
            break;
        }
    const size_t length = generated->test_case.length;
    generated->theme = theme;
    generated->first_ply = !reach->loads_fen && length > OPENING_PLIES ? OPENING_PLIES : length;
}

static Theme pick_theme(Random *random, const Reach *reach) {
    if (!reach->loads_fen || (reach->prefers_games && random_one_in(random, 2)))
        return THEME_GAME;
    if (reach->only_chess960 && random_one_in(random, 3))
        return THEME_CHESS960;
    Theme chosen = THEME_SCATTER;
    int total = 0;
    for (int theme = 0; theme < THEME_COUNT; theme++) {
        const int weight = reach_meets(reach, themes[theme].need) ? themes[theme].weight : 0;
        total += weight;
        if (random_below(random, total) < weight)
            chosen = (Theme)theme;
    }
    return chosen;
}

void generate_free(const Generator *generator, uint64_t index, Generated *generated) {
    Random random = random_stream(generator->seed, index);
    generate_theme(pick_theme(&random, &generator->reach), &random, &generator->reach, generated);
}
