/* Growing arrays, for a library that reports a lack of memory instead of exiting. */
#ifndef ENGINE_NOTATION_BUFFER_H
#define ENGINE_NOTATION_BUFFER_H

#include <stdbool.h>
#include <stdlib.h>

/* Starts as {0}; the owner frees `data`. */
typedef struct {
    char *data;
    size_t length, capacity; /* in bytes */
} arb_buffer;

/* Makes room for `more` bytes after `length`. */
static inline bool arb_buffer_reserve(arb_buffer *buffer, size_t more) {
    if (buffer->data && buffer->capacity - buffer->length >= more)
        return true;
    const size_t capacity = 2 * (buffer->length + more) + 64;
    char *data = realloc(buffer->data, capacity);
    if (data) {
        buffer->data = data;
        buffer->capacity = capacity;
    }
    return data != NULL;
}

#endif
