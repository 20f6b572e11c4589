#include "harness/cases/generate/generator.h"

#include "harness/cases/generate/playout.h"
#include "harness/cases/generate/themes.h"
#include "harness/support/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    GUIDED_CASES = 1500,
    LAST_CHANCES = 400, /* further cases, only for cells that no round has met */
    COSTLY_CANDIDATES = 3,
    MOST_CANDIDATES = 32,
    PATIENCE = 24, /* fruitless aims at one situation, before a round gives it up */
    OPENING_PLIES = 4
};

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

struct Generator {
    uint64_t seed;
    Reach reach;
    Random random;
    unsigned guided_count;
    /* Of this round. Once all is seen another begins, to meet each cell in other company. */
    bool seen[MAX_CELLS];
    unsigned unseen[SITUATION_COUNT];
    unsigned misses[SITUATION_COUNT];
    bool ever_seen[MAX_CELLS];
    uint8_t situation_of[MAX_CELLS];
    Generated candidate;
};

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

static void start_round(Generator *generator) {
    memset(generator->seen, 0, sizeof generator->seen);
    for (int id = 0; id < SITUATION_COUNT; id++) {
        const Situation *situation = situation_at((SituationId)id);
        generator->unseen[id] = situation->cell_count;
        generator->misses[id] = reach_meets(&generator->reach, situation->need) ? 0 : PATIENCE;
        memset(generator->situation_of + situation->first_cell, id, situation->cell_count);
    }
}

Generator *generator_new(uint64_t seed, const Reach *reach) {
    Generator *generator = allocate(1, sizeof *generator);
    generator->seed = seed;
    generator->reach = *reach;
    generator->random = random_stream(seed, UINT64_MAX);
    start_round(generator);
    return generator;
}

void generator_free(Generator *generator) {
    if (generator)
        case_free(&generator->candidate.test_case);
    free(generator);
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

static void collapse(Case *test_case) {
    const arb_position end = case_end(test_case);
    case_reset(test_case, &end);
}

/* The same situation is met set up, played into, played on from, and inside a count. */
static void vary(Case *test_case, Random *random, const Reach *reach) {
    const int way = random_below(random, 16);
    if (way < 3 && test_case->length == 0)
        lead_in(test_case, random);
    else if (way < 2)
        collapse(test_case);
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
        collapse(test_case);
    /* Playing on can pass the seventy-five move limit, and collapsing can hide a last move. */
    return case_end(test_case).halfmove_clock <= 150 &&
           (test_case->length > 0 || arb_is_ordinary(&test_case->start, NULL));
}

static void build(Theme theme, Random *random, const Reach *reach, Generated *generated) {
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
    build(pick_theme(&random, &generator->reach), &random, &generator->reach, generated);
}

/* A situation with cells still to be seen, or -1. */
static int pick_target(Generator *generator) {
    int chosen = -1;
    int total = 0;
    for (int id = 0; id < SITUATION_COUNT; id++) {
        const unsigned unseen = generator->misses[id] < PATIENCE ? generator->unseen[id] : 0;
        /* A large table is mostly filled in passing, so its weight stops growing. */
        const int weight = unseen == 0 ? 0 : 4 + (int)(unseen < 24 ? unseen : 24);
        total += weight;
        if (random_below(&generator->random, total) < weight)
            chosen = id;
    }
    return chosen;
}

enum { TARGET_WORTH = 1 << 16 };

/* A new cell is worth more in a situation of which little has been seen. */
static unsigned novelty(const Generator *generator, const CellList *list, int target) {
    bool counted[SITUATION_COUNT] = {false};
    unsigned worth = 0;
    for (size_t i = 0; i < list->count; i++) {
        const int id = generator->situation_of[list->cells[i]];
        if (generator->seen[list->cells[i]] || counted[id])
            continue;
        counted[id] = true;
        const unsigned cells = situation_at((SituationId)id)->cell_count;
        worth += id == target ? TARGET_WORTH : 1 + 256 / (2 + cells - generator->unseen[id]);
    }
    return worth;
}

static void note_seen(Generator *generator, const CellList *list) {
    for (size_t i = 0; i < list->count; i++) {
        const uint16_t cell = list->cells[i];
        generator->unseen[generator->situation_of[cell]] -= !generator->seen[cell];
        generator->seen[cell] = generator->ever_seen[cell] = true;
    }
}

static int pick_last_target(Generator *generator) {
    start_round(generator);
    for (size_t cell = 0; cell < coverage_cell_total(); cell++) {
        generator->seen[cell] = generator->ever_seen[cell];
        generator->unseen[generator->situation_of[cell]] -= generator->ever_seen[cell];
    }
    return pick_target(generator);
}

bool generate_guided(Generator *generator, Generated *generated) {
    const Reach *reach = &generator->reach;
    if (!reach->loads_fen || generator->guided_count == GUIDED_CASES + LAST_CHANCES)
        return false;
    const bool is_late = ++generator->guided_count > GUIDED_CASES;
    if (!is_late &&
        generator->guided_count % 4 == 0) { /* what no table names must be met early too */
        build(pick_theme(&generator->random, reach), &generator->random, reach, generated);
        return true;
    }
    int target = is_late ? pick_last_target(generator) : pick_target(generator);
    if (target < 0 && is_late) {
        generator->guided_count = GUIDED_CASES + LAST_CHANCES;
        return false;
    }
    if (target < 0) {
        start_round(generator);
        target = pick_target(generator);
    }
    const Theme theme = situation_at((SituationId)target)->theme;
    const bool is_costly = theme == THEME_MARATHON || theme == THEME_CROWD;
    CellList cells, best_cells = {0};
    unsigned best = 0;
    const int most = is_costly ? COSTLY_CANDIDATES : MOST_CANDIDATES;
    for (int tried = 0; tried < most && best < TARGET_WORTH; tried++) {
        build(theme, &generator->random, reach, &generator->candidate);
        coverage_observe(&generator->candidate.test_case, &cells);
        const unsigned worth = novelty(generator, &cells, target);
        if (tried == 0 || worth > best) {
            const Generated beaten = *generated;
            *generated = generator->candidate;
            generator->candidate = beaten;
            best = worth;
            best_cells = cells;
        }
    }
    generator->misses[target] += best < TARGET_WORTH;
    note_seen(generator, &best_cells);
    return true;
}
