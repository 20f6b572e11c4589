#include "harness/questions/written_game.h"

#include "harness/cases/main_line.h"
#include "harness/questions/pgn.h"

#include <ctype.h>
#include <string.h>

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
    if (!arb_validate(&start, NULL))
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
    Case before = written->game;
    before.length = ply;
    const char *list = knows(conversation, REQUEST_SAN) && try_case(conversation, &before)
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

/* Past a tag, a comment or an escape line that starts at `text`; else `text` itself. */
static const char *skip_aside(const char *text) {
    const char *end = *text == '{' ? "}" : strchr("[;%", *text) ? "\n" : NULL;
    return end ? text + strcspn(text, end) : text;
}

/* The reader skips move numbers, so they are looked at here. */
static bool has_right_numbers(const Written *written) {
    const arb_position *start = &written->line.played.start;
    size_t ply = 0;
    int depth = 0;
    for (const char *text = written->pgn; *text && ply < written->game.length;) {
        const char *next = skip_aside(text);
        depth += (*text == '(') - (*text == ')');
        if (next > text || depth > 0 || (!isalnum((unsigned char)*text) && *text != '$')) {
            text = next > text ? next : text + 1;
            continue;
        }
        const size_t length = strcspn(text + 1, " \t\r\n.{(;") + 1;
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
           uses_form(comparison->question, FORM_RESULT) ||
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

void compare_written_game(Conversation *conversation, const Case *game, const char *pgn,
                          bool has_counters) {
    static bool (*const tests[])(const Written *) = {
        has_right_start, has_right_moves, has_right_numbers, has_right_result, has_right_tag};
    Written written = {conversation, *game, pgn, .has_counters = has_counters};
    main_line_read(pgn, game->start.chess960, conversation->comparison.criteria->reference,
                   &written.line);
    for (size_t i = 0; i < sizeof tests / sizeof *tests && tests[i](&written); i++)
        continue;
    main_line_free(&written.line);
}
