/* A dialogue: the steps that one fresh process is given. It owns its steps and their games.
 * As text it is UCI commands with "; " between them, and "wait" for a short pause; users
 * know that text as a conversation. */
#ifndef HARNESS_REFEREE_DIALOGUE_H
#define HARNESS_REFEREE_DIALOGUE_H

#include "harness/subjects/search.h"

/* {0} is empty. */
typedef struct {
    Step *steps;
    size_t count, capacity;
} Dialogue;

/* Adds a copy, and returns it. */
Step *dialogue_add(Dialogue *dialogue, const Step *step);
void dialogue_remove(Dialogue *dialogue, size_t first, size_t count);
void dialogue_copy(Dialogue *copy, const Dialogue *dialogue);
void dialogue_free(Dialogue *dialogue);

static inline Step *dialogue_last(const Dialogue *dialogue) {
    return &dialogue->steps[dialogue->count - 1];
}

/* The last search before step `index`, or NULL. */
const Step *dialogue_search_before(const Dialogue *dialogue, size_t index);

/* Whether a search in it runs for a pause, and so ends somewhere else each time. */
bool dialogue_waits(const Dialogue *dialogue);

/* Adds the steps of `text`. On failure, `problem` names the command and the cause. */
bool dialogue_read(const char *text, Dialogue *dialogue, Text *problem);

/* Moves are spelt as `subject` takes them. The caller frees the result. */
char *dialogue_write(const Dialogue *dialogue, const Subject *subject);

/* A step that is no search. */
__attribute__((format(printf, 1, 2))) Step command_step(const char *format, ...);

/* A search that borrows `game`. */
Step search_step(const Case *game, const char *limits);

void step_set_limits(Step *step, const char *limits);

/* The same search for the other side: the board is turned over and the clocks change places. */
void step_swap_colors(Step *step);

#endif
