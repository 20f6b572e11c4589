#include "harness/cases/generate/move_text.h"

#include "harness/rules/board.h"
#include "harness/support/memory.h"

#include <arbiter/uci.h>

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define READY_TO_CASTLE "e4 e5 Nf3 Nc6 Bc4 Bc5"
#define READY_TO_PROMOTE "a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6"

/* Each gets `text` as the subject's own SAN, and changes it or returns false. */
typedef bool Speller(const WrittenMove *written, char *text);

/* Replaces `length` letters at `at` in `text`. False if `at` is NULL or there is no room. */
static bool splice(char *text, char *at, size_t length, const char *insert) {
    char spliced[ARB_SAN_SIZE] = "";
    if (!at || snprintf(spliced, sizeof spliced, "%.*s%s%s", (int)(at - text), text, insert,
                        at + length) >= ARB_SAN_SIZE)
        return false;
    memcpy(text, spliced, sizeof spliced);
    return true;
}

static char *marks_of(char *text) {
    return text + strcspn(text, "+#");
}

static bool castles(const WrittenMove *written) {
    return arb_kind_of(written->move) == ARB_CASTLING;
}

static bool moves_piece(const WrittenMove *written) {
    return written->mover != ARB_PAWN && !castles(written);
}

/* Where the origin ends: at the x, or else at the target. */
static char *after_origin(char *text) {
    char *capture = strchr(text, 'x');
    return capture ? capture : text + strcspn(text, "=+#") - 2;
}

static bool set_origin(const WrittenMove *written, char *text, const char *origin) {
    char *start = text + (written->mover != ARB_PAWN);
    char *end = written->mover == ARB_PAWN && !strchr(text, 'x') ? start : after_origin(text);
    return splice(text, start, (size_t)(end - start), origin);
}

static bool is_plain_piece_move(const WrittenMove *written, char *text) {
    return moves_piece(written) && after_origin(text) == text + 1;
}

static const char *origin_of(const WrittenMove *written) {
    return square_name(arb_move_from(written->move));
}

static bool as_standard(const WrittenMove *written, char *text) {
    const char *marks = written->standard + strcspn(written->standard, "+#");
    return strcmp(marks_of(text), marks) != 0 &&
           splice(text, marks_of(text), strlen(marks_of(text)), marks);
}

static bool without_mark(const WrittenMove *written, char *text) {
    (void)written;
    return *marks_of(text) && splice(text, marks_of(text), strlen(marks_of(text)), "");
}

static bool mate_as_check(const WrittenMove *written, char *text) {
    (void)written;
    return splice(text, strchr(text, '#'), 1, "+");
}

static bool annotated(const WrittenMove *written, char *text) {
    static const char *const marks[] = {"?", "!!", "??", "!", "!?", "?!"};
    return splice(text, strchr(text, '\0'), 0, marks[arb_move_to(written->move) % COUNT_OF(marks)]);
}

static bool with_zeros(const WrittenMove *written, char *text) {
    while (splice(text, strchr(text, 'O'), 1, "0"))
        continue;
    return castles(written) && *written->own == 'O';
}

static bool without_equals(const WrittenMove *written, char *text) {
    (void)written;
    return splice(text, strchr(text, '='), 1, "");
}

static bool small_promotion(const WrittenMove *written, char *text) {
    char *letter = marks_of(text) - 1;
    *letter = (char)tolower(*letter);
    return arb_promotion_of(written->move) != ARB_NO_TYPE;
}

static bool marked_en_passant(const WrittenMove *written, char *text) {
    return arb_kind_of(written->move) == ARB_EN_PASSANT && !*marks_of(text) &&
           splice(text, marks_of(text), 0, "e.p.");
}

static bool piece_without_x(const WrittenMove *written, char *text) {
    return moves_piece(written) && splice(text, strchr(text, 'x'), 1, "");
}

static bool pawn_without_x(const WrittenMove *written, char *text) {
    return written->mover == ARB_PAWN && splice(text, strchr(text, 'x'), 1, "");
}

static bool with_file(const WrittenMove *written, char *text) {
    return is_plain_piece_move(written, text) &&
           set_origin(written, text, (char[]){origin_of(written)[0], '\0'});
}

static bool with_rank(const WrittenMove *written, char *text) {
    return is_plain_piece_move(written, text) && set_origin(written, text, origin_of(written) + 1);
}

static bool with_square(const WrittenMove *written, char *text) {
    return moves_piece(written) && after_origin(text) != text + 3 &&
           set_origin(written, text, origin_of(written));
}

static bool long_move(const WrittenMove *written, char *text) {
    char origin[4];
    snprintf(origin, sizeof origin, "%s%s", origin_of(written), strchr(text, 'x') ? "" : "-");
    return set_origin(written, text, origin);
}

/* A capture has no dash, and so is a needless square. */
static bool long_piece_move(const WrittenMove *written, char *text) {
    return moves_piece(written) && !strchr(text, 'x') && long_move(written, text);
}

static bool long_pawn_move(const WrittenMove *written, char *text) {
    return written->mover == ARB_PAWN && long_move(written, text);
}

/* Coordinates leave out every mark, and for a reader of SAN each of those is another spelling. */
static bool as_coordinates(const WrittenMove *written, char *text) {
    arb_uci_write(written->move, false, text);
    return !strpbrk(written->standard, "x=+#");
}

static bool piece_coordinates(const WrittenMove *written, char *text) {
    return moves_piece(written) && as_coordinates(written, text);
}

static bool pawn_coordinates(const WrittenMove *written, char *text) {
    return written->mover == ARB_PAWN && as_coordinates(written, text);
}

static bool king_takes_rook(const WrittenMove *written, char *text) {
    arb_uci_write(written->move, true, text);
    return castles(written) && !written->chess960;
}

static bool king_two_squares(const WrittenMove *written, char *text) {
    arb_uci_write(written->move, false, text);
    return castles(written) && !written->chess960;
}

static bool capital_promotion(const WrittenMove *written, char *text) {
    arb_uci_write(written->move, false, text);
    text[4] = (char)toupper(text[4]);
    return text[4] != '\0';
}

static const struct {
    SpellingInfo info;
    Speller *spell;
} spellings[SPELLING_COUNT] = {
#define SPELLING(name, id, notation, function, game, example, sample)                              \
    {{id, NOTATION_##notation, game, example, sample}, function},
#include "harness/cases/generate/spellings.def"
#undef SPELLING
};

const SpellingInfo *spelling_info(MoveSpelling spelling) {
    return &spellings[spelling].info;
}

WrittenMove written_move(const arb_state *state, bool chess960, arb_move move) {
    WrittenMove written = {.move = move,
                           .mover = arb_type_of(arb_piece_on(state, arb_move_from(move))),
                           .chess960 = chess960};
    arb_san_write(state, move, ARB_ENGLISH, written.standard);
    memcpy(written.own, written.standard, ARB_SAN_SIZE);
    return written;
}

bool move_spell(const WrittenMove *written, MoveSpelling spelling, char text[ARB_SAN_SIZE]) {
    memcpy(text, written->own, ARB_SAN_SIZE);
    return spellings[spelling].spell(written, text);
}

static char pick_letter(Random *random, const char *letters) {
    return letters[random_below(random, (int)strlen(letters))];
}

/* Castling as a king's move, or with a ring too few or too many. */
static void misspell_castling(const WrittenMove *written, Random *random, char *text) {
    char uci[ARB_UCI_SIZE];
    arb_uci_write(written->move, random_one_in(random, 2), uci);
    if (random_one_in(random, 3))
        snprintf(text, ARB_SAN_SIZE, "%s", random_one_in(random, 2) ? "O" : "O-O-O-O");
    else
        snprintf(text, ARB_SAN_SIZE, "K%s", uci + 2);
}

static void misspell_san(const WrittenMove *written, Random *random, char *text) {
    const bool is_pawn = written->mover == ARB_PAWN;
    char *target = strstr(text, square_name(arb_move_to(written->move)));
    const char origin[] = {pick_letter(random, is_pawn ? "abcdefgh" : "abcdefgh12345678"), '\0'};
    const char promotion[] = {'=', pick_letter(random, target[2] == '=' ? "KP" : "QN"), '\0'};
    const char piece[] = {pick_letter(random, "NBRQK"), '\0'};
    switch (random_below(random, is_pawn && target > text ? 10 : 8)) {
    case 0:
        splice(text, text, !is_pawn, piece);
        break;
    case 1:
    case 2:
        set_origin(written, text, origin);
        break;
    case 3:
        splice(text, target + 2, target[2] == '=' ? 2 : 0, promotion);
        break;
    case 4: /* off the board */
        target[1] = pick_letter(random, "09");
        break;
    case 5:
        target[0] = 'i';
        break;
    case 6: /* cut short */
        target[target[2] == '=' ? random_between(random, 2, 3) : 1] = '\0';
        break;
    default: /* only the target, which is a pawn's step */
        splice(text, text, (size_t)(target - text), "");
    }
}

/* These stay well formed, since adapters take coordinates apart themselves. */
static void misspell_coordinates(Random *random, char *text) {
    const int slip = random_below(random, 3);
    if (slip == 0) {
        memcpy(text + 2, text, 2);
    } else if (slip == 1) {
        text[0] = pick_letter(random, "abcdefgh");
        text[1] = pick_letter(random, "12345678");
    } else {
        text[4] = text[4] ? '\0' : pick_letter(random, "qn");
        text[5] = '\0';
    }
}

void move_misspell(const WrittenMove *written, Notation notation, Random *random,
                   char text[ARB_SAN_SIZE]) {
    memcpy(text, written->standard, ARB_SAN_SIZE);
    if (notation == NOTATION_COORDINATES)
        misspell_coordinates(random, arb_uci_write(written->move, written->chess960, text));
    else if (castles(written))
        misspell_castling(written, random, text);
    else
        misspell_san(written, random, text);
}
