/* Positions to compare with one in which an engine passed over the only mate. */
#include "harness/cases/generate/puzzle.h"
#include "harness/rules/mates.h"

static arb_move only_mate_in(const arb_position *position) {
    arb_state state;
    return arb_load(&state, arb_bitboard(), position, NULL) && arb_is_ordinary(position, NULL)
               ? only_mate(&state)
               : (arb_move)ARB_NO_MOVE;
}

/* The very same mate, reached by a plain move of a piece from another square. */
static bool find_plain_twin(const arb_position *position, arb_move mate, arb_position *twin) {
    arb_state state;
    arb_position mated;
    arb_load_valid(&state, arb_bitboard(), position);
    arb_play(&state, mate, &state);
    arb_store(&state, &mated);
    mated.turn = position->turn;
    mated.en_passant = ARB_NO_SQUARE;
    mated.halfmove_clock = 0;
    for (int pair = 0; pair < 64 * 64; pair++) {
        const arb_square to = (arb_square)(pair / 64), from = (arb_square)(pair % 64);
        const arb_move plain = arb_move_of(from, to, ARB_NORMAL);
        if (!color_is_on(&mated, to, arb_turn(position)) || mated.board[from] ||
            moves_share_squares(plain, mate))
            continue;
        *twin = mated;
        twin->board[from] = mated.board[to];
        twin->board[to] = ARB_NO_PIECE;
        if (only_mate_in(twin) == plain)
            return true;
    }
    return false;
}

size_t puzzle_twins(const arb_position *position, arb_move mate, arb_position twins[MOST_TWINS]) {
    size_t count = find_plain_twin(position, mate, &twins[0]);
    const arb_position turned[] = {arb_mirror_files(position), arb_swap_colors(position)};
    for (size_t i = 0; i < 2; i++)
        if (only_mate_in(&turned[i]) != ARB_NO_MOVE)
            twins[count++] = turned[i];
    return count;
}

static Feature feature_of(const arb_position *position, arb_move move) {
    const Scene scene = scene_of(position);
    return ruling_of(&scene, attempt_of_move(move)).feature;
}

size_t puzzle_variations(const Case *test_case, arb_move mate,
                         arb_position variations[MOST_TWINS]) {
    enum { PAWN_SQUARES = 48, STRIDE = 19 }; /* coprime, so that the pawns are far apart */
    const arb_position end = case_end(test_case);
    size_t count = 0;
    for (int i = 0; i < 2 * PAWN_SQUARES && count < MOST_TWINS; i++) {
        const int square = 8 + i * STRIDE % PAWN_SQUARES;
        const arb_color color = i < PAWN_SQUARES ? arb_opponent(arb_turn(&end)) : arb_turn(&end);
        arb_position *varied = &variations[count], varied_end;
        arb_state state;
        *varied = test_case->start;
        varied->board[square] = arb_piece_of(color, ARB_PAWN);
        if (test_case->start.board[square] || !case_replay(test_case, varied, &state) ||
            only_mate(&state) != mate || !arb_is_ordinary(varied, NULL))
            continue;
        arb_store(&state, &varied_end);
        count += feature_of(&varied_end, mate) == feature_of(&end, mate);
    }
    return count;
}
