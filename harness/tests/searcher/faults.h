/* The switches of the searcher. faults.def lists the faults. */
#ifndef SEARCHER_FAULTS_H
#define SEARCHER_FAULTS_H

#include <stdbool.h>

typedef enum {
#define FAULT(name, weight, id, description) FAULT_##name,
#include "faults.def"
#undef FAULT
    FAULT_COUNT
} Fault;

extern bool fault_is_on[FAULT_COUNT];

#define ON(name) fault_is_on[FAULT_##name]

#endif
