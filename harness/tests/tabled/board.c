#include "board.h"

#include <stdlib.h>
#include <string.h>

static const Squares END_RANKS = 0xFF000000000000FF;
static const char letters[] = "pnbrqk";

const char *start_engine(void) {
    const char *seed = getenv("TABLED_SEED");
    build_tables();
    return seed ? plant_error(strtoull(seed, NULL, 10)) : "none";
}

static int read_square(const char *text) {
    return (text[0] - 'a' + 8 * (text[1] - '1')) & 63;
}

static int type_of_letter(char letter) {
    const char *found = strchr(letters, letter | 0x20);
    return found ? (int)(found - letters) : PAWN;
}

void read_fen(Board *board, const char *fen) {
    *board = (Board){0};
    for (int square = 56; *fen != ' '; fen++) {
        if (*fen <= '8') {
            square += *fen == '/' ? -16 : *fen - '0';
        } else {
            board->sides[*fen >= 'a'] |= only(square);
            board->types[type_of_letter(*fen)] |= only(square++);
        }
    }
    board->mover = fen[1] == 'b';
    for (fen += 3; *fen != ' '; fen++)
        board->rights |=
            (*fen == 'K') | (*fen == 'Q') << 1 | (*fen == 'k') << 2 | (*fen == 'q') << 3;
    board->en_passant = fen[1] == '-' ? 0 : only(read_square(fen + 1));
}

Move read_move(const char *text) {
    return (Move){(uint8_t)read_square(text), (uint8_t)read_square(text + 2),
                  (uint8_t)type_of_letter(text[4])};
}

char *write_move(Move move, char *text) {
    *text++ = (char)('a' + move.from % 8);
    *text++ = (char)('1' + move.from / 8);
    *text++ = (char)('a' + move.to % 8);
    *text++ = (char)('1' + move.to / 8);
    if (move.promotion)
        *text++ = letters[move.promotion];
    *text = '\0';
    return text;
}

static Squares sliders(const Board *board, int kind) {
    return board->types[QUEEN] | board->types[kind == STRAIGHT ? ROOK : BISHOP];
}

static Squares enemies_attacking(const Board *board, int square, Squares occupied) {
    return board->sides[!board->mover] & occupied &
           ((tables.pawn_attacks[board->mover][square] & board->types[PAWN]) |
            (tables.knight[square] & board->types[KNIGHT]) |
            (tables.king[square] & board->types[KING]) |
            (slides(STRAIGHT, square, occupied) & sliders(board, STRAIGHT)) |
            (slides(DIAGONAL, square, occupied) & sliders(board, DIAGONAL)));
}

static Squares pinned_pieces(const Board *board, int king, Squares occupied) {
    Squares pinned = 0;
    for (int kind = STRAIGHT; kind <= DIAGONAL; kind++)
        for (Squares left =
                 slides(kind, king, 0) & sliders(board, kind) & board->sides[!board->mover];
             left; left &= left - 1) {
            const Squares between = tables.between[king][first_of(left)] & occupied;
            pinned |= between & (between - 1) ? 0 : between;
        }
    return pinned;
}

static Squares targets_of(const Board *board, int from, Squares occupied) {
    const int mover = board->mover;
    if (board->types[PAWN] & only(from)) {
        Squares ahead = tables.pawn_step[mover][from] & ~occupied;
        if (ahead && from / 8 == (mover == WHITE ? 1 : 6))
            ahead |= only(mover == WHITE ? from + 16 : from - 16) & ~occupied;
        return ahead | (tables.pawn_attacks[mover][from] & board->sides[!mover]);
    }
    return (board->types[KNIGHT] & only(from) ? tables.knight[from] : 0) |
           (sliders(board, STRAIGHT) & only(from) ? slides(STRAIGHT, from, occupied) : 0) |
           (sliders(board, DIAGONAL) & only(from) ? slides(DIAGONAL, from, occupied) : 0);
}

static Move *add_moves(Move *moves, int from, Squares targets, Squares promoting) {
    for (; targets; targets &= targets - 1) {
        const uint8_t to = (uint8_t)first_of(targets);
        const int promotes = promoting >> to & 1;
        for (int type = promotes ? KNIGHT : PAWN; type <= (promotes ? QUEEN : PAWN); type++)
            *moves++ = (Move){(uint8_t)from, to, (uint8_t)type};
    }
    return moves;
}

static Squares king_targets(const Board *board, int king, Squares occupied, Squares checkers) {
    Squares safe = 0;
    for (Squares left = tables.king[king] & ~board->sides[board->mover]; left; left &= left - 1)
        if (!enemies_attacking(board, first_of(left), occupied ^ only(king)))
            safe |= left & -left;
    for (int wing = 0, step = 1; wing < 2 && !checkers && king % 8 == 4; wing++, step = -1)
        if (board->rights >> (2 * board->mover + wing) & 1 && safe & only(king + step) &&
            !(occupied & (wing ? 0x0Eull : 0x60ull) << (king - 4)) &&
            !enemies_attacking(board, king + 2 * step, occupied))
            safe |= only(king + 2 * step);
    return safe;
}

int legal_moves(const Board *board, Move moves[MOST_MOVES]) {
    const Squares own = board->sides[board->mover], occupied = own | board->sides[!board->mover];
    if (!(own & board->types[KING]))
        return 0; /* a wrong table has let it be taken */
    const int king = first_of(own & board->types[KING]);
    const Squares checkers = enemies_attacking(board, king, occupied);
    const Squares pinned = pinned_pieces(board, king, occupied);
    Squares allowed = checkers & (checkers - 1) ? 0 : ~own;
    if (checkers)
        allowed &= checkers | tables.between[king][first_of(checkers)];
    Move *end = add_moves(moves, king, king_targets(board, king, occupied, checkers), 0);
    for (Squares left = own ^ only(king); left; left &= left - 1) {
        const int from = first_of(left);
        const Squares pawn = board->types[PAWN] & only(from);
        Squares targets = targets_of(board, from, occupied) & allowed;
        if (pinned & only(from))
            targets &= tables.ray[king][from];
        if (pawn && tables.pawn_attacks[board->mover][from] & board->en_passant) {
            const Squares taken = only(first_of(board->en_passant) ^ 8);
            if (!enemies_attacking(board, king, occupied ^ pawn ^ taken ^ board->en_passant))
                targets |= board->en_passant;
        }
        end = add_moves(end, from, targets, pawn ? END_RANKS : 0);
    }
    return (int)(end - moves);
}

static void clear(Board *board, Squares squares) {
    board->sides[WHITE] &= ~squares;
    board->sides[BLACK] &= ~squares;
    for (int type = PAWN; type < TYPES; type++)
        board->types[type] &= ~squares;
}

static void carry(Board *board, int from, int to, int type) {
    clear(board, only(from) | only(to));
    board->sides[board->mover] |= only(to);
    board->types[type] |= only(to);
}

Board after_move(Board board, Move move) {
    const int from = move.from, to = move.to, middle = (from + to) / 2;
    int type = PAWN;
    while (type < KING && !(board.types[type] & only(from)))
        type++;
    carry(&board, from, to, move.promotion ? move.promotion : type);
    if (type == PAWN && board.en_passant == only(to))
        clear(&board, only(to ^ 8));
    if (type == KING && abs(to - from) == 2)
        carry(&board, to > from ? from | 7 : from & 56, middle, ROOK);
    board.en_passant = type == PAWN && abs(to - from) == 16 ? only(middle) : 0;
    board.rights &= tables.rights_kept[from] & tables.rights_kept[to];
    board.mover ^= 1;
    return board;
}

uint64_t perft(const Board *board, unsigned depth) {
    Move moves[MOST_MOVES];
    const int count = depth > 0 ? legal_moves(board, moves) : 1;
    uint64_t nodes = depth <= 1 ? (uint64_t)count : 0;
    for (int i = 0; depth > 1 && i < count; i++) {
        const Board next = after_move(*board, moves[i]);
        nodes += perft(&next, depth - 1);
    }
    return nodes;
}
