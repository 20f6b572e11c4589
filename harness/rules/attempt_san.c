/* Reading SAN as an attempt, whether or not the move is legal. */
#include "harness/rules/ruling.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    arb_piece_type type, promotion;
    int file, rank; /* of the origin, or -1 */
    arb_square to;
} SanParts;

static arb_piece_type type_lettered(char letter) {
    static const char letters[] = " PNBRQK";
    const char *found = letter ? strchr(letters + 1, letter) : NULL;
    return found ? (arb_piece_type)(found - letters) : ARB_NO_TYPE;
}

static bool split_san(const char *text, SanParts *parts) {
    *parts = (SanParts){type_lettered(*text), ARB_NO_TYPE, -1, -1, ARB_NO_SQUARE};
    text += parts->type != ARB_NO_TYPE;
    parts->type = parts->type ? parts->type : ARB_PAWN;
    const char *target = NULL;
    for (const char *cursor = text; *cursor; cursor++)
        if (cursor[0] >= 'a' && cursor[0] <= 'h' && cursor[1] >= '1' && cursor[1] <= '8')
            target = cursor;
    if (!target)
        return false;
    parts->to = arb_square_at(target[0] - 'a', target[1] - '1');
    parts->promotion = type_lettered((char)toupper((unsigned char)target[2 + (target[2] == '=')]));
    for (; text < target; text++) {
        if (*text >= 'a' && *text <= 'h')
            parts->file = *text - 'a';
        if (*text >= '1' && *text <= '8')
            parts->rank = *text - '1';
    }
    if (parts->type == ARB_PAWN && parts->file < 0)
        parts->file = arb_file_of(parts->to);
    return true;
}

bool attempt_from_san(const Scene *scene, const char *text, const Attempt *taken,
                      size_t taken_count, Attempt *attempt) {
    SanParts parts;
    if (!split_san(text, &parts))
        return attempt_read(scene->position, text, attempt);
    Feature best = NO_FEATURE;
    for (arb_square from = 0; from < 64; from++) {
        if (!piece_is_on(scene->position, from, scene->us, parts.type) ||
            (parts.file >= 0 && parts.file != arb_file_of(from)) ||
            (parts.rank >= 0 && parts.rank != arb_rank_of(from)))
            continue;
        const Attempt candidate = {from, parts.to, (uint8_t)parts.promotion, false};
        Feature feature = ruling_of(scene, candidate).feature;
        for (size_t i = 0; i < taken_count; i++)
            if (same_attempt(taken[i], candidate))
                feature = ILLEGAL_JUMP;
        if (!feature_is_legal(best) &&
            (feature_is_legal(feature) || feature_says_more(feature, best))) {
            best = feature;
            *attempt = candidate;
        }
    }
    return best != NO_FEATURE;
}
