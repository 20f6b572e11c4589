/* Screening a sweep in the plugin's own process, with the reference beside it, so that no position
 * crosses a pipe. The screen only vouches for answers. At the first one that it cannot vouch for,
 * it stops, and the run asks about that step in the ordinary way. */
#ifndef HARNESS_CHECK_SCREEN_H
#define HARNESS_CHECK_SCREEN_H

#include "harness/cases/generate/sweep.h"
#include "harness/questions/conventions.h"

#include <arbiter/plugin.h>

#include <stdio.h>

/* The hidden command that serves a screen. */
#define SCREEN_COMMAND "screen-plugin"

/* Both ends are one program, so these two cross the pipe as they are: as hex, a line each. */
typedef struct {
    char sweep[SWEEP_NAME_SIZE];
    uint64_t shard, shards;
    bool chess960;
    Conventions conventions;
    Spelling spelling;
    uint64_t step, end; /* the steps from `step` up to `end` */
} ScreenRequest;

typedef struct {
    uint64_t step;     /* all before it agreed */
    bool is_suspect;   /* of that step; else the screen is only reporting that it is alive */
    uint64_t previous; /* the last step that had positions, or UINT64_MAX */
    uint64_t positions;
    unsigned statuses; /* bits by Status: those that were compared */
} ScreenReply;

/* What is asked at every position, if the subject answers it. Bits by Topic. */
enum { SCREENED_TOPICS = 1 << ASK_MOVES | 1 << ASK_POSITION | 1 << ASK_STATUS | 1 << ASK_SAN };

/* The longest that a screen works without a reply, but for its last step. */
#define SCREEN_SECONDS 0.1

/* Adds the line for a request or a reply. */
void screen_encode(const void *message, size_t size, Text *line);

/* False unless the line holds a message of that size. */
bool screen_decode(const char *line, void *message, size_t size);

/* Replies to each line of `input` until it ends. All requests must be about one sweep. */
void screen_serve(const arb_plugin *plugin, FILE *input, FILE *output);

#endif
