#include "harness/questions/moves.h"

#include <ctype.h>
#include <string.h>

/* "B1c3" is a bishop's move in SAN, though "B1C3" is coordinates. */
bool read_coordinates(const arb_position *position, const char *text, Attempt *attempt) {
    return !(text[0] == 'B' && text[1] && islower((unsigned char)text[2])) &&
           attempt_read(position, text, attempt);
}

/* Most moves of a list are ruled out by their squares. */
static size_t index_of(const arb_move_list *legal, Attempt attempt) {
    const arb_move squares = arb_move_of(attempt.from, attempt.to, ARB_NORMAL);
    const arb_move mask = arb_move_of(63, 63, ARB_NORMAL);
    size_t index = 0;
    while (index < legal->count && ((legal->moves[index] & mask) != squares ||
                                    !same_attempt(attempt_of_move(legal->moves[index]), attempt)))
        index++;
    return index;
}

typedef struct {
    Comparison *comparison;
    Scene scene;
    Attempt taken[MAX_LISTED];
    size_t taken_count;
    bool listed[ARB_MAX_MOVES];
} Matching;

static bool read_listed(const Matching *matching, const ListedMove *listed, Attempt *attempt) {
    const Comparison *comparison = matching->comparison;
    if (comparison->question->topic != ASK_SAN &&
        read_coordinates(&comparison->position, listed->text, attempt))
        return true;
    if (comparison->question->topic == ASK_SAN && *listed->move)
        return attempt_read(&comparison->position, listed->move, attempt);
    if (strchr(listed->text, '?'))
        return false;
    if (!attempt_from_san(&matching->scene, listed->text, matching->taken, matching->taken_count,
                          attempt))
        return false;
    /* Long algebraic writes castling as the king's move. */
    char coordinates[ARB_UCI_SIZE];
    return attempt->castles ||
           attempt_read(&comparison->position,
                        attempt_write(&comparison->position, *attempt, coordinates), attempt);
}

arb_move listed_move(const arb_position *position, const arb_move_list *legal, const char *text) {
    Attempt attempt;
    const Scene scene = scene_of(position);
    if (!read_coordinates(position, text, &attempt) &&
        !attempt_from_san(&scene, text, NULL, 0, &attempt))
        return ARB_NO_MOVE;
    const size_t index = index_of(legal, attempt);
    return index < legal->count ? legal->moves[index] : (arb_move)ARB_NO_MOVE;
}

static CastlingStyle style_of(const char *text) {
    if (text[1] == '-')
        return CASTLING_LETTERS;
    return strpbrk(text, "gcGC") ? CASTLING_KING_TWO_SQUARES : CASTLING_KING_TAKES_ROOK;
}

static void compare_writing(Comparison *comparison, const ListedMove *listed, arb_move move,
                            const char *name) {
    char san[ARB_SAN_SIZE];
    if (comparison->question->topic == ASK_SAN) {
        arb_san_write(&comparison->state, move, ARB_ENGLISH, san);
        if (!conventions_match_san(comparison->criteria->conventions, san, listed->text)) {
            conventions_spell_san(comparison->criteria->conventions, san);
            add_mismatch(comparison, MISMATCH_SAN, name, san, listed->text);
        }
    } else if (arb_kind_of(move) == ARB_CASTLING && !comparison->position.chess960 &&
               comparison->criteria->conventions->castling_known &&
               style_of(listed->text) != comparison->criteria->subject->spelling.castling) {
        add_mismatch(comparison, MISMATCH_SPELLING, name, "", listed->text);
    }
}

static void match_listed(Matching *matching, const ListedMove *listed) {
    Comparison *comparison = matching->comparison;
    Attempt attempt;
    if (!read_listed(matching, listed, &attempt)) {
        add_mismatch(comparison, MISMATCH_EXTRA, listed->text, "", listed->text);
        return;
    }
    char name[ARB_UCI_SIZE];
    attempt_write(&comparison->position, attempt, name);
    const size_t index = index_of(&comparison->legal, attempt);
    if (index == comparison->legal.count) {
        add_mismatch(comparison, MISMATCH_EXTRA, name, "", listed->text);
    } else if (matching->listed[index]) {
        add_mismatch(comparison, MISMATCH_DUPLICATE, name, "", listed->text);
    } else {
        matching->listed[index] = true;
        matching->taken[matching->taken_count++] = attempt;
        compare_writing(comparison, listed, comparison->legal.moves[index], name);
    }
}

/* A list keyed by SAN loses one of two moves that it writes alike: that is the same fault. */
static bool is_lost_twin(const Comparison *comparison, arb_move move) {
    for (size_t i = 0; i < comparison->judgement->count; i++) {
        const Mismatch *mismatch = &comparison->judgement->mismatches[i];
        Attempt twin;
        if (mismatch->kind == MISMATCH_SAN &&
            attempt_read(&comparison->position, mismatch->focus, &twin) &&
            twin.to == arb_move_to(move) &&
            comparison->position.board[twin.from] ==
                comparison->position.board[arb_move_from(move)])
            return true;
    }
    return false;
}

void compare_moves(Comparison *comparison) {
    Matching matching;
    matching.comparison = comparison;
    matching.scene = scene_of(&comparison->position);
    matching.taken_count = 0;
    memset(matching.listed, 0, sizeof matching.listed);
    for (size_t i = 0; i < comparison->answer->listed_count; i++)
        match_listed(&matching, &comparison->answer->listed[i]);
    /* The queen's promotion first, so that the first missing one names the fault. */
    for (int kind = ARB_PROMOTE_QUEEN; kind >= ARB_NORMAL; kind--)
        for (size_t i = 0; i < comparison->legal.count; i++) {
            const arb_move move = comparison->legal.moves[i];
            char name[ARB_UCI_SIZE];
            if (!matching.listed[i] && (int)arb_kind_of(move) == kind &&
                !is_lost_twin(comparison, move))
                add_mismatch(comparison, MISMATCH_MISSING,
                             arb_uci_write(move, comparison->position.chess960, name), "", "");
        }
}

const QuestionKind moves_question = {.compare = compare_moves, .lists_moves = true};
