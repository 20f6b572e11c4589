/* Judging lists of moves, in any notation, and counts. */
#include "harness/judge/judge.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool same_attempt(Attempt one, Attempt other) {
    return one.from == other.from && one.to == other.to && one.promotion == other.promotion &&
           one.castles == other.castles;
}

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
    int best = 0;
    for (arb_square from = 0; from < 64; from++) {
        if (!piece_is_on(scene->position, from, scene->us, parts.type) ||
            (parts.file >= 0 && parts.file != arb_file_of(from)) ||
            (parts.rank >= 0 && parts.rank != arb_rank_of(from)))
            continue;
        const Attempt candidate = {from, parts.to, (uint8_t)parts.promotion, false};
        const Feature feature = ruling_of(scene, candidate).feature;
        /* Among illegal readings, a later feature is nearer to legal. */
        int merit = feature_is_legal(feature) ? FEATURE_COUNT : (int)feature;
        for (size_t i = 0; i < taken_count; i++)
            if (same_attempt(taken[i], candidate))
                merit = ILLEGAL_JUMP;
        if (merit > best) {
            best = merit;
            *attempt = candidate;
        }
    }
    return best > 0;
}

/* "B1c3" is a bishop's move in SAN, though "B1C3" is coordinates. */
static bool read_coordinates(const arb_position *position, const char *text, Attempt *attempt) {
    return !(text[0] == 'B' && text[1] && islower((unsigned char)text[2])) &&
           attempt_read(position, text, attempt);
}

static size_t index_of(const Trial *trial, Attempt attempt) {
    size_t index = 0;
    while (index < trial->legal.count &&
           !same_attempt(attempt_of_move(trial->legal.moves[index]), attempt))
        index++;
    return index;
}

typedef struct {
    Trial *trial;
    Scene scene;
    Attempt taken[MAX_LISTED];
    size_t taken_count;
    bool listed[ARB_MAX_MOVES];
} Matching;

static bool read_listed(const Matching *matching, const ListedMove *listed, Attempt *attempt) {
    const Trial *trial = matching->trial;
    if (trial->question->topic != ASK_SAN &&
        read_coordinates(&trial->position, listed->text, attempt))
        return true;
    if (trial->question->topic == ASK_SAN && *listed->move)
        return attempt_read(&trial->position, listed->move, attempt);
    if (strchr(listed->text, '?'))
        return false;
    if (!attempt_from_san(&matching->scene, listed->text, matching->taken, matching->taken_count,
                          attempt))
        return false;
    /* Long algebraic writes castling as the king's move. */
    char coordinates[ARB_UCI_SIZE];
    return attempt->castles ||
           attempt_read(&trial->position, attempt_write(&trial->position, *attempt, coordinates),
                        attempt);
}

arb_move listed_move(const Trial *trial, const char *text) {
    Attempt attempt;
    const Scene scene = scene_of(&trial->position);
    if (!read_coordinates(&trial->position, text, &attempt) &&
        !attempt_from_san(&scene, text, NULL, 0, &attempt))
        return ARB_NO_MOVE;
    const size_t index = index_of(trial, attempt);
    return index < trial->legal.count ? trial->legal.moves[index] : (arb_move)ARB_NO_MOVE;
}

static CastlingStyle style_of(const char *text) {
    if (text[1] == '-')
        return CASTLING_LETTERS;
    return strpbrk(text, "gcGC") ? CASTLING_KING_TWO_SQUARES : CASTLING_KING_TAKES_ROOK;
}

static void judge_writing(Trial *trial, const ListedMove *listed, arb_move move, const char *name) {
    char san[ARB_SAN_SIZE];
    if (trial->question->topic == ASK_SAN) {
        arb_san_write(&trial->state, move, ARB_ENGLISH, san);
        if (!conventions_match_san(trial->conventions, san, listed->text)) {
            conventions_spell_san(trial->conventions, san);
            add_flaw(trial, FLAW_SAN, name, san, listed->text);
        }
    } else if (arb_kind_of(move) == ARB_CASTLING && !trial->position.chess960 &&
               trial->conventions->castling_known &&
               style_of(listed->text) != trial->spelling->castling) {
        add_flaw(trial, FLAW_SPELLING, name, "", listed->text);
    }
}

static void match_listed(Matching *matching, const ListedMove *listed) {
    Trial *trial = matching->trial;
    Attempt attempt;
    if (!read_listed(matching, listed, &attempt)) {
        add_flaw(trial, FLAW_EXTRA, listed->text, "", listed->text);
        return;
    }
    char name[ARB_UCI_SIZE];
    attempt_write(&trial->position, attempt, name);
    const size_t index = index_of(trial, attempt);
    if (index == trial->legal.count) {
        add_flaw(trial, FLAW_EXTRA, name, "", listed->text);
    } else if (matching->listed[index]) {
        add_flaw(trial, FLAW_DUPLICATE, name, "", listed->text);
    } else {
        matching->listed[index] = true;
        matching->taken[matching->taken_count++] = attempt;
        judge_writing(trial, listed, trial->legal.moves[index], name);
    }
}

/* A list keyed by SAN loses one of two moves that it writes alike: that is the same fault. */
static bool is_lost_twin(const Trial *trial, arb_move move) {
    for (size_t i = 0; i < trial->judgement->count; i++) {
        const Flaw *flaw = &trial->judgement->flaws[i];
        Attempt twin;
        if (flaw->kind == FLAW_SAN && attempt_read(&trial->position, flaw->focus, &twin) &&
            twin.to == arb_move_to(move) &&
            trial->position.board[twin.from] == trial->position.board[arb_move_from(move)])
            return true;
    }
    return false;
}

void judge_moves(Trial *trial) {
    Matching matching;
    matching.trial = trial;
    matching.scene = scene_of(&trial->position);
    matching.taken_count = 0;
    memset(matching.listed, 0, sizeof matching.listed);
    for (size_t i = 0; i < trial->answer->listed_count; i++)
        match_listed(&matching, &trial->answer->listed[i]);
    /* The queen's promotion first, so that the first missing one names the fault. */
    for (int kind = ARB_PROMOTE_QUEEN; kind >= ARB_NORMAL; kind--)
        for (size_t i = 0; i < trial->legal.count; i++) {
            const arb_move move = trial->legal.moves[i];
            char name[ARB_UCI_SIZE];
            if (!matching.listed[i] && (int)arb_kind_of(move) == kind && !is_lost_twin(trial, move))
                add_flaw(trial, FLAW_MISSING, arb_uci_write(move, trial->position.chess960, name),
                         "", "");
        }
}

void judge_count(Trial *trial) {
    Judgement *judgement = trial->judgement;
    const uint64_t total = trial->answer->total;
    if (trial->answer->divided)
        judge_moves(trial);
    if (trial->question->depth == 1 && judgement->count > 0)
        return;
    /* Deeper down a divide only raises suspicion, and may leave out moves with nothing below. */
    bool suspect = false;
    for (size_t i = 0; i < judgement->count; i++)
        suspect |= judgement->flaws[i].kind != FLAW_MISSING;
    judgement->count = 0;
    if (total == trial->nodes && !suspect)
        return;
    char expected[24], actual[24];
    snprintf(expected, sizeof expected, "%" PRIu64, trial->nodes);
    snprintf(actual, sizeof actual, "%" PRIu64, total);
    add_flaw(trial, total < trial->nodes ? FLAW_TOO_FEW : FLAW_TOO_MANY, "", expected, actual);
}

/* With no legal move, engines print anything: "0000", "a1a1" or their previous move. */
void judge_best_move(Trial *trial) {
    const char *text = trial->answer->text;
    Attempt attempt;
    char name[ARB_UCI_SIZE];
    trial->judgement->compared = trial->legal.count > 0 &&
                                 read_coordinates(&trial->position, text, &attempt) &&
                                 attempt.from != attempt.to;
    if (trial->judgement->compared && index_of(trial, attempt) == trial->legal.count)
        add_flaw(trial, FLAW_EXTRA, attempt_write(&trial->position, attempt, name), "", text);
}
