#include "harness/questions/list.h"

#include "harness/cases/moves.h"
#include "harness/questions/question.h"
#include "harness/support/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void question_list_add(QuestionList *list, const Question *question) {
    list->items = grow(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count] = (Question){0};
    question_copy(&list->items[list->count++], question);
}

void question_list_free(QuestionList *list) {
    while (list->count > 0)
        case_free(&list->items[--list->count].test_case);
    free(list->items);
    *list = (QuestionList){0};
}

char *question_line(const Question *question) {
    const Case *test_case = &question->test_case;
    char fen[ARB_FEN_SIZE];
    Text line = {0};
    text_printf(&line, "%s %u%s%s|%s", topic_name(question->topic), question->depth,
                test_case->start.chess960 ? " chess960" : "",
                question->continues ? " continues" : "",
                case_is_from_start(test_case) ? "" : case_fen(test_case, fen));
    text_add(&line, test_case->length || *question->text ? "|" : "");
    case_add_moves(test_case, &line);
    if (*question->text)
        text_printf(&line, "|%s", question->text);
    return text_take(&line);
}

static char *next_part(char **rest) {
    char *part = *rest;
    *rest += strcspn(part, "|");
    if (**rest)
        *(*rest)++ = '\0';
    return part;
}

/* Returns the cause of a failure, or NULL. */
static const char *read_parts(char *rest, Question *question, arb_error *error) {
    char *head = next_part(&rest);
    const char *fen = next_part(&rest), *moves = next_part(&rest);
    const arb_variant variant = strstr(head, " chess960") ? ARB_CHESS960 : ARB_STANDARD;
    question->continues = strstr(head, " continues") != NULL;
    char *after_topic = head + strcspn(head, " ");
    const unsigned long depth = strtoul(after_topic, NULL, 10);
    *after_topic = '\0';
    question->depth = (unsigned)depth;
    if ((question->topic = topic_named(head)) == TOPIC_COUNT)
        return "its topic is none that this version knows";
    if (!arb_fen_read(*fen ? fen : ARB_START_FEN, variant, &question->test_case.start, NULL,
                      error) ||
        !case_play_text(&question->test_case, moves, ARB_ENGLISH, error))
        return error->message;
    if (strlen(rest) >= sizeof question->text || strpbrk(rest, "\r\n"))
        return "its text is too long, or has a line break";
    snprintf(question->text, sizeof question->text, "%s", rest);
    return depth <= DEEPEST_QUESTION && question_fits(question)
               ? NULL
               : "its depth or text does not fit its case";
}

bool question_list_read(QuestionList *list, const char *line, Text *problem) {
    Question question = {0};
    arb_error error;
    char *copy = copy_string(line);
    const char *cause = read_parts(copy, &question, &error);
    if (cause)
        text_printf(problem, "the question '%.120s' cannot be read: %s", line, cause);
    else
        question_list_add(list, &question);
    free(copy);
    case_free(&question.test_case);
    return !cause;
}
