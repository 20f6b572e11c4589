/* Text as what a subject prints: perft answers to learn a layout from, parted by form feeds, and
 * its first line as an adapter's reply. */
#include "fuzz/target.h"

#include "harness/subjects/answer.h"
#include "harness/subjects/layout.h"
#include "harness/subjects/protocol.h"
#include "harness/support/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static Answer answer;

static void check_answer(void) {
    if (answer.listed_count > MAX_LISTED)
        fuzz_fail("reply-too-long", "%zu moves", answer.listed_count);
    for (size_t i = 0; i < answer.listed_count; i++)
        if (!memchr(answer.listed[i].text, '\0', MOVE_TEXT_SIZE))
            fuzz_fail("reply-unterminated", "move %zu", i);
}

/* What was read, printed again in the commonest layout, must read the same. */
static void round_trip_numbers(void) {
    for (size_t i = 0; i < answer.listed_count && i < 4; i++) {
        Tokens tokens;
        char *row = format_string("e2e4: %" PRIu64, answer.listed[i].nodes);
        tokens_split(row, false, &tokens);
        if (tokens.count != 2 || tokens.at[1].value != answer.listed[i].nodes)
            fuzz_fail("reply-round-trip", "%s", row);
        free(row);
    }
}

static void read_as_perft(const char *text) {
    Sample samples[] = {{.depth = 1, .nodes = 20, .moves = 20},
                        {.depth = 2, .nodes = 400, .moves = 20},
                        {.depth = 3, .nodes = 8902, .moves = 20}};
    for (size_t i = 0; i < COUNT_OF(samples) && *text; i++) {
        const size_t length = strcspn(text, "\f");
        text_add_bytes(&samples[i].output, text, length);
        text_add(&samples[i].output, "\n");
        samples[i].answered = true;
        text += length + (text[length] != '\0');
    }
    Layout layout;
    const bool learnt = layout_learn(samples, COUNT_OF(samples), &layout, &answer);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        if (learnt && samples[i].answered) {
            answer_reset(&answer);
            reading_of(&layout, &samples[i], &answer);
            check_answer();
            round_trip_numbers();
        }
        text_free(&samples[i].output);
    }
}

static void read_as_adapter(const char *line) {
    static const Request questions[] = {REQUEST_MOVES, REQUEST_PERFT,  REQUEST_FEN,
                                        REQUEST_SAN,   REQUEST_STATUS, REQUEST_KEY};
    Reply reply;
    const char *body = reply_find(line, &reply);
    if (!body)
        return;
    if (greeting_read(body).requests >> REQUEST_COUNT)
        fuzz_fail("reply-greeting", "%s", line);
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        answer_reset(&answer);
        if (reply_read(questions[i], body, &answer) != (answer.reply == REPLY_OK))
            fuzz_fail("reply-outcome", "to %s: %s", request_name(questions[i]), line);
        check_answer();
    }
}

void fuzz_replies(const uint8_t *bytes, size_t size) {
    char *text = fuzz_string(bytes, size);
    read_as_perft(text);
    text[strcspn(text, "\n")] = '\0';
    read_as_adapter(text);
    free(text);
}
