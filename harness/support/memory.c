#include "harness/support/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void out_of_memory(void) {
    fputs("arbiter: out of memory\n", stderr);
    exit(3);
}

static void *checked(void *memory) {
    if (!memory)
        out_of_memory();
    return memory;
}

void *allocate(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size));
}

void *grow(void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity)
        return items;
    if (needed > SIZE_MAX / 2 / size)
        out_of_memory();
    size_t larger = *capacity ? *capacity : 8;
    while (larger < needed)
        larger *= 2;
    *capacity = larger;
    return checked(realloc(items, larger * size));
}

char *copy_string(const char *string) {
    return string ? checked(strdup(string)) : NULL;
}
