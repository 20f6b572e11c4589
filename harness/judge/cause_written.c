/* The causes of a wrong FEN or a wrong SAN. */
#include "harness/judge/cause.h"
#include "harness/rules/history.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static void copy_field(const char *fen, int index, char field[96]) {
    for (; index > 0; index--) {
        fen += strcspn(fen, " ");
        fen += strspn(fen, " ");
    }
    snprintf(field, 96, "%.*s", (int)strcspn(fen, " "), fen);
}

/* Of a field that is wrong after the last move. */
static void name_played_field(Inquiry *inquiry, const char *article) {
    const Case *test_case = &inquiry->question->test_case;
    const Flaw *flaw = inquiry->flaw;
    Cause *cause = &inquiry->cause;
    const arb_position before =
        reference_position(inquiry->session, test_case, test_case->length - 1);
    const PlayKind played = play_kind(&before, test_case->moves[test_case->length - 1]);
    char expected[96], actual[96];
    const int index = *flaw->focus == 'r' ? 2 : *flaw->focus == 'e' ? 3 : 4;
    copy_field(flaw->expected, index, expected);
    copy_field(flaw->actual, index, actual);
    cause->by_color = strcmp(flaw->focus, "move-number") != 0;
    cause->color = arb_turn(&before);
    if (strcmp(flaw->focus, "board") == 0) {
        name_cause(cause, KIND_POSITION,
                   played == PLAY_CASTLING && before.chess960 ? "II.3" : play_kind_article(played),
                   "has the wrong board after a move", "board.%s", play_kind_name(played));
    } else if (strcmp(flaw->focus, "rights") == 0) {
        const bool kept =
            strspn(actual, "-") == 0 && strlen(actual) > strlen(expected) - (*expected == '-');
        name_cause(cause, KIND_POSITION, article,
                   kept ? "keeps a castling right that is lost"
                        : "has the wrong castling rights after a move",
                   kept ? "rights.kept" : "rights.lost");
    } else if (strcmp(flaw->focus, "en-passant") == 0) {
        const bool stale = *expected == '-' && played != PLAY_DOUBLE_STEP;
        name_cause(cause, KIND_POSITION, stale ? "3.7.3.2" : article,
                   stale ? "has an en passant square after a move that is no double step"
                         : "has the wrong en passant square after a double step",
                   stale ? "en-passant.stale" : "en-passant.after-double-step");
    } else if (strcmp(flaw->focus, "clock") == 0 && (*expected == '0' || *actual == '0')) {
        name_cause(cause, KIND_POSITION, article,
                   *expected == '0'
                       ? "does not restart the halfmove clock after a pawn move or capture"
                       : "restarts the halfmove clock without a pawn move or capture",
                   *expected == '0' ? "clock.not-reset" : "clock.reset");
    }
}

void name_field(Inquiry *inquiry) {
    static const struct {
        const char *focus, *article, *words;
    } fields[] = {{"board", "3.1", "board"},
                  {"turn", "1.2", "side to move"},
                  {"rights", "3.8.2.1", "castling rights"},
                  {"en-passant", "3.7.3.1", "en passant square"},
                  {"clock", "9.3", "halfmove clock"},
                  {"move-number", "1.2", "move number"}};
    size_t field = 0;
    while (field + 1 < sizeof fields / sizeof *fields &&
           strcmp(fields[field].focus, inquiry->flaw->focus) != 0)
        field++;
    const Question *question = inquiry->question;
    const bool is_undo = question->topic == ASK_UNDO;
    const bool is_loaded = question->test_case.length == 0;
    const char *article = fields[field].article;
    if (is_undo && field == 0) {
        const arb_position before = reference_position(
            inquiry->session, &question->test_case, question->test_case.length - question->depth);
        article = play_kind_article(play_kind(
            &before, question->test_case.moves[question->test_case.length - question->depth]));
    }
    char summary[sizeof inquiry->cause.summary];
    snprintf(summary, sizeof summary, "has the wrong %s after %s", fields[field].words,
             is_undo     ? "taking a move back"
             : is_loaded ? "loading a FEN"
                         : "a move");
    name_cause(&inquiry->cause, KIND_POSITION, article, summary, "%s%s",
               is_undo     ? "undo."
               : is_loaded ? "load."
                           : "",
               fields[field].focus);
    if (!is_undo && !is_loaded)
        name_played_field(inquiry, article);
}

static bool equal_without(const char *one, const char *other, const char *ignored) {
    for (;; one++, other++) {
        one += strspn(one, ignored);
        other += strspn(other, ignored);
        if (*one != *other || !*one)
            return *one == *other;
    }
}

void name_san(Inquiry *inquiry) {
    const char *expected = inquiry->flaw->expected;
    const char *actual = inquiry->flaw->actual;
    const bool is_pawn = islower((unsigned char)*expected);
    const struct {
        bool holds;
        const char *name, *summary;
    } differences[] = {
        {equal_without(expected, actual, "+#"),
         strchr(expected, '#') || strchr(actual, '#') ? "mate-mark" : "check-mark",
         "marks check or mate wrongly in SAN"},
        {strchr(expected, '-') != NULL, "castling", "writes castling wrongly in SAN"},
        {equal_without(expected, actual, "+#x"), "capture-mark", "marks a capture wrongly in SAN"},
        {is_pawn && strpbrk(expected, "NBRQ"), "promotion", "writes a promotion wrongly in SAN"},
        {is_pawn, "pawn", "writes a pawn's move wrongly in SAN"},
        {*expected != *actual, "piece", "writes the wrong piece letter in SAN"},
        {strlen(actual) < strlen(expected), "ambiguous",
         "writes SAN that does not tell like pieces apart"},
        {true, "disambiguation", "tells like pieces apart needlessly, or in the wrong way, in SAN"},
    };
    size_t i = 0;
    while (!differences[i].holds)
        i++;
    name_cause(&inquiry->cause, KIND_SAN, "C", differences[i].summary, "%s", differences[i].name);
}
