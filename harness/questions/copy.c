/* A copy of the game must answer as the game itself does: at once, after the last N moves of the
 * case are played on it ("play N"), or after a move is taken back on it ("undo"). */
#include "harness/questions/view.h"

#include "harness/cases/moves.h"
#include "harness/rules/board.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PLIES_AFTER = 4, REPETITION_AT = 126 };

static bool undoes(const Question *question) {
    return strcmp(question->text, "undo") == 0;
}

size_t plies_after_copy(const Question *question) {
    return starts_with(question->text, "play ") ? strtoul(question->text + 5, NULL, 10) : 0;
}

static void set_plies_after(Question *question, size_t plies) {
    *question->text = '\0';
    if (plies > 0)
        SAY(question->text, "play %zu", plies);
}

static bool fits(const Question *question) {
    const size_t needed = undoes(question) ? 1 : plies_after_copy(question);
    return needed <= question->test_case.length && (needed > 0 || !*question->text);
}

static bool choose(const Criteria *criteria, Question *question, Random *random) {
    Case *test_case = &question->test_case;
    if (!is_worth_asking(test_case, random, 4))
        return false;
    if (!criteria->subject->plays_moves)
        return true;
    if (random_one_in(random, 2))
        play_a_little(test_case, random, 1, 2);
    const size_t plies = (size_t)random_between(random, 0, MOST_PLIES_AFTER);
    if (plies == MOST_PLIES_AFTER && criteria->conventions->copy.undoes == HABIT_YES)
        SAY(question->text, "undo");
    else if (plies <= test_case->length && random_one_in(random, 2))
        set_plies_after(question, plies);
    return fits(question);
}

/* The tour, and then a third occurrence whose first lies far back. Each is copied at the end, and
 * before it. */
static bool schedule(const Criteria *criteria, Question *question, Moment moment) {
    static const char cycle[] = "Nf3 Nf6 Nc3 Nc6 Rb1 Rb8 Ng5 Ng4 Nh3 Nh6 Ra1 Ra8 Nb1 Nb8 Ng1 Ng8";
    Case *test_case = &question->test_case;
    if (moment.case_index / 2 != REPETITION_AT / 2) {
        set_plies_after(question, moment.case_index % 2);
        return tour_case(moment.case_index / 2, test_case);
    }
    test_case->start = arb_start_position();
    for (int round = 0; round < 3; round++)
        case_play_text(test_case, cycle, ARB_ENGLISH, NULL);
    set_plies_after(question, moment.case_index % 2 * MOST_PLIES_AFTER);
    return criteria->subject->plays_moves;
}

static bool view_game(Conversation *conversation, bool copies, View *view) {
    const Question *question = conversation->comparison.question;
    const size_t length = question->test_case.length,
                 copied_at = length - plies_after_copy(question);
    if (!set_up(conversation, copies ? copied_at : length) ||
        (copies && !request(conversation, REQUEST_COPY, "")))
        return false;
    if (copies)
        play_plies(conversation, copied_at, length, false);
    if (undoes(question))
        request(conversation, REQUEST_UNDO, "");
    if (copies && forgive(conversation, REPLY_REJECTED)) {
        differs(conversation, "refuses", "accepted", "rejected");
        return false;
    }
    return view_take(conversation, view);
}

/* A copy by way of a FEN may drop an en passant square that allows no capture. */
static ViewScope scope_of(const Conventions *conventions, const arb_position *position) {
    const CopyHabits *habits = &conventions->copy;
    const bool clock = habits->keeps_clock == HABIT_YES, is_idle = has_idle_en_passant(position);
    return (ViewScope){.clock = clock,
                       .move_number = habits->keeps_move_number == HABIT_YES,
                       .history = habits->keeps_history == HABIT_YES,
                       .key = !is_idle && (clock || conventions->key.mixes_clock != HABIT_YES),
                       .en_passant = !is_idle};
}

static void converse(Conversation *conversation) {
    const Question *question = conversation->comparison.question;
    const Conventions *conventions = conversation->comparison.criteria->conventions;
    const arb_position position =
        position_after(conversation, question->test_case.length - undoes(question));
    const ViewScope scope = scope_of(conventions, &position);
    View original = {0}, copy = {0};
    /* A copy without the history or the clock does not know that the game is over. */
    if ((!(scope.clock && scope.history) && conventions->stops_when_drawn == HABIT_YES &&
         has_been_drawn(&question->test_case)) ||
        !view_game(conversation, false, &original) ||
        (*original.fen &&
         wrong_fen_fields(&conversation->comparison, &position, true, original.fen)))
        shows_nothing(conversation);
    else if (view_game(conversation, true, &copy))
        views_agree(conversation, &original, &copy, scope);
    view_free(&original);
    view_free(&copy);
    drop_inherited_mismatches(conversation);
}

static Habit habit_of(bool is_shown, bool is_kept) {
    return !is_shown ? HABIT_UNKNOWN : is_kept ? HABIT_YES : HABIT_NO;
}

/* The start position stands for the third time, at clock 8 and move 5. */
static void learn(Conversation *conversation, Conventions *conventions) {
    Case game = {.start = arb_start_position()};
    View original = {0}, copy = {0};
    if (case_play_text(&game, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", ARB_ENGLISH, NULL)) {
        const arb_position end = case_end(&game);
        if ((try_case(conversation, &game) || try_position(conversation, &end)) &&
            view_take(conversation, &original) && request(conversation, REQUEST_COPY, "") &&
            view_take(conversation, &copy)) {
            const FenFields one = split_fen(original.fen), other = split_fen(copy.fen);
            const arb_position earlier = case_position_at(&game, game.length - 1);
            conventions->copy = (CopyHabits){
                habit_of(one.count > FIELD_CLOCK,
                         strcmp(one.fields[FIELD_CLOCK], other.fields[FIELD_CLOCK]) == 0),
                habit_of(one.count > FIELD_MOVE_NUMBER,
                         strcmp(one.fields[FIELD_MOVE_NUMBER], other.fields[FIELD_MOVE_NUMBER]) ==
                             0),
                habit_of(original.statuses_true >> STATUS_THREEFOLD & 1,
                         copy.statuses_true >> STATUS_THREEFOLD & 1),
                habit_of(knows(conversation, REQUEST_UNDO) && one.count > 0, false)};
            if (conventions->copy.undoes == HABIT_NO && request(conversation, REQUEST_UNDO, "") &&
                holds(conversation, &earlier))
                conventions->copy.undoes = HABIT_YES;
        }
    }
    view_free(&original);
    view_free(&copy);
    case_free(&game);
}

/* Copies later, or looks sooner. */
static bool simplify(Question *question, unsigned nth) {
    if (!*question->text || nth > 1)
        return false;
    question->test_case.length -= nth;
    set_plies_after(question, undoes(question) ? 0 : plies_after_copy(question) - 1);
    return true;
}

static void word(const Question *question, const Mismatch *mismatch, bool is_shrunk,
                 Wording *wording) {
    const bool refuses = strcmp(mismatch->focus, "refuses") == 0;
    const char *when = undoes(question) ? "undo" : *question->text ? "play" : "";
    *wording = (Wording){.kind = "position"};
    SAY(wording->id, "copy.%s%s%s", mismatch->focus, is_shrunk && *when ? "." : "",
        is_shrunk ? when : "");
    if (refuses)
        SAY(wording->summary, "a copy of the game refuses what the game itself does");
    else
        SAY(wording->summary, "a copy differs from the game in its %s",
            view_part_words(mismatch->focus));
    if (plies_after_copy(question) > 0)
        SAY(wording->detail, "the copy is made before the last %zu of the moves",
            plies_after_copy(question));
    else
        SAY(wording->detail, "the copy is made in this position%s",
            *when ? ", and a move is taken back on it" : "");
}

static void cover(const Question *question, CellList *cells) {
    Case copied = question->test_case;
    copied.length -= plies_after_copy(question);
    const arb_position position = case_end(&copied);
    const bool has[] = {true, has_rights(&position, arb_turn(&position)),
                        arb_en_passant_shown(&position, ARB_EP_LEGAL) != ARB_NO_SQUARE,
                        position.halfmove_clock >= 64};
    for (int what = 0; what < 4; what++)
        if (has[what])
            mark(cells, AT_COPIED, arb_turn(&position), what, plies_after_copy(question) > 0);
}

const QuestionKind copy_question = {.converse = converse,
                                    .learn = learn,
                                    .choose = choose,
                                    .fits = fits,
                                    .simplify = simplify,
                                    .word = word,
                                    .cover = cover,
                                    .turn = 110,
                                    .one_in = 2,
                                    .schedule = schedule,
                                    .changes_game = true,
                                    .plain_texts = {""},
                                    .asks = "to copy the game",
                                    .recipes = "'play N', undo, or nothing"};
