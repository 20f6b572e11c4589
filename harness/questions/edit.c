/* An edited board must have the pieces that were put there, and behave as its own FEN does when
 * loaded. The question's text is the series of edits. A series without any `put` is the topic
 * `remove`. */
#include "harness/questions/view.h"

#include "harness/cases/generate/edit_series.h"
#include "harness/questions/moves.h"
#include "harness/rules/board.h"

#include <stdio.h>
#include <string.h>

static bool fits(const Question *question) {
    EditSeries series;
    return edits_read(question->text, &series);
}

static bool choose(const Criteria *criteria, Question *question, Random *random) {
    const arb_position end = case_end(&question->test_case);
    EditSeries series;
    if (!is_worth_asking(&question->test_case, random, 3) ||
        !choose_edits(&end, question->topic == ASK_PUT,
                      subject_answers(criteria->subject, ASK_REMOVE), random, &series))
        return false;
    if (!criteria->subject->plays_moves)
        *series.move = '\0';
    edits_write(&series, question->text);
    return true;
}

/* A library that leaves rights and the en passant square to its user sees an invalid board here. */
static bool lost_a_field(const arb_position *before, const arb_position *after) {
    return before->en_passant != after->en_passant ||
           memcmp(before->castling, after->castling, sizeof after->castling) != 0;
}

/* Leaves in `board` what the accepted edits give. False if the conversation cannot go on. */
static bool send_edits(Conversation *conversation, const EditSeries *series, arb_position *board) {
    for (const Edit *edit = series->edits; edit < series->edits + series->count; edit++) {
        char edit_text[ARB_FEN_SIZE];
        arb_position next = *board;
        edit_board(&next, edit->square, edit->piece);
        if (send_edit(conversation, *edit)) {
            *board = next;
            continue;
        }
        const bool is_due = is_playable(&next) && (edit->piece || board->board[edit->square]) &&
                            !lost_a_field(&conversation->comparison.position, &next);
        if (!is_due && forgive(conversation, REPLY_THREW))
            shows_nothing(conversation);
        if (!forgive(conversation, REPLY_REJECTED))
            return false;
        if (is_due) {
            edits_write(&(EditSeries){1, {*edit}, ""}, edit_text);
            differs(conversation, "refuses", edit_text, "rejected");
            return false;
        }
    }
    return true;
}

static bool has_right_board(Conversation *conversation, const arb_position *board,
                            const View *view) {
    const unsigned wrong = wrong_fen_fields(&conversation->comparison, board, true, view->fen);
    char fen[ARB_FEN_SIZE];
    if (!(wrong & (1u << FIELD_BOARD | 1u << FIELD_TURN)))
        return true;
    differs(conversation, "placement", arb_fen_write(board, fen), view->fen);
    return false;
}

/* Its FEN keeps a right or an en passant square that the edits made impossible. That is its user's
 * to clear, as long as it does not offer the move. */
static void look_for_impossible_moves(Conversation *conversation, const arb_position *board,
                                      const View *view) {
    arb_state state;
    arb_move_list legal;
    arb_load_valid(&state, conversation->comparison.criteria->reference, board);
    arb_legal_moves(&state, &legal);
    for (size_t i = 0; i < view->lists->count; i++) {
        const char *text = view->lists->items[i];
        Attempt attempt;
        if (listed_move(board, &legal, text) || !read_coordinates(board, text, &attempt))
            continue;
        char with[48], without[48];
        SAY(with, "moves with %.16s", text);
        SAY(without, "moves without %.16s", text);
        differs(conversation,
                type_on(board, attempt.from) == ARB_PAWN ? "stale-en-passant" : "stale-right",
                without, with);
        return;
    }
}

/* The fields that it does not write are taken from `board`. */
static bool read_own_fen(const View *view, const arb_position *board, arb_position *own) {
    *own = *board;
    return split_fen(view->fen).count <= FIELD_EN_PASSANT ||
           (arb_fen_read(view->fen, board->chess960 ? ARB_CHESS960 : ARB_STANDARD, own, NULL,
                         NULL) &&
            arb_is_ordinary(own, NULL));
}

/* A FEN need not show an en passant square that allows no capture, but a key may have it. */
static ViewScope scope_of(const Conversation *conversation, const arb_position *own) {
    const Comparison *comparison = &conversation->comparison;
    const Habit *ignored = comparison->criteria->conventions->key.like_fen_without;
    const bool is_plain =
        comparison->position.en_passant == arb_en_passant_shown(own, ARB_EP_LEGAL) ||
        comparison->position.en_passant == ARB_NO_SQUARE;
    return (ViewScope){.clock = true,
                       .move_number = true,
                       .en_passant = is_plain,
                       .key = is_plain || (ignored[IDLE_NO_PAWN] == HABIT_YES &&
                                           ignored[IDLE_PAWN_PINNED] == HABIT_YES)};
}

/* views[0] is the edited board. The others are the same after the move, and both again as loaded.
 */
static bool compare_with_loaded(Conversation *conversation, const char *move_text,
                                const arb_position *own, View views[4]) {
    arb_state state;
    arb_move move;
    arb_load_valid(&state, conversation->comparison.criteria->reference, own);
    const bool plays = arb_uci_read(&state, move_text, &move, NULL);
    if (plays && play_move(conversation, &state, move, false))
        view_take(conversation, &views[1]);
    const bool refused = forgive(conversation, REPLY_REJECTED);
    if (!try_position(conversation, own) || !view_take(conversation, &views[2]) ||
        wrong_fen_fields(&conversation->comparison, own, true, views[2].fen))
        return false;
    const ViewScope scope = scope_of(conversation, own);
    if (!views_agree(conversation, &views[2], &views[0], scope) || !plays)
        return true;
    if (!play_move(conversation, &state, move, false))
        return forgive(conversation, REPLY_REJECTED);
    if (refused)
        differs(conversation, "moves", "the move is accepted", "rejected");
    else if (view_take(conversation, &views[3]))
        views_agree(conversation, &views[3], &views[1], scope);
    return true;
}

/* False if nothing could be compared. */
static bool compare_edited(Conversation *conversation, const arb_position *board, const char *move,
                           View views[4]) {
    arb_position own;
    if (!is_playable(board) || !view_take(conversation, views) || !*views->fen)
        return false;
    if (!has_right_board(conversation, board, views))
        return true;
    if (read_own_fen(views, board, &own))
        return compare_with_loaded(conversation, move, &own, views);
    look_for_impossible_moves(conversation, board, views);
    return true;
}

static void converse(Conversation *conversation) {
    const Comparison *comparison = &conversation->comparison;
    const Case *test_case = &comparison->question->test_case;
    arb_position board = comparison->position;
    EditSeries series;
    edits_read(comparison->question->text, &series);
    if (comparison->criteria->conventions->stops_when_drawn == HABIT_YES && test_case->length > 0 &&
        has_been_drawn(test_case)) {
        shows_nothing(conversation);
    } else if (set_up(conversation, test_case->length) &&
               send_edits(conversation, &series, &board)) {
        View views[4] = {0};
        if (!compare_edited(conversation, &board, series.move, views))
            shows_nothing(conversation);
        for (size_t i = 0; i < 4; i++)
            view_free(&views[i]);
    }
    drop_inherited_mismatches(conversation);
}

static bool simplify(Question *question, unsigned nth) {
    return simplify_edits(question->text, nth);
}

static EditKind rarest_edit(const Question *question, CellList *cells) {
    arb_position board = case_end(&question->test_case);
    EditSeries series;
    EditKind rarest = EDIT_IDLE;
    edits_read(question->text, &series);
    for (const Edit *edit = series.edits; edit < series.edits + series.count; edit++) {
        const EditKind kind = edit_kind(&board, *edit);
        rarest = kind < rarest ? kind : rarest;
        if (cells)
            mark(cells, AT_EDITED, arb_turn(&board), (int)kind, *series.move != '\0');
        edit_board(&board, edit->square, edit->piece);
    }
    return rarest;
}

static void word(const Question *question, const Mismatch *mismatch, bool is_shrunk,
                 Wording *wording) {
    static const Occasion edits[EDIT_KINDS] = {
        [EDIT_KING] = {"king", "an edit of a king"},
        [EDIT_CASTLING_ROOK] = {"castling-rook", "an edit of a rook that could castle"},
        [EDIT_EN_PASSANT] = {"en-passant", "an edit that bears on en passant"},
        [EDIT_REPLACES] = {"replace", "a piece is replaced"},
        [EDIT_ADDS] = {"add", "a piece is added"},
        [EDIT_REMOVES] = {"remove", "a piece is removed"},
        [EDIT_IDLE] = {"empty-square", "an empty square is emptied"}};
    static const struct {
        const char *focus, *summary;
        Law law;
        bool is_advice;
    } faults[] = {
        {"refuses", "refuses an edit that gives a valid board", NO_LAW, false},
        {"placement", "does not have the board that was set", NO_LAW, false},
        {"stale-right", "still castles without the king or rook", LAW_CASTLING_RIGHT, false},
        {"stale-en-passant", "still captures en passant where that is no longer possible",
         LAW_EN_PASSANT, true}};
    const Occasion edit = edits[rarest_edit(question, NULL)];
    *wording = (Wording){.kind = "edit"};
    SAY(wording->id, "%s.%s", mismatch->focus, is_shrunk ? edit.name : "");
    if (starts_with(mismatch->focus, "stale-")) /* whichever edit made it so */
        SAY(wording->id, "%s", mismatch->focus);
    SAY(wording->summary, "differs from its own FEN, loaded, in its %s after %s",
        view_part_words(mismatch->focus), edit.words);
    SAY(wording->detail, "the edits are: %s", question->text);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        if (strcmp(mismatch->focus, faults[i].focus) == 0) {
            wording->law = faults[i].law;
            wording->is_advice = faults[i].is_advice;
            SAY(wording->summary, "%s, after %s", faults[i].summary, edit.words);
        }
    }
}

static void cover(const Question *question, CellList *cells) {
    rarest_edit(question, cells);
}

#define EDITING                                                                                    \
    .converse = converse, .choose = choose, .fits = fits, .simplify = simplify, .word = word,      \
    .cover = cover, .changes_game = true, .asks = "to edit the board",                             \
    .recipes = "edits such as 'put Q e1, remove e2, play e1e4'"

const QuestionKind put_question = {EDITING, .turn = 120, .one_in = 4};
const QuestionKind remove_question = {EDITING, .turn = 130, .one_in = 8};
