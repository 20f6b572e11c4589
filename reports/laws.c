#include "reports/laws.h"

#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <string.h>

static const struct {
    const char *article;
    const char *statement;
} laws[] = {
    {"1.2", "White starts, and the players then take turns."},
    {"1.4", "The aim is checkmate; a king is never captured."},
    {"3.1", "A piece cannot land on one of its own colour. Landing on an enemy piece removes it."},
    {"3.1.3", "A piece attacks a square even while it is pinned to its own king."},
    {"3.2", "A bishop moves any distance along a diagonal."},
    {"3.3", "A rook moves any distance along a rank or file."},
    {"3.4", "A queen moves any distance along a rank, file or diagonal."},
    {"3.5", "Bishops, rooks and queens cannot jump over a piece."},
    {"3.6", "A knight moves two squares one way and one across, over anything between."},
    {"3.7", "A pawn advances along its file and captures one square diagonally forward."},
    {"3.7.1", "A pawn steps one square forward, if that square is empty."},
    {"3.7.2", "A pawn that has not moved may step two squares, if both are empty."},
    {"3.7.3", "A pawn captures one square diagonally forward."},
    {"3.7.3.1", "A pawn may capture an enemy pawn that has just stepped two squares to stand "
                "beside it, as if that pawn had stepped one."},
    {"3.7.3.2", "En passant is open only on the move right after the double step."},
    {"3.7.3.3", "A pawn that reaches the last rank must become a queen, rook, bishop or knight of "
                "its colour, in the same move."},
    {"3.7.3.4", "Any of the four pieces may be chosen in a promotion, however many there are."},
    {"3.7.3.5", "A promoted piece acts at once."},
    {"3.8", "A king steps one square in any direction, or castles."},
    {"3.8.1", "A king steps one square in any direction."},
    {"3.8.2", "In castling, the king goes two squares toward a rook, which lands on the square "
              "that the king crossed."},
    {"3.8.2.1", "The right to castle is gone for good once the king or that rook has moved, or "
                "the rook is captured."},
    {"3.8.2.2", "A king cannot castle out of, through or into check, nor while any piece stands "
                "between it and the rook."},
    {"3.9", "No move may put or leave one's own king in check."},
    {"3.9.1", "A king is in check when an enemy piece attacks it, even a pinned one."},
    {"3.10", "A move is legal if and only if it meets Articles 3.1 to 3.9."},
    {"3.10.3", "A position is illegal if no series of legal moves leads to it."},
    {"5.1.1", "Checkmate wins, and ends the game at once."},
    {"5.1.2", "Resigning loses, but draws if the opponent has no way left to mate."},
    {"5.2.1", "With no legal move and no check, the game is drawn by stalemate."},
    {"5.2.2", "The game is drawn once no series of legal moves can mate either king."},
    {"6.9", "Running out of time loses, but draws if the opponent has no way left to mate."},
    {"9.2", "A draw may be claimed when the same position stands for the third time."},
    {"9.2.3", "Two positions are the same only if pieces, turn, castling rights and possible en "
              "passant captures all are."},
    {"9.3", "A draw may be claimed after fifty moves by each side with no capture or pawn move."},
    {"9.6", "Five repetitions, or seventy-five moves without progress, draw with no claim."},
    {"9.6.1", "The game is drawn when the same position stands for the fifth time."},
    {"9.6.2", "Seventy-five moves by each side with no capture or pawn move draw the game, unless "
              "the last one mates."},
    {"II", "In Chess960, king and rook castle to their usual squares. All that either crosses or "
           "lands on must be free of other pieces, and the king's way must not be attacked."},
    {"C", "A move is written as its piece and target square, with just enough of its origin to "
          "tell it from every other legal move."},
};

const char *law_statement(const char *article) {
    const char *statement = NULL;
    size_t longest = 0;
    for (size_t i = 0; article && i < COUNT_OF(laws); i++) {
        const size_t length = strlen(laws[i].article);
        if (length > longest && starts_with(article, laws[i].article) &&
            (article[length] < '0' || article[length] > '9')) {
            longest = length;
            statement = laws[i].statement;
        }
    }
    return statement;
}

const char *law_part(const char *article) {
    return starts_with(article, "II") ? "Guidelines " : *article == 'C' ? "Appendix " : "";
}
