/* Learning how long a subject's keys are, and what else besides the position goes into them. */
#include "harness/questions/key.h"

#include "harness/cases/generate/playout.h"

#include <math.h>
#include <string.h>

enum { SAMPLE_PLIES = 16 };

static Habit habit_if(bool holds) {
    return holds ? HABIT_YES : HABIT_NO;
}

/* A key that never changes is no short key but a wrong one, so it counts as long. */
static void learn_length(Conversation *conversation, KeyHabits *habits) {
    Case game = {.start = arb_start_position()};
    Key first = {0}, key;
    size_t longest = 0;
    bool is_decimal = true, is_hex = true, changes = false;
    Random random = {1};
    for (int ply = 0; ply < SAMPLE_PLIES; ply++) {
        play_on(&game, &random, &(Taste){0}, 1);
        const arb_position end = case_end(&game);
        if (!(try_position(conversation, &end) || try_case(conversation, &game)) ||
            !take_key(conversation, &key))
            break;
        const char *digits = key.text + (*key.text == '-') + 2 * starts_with(key.text, "0x");
        const size_t length = strlen(digits + strspn(digits, "0"));
        is_decimal &= !digits[strspn(digits, "0123456789")];
        is_hex &= !digits[strspn(digits, "0123456789abcdefABCDEF")];
        longest = length > longest ? length : longest;
        first = ply ? first : key;
        changes |= strcmp(key.text, first.text) != 0;
    }
    case_free(&game);
    habits->base = is_decimal ? 10 : is_hex ? 16 : 0;
    const double bits = habits->base && changes ? log2(habits->base) * (double)longest : 64;
    habits->bits = (int)fmin(bits, 64);
    if (bits > 67) /* beyond 20 decimal digits, it is no 64-bit number */
        habits->base = 0;
}

static void learn_clock(Conversation *conversation, KeyHabits *habits) {
    arb_position position;
    Key early, late;
    arb_fen_read("4k3/8/8/8/8/8/8/R3K3 w - - 0 80", ARB_STANDARD, &position, NULL, NULL);
    const bool has_early = load_key(conversation, &position, &early);
    position.halfmove_clock = 99;
    if (has_early && load_key(conversation, &position, &late))
        habits->mixes_clock = habit_if(strcmp(early.text, late.text) != 0);
}

static void learn_idle_square(Conversation *conversation, const char *fen, KeyHabits *habits) {
    arb_move double_step = arb_move_of(arb_square_at(4, 1), arb_square_at(4, 3), ARB_NORMAL);
    Case played = {.moves = &double_step, .length = 1};
    arb_fen_read(fen, ARB_STANDARD, &played.start, NULL, NULL);
    arb_position end = case_end(&played);
    const IdleSquare idle = idle_square_of(&end);
    Key key, loaded;
    if (!try_case(conversation, &played) || !take_key(conversation, &key))
        return;
    if (load_key(conversation, &end, &loaded))
        habits->like_fen_with[idle] = habit_if(strcmp(key.text, loaded.text) == 0);
    end.en_passant = ARB_NO_SQUARE;
    if (load_key(conversation, &end, &loaded))
        habits->like_fen_without[idle] = habit_if(strcmp(key.text, loaded.text) == 0);
}

IdleSquare idle_square_of(const arb_position *position) {
    return arb_en_passant_shown(position, ARB_EP_ADJACENT) == ARB_NO_SQUARE ? IDLE_NO_PAWN
                                                                            : IDLE_PAWN_PINNED;
}

void learn_key_habits(Conversation *conversation, Conventions *conventions) {
    learn_length(conversation, &conventions->key);
    learn_clock(conversation, &conventions->key);
    learn_idle_square(conversation, "3k4/8/8/8/8/8/4P3/4K3 w - - 0 9", &conventions->key);
    learn_idle_square(conversation, "3k4/8/8/8/3p4/8/4P3/3RK3 w - - 0 9", &conventions->key);
}
