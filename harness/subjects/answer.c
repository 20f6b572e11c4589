#include "harness/subjects/answer.h"

#include <stdio.h>
#include <string.h>

Subject subject_blank(const SubjectSpec *spec) {
    Subject subject = {
        .spec = *spec,
        .loads_fen = true,
        .plays_moves = true,
        .spelling = {CASTLING_KING_TWO_SQUARES, CASTLING_KING_TAKES_ROOK, ARB_RIGHTS_FILES},
    };
    snprintf(subject.name, sizeof subject.name, "%s", spec->target);
    return subject;
}

void answer_reset(Answer *answer) {
    memset(answer, 0, offsetof(Answer, listed));
}

bool answer_fail(Answer *answer, Reply reply, const char *failure, const char *words) {
    answer->reply = reply;
    snprintf(answer->failure, sizeof answer->failure, "%s", failure);
    snprintf(answer->text, sizeof answer->text, "%s", words);
    return false;
}

bool answer_take_crash_report(Answer *answer, const char *errors) {
    CrashReport *report = &answer->crash_report;
    if (!crash_report_read(errors, report) || !report->function[0])
        return false;
    answer_fail(answer, REPLY_CRASHED, "", report->headline);
    const size_t length = strlen(report->function); /* whose end tells C++ methods apart */
    snprintf(answer->failure, sizeof answer->failure, "%.22s in %.21s", report->cause,
             report->function + (length > 21 ? length - 21 : 0));
    answer->has_crash_report = true;
    return true;
}

ListedMove *answer_list(Answer *answer, const char *text, size_t length) {
    if (answer->listed_count == MAX_LISTED)
        return NULL;
    ListedMove *listed = &answer->listed[answer->listed_count++];
    *listed = (ListedMove){0};
    memcpy(listed->text, text, length < MOVE_TEXT_SIZE ? length : MOVE_TEXT_SIZE - 1);
    return listed;
}

bool answer_unavailable(Answer *answer) {
    if (answer->reply != REPLY_INTERRUPTED)
        answer->reply = REPLY_UNAVAILABLE;
    return false;
}

char *spell_fen(const Subject *subject, const arb_position *position, char text[ARB_FEN_SIZE]) {
    return arb_fen_write_as(position, ARB_EP_ALWAYS, subject->spelling.rights960, text);
}

char *spell_move(const Subject *subject, bool chess960, arb_move move, char text[ARB_UCI_SIZE]) {
    const CastlingStyle style =
        chess960 ? subject->spelling.castling960 : subject->spelling.castling;
    if (arb_kind_of(move) != ARB_CASTLING || style != CASTLING_LETTERS)
        return arb_uci_write(move, chess960 || style == CASTLING_KING_TAKES_ROOK, text);
    snprintf(text, ARB_UCI_SIZE, "%s", arb_move_to(move) > arb_move_from(move) ? "O-O" : "O-O-O");
    return text;
}

bool held_game_continues(const HeldGame *held, const Subject *subject, const Question *question) {
    const Case *old = &held->test_case, *test_case = &question->test_case;
    return question->continues && held->valid && old->length <= test_case->length &&
           memcmp(&held->spelling, &subject->spelling, sizeof held->spelling) == 0 &&
           memcmp(&old->start, &test_case->start, sizeof old->start) == 0 &&
           (old->length == 0 ||
            memcmp(old->moves, test_case->moves, old->length * sizeof *old->moves) == 0);
}

void held_game_set(HeldGame *held, const Subject *subject, const Case *test_case) {
    case_copy(&held->test_case, test_case);
    held->spelling = subject->spelling;
    held->valid = true;
}
