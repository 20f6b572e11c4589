/* The words of the adapter protocol (docs/adapter.md), and reading its replies. No process is
 * involved. */
#ifndef HARNESS_SUBJECTS_PROTOCOL_H
#define HARNESS_SUBJECTS_PROTOCOL_H

#include "harness/subjects/subject.h"

/* Only `readpgn` is ever longer. */
enum { PROTOCOL_VERSION = 1, LONGEST_REQUEST = 1000 };

typedef enum {
#define REQUEST(id, ...) REQUEST_##id,
#include "harness/subjects/requests.def"
#undef REQUEST
    REQUEST_COUNT
} Request;

_Static_assert(REQUEST_COUNT <= 32, "a set of requests is an unsigned");

const char *request_name(Request request);
bool request_changes_game(Request request);

/* Whether `known`, bits by Request, has the request and what it takes to check its answer. */
bool request_is_usable(Request request, unsigned known);

/* REQUEST_COUNT for an unknown word. */
Request request_named(const char *word, size_t length);

/* "@ok" and so on, for REPLY_OK to REPLY_THREW. */
const char *reply_mark(Reply reply);

/* What follows the mark in a reply, or NULL if the line is stray output. */
const char *reply_find(const char *line, Reply *reply);

/* Reads the answer to `request`. If it cannot be read, fails `answer` as garbled; if it says
 * nothing that could be compared, as unsupported. */
bool reply_read(Request request, const char *body, Answer *answer);

typedef struct {
    long version;
    unsigned requests; /* bits by Request */
    const char *name;  /* points into the reply; may be empty */
} Greeting;

Greeting greeting_read(const char *body);

/* Skips blanks at `*text` and gives the length of the word that it then points at; 0 at the end. */
size_t next_word(const char **text);

#endif
