/* What to offer a subject that validates its input: moves and FENs, right and nearly right. */
#include "harness/judge/sighting.h"
#include "harness/support/memory.h"

#include <stdio.h>
#include <string.h>

static const char *const invalid_fens[] = {
    "8/8/8/8/8/8/4P3/4K3 w - - 0 1",    "4k3/4p3/8/8/8/8/8/8 b - - 0 1",
    "4k3/8/8/8/8/8/8/K3K3 w - - 0 1",   "k3k3/8/8/8/8/8/8/4K3 b - - 0 1",
    "P3k3/8/8/8/8/8/8/4K3 w - - 0 1",   "4k3/8/8/8/8/8/8/P3K3 w - - 0 1",
    "p3k3/8/8/8/8/8/8/4K3 b - - 0 1",   "4k3/8/8/8/8/8/8/p3K3 b - - 0 1",
    "4k3/8/8/8/8/8/4R3/4K3 w - - 0 1",  "4k3/8/8/8/8/5n2/8/4K3 b - - 0 1",
    "8/8/8/3k4/3K4/8/4P3/8 w - - 0 1",  "4k3/8/8/8/8/4P3/4K3 w - - 0 1",
    "4k3/8/8/8/8/8/4P4/4K3 w - - 0 1",  "4k3/8/8/8/8/8/4P2/4K3 w - - 0 1",
    "4k3/8/8/8/8/8/4X3/4K3 w - - 0 1",  "4k3/8/8/8/8/8/4P3/4K3 x - - 0 1",
    "4k3/8/8/8/8/8/4P3/4K3 w K - 0 1",  "4k3/4p3/8/8/8/8/8/4K3 b q - 0 1",
    "4k3/8/8/8/8/8/4K3/7R w K - 0 1",   "4k3/8/8/4P3/8/8/8/4K3 w - d6 0 1",
    "4k3/8/8/8/4p3/8/8/4K3 b - f3 0 1",
};

static int appeal_of(Feature feature) {
    if (feature_is_castling(feature) || feature_is_en_passant(feature))
        return 200;
    if (feature_is_legal(feature))
        return feature > LEGAL_KING_EVASION ? 20 : feature >= LEGAL_DOUBLE_STEP ? 4 : 1;
    return feature >= ILLEGAL_KING_INTO_ATTACK ? 20 : feature >= ILLEGAL_PAWN_BLOCKED ? 4 : 1;
}

/* Another piece whose move to that square is written alike, but for the origin or letter case. */
static bool has_twin(const Scene *scene, Attempt attempt) {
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

static bool pick_attempt(const Scene *scene, bool is_san, Random *random, Attempt *chosen) {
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
            appeal_of(feature) +
            (is_san && feature_is_legal(feature) && has_twin(scene, attempt) ? 300 : 0);
        total += appeal;
        if (random_below(random, total) < appeal)
            *chosen = attempt;
    }
    return total > 0;
}

/* With no disambiguation, so that a twin makes it ambiguous. */
static void write_plain_san(const Scene *scene, Attempt attempt, char *text, size_t size) {
    static const char *const letters[] = {"", "", "N", "B", "R", "Q", "K"};
    const arb_piece_type type = type_on(scene->position, attempt.from);
    const bool changes_file = arb_file_of(attempt.from) != arb_file_of(attempt.to);
    const bool captures = type == ARB_PAWN ? changes_file : scene->position->board[attempt.to] != 0;
    if (attempt.castles)
        snprintf(text, size, attempt.to > attempt.from ? "O-O" : "O-O-O");
    else
        snprintf(text, size, "%s%.*s%s%s%s%s", letters[type], type == ARB_PAWN && captures,
                 square_name(attempt.from), captures ? "x" : "", square_name(attempt.to),
                 attempt.promotion ? "=" : "", letters[attempt.promotion]);
}

bool pick_offer(const Session *session, Question *question, Random *random) {
    if (question->topic == ASK_ACCEPTS_FEN) {
        arb_position start; /* never sent: only the report draws it */
        arb_fen_read("4k3/8/8/8/8/8/8/4K3 w - - 0 1", ARB_STANDARD, &start, NULL, NULL);
        case_reset(&question->test_case, &start);
        snprintf(question->text, sizeof question->text, "%s",
                 invalid_fens[random_below(random, (int)COUNT_OF(invalid_fens))]);
        return true;
    }
    arb_state state;
    arb_position position;
    case_state_at(&question->test_case, question->test_case.length, session->reference, &state);
    arb_store(&state, &position);
    const Scene scene = scene_of(&position);
    const bool is_san = question->topic == ASK_ACCEPTS_SAN;
    Attempt attempt = {0};
    if (!pick_attempt(&scene, is_san, random, &attempt))
        return false;
    if (!is_san && attempt.promotion && random_one_in(random, 3))
        attempt.promotion = random_one_in(random, 2) ? ARB_NO_TYPE : ARB_KING;
    attempt_write(&position, attempt, question->text);
    if (!is_san) {
        if (attempt.castles && session->subject->spelling.castling == CASTLING_KING_TAKES_ROOK)
            arb_uci_write(arb_move_of(attempt.from, attempt.to, ARB_CASTLING), true,
                          question->text);
        return true;
    }
    arb_move move;
    if (arb_uci_read(&state, question->text, &move, NULL) &&
        !(has_twin(&scene, attempt) && random_one_in(random, 2)))
        arb_san_write(&state, move, ARB_ENGLISH, question->text);
    else
        write_plain_san(&scene, attempt, question->text, sizeof question->text);
    conventions_spell_san(&session->conventions, question->text);
    return true;
}
