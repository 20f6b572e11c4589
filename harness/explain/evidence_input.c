#include "harness/explain/input.h"

#include <string.h>

static void gather_fen(Evidence *e) {
    arb_position position;
    const FenDefect defect = fen_defect(e->question->text, &position);
    e->input.defect = defect;
    if (defect == DEFECT_NONE) {
        e->position = position;
        e->scene = scene_of(&e->position);
        e->input.id = "valid";
        e->input.words = "a position that a game can reach";
        return;
    }
    const DefectInfo *info = defect_info(defect);
    e->input.id = info->id;
    e->input.words = info->words;
    e->input.sample = info->example;
    e->input.is_beyond_promise =
        (info->gravity == GRAVITY_ILLEGAL || info->gravity == GRAVITY_STRAY) &&
        checks_only_syntax(&e->session->conventions->inputs);
}

/* A library may have a spelling for the queen alone, or for steps alone. */
static const char *promotion_variant(const Evidence *e) {
    arb_state state;
    arb_move move;
    arb_load_valid(&state, e->session->reference, &e->position);
    if (!arb_move_read(&state, e->question->text, ARB_ENGLISH, &move, NULL) ||
        !arb_promotion_of(move))
        return "";
    return arb_promotion_of(move) != ARB_QUEEN    ? ".underpromotion"
           : e->position.board[arb_move_to(move)] ? ".capture"
                                                  : "";
}

static bool is_standard_san(const Evidence *e) {
    arb_state state;
    arb_move move;
    char san[ARB_SAN_SIZE];
    arb_load_valid(&state, e->session->reference, &e->position);
    return arb_move_read(&state, e->question->text, ARB_ENGLISH, &move, NULL) &&
           conventions_match_san(e->session->conventions,
                                 arb_san_write(&state, move, ARB_ENGLISH, san), e->question->text);
}

bool gather_text(Evidence *e) {
    const bool has_failed = mismatch_is_failure(e->mismatch->kind);
    e->input.variant = "";
    if (e->question->topic == ASK_ACCEPTS_FEN) {
        e->symptom = OFFERED_FEN;
        gather_fen(e);
        return true;
    }
    if (e->mismatch->kind == MISMATCH_REFUSED_CASE)
        return false;
    if (has_failed ? e->question->topic != ASK_ACCEPTS_SAN || is_standard_san(e)
                   : !*e->mismatch->focus || !*e->question->text)
        return false;
    e->symptom = OFFERED_TEXT;
    for (MoveSpelling spelling = 0; !has_failed && spelling < SPELLING_COUNT; spelling++)
        if (strcmp(spelling_info(spelling)->id, e->mismatch->focus) == 0) {
            e->input.id = spelling_info(spelling)->id;
            e->input.sample = spelling_info(spelling)->sample;
            e->input.variant = promotion_variant(e);
        }
    return true;
}

bool is_double_chess960(const arb_position *position) {
    if (!has_rights(position, ARB_WHITE) || !has_rights(position, ARB_BLACK))
        return false;
    for (arb_wing wing = ARB_QUEENSIDE; wing <= ARB_KINGSIDE; wing++) {
        const arb_square white = position->castling[ARB_WHITE][wing];
        const arb_square black = position->castling[ARB_BLACK][wing];
        if (white != ARB_NO_SQUARE && black != ARB_NO_SQUARE &&
            arb_file_of(white) != arb_file_of(black))
            return true;
    }
    return arb_file_of(arb_king_square(position, ARB_WHITE)) !=
           arb_file_of(arb_king_square(position, ARB_BLACK));
}
