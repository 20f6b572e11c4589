/* Judging the FEN that a subject writes, and what it does with a move or FEN that is offered. */
#include "harness/judge/judge.h"

#include <stdio.h>
#include <string.h>

enum { BOARD, TURN, RIGHTS, EN_PASSANT, CLOCK, MOVE_NUMBER, FIELDS };

typedef struct {
    int count;
    char fields[FIELDS][96];
} Fields;

static Fields split(const char *fen) {
    Fields split = {0};
    split.count = sscanf(fen, "%95s %95s %95s %95s %95s %95s", split.fields[0], split.fields[1],
                         split.fields[2], split.fields[3], split.fields[4], split.fields[5]);
    return split;
}

/* Each right once, in any order, as KQkq where that is clear or as its file. */
static bool rights_match(const arb_position *position, const char *written) {
    arb_position by_file = *position;
    by_file.chess960 = true;
    char fen[ARB_FEN_SIZE];
    const Fields letters = split(arb_fen_write_as(position, ARB_EP_ALWAYS, ARB_RIGHTS_XFEN, fen));
    const Fields files = split(arb_fen_write_as(&by_file, ARB_EP_ALWAYS, ARB_RIGHTS_FILES, fen));
    const size_t count = strlen(letters.fields[RIGHTS]);
    for (size_t i = 0; i < count; i++)
        if (!strchr(written, letters.fields[RIGHTS][i]) &&
            !strchr(written, files.fields[RIGHTS][i]))
            return false;
    return strlen(written) == count;
}

/* A square that came in with the FEN may be kept or dropped, whatever the convention in play. */
static bool en_passant_matches(const Trial *trial, const arb_position *position, bool as_loaded,
                               const char *written) {
    for (arb_ep_style style = ARB_EP_LEGAL; style <= ARB_EP_ALWAYS; style++)
        if ((as_loaded || !trial->conventions->en_passant_known ||
             style == trial->conventions->en_passant) &&
            strcmp(written, square_name(arb_en_passant_shown(position, style))) == 0)
            return true;
    return false;
}

static void write_expected(const Trial *trial, const arb_position *position,
                           char fen[ARB_FEN_SIZE]) {
    arb_fen_write_as(position, trial->conventions->en_passant, trial->spelling->rights960, fen);
}

void judge_position(Trial *trial) {
    static const char *const names[FIELDS] = {"board",      "turn",  "rights",
                                              "en-passant", "clock", "move-number"};
    const Question *question = trial->question;
    const size_t plies =
        question->test_case.length - (question->topic == ASK_UNDO ? question->depth : 0);
    arb_state state;
    arb_position position;
    case_state_at(&question->test_case, plies, trial->reference, &state);
    arb_store(&state, &position);
    char fen[ARB_FEN_SIZE];
    write_expected(trial, &position, fen);
    const Fields expected = split(fen);
    const Fields actual = split(trial->answer->text);
    for (int field = BOARD; field == BOARD || field < actual.count; field++) {
        const char *written = actual.fields[field];
        if (strcmp(written, expected.fields[field]) == 0 ||
            (field == RIGHTS && rights_match(&position, written)) ||
            (field == EN_PASSANT && en_passant_matches(trial, &position, plies == 0, written)))
            continue;
        add_flaw(trial, FLAW_FIELD, names[field], fen, trial->answer->text);
        if (field == BOARD)
            return;
    }
}

/* A stray right or en passant square may be dropped instead of refused, but not kept. */
static void judge_fen_offer(Trial *trial, bool accepted) {
    arb_position position;
    arb_error error;
    if (!accepted || arb_fen_read(trial->question->text, ARB_STANDARD, &position, NULL, &error))
        return;
    const int stray = error.code == ARB_ERROR_CASTLING_RIGHT ? RIGHTS
                      : error.code == ARB_ERROR_EN_PASSANT   ? EN_PASSANT
                                                             : FIELDS;
    if (stray == FIELDS || strcmp(split(trial->question->text).fields[stray],
                                  split(trial->answer->text).fields[stray]) == 0)
        add_flaw(trial, FLAW_ACCEPTED, "", "rejected", "accepted");
}

/* Many libraries take a promotion that names no piece for a queen's. */
static bool is_queened_by_default(const Trial *trial, Attempt attempt) {
    const Scene scene = scene_of(&trial->position);
    char fen[ARB_FEN_SIZE];
    arb_position after;
    snprintf(fen, sizeof fen, "%s w", split(trial->answer->text).fields[BOARD]);
    return ruling_of(&scene, attempt).feature == ILLEGAL_NO_PROMOTION &&
           (!arb_fen_parse(fen, ARB_STANDARD, &after, NULL, NULL) ||
            type_on(&after, attempt.to) == ARB_QUEEN);
}

static void judge_outcome(Trial *trial, arb_move move) {
    arb_state state;
    arb_position position;
    char fen[ARB_FEN_SIZE];
    arb_play(&trial->state, move, &state);
    arb_store(&state, &position);
    write_expected(trial, &position, fen);
    const Fields actual = split(trial->answer->text);
    const Fields expected = split(fen);
    if (actual.count > 0 && strcmp(actual.fields[BOARD], expected.fields[BOARD]) != 0)
        add_flaw(trial, FLAW_MISREAD, "", fen, trial->answer->text);
}

void judge_offer(Trial *trial) {
    const char *text = trial->question->text;
    const bool accepted = trial->answer->reply == REPLY_OK;
    if (trial->question->topic == ASK_ACCEPTS_FEN) {
        judge_fen_offer(trial, accepted);
        return;
    }
    const bool is_san = trial->question->topic == ASK_ACCEPTS_SAN;
    arb_move move = ARB_NO_MOVE;
    Attempt attempt = {0};
    char san[ARB_SAN_SIZE];
    const bool is_legal = is_san ? arb_move_read(&trial->state, text, ARB_ENGLISH, &move, NULL)
                                 : (move = listed_move(trial, text)) != ARB_NO_MOVE;
    if (!is_legal) {
        if (accepted && (is_san || !attempt_read(&trial->position, text, &attempt) ||
                         !is_queened_by_default(trial, attempt)))
            add_flaw(trial, FLAW_ACCEPTED, "", "rejected", "accepted");
    } else if (is_san &&
               !conventions_match_san(trial->conventions,
                                      arb_san_write(&trial->state, move, ARB_ENGLISH, san), text)) {
        trial->judgement->compared = false; /* readable, but a strict reader may refuse it */
    } else if (accepted) {
        judge_outcome(trial, move);
    } else {
        add_flaw(trial, FLAW_REFUSED, "", "accepted", "rejected");
    }
}
