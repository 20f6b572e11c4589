/* The tables of knights, kings and pawns. An entry is a kind of step and any two squares, whether
 * the step joins them or not. It shows when nothing but the table decides about that step. */
#include "harness/cases/generate/geometry_table.h"

typedef enum {
    KNIGHT_LEAP,
    KING_STEP,
    WHITE_PAWN_TO_EMPTY,
    BLACK_PAWN_TO_EMPTY,
    WHITE_PAWN_TO_ENEMY,
    BLACK_PAWN_TO_ENEMY,
    WHITE_KING_AND_PAWN, /* whether an enemy pawn on the second square gives check */
    BLACK_KING_AND_PAWN,
    STEP_KINDS
} StepKind;

typedef enum { ANY_TARGET, EMPTY_TARGET, ENEMY_TARGET, PAWN_TARGET } Target;

static const struct {
    arb_piece_type type;
    Target target;
    bool movers[2]; /* by colour */
} kinds[STEP_KINDS] = {
    [KNIGHT_LEAP] = {ARB_KNIGHT, ANY_TARGET, {true, true}},
    [KING_STEP] = {ARB_KING, ANY_TARGET, {true, true}},
    [WHITE_PAWN_TO_EMPTY] = {ARB_PAWN, EMPTY_TARGET, {true, false}},
    [BLACK_PAWN_TO_EMPTY] = {ARB_PAWN, EMPTY_TARGET, {false, true}},
    [WHITE_PAWN_TO_ENEMY] = {ARB_PAWN, ENEMY_TARGET, {true, false}},
    [BLACK_PAWN_TO_ENEMY] = {ARB_PAWN, ENEMY_TARGET, {false, true}},
    [WHITE_KING_AND_PAWN] = {ARB_KING, PAWN_TARGET, {true, false}},
    [BLACK_KING_AND_PAWN] = {ARB_KING, PAWN_TARGET, {false, true}},
};

enum { MOST_PAWNS = 8, MOST_TARGETS = 8 };

static uint32_t entry_of(StepKind kind, arb_square from, arb_square to) {
    return (kind * 64u + from) * 64u + to;
}

static bool exists(uint32_t entry) {
    const StepKind kind = (StepKind)(entry / 4096);
    const arb_square from = entry / 64 % 64, to = entry % 64;
    if (from == to || (kinds[kind].type == ARB_PAWN && arb_rank_of(from) % 7 == 0))
        return false;
    if (kinds[kind].target != PAWN_TARGET)
        return true;
    /* A pawn that has not moved gives no check. */
    const arb_color enemy = kinds[kind].movers[ARB_WHITE] ? ARB_BLACK : ARB_WHITE;
    const bool checks = from == square_offset(to, 1, pawn_advance(enemy)) ||
                        from == square_offset(to, -1, pawn_advance(enemy));
    return arb_rank_of(to) % 7 != 0 && !(checks && rank_for(enemy, to) == 2);
}

static void put_targets(Stage *stage, Target target, SquareSet squares) {
    const arb_color enemy = arb_opponent(arb_turn(&stage->position));
    for (int put = 0; squares && put < MOST_TARGETS; squares &= squares - 1) {
        const arb_piece_type type =
            target == PAWN_TARGET ? ARB_PAWN : stage_pick_type(stage, ARB_PAWN, ARB_ROOK);
        put += !stage_one_in(stage, 8) && /* some squares get in each other's way */
               stage_put(stage, lowest_square(squares), enemy, type) != ARB_NO_SQUARE;
    }
}

static void build(Stage *stage, uint32_t entry, const EntrySet *wanted) {
    const StepKind kind = (StepKind)(entry / 4096);
    const arb_square from = entry / 64 % 64;
    const arb_piece_type type = kinds[kind].type;
    arb_color mover = stage_pick_color(stage);
    mover = kinds[kind].movers[mover] ? mover : arb_opponent(mover);
    stage->position.turn = (uint8_t)mover;
    stage_put(stage, from, mover, type);
    if (kinds[kind].target >= ENEMY_TARGET)
        put_targets(stage, kinds[kind].target, wanted[entry / 64]);
    stage_keep(stage, entry % 64);
    for (int square = from + 1, put = 1; type == ARB_PAWN && square < 64 && put < MOST_PAWNS;
         square++)
        if (wanted[entry_of(kind, (arb_square)square, 0) / 64] && !stage_one_in(stage, 4))
            put += stage_put(stage, (arb_square)square, mover, type) != ARB_NO_SQUARE;
    if (type != ARB_KING)
        stage_shelter_king(stage, mover);
    stage_shelter_king(stage, arb_opponent(mover));
    if (kinds[kind].target == PAWN_TARGET) /* a check that is none would take its moves away */
        stage_put_anywhere(stage, mover, ARB_ROOK);
}

static bool target_shows(const arb_position *position, StepKind kind, arb_square from,
                         arb_square to) {
    const arb_color mover = arb_turn(position), enemy = arb_opponent(mover);
    const arb_square ahead = square_offset(from, 0, pawn_advance(mover));
    if (color_is_on(position, to, mover) || type_on(position, to) == ARB_KING)
        return false;
    if (kinds[kind].type == ARB_PAWN && to == square_offset(ahead, 0, pawn_advance(mover)) &&
        position->board[ahead])
        return false;
    switch (kinds[kind].target) {
    case ANY_TARGET:
        return kind != KING_STEP || first_attacker(position, to, enemy) == ARB_NO_SQUARE;
    case PAWN_TARGET:
        return type_on(position, to) == ARB_PAWN &&
               count_of_piece(position, arb_piece_of(mover, ARB_ROOK)) > 0;
    default:
        return (kinds[kind].target == ENEMY_TARGET) == (position->board[to] != ARB_NO_PIECE);
    }
}

static void observe(const Case *test_case, EntryList *shown) {
    const arb_position *position = &test_case->start;
    const arb_color mover = arb_turn(position);
    const arb_square checker =
        first_attacker(position, arb_king_square(position, mover), arb_opponent(mover));
    for (StepKind kind = 0; kind < STEP_KINDS; kind++)
        for (arb_square from = 0; from < 64 && kinds[kind].movers[mover]; from++) {
            if (!piece_is_on(position, from, mover, kinds[kind].type) ||
                (kinds[kind].type != ARB_KING && pinner_of(position, from) != ARB_NO_SQUARE))
                continue;
            for (arb_square to = 0; to < 64; to++)
                if ((checker == ARB_NO_SQUARE ||
                     (checker == to && kinds[kind].target == PAWN_TARGET)) &&
                    target_shows(position, kind, from, to))
                    show_entry(shown, entry_of(kind, from, to));
        }
}

const TableRules STEP_RULES = {.name = "steps",
                               .title = "every knight, king and pawn, toward every square",
                               .size = STEP_KINDS * 64 * 64,
                               .count = 26180,
                               .exists = exists,
                               .build = build,
                               .observe = observe};
