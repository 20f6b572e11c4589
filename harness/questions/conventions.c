#include "harness/questions/conventions.h"

#include <stdio.h>
#include <string.h>

static void strip(char *text, const char *unwanted) {
    char *kept = text;
    for (; *text; text++)
        if (!strchr(unwanted, *text))
            *kept++ = *text;
    *kept = '\0';
}

static void replace(char *text, char old, char new) {
    for (; *text; text++)
        if (*text == old)
            *text = new;
}

void conventions_spell_san(const Conventions *conventions, char san[ARB_SAN_SIZE]) {
    if (conventions->san_marks_mate == HABIT_NO)
        replace(san, '#', '+');
    if (conventions->san_marks_check == HABIT_NO)
        strip(san, "+");
    if (conventions->san_writes_equals == HABIT_NO)
        strip(san, "=");
    if (conventions->san_writes_zeros == HABIT_YES)
        replace(san, 'O', '0');
}

/* Takes out what Appendix C leaves to the writer, and what is not known about this one. */
static void normalise(const Conventions *conventions, char *san) {
    char *mark = strstr(san, "e.p.");
    if (mark)
        memmove(mark, mark + 4, strlen(mark + 4) + 1);
    if ((mark = strstr(san, "++")))
        memcpy(mark, "#", 2);
    if (conventions->san_marks_mate == HABIT_UNKNOWN)
        replace(san, '#', '+');
    if (conventions->san_marks_check == HABIT_UNKNOWN)
        strip(san, "+");
    if (conventions->san_writes_equals == HABIT_UNKNOWN)
        strip(san, "=");
    if (conventions->san_writes_zeros == HABIT_UNKNOWN)
        replace(san, '0', 'O');
}

bool conventions_match_san(const Conventions *conventions, const char *san, const char *written) {
    char ours[ARB_SAN_SIZE], theirs[MOVE_TEXT_SIZE];
    snprintf(ours, sizeof ours, "%s", san);
    snprintf(theirs, sizeof theirs, "%s", written);
    conventions_spell_san(conventions, ours);
    normalise(conventions, ours);
    normalise(conventions, theirs);
    return strcmp(ours, theirs) == 0;
}

void conventions_describe(const Conventions *conventions, const Subject *subject,
                          StringList *lines) {
    static const char *const castling[] = {"castling as e1g1", "castling as e1h1",
                                           "castling as O-O"};
    static const char *const en_passant[] = {"en passant field only when the capture is legal",
                                             "en passant field when a pawn stands by",
                                             "en passant field after every double step"};
    const struct {
        bool holds;
        const char *text;
    } habits[] = {
        {conventions->castling_known, castling[subject->spelling.castling]},
        {conventions->en_passant_known, en_passant[conventions->en_passant]},
        {subject->chess960, subject->spelling.rights960 == ARB_RIGHTS_FILES
                                ? "Chess960 rights as file letters"
                                : "Chess960 rights as X-FEN"},
        {conventions->san_marks_check == HABIT_NO, "SAN without +"},
        {conventions->san_marks_mate == HABIT_NO, "SAN without #"},
        {conventions->san_writes_equals == HABIT_NO, "SAN without ="},
        {conventions->san_writes_zeros == HABIT_YES, "SAN castling as 0-0"},
        {conventions->draws_by_threefold == HABIT_YES, "calls threefold repetition a draw"},
        {conventions->draws_by_fifty_moves == HABIT_YES, "calls fifty moves a draw"},
        {conventions->lacks_history, "keeps no history"},
        {conventions->stops_when_drawn == HABIT_YES, "lists no moves once a draw is automatic"},
        {conventions->stops_when_drawn == HABIT_NO, "lists moves after an automatic draw"},
        {conventions->key.like_fen_without[IDLE_NO_PAWN] == HABIT_NO,
         "keys with en passant after every double step"},
        {conventions->key.like_fen_without[IDLE_NO_PAWN] == HABIT_YES &&
             conventions->key.like_fen_without[IDLE_PAWN_PINNED] == HABIT_NO,
         "keys with en passant when a pawn stands by"},
        {conventions->key.like_fen_without[IDLE_PAWN_PINNED] == HABIT_YES,
         "keys with en passant only when the capture is legal"},
        {conventions->key.mixes_clock == HABIT_YES, "keys that mix in the halfmove clock"},
        {conventions->key.bits > 0 && conventions->key.bits < LEAST_KEY_BITS,
         "keys too short to look for collisions"},
        {conventions->copy.keeps_clock == HABIT_NO, "copies without the halfmove clock"},
        {conventions->copy.keeps_move_number == HABIT_NO, "copies without the move number"},
        {conventions->copy.keeps_history == HABIT_NO, "copies that forget repetitions"},
        {conventions->copy.undoes == HABIT_NO, "copies that cannot undo"},
        {conventions->search.finds_mates, "finds mates in one"},
        {conventions->search.searchmoves != 0, "honours searchmoves"},
    };
    for (size_t i = 0; i < sizeof habits / sizeof *habits; i++)
        if (habits[i].holds)
            string_list_add(lines, habits[i].text);
    input_habits_describe(&conventions->inputs, lines);
}
