#include "engine/core/fail.h"
#include "engine/notation/buffer.h"
#include "engine/notation/encoding.h"

#include <arbiter/input.h>

#include <string.h>

enum { CHUNK_SIZE = 1 << 16, LEAST_SAMPLE = 8, MOST_SKIPPED = 256 * ARB_MAX_LINE };

typedef struct {
    size_t offset; /* in `text` */
    uint64_t line_number;
    bool after_cr; /* a line feed at `offset` ends no further line */
} Place;

struct arb_input {
    arb_read_function *read;
    void *context;
    const char *memory;
    size_t memory_size;

    size_t line_limit;
    arb_encoding encoding;
    char chunk[CHUNK_SIZE];
    size_t chunk_length;
    bool exhausted;
    arb_error failure; /* reported once all before it has been */

    arb_buffer text; /* in a narrow encoding, with a NUL after it */
    Place place, mark;
    bool marked;
    bool in_long_line;
    arb_buffer line;
};

arb_input *arb_input_new(arb_read_function *read, void *context) {
    arb_input *input = calloc(1, sizeof *input);
    if (input) {
        input->read = read;
        input->context = context;
        input->line_limit = ARB_MAX_LINE;
    }
    return input;
}

static ptrdiff_t read_memory(void *context, char *buffer, size_t size, arb_error *error) {
    (void)error;
    arb_input *input = context;
    size = size < input->memory_size ? size : input->memory_size;
    if (size > 0) {
        memcpy(buffer, input->memory, size);
        input->memory += size;
        input->memory_size -= size;
    }
    return (ptrdiff_t)size;
}

arb_input *arb_input_from_memory(const char *bytes, size_t size) {
    arb_input *input = arb_input_new(read_memory, NULL);
    if (input) {
        input->context = input;
        input->memory = bytes;
        input->memory_size = size;
    }
    return input;
}

void arb_input_free(arb_input *input) {
    if (input) {
        arb_encoding_close(&input->encoding);
        free(input->text.data);
        free(input->line.data);
    }
    free(input);
}

void arb_input_set_line_limit(arb_input *input, size_t bytes) {
    input->line_limit = bytes;
}

static bool reserve(arb_input *input, arb_buffer *buffer, size_t more) {
    return arb_buffer_reserve(buffer, more) ||
           ARB_FAIL(&input->failure, ARB_ERROR_MEMORY, "no memory for a line");
}

static bool read_chunk(arb_input *input) {
    do {
        const ptrdiff_t count = input->read(input->context, input->chunk + input->chunk_length,
                                            CHUNK_SIZE - input->chunk_length, &input->failure);
        if (count < 0)
            return false;
        input->exhausted = count == 0;
        input->chunk_length += (size_t)count;
    } while (!input->encoding.width && !input->exhausted && input->chunk_length < LEAST_SAMPLE);
    return input->encoding.width || arb_encoding_detect(&input->encoding, input->chunk,
                                                        input->chunk_length, &input->failure);
}

static void drop_used_text(arb_input *input) {
    const size_t used = input->marked ? input->mark.offset : input->place.offset;
    if (used == 0)
        return;
    input->text.length -= used;
    memmove(input->text.data, input->text.data + used, input->text.length + 1);
    input->place.offset -= used;
    input->mark.offset = 0;
}

/* False once nothing more will come. */
static bool fill(arb_input *input) {
    if (input->exhausted || input->failure.code)
        return false;
    drop_used_text(input);
    if (!read_chunk(input) || !reserve(input, &input->text, 2 * input->chunk_length + 1))
        return false;
    char *const out = input->text.data + input->text.length;
    size_t used = input->chunk_length;
    if (input->encoding.width == 1) {
        memcpy(out, input->chunk, used);
        input->text.length += used;
    } else {
        input->text.length +=
            arb_encoding_narrow(&input->encoding, input->chunk, &used, input->exhausted, out);
    }
    input->text.data[input->text.length] = '\0';
    input->chunk_length -= used;
    memmove(input->chunk, input->chunk + used, input->chunk_length);
    return true;
}

static size_t unread(const arb_input *input) {
    return input->text.length - input->place.offset;
}

/* Reads until the line at `place` is whole or too long. True if a line end follows its `length`. */
static bool measure_line(arb_input *input, size_t *length) {
    *length = 0;
    do {
        if (unread(input) == 0)
            continue;
        if (input->place.after_cr)
            input->place.offset += input->text.data[input->place.offset] == '\n';
        input->place.after_cr = false;
        const char *const start = input->text.data + input->place.offset;
        const char *const end = start + unread(input);
        const char *at = start + *length;
        while ((at += strcspn(at, "\r\n")) < end && !*at)
            at++;
        *length = (size_t)(at - start);
        if (at < end)
            return true;
    } while (*length <= input->line_limit && fill(input));
    return false;
}

static void pass_line(arb_input *input, size_t length, bool has_end) {
    input->place.offset += length + has_end;
    input->place.after_cr = has_end && input->text.data[input->place.offset - 1] == '\r';
}

static void skip_long_line(arb_input *input) {
    for (size_t skipped = 0, length; input->in_long_line; skipped += length) {
        const bool has_end = measure_line(input, &length);
        pass_line(input, length, has_end);
        input->in_long_line = !has_end && length > 0;
        if (skipped > MOST_SKIPPED)
            arb_set_error(&input->failure, ARB_ERROR_LIMIT,
                          "no line end in %d MB; the rest is not read", MOST_SKIPPED >> 20);
    }
}

static arb_input_result finish(arb_input *input, arb_error *error) {
    if (!input->failure.code || input->marked)
        return ARB_INPUT_END;
    arb_set_error(error, input->failure.code, "%s", input->failure.message);
    input->failure.code = ARB_OK;
    input->exhausted = true;
    input->place.offset = input->text.length;
    return ARB_INPUT_FAILED;
}

arb_input_result arb_input_next(arb_input *input, const char **line, arb_error *error) {
    skip_long_line(input);
    size_t length;
    const bool has_end = measure_line(input, &length);
    if (input->marked && input->place.offset + length - input->mark.offset > ARB_MAX_LINE)
        return ARB_INPUT_END;
    if (length > input->line_limit) {
        input->place.line_number++;
        input->in_long_line = true;
        arb_set_error(error, ARB_ERROR_LIMIT, "the line is too long: the limit is %zu bytes",
                      input->line_limit);
        return ARB_INPUT_LONG_LINE;
    }
    /* A line that a failure cut short could pass for a whole one. */
    if ((!has_end && (length == 0 || input->failure.code)) ||
        !reserve(input, &input->line, 3 * length + 1))
        return finish(input, error);
    arb_encoding_clean(&input->encoding, input->text.data + input->place.offset, length,
                       input->line.data);
    pass_line(input, length, has_end);
    input->place.line_number++;
    *line = input->line.data;
    return ARB_INPUT_LINE;
}

uint64_t arb_input_line_number(const arb_input *input) {
    return input->place.line_number;
}

void arb_input_mark(arb_input *input) {
    skip_long_line(input);
    input->mark = input->place;
    input->marked = true;
}

void arb_input_rewind(arb_input *input) {
    input->place = input->mark;
    input->marked = false;
}
