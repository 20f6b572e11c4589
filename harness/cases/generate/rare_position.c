/* A validator reasons backward from checks, along the lines between kings, checkers and the en
 * passant square. These positions put it to that test. */
#include "harness/cases/generate/fen_text.h"
#include "harness/cases/generate/themes.h"
#include "harness/support/memory.h"

enum { TRIES = 200 };

/* A white piece stands between a white slider and the black king. */
static bool build_battery(Stage *stage, Case *test_case) {
    const int direction = stage_pick(stage, 0, DIRECTIONS - 1);
    const arb_square king = stage_put_anywhere(stage, ARB_BLACK, ARB_KING);
    const arb_square front = stage_put_along(stage, king, direction, ARB_WHITE,
                                             stage_pick_type(stage, ARB_PAWN, ARB_ROOK));
    stage_put_along(stage, front, direction, ARB_WHITE, stage_pick_slider(stage, direction));
    return stage_play_bare(stage, test_case);
}

static size_t find_checkers(const arb_position *position, arb_square checkers[MAX_ATTACKERS]) {
    const arb_color us = arb_turn(position);
    return find_attackers(position, arb_king_square(position, us), arb_opponent(us), checkers);
}

/* Plays one of the rarest moves. Returns its rarity, which is 0 or 1 for a commonplace one. */
static size_t play_rarest(arb_position *position, Random *random) {
    arb_state state, next;
    arb_move_list legal;
    arb_load_valid(&state, arb_bitboard(), position);
    arb_legal_moves(&state, &legal);
    size_t best = 0;
    int ties = 0;
    for (size_t i = 0; i < legal.count; i++) {
        arb_position after;
        arb_square checkers[MAX_ATTACKERS];
        arb_play(&state, legal.moves[i], &next);
        arb_store(&next, &after);
        const bool is_special = arb_kind_of(legal.moves[i]) == ARB_CASTLING ||
                                arb_kind_of(legal.moves[i]) == ARB_EN_PASSANT ||
                                arb_promotion_of(legal.moves[i]) ||
                                after.en_passant != ARB_NO_SQUARE;
        const size_t rarity =
            (arb_in_check(&next) ? find_checkers(&after, checkers) : 0) + is_special;
        if (rarity > best) {
            best = rarity;
            ties = 0;
        }
        if (rarity == best && random_one_in(random, ++ties))
            *position = after;
    }
    return best;
}

/* Moves the king that is not in check onto a line from a checker, by choice through another mark.
 */
static void align_other_king(arb_position *position, Random *random) {
    arb_square marks[MAX_ATTACKERS + 1];
    size_t count = find_checkers(position, marks);
    if (count == 0)
        return;
    if (position->en_passant != ARB_NO_SQUARE)
        marks[count++] = position->en_passant;
    const size_t first = (size_t)random_below(random, (int)count);
    int direction =
        count > 1 ? direction_from(marks[first], marks[(first + 1) % count]) : NO_DIRECTION;
    if (direction == NO_DIRECTION)
        direction = random_below(random, DIRECTIONS);
    arb_square square = marks[first];
    for (int steps = random_between(random, 1, 7); steps > 0; steps--)
        if (square_step(square, direction) != ARB_NO_SQUARE)
            square = square_step(square, direction);
    const arb_color them = arb_opponent(arb_turn(position));
    arb_position moved = *position;
    remove_piece(&moved, arb_king_square(position, them));
    moved.board[square] = arb_piece_of(them, ARB_KING);
    if (!position->board[square] && arb_validate(&moved, NULL) && arb_is_ordinary(&moved, NULL))
        *position = moved;
}

arb_position rare_position(Random *random) {
    static Builder *const bases[] = {build_battery,    build_battery,   build_battery,
                                     build_en_passant, build_promotion, build_castling,
                                     build_pawns,      build_crowd};
    Builder *const base = bases[random_below(random, (int)COUNT_OF(bases))];
    arb_position position = arb_start_position();
    Case test_case = {0};
    for (int try = 0; try < TRIES; try++) {
        Stage stage = stage_new(random);
        if (!base(&stage, &test_case) || test_case.start.chess960)
            continue;
        position = case_end(&test_case);
        if (base == build_crowd || play_rarest(&position, random) > 1)
            break;
    }
    case_free(&test_case);
    if (random_one_in(random, 2))
        align_other_king(&position, random);
    const arb_position swapped = arb_swap_colors(&position);
    return random_one_in(random, 2) && arb_is_ordinary(&swapped, NULL) ? swapped : position;
}
