/* The subject's own test of its own state, at the end of the case or after one undo. */
#include "harness/questions/conversation.h"

#include <stdio.h>
#include <string.h>

static bool fits(const Question *question) {
    return !*question->text ||
           (strcmp(question->text, "undo") == 0 && question->test_case.length > 0);
}

static bool choose(const Criteria *criteria, Question *question, Random *random) {
    if (criteria->subject->plays_moves && random_one_in(random, 2))
        play_a_little(&question->test_case, random, 1, 2);
    if (adapter_knows(criteria->subject, REQUEST_UNDO) && random_one_in(random, 2))
        SAY(question->text, "undo");
    return fits(question);
}

static bool schedule(const Criteria *criteria, Question *question, Moment moment) {
    if (moment.case_index % 2 && adapter_knows(criteria->subject, REQUEST_UNDO))
        SAY(question->text, "undo");
    return tour_case(moment.case_index / 2, &question->test_case);
}

static void converse(Conversation *conversation) {
    const Question *question = conversation->comparison.question;
    const bool undoes = *question->text;
    if (!set_up(conversation, question->test_case.length) ||
        (undoes && !request(conversation, REQUEST_UNDO, "")) ||
        request(conversation, REQUEST_VERIFY, "") || !forgive(conversation, REPLY_THREW))
        return;
    char complaint[sizeof conversation->answer->text];
    SAY(complaint, "fails: %.240s", conversation->answer->text);
    const arb_position position = position_after(conversation, question->test_case.length - undoes);
    if (holds(conversation, &position))
        differs(conversation, "verify", "passes", complaint);
    else
        shows_nothing(conversation);
}

static bool simplify(Question *question, unsigned nth) {
    if (!*question->text || nth > 1)
        return false;
    *question->text = '\0';
    question->test_case.length -= nth;
    return true;
}

static void word(const Question *question, const Mismatch *mismatch, bool is_shrunk,
                 Wording *wording) {
    (void)mismatch;
    const Occasion occasion = is_shrunk ? occasion_of(&question->test_case) : (Occasion){"", ""};
    *wording = (Wording){.kind = "position"};
    SAY(wording->id, "verify.%s%s", *question->text ? "undo." : "", occasion.name);
    SAY(wording->summary, "fails its own test of its state %s%s", occasion.words,
        *question->text ? " that is taken back" : "");
}

static void cover(const Question *question, CellList *cells) {
    mark_last_move(cells, AT_VERIFIED, &question->test_case, *question->text != '\0');
}

const QuestionKind verify_question = {.converse = converse,
                                      .choose = choose,
                                      .schedule = schedule,
                                      .fits = fits,
                                      .simplify = simplify,
                                      .word = word,
                                      .cover = cover,
                                      .turn = 90,
                                      .one_in = 4,
                                      .changes_game = true,
                                      .plain_texts = {"", "undo"},
                                      .asks = "to test its own state",
                                      .recipes = "undo, or nothing"};
