/* Finds the walls of a position and where everything else may go. It begins by supposing that
 * nothing ever moves or is captured, and gives up each supposition that one move could break while
 * the others hold. Those left at the end hold for ever, by induction on the moves. */
#include "engine/game/winnable/proof.h"

typedef struct {
    const Board *board;
    Confines *confines;
    Squares anchors;    /* pawns that never capture and are never captured, by starting square */
    Squares targets[2]; /* by colour: where a piece other than its king may stand */
    Squares strikes[2]; /* by colour: where it may capture */
} Survey;

static Squares flood(arb_piece_type type, Squares from, Squares open) {
    for (Squares edge = from; edge; from |= edge)
        edge = steps(type, ARB_WHITE, edge) & open & ~from;
    return from;
}

static Squares advance(Squares pawns, Squares open, arb_color color) {
    return pawns | (file_ahead(pawns, open, color) & open);
}

/* A pawn cannot get past an enemy anchor on its own file, though it may on a file that it comes
 * to later. En passant needs no rule: the victim could have stopped on the square it crossed. */
static Squares pawn_reach(const Survey *survey, Squares pawn, arb_color color) {
    const arb_color enemy = arb_opponent(color);
    const Squares open = ~survey->confines->walls;
    const Squares opposed = survey->anchors & board_side(survey->board, enemy);
    Squares reach = advance(pawn, open & ~opposed, color);
    for (Squares edge = reach; edge; reach |= edge)
        edge = advance(pawn_attacks(edge, color) & survey->targets[enemy], open, color) & ~reach;
    return reach;
}

/* Where the king and rooks land by any castling that no other wall prevents. */
static Squares castling_squares(const Survey *survey, arb_color color, Squares piece) {
    const Squares king = board_pieces(survey->board, color, ARB_KING);
    const int rank = color == ARB_WHITE ? 0 : 7;
    Squares landings = 0;
    for (Squares rest = board_castling_rooks(survey->board, color); rest; rest &= rest - 1) {
        const Squares rook = lowest(rest);
        const Squares king_to = only(arb_square_at(rook > king ? 6 : 2, rank));
        const Squares rook_to = only(arb_square_at(rook > king ? 5 : 3, rank));
        if (!((king_to | rook_to) & survey->confines->walls & ~(king | rook)))
            landings |= (piece == king ? king_to : 0) | (piece == rook ? rook_to : 0);
    }
    return landings;
}

/* False if the unit may promote. */
static bool spread(Survey *survey, Unit *unit, arb_color color) {
    const Confines *confines = survey->confines;
    const Squares barred = unit->type == ARB_KING ? confines->guarded[arb_opponent(color)] : 0;
    if (unit->type == ARB_PAWN)
        unit->reach = pawn_reach(survey, unit->start, color);
    else
        unit->reach = flood(unit->type, unit->reach | castling_squares(survey, color, unit->start),
                            ~(barred | confines->walls));
    if (unit->type != ARB_KING) {
        survey->strikes[color] |= steps(unit->type, color, unit->reach);
        survey->targets[color] |= unit->reach;
    }
    return unit->type != ARB_PAWN || !(unit->reach & END_RANKS);
}

/* Whether `color` might uncover a check on `king` by moving a piece off one of `origins`. */
static bool may_uncover(const Confines *confines, arb_color color, Squares origins, Squares king) {
    for (int index = 1; index < confines->unit_count[color]; index++) {
        const Unit *unit = &confines->units[color][index];
        if (slides(unit->type) &&
            (attacks(unit->type, color, king, ~confines->walls) & origins & unit->reach))
            return true;
    }
    return false;
}

/* Whether the king's capture on `square` is sure to stalemate an enemy who has only king moves. */
static bool capture_stalemates(const Survey *survey, arb_color color, Squares square) {
    const Confines *confines = survey->confines;
    const arb_color enemy = arb_opponent(color);
    const Squares near = king_attacks(square);
    const Squares closed = near | confines->guarded[color] | survey->targets[enemy];
    const Squares kings = confines->units[enemy][0].reach & ~near;
    return !(king_attacks(kings) & ~closed) &&
           !may_uncover(confines, color, near & confines->units[color][0].reach, kings);
}

/* A capture that ends the game opens nothing. */
static void add_king_strikes(Survey *survey, arb_color color) {
    const Confines *confines = survey->confines;
    const arb_color enemy = arb_opponent(color);
    const Squares reach = confines->units[color][0].reach;
    Squares strikes = king_attacks(reach) & ~confines->guarded[enemy];
    if (confines->king_alone[enemy] && several(reach))
        for (Squares rest = strikes & survey->targets[enemy]; rest; rest &= rest - 1)
            if (capture_stalemates(survey, color, lowest(rest)))
                strikes ^= lowest(rest);
    survey->strikes[color] |= strikes;
}

static void retract(Survey *survey, const Unit *unit, arb_color color) {
    const arb_color enemy = arb_opponent(color);
    const bool mortal = unit->type != ARB_KING && (unit->reach & survey->strikes[enemy]);
    const bool captures = steps(unit->type, color, unit->reach) & survey->targets[enemy];
    if (mortal || several(unit->reach))
        survey->confines->walls &= ~unit->start;
    if (mortal || captures)
        survey->anchors &= ~unit->start;
}

static void list_units(Survey *survey, arb_color color) {
    Confines *confines = survey->confines;
    int count = 0;
    for (arb_piece_type type = ARB_KING; type >= ARB_PAWN; type--)
        for (Squares rest = board_pieces(survey->board, color, type); rest; rest &= rest - 1)
            confines->units[color][count++] = (Unit){type, lowest(rest), lowest(rest)};
    confines->unit_count[color] = count;
}

static Squares guarded_by(const Board *board, arb_color color, Squares walls) {
    Squares guarded = 0;
    for (arb_piece_type type = ARB_PAWN; type <= ARB_KING; type++)
        guarded |= steps(type, color, board_pieces(board, color, type) & walls);
    return guarded;
}

static bool survey_once(Survey *survey) {
    Confines *confines = survey->confines;
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        confines->guarded[color] = guarded_by(survey->board, color, confines->walls);
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        for (int index = 0; index < confines->unit_count[color]; index++)
            if (!spread(survey, &confines->units[color][index], color))
                return false;
    const bool castling = survey->board->castling[ARB_WHITE] || survey->board->castling[ARB_BLACK];
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++) {
        confines->king_alone[color] = !castling && !(survey->targets[color] & ~confines->walls);
        add_king_strikes(survey, arb_opponent(color));
    }
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        for (int index = 0; index < confines->unit_count[color]; index++)
            retract(survey, &confines->units[color][index], color);
    return true;
}

/* Spares most positions a survey that would prove nothing: no pawn is blocked, a pawn has a free
 * run, or a knight, rook or queen is loose among too few locked pawns to fence it in. */
static bool looks_open(const Board *board) {
    const Squares empty = ~board_occupied(board);
    const Squares white = board_pieces(board, ARB_WHITE, ARB_PAWN);
    const Squares black = board_pieces(board, ARB_BLACK, ARB_PAWN);
    if (!((white << 8 | black >> 8) & ~empty))
        return true;
    const Squares loose =
        knight_attacks(board_type(board, ARB_KNIGHT)) |
        rook_attacks(board_type(board, ARB_ROOK) | board_type(board, ARB_QUEEN), empty);
    if (count_squares(loose & empty) > 3 && count_squares(white << 8 & black) < 4)
        return true;
    return (advance(white, empty, ARB_WHITE) | advance(black, empty, ARB_BLACK)) & END_RANKS;
}

bool arb_confine(const Board *board, Confines *confines) {
    if (board->en_passant != ARB_NO_SQUARE || looks_open(board))
        return false;
    Survey survey = {.board = board, .confines = confines, .anchors = board_type(board, ARB_PAWN)};
    confines->walls = board_occupied(board);
    confines->turn = (arb_color)board->turn;
    list_units(&survey, ARB_WHITE);
    list_units(&survey, ARB_BLACK);
    for (;;) {
        const Survey before = survey;
        const Squares walls = confines->walls;
        if (!survey_once(&survey))
            return false;
        if (walls == confines->walls && before.anchors == survey.anchors &&
            before.targets[0] == survey.targets[0] && before.targets[1] == survey.targets[1])
            return true;
    }
}
