/* Articles 5 and 9: how a game ends, and the draws that a player may claim. */
#include <arbiter/game.h>
#include <arbiter/winnable.h>

static const struct {
    const char *name, *article;
} statuses[] = {
    [ARB_ONGOING] = {"ongoing", NULL},
    [ARB_CHECKMATE] = {"checkmate", "5.1.1"},
    [ARB_STALEMATE] = {"stalemate", "5.2.1"},
    [ARB_INSUFFICIENT_MATERIAL] = {"insufficient_material", "5.2.2"},
    [ARB_DEAD_POSITION] = {"dead_position", "5.2.2"},
    [ARB_FIVEFOLD_REPETITION] = {"fivefold_repetition", "9.6.1"},
    [ARB_SEVENTY_FIVE_MOVES] = {"seventy_five_moves", "9.6.2"},
};

const char *arb_status_name(arb_status status) {
    return statuses[status].name;
}

const char *arb_status_article(arb_status status) {
    return statuses[status].article;
}

const char *arb_claim_name(arb_claim claim) {
    return claim == ARB_CLAIM_THREEFOLD ? "threefold_repetition" : "fifty_moves";
}

const char *arb_claim_article(arb_claim claim) {
    return claim == ARB_CLAIM_THREEFOLD ? "9.2" : "9.3";
}

bool arb_insufficient_material(const arb_position *position) {
    int knights = 0;
    bool bishop_on[2] = {false, false};
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece_type type = arb_type_of(position->board[square]);
        if (type == ARB_KNIGHT)
            knights++;
        else if (type == ARB_BISHOP)
            bishop_on[(arb_file_of(square) + arb_rank_of(square)) % 2] = true;
        else if (type != ARB_NO_TYPE && type != ARB_KING)
            return false;
    }
    return knights + bishop_on[0] + bishop_on[1] <= 1;
}

static bool has_moves(const arb_game *game) {
    return arb_count(arb_game_state(game), 1) > 0;
}

unsigned arb_game_claims(const arb_game *game) {
    unsigned claims = 0;
    if (arb_game_occurrences(game) >= 3)
        claims |= ARB_CLAIM_THREEFOLD;
    if (arb_game_position(game)->halfmove_clock >= ARB_FIFTY_MOVE_PLIES && has_moves(game))
        claims |= ARB_CLAIM_FIFTY_MOVES;
    return claims;
}

arb_status arb_game_status(const arb_game *game) {
    const arb_position *position = arb_game_position(game);
    if (!has_moves(game))
        return arb_in_check(arb_game_state(game)) ? ARB_CHECKMATE : ARB_STALEMATE;
    if (arb_insufficient_material(position))
        return ARB_INSUFFICIENT_MATERIAL;
    if (arb_proved_dead(position))
        return ARB_DEAD_POSITION;
    if (arb_game_occurrences(game) >= 5)
        return ARB_FIVEFOLD_REPETITION;
    return position->halfmove_clock >= ARB_SEVENTY_FIVE_MOVE_PLIES ? ARB_SEVENTY_FIVE_MOVES
                                                                   : ARB_ONGOING;
}
