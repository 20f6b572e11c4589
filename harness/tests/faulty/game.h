/* A game: a board and the moves that led to it, with the text forms of both. A zeroed Game is ready
 * to load; it owns its history until free_game. */
#ifndef FAULTY_GAME_H
#define FAULTY_GAME_H

#include <stddef.h>

#include "moves.h"

/* What is kept up to date move by move, and could be worked out from the board. */
typedef struct {
    uint64_t key;
    int material;
} Sums;

typedef struct {
    Board before;
    Sums sums_before;
    Move move;
    Undo undo;
} Ply;

typedef struct {
    Board board;
    Sums sums;
    bool has_king[2]; /* as edits have left it */
    Ply *history;
    size_t length, capacity;
} Game;

enum { MOVE_TEXT_SIZE = 12, FEN_SIZE = 128 };

/* Checks the syntax only. `board` holds the last position, and keeps it on failure. */
bool read_fen(Board *board, const char *fen, bool chess960);

/* Chess960 rights are file letters, and the en passant square shows when the capture is legal. */
void write_fen(const Board *board, char text[FEN_SIZE]);

/* For protocols that have no other way to say Chess960. */
bool has_file_letters(const char *fen);

bool is_valid(const Board *board);

bool load_game(Game *game, const char *fen, bool chess960);
void play(Game *game, Move move);
bool take_back(Game *game);
void free_game(Game *game);

/* The en passant square if the capture is legal, else NO_SQUARE. */
int usable_en_passant(const Board *board);

/* How often the position has stood on the board, now included. */
int occurrences(const Game *game);

/* Castling is e1g1 in standard chess and e1h1 in Chess960. */
void write_coordinates(const Board *board, Move move, char text[MOVE_TEXT_SIZE]);

/* False, with the game as it was, unless the move is legal. */
bool play_coordinates(Game *game, const char *text);

/* `move` must be legal. */
void write_san(const Board *board, Move move, char text[MOVE_TEXT_SIZE]);

/* False, with the game as it was, unless the text names one legal move. */
bool play_san(Game *game, const char *text);

/* "check:true checkmate:false" and so on. */
void write_status(Game *game, char *text, size_t size);

/* Worked out from the board alone. */
Sums sums_of(const Board *board);
void start_sums(Game *game);

/* After `ply` has been made, or unmade, on the game's board. */
void update_sums(Game *game, const Ply *ply);
void restore_sums(Game *game, const Ply *ply);

/* False, with the game as it was, if it refuses. EMPTY removes a piece. */
bool edit_square(Game *game, int square, int piece);
void copy_game(Game *game);

bool is_capture(const Board *board, Move move);
bool gives_check(const Board *board, Move move);

bool read_pgn(Game *game, const char *pgn);

/* False if it does not fit. */
bool write_pgn(const Game *game, char *text, size_t size);

typedef struct {
    MoveList list;
    uint64_t nodes[MOVE_LIST_SIZE], total;
} Division;

void divide(const Game *game, int depth, Division *division);

#endif
