#include "harness/subjects/protocol.h"

#include "harness/subjects/answer.h"
#include "harness/support/memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const marks[] = {[REPLY_OK] = "@ok",
                                    [REPLY_UNSUPPORTED] = "@unsupported",
                                    [REPLY_REJECTED] = "@rejected",
                                    [REPLY_THREW] = "@threw"};

static bool word_is(const char *word, size_t length, const char *name) {
    return strlen(name) == length && strncasecmp(word, name, length) == 0;
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

size_t next_word(const char **text) {
    while (is_blank(**text))
        ++*text;
    size_t length = 0;
    while ((*text)[length] && !is_blank((*text)[length]))
        length++;
    return length;
}

const char *reply_mark(Reply reply) {
    return marks[reply];
}

const char *reply_find(const char *line, Reply *reply) {
    /* Stray output without a newline may come first. */
    for (; (line = strchr(line, '@')); line++) {
        const size_t length = next_word(&line);
        for (size_t i = 0; i < COUNT_OF(marks); i++) {
            if (word_is(line, length, marks[i])) {
                *reply = (Reply)i;
                return line + length + strspn(line + length, " \t");
            }
        }
    }
    return NULL;
}

static bool read_count(const char *text, size_t length, uint64_t *count) {
    errno = 0;
    *count = strtoull(text, NULL, 10);
    return length > 0 && strspn(text, "0123456789") == length && errno == 0;
}

/* One word of an answer: `key`, or `key:value`. */
typedef struct {
    const char *key, *value;
    size_t key_length, value_length;
} Pair;

static bool read_move(Pair pair, Answer *answer) {
    return answer_list(answer, pair.key, pair.key_length) != NULL;
}

static bool read_san(Pair pair, Answer *answer) {
    ListedMove *listed = answer_list(answer, pair.key, pair.key_length);
    if (listed)
        memcpy(listed->move, pair.value,
               pair.value_length < MOVE_TEXT_SIZE ? pair.value_length : MOVE_TEXT_SIZE - 1);
    return listed != NULL;
}

static bool read_status(Pair pair, Answer *answer) {
    const bool holds = word_is(pair.value, pair.value_length, "true") ||
                       word_is(pair.value, pair.value_length, "1");
    if (word_is(pair.key, pair.key_length, "history")) {
        answer->lacks_history = !holds;
        return true;
    }
    for (Status status = 0; status < STATUS_COUNT; status++) {
        if (word_is(pair.key, pair.key_length, status_name(status))) {
            answer->statuses_known |= 1u << status;
            answer->statuses_true |= (unsigned)holds << status;
            return holds || word_is(pair.value, pair.value_length, "false") ||
                   word_is(pair.value, pair.value_length, "0");
        }
    }
    return false; /* a misspelt status would else go unchecked in silence */
}

static bool read_divided(Pair pair, Answer *answer) {
    ListedMove *listed = answer_list(answer, pair.key, pair.key_length);
    return listed && read_count(pair.value, pair.value_length, &listed->nodes);
}

static bool read_words(const char *body, bool paired, bool (*read)(Pair, Answer *),
                       Answer *answer) {
    for (size_t length; (length = next_word(&body)) > 0; body += length) {
        const char *colon = paired ? memchr(body, ':', length) : NULL;
        Pair pair = {.key = body, .key_length = length, .value = ""};
        if (colon)
            pair = (Pair){body, colon + 1, (size_t)(colon - body),
                          length - (size_t)(colon - body) - 1};
        if (!read(pair, answer)) {
            char words[sizeof answer->text];
            snprintf(words, sizeof words, "cannot read '%.*s' in its answer",
                     length < 80 ? (int)length : 80, body);
            const bool full = answer->listed_count == MAX_LISTED;
            return answer_fail(answer, REPLY_GARBLED, full ? "flood" : "unreadable", words);
        }
    }
    return true;
}

static bool read_perft(const char *body, Answer *answer) {
    const size_t length = next_word(&body);
    uint64_t total;
    const bool has_total = read_count(body, length, &total);
    if (!read_words(has_total ? body + length : body, true, read_divided, answer))
        return false;
    answer->total = has_total ? total : 0;
    for (size_t i = 0; !has_total && i < answer->listed_count; i++)
        answer->total += answer->listed[i].nodes;
    answer->divided = answer->listed_count > 0 || !has_total;
    return true;
}

static bool read_moves(const char *body, Answer *answer) {
    return read_words(body, false, read_move, answer);
}

static bool read_sans(const char *body, Answer *answer) {
    return read_words(body, true, read_san, answer);
}

static bool read_statuses(const char *body, Answer *answer) {
    return read_words(body, true, read_status, answer) &&
           (answer->statuses_known ||
            answer_fail(answer, REPLY_UNSUPPORTED, "unsupported", "it named no status"));
}

static bool read_text(const char *body, Answer *answer) {
    snprintf(answer->text, sizeof answer->text, "%s", body);
    return true;
}

static bool read_token(const char *body, Answer *answer) {
    return *body ? read_text(body, answer)
                 : answer_fail(answer, REPLY_UNSUPPORTED, "unsupported", "its answer was empty");
}

typedef enum { KEEPS, CHANGES } Effect;

static const struct {
    const char *name;
    bool (*read)(const char *body, Answer *answer);
    Effect effect;
    Request needs;
} requests[REQUEST_COUNT] = {
#define REQUEST(id, name, effect, needs, reader, ...)                                              \
    {name, read_##reader, effect, REQUEST_##needs},
#include "harness/subjects/requests.def"
#undef REQUEST
};

const char *request_name(Request request) {
    return requests[request].name;
}

bool request_changes_game(Request request) {
    return requests[request].effect == CHANGES;
}

bool request_is_usable(Request request, unsigned known) {
    known |= 1u << REQUEST_HELLO;
    return request < REQUEST_COUNT && known >> request & 1 && known >> requests[request].needs & 1;
}

Request request_named(const char *word, size_t length) {
    Request request = 0;
    while (request < REQUEST_COUNT && !word_is(word, length, requests[request].name))
        request++;
    return request;
}

bool reply_read(Request request, const char *body, Answer *answer) {
    return requests[request].read(body, answer);
}

Greeting greeting_read(const char *body) {
    Greeting greeting = {.version = strtol(body, NULL, 10), .name = ""};
    for (size_t length; (length = next_word(&body)) > 0; body += length) {
        if (word_is(body, length, "name")) {
            greeting.name = body + length + strspn(body + length, " \t");
            break;
        }
        const Request request = request_named(body, length);
        greeting.requests |= request < REQUEST_COUNT ? 1u << request : 0;
    }
    return greeting;
}
