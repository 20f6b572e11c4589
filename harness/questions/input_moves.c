#include "harness/questions/input_moves.h"

#include "harness/cases/moves.h"

#include <arbiter/uci.h>

#include <string.h>

typedef enum { NO_TWIN, TWIN_FREE, TWIN_PINNED, TWIN_BISHOP } Twin; /* the last, of a b-pawn */

static Twin twin_of(const Scene *scene, Attempt attempt) {
    const arb_position *position = scene->position;
    const bool is_b_pawn =
        type_on(position, attempt.from) == ARB_PAWN && arb_file_of(attempt.from) == 1;
    arb_square attackers[MAX_ATTACKERS];
    const size_t count = find_attackers(position, attempt.to, scene->us, attackers);
    Twin twin = NO_TWIN;
    for (size_t i = 0; i < count; i++) {
        if (is_b_pawn && type_on(position, attackers[i]) == ARB_BISHOP)
            return TWIN_BISHOP;
        if (attackers[i] != attempt.from &&
            position->board[attackers[i]] == position->board[attempt.from])
            twin = pinner_of(position, attackers[i]) == ARB_NO_SQUARE ? TWIN_FREE : TWIN_PINNED;
    }
    return twin;
}

bool has_twin(const Scene *scene, Attempt attempt) {
    return twin_of(scene, attempt) != NO_TWIN;
}

/* A kind of attempt is drawn, and one of that kind, so that thirty moves which ignore a check do
 * not crowd out one en passant. */
bool pick_attempt(const Scene *scene, bool is_san, Random *random, Attempt *chosen) {
    enum { KINDS = FEATURE_COUNT + TWIN_BISHOP + 1 };
    static const int twin_rarities[] = {[TWIN_FREE] = 40, [TWIN_PINNED] = 400, [TWIN_BISHOP] = 400};
    AttemptList attempts;
    list_attempts(scene, &attempts);
    int counts[KINDS] = {0};
    Attempt examples[KINDS];
    for (size_t i = 0; i < attempts.count; i++) {
        const Attempt attempt = attempts.items[i];
        const Feature feature = ruling_of(scene, attempt).feature;
        /* A king stepping onto its own rook is how some write castling. */
        if (feature == ILLEGAL_OWN_PIECE && attempt.from == scene->king)
            continue;
        const Twin twin = is_san && feature_is_legal(feature) ? twin_of(scene, attempt) : NO_TWIN;
        const int kind = twin ? FEATURE_COUNT + (int)twin : (int)feature;
        if (random_one_in(random, ++counts[kind]))
            examples[kind] = attempt;
    }
    int total = 0;
    for (int kind = 0; kind < KINDS; kind++) {
        if (counts[kind] == 0)
            continue;
        const int rarity = kind < FEATURE_COUNT ? feature_info((Feature)kind)->rarity
                                                : twin_rarities[kind - FEATURE_COUNT];
        total += rarity;
        if (random_below(random, total) < rarity)
            *chosen = examples[kind];
    }
    return total > 0;
}

WrittenMove written_for(const Criteria *criteria, const arb_state *state, bool chess960,
                        arb_move move) {
    WrittenMove written = written_move(state, chess960, move);
    conventions_spell_san(criteria->conventions, written.own);
    return written;
}

static bool is_own(const Criteria *criteria, const WrittenMove *written, Notation notation,
                   const char *text) {
    char uci[ARB_UCI_SIZE];
    const bool takes_rook =
        written->chess960 || criteria->subject->spelling.castling == CASTLING_KING_TAKES_ROOK;
    return strcmp(text, notation == NOTATION_SAN
                            ? written->own
                            : arb_uci_write(written->move, takes_rook, uci)) == 0;
}

bool spell_otherwise(const Criteria *criteria, const WrittenMove *written, MoveSpelling spelling,
                     char text[ARB_SAN_SIZE]) {
    return move_spell(written, spelling, text) &&
           !is_own(criteria, written, spelling_info(spelling)->notation, text);
}

bool spelling_example(const Criteria *criteria, MoveSpelling spelling, Question *question) {
    const SpellingInfo *info = spelling_info(spelling);
    const arb_position start = arb_start_position();
    Case *game = &question->test_case;
    arb_state state;
    arb_move move;
    case_reset(game, &start);
    case_play_text(game, info->game, ARB_ENGLISH, NULL);
    case_state_at(game, game->length, criteria->reference, &state);
    if (!criteria->subject->plays_moves) {
        const arb_position end = case_end(game);
        case_reset(game, &end);
    }
    arb_move_read(&state, info->example, ARB_ENGLISH, &move, NULL);
    const WrittenMove written = written_for(criteria, &state, false, move);
    return spell_otherwise(criteria, &written, spelling, question->text);
}

bool schedule_spellings(const Criteria *criteria, Question *question, Moment moment) {
    const Notation notation =
        question->topic == ASK_ACCEPTS_SAN ? NOTATION_SAN : NOTATION_COORDINATES;
    const MoveSpelling spelling = (MoveSpelling)moment.case_index;
    return criteria->conventions->inputs.are_learnt && moment.case_index < SPELLING_COUNT &&
           spelling_info(spelling)->notation == notation &&
           spelling_example(criteria, spelling, question);
}

/* Readers go wrong on special moves, on pawns' captures, and where the origin or a check is marked.
 */
static int appeal_of(const WrittenMove *written) {
    const char *san = written->standard;
    const bool captures = strchr(san, 'x');
    if (strpbrk(san, "O=") || (captures && written->mover == ARB_PAWN))
        return 30;
    return strlen(san) > 3 ? 5 : 1;
}

static WrittenMove pick_legal(const Criteria *criteria, const arb_state *state, bool chess960,
                              const arb_move_list *legal, Random *random) {
    WrittenMove chosen = {0};
    int total = 0;
    for (size_t i = 0; i < legal->count; i++) {
        const WrittenMove written = written_for(criteria, state, chess960, legal->moves[i]);
        total += appeal_of(&written);
        if (random_below(random, total) < appeal_of(&written))
            chosen = written;
    }
    return chosen;
}

/* Mostly one that it reads; most of those for any move are left to plain moves. */
static bool pick_spelling(const Criteria *criteria, const WrittenMove *written, Notation notation,
                          Random *random, char *text) {
    int total = 0;
    for (MoveSpelling spelling = 0; spelling < SPELLING_COUNT; spelling++) {
        const SpellingInfo *info = spelling_info(spelling);
        char spelt[ARB_SAN_SIZE];
        if (info->notation != notation || !spell_otherwise(criteria, written, spelling, spelt))
            continue;
        const int weight = (criteria->conventions->inputs.spellings_read >> spelling & 1 ? 4 : 1) *
                           (*info->game ? 3 : 1);
        total += weight;
        if (random_below(random, total) < weight)
            memcpy(text, spelt, sizeof spelt);
    }
    return total > 0;
}

bool choose_variation(const Criteria *criteria, const arb_state *state, Notation notation,
                      Question *question, Random *random) {
    arb_move_list legal;
    if (!criteria->conventions->inputs.are_learnt || random_one_in(random, 2))
        return false;
    arb_legal_moves(state, &legal);
    if (legal.count == 0)
        return false;
    const WrittenMove written =
        pick_legal(criteria, state, question->test_case.start.chess960, &legal, random);
    if (random_one_in(random, 2))
        return pick_spelling(criteria, &written, notation, random, question->text);
    move_misspell(&written, notation, random, question->text);
    return true;
}

static void write_fen_after(const Comparison *comparison, arb_move move, char fen[ARB_FEN_SIZE]) {
    arb_state state;
    arb_position position;
    arb_play(&comparison->state, move, &state);
    arb_store(&state, &position);
    write_expected_fen(comparison, &position, fen);
}

bool has_played(const Comparison *comparison, arb_move move) {
    char fen[ARB_FEN_SIZE];
    write_fen_after(comparison, move, fen);
    const FenFields actual = split_fen(comparison->answer->text);
    return actual.count <= 0 ||
           strcmp(actual.fields[FIELD_BOARD], split_fen(fen).fields[FIELD_BOARD]) == 0;
}

/* SPELLING_COUNT if it is none of them. */
static MoveSpelling spelling_of(const Comparison *comparison, const WrittenMove *written,
                                Notation notation) {
    MoveSpelling spelling = 0;
    for (char text[ARB_SAN_SIZE]; spelling < SPELLING_COUNT; spelling++)
        if (spelling_info(spelling)->notation == notation &&
            spell_otherwise(comparison->criteria, written, spelling, text) &&
            strcmp(text, comparison->question->text) == 0)
            break;
    return spelling;
}

void compare_legal(Comparison *comparison, Notation notation, arb_move move) {
    const Criteria *criteria = comparison->criteria;
    const WrittenMove written =
        written_for(criteria, &comparison->state, comparison->position.chess960, move);
    const MoveSpelling spelling = spelling_of(comparison, &written, notation);
    const char *focus = spelling < SPELLING_COUNT ? spelling_info(spelling)->id : "";
    char fen[ARB_FEN_SIZE];
    write_fen_after(comparison, move, fen);
    if (comparison->answer->reply == REPLY_OK) {
        if (!has_played(comparison, move))
            add_mismatch(comparison, MISMATCH_MISREAD, focus, fen, comparison->answer->text);
    } else if (is_own(criteria, &written, notation, comparison->question->text) ||
               criteria->conventions->inputs.spellings_read >> spelling & 1) {
        add_mismatch(comparison, MISMATCH_REFUSED, focus, "accepted", "rejected");
    } else {
        comparison->judgement->compared = false; /* readable, but a strict reader may refuse it */
    }
}

void compare_illegal(Comparison *comparison, bool is_plausible) {
    if (comparison->answer->reply != REPLY_OK)
        return;
    bool is_lenient = false;
    for (size_t i = 0; is_plausible && i < comparison->legal.count; i++)
        is_lenient |= has_played(comparison, comparison->legal.moves[i]);
    add_mismatch(comparison, MISMATCH_ACCEPTED, is_lenient ? FOCUS_LENIENT : "", "rejected",
                 "accepted");
}
