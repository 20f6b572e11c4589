#include "harness/questions/input_moves.h"

#include <string.h>

bool has_twin(const Scene *scene, Attempt attempt) {
    arb_square attackers[MAX_ATTACKERS];
    const size_t count = find_attackers(scene->position, attempt.to, scene->us, attackers);
    for (size_t i = 0; i < count; i++)
        if (attackers[i] != attempt.from &&
            (scene->position->board[attackers[i]] == scene->position->board[attempt.from] ||
             (type_on(scene->position, attempt.from) == ARB_PAWN &&
              arb_file_of(attempt.from) == 1 &&
              type_on(scene->position, attackers[i]) == ARB_BISHOP)))
            return true;
    return false;
}

bool pick_attempt(const Scene *scene, bool is_san, Random *random, Attempt *chosen) {
    AttemptList attempts;
    list_attempts(scene, &attempts);
    int total = 0;
    for (size_t i = 0; i < attempts.count; i++) {
        const Attempt attempt = attempts.items[i];
        const Feature feature = ruling_of(scene, attempt).feature;
        /* A king stepping onto its own rook is how some write castling. */
        if (feature == ILLEGAL_OWN_PIECE && attempt.from == scene->king)
            continue;
        const int appeal =
            feature_info(feature)->rarity +
            (is_san && feature_is_legal(feature) && has_twin(scene, attempt) ? 300 : 0);
        total += appeal;
        if (random_below(random, total) < appeal)
            *chosen = attempt;
    }
    return total > 0;
}

void compare_played(Comparison *comparison, arb_move move) {
    arb_state state;
    arb_position position;
    char fen[ARB_FEN_SIZE];
    arb_play(&comparison->state, move, &state);
    arb_store(&state, &position);
    write_expected_fen(comparison, &position, fen);
    const FenFields actual = split_fen(comparison->answer->text);
    const FenFields expected = split_fen(fen);
    if (comparison->answer->reply != REPLY_OK)
        add_mismatch(comparison, MISMATCH_REFUSED, "", "accepted", "rejected");
    else if (actual.count > 0 &&
             strcmp(actual.fields[FIELD_BOARD], expected.fields[FIELD_BOARD]) != 0)
        add_mismatch(comparison, MISMATCH_MISREAD, "", fen, comparison->answer->text);
}
