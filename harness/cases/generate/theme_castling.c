/* Cases about castling: when it is barred, how the right is lost, and Chess960. */
#include "harness/cases/generate/playout.h"
#include "harness/cases/generate/themes.h"

static arb_wing pick_wing(Stage *stage) {
    return (arb_wing)stage_pick(stage, ARB_QUEENSIDE, ARB_KINGSIDE);
}

static arb_square corner(arb_color color, arb_wing wing) {
    return home_square(color, wing == ARB_KINGSIDE ? 7 : 0);
}

/* White can castle on the wing that is returned; any of the other three rights may be there. */
static arb_wing set_up_rights(Stage *stage) {
    const arb_wing wing = pick_wing(stage);
    stage_allow_castling(stage, ARB_WHITE, wing);
    if (stage_one_in(stage, 2))
        stage_allow_castling(stage, ARB_WHITE, !wing);
    for (arb_wing theirs = ARB_QUEENSIDE; theirs <= ARB_KINGSIDE; theirs++)
        if (stage_one_in(stage, 4))
            stage_allow_castling(stage, ARB_BLACK, theirs);
    return wing;
}

static void put_in_the_way(Stage *stage, arb_square square) {
    if (stage->position.board[square])
        return;
    const arb_color color = stage_pick_color(stage);
    const arb_piece_type type =
        stage_pick_type(stage, ARB_KNIGHT, color == ARB_WHITE ? ARB_QUEEN : ARB_BISHOP);
    stage->position.board[square] = arb_piece_of(color, type);
    stage_keep(stage, square);
}

static arb_square pick_on_wing(Stage *stage, arb_wing wing) {
    return home_square(ARB_WHITE,
                       wing == ARB_KINGSIDE ? stage_pick(stage, 4, 7) : stage_pick(stage, 0, 4));
}

bool build_castling(Stage *stage, Case *test_case) {
    const arb_wing wing = set_up_rights(stage);
    const int plot = stage_pick(stage, 0, 11);
    if (plot == 0)
        stage->position.castling[ARB_WHITE][wing] = ARB_NO_SQUARE;
    else if (plot <= 2)
        put_in_the_way(stage, pick_on_wing(stage, wing));
    for (int count = plot > 4 ? 1 + stage_one_in(stage, 6) : 0; count > 0; count--) {
        const arb_square target = pick_on_wing(stage, wing);
        const arb_square attacker =
            stage_aim(stage, target, ARB_BLACK, stage_pick_type(stage, ARB_PAWN, ARB_KING));
        if (attacker != ARB_NO_SQUARE && stage_one_in(stage, 8))
            stage_skewer(stage, attacker, stage_pick(stage, 0, DIRECTIONS - 1), ARB_BLACK);
    }
    if (plot == 3 || plot == 4) {
        if (stage_one_in(stage, 3)) /* castling gives check */
            stage_put_along(stage, home_square(ARB_WHITE, wing == ARB_KINGSIDE ? 5 : 3), NORTH,
                            ARB_BLACK, ARB_KING);
        stage_cue(stage, home_square(ARB_WHITE, 4), corner(ARB_WHITE, wing));
    }
    return stage_play(stage, test_case);
}

static void cue_and_wait(Stage *stage, arb_square from, arb_square to) {
    stage_cue(stage, from, to);
    stage_wait(stage);
}

/* At times the first step captures, which takes another path through most code. */
static void cue_there_and_back(Stage *stage, arb_square home, arb_square away) {
    if (stage_one_in(stage, 3))
        stage_put(stage, away, ARB_BLACK, ARB_KNIGHT);
    cue_and_wait(stage, home, away);
    cue_and_wait(stage, away, home);
}

/* At times from a corner of its own, where it may have a right to lose as well. */
static arb_square put_capturer(Stage *stage, arb_square rook, arb_piece_type type) {
    const arb_square opposite = square_offset(rook, 0, 7);
    arb_square capturer = ARB_NO_SQUARE;
    if (slides_along(type, NORTH) && stage_one_in(stage, 2)) {
        if (type == ARB_ROOK)
            stage_allow_castling(stage, ARB_BLACK, rook ? ARB_KINGSIDE : ARB_QUEENSIDE);
        stage_put(stage, opposite, ARB_BLACK, type);
        capturer = opposite;
    } else if (slides_along(type, NORTH_EAST) && stage_one_in(stage, 3)) {
        capturer = stage_put(stage, (arb_square)(63 - rook), ARB_BLACK, type);
    }
    if (capturer == ARB_NO_SQUARE)
        return stage_aim(stage, rook, ARB_BLACK, type);
    for (arb_square square = capturer; square != rook;)
        stage_keep(stage, square = square_step(square, direction_from(capturer, rook)));
    return capturer;
}

/* The capturer withdraws. Then the corner stays empty, or another rook comes to it. */
static void cue_withdrawal(Stage *stage, arb_square rook, arb_square capturer,
                           arb_piece_type type) {
    const int inwards = rook ? -1 : 1;
    const arb_square landing = square_offset(rook, 2 * inwards, 0);
    const arb_square away = square_offset(landing, 0, 4);
    const bool gives_check = slides_along(type, EAST) || type == ARB_PAWN;
    stage_put_anywhere(stage, ARB_WHITE, ARB_KNIGHT);
    stage_wait(stage);
    if (type == ARB_KING) {
        stage_cue(stage, rook, square_step(rook, NORTH));
        stage_wait(stage);
        stage_cue(stage, square_step(rook, NORTH), square_offset(rook, inwards, 2));
    } else {
        stage_cue(stage, rook, type == ARB_PAWN ? square_offset(rook, 0, 2) : capturer);
    }
    if (gives_check) { /* a piece that shields the king, and then clears the way */
        stage->position.board[landing] = arb_piece_of(ARB_WHITE, ARB_KNIGHT);
        cue_and_wait(stage, landing, square_offset(landing, -inwards, 2));
    } else if (!stage_one_in(stage, 3)) {
        cue_and_wait(stage, stage_put(stage, away, ARB_WHITE, ARB_ROOK), landing);
        cue_and_wait(stage, landing, rook);
    }
}

static void cue_capture_at_home(Stage *stage, arb_square rook) {
    /* A king is free to raid only when Black has no rights, so it gets more of those turns. */
    const bool is_king_free = arb_king_square(&stage->position, ARB_BLACK) == ARB_NO_SQUARE;
    const arb_piece_type type = is_king_free && stage_one_in(stage, 3)
                                    ? ARB_KING
                                    : stage_pick_type(stage, ARB_PAWN, ARB_QUEEN);
    const arb_square capturer = put_capturer(stage, rook, type);
    stage->position.turn = ARB_BLACK;
    stage_cue(stage, capturer, rook);
    if (stage_one_in(stage, 5))
        return;
    if (type == ARB_KING || stage_one_in(stage, 2)) {
        cue_withdrawal(stage, rook, capturer, type);
        return;
    }
    /* The second rook recaptures down the file or, if the capturer comes that way, along the rank.
     */
    arb_square heir = square_step(rook, rook ? WEST : EAST);
    if (arb_file_of(capturer) == arb_file_of(rook))
        stage->position.board[heir] = arb_piece_of(ARB_WHITE, ARB_ROOK);
    else
        heir = stage_put_along(stage, rook, NORTH, ARB_WHITE, ARB_ROOK);
    cue_and_wait(stage, heir, rook);
}

/* Something else loses its right; White's on `wing` must stay. */
static void cue_other_loss(Stage *stage, arb_wing wing) {
    const arb_color loser = stage_one_in(stage, 3) ? ARB_WHITE : ARB_BLACK;
    const arb_wing lost = loser == ARB_WHITE ? !wing : pick_wing(stage);
    const arb_square rook = corner(loser, lost);
    const arb_square king = home_square(loser, 4);
    stage_allow_castling(stage, loser, lost);
    const int way = stage_pick(stage, 0, loser == ARB_WHITE ? 1 : 3);
    const arb_color mover = way == 1 ? arb_opponent(loser) : loser;
    stage->position.turn = (uint8_t)mover;
    if (way == 0)
        stage_cue(stage, rook, square_offset(rook, 0, pawn_advance(loser)));
    else if (way == 1)
        stage_cue(stage,
                  stage_aim(stage, rook, mover, stage_pick_type(stage, ARB_PAWN, ARB_BISHOP)),
                  rook);
    else
        stage_cue(stage, king, way == 2 ? rook : square_step(king, SOUTH));
    if (mover == ARB_WHITE)
        stage_wait(stage);
}

/* The king castles, and walks back home to the other rook. */
static void cue_castling_and_return(Stage *stage, arb_wing wing) {
    const arb_square king = home_square(ARB_WHITE, 4);
    const arb_square between = square_step(king, wing == ARB_KINGSIDE ? EAST : WEST);
    stage_allow_castling(stage, ARB_WHITE, !wing);
    cue_and_wait(stage, king, corner(ARB_WHITE, wing));
    cue_and_wait(stage, between, square_step(between, NORTH));
    cue_and_wait(stage, square_step(between, wing == ARB_KINGSIDE ? EAST : WEST), between);
    cue_and_wait(stage, between, king);
}

/* A check that is answered without the king, or another rook that crosses a home square. */
static void cue_harmless_play(Stage *stage, arb_wing wing) {
    const arb_square king = home_square(ARB_WHITE, 4);
    if (stage_one_in(stage, 2)) {
        const arb_square checker =
            stage_aim(stage, king, ARB_BLACK, stage_pick_type(stage, ARB_KNIGHT, ARB_QUEEN));
        cue_and_wait(
            stage,
            stage_aim(stage, checker, ARB_WHITE, stage_pick_type(stage, ARB_KNIGHT, ARB_ROOK)),
            checker);
        return;
    }
    const arb_square from = stage_one_in(stage, 2) ? corner(ARB_BLACK, pick_wing(stage))
                                                   : square_offset(corner(ARB_WHITE, wing), 0, 3);
    cue_and_wait(stage, stage_put(stage, from, ARB_WHITE, ARB_ROOK), square_step(from, SOUTH));
}

bool build_rights(Stage *stage, Case *test_case) {
    const arb_wing wing = set_up_rights(stage);
    const arb_square rook = corner(ARB_WHITE, wing);
    const arb_square king = home_square(ARB_WHITE, 4);
    const int plot = stage_pick(stage, 0, 13);
    if (plot <= 1)
        cue_there_and_back(stage, king,
                           square_step(king, (WEST + stage_pick(stage, 0, 4)) % DIRECTIONS));
    else if (plot <= 3)
        cue_there_and_back(
            stage, rook,
            square_step(rook, stage_one_in(stage, 2) ? NORTH : direction_from(rook, king)));
    else if (plot <= 7)
        cue_capture_at_home(stage, rook);
    else if (plot <= 9)
        cue_other_loss(stage, wing);
    else if (plot == 10)
        cue_castling_and_return(stage, wing);
    else if (plot == 11)
        cue_harmless_play(stage, wing);
    stage_put_anywhere(stage, ARB_BLACK, stage_pick_type(stage, ARB_PAWN, ARB_KNIGHT));
    if (!stage_play(stage, test_case))
        return false;
    if (plot > 11)
        play_on(test_case, stage->random, &(Taste){.special = 4, .capture = 4, .homing = 20},
                (size_t)stage_pick(stage, 2, 12));
    return true;
}

static void allow_castling_960(Stage *stage, arb_color color) {
    const int king_file = stage_pick(stage, 1, 6);
    const arb_square king = stage_put(stage, home_square(color, king_file), color, ARB_KING);
    for (arb_wing wing = ARB_QUEENSIDE; wing <= ARB_KINGSIDE && king != ARB_NO_SQUARE; wing++) {
        const int file = wing == ARB_KINGSIDE ? stage_pick(stage, king_file + 1, 7)
                                              : stage_pick(stage, 0, king_file - 1);
        if (!stage_one_in(stage, 3))
            stage->position.castling[color][wing] =
                stage_put(stage, home_square(color, file), color, ARB_ROOK);
    }
}

bool build_chess960(Stage *stage, Case *test_case) {
    stage->position.chess960 = true;
    allow_castling_960(stage, ARB_WHITE);
    if (stage_one_in(stage, 3))
        allow_castling_960(stage, ARB_BLACK);
    const arb_wing wing = pick_wing(stage);
    const arb_square rook = stage->position.castling[ARB_WHITE][wing];
    const arb_square somewhere = home_square(ARB_WHITE, stage_pick(stage, 0, 7));
    const int outward = wing == ARB_KINGSIDE ? EAST : WEST;
    const int plot = stage_pick(stage, 0, 11);
    if (plot <= 1)
        put_in_the_way(stage, somewhere);
    else if (plot == 2)
        stage_put_along(stage, rook, outward, ARB_WHITE, ARB_ROOK);
    else if (plot <= 4)
        stage_put_along(stage, rook, outward, ARB_BLACK, stage_pick_slider(stage, outward));
    stage->kept |= 0xff;
    if (plot == 5 || plot == 6)
        stage_aim(stage, somewhere, ARB_BLACK, stage_pick_type(stage, ARB_PAWN, ARB_KING));
    else if (plot == 7 || plot == 8 || (plot == 2 && stage_one_in(stage, 3)))
        stage_cue(stage, arb_king_square(&stage->position, ARB_WHITE), rook);
    else if (plot == 9 && rook != ARB_NO_SQUARE)
        cue_there_and_back(stage, rook, square_step(rook, NORTH));
    else if (plot == 10 && rook != ARB_NO_SQUARE) {
        stage->position.turn = ARB_BLACK;
        stage_cue(stage,
                  stage_aim(stage, rook, ARB_BLACK, stage_pick_type(stage, ARB_PAWN, ARB_BISHOP)),
                  rook);
    }
    if (!stage_play(stage, test_case))
        return false;
    if (plot == 11 || plot == 2)
        play_on(test_case, stage->random, &(Taste){.special = 4, .capture = 4},
                (size_t)stage_pick(stage, 0, 4));
    return true;
}

/* Moves that a parser which goes by squares alone takes for castling or a double step. */
bool build_lookalikes(Stage *stage, Case *test_case) {
    const arb_piece_type type = stage_pick_type(stage, ARB_ROOK, ARB_QUEEN);
    const int plot = stage_pick(stage, 0, 3);
    const arb_color home = plot == 1 ? ARB_BLACK : ARB_WHITE;
    const arb_square from =
        plot == 0 ? arb_square_at(stage_pick(stage, 0, 7), 1) : home_square(home, 4);
    const arb_wing wing = pick_wing(stage);
    const int sideways = wing == ARB_KINGSIDE ? 1 : -1;
    const arb_square to =
        plot == 0 ? square_offset(from, 0, 2) : square_offset(from, 2 * sideways, 0);
    stage_put(stage, from, ARB_WHITE, type);
    stage_keep(stage, (arb_square)((from + to) / 2));
    stage_cue(stage, from, plot == 3 && stage_one_in(stage, 3) ? corner(home, wing) : to);
    if (plot == 0)
        stage_put(stage, square_offset(to, sideways, 0), ARB_BLACK, ARB_PAWN);
    else if (stage_one_in(stage, 2))
        stage_put(stage, corner(home, wing), ARB_WHITE, ARB_ROOK);
    if (stage_one_in(stage, 2))
        stage_wait(stage);
    return stage_play(stage, test_case);
}
