#include "harness/cases/generate/stage.h"

enum { TRIES = 12 };

Stage stage_new(Random *random) {
    return (Stage){.random = random, .position = arb_empty_position()};
}

int stage_pick(Stage *stage, int least, int most) {
    return random_between(stage->random, least, most);
}

bool stage_one_in(Stage *stage, int chances) {
    return random_one_in(stage->random, chances);
}

arb_piece_type stage_pick_type(Stage *stage, arb_piece_type least, arb_piece_type most) {
    return (arb_piece_type)stage_pick(stage, (int)least, (int)most);
}

arb_color stage_pick_color(Stage *stage) {
    return (arb_color)stage_pick(stage, ARB_WHITE, ARB_BLACK);
}

arb_square stage_pick_square(Stage *stage) {
    return (arb_square)stage_pick(stage, 0, 63);
}

arb_piece_type stage_pick_slider(Stage *stage, int direction) {
    return stage_one_in(stage, 2) ? ARB_QUEEN : direction % 2 ? ARB_BISHOP : ARB_ROOK;
}

static bool is_kept(const Stage *stage, arb_square square) {
    return stage->kept >> square & 1;
}

void stage_keep(Stage *stage, arb_square square) {
    if (square != ARB_NO_SQUARE)
        stage->kept |= 1ull << square;
}

static bool fits(const Stage *stage, arb_square square, arb_color color, arb_piece_type type) {
    if (square == ARB_NO_SQUARE || stage->position.board[square] || is_kept(stage, square))
        return false;
    if (type == ARB_KING)
        return arb_king_square(&stage->position, color) == ARB_NO_SQUARE;
    return type != ARB_PAWN || arb_rank_of(square) % 7 != 0;
}

arb_square stage_put(Stage *stage, arb_square square, arb_color color, arb_piece_type type) {
    if (!fits(stage, square, color, type))
        return ARB_NO_SQUARE;
    stage->position.board[square] = arb_piece_of(color, type);
    stage_keep(stage, square);
    return square;
}

static size_t count_checks(const arb_position *position, arb_color color) {
    arb_square attackers[MAX_ATTACKERS];
    const arb_square king = arb_king_square(position, color);
    return king == ARB_NO_SQUARE ? 0
                                 : find_attackers(position, king, arb_opponent(color), attackers);
}

/* The piece is not kept, so it can make waiting moves. */
arb_square stage_put_anywhere(Stage *stage, arb_color color, arb_piece_type type) {
    arb_position *position = &stage->position;
    const arb_square king = arb_king_square(position, arb_opponent(color));
    for (int try = 0; try < TRIES; try++) {
        const arb_square square = stage_pick_square(stage);
        if (!fits(stage, square, color, type))
            continue;
        /* From off the king's lines a piece gives no check and blocks none, unless it leaps. */
        const bool matters = type == ARB_KNIGHT || direction_from(king, square) != NO_DIRECTION;
        const size_t checks = matters ? count_checks(position, arb_opponent(color)) : 0;
        position->board[square] = arb_piece_of(color, type);
        if ((!matters || count_checks(position, arb_opponent(color)) == checks) &&
            (type != ARB_KING || count_checks(position, color) == 0))
            return square;
        position->board[square] = ARB_NO_PIECE;
    }
    return ARB_NO_SQUARE;
}

arb_square stage_put_along(Stage *stage, arb_square from, int direction, arb_color color,
                           arb_piece_type type) {
    arb_square choices[7];
    int count = 0;
    for (arb_square square = from == ARB_NO_SQUARE ? from : square_step(from, direction);
         square != ARB_NO_SQUARE && !stage->position.board[square];
         square = square_step(square, direction))
        if (fits(stage, square, color, type))
            choices[count++] = square;
    if (count == 0)
        return ARB_NO_SQUARE;
    /* Near squares more often, to leave room for what stands behind. */
    const arb_square chosen =
        choices[stage_pick(stage, 0, stage_one_in(stage, 2) ? count - 1 : (count - 1) / 2)];
    stage_put(stage, chosen, color, type);
    for (arb_square square = square_step(from, direction); square != chosen;
         square = square_step(square, direction))
        stage_keep(stage, square);
    return chosen;
}

static arb_square aim_from(Stage *stage, arb_square target, int direction, arb_color color,
                           arb_piece_type type) {
    switch (type) {
    case ARB_PAWN:
        return stage_put(stage, square_offset(target, direction % 2 ? 1 : -1, -pawn_advance(color)),
                         color, type);
    case ARB_KNIGHT:
        return stage_put(stage, square_leap(target, direction), color, type);
    case ARB_KING:
        return stage_put(stage, square_step(target, direction), color, type);
    default:
        return slides_along(type, direction)
                   ? stage_put_along(stage, target, direction, color, type)
                   : (arb_square)ARB_NO_SQUARE;
    }
}

arb_square stage_aim(Stage *stage, arb_square target, arb_color color, arb_piece_type type) {
    arb_square square = ARB_NO_SQUARE;
    for (int try = 0; try < TRIES && square == ARB_NO_SQUARE && target != ARB_NO_SQUARE; try++)
        square = aim_from(stage, target, stage_pick(stage, 0, DIRECTIONS - 1), color, type);
    return square;
}

/* A neighbour on the line, such as the other pawn of an en passant, is part of the skewer. */
static arb_square far_end(const Stage *stage, arb_square square, int direction) {
    const arb_square next = square_step(square, direction);
    return type_on(&stage->position, next) ? next : square;
}

void stage_skewer(Stage *stage, arb_square square, int direction, arb_color color) {
    const int opposite = (direction + 4) % DIRECTIONS;
    stage_put_along(stage, far_end(stage, square, opposite), opposite, color, ARB_KING);
    stage_put_along(stage, far_end(stage, square, direction), direction, arb_opponent(color),
                    stage_pick_slider(stage, direction));
}

void stage_allow_castling(Stage *stage, arb_color color, arb_wing wing) {
    const arb_square king = home_square(color, 4);
    const arb_square rook = home_square(color, wing == ARB_KINGSIDE ? 7 : 0);
    stage_put(stage, king, color, ARB_KING);
    if (!piece_is_on(&stage->position, king, color, ARB_KING) ||
        stage_put(stage, rook, color, ARB_ROOK) == ARB_NO_SQUARE)
        return;
    stage->position.castling[color][wing] = rook;
    for (arb_square square = king; square != rook;)
        stage_keep(stage, square = square_step(square, wing == ARB_KINGSIDE ? EAST : WEST));
}

void stage_cue(Stage *stage, arb_square from, arb_square to) {
    /* A cue whose piece found no place becomes a waiting move. */
    stage->cues[stage->cue_count++] = (Cue){to == ARB_NO_SQUARE ? to : from, to};
    stage_keep(stage, to);
}

void stage_wait(Stage *stage) {
    stage_cue(stage, ARB_NO_SQUARE, ARB_NO_SQUARE);
}

void stage_add_kings(Stage *stage) {
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        if (arb_king_square(&stage->position, color) == ARB_NO_SQUARE)
            stage_put_anywhere(stage, color, ARB_KING);
}

void stage_add_bystanders(Stage *stage, int count) {
    static const unsigned at_start[] = {0, 8, 2, 2, 2, 1};
    static const arb_piece_type bag[] = {ARB_PAWN,   ARB_PAWN,   ARB_PAWN, ARB_PAWN,
                                         ARB_KNIGHT, ARB_BISHOP, ARB_ROOK, ARB_QUEEN};
    for (int i = 0; i < count; i++) {
        const arb_color color = stage_pick_color(stage);
        const arb_piece_type type = bag[stage_pick(stage, 0, 7)];
        if (count_of_piece(&stage->position, arb_piece_of(color, type)) < at_start[type])
            stage_put_anywhere(stage, color, type);
    }
}

static bool follows_cue(const Stage *stage, const arb_state *state, arb_move move, Cue cue) {
    if (cue.from != ARB_NO_SQUARE)
        return arb_move_from(move) == cue.from && arb_move_to(move) == cue.to;
    if (is_kept(stage, arb_move_from(move)) || is_kept(stage, arb_move_to(move)))
        return false;
    arb_state next;
    arb_play(state, move, &next);
    return !arb_in_check(&next);
}

static bool play_cue(Stage *stage, Cue cue, arb_state *state, Case *test_case) {
    arb_move_list legal;
    arb_legal_moves(state, &legal);
    size_t count = 0;
    for (size_t i = 0; i < legal.count; i++)
        if (follows_cue(stage, state, legal.moves[i], cue))
            legal.moves[count++] = legal.moves[i];
    if (count == 0)
        return false;
    const arb_move move = legal.moves[stage_pick(stage, 0, (int)count - 1)];
    case_push(test_case, move);
    arb_play(state, move, state);
    return true;
}

bool stage_play_bare(Stage *stage, Case *test_case) {
    stage_add_kings(stage);
    arb_state state;
    if (!arb_load(&state, arb_bitboard(), &stage->position, NULL) ||
        !arb_is_ordinary(&stage->position, NULL))
        return false;
    case_reset(test_case, &stage->position);
    for (size_t i = 0; i < stage->cue_count; i++)
        if (!play_cue(stage, stage->cues[i], &state, test_case))
            return false;
    return true;
}

bool stage_play(Stage *stage, Case *test_case) {
    static const int crowds[] = {0, 0, 2, 3, 5, 8, 12, 26};
    stage_add_kings(stage);
    stage_add_bystanders(stage, crowds[stage_pick(stage, 0, 7)]);
    return stage_play_bare(stage, test_case);
}
