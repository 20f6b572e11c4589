/* How play came to the end of a case. */
#ifndef HARNESS_RULES_HISTORY_H
#define HARNESS_RULES_HISTORY_H

#include "harness/rules/case.h"
#include "harness/rules/laws.h"

#include <arbiter/game.h>

/* What a move does to the state; the first that fits. */
typedef enum {
    PLAY_CASTLING,
    PLAY_EN_PASSANT,
    PLAY_PROMOTION,
    PLAY_DOUBLE_STEP,
    PLAY_CAPTURE,
    PLAY_PAWN_STEP,
    PLAY_QUIET,
    PLAY_KINDS,
    NO_PLAY = PLAY_KINDS
} PlayKind;

PlayKind play_kind(const arb_position *before, arb_move move);

typedef struct {
    const char *name, *words;
    Law law;
    int rarity;
    bool is_special; /* it changes more than the two squares that name it */
} PlayInfo;

const PlayInfo *play_info(PlayKind kind);
PlayKind rarer_play(PlayKind one, PlayKind other);

typedef enum { NOT_LOST_IN_PLAY, LOST_BY_KING_MOVE, LOST_BY_ROOK_MOVE, LOST_BY_CAPTURE } LossCause;

typedef struct {
    LossCause cause;
    arb_move move;
    arb_piece_type mover;
    PlayKind kind;
} RightLoss;

RightLoss right_loss(const Case *test_case, arb_color color, arb_wing wing);

/* Why a placement of the pieces that stood before is not the same position (9.2.3). */
typedef enum { DIFFERS_IN_TURN, DIFFERS_IN_RIGHTS, DIFFERS_IN_EN_PASSANT, DIFFERENCES } Difference;

typedef struct {
    unsigned same;                /* occurrences of the last position, itself included */
    unsigned unusable_en_passant; /* those of them whose en passant square could not be used */
    bool pawn_stood_by;           /* and a pawn stood beside it */
    unsigned unlike[DIFFERENCES]; /* the same placement, but another position */
} Recurrence;

Recurrence recurrence_at_end(const Case *test_case);

/* The caller frees it with arb_game_free. */
arb_game *game_of(const Case *test_case, const arb_backend *backend);

/* The same from the last capture or pawn move on, which is all that its status depends on. */
arb_game *recent_game_of(const Case *test_case, const arb_backend *backend);

/* Whether an automatic draw (5.2.2, 9.6) has ended the game at or before the end of the case. */
bool has_been_drawn(const Case *test_case);

#endif
