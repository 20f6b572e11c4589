/* Opening subjects and putting questions to them, for the tests of each kind. */
#ifndef HARNESS_TESTS_ASKING_H
#define HARNESS_TESTS_ASKING_H

#include "harness/subjects/subject.h"

#define KIWIPETE "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
#define MATED "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3"
#define THREE_PIECES "7k/8/8/8/8/8/P7/K7 w - - 0 1"

/* Long enough for a loaded machine; only tests of hangs wait for less. */
enum { AMPLE_SECONDS = 30 };

/* The mock engine's command with these settings; lasts until the next call. */
const char *mock(const char *settings);

/* Must succeed. It records its transcript in the scratch file "transcript". */
Subject *open_subject(SubjectKind kind, const char *target);

/* Must fail. Returns the problem, which lasts until the next call. */
const char *refusal_of(SubjectKind kind, const char *target, bool *bad_usage);

/* `moves` are in UCI notation. The case lasts until the next call. */
const Case *case_of(const char *fen, const char *moves);

/* A `timeout` of 0 is ample. The answer lasts until the next call. */
const Answer *put(Subject *subject, Question question);

/* Must be answered. */
uint64_t count_at(Subject *subject, const char *fen, const char *moves, unsigned depth);

/* The listed moves, sorted, with spaces between; lasts until the next call. */
const char *listed_in(const Answer *answer);

#endif
