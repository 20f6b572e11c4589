/* EPD: four fields of a FEN, then operations such as `bm Nf3; id "WAC.001";`. */
#ifndef ARBITER_EPD_H
#define ARBITER_EPD_H

#include "fen.h"

ARB_BEGIN_API

enum { ARB_EPD_SIZE = ARB_FEN_SIZE + 16 };

/* Both parts point into the text that was read, and have no terminator of their own. */
typedef struct {
    const char *opcode;
    size_t opcode_length;
    const char *operands; /* as written, quotes included, without the semicolon */
    size_t operands_length;
} arb_epd_operation;

/* Reads and validates the position, with its counters from the FEN's own fields or from `hmvc` and
 * `fmvn`. `*operations` points at what follows it. */
bool arb_epd_read(const char *text, arb_variant variant, arb_position *position,
                  const char **operations, arb_error *error);

/* Its second step alone: sets the counters from `hmvc` and `fmvn`. */
bool arb_epd_read_counters(const char *operations, arb_position *position, arb_error *error);

/* Takes the next operation and advances `*operations`; false when none is left. */
bool arb_epd_next(const char **operations, arb_epd_operation *operation);

/* Letter case is ignored. */
bool arb_epd_is(const arb_epd_operation *operation, const char *opcode);

/* Past the quoted string that opens at `text`, which must follow an opcode; else `text` itself. */
const char *arb_epd_skip_string(const char *text);

/* The four fields, then `hmvc` and `fmvn` unless they are 0 and 1; further operations may be
 * appended, each after a space. Chess960 rights are file letters. Returns `text`. */
char *arb_epd_write(const arb_position *position, char text[ARB_EPD_SIZE]);
char *arb_epd_write_as(const arb_position *position, arb_ep_style ep, char text[ARB_EPD_SIZE]);

ARB_END_API

#endif
