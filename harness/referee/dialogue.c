#include "harness/referee/dialogue.h"

#include "harness/subjects/protocol.h"
#include "harness/support/memory.h"

#include <arbiter/position.h>
#include <arbiter/san.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SET_CHESS960 "setoption name UCI_Chess960 value "

/* By the bits of Step.then. */
static const char *const interjections[] = {"wait", "isready", "ponderhit", "stop", "quit"};

Step *dialogue_add(Dialogue *dialogue, const Step *step) {
    Step copy = *step;
    copy.game = (Case){0};
    case_copy(&copy.game, &step->game);
    dialogue->steps =
        grow(dialogue->steps, &dialogue->capacity, dialogue->count + 1, sizeof *dialogue->steps);
    dialogue->steps[dialogue->count++] = copy;
    return dialogue_last(dialogue);
}

void dialogue_remove(Dialogue *dialogue, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++)
        case_free(&dialogue->steps[i].game);
    dialogue->count -= count;
    for (size_t i = first; i < dialogue->count; i++)
        dialogue->steps[i] = dialogue->steps[i + count];
}

void dialogue_copy(Dialogue *copy, const Dialogue *dialogue) {
    dialogue_remove(copy, 0, copy->count);
    for (size_t i = 0; i < dialogue->count; i++)
        dialogue_add(copy, &dialogue->steps[i]);
}

void dialogue_free(Dialogue *dialogue) {
    dialogue_remove(dialogue, 0, dialogue->count);
    free(dialogue->steps);
    *dialogue = (Dialogue){0};
}

const Step *dialogue_search_before(const Dialogue *dialogue, size_t index) {
    while (index-- > 0)
        if (dialogue->steps[index].is_search)
            return &dialogue->steps[index];
    return NULL;
}

bool dialogue_waits(const Dialogue *dialogue) {
    for (size_t i = 0; i < dialogue->count; i++)
        if (dialogue->steps[i].then & THEN_WAIT)
            return true;
    return false;
}

Step command_step(const char *format, ...) {
    Step step = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(step.text, sizeof step.text, format, arguments);
    va_end(arguments);
    return step;
}

void step_set_limits(Step *step, const char *limits) {
    snprintf(step->text, sizeof step->text, "%s", limits);
}

Step search_step(const Case *game, const char *limits) {
    Step step = {.is_search = true, .game = *game};
    step_set_limits(&step, limits);
    return step;
}

void step_swap_colors(Step *step) {
    case_swap_colors(&step->game);
    const char *word = step->text;
    for (size_t length; (length = next_word(&word)) > 0; word += length)
        if (starts_with(word + 1, "time") || starts_with(word + 1, "inc"))
            step->text[word - step->text] = *word == 'w' ? 'b' : 'w';
}

typedef struct {
    Dialogue *dialogue;
    Step search; /* as the last `position` left it */
    bool chess960;
    bool is_searching; /* the last step is a search that waits for `stop` or the like */
    arb_error error;
} Reader;

static const char *skip_word(const char *text, const char *word) {
    const size_t length = next_word(&text);
    return length == strlen(word) && starts_with(text, word) ? text + length : NULL;
}

static const char *read_moves(Reader *reader, const char *text) {
    Case *game = &reader->search.game;
    arb_state state;
    case_state_at(game, 0, arb_bitboard(), &state);
    for (size_t length; (length = next_word(&text)) > 0; text += length) {
        char word[MOVE_TEXT_SIZE];
        arb_move move;
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        if (!arb_move_read(&state, word, ARB_ENGLISH, &move, &reader->error))
            return reader->error.message;
        case_push(game, move);
        arb_play(&state, move, &state);
    }
    return NULL;
}

/* This and the next two return what is wrong, or NULL. */
static const char *read_position(Reader *reader, const char *text) {
    Step *search = &reader->search;
    arb_position start = arb_start_position();
    const char *fen = skip_word(text, "fen"), *rest = skip_word(text, "startpos");
    if (!fen && !rest)
        return "'position' needs 'startpos' or 'fen'";
    if (fen && !arb_fen_read(fen, reader->chess960 ? ARB_CHESS960 : ARB_STANDARD, &start, &rest,
                             &reader->error))
        return reader->error.message;
    start.chess960 |= reader->chess960;
    case_reset(&search->game, &start);
    const char *moves = skip_word(rest, "moves");
    if (!moves && next_word(&rest) > 0)
        return "only 'moves' may follow the position";
    search->style = strchr(text, '\t')                         ? WRITTEN_WITH_TABS
                    : moves && !*moves                         ? WRITTEN_WITH_MOVES
                    : fen && case_is_from_start(&search->game) ? WRITTEN_AS_FEN
                                                               : WRITTEN_PLAINLY;
    return moves ? read_moves(reader, moves) : NULL;
}

/* A search that ends by itself is awaited, unless "wait" follows it. */
static bool read_interjection(Reader *reader, const char *command) {
    const Step *search = reader->is_searching ? dialogue_last(reader->dialogue) : NULL;
    const bool is_open = search && (search->then || step_has(search, "infinite") ||
                                    step_has(search, "ponder") || strcmp(command, "wait") == 0);
    for (size_t i = 0; is_open && i < COUNT_OF(interjections); i++)
        if (strcmp(command, interjections[i]) == 0) {
            dialogue_last(reader->dialogue)->then |= 1u << i;
            reader->is_searching = 1u << i < THEN_PONDERHIT;
            return true;
        }
    return false;
}

static const char *read_command(Reader *reader, const char *command) {
    if (read_interjection(reader, command))
        return NULL;
    const char *position = skip_word(command, "position"), *limits = skip_word(command, "go");
    reader->is_searching = limits != NULL;
    if (position)
        return read_position(reader, position);
    if (strlen(command) >= STEP_TEXT_SIZE)
        return "the command is too long";
    if (limits) {
        step_set_limits(&reader->search, limits + strspn(limits, " \t"));
        dialogue_add(reader->dialogue, &reader->search);
    } else if (starts_with(command, SET_CHESS960)) {
        reader->chess960 = strstr(command, "true") != NULL;
    } else {
        const Step step = command_step("%s", command);
        dialogue_add(reader->dialogue, &step);
    }
    return NULL;
}

static char *trim(char *text) {
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t\r", text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, " \t");
}

bool dialogue_read(const char *text, Dialogue *dialogue, Text *problem) {
    Reader reader = {
        dialogue, {.is_search = true, .game.start = arb_start_position()}, .chess960 = false};
    char *copy = copy_string(text), *rest;
    const char *cause = NULL;
    size_t number = 0;
    for (char *command = strtok_r(copy, ";\n", &rest); command && !cause;
         command = strtok_r(NULL, ";\n", &rest)) {
        command = trim(command);
        cause = *command ? read_command(&reader, command) : NULL;
        number++;
    }
    if (cause)
        text_printf(problem, "command %zu: %s", number, cause);
    else if (dialogue->count == 0)
        text_add(problem, "it asks nothing; end it with a command such as 'go depth 3'");
    free(copy);
    case_free(&reader.search.game);
    return !cause && dialogue->count > 0;
}

static void write_search(const Step *step, const Subject *subject, Text *text) {
    step_add_position(subject, step, text);
    text_printf(text, "; go%s%s", *step->text ? " " : "", step->text);
    for (size_t i = 0; i < COUNT_OF(interjections); i++)
        if (step->then >> i & 1)
            text_printf(text, "; %s", interjections[i]);
}

char *dialogue_write(const Dialogue *dialogue, const Subject *subject) {
    Text text = {0};
    bool chess960 = false;
    for (size_t i = 0; i < dialogue->count; i++) {
        const Step *step = &dialogue->steps[i];
        text_add(&text, i ? "; " : "");
        if (step->is_search && step->game.start.chess960 != chess960) {
            chess960 = !chess960;
            text_printf(&text, SET_CHESS960 "%s; ", chess960 ? "true" : "false");
        }
        if (step->is_search)
            write_search(step, subject, &text);
        else
            text_add(&text, step->text);
    }
    return text_take(&text);
}
