#include "engine/core/fail.h"

#include <arbiter/epd.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Spreadsheets put quotes and delimiters around operations, and double the quotes inside them. */
#define BETWEEN " \t\r\n;,|\""

const char *arb_epd_skip_string(const char *text) {
    if (*text != '"' || (text[-1] != ' ' && text[-1] != '\t'))
        return text;
    const char *at = text + strspn(text, "\"");
    if (strchr(";,|\t", *at))
        return text; /* an empty string, or the end of a quoted cell */
    for (; *at != '"'; at += at[0] == '\\' && at[1] ? 2 : 1)
        if (!*at)
            return text; /* left open, it must not hide the operations after it */
    return at + strspn(at, "\"");
}

bool arb_epd_next(const char **operations, arb_epd_operation *operation) {
    operation->opcode = *operations + strspn(*operations, BETWEEN);
    operation->opcode_length = strcspn(operation->opcode, BETWEEN);
    const char *at = operation->opcode + operation->opcode_length;
    operation->operands = at += strspn(at, " \t");
    while (*at && *at != ';') {
        const char *after_string = arb_epd_skip_string(at);
        at = after_string > at ? after_string : at + 1;
    }
    *operations = at;
    while (at > operation->operands && strchr(" \t\r\n,|", at[-1]))
        at--;
    operation->operands_length = (size_t)(at - operation->operands);
    return operation->opcode_length > 0;
}

bool arb_epd_is(const arb_epd_operation *operation, const char *opcode) {
    return strlen(opcode) == operation->opcode_length &&
           strncasecmp(operation->opcode, opcode, operation->opcode_length) == 0;
}

static bool read_counter(const arb_epd_operation *operation, uint32_t *counter, arb_error *error) {
    const size_t digits = strspn(operation->operands, "0123456789");
    const unsigned long long value = strtoull(operation->operands, NULL, 10);
    if (digits == 0 || !strchr(BETWEEN, operation->operands[digits]) || value > ARB_MAX_COUNTER)
        return ARB_FAIL(error, ARB_ERROR_COUNTER, "%.4s must be a number from 0 to %d, not '%.*s'",
                        operation->opcode, ARB_MAX_COUNTER, (int)operation->operands_length,
                        operation->operands);
    *counter = (uint32_t)value;
    return true;
}

bool arb_epd_read_counters(const char *operations, arb_position *position, arb_error *error) {
    arb_epd_operation operation;
    for (const char *rest = operations; arb_epd_next(&rest, &operation);) {
        if (arb_epd_is(&operation, "hmvc") &&
            !read_counter(&operation, &position->halfmove_clock, error))
            return false;
        if (arb_epd_is(&operation, "fmvn") &&
            !read_counter(&operation, &position->fullmove_number, error))
            return false;
    }
    position->fullmove_number += position->fullmove_number == 0;
    return true;
}

bool arb_epd_read(const char *text, arb_variant variant, arb_position *position,
                  const char **operations, arb_error *error) {
    return arb_fen_read(text, variant, position, operations, error) &&
           arb_epd_read_counters(*operations, position, error);
}

char *arb_epd_write(const arb_position *position, char text[ARB_EPD_SIZE]) {
    return arb_epd_write_as(position, ARB_EP_LEGAL, text);
}

char *arb_epd_write_as(const arb_position *position, arb_ep_style ep, char text[ARB_EPD_SIZE]) {
    arb_fen_write_as(position, ep, ARB_RIGHTS_FILES, text);
    size_t length = 0;
    for (int field = 0; field < 4; field++)
        length += 1 + strcspn(text + length + 1, " ");
    text[length] = '\0';
    if (position->halfmove_clock != 0 || position->fullmove_number != 1)
        snprintf(text + length, ARB_EPD_SIZE - length, " fmvn %" PRIu32 "; hmvc %" PRIu32 ";",
                 position->fullmove_number, position->halfmove_clock);
    return text;
}
