#include "harness/subjects/search.h"

#include "harness/subjects/answer.h"
#include "harness/subjects/protocol.h"
#include "harness/support/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool subject_may_search(const Subject *subject) {
    return subject->spec.kind == SUBJECT_UCI || subject->spec.kind == SUBJECT_XBOARD;
}

void outcome_free(Outcome *outcome) {
    string_list_free(&outcome->lines);
    *outcome = (Outcome){0};
}

void step_take(Subject *subject, const Step *step, Patience patience, Outcome *outcome) {
    Answer *trouble = allocate(1, sizeof *trouble);
    outcome_free(outcome);
    if (step->is_search && !subject_can_start(subject, &step->game))
        trouble->reply = REPLY_UNSUPPORTED;
    else if (subject->spec.kind == SUBJECT_UCI)
        uci_take_step(subject, step, patience, outcome, trouble);
    else
        xboard_take_step(subject, step, patience, outcome, trouble);
    outcome->reply = trouble->reply;
    snprintf(outcome->failure, sizeof outcome->failure, "%s", trouble->failure);
    snprintf(outcome->words, sizeof outcome->words, "%.255s", trouble->text);
    free(trouble);
}

static const char *after_word(const char *text, const char *word) {
    for (size_t length; (length = next_word(&text)) > 0; text += length)
        if (length == strlen(word) && starts_with(text, word))
            return text + length;
    return NULL;
}

bool step_has(const Step *step, const char *word) {
    return after_word(step->text, word) != NULL;
}

long step_number(const Step *step, const char *word) {
    const char *number = after_word(step->text, word);
    return number ? strtol(number, NULL, 10) : -1;
}

long step_clock(const Step *step) {
    const bool is_white = (step->game.start.turn + step->game.length) % 2 == ARB_WHITE;
    return step_number(step, is_white ? "wtime" : "btime");
}

void step_add_position(const Subject *subject, const Step *step, Text *command) {
    const Case *game = &step->game;
    const char *gap = step->style == WRITTEN_WITH_TABS ? "\t " : " ";
    char fen[ARB_FEN_SIZE], move[ARB_UCI_SIZE];
    if (case_is_from_start(game) && step->style != WRITTEN_AS_FEN)
        text_printf(command, "position%sstartpos", gap);
    else
        text_printf(command, "position%sfen%s%s", gap, gap, spell_fen(subject, &game->start, fen));
    if (game->length > 0 || step->style == WRITTEN_WITH_MOVES)
        text_printf(command, "%smoves", gap);
    for (size_t ply = 0; ply < game->length; ply++)
        text_printf(command, "%s%s", gap,
                    spell_move(subject, game->start.chess960, game->moves[ply], move));
}
