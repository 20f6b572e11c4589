#include "harness/questions/position.h"

#include "harness/rules/board.h"

#include <stdio.h>
#include <string.h>

const FenFieldInfo fen_fields[FIELD_COUNT] = {
    [FIELD_BOARD] = {"board", "board", LAW_OCCUPIED_SQUARE},
    [FIELD_TURN] = {"turn", "side to move", LAW_TURNS},
    [FIELD_RIGHTS] = {"rights", "castling rights", LAW_CASTLING_RIGHT},
    [FIELD_EN_PASSANT] = {"en-passant", "en passant square", LAW_EN_PASSANT},
    [FIELD_CLOCK] = {"clock", "halfmove clock", LAW_FIFTY_MOVES},
    [FIELD_MOVE_NUMBER] = {"move-number", "move number", LAW_TURNS}};

FenFields split_fen(const char *fen) {
    FenFields split = {0};
    split.count = sscanf(fen, "%95s %95s %95s %95s %95s %95s", split.fields[0], split.fields[1],
                         split.fields[2], split.fields[3], split.fields[4], split.fields[5]);
    return split;
}

/* Each right once, in any order, as KQkq where that is clear or as its file. */
static bool rights_match(const arb_position *position, const char *written) {
    arb_position by_file = *position;
    by_file.chess960 = true;
    char fen[ARB_FEN_SIZE];
    const FenFields letters =
        split_fen(arb_fen_write_as(position, ARB_EP_ALWAYS, ARB_RIGHTS_XFEN, fen));
    const FenFields files =
        split_fen(arb_fen_write_as(&by_file, ARB_EP_ALWAYS, ARB_RIGHTS_FILES, fen));
    const size_t count = strlen(letters.fields[FIELD_RIGHTS]);
    for (size_t i = 0; i < count; i++)
        if (!strchr(written, letters.fields[FIELD_RIGHTS][i]) &&
            !strchr(written, files.fields[FIELD_RIGHTS][i]))
            return false;
    return strlen(written) == count;
}

/* A square that came in with the FEN may be kept or dropped, whatever the convention in play. */
static bool en_passant_matches(const Comparison *comparison, const arb_position *position,
                               bool as_loaded, const char *written) {
    for (arb_ep_style style = ARB_EP_LEGAL; style <= ARB_EP_ALWAYS; style++)
        if ((as_loaded || !comparison->criteria->conventions->en_passant_known ||
             style == comparison->criteria->conventions->en_passant) &&
            strcmp(written, square_name(arb_en_passant_shown(position, style))) == 0)
            return true;
    return false;
}

void write_expected_fen(const Comparison *comparison, const arb_position *position,
                        char fen[ARB_FEN_SIZE]) {
    arb_fen_write_as(position, comparison->criteria->conventions->en_passant,
                     comparison->criteria->subject->spelling.rights960, fen);
}

unsigned wrong_fen_fields(const Comparison *comparison, const arb_position *position,
                          bool as_loaded, const char *text) {
    char fen[ARB_FEN_SIZE];
    write_expected_fen(comparison, position, fen);
    const FenFields expected = split_fen(fen);
    const FenFields actual = split_fen(text);
    unsigned wrong = 0;
    for (int field = FIELD_BOARD; field == FIELD_BOARD || field < actual.count; field++) {
        const char *written = actual.fields[field];
        const bool is_right = strcmp(written, expected.fields[field]) == 0 ||
                              (field == FIELD_RIGHTS && rights_match(position, written)) ||
                              (field == FIELD_EN_PASSANT &&
                               en_passant_matches(comparison, position, as_loaded, written));
        wrong |= (unsigned)!is_right << field;
    }
    return wrong & 1u << FIELD_BOARD ? 1u << FIELD_BOARD : wrong;
}

void compare_fen(Comparison *comparison, size_t plies) {
    arb_state state;
    arb_position position;
    case_state_at(&comparison->question->test_case, plies, comparison->criteria->reference, &state);
    arb_store(&state, &position);
    char fen[ARB_FEN_SIZE];
    const char *text = comparison->answer->text;
    const unsigned wrong = wrong_fen_fields(comparison, &position, plies == 0, text);
    if (wrong)
        write_expected_fen(comparison, &position, fen);
    for (FenField field = 0; field < FIELD_COUNT; field++)
        if (wrong >> field & 1)
            add_mismatch(comparison, MISMATCH_FIELD, fen_fields[field].name, fen, text);
}

static void compare(Comparison *comparison) {
    compare_fen(comparison, comparison->question->test_case.length);
}

const QuestionKind position_question = {.compare = compare, .turn = 10, .one_in = 2};
