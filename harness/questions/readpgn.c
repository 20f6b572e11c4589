/* Reading a game of PGN: the subject must arrive at the end of its main line. */
#include "harness/questions/pgn.h"

#include "harness/questions/position.h"

#include <stdio.h>
#include <string.h>

enum { MOST_ADDED_PLIES = 8 };

static bool fits(const Question *question) {
    return recipe_read(question->text, &(Recipe){0});
}

/* An illegal move goes only to a subject that promises to refuse one. */
static bool may_send(const Criteria *criteria, PgnForm form) {
    return form != FORM_ILLEGAL || subject_answers(criteria->subject, ASK_ACCEPTS_SAN);
}

static bool choose(const Criteria *criteria, Question *question, Random *random) {
    Recipe recipe = {0};
    for (int count = random_below(random, MOST_FORMS); count > 0; count--) {
        const PgnForm form = (PgnForm)random_below(random, FORM_COUNT);
        if (may_send(criteria, form))
            recipe_add(&recipe, form);
    }
    recipe_write(&recipe, question->text);
    if (question->test_case.length < MOST_ADDED_PLIES)
        play_a_little(&question->test_case, random, 0, MOST_ADDED_PLIES);
    return true;
}

/* Every form by itself, in a game from the start and then in one that is set up. */
static bool schedule(const Criteria *criteria, Question *question, Moment moment) {
    const PgnForm form = (PgnForm)(moment.case_index % FORM_COUNT);
    if (moment.case_index >= 2 * (uint64_t)FORM_COUNT)
        return schedule_rare_game(criteria, question, moment);
    make_showcase(&question->test_case, moment.case_index >= FORM_COUNT);
    SAY(question->text, "%s", pgn_form(form)->name);
    return may_send(criteria, form);
}

static void report(Conversation *conversation, const char *focus, const char *expected,
                   const char *actual) {
    char kept[sizeof conversation->answer->text];
    SAY(kept, "%s", actual);
    if (plays_game_rightly(conversation))
        differs(conversation, focus, expected, kept);
    else
        shows_nothing(conversation);
}

static void converse(Conversation *conversation) {
    const Comparison *comparison = &conversation->comparison;
    const bool is_illegal = uses_form(comparison->question, FORM_ILLEGAL);
    const char *written = send_pgn(conversation) ? request(conversation, REQUEST_FEN, "") : NULL;
    char fen[ARB_FEN_SIZE], failure[sizeof conversation->answer->text];
    write_expected_fen(comparison, &comparison->position, fen);
    const Reply reply = conversation->answer->reply;
    SAY(failure, "%s %.200s", reply == REPLY_THREW ? "threw" : "rejected",
        conversation->answer->text);
    if (forgive(conversation, REPLY_THREW))
        report(conversation, "threw", is_illegal ? "rejected" : fen, failure);
    else if (forgive(conversation, REPLY_REJECTED) && !is_illegal)
        report(conversation, "refuses", fen, failure);
    else if (written && is_illegal)
        report(conversation, "accepts", "rejected", written);
    else if (written && wrong_fen_fields(comparison, &comparison->position, true, written))
        report(conversation, "misreads", fen, written);
}

static bool is_standard(const Question *question) {
    const Recipe recipe = recipe_of(question);
    for (size_t i = 0; i < recipe.count; i++)
        if (!pgn_form(recipe.forms[i])->section)
            return false;
    return !question->test_case.start.chess960;
}

static void word(const Question *question, const Mismatch *mismatch, bool is_shrunk,
                 Wording *wording) {
    static const char *const faults[][3] = {
        {"refuses", "read.refuses", "refuses a game"},
        {"threw", "read.threw", "throws an exception on a game"},
        {"accepts", "read.accepts", "accepts a game"},
        {"misreads", "read.misreads", "arrives at another position in a game"}};
    size_t fault = 0;
    while (fault < 3 && strcmp(mismatch->focus, faults[fault][0]) != 0)
        fault++;
    word_pgn(question, is_shrunk, faults[fault][1], faults[fault][2], wording);
    wording->is_advice = fault == 0 && !is_standard(question);
    wording->is_limit &= !wording->is_advice;
}

static void cover(const Question *question, CellList *cells) {
    const arb_position end = case_end(&question->test_case);
    cover_game(question, cells);
    Text with = {0}, without = {0};
    const Recipe recipe = recipe_of(question);
    if (recipe.count > 0)
        pgn_compose(&question->test_case, "", &without);
    for (size_t i = 0; i < recipe.count; i++) {
        const PgnForm form = recipe.forms[i];
        text_clear(&with);
        pgn_compose(&question->test_case, pgn_form(form)->name, &with);
        if (form == FORM_PLAIN || strcmp(text_string(&with), text_string(&without)) != 0)
            mark(cells, AT_PGN_FORM, arb_turn(&end), (int)form, 0);
    }
    text_free(&with);
    text_free(&without);
}

const QuestionKind readpgn_question = {.converse = converse,
                                       .choose = choose,
                                       .schedule = schedule,
                                       .fits = fits,
                                       .simplify = simplify_pgn,
                                       .keeps_start = keeps_usual_game,
                                       .word = word,
                                       .cover = cover,
                                       .turn = 140,
                                       .one_in = 12,
                                       .changes_game = true,
                                       .plain_texts = {""},
                                       .asks = "to read PGN",
                                       .quote = quote_pgn,
                                       .recipes =
                                           "forms of PGN such as 'variation crlf', or nothing"};
