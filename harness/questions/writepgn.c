/* Writing the game as PGN: it must read back as the same game, in correct SAN. Without a text, the
 * game has been played. With "undo", its last move has been taken back. With a recipe, it was read
 * from PGN in those forms. With a series of edits, it starts from the edited board. */
#include "harness/questions/pgn.h"

#include "harness/cases/generate/edit_series.h"
#include "harness/cases/moves.h"
#include "harness/questions/position.h"
#include "harness/questions/written_game.h"
#include "harness/subjects/answer.h"
#include "harness/support/files.h"

#include <string.h>

enum { MOST_ADDED_PLIES = 6, LONGEST_WRITTEN = 2400 };

static bool undoes(const Question *question) {
    return strcmp(question->text, "undo") == 0;
}

static bool edits(const Question *question) {
    return edits_read(question->text, &(EditSeries){0});
}

static bool fits(const Question *question) {
    const size_t length = question->test_case.length;
    if (undoes(question) || edits(question))
        return undoes(question) ? length > 0 && length <= LONGEST_WRITTEN : length == 0;
    return length <= LONGEST_WRITTEN && recipe_read(question->text, &(Recipe){0}) &&
           !uses_form(question, FORM_ILLEGAL);
}

/* What a library keeps of the moves before an edit is its own affair, so there are none. */
static bool choose_edited(const Criteria *criteria, Question *question, Random *random) {
    const bool from_start = !criteria->subject->loads_fen || random_one_in(random, 2);
    const arb_position start = from_start ? arb_start_position() : case_end(&question->test_case);
    EditSeries series;
    case_reset(&question->test_case, &start);
    if (!choose_edits(&start, true, subject_answers(criteria->subject, ASK_REMOVE), random,
                      &series))
        return false;
    edits_write(&series, question->text);
    return criteria->subject->plays_moves;
}

static bool choose(const Criteria *criteria, Question *question, Random *random) {
    const int way = random_below(random, 6);
    if (way == 2 && subject_answers(criteria->subject, ASK_PUT))
        return choose_edited(criteria, question, random);
    if (way == 0 && adapter_knows(criteria->subject, REQUEST_UNDO))
        SAY(question->text, "undo");
    else if (way == 1 && subject_answers(criteria->subject, ASK_READPGN))
        SAY(question->text, "%s", pgn_form((PgnForm)random_below(random, FORM_COUNT))->name);
    if (criteria->subject->plays_moves && question->test_case.length < MOST_ADDED_PLIES)
        play_a_little(&question->test_case, random, 0, MOST_ADDED_PLIES);
    return fits(question);
}

/* The showcase as played, then read in every form. */
static bool schedule(const Criteria *criteria, Question *question, Moment moment) {
    if (moment.case_index > FORM_COUNT)
        return schedule_rare_game(criteria, question, moment);
    make_showcase(&question->test_case, moment.case_index % 2);
    if (moment.case_index > 0)
        SAY(question->text, "%s", pgn_form((PgnForm)(moment.case_index - 1))->name);
    return (!*question->text || subject_answers(criteria->subject, ASK_READPGN)) && fits(question);
}

static bool edit_game(Conversation *conversation, Case *game) {
    EditSeries series;
    edits_read(conversation->comparison.question->text, &series);
    game->start = edited_position(&game->start, &series, series.count);
    if (!is_playable(&game->start) || !set_up(conversation, 0))
        return false;
    for (size_t i = 0; i < series.count; i++)
        send_edit(conversation, series.edits[i]);
    if (!is_going_well(conversation) || !holds(conversation, &game->start))
        return false;
    arb_state state;
    arb_move move;
    case_state_at(game, 0, conversation->comparison.criteria->reference, &state);
    if (!arb_uci_read(&state, series.move, &move, NULL))
        return true;
    case_push(game, move);
    return play_move(conversation, &state, move, false);
}

/* Makes `game`, a copy of the case, the one to be written. False if the subject does not get there,
 * which other questions report. */
static bool reach_game(Conversation *conversation, Case *game) {
    const Question *question = conversation->comparison.question;
    if (!*question->text || undoes(question)) {
        game->length -= undoes(question);
        return set_up(conversation, question->test_case.length) &&
               (!undoes(question) || request(conversation, REQUEST_UNDO, ""));
    }
    const bool is_reached =
        edits(question) ? edit_game(conversation, game) : send_pgn(conversation);
    if (!forgive(conversation, REPLY_REJECTED))
        forgive(conversation, REPLY_THREW);
    return is_reached;
}

static void ask_for_pgn(Conversation *conversation, const Case *game, bool has_counters) {
    const char *hex = request(conversation, REQUEST_WRITEPGN, "");
    Text pgn = {0};
    if (forgive(conversation, REPLY_THREW) || forgive(conversation, REPLY_REJECTED))
        differs(conversation, "fails", "the game as PGN", conversation->answer->text);
    else if (hex && !hex_decode(hex, &pgn))
        answer_fail(conversation->answer, REPLY_GARBLED, "unreadable",
                    "its answer to 'writepgn' must be pairs of lower-case hexadecimal digits");
    else if (hex && pgn.length == 0 && case_is_from_start(game) && game->length == 0)
        shows_nothing(conversation);
    else if (hex)
        compare_written_game(conversation, game, text_string(&pgn), has_counters);
    text_free(&pgn);
}

static void converse(Conversation *conversation) {
    Case game = {0};
    case_copy(&game, &conversation->comparison.question->test_case);
    const bool is_reached = reach_game(conversation, &game);
    const char *fen = is_reached && knows(conversation, REQUEST_FEN)
                          ? request(conversation, REQUEST_FEN, "")
                          : NULL;
    const arb_position end = is_reached ? case_end(&game) : game.start;
    if (is_reached && !(fen && wrong_fen_fields(&conversation->comparison, &end, true, fen)))
        ask_for_pgn(conversation, &game, fen && split_fen(fen).count == FIELD_COUNT);
    else
        shows_nothing(conversation);
    case_free(&game);
}

static bool simplify(Question *question, unsigned nth) {
    if (!undoes(question) && !edits(question))
        return simplify_pgn(question, nth);
    if (nth > 0)
        return edits(question) && simplify_edits(question->text, nth - 1);
    /* The same game without the detour. */
    EditSeries series;
    Case *game = &question->test_case;
    if (edits_read(question->text, &series)) {
        const arb_position edited = edited_position(&game->start, &series, series.count);
        if (!is_playable(&edited))
            return false;
        game->start = edited;
        case_play_text(game, series.move, ARB_ENGLISH, NULL);
    } else {
        game->length--;
    }
    *question->text = '\0';
    return true;
}

static void word(const Question *question, const Mismatch *mismatch, bool is_shrunk,
                 Wording *wording) {
    static const char *const faults[][2] = {
        {"start", "writes another start position for a game"},
        {"san", "writes a move wrongly in a game"},
        {"length", "writes too few or too many moves of a game"},
        {"move-number", "writes a wrong move number in a game"},
        {"result", "writes a wrong result for a game"},
        {"tag", "writes a tag wrongly in a game"},
        {"unreadable", "writes what cannot be read for a game"},
        {"fails", "fails to write a game"}};
    size_t fault = 0;
    while (fault + 1 < sizeof faults / sizeof *faults &&
           strcmp(mismatch->focus, faults[fault][0]) != 0)
        fault++;
    char id[48];
    SAY(id, "write.%s", faults[fault][0]);
    word_pgn(question, is_shrunk, id, faults[fault][1], wording);
    const char *detour = undoes(question)                  ? "undo"
                         : edits(question)                 ? "edit"
                         : uses_form(question, FORM_PLAIN) ? "reading"
                                                           : NULL;
    if (is_shrunk && detour) {
        SAY(wording->id, "%s.after-%s", id, detour);
        SAY(wording->summary, "%s, after %s", faults[fault][1],
            edits(question) ? "an edit" : detour);
    } else if (!*question->text && !wording->is_limit &&
               (strcmp(mismatch->focus, "move-number") == 0 ||
                strcmp(mismatch->focus, "result") == 0)) {
        SAY(wording->id, "%s", id);
        SAY(wording->summary, "%s", faults[fault][1]);
    }
}

static void cover(const Question *question, CellList *cells) {
    if (!undoes(question) && !edits(question))
        cover_game(question, cells);
}

const QuestionKind writepgn_question = {
    .converse = converse,
    .choose = choose,
    .schedule = schedule,
    .fits = fits,
    .simplify = simplify,
    .keeps_start = keeps_usual_game,
    .word = word,
    .cover = cover,
    .turn = 150,
    .one_in = 12,
    .changes_game = true,
    .plain_texts = {""},
    .asks = "to write PGN",
    .quote = quote_pgn,
    .recipes = "undo, forms of PGN such as 'variation crlf', edits such as 'put Q d4', or nothing"};
