/* Looking on purpose for two positions with one key. */
#include "harness/questions/key.h"

#include "harness/cases/edits.h"
#include "harness/cases/generate/neighbours.h"
#include "harness/rules/board.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* With fewer bits, a run would meet a chance collision among pairs of changes. */
enum { LEAST_BITS_FOR_PAIRS = 56 };
enum { TRIES = 8, MOST_SUSPECTS = 16, NO_CHANGE = CHANGE_COUNT };

bool can_look_for_collisions(const Criteria *criteria) {
    return criteria->subject->loads_fen && criteria->conventions->key.bits >= LEAST_KEY_BITS;
}

bool read_other_position(const Question *question, arb_position *other) {
    const arb_position end = case_end(&question->test_case);
    return arb_fen_read(question->text, end.chess960 ? ARB_CHESS960 : ARB_STANDARD, other, NULL,
                        NULL) &&
           arb_is_ordinary(other, NULL) && positions_differ(&end, other);
}

static void set_pair(Question *question, const arb_position *one, const arb_position *other) {
    case_reset(&question->test_case, one);
    case_fen(&(Case){.start = *other}, question->text);
}

bool choose_other_position(Question *question, Random *random) {
    const arb_position end = case_end(&question->test_case);
    for (int try = 0; try < TRIES; try++) {
        arb_position other = end;
        const int changes = try < TRIES / 2 ? FIRST_BOARD_CHANGE : CHANGE_COUNT;
        if (try == 0 && !has_idle_en_passant(&end))
            other.en_passant = ARB_NO_SQUARE;
        else
            apply_change(&other, (Change)random_below(random, changes));
        if (is_playable(&other) && positions_differ(&end, &other)) {
            set_pair(question, &end, &other);
            return true;
        }
    }
    return false;
}

/* Whether it loads both rightly, and gives them one key. */
static bool collide(Conversation *conversation, const arb_position *one, const arb_position *other,
                    Key *key) {
    Key second;
    if (!load_key(conversation, one, key) || !load_key(conversation, other, &second)) {
        shows_nothing(conversation);
        return false;
    }
    return strcmp(key->text, second.text) == 0 && holds(conversation, other) &&
           try_position(conversation, one) && holds(conversation, one);
}

void compare_with_other(Conversation *conversation) {
    const Comparison *comparison = &conversation->comparison;
    arb_position other;
    Key key;
    if (!read_other_position(comparison->question, &other))
        shows_nothing(conversation);
    else if (collide(conversation, &comparison->position, &other, &key))
        differs(conversation, "collision", "two different keys", key.text);
}

/* What one or two changes do to the key of the position surveyed. */
typedef struct {
    uint64_t effect;
    Change changes[2];
} Neighbour;

typedef struct {
    Neighbour *items;
    size_t count, capacity;
} Neighbours;

static void add_neighbour(Neighbours *list, Neighbour neighbour) {
    list->items = grow(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count++] = neighbour;
}

static arb_position position_of(const arb_position *base, Neighbour neighbour) {
    arb_position position = *base;
    for (int i = 0; i < 2; i++)
        if (neighbour.changes[i] != NO_CHANGE)
            apply_change(&position, neighbour.changes[i]);
    return position;
}

static uint64_t number_of(const Key *key, int base) {
    return base ? strtoull(key->text, NULL, base) : hash_bytes(key->text, strlen(key->text));
}

static void ask_neighbours(Conversation *conversation, Neighbours *list) {
    const arb_position *base = &conversation->comparison.position;
    const int digits = conversation->comparison.criteria->conventions->key.base;
    Key own, key;
    if (!load_key(conversation, base, &own))
        return;
    for (Change change = 0; change <= NO_CHANGE && is_going_well(conversation); change++) {
        Neighbour neighbour = {0, {change, NO_CHANGE}};
        const arb_position position = position_of(base, neighbour);
        if (!is_playable(&position) ||
            (change != NO_CHANGE && !positions_differ(base, &position)) ||
            !load_key(conversation, &position, &key))
            continue;
        neighbour.effect = number_of(&own, digits) ^ number_of(&key, digits);
        add_neighbour(list, neighbour);
    }
}

/* A Zobrist key is the XOR of its parts, so the effect of two changes need not be asked. Only so
 * does it show that a king's numbers are also another piece's, since a king cannot be added. */
static void add_pairs(Neighbours *list) {
    const size_t singles = list->count - 1; /* the last is the position itself */
    for (size_t i = 0; i < singles; i++) {
        for (size_t j = i + 1; j < singles; j++) {
            const Neighbour one = list->items[i], other = list->items[j];
            if (changes_are_independent(*one.changes, *other.changes))
                add_neighbour(
                    list, (Neighbour){one.effect ^ other.effect, {*one.changes, *other.changes}});
        }
    }
}

static int by_effect(const void *left, const void *right) {
    const Neighbour *one = left, *other = right;
    return one->effect != other->effect ? (one->effect > other->effect ? 1 : -1)
                                        : memcmp(one->changes, other->changes, sizeof one->changes);
}

static bool report_collision(Conversation *conversation, Neighbours *list) {
    const arb_position *base = &conversation->comparison.position;
    qsort(list->items, list->count, sizeof *list->items, by_effect);
    for (size_t i = 1, suspects = 0; i < list->count && suspects < MOST_SUSPECTS; i++) {
        if (list->items[i].effect != list->items[i - 1].effect)
            continue;
        const Case one = {.start = position_of(base, list->items[i - 1])};
        const Case other = {.start = position_of(base, list->items[i])};
        if (!is_playable(&one.start) || !is_playable(&other.start) ||
            !positions_differ(&one.start, &other.start))
            continue;
        suspects++;
        char fens[2][ARB_FEN_SIZE];
        if (collide(conversation, &one.start, &other.start, &(Key){0})) {
            differs(conversation, SURVEY, case_fen(&one, fens[0]), case_fen(&other, fens[1]));
            return true;
        }
    }
    return false;
}

void survey_neighbours(Conversation *conversation) {
    const KeyHabits *habits = &conversation->comparison.criteria->conventions->key;
    Neighbours singles = {0}, all = {0};
    ask_neighbours(conversation, &singles);
    for (size_t i = 0; i < singles.count; i++)
        add_neighbour(&all, singles.items[i]);
    if (singles.count < 2) {
        shows_nothing(conversation);
    } else if (!report_collision(conversation, &singles) && habits->base &&
               habits->bits >= LEAST_BITS_FOR_PAIRS) {
        add_pairs(&all);
        report_collision(conversation, &all);
    }
    free(singles.items);
    free(all.items);
}

bool narrow_survey(Question *question, const Mismatch *mismatch) {
    const arb_variant variant = question->test_case.start.chess960 ? ARB_CHESS960 : ARB_STANDARD;
    arb_position one, other;
    if (mismatch->kind != MISMATCH_DIFFERS || strcmp(mismatch->focus, SURVEY) != 0 ||
        !arb_fen_read(mismatch->expected, variant, &one, NULL, NULL) ||
        !arb_fen_read(mismatch->actual, variant, &other, NULL, NULL))
        return false;
    set_pair(question, &one, &other);
    return true;
}

/* Takes the same piece off both boards. */
bool simplify_pair(Question *question, unsigned nth) {
    arb_position one = case_end(&question->test_case), other;
    if (!read_other_position(question, &other))
        return false;
    for (arb_square square = 0; square < 64; square++) {
        if (!one.board[square] || one.board[square] != other.board[square])
            continue;
        arb_position barer = one, other_barer = other;
        remove_piece(&barer, square);
        remove_piece(&other_barer, square);
        if (is_playable(&barer) && is_playable(&other_barer) && nth-- == 0) {
            set_pair(question, &barer, &other_barer);
            return true;
        }
    }
    return false;
}

/* In the order of Difference, and then the pieces. */
static int difference_in(const Question *question) {
    const arb_position one = case_end(&question->test_case);
    arb_position other;
    if (!read_other_position(question, &other) ||
        memcmp(one.board, other.board, sizeof one.board) != 0)
        return DIFFERENCES;
    return one.turn != other.turn                                           ? DIFFERS_IN_TURN
           : memcmp(one.castling, other.castling, sizeof one.castling) != 0 ? DIFFERS_IN_RIGHTS
                                                                            : DIFFERS_IN_EN_PASSANT;
}

void word_collision(const Question *question, Wording *wording) {
    static const char *const differences[][3] = {
        [DIFFERS_IN_TURN] = {"turn", "the side to move", ""},
        [DIFFERS_IN_RIGHTS] = {"rights", "castling rights", ""},
        [DIFFERS_IN_EN_PASSANT] = {"en-passant", "a possible en passant capture", ""},
        [DIFFERENCES] = {"pieces", "their pieces",
                         "; look at how its table of random numbers is indexed"}};
    const char *const *difference = differences[difference_in(question)];
    SAY(wording->id, "collision.%s", difference[0]);
    SAY(wording->summary, "gives one key to positions that differ in %s", difference[1]);
    SAY(wording->detail, "%s has the same key%s", question->text, difference[2]);
}

void cover_pair(const Question *question, CellList *cells) {
    const arb_position end = case_end(&question->test_case);
    if (strcmp(question->text, SURVEY) == 0)
        mark(cells, AT_KEY_SURVEY, arb_turn(&end), count_pieces(&end) > 2, 0);
    else
        mark(cells, AT_KEY_PAIR, arb_turn(&end), difference_in(question), 0);
}
