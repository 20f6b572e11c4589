#include "harness/subjects/layout.h"

#include "harness/subjects/answer.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* A number is known by all that precedes it on its line or, where that varies, by one word. */
enum { KEY_WHOLE, KEY_NEAREST, KEY_KINDS };

/* FNV-1a over the letters, so that "Nodes" is "node" and "D3" is "d4". */
static uint64_t mix_token(uint64_t key, const Token *token) {
    static const uint64_t prime = 0x100000001b3u;
    const size_t plural = token->length > 1 && token->text[token->length - 1] == 's';
    for (size_t i = 0; i < token->length - plural; i++)
        if (isalpha((unsigned char)token->text[i]))
            key = (key ^ (uint64_t)tolower((unsigned char)token->text[i])) * prime;
    return (key ^ (token->kind == TOKEN_NUMBER ? '#' : ' ')) * prime;
}

static void keys_of(const Tokens *tokens, int index, uint64_t keys[KEY_KINDS]) {
    bool labelled = false;
    keys[KEY_WHOLE] = 1;
    keys[KEY_NEAREST] = 2;
    for (int i = 0; i < index; i++) {
        const bool is_word = tokens->at[i].kind != TOKEN_NUMBER;
        labelled |= is_word;
        keys[KEY_WHOLE] = mix_token(keys[KEY_WHOLE], &tokens->at[i]);
        keys[KEY_NEAREST] = mix_token(is_word ? 2 : keys[KEY_NEAREST], &tokens->at[i]);
    }
    if (labelled)
        return;
    if (index + 1 < tokens->count)
        keys[KEY_WHOLE] = mix_token(keys[KEY_WHOLE] + 2, &tokens->at[index + 1]);
    keys[KEY_NEAREST] = keys[KEY_WHOLE];
}

static const Token *find_total(const Layout *layout, const Tokens *tokens) {
    for (int i = 0; i < tokens->count; i++) {
        uint64_t keys[KEY_KINDS];
        if (tokens->at[i].kind != TOKEN_NUMBER)
            continue;
        keys_of(tokens, i, keys);
        if (keys[KEY_WHOLE] == layout->total_key || keys[KEY_NEAREST] == layout->total_key)
            return &tokens->at[i];
    }
    return NULL;
}

static const Token *number_at(const Tokens *tokens, int index) {
    const bool found =
        index >= 0 && index < tokens->count && tokens->at[index].kind == TOKEN_NUMBER;
    return found ? &tokens->at[index] : NULL;
}

/* Where a move should be, anything like one is passed on. Elsewhere, as after a prompt, only a
 * move with both its squares and a count. */
static const Token *find_row(const Reading *reading, const Tokens *tokens, uint64_t *nodes) {
    const Layout *layout = reading->layout;
    for (int i = layout->move_column; layout->has_rows && i < tokens->count; i++) {
        const Token *move = &tokens->at[i];
        const bool in_place = i == layout->move_column;
        if (move->kind < (in_place ? TOKEN_ODD_MOVE : TOKEN_LONG_MOVE))
            continue;
        if (move->kind == TOKEN_SHORT_MOVE && move->length == 2 && !layout->short_moves)
            continue; /* a label, such as "D3" */
        const Token *count = number_at(tokens, i + layout->count_offset);
        *nodes = count ? count->value : 1;
        if (count || (reading->depth == 1 && in_place && i + 1 == tokens->count))
            return move;
    }
    return NULL;
}

/* "E2E4" and "e2 e4" are layouts of e2e4, not other moves. */
static void tidy_squares(char *text) {
    if (text[2] == ' ')
        memmove(text + 2, text + 3, strlen(text + 2));
    if (isdigit((unsigned char)text[1]) && isupper((unsigned char)text[2]))
        for (; *text; text++)
            *text = (char)tolower((unsigned char)*text);
}

Reading reading_begin(const Layout *layout, unsigned depth, Answer *answer) {
    answer->listed_count = 0;
    answer->total = 0;
    return (Reading){.layout = layout, .depth = depth, .answer = answer};
}

bool reading_take(Reading *reading, const char *line) {
    Answer *answer = reading->answer;
    Tokens tokens;
    tokens_split(line, reading->layout->spaced_digits, &tokens);
    uint64_t nodes;
    const Token *move = find_row(reading, &tokens, &nodes);
    if (move) {
        if (reading->rows_closed && reading->layout->every_depth)
            answer->listed_count = 0;
        reading->rows_closed = false;
        ListedMove *listed = answer_list(answer, move->text, move->length);
        reading->overflowed |= !listed;
        if (listed) {
            listed->nodes = nodes;
            tidy_squares(listed->text);
        }
        return true;
    }
    const Token *total = find_total(reading->layout, &tokens);
    if (total) {
        answer->total = total->value;
        reading->totals++;
        reading->rows_closed = true;
    }
    return total != NULL;
}

bool reading_has_total(const Reading *reading) {
    return reading->totals > 0 && (!reading->layout->every_depth ||
                                   reading->totals >= reading->depth || !reading->answer->total);
}

/* Of the last `most` rows. */
static uint64_t sum_of_rows(const Answer *answer, size_t most) {
    uint64_t sum = 0;
    for (size_t i = answer->listed_count; i > 0 && most > 0; most--)
        sum += answer->listed[--i].nodes;
    return sum;
}

void reading_end(Reading *reading) {
    Answer *answer = reading->answer;
    if (reading->totals == 0)
        answer->total = sum_of_rows(answer, MAX_LISTED);
    answer->divided = reading->layout->has_rows && (answer->listed_count > 0 || !answer->total);
}

static const char *next_line(const char *line) {
    return strchr(line, '\n') + 1;
}

Reading reading_of(const Layout *layout, const Sample *sample, Answer *answer) {
    Reading reading = reading_begin(layout, sample->depth, answer);
    for (const char *line = text_string(&sample->output); *line; line = next_line(line))
        reading_take(&reading, line);
    reading_end(&reading);
    return reading;
}

/* Learning: each way to read the first sample is scored on all of them. */

typedef struct {
    const Sample *samples;
    size_t count;
    Answer *answer;
    Layout best;
    double least_error;
} Search;

static const double MISSING = 8; /* the error of a sample that a layout cannot read */

static double distance(uint64_t a, uint64_t b) {
    return fmin(fabs(log(((double)a + 1) / ((double)b + 1))), MISSING - 1);
}

static void consider(Search *search, const Layout *layout, double error) {
    if (error < search->least_error) {
        search->least_error = error;
        search->best = *layout;
    }
}

static void consider_rows(Search *search, const Layout *layout) {
    double error = 0;
    size_t rows = 0;
    for (const Sample *sample = search->samples; sample < search->samples + search->count;
         sample++) {
        if (!sample->answered)
            continue;
        reading_of(layout, sample, search->answer);
        const size_t listed = search->answer->listed_count;
        rows = listed > rows ? listed : rows;
        error +=
            listed ? distance(sum_of_rows(search->answer, sample->moves), sample->nodes) : MISSING;
    }
    /* An echo of the position has a move or two as well. */
    if (rows >= 4)
        consider(search, layout, error);
}

static void consider_total(Search *search, Layout layout) {
    double error = 0;
    size_t asked = 0, found = 0, near = 0, echoes = 0, deep = 0, repeated = 0;
    for (const Sample *sample = search->samples; sample < search->samples + search->count;
         sample++) {
        if (!sample->answered)
            continue;
        const Reading reading = reading_of(&layout, sample, search->answer);
        const uint64_t total = search->answer->total;
        const uint64_t row_sum =
            search->answer->listed_count ? sum_of_rows(search->answer, MAX_LISTED) : sample->nodes;
        const double off = fmin(distance(total, sample->nodes), distance(total, row_sum));
        asked++;
        error += reading.totals ? off : MISSING;
        found += reading.totals > 0;
        near += reading.totals > 0 && off < 0.3;
        echoes += total == sample->depth;
        deep += sample->depth > 1;
        repeated += sample->depth > 1 && reading.totals == sample->depth;
    }
    layout.every_depth = 2 * repeated > deep;
    /* Beside rows, a far-off number is a time or a speed. Alone, it is the best that there is. */
    if (2 * (layout.has_rows ? near : found) > asked && echoes < found)
        consider(search, &layout, error);
}

/* Whether this is the first time, among a bounded number, that `key` comes up. */
typedef struct {
    uint64_t keys[128];
    size_t count;
} Tried;

static bool is_new(Tried *tried, uint64_t key) {
    for (size_t i = 0; i < tried->count; i++)
        if (tried->keys[i] == key)
            return false;
    if (tried->count == sizeof tried->keys / sizeof key)
        return false;
    tried->keys[tried->count++] = key;
    return true;
}

static void try_rows(Search *search, Layout layout, const Tokens *tokens, Tried *tried) {
    int move = 0;
    while (move < tokens->count && tokens->at[move].kind < TOKEN_SHORT_MOVE)
        move++;
    for (int i = 0; move < tokens->count && i < tokens->count; i++) {
        layout.has_rows = true;
        layout.move_column = move;
        layout.count_offset = i - move;
        layout.short_moves = tokens->at[move].kind == TOKEN_SHORT_MOVE;
        if (number_at(tokens, i) && is_new(tried, (move * MAX_TOKENS + i) * 2 + layout.short_moves))
            consider_rows(search, &layout);
    }
}

static void try_totals(Search *search, Layout layout, const Tokens *tokens, Tried *tried) {
    uint64_t nodes, keys[KEY_KINDS];
    if (find_row(&(Reading){.layout = &layout}, tokens, &nodes))
        return;
    for (int i = 0; i < tokens->count; i++) {
        keys_of(tokens, i, keys);
        for (int kind = 0; kind < KEY_KINDS && number_at(tokens, i); kind++) {
            layout.total_key = keys[kind];
            if (is_new(tried, keys[kind]))
                consider_total(search, layout);
        }
    }
}

/* Improves on `search->best` by what `attempt` makes of each line; returns the error. */
static double search_lines(Search *search, const Sample *sample,
                           void (*attempt)(Search *, Layout, const Tokens *, Tried *)) {
    const Layout base = search->best;
    Tried tried = {.count = 0};
    search->least_error = MISSING * (double)search->count;
    for (const char *line = text_string(&sample->output); *line; line = next_line(line)) {
        Tokens tokens;
        tokens_split(line, base.spaced_digits, &tokens);
        attempt(search, base, &tokens, &tried);
    }
    return search->least_error;
}

bool layout_learn(const Sample samples[], size_t count, Layout *layout, Answer *scratch) {
    const Sample *first = samples;
    while (first < samples + count - 1 && !first->answered)
        first++;
    double least_error = INFINITY;
    for (int spaced = 0; spaced < 2; spaced++) {
        Search search = {samples, count, scratch, .best = {.spaced_digits = spaced}};
        double error = search_lines(&search, first, try_rows);
        error += search_lines(&search, first, try_totals);
        if (error < least_error) {
            least_error = error;
            *layout = search.best;
        }
    }
    return layout->has_rows || layout->total_key;
}
