#include "harness/rules/features.h"

#include "harness/support/text.h"

static const FeatureInfo features[FEATURE_COUNT] = {
    [LEGAL_KING] = {"king", "3.8.1", "misses a king move"},
    [LEGAL_UNATTACKED] = {"imagined-attack", "3.9.1",
                          "misses moves because it sees an attack that is not there"},
    [LEGAL_PAWN_STEP] = {"pawn-step", "3.7.1", "misses a pawn's step"},
    [LEGAL_KNIGHT] = {"knight", "3.6", "misses a knight move"},
    [LEGAL_BISHOP] = {"bishop", "3.2", "misses a bishop move"},
    [LEGAL_ROOK] = {"rook", "3.3", "misses a rook move"},
    [LEGAL_QUEEN] = {"queen", "3.4", "misses a queen move"},
    [LEGAL_DOUBLE_STEP] = {"double-step", "3.7.2", "misses a pawn's double step"},
    [LEGAL_PAWN_CAPTURE] = {"pawn-capture", "3.7.3", "misses a pawn's capture"},
    [LEGAL_KING_EVASION] = {"king-evasion", "3.9.2", "misses a king move out of check"},
    [LEGAL_PROMOTION] = {"promotion", "3.7.3.3", "misses a promotion"},
    [LEGAL_ALONG_PIN] = {"along-pin", "3.9.2", "keeps a pinned piece from moving along the pin"},
    [LEGAL_BLOCK] = {"check-block", "3.9.2", "misses a move that blocks a check"},
    [LEGAL_CAPTURE_CHECKER] = {"checker-capture", "3.9.2",
                               "misses the capture of a checking piece"},
    [LEGAL_EN_PASSANT] = {"en-passant", "3.7.3.1", "misses an en passant capture"},
    [LEGAL_EN_PASSANT_ALONG_PIN] = {"en-passant-along-pin", "3.7.3.1",
                                    "misses an en passant capture along a pin"},
    [LEGAL_EN_PASSANT_EVASION] = {"en-passant-evasion", "3.7.3.1",
                                  "misses an en passant capture that ends a check"},
    [LEGAL_CASTLING] = {"castling", "3.8.2", "misses castling"},
    [LEGAL_CASTLING_ROOK_ATTACKED] = {"castling-rook-attacked", "3.8.2.2",
                                      "forbids castling when only the rook is attacked"},
    [LEGAL_CASTLING_ROOK_PATH_ATTACKED] =
        {"castling-rook-path-attacked", "3.8.2.2",
         "forbids castling when only the rook crosses an attacked square"},

    [ILLEGAL_NOTATION] = {"not-a-move", "3.10.2", "lists something that is no move here"},
    [ILLEGAL_NO_PIECE] = {"empty-square", "3.10.2", "moves from an empty square"},
    [ILLEGAL_OUT_OF_TURN] = {"out-of-turn", "1.2", "moves a piece of the side that is not to move"},
    [ILLEGAL_KNIGHT] = {"knight", "3.6", "moves a knight as no knight moves"},
    [ILLEGAL_BISHOP] = {"bishop", "3.2", "moves a bishop off its diagonals"},
    [ILLEGAL_ROOK] = {"rook", "3.3", "moves a rook off its rank and file"},
    [ILLEGAL_QUEEN] = {"queen", "3.4", "moves a queen off its lines"},
    [ILLEGAL_KING] = {"king", "3.8.1", "moves the king to a square that is not adjoining"},
    [ILLEGAL_PAWN] = {"pawn", "3.7.3", "moves a pawn as no pawn moves"},
    [ILLEGAL_PROMOTION] = {"promotion", "3.7.3.3",
                           "promotes to the wrong piece, or before the last rank"},
    [ILLEGAL_JUMP] = {"jump", "3.5", "moves over a piece"},
    [ILLEGAL_OWN_PIECE] = {"own-piece", "3.1", "moves onto a piece of its own colour"},
    [ILLEGAL_LATE_DOUBLE_STEP] = {"late-double-step", "3.7.2",
                                  "advances a pawn two squares after its first move"},
    [ILLEGAL_NO_PROMOTION] = {"no-promotion", "3.7.3.3",
                              "lets a pawn reach the last rank without promoting"},
    [ILLEGAL_PAWN_BLOCKED] = {"pawn-blocked", "3.7.1", "advances a pawn onto an occupied square"},
    [ILLEGAL_DOUBLE_STEP_BLOCKED] = {"double-step-blocked", "3.7.2",
                                     "advances a pawn two squares over or onto a piece"},
    [ILLEGAL_CASTLING_BLOCKED] = {"castling-blocked", "3.8.2.2", "castles with a piece in the way"},
    [ILLEGAL_CASTLING_NO_RIGHT] = {"castling-without-right", "3.8.2.1",
                                   "castles without the right"},
    [ILLEGAL_EN_PASSANT_NOT_OPEN] = {"en-passant-not-open", "3.7.3.2",
                                     "captures en passant when no pawn has just passed"},
    [ILLEGAL_KING_INTO_ATTACK] = {"king-into-attack", "3.9.2",
                                  "moves the king onto an attacked square"},
    [ILLEGAL_KING_ALONG_CHECK] = {"king-along-check", "3.9.2",
                                  "moves the king away along the line of a check"},
    [ILLEGAL_KING_TAKES_DEFENDED] = {"king-takes-defended", "3.9.2",
                                     "lets the king capture a defended piece"},
    [ILLEGAL_KING_INTO_PINNED_ATTACK] = {"king-into-pinned-attack", "3.1.3",
                                         "forgets that a pinned piece still attacks"},
    [ILLEGAL_IGNORES_CHECK] = {"ignores-check", "3.9.2", "leaves the king in check"},
    [ILLEGAL_IGNORES_DOUBLE_CHECK] = {"ignores-double-check", "3.9.2",
                                      "answers only one of two checks"},
    [ILLEGAL_LEAVES_PIN] = {"leaves-pin", "3.9.2", "moves a pinned piece off its line"},
    [ILLEGAL_EN_PASSANT_IN_CHECK] = {"en-passant-in-check", "3.9.2",
                                     "captures en passant and stays in check"},
    [ILLEGAL_EN_PASSANT_EXPOSES_KING] = {"en-passant-exposes-king", "3.9.2",
                                         "captures en passant and exposes its own king"},
    [ILLEGAL_CASTLING_OUT_OF_CHECK] = {"castling-out-of-check", "3.8.2.2", "castles out of check"},
    [ILLEGAL_CASTLING_INTO_CHECK] = {"castling-into-check", "3.8.2.2", "castles into check"},
    [ILLEGAL_CASTLING_THROUGH_CHECK] = {"castling-through-check", "3.8.2.2",
                                        "castles through an attacked square"},
};

const FeatureInfo *feature_info(Feature feature) {
    return &features[feature];
}

bool feature_is_castling(Feature feature) {
    return starts_with(features[feature].name, "castling");
}

bool feature_is_en_passant(Feature feature) {
    return starts_with(features[feature].name, "en-passant");
}
