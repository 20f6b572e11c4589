#include "harness/judge/examine_search.h"

#include "harness/cases/generate/puzzle.h"
#include "harness/judge/choices.h"
#include "harness/questions/moves.h"
#include "harness/rules/mates.h"

#include <stdio.h>
#include <string.h>

enum {
    SEARCHMOVES_A_CASE = 6,
    ILLEGAL_SEARCHMOVES = 16,
    MOVES_PLAYED_A_CASE = 3,
    MOST_PLIES_PLAYED_ON = 4,
    PUZZLES_A_CASE = 3,
    TRIES_FOR_A_RARE_MOVE = 8,
    LONGEST_CASE = 200, /* longer lines meet limits, which the referee looks for */
    PROMOTION_RARITY = 20,
    HIGHEST_RARITY = 200
};

typedef struct {
    const Session *session;
    Random *random;
    FailingCaseList *list;
    CellList *shown;
    size_t earlier_failures;
} Examination;

/* The moves at the end of a case that are still to be picked, legal and illegal. */
typedef struct {
    arb_position position;
    AttemptList attempts;
    Feature features[MAX_ATTEMPTS];
    int weights[MAX_ATTEMPTS];
} Candidates;

/* The captures that an edge pawn makes on a board that is kept as one run of 64 squares. */
static void add_wrapping_captures(const Scene *scene, AttemptList *list) {
    for (int pawn = 8; pawn < 56; pawn += pawn % 8 ? 1 : 7) {
        const int across = pawn + 8 * pawn_advance(scene->us) + (pawn % 8 ? 1 : -1);
        if (piece_is_on(scene->position, (arb_square)pawn, scene->us, ARB_PAWN) && across >= 8 &&
            across < 56 &&
            (across == scene->position->en_passant ||
             color_is_on(scene->position, (arb_square)across, scene->them)))
            list->items[list->count++] = (Attempt){(arb_square)pawn, (arb_square)across, 0, false};
    }
}

/* Among these attempts, only a capture across the edge is no pawn's move. */
static bool is_rare(Feature feature) {
    return feature_has(feature, TRAIT_SPECIAL) || feature == ILLEGAL_PAWN;
}

static void list_candidates(const Case *test_case, Candidates *candidates) {
    unsigned of_feature[FEATURE_COUNT] = {0};
    candidates->position = case_end(test_case);
    const Scene scene = scene_of(&candidates->position);
    list_attempts(&scene, &candidates->attempts);
    add_wrapping_captures(&scene, &candidates->attempts);
    for (size_t i = 0; i < candidates->attempts.count; i++) {
        candidates->features[i] = ruling_of(&scene, candidates->attempts.items[i]).feature;
        of_feature[candidates->features[i]]++;
    }
    /* The moves of a feature share its weight: in check, nearly all moves ignore it. */
    for (size_t i = 0; i < candidates->attempts.count; i++) {
        const Feature feature = candidates->features[i];
        const int rarity =
            is_rare(feature) ? HIGHEST_RARITY
                             : feature_info(feature)->rarity +
                                   (candidates->attempts.items[i].promotion ? PROMOTION_RARITY : 0);
        candidates->weights[i] = 1 + 32 * (rarity + 2) / (int)of_feature[candidates->features[i]];
    }
}

typedef enum { WANT_ILLEGAL, WANT_LEGAL, WANT_ANY } Wanted;

/* Its place, or -1 if none is left. It is not picked again. */
static int pick_candidate(Candidates *candidates, Wanted wanted, Random *random) {
    int chosen = -1, total = 0;
    for (size_t i = 0; i < candidates->attempts.count; i++) {
        if (wanted != WANT_ANY &&
            feature_is_legal(candidates->features[i]) != (wanted == WANT_LEGAL))
            continue;
        total += candidates->weights[i];
        if (random_below(random, total) < candidates->weights[i])
            chosen = (int)i;
    }
    if (chosen >= 0)
        candidates->weights[chosen] = 0;
    return chosen;
}

static arb_move move_of_attempt(const arb_state *state, Attempt attempt) {
    arb_move_list legal;
    arb_legal_moves(state, &legal);
    for (size_t i = 0; i < legal.count; i++) {
        const Attempt known = attempt_of_move(legal.moves[i]);
        if (known.from == attempt.from && known.to == attempt.to &&
            known.promotion == attempt.promotion && known.castles == attempt.castles)
            return legal.moves[i];
    }
    return ARB_NO_MOVE;
}

static bool is_over(const Examination *examination) {
    return examination->list->count > examination->earlier_failures ||
           must_give_up(examination->session);
}

static void credit(const Examination *examination, const Case *test_case, const Attempt attempts[],
                   size_t count) {
    coverage_add_attempts(test_case, attempts, count, examination->shown);
    examination->session->ledger->moves_shown += count;
}

/* The referee asks about the bare start position, which some engines ignore after another. */
static bool is_worth_a_search(const Case *test_case) {
    const arb_position end = case_end(test_case);
    arb_state state;
    arb_load_valid(&state, arb_bitboard(), &end);
    return arb_count(&state, 1) > 0 && !is_wild(&end) &&
           (test_case->length > 0 || !case_is_from_start(test_case));
}

/* Whether the answer was compared, and right. */
static bool passes(const Examination *examination, const Question *question, Response *response) {
    if (is_over(examination) || !is_worth_a_search(&question->test_case))
        return false;
    const Judgement *judgement = ask(examination->session, question, response);
    /* Of several illegal moves, a failing case keeps the one that was played. */
    Question failed = *question;
    if (judgement->count > 0 && *question->text && judgement->mismatches[0].kind == MISMATCH_EXTRA)
        snprintf(failed.text, sizeof failed.text, "%s", judgement->mismatches[0].focus);
    failing_list_add(examination->list, examination->session, &failed, judgement);
    return judgement->compared && judgement->count == 0;
}

/* The move that it picks is shown if it is the only one, or the only mate. */
static bool search_freely(const Examination *examination, const Case *test_case) {
    Response response;
    if (!passes(examination, &(Question){ASK_BEST_MOVE, *test_case, .depth = 1}, &response))
        return false;
    arb_state state;
    arb_move_list legal;
    arb_load_valid(&state, arb_bitboard(), &response.judgement.position);
    arb_legal_moves(&state, &legal);
    const arb_move picked = listed_move(&response.judgement.position, &legal, response.answer.text);
    const Attempt attempt = attempt_of_move(picked);
    credit(examination, test_case, &attempt,
           only_move(&state) != ARB_NO_MOVE ||
               (only_mate(&state) != ARB_NO_MOVE && move_mates(&state, picked)));
    return true;
}

static void restrict_search(const Examination *examination, const Case *test_case,
                            Candidates *candidates) {
    const SearchHabits *habits = &examination->session->conventions->search;
    Question question = {ASK_BEST_MOVE, *test_case, .depth = 1};
    Attempt shown[SEARCHMOVES_A_CASE + ILLEGAL_SEARCHMOVES];
    Response response;
    arb_state state;
    size_t count = 0;
    arb_load_valid(&state, arb_bitboard(), &candidates->position);
    for (int place, length = 0;
         habits->sifts_searchmoves && count < ILLEGAL_SEARCHMOVES &&
         (place = pick_candidate(candidates, WANT_ILLEGAL, examination->random)) >= 0;) {
        char text[ARB_UCI_SIZE];
        const Attempt attempt = candidates->attempts.items[place];
        /* Onto its own rook, a king would be read as castling. */
        if (!attempt.castles && type_on(&candidates->position, attempt.from) == ARB_KING &&
            color_is_on(&candidates->position, attempt.to, arb_turn(&candidates->position)))
            continue;
        length += snprintf(question.text + length, sizeof question.text - (size_t)length, "%s%s",
                           length ? " " : "", attempt_write(&candidates->position, attempt, text));
        shown[count++] = attempt;
    }
    if (count > 0 && !passes(examination, &question, &response))
        count = 0;
    for (int i = 0, place;
         i < SEARCHMOVES_A_CASE &&
         (place = pick_candidate(candidates, WANT_LEGAL, examination->random)) >= 0;
         i++) {
        const Attempt attempt = candidates->attempts.items[place];
        attempt_write(&candidates->position, attempt, question.text);
        if (honours_searchmoves(habits, move_of_attempt(&state, attempt),
                                candidates->position.chess960) &&
            passes(examination, &question, &response))
            shown[count++] = attempt;
    }
    credit(examination, test_case, shown, count);
}

/* A move that shows what `played` did to the board: one that is special, or comes near it. */
static arb_move pick_sequel(const arb_state *state, arb_move played, Random *random) {
    arb_move_list legal;
    arb_move chosen = ARB_NO_MOVE;
    int total = 0;
    arb_legal_moves(state, &legal);
    for (size_t i = 0; i < legal.count; i++) {
        const arb_move move = legal.moves[i];
        const bool is_near = arb_move_from(move) == arb_move_to(played) ||
                             arb_move_to(move) == arb_move_to(played) ||
                             arb_move_to(move) == arb_move_from(played) ||
                             arb_rank_of(arb_move_to(move)) == arb_rank_of(arb_move_from(played));
        const int weight = arb_kind_of(move) == ARB_CASTLING || arb_kind_of(move) == ARB_EN_PASSANT
                               ? 100
                               : 1 + 5 * is_near;
        total += weight;
        if (random_below(random, total) < weight)
            chosen = move;
    }
    return chosen;
}

/* An engine that does not play these moves as the Laws do then searches another position. */
static void play_and_search(const Examination *examination, const Case *test_case,
                            Attempt attempt) {
    Case played = {0};
    arb_state state;
    case_copy(&played, test_case);
    case_state_at(test_case, test_case->length, arb_bitboard(), &state);
    const arb_move first = move_of_attempt(&state, attempt);
    arb_move move = first;
    for (int left = random_below(examination->random, MOST_PLIES_PLAYED_ON + 1);
         left >= 0 && move != ARB_NO_MOVE; left--) {
        case_push(&played, move);
        arb_play(&state, move, &state);
        move = pick_sequel(&state, first, examination->random);
    }
    search_freely(examination, &played);
    case_free(&played);
}

/* A rare move gets more tries, since its next case may be far off. */
static void set_puzzle(const Examination *examination, const Case *whole, Attempt attempt,
                       Feature feature) {
    const SearchHabits *habits = &examination->session->conventions->search;
    const Case given = whole->length > LONGEST_PUZZLE ? (Case){.start = case_end(whole)} : *whole;
    const bool is_legal = feature_is_legal(feature);
    const PuzzleKind other_kind = is_legal ? PUZZLE_ONLY_MOVE : PUZZLE_BAIT;
    const int tries = is_rare(feature) ? TRIES_FOR_A_RARE_MOVE : 2;
    const int other_turn = random_below(examination->random, 2);
    PuzzleKind kind = other_kind;
    Case puzzle = {0};
    bool solved = false;
    for (int try = 0; try < (habits->finds_mates ? tries : 1) && !solved; try++) {
        kind = try == other_turn || !habits->finds_mates ? other_kind : PUZZLE_MATE;
        case_copy(&puzzle, &given);
        solved = puzzle_arrange(kind, attempt, &puzzle, examination->random);
    }
    const bool tempts = !is_legal && solved && (kind == PUZZLE_MATE || habits->takes_pieces);
    if (session_takes(examination->session, &puzzle) && search_freely(examination, &puzzle))
        credit(examination, &puzzle, &attempt, tempts);
    case_free(&puzzle);
}

void examine_search(const Session *session, const Case *whole, QuestionPlan *plan,
                    FailingCaseList *list, CellList *shown) {
    const Examination examination = {session, &plan->random, list, shown, list->count};
    const bool loads_fen = session->subject->loads_fen;
    const Case test_case =
        whole->length > LONGEST_CASE && loads_fen ? (Case){.start = case_end(whole)} : *whole;
    Candidates candidates;
    shown->count = 0;
    search_freely(&examination, &test_case);
    if (session->conventions->search.searchmoves) {
        list_candidates(&test_case, &candidates);
        restrict_search(&examination, &test_case, &candidates);
    }
    list_candidates(&test_case, &candidates);
    for (int i = 0, place; i < MOVES_PLAYED_A_CASE && loads_fen && !is_over(&examination) &&
                           (place = pick_candidate(&candidates, WANT_LEGAL, &plan->random)) >= 0;
         i++)
        play_and_search(&examination, &test_case, candidates.attempts.items[place]);
    list_candidates(&test_case, &candidates);
    for (int i = 0, place;
         i < PUZZLES_A_CASE && loads_fen && plan->depth == 0 && !is_over(&examination) &&
         (place = pick_candidate(&candidates, WANT_ANY, &plan->random)) >= 0;
         i++)
        set_puzzle(&examination, &test_case, candidates.attempts.items[place],
                   candidates.features[place]);
}

bool can_be_shown(const Session *session, SituationId id) {
    /* A finished game, more than one move at a time, or a search that is not asked for. */
    static const bool is_hidden[SITUATION_COUNT] = {
        [AT_CHECKMATE] = true,  [AT_STALEMATE] = true, [AT_EN_PASSANT_TWICE] = true,
        [AT_MANY_MOVES] = true, [AT_LONG_GAME] = true, [AT_LONG_FEN] = true};
    /* Such a move of the king can hardly be made to mate or to win a piece. */
    static const bool needs_searchmoves[SITUATION_COUNT] = {[AT_KING_ALONG_CHECK] = true,
                                                            [AT_PINNED_ATTACKER] = true,
                                                            [AT_CASTLING_BESIDE_KING] = true};
    return !only_searches(session->subject) ||
           (!is_hidden[id] &&
            (!needs_searchmoves[id] || session->conventions->search.sifts_searchmoves));
}
