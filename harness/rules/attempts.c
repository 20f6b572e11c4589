/* Moves as someone might try them: listing, reading and writing. */
#include "harness/rules/ruling.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char promotion_letters[] = " pnbrqk";

static void add(AttemptList *list, arb_square from, arb_square to, arb_piece_type promotion) {
    if (to != ARB_NO_SQUARE)
        list->items[list->count++] = (Attempt){from, to, (uint8_t)promotion, false};
}

static void add_pawn_move(const Scene *scene, arb_square from, arb_square to, AttemptList *list) {
    if (rank_for(scene->us, to) != 8)
        add(list, from, to, ARB_NO_TYPE);
    else
        for (arb_piece_type type = ARB_QUEEN; type >= ARB_KNIGHT; type--)
            add(list, from, to, type);
}

static void add_pawn_attempts(const Scene *scene, arb_square from, AttemptList *list) {
    const int advance = pawn_advance(scene->us);
    add_pawn_move(scene, from, square_offset(from, 0, advance), list);
    if (rank_for(scene->us, from) <= 3)
        add(list, from, square_offset(from, 0, 2 * advance), ARB_NO_TYPE);
    for (int side = -1; side <= 1; side += 2) {
        const arb_square to = square_offset(from, side, advance);
        if (type_on(scene->position, to) ||
            (rank_for(scene->us, from) == 5 &&
             piece_is_on(scene->position, square_offset(from, side, 0), scene->them, ARB_PAWN)))
            add_pawn_move(scene, from, to, list);
    }
}

/* Up to the first piece, and one square past it. */
static void add_slide(const Scene *scene, arb_square from, int direction, AttemptList *list) {
    for (arb_square to = square_step(from, direction); to != ARB_NO_SQUARE;
         to = square_step(to, direction)) {
        add(list, from, to, ARB_NO_TYPE);
        if (scene->position->board[to]) {
            add(list, from, square_step(to, direction), ARB_NO_TYPE);
            return;
        }
    }
}

static Attempt castling_attempt(const arb_position *position, arb_wing wing) {
    const arb_color us = arb_turn(position);
    const arb_square rook = position->castling[us][wing];
    if (rook != ARB_NO_SQUARE)
        return (Attempt){arb_king_square(position, us), rook, ARB_NO_TYPE, true};
    return (Attempt){home_square(us, 4), home_square(us, wing == ARB_KINGSIDE ? 7 : 0), ARB_NO_TYPE,
                     true};
}

/* Without the right, castling tempts only where the king is at home and the way is free. */
static void add_castling(const Scene *scene, arb_wing wing, AttemptList *list) {
    const arb_position *position = scene->position;
    const Attempt attempt = castling_attempt(position, wing);
    const arb_square met =
        first_piece_from(position, scene->king, wing == ARB_KINGSIDE ? EAST : WEST);
    if (position->castling[scene->us][wing] != ARB_NO_SQUARE ||
        (!position->chess960 && scene->king == attempt.from &&
         (met == attempt.to || met == ARB_NO_SQUARE)))
        list->items[list->count++] = attempt;
}

void list_attempts(const Scene *scene, AttemptList *list) {
    list->count = 0;
    for (arb_square from = 0; from < 64; from++) {
        if (!color_is_on(scene->position, from, scene->us))
            continue;
        const arb_piece_type type = type_on(scene->position, from);
        if (type == ARB_PAWN) {
            add_pawn_attempts(scene, from, list);
            continue;
        }
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            if (type == ARB_KNIGHT)
                add(list, from, square_leap(from, direction), ARB_NO_TYPE);
            else if (type == ARB_KING)
                add(list, from, square_step(from, direction), ARB_NO_TYPE);
            else if (slides_along(type, direction))
                add_slide(scene, from, direction, list);
        }
    }
    add_castling(scene, ARB_KINGSIDE, list);
    add_castling(scene, ARB_QUEENSIDE, list);
}

Attempt attempt_of_move(arb_move move) {
    return (Attempt){arb_move_from(move), arb_move_to(move), (uint8_t)arb_promotion_of(move),
                     arb_kind_of(move) == ARB_CASTLING};
}

static bool read_square(const char **text, arb_square *square) {
    const int file = tolower((unsigned char)(*text)[0]) - 'a';
    if (file < 0 || file > 7 || (*text)[1] < '1' || (*text)[1] > '8')
        return false;
    *square = arb_square_at(file, (*text)[1] - '1');
    *text += 2;
    return true;
}

static bool read_castling_letters(const arb_position *position, const char *text,
                                  Attempt *attempt) {
    const size_t length = strspn(text, "Oo0-");
    if ((length != 3 && length != 5) || text[1] != '-' || !strchr("+#", text[length]))
        return false;
    *attempt = castling_attempt(position, length == 3 ? ARB_KINGSIDE : ARB_QUEENSIDE);
    return true;
}

/* A king at home that takes its own rook or, in standard chess, goes two squares sideways. */
static void notice_castling(const arb_position *position, Attempt *attempt) {
    const arb_color us = arb_turn(position);
    if (!piece_is_on(position, attempt->from, us, ARB_KING) || attempt->promotion ||
        rank_for(us, attempt->from) != 1 || rank_for(us, attempt->to) != 1)
        return;
    const int files = arb_file_of(attempt->to) - arb_file_of(attempt->from);
    const arb_wing wing = files > 0 ? ARB_KINGSIDE : ARB_QUEENSIDE;
    if (!position->chess960 && abs(files) == 2 && arb_file_of(attempt->from) == 4)
        *attempt = castling_attempt(position, wing);
    else if (piece_is_on(position, attempt->to, us, ARB_ROOK))
        attempt->castles = position->chess960 || abs(files) > 1;
}

bool attempt_read(const arb_position *position, const char *text, Attempt *attempt) {
    *attempt = (Attempt){0};
    if (read_castling_letters(position, text, attempt))
        return true;
    if (!read_square(&text, &attempt->from))
        return false;
    text += *text == '-' || *text == 'x';
    if (!read_square(&text, &attempt->to))
        return false;
    text += *text == '=';
    const char *letter = *text ? strchr(promotion_letters, tolower((unsigned char)*text)) : NULL;
    if (letter) {
        attempt->promotion = (uint8_t)(letter - promotion_letters);
        text++;
    }
    notice_castling(position, attempt);
    return text[strspn(text, "+#")] == '\0';
}

char *attempt_write(const arb_position *position, Attempt attempt, char text[ARB_UCI_SIZE]) {
    const bool two_squares = attempt.castles && !position->chess960 &&
                             arb_file_of(attempt.from) == 4 && arb_file_of(attempt.to) % 7 == 0;
    arb_uci_write(arb_move_of(attempt.from, attempt.to, two_squares ? ARB_CASTLING : ARB_NORMAL),
                  false, text);
    text[4] = attempt.promotion ? promotion_letters[attempt.promotion] : '\0';
    return text;
}

FeatureCensus count_features(const Scene *scene) {
    AttemptList attempts;
    list_attempts(scene, &attempts);
    FeatureCensus census = {.counts = {0}};
    for (size_t i = 0; i < attempts.count; i++) {
        const Feature feature = ruling_of(scene, attempts.items[i]).feature;
        census.promotes |= attempts.items[i].promotion && feature != ILLEGAL_PAWN_BLOCKED;
        if (census.counts[feature]++ == 0)
            census.examples[feature] = attempts.items[i];
    }
    return census;
}
