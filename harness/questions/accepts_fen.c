/* A FEN for a subject that validates: a valid one must be loaded, an invalid one refused, and
 * whatever is loaded must be written back as a well-formed FEN. */
#include "harness/questions/accepts_fen.h"

#include "harness/cases/generate/fen_text.h"
#include "harness/questions/position.h"

#include <arbiter/position.h>

#include <string.h>

/* The case is never sent: a report draws it where the text cannot be drawn. */
static void set_stand_in(Case *test_case) {
    arb_position kings;
    arb_fen_read("4k3/8/8/8/8/8/8/4K3 w - - 0 1", ARB_STANDARD, &kings, NULL, NULL);
    case_reset(test_case, &kings);
}

/* The example of each defect, one after the other, since learning reports nothing. */
static bool schedule(const Criteria *criteria, Question *question, Moment moment) {
    (void)criteria;
    if (moment.case_index >= DEFECT_COUNT)
        return false;
    SAY(question->text, "%s", defect_info((FenDefect)moment.case_index)->example);
    set_stand_in(&question->test_case);
    return true;
}

static bool choose(const Criteria *criteria, Question *question, Random *random) {
    (void)criteria;
    const bool stays_valid = random_one_in(random, 2);
    arb_position position = case_end(&question->test_case);
    if (position.chess960 || (stays_valid && !random_one_in(random, 4)))
        position = rare_position(random);
    if (stays_valid)
        arb_fen_write_as(&position, ARB_EP_ALWAYS, ARB_RIGHTS_XFEN, question->text);
    else
        fen_spoil(&position, random, question->text);
    set_stand_in(&question->test_case);
    return true;
}

static bool is_well_formed(const char *fen) {
    const FenDefect defect = fen_form_defect(fen);
    return defect == DEFECT_NONE || defect == DEFECT_MOVE_ZERO || defect == DEFECT_RIGHTS_ORDER;
}

static bool is_kept(const Comparison *comparison, FenField field) {
    return strcmp(split_fen(comparison->question->text).fields[field],
                  split_fen(comparison->answer->text).fields[field]) == 0;
}

/* The board, the side to move and, as far as both FENs go, the rights. */
static bool is_read_as(const Comparison *comparison, const arb_position *position) {
    const char *written = comparison->answer->text;
    const bool has_rights = split_fen(written).count > FIELD_RIGHTS &&
                            split_fen(comparison->question->text).count > FIELD_RIGHTS;
    arb_position read;
    return !arb_fen_parse(written, ARB_STANDARD, &read, NULL, NULL) ||
           (memcmp(read.board, position->board, sizeof read.board) == 0 &&
            read.turn == position->turn &&
            (!has_rights || memcmp(read.castling, position->castling, sizeof read.castling) == 0));
}

/* Many libraries that know Chess960 read every FEN as X-FEN. */
static bool is_valid_chess960(const Comparison *comparison) {
    arb_position position;
    return comparison->criteria->subject->chess960 &&
           arb_fen_read(comparison->question->text, ARB_CHESS960, &position, NULL, NULL);
}

static void compare_accepted(Comparison *comparison, FenDefect defect,
                             const arb_position *position) {
    const char *written = comparison->answer->text;
    const Gravity gravity = defect_info(defect)->gravity;
    const FenField stray = defect <= DEFECT_RIGHT_WITHOUT_KING ? FIELD_RIGHTS : FIELD_EN_PASSANT;
    /* Spaces at the ends are commonly trimmed, so empty fields differ among themselves. */
    const bool was_refused = comparison->criteria->conventions->inputs.fens_refused >> defect & 1 &&
                             defect != DEFECT_EMPTY_FIELD;
    char fen[ARB_FEN_SIZE];
    if (gravity == GRAVITY_STRAY && is_valid_chess960(comparison))
        comparison->judgement->compared = false;
    else if (gravity <= GRAVITY_ILLEGAL ||
             (gravity == GRAVITY_STRAY && is_kept(comparison, stray)) ||
             (gravity == GRAVITY_GARBLED && *written && !is_kept(comparison, FIELD_BOARD)))
        add_mismatch(comparison, MISMATCH_ACCEPTED, "", "rejected", "accepted");
    else if (*written && !is_well_formed(written))
        add_mismatch(comparison, MISMATCH_MISREAD, FOCUS_MALFORMED, "a well-formed FEN", written);
    else if (gravity == GRAVITY_LOOSE && !is_read_as(comparison, position))
        add_mismatch(comparison, MISMATCH_MISREAD, "", arb_fen_write(position, fen), written);
    else if (gravity == GRAVITY_GARBLED && was_refused)
        add_mismatch(comparison, MISMATCH_ACCEPTED, FOCUS_UNEVEN, "rejected", "accepted");
}

/* How a valid FEN is read back is left to the question about the position. */
static void compare(Comparison *comparison) {
    arb_position position;
    const FenDefect defect = fen_defect(comparison->question->text, &position);
    const bool is_readable = defect == DEFECT_NONE ||
                             (defect_info(defect)->gravity == GRAVITY_LOOSE &&
                              comparison->criteria->conventions->inputs.fens_read >> defect & 1);
    if (comparison->answer->reply == REPLY_OK && defect != DEFECT_NONE)
        compare_accepted(comparison, defect, &position);
    if (comparison->answer->reply == REPLY_OK || !is_readable)
        return;
    if (!position.chess960 && arb_is_ordinary(&position, NULL))
        add_mismatch(comparison, MISMATCH_REFUSED, "", "accepted", "rejected");
    else
        comparison->judgement->compared = false;
}

const QuestionKind accepts_fen_question = {.compare = compare,
                                           .choose = choose,
                                           .schedule = schedule,
                                           .turn = 80,
                                           .one_in = 2,
                                           .changes_game = true,
                                           .has_text = true,
                                           .ignores_case = true};
