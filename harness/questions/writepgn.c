/* Writing the game as PGN: it must read back as the same game, in correct SAN. Without a text, the
 * game has been played. With "undo", its last move has been taken back. With a recipe, it was read
 * from PGN in those forms. */
#include "harness/questions/pgn.h"

#include "harness/cases/main_line.h"
#include "harness/questions/position.h"
#include "harness/subjects/answer.h"
#include "harness/support/files.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ADDED_PLIES = 6, LONGEST_WRITTEN = 2400 };

static bool undoes(const Question *question) {
    return strcmp(question->text, "undo") == 0;
}

static bool fits(const Question *question) {
    PgnForms forms;
    return question->test_case.length <= LONGEST_WRITTEN &&
           (undoes(question)
                ? question->test_case.length > 0
                : pgn_recipe_read(question->text, &forms) && !has_form(forms, FORM_ILLEGAL));
}

static bool choose(const Criteria *criteria, Question *question, Random *random) {
    const int way = random_below(random, 6);
    if (way == 0 && adapter_knows(criteria->subject, REQUEST_UNDO))
        SAY(question->text, "undo");
    else if (way == 1 && subject_answers(criteria->subject, ASK_READPGN))
        SAY(question->text, "%s", pgn_form_name((PgnForm)random_below(random, FORM_COUNT)));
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
        SAY(question->text, "%s", pgn_form_name((PgnForm)(moment.case_index - 1)));
    return (!*question->text || subject_answers(criteria->subject, ASK_READPGN)) && fits(question);
}

typedef struct {
    Conversation *conversation;
    Case game;
    const char *pgn;
    MainLine line;
    bool has_counters; /* in its FEN */
} Written;

/* Each of these tests adds at most one mismatch, and returns whether there was none. */
static bool fail(const Written *written, const char *focus, const char *expected,
                 const char *actual) {
    differs(written->conversation, focus, expected, actual);
    return false;
}

static bool has_right_start(const Written *written) {
    arb_position start = written->line.played.start;
    char expected[ARB_FEN_SIZE], actual[ARB_FEN_SIZE];
    if (start.turn > ARB_BLACK || arb_king_square(&start, ARB_WHITE) == ARB_NO_SQUARE)
        return true; /* it is unreadable */
    start.chess960 = written->game.start.chess960;
    if (!written->has_counters) {
        start.halfmove_clock = written->game.start.halfmove_clock;
        start.fullmove_number = written->game.start.fullmove_number;
    }
    return strcmp(arb_fen_write(&written->game.start, expected), arb_fen_write(&start, actual)) ==
               0 ||
           fail(written, "start", expected, actual);
}

/* A move that it spells wrongly in its list of SAN too is reported there. */
static bool lists_same_san(const Written *written, size_t ply, const char *text) {
    Conversation *conversation = written->conversation;
    const char *list = knows(conversation, REQUEST_SAN) && set_up(conversation, ply)
                           ? request(conversation, REQUEST_SAN, "")
                           : NULL;
    for (size_t length; list && (length = next_word(&list)) > 0; list += length)
        if (strncmp(list, text, strlen(text)) == 0 && strchr(": ", list[strlen(text)]))
            return true;
    return false;
}

static bool has_right_moves(const Written *written) {
    const Criteria *criteria = written->conversation->comparison.criteria;
    const StringList *texts = &written->line.written;
    arb_state state;
    case_state_at(&written->game, 0, criteria->reference, &state);
    for (size_t ply = 0; ply < written->game.length && ply < texts->count; ply++) {
        char san[ARB_SAN_SIZE], text[2 * ARB_SAN_SIZE];
        arb_san_write(&state, written->game.moves[ply], ARB_ENGLISH, san);
        SAY(text, "%.*s", (int)strcspn(texts->items[ply], "!?"), texts->items[ply]);
        if (strcmp(san, text) != 0 && !conventions_match_san(criteria->conventions, san, text)) {
            if (!lists_same_san(written, ply, text))
                return fail(written, "san", san, text);
            shows_nothing(written->conversation);
            return false;
        }
        arb_play(&state, written->game.moves[ply], &state);
    }
    char expected[32], actual[32];
    SAY(expected, "plies: %zu", written->game.length);
    SAY(actual, "plies: %zu", texts->count);
    if (written->line.problem.code != ARB_OK)
        return fail(written, "unreadable", "PGN that can be read", written->line.problem.message);
    return texts->count == written->game.length || fail(written, "length", expected, actual);
}

/* Past a tag, a comment or a variation that starts at `text`; else `text` itself. */
static const char *skip_aside(const char *text) {
    if (*text == '(') {
        for (text++; *text && *text != ')';)
            text = skip_aside(text) > text ? skip_aside(text) : text + 1;
        return text + (*text != '\0');
    }
    const char *end = *text == '{' ? "}" : *text && strchr("[;%", *text) ? "\n" : NULL;
    return end ? text + strcspn(text, end) + (text[strcspn(text, end)] != '\0') : text;
}

/* The reader skips move numbers, so they are looked at here. */
static bool has_right_numbers(const Written *written) {
    const arb_position *start = &written->line.played.start;
    size_t ply = 0;
    for (const char *text = written->pgn; *text && ply < written->game.length;) {
        const char *next = skip_aside(text);
        const size_t length = strcspn(text + 1, " \t\r\n.{(;") + 1;
        if (next > text || (!isalnum((unsigned char)*text) && *text != '$')) {
            text = next > text ? next : text + 1;
            continue;
        }
        char expected[32], actual[32];
        SAY(expected, "%zu", start->fullmove_number + (start->turn + ply) / 2);
        SAY(actual, "%.*s", (int)length, text);
        if (strspn(text, "0123456789") == length && strcmp(expected, actual) != 0)
            return fail(written, "move-number", expected, actual);
        ply += starts_with(text, written->line.written.items[ply]);
        text += length;
    }
    return true;
}

/* A game that is not over may be left open or, where a draw could be claimed, be called drawn. */
static bool has_right_result(const Written *written) {
    const Comparison *comparison = &written->conversation->comparison;
    const arb_result result = written->line.result;
    arb_state state;
    case_state_at(&written->game, written->game.length, comparison->criteria->reference, &state);
    const bool is_stuck = arb_count(&state, 1) == 0;
    const bool white_moves = (written->game.start.turn + written->game.length) % 2 == 0;
    const arb_result due = !is_stuck || !arb_in_check(&state) ? ARB_RESULT_DRAW
                           : white_moves                      ? ARB_RESULT_BLACK_WINS
                                                              : ARB_RESULT_WHITE_WINS;
    return result == ARB_RESULT_UNKNOWN || result == due ||
           has_form(forms_of(comparison->question), FORM_RESULT) ||
           fail(written, "result", is_stuck ? arb_result_text(due) : "*", arb_result_text(result));
}

/* If it keeps the tag that it was sent, the value must still be escaped as it was. */
static bool has_right_tag(const Written *written) {
    static const char opening[] = "[Annotator \"";
    const Question *question = written->conversation->comparison.question;
    Text sent = {0};
    pgn_compose(&(Case){.start = arb_start_position()}, question->text, &sent);
    const char *ours = strstr(sent.data, opening), *theirs = strstr(written->pgn, opening);
    char expected[ARB_FEN_SIZE] = "", actual[ARB_FEN_SIZE] = "";
    if (ours && theirs) {
        SAY(expected, "%.*s", (int)(strstr(ours + strlen(opening), "\"]") + 2 - ours), ours);
        SAY(actual, "%.*s", (int)strcspn(theirs, "\r\n"), theirs);
    }
    text_free(&sent);
    return starts_with(actual, expected) || fail(written, "tag", expected, actual);
}

/* False if it does not get to the end of the game rightly, which other questions report. */
static bool reach_game(Conversation *conversation, Written *written) {
    const Question *question = conversation->comparison.question;
    if (forms_of(question)) {
        if (!send_pgn(conversation)) {
            if (!forgive(conversation, REPLY_REJECTED))
                forgive(conversation, REPLY_THREW);
            return false;
        }
    } else if (!set_up(conversation, question->test_case.length) ||
               (undoes(question) && !request(conversation, REQUEST_UNDO, ""))) {
        return false;
    }
    const arb_position end = position_after(conversation, written->game.length);
    if (!knows(conversation, REQUEST_FEN))
        return true;
    const char *fen = request(conversation, REQUEST_FEN, "");
    written->has_counters = fen && split_fen(fen).count == FIELD_COUNT;
    return fen && !wrong_fen_fields(&conversation->comparison, &end, true, fen);
}

static void converse(Conversation *conversation) {
    const Comparison *comparison = &conversation->comparison;
    Written written = {.conversation = conversation, .game = comparison->question->test_case};
    written.game.length -= undoes(comparison->question);
    if (!reach_game(conversation, &written)) {
        shows_nothing(conversation);
        return;
    }
    const char *hex = request(conversation, REQUEST_WRITEPGN, "");
    Text pgn = {0};
    if (forgive(conversation, REPLY_THREW) || forgive(conversation, REPLY_REJECTED)) {
        differs(conversation, "fails", "the game as PGN", conversation->answer->text);
    } else if (hex && !hex_decode(hex, &pgn)) {
        answer_fail(conversation->answer, REPLY_GARBLED, "unreadable",
                    "its answer to 'writepgn' must be pairs of lower-case hexadecimal digits");
    } else if (hex && pgn.length == 0 && case_is_from_start(&written.game) &&
               written.game.length == 0) {
        shows_nothing(conversation);
    } else if (hex) {
        written.pgn = text_string(&pgn);
        main_line_read(written.pgn, written.game.start.chess960, comparison->criteria->reference,
                       &written.line);
        (void)(has_right_start(&written) && has_right_moves(&written) &&
               has_right_numbers(&written) && has_right_result(&written) &&
               has_right_tag(&written));
        main_line_free(&written.line);
    }
    text_free(&pgn);
}

static bool simplify(Question *question, unsigned nth) {
    if (nth == 1 && forms_of(question) > (PgnForms)1 << FORM_PLAIN) {
        SAY(question->text, "%s", pgn_form_name(FORM_PLAIN));
        return true;
    }
    if (!undoes(question))
        return simplify_forms(question, nth);
    *question->text = '\0';
    question->test_case.length--;
    return nth == 0;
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
    SAY(id, "write.%s%s", is_shrunk && undoes(question) ? "after-undo." : "", faults[fault][0]);
    word_pgn(question, is_shrunk, id, faults[fault][1], wording);
    if (forms_of(question) == (PgnForms)1 << FORM_PLAIN)
        SAY(wording->summary, "%s that it has read", faults[fault][1]);
    if (undoes(question))
        SAY(wording->detail, "the last move is taken back before the game is written");
}

static void cover(const Question *question, CellList *cells) {
    if (!undoes(question))
        cover_game(question, AT_PGN_MOVE_WRITTEN, AT_PGN_GAME_WRITTEN, cells);
}

const QuestionKind writepgn_question = {
    .converse = converse,
    .choose = choose,
    .schedule = schedule,
    .fits = fits,
    .simplify = simplify,
    .word = word,
    .cover = cover,
    .turn = 150,
    .one_in = 12,
    .changes_game = true,
    .asks = "to write PGN",
    .quote = quote_pgn,
    .recipes = "undo, forms of PGN such as 'variation crlf', or nothing"};
