/* The parts of coverage_observe. */
#ifndef HARNESS_RULES_OBSERVE_H
#define HARNESS_RULES_OBSERVE_H

#include "harness/rules/ruling.h"
#include "harness/rules/situations.h"

typedef struct {
    const Case *test_case;
    Scene scene; /* of the last position */
    CellList *list;
    unsigned legal_count;
    unsigned en_passant_count;
} Observer;

/* A cell for the side to move. */
static inline void see(Observer *observer, SituationId id, int first, int second) {
    mark(observer->list, id, observer->scene.us, first, second);
}

/* The place of a pawn's capture on the LANE axis. */
static inline int lane_of(arb_square from, arb_square to) {
    return arb_file_of(to) > arb_file_of(from) ? 2 * arb_file_of(from) : 2 * arb_file_of(to) + 1;
}

/* Also fills in the counts. */
void observe_moves(Observer *observer);
void observe_edges(Observer *observer);
void observe_attempt(Observer *observer, Attempt attempt, Ruling ruling);
void observe_castling(Observer *observer, Attempt attempt, Ruling ruling);
void observe_last_moves(Observer *observer);
void observe_extremes(Observer *observer);
void observe_endings(Observer *observer);

#endif
