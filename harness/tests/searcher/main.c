/* A small UCI engine whose search has faults that can be switched on, for measuring the referee.
 * Its rules are libarbiter's, and its search is sound when no fault is on. */
#include "faults.h"
#include "uci.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

static const struct {
    const char *name, *weight, *id, *description;
} catalogue[FAULT_COUNT] = {
#define FAULT(name, weight, id, description) {#name, weight, id, description},
#include "faults.def"
#undef FAULT
};

bool fault_is_on[FAULT_COUNT];

static bool switch_on(const char *name) {
    for (int fault = 0; fault < FAULT_COUNT; fault++) {
        if (strcmp(catalogue[fault].name, name) == 0) {
            fault_is_on[fault] = true;
            return true;
        }
    }
    fprintf(stderr, "searcher: no fault is called '%s'; see `searcher list`\n", name);
    return false;
}

int main(int argc, char **argv) {
    int next = 1;
    for (; next + 1 < argc && strcmp(argv[next], "--fault") == 0; next += 2)
        if (!switch_on(argv[next + 1]))
            return 2;
    if (next == argc) {
        /* Its crashes are deliberate, and leave no core files. */
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        speak_uci();
        return 0;
    }
    if (next + 1 != argc || strcmp(argv[next], "list") != 0) {
        fputs("usage: searcher [--fault NAME]...\n       searcher list\n", stderr);
        return 2;
    }
    for (int fault = 0; fault < FAULT_COUNT; fault++)
        printf("%s\t%s\t%s\t%s\n", catalogue[fault].name, catalogue[fault].weight,
               catalogue[fault].description, catalogue[fault].id);
    return 0;
}
