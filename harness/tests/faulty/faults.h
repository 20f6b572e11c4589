/* The switches of the faulty engine. The .def files list the faults, a row each:
 *
 *     FAULT(name, articles, fen, moves, question)
 *
 * `articles` are those that a right diagnosis may name, or "-" where no Law applies. The rest is a
 * witness: the answer to `question`, after `moves` from `fen`, changes when the fault is on. In
 * `fen`, file letters as rights mean Chess960, and "A;B" asks about A and then about B. In `moves`,
 * "long N" stands for a game of N plies from LONG_GAME_START. */
#ifndef FAULTY_FAULTS_H
#define FAULTY_FAULTS_H

#include <stdbool.h>

#define START_FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
#define LONG_GAME_START "r6k/pppppppp/8/8/8/8/PPPPPPPP/R6K w - - 0 1"

typedef enum {
#define FAULT(name, articles, fen, moves, question) FAULT_##name,
#include "uci_faults.def"

#include "adapter_faults.def"
#include "library_faults.def"
#undef FAULT
    FAULT_COUNT
} Fault;

extern bool fault_is_on[FAULT_COUNT];

#define ON(name) __builtin_expect(fault_is_on[FAULT_##name], false)

/* Switches on each of a comma-separated list. Says so and returns false if a name is unknown. */
bool switch_faults_on(const char *names);

/* A line for each fault: name, articles, interface. */
void print_faults(void);

#endif
