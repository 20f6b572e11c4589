#include "faults.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *articles, *interface;
} catalogue[FAULT_COUNT] = {
#define FAULT(name, articles, fen, moves, question) {#name, articles, "uci"},
#include "uci_faults.def"
#undef FAULT
#define FAULT(name, articles, fen, moves, question) {#name, articles, "adapter"},
#include "adapter_faults.def"
#include "library_faults.def"
#undef FAULT
};

bool fault_is_on[FAULT_COUNT];

static bool switch_on(const char *name, size_t length) {
    for (int fault = 0; fault < FAULT_COUNT; fault++) {
        if (strncmp(catalogue[fault].name, name, length) == 0 && !catalogue[fault].name[length]) {
            fault_is_on[fault] = true;
            return true;
        }
    }
    fprintf(stderr, "faulty: no fault is called '%.*s'; see `faulty list`\n", (int)length, name);
    return false;
}

bool switch_faults_on(const char *names) {
    while (*names) {
        const size_t length = strcspn(names, ",");
        if (!switch_on(names, length))
            return false;
        names += length + (names[length] == ',');
    }
    return true;
}

void print_faults(void) {
    for (int fault = 0; fault < FAULT_COUNT; fault++)
        printf("%s\t%s\t%s\n", catalogue[fault].name, catalogue[fault].articles,
               catalogue[fault].interface);
}
