#include "harness/judge/choices.h"

#include "harness/cases/generate/puzzle.h"
#include "harness/questions/moves.h"
#include "harness/rules/history.h"
#include "harness/rules/mates.h"

#include <stdio.h>

/* Pruning may hide a mate from a shallow search, and an engine that does not count the moves to
 * mate may take a longer way. */
enum { FURTHER_PLIES = 3, MANY_FURTHER_PLIES = 9, LONGEST_DETOUR = 3, HIGHEST_SAFE_CLOCK = 90 };

/* The end of a case, with what the reference knows of it. */
typedef struct {
    const Session *session;
    const Case *test_case;
    arb_state state;
    arb_position position;
    arb_move_list legal;
} Setting;

static void set_up(Setting *setting, const Session *session, const Case *test_case) {
    setting->session = session;
    setting->test_case = test_case;
    case_state_at(test_case, test_case->length, session->reference, &setting->state);
    arb_store(&setting->state, &setting->position);
    arb_legal_moves(&setting->state, &setting->legal);
}

static const SearchHabits *habits_of(const Setting *setting) {
    return &setting->session->conventions->search;
}

static arb_move move_named(const Setting *setting, const char *text) {
    return *text ? listed_move(&setting->position, &setting->legal, text) : (arb_move)ARB_NO_MOVE;
}

/* The legal move that it picks, from `only` unless that is ARB_NO_MOVE; else ARB_NO_MOVE. */
static arb_move pick(const Setting *setting, unsigned further_plies, arb_move only,
                     Answer *answer) {
    Question question = {ASK_BEST_MOVE, *setting->test_case,
                         .depth = habits_of(setting)->depth + further_plies};
    if (only != ARB_NO_MOVE)
        arb_uci_write(only, setting->position.chess960, question.text);
    session_put(setting->session, &question, answer);
    return answer->reply == REPLY_OK ? move_named(setting, answer->text) : (arb_move)ARB_NO_MOVE;
}

static void add_missing(const Setting *setting, arb_move move, const char *played,
                        Judgement *judgement) {
    Mismatch *mismatch = &judgement->mismatches[0];
    *mismatch = (Mismatch){.kind = MISMATCH_MISSING};
    arb_uci_write(move, setting->position.chess960, mismatch->focus);
    snprintf(mismatch->actual, sizeof mismatch->actual, "%s", played);
    judgement->count = 1;
    judgement->compared = true;
    judgement->position = setting->position;
}

/* Where a draw is in sight, an engine's choice may be about that. */
static bool is_near_a_draw(const Setting *setting) {
    const Case *test_case = setting->test_case;
    unsigned pawns_and_majors = 0;
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece_type type = type_on(&setting->position, square);
        pawns_and_majors += type == ARB_PAWN || type == ARB_ROOK || type == ARB_QUEEN;
    }
    return setting->position.halfmove_clock > HIGHEST_SAFE_CLOCK || pawns_and_majors == 0 ||
           (test_case->length >= 4 &&
            (recurrence_at_end(test_case).same > 1 || has_been_drawn(test_case)));
}

typedef enum { MATE_FOUND, MATE_PASSED_OVER, MATE_UNCLEAR } MateOutcome;

static MateOutcome look_for_mate(const Session *session, const Case *test_case,
                                 unsigned further_plies, Answer *answer) {
    Setting setting;
    set_up(&setting, session, test_case);
    const arb_move move = pick(&setting, further_plies, ARB_NO_MOVE, answer);
    if (move != ARB_NO_MOVE && move_mates(&setting.state, move))
        return MATE_FOUND;
    return move == ARB_NO_MOVE || answer->announces_win ||
                   move_forces_mate(&setting.state, move, LONGEST_DETOUR)
               ? MATE_UNCLEAR
               : MATE_PASSED_OVER;
}

static size_t count_outcomes(const Setting *setting, const arb_position positions[], size_t count,
                             unsigned further_plies, MateOutcome outcome, Answer *scratch) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += look_for_mate(setting->session, &(Case){.start = positions[i]}, further_plies,
                               scratch) == outcome;
    return found;
}

/* Engines that prune hard may overlook a mate in one for several plies. They also search deeply in
 * little time, so one that is too slow for this is not asked again. */
static bool finds_mate_at_great_depth(const Setting *setting, Answer *scratch) {
    SearchHabits *habits = &setting->session->conventions->search;
    if (habits->is_slow_at_depth)
        return false;
    const MateOutcome outcome =
        look_for_mate(setting->session, setting->test_case, MANY_FURTHER_PLIES, scratch);
    habits->is_slow_at_depth = scratch->reply != REPLY_OK;
    return outcome != MATE_PASSED_OVER && !habits->is_slow_at_depth;
}

/* It must find a twin's mate at once, yet pass this one over at a greater depth: in a new process,
 * and in variations too. */
static bool lacks_mating_move(const Setting *setting, arb_move mate, Answer *scratch) {
    const Session *session = setting->session;
    arb_position twins[MOST_TWINS], variations[MOST_TWINS];
    if (look_for_mate(session, setting->test_case, FURTHER_PLIES, scratch) != MATE_PASSED_OVER)
        return false;
    const size_t twin_count = puzzle_twins(&setting->position, mate, twins);
    if (count_outcomes(setting, twins, twin_count, 0, MATE_FOUND, scratch) == 0)
        return false;
    Case varied = *setting->test_case;
    const size_t count = puzzle_variations(setting->test_case, mate, variations);
    for (size_t i = 0; i < count; i++) {
        varied.start = variations[i];
        if (look_for_mate(session, &varied, 0, scratch) == MATE_FOUND)
            return false;
    }
    subject_restart(session->subject);
    return count > 0 &&
           look_for_mate(session, setting->test_case, FURTHER_PLIES, scratch) == MATE_PASSED_OVER &&
           !finds_mate_at_great_depth(setting, scratch);
}

/* An engine that has no move may repeat an earlier one, which fits no piece here. */
static bool names_no_move(const Setting *setting, const char *text) {
    Attempt attempt;
    const Scene scene = scene_of(&setting->position);
    return !*text ||
           (setting->test_case->length == 0 && attempt_read(&setting->position, text, &attempt) &&
            ruling_of(&scene, attempt).feature == ILLEGAL_NO_PIECE);
}

static void weigh_free_choice(const Setting *setting, Response *response) {
    const SearchHabits *habits = habits_of(setting);
    const arb_move picked = move_named(setting, response->answer.text);
    const arb_move forced = only_move(&setting->state), mate = only_mate(&setting->state);
    Answer scratch;
    if (habits->plays_forced_moves && forced != ARB_NO_MOVE &&
        names_no_move(setting, response->answer.text) && !is_near_a_draw(setting))
        add_missing(setting, forced, "no move, though this one is forced", &response->judgement);
    else if (habits->finds_mates && mate != ARB_NO_MOVE && picked != ARB_NO_MOVE &&
             !move_mates(&setting->state, picked) && setting->session->subject->loads_fen &&
             !is_near_a_draw(setting) && lacks_mating_move(setting, mate, &scratch))
        add_missing(setting, mate,
                    "passes over this mate in one, and finds that of a twin position",
                    &response->judgement);
}

/* A legal move on other squares than those of both, or ARB_NO_MOVE. */
static arb_move another_move(const Setting *setting, arb_move one, arb_move other) {
    for (size_t i = 0; i < setting->legal.count; i++) {
        const arb_move move = setting->legal.moves[i];
        if (arb_kind_of(move) == ARB_NORMAL && !moves_share_squares(move, one) && move != other)
            return move;
    }
    return ARB_NO_MOVE;
}

static void weigh_searchmove(const Setting *setting, arb_move move, Response *response) {
    const arb_move picked = move_named(setting, response->answer.text);
    if (picked == move)
        return;
    const arb_move twin = another_move(setting, move, picked);
    Answer scratch;
    response->judgement.compared = false;
    if (twin != ARB_NO_MOVE && pick(setting, 0, twin, &scratch) == twin &&
        pick(setting, 0, move, &scratch) != move && scratch.reply == REPLY_OK)
        add_missing(setting, move, "does not play it, though searchmoves allows no other",
                    &response->judgement);
}

/* HABIT_NO: after the move, it still moves for the side that made it. */
static Habit follows(const Setting *setting, arb_move move, Answer *answer) {
    Case played = {0};
    Setting after;
    Attempt attempt;
    case_copy(&played, setting->test_case);
    case_push(&played, move);
    set_up(&after, setting->session, &played);
    const bool replies = pick(&after, 0, ARB_NO_MOVE, answer) != ARB_NO_MOVE;
    case_free(&played);
    if (replies)
        return HABIT_YES;
    return answer->reply == REPLY_OK && attempt_read(&setting->position, answer->text, &attempt) &&
                   color_is_on(&setting->position, attempt.from, arb_turn(&setting->position))
               ? HABIT_NO
               : HABIT_UNKNOWN;
}

static void have_it_played(const Setting *setting, arb_move move, Response *response) {
    const Habit followed = follows(setting, move, &response->answer);
    const arb_move twin = another_move(setting, move, move);
    Answer scratch;
    response->judgement.compared = followed == HABIT_YES;
    if (followed == HABIT_NO &&
        (twin == ARB_NO_MOVE ? pick(setting, 0, twin, &scratch) != move
                             : follows(setting, twin, &scratch) == HABIT_YES))
        add_missing(setting, move, "given it as the last move, it searches for the same side again",
                    &response->judgement);
}

bool honours_searchmoves(const SearchHabits *habits, arb_move move, bool chess960) {
    return habits->searchmoves >> arb_kind_of(move) & 1 &&
           (arb_kind_of(move) != ARB_CASTLING || !chess960 || habits->searchmoves_castles_960);
}

void ask_choice(const Session *session, const Question *question, Response *response) {
    const SearchHabits *habits = &session->conventions->search;
    const Criteria criteria = session_criteria(session);
    Judgement *judgement = &response->judgement;
    Setting setting;
    set_up(&setting, session, &question->test_case);
    const arb_move named = move_named(&setting, question->text);
    const bool names_illegal = *question->text && named == ARB_NO_MOVE;
    judgement->compared = judgement->excused = false;
    judgement->count = 0;
    judgement->position = setting.position;
    response->answer.reply = REPLY_UNSUPPORTED;
    response->seconds = 0;
    response->time_limit = session->subject->spec.timeout;
    if (names_illegal && !habits->sifts_searchmoves)
        return;
    if (named != ARB_NO_MOVE && !honours_searchmoves(habits, named, setting.position.chess960)) {
        have_it_played(&setting, named, response);
        return;
    }
    Question search = *question;
    search.depth = *question->text ? 1 : habits->depth;
    session_put(session, &search, &response->answer);
    if (names_illegal && response->answer.reply != REPLY_OK)
        return; /* no GUI would send such moves, so failing on them is no fault */
    judge(&criteria, question, &response->answer, 0, judgement);
    if (response->answer.reply == REPLY_OK && named != ARB_NO_MOVE)
        weigh_searchmove(&setting, named, response);
    else if (response->answer.reply == REPLY_OK && !*question->text)
        weigh_free_choice(&setting, response);
}

bool choice_is_due(const Session *session, const Question *question, const char *move) {
    Setting setting;
    set_up(&setting, session, &question->test_case);
    const arb_move named = move_named(&setting, move);
    return named != ARB_NO_MOVE && (*question->text || named == only_move(&setting.state) ||
                                    named == only_mate(&setting.state));
}

bool choices_are_right(const Session *session, const Case *test_case) {
    Question question = {ASK_BEST_MOVE, *test_case, .depth = 1};
    Response response;
    Setting setting;
    set_up(&setting, session, test_case);
    bool right = ask(session, &question, &response)->compared && response.judgement.count == 0;
    for (size_t i = 0; i < setting.legal.count && right; i++) {
        const arb_move move = setting.legal.moves[i];
        arb_uci_write(move, setting.position.chess960, question.text);
        if (arb_kind_of(move) == ARB_CASTLING || arb_kind_of(move) == ARB_EN_PASSANT)
            right = ask(session, &question, &response)->count == 0;
    }
    return right;
}
