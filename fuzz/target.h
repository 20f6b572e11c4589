/* The fuzz targets, and what they share. A process runs one at a time, on one thread. A target
 * returns if all was well; otherwise it reports the cause as a sanitizer would, and aborts. */
#ifndef FUZZ_TARGET_H
#define FUZZ_TARGET_H

#include "harness/campaign/targets.h"

#include <arbiter/plugin.h>

typedef struct {
    const arb_plugin *plugin; /* the subject; NULL for our bitboard's paths */
    Target target;    /* matters only to a plugin, whose readers are fuzzed without the judge */
    bool keeps_going; /* past a disagreement, and saves nothing */
    bool every_path;  /* and not only the one that the input names */
    const char *work; /* a campaign's folder for this fuzzer, or NULL */
    void (*count_cell)(uint16_t cell); /* tells the fuzzer of a cell of rule coverage, or NULL */
} FuzzSetup;

/* Comes before any input. What it sets up lasts until fuzz_close. */
void fuzz_open(const FuzzSetup *setup);
void fuzz_close(void);

void fuzz_run(Target target, const uint8_t *bytes, size_t size);

/* `cause` is a short stable name: findings are grouped by it. */
__attribute__((format(printf, 2, 3))) _Noreturn void fuzz_fail(const char *cause,
                                                               const char *format, ...);

/* The plugin that was linked into this program, or NULL. */
const arb_plugin *fuzz_linked_plugin(void);

/* For the targets: */

/* Puts the case to the judge, counting as deep as `depth` if that is cheap. */
void fuzz_judge(const Case *test_case, unsigned depth, uint8_t path);

/* Writes the position as FEN in every style, and checks that it reads back. */
void fuzz_round_trip_fen(const arb_position *position);

/* The same for a legal move, in every notation and language. */
void fuzz_round_trip_move(const arb_state *state, arb_move move);

/* Checks all that a file reader makes of the bytes. */
void fuzz_read_file(const uint8_t *bytes, size_t size);

/* Whether the plugin has the reader for a target that takes text, and that reader on one input. */
bool fuzz_plugin_reads(const arb_plugin *plugin, Target target);
void fuzz_plugin_reader(const arb_plugin *plugin, void *game, Target target, const uint8_t *bytes,
                        size_t size);

/* With a NUL at the end and no room after it. The caller frees it. */
char *fuzz_string(const uint8_t *bytes, size_t size);

void fuzz_positions(const uint8_t *bytes, size_t size);
void fuzz_moves(const uint8_t *bytes, size_t size);
void fuzz_fen(const uint8_t *bytes, size_t size);
void fuzz_san(const uint8_t *bytes, size_t size);
void fuzz_pgn(const uint8_t *bytes, size_t size);
void fuzz_replies(const uint8_t *bytes, size_t size);

#endif
