#include "harness/questions/view.h"

#include "harness/support/memory.h"

#include <stdio.h>
#include <string.h>

static const Request list_requests[VIEW_LISTS] = {REQUEST_MOVES, REQUEST_CAPTURES, REQUEST_CHECKS};

static const char *ask_if_known(Conversation *conversation, Request asked) {
    const char *body = knows(conversation, asked) ? request(conversation, asked, "") : NULL;
    forgive(conversation, REPLY_UNSUPPORTED);
    return body;
}

static void take_text(Conversation *conversation, Request asked, char text[256]) {
    const char *body = ask_if_known(conversation, asked);
    snprintf(text, 256, "%s", body ? body : "");
}

static void take_list(Conversation *conversation, Request asked, StringList *list) {
    const bool needs_san = asked == REQUEST_MOVES && !knows(conversation, asked);
    const char *body = ask_if_known(conversation, needs_san ? REQUEST_SAN : asked);
    for (size_t length; body && (length = next_word(&body)) > 0; body += length)
        string_list_printf(list, "%.*s", (int)length, body);
}

static void take_statuses(Conversation *conversation, View *view) {
    Answer *answer = conversation->answer;
    const char *body = ask_if_known(conversation, REQUEST_STATUS);
    if (body && !reply_read(REQUEST_STATUS, body, answer))
        forgive(conversation, REPLY_UNSUPPORTED);
    view->statuses_known = answer->statuses_known;
    view->statuses_true = answer->statuses_true;
    answer->statuses_known = answer->statuses_true = 0; /* they were not held to the Laws */
}

bool view_take(Conversation *conversation, View *view) {
    take_text(conversation, REQUEST_FEN, view->fen);
    take_text(conversation, REQUEST_KEY, view->key);
    for (size_t i = 0; i < VIEW_LISTS; i++)
        take_list(conversation, list_requests[i], &view->lists[i]);
    take_statuses(conversation, view);
    if (!is_going_well(conversation))
        return false;
    ask_if_known(conversation, REQUEST_VERIFY);
    if (forgive(conversation, REPLY_THREW))
        snprintf(view->complaint, sizeof view->complaint, "fails: %.240s",
                 conversation->answer->text);
    return is_going_well(conversation);
}

void view_free(View *view) {
    for (size_t i = 0; i < VIEW_LISTS; i++)
        string_list_free(&view->lists[i]);
    *view = (View){0};
}

static bool fens_agree(Conversation *conversation, const View *expected, const View *actual,
                       ViewScope scope) {
    const bool in_scope[FIELD_COUNT] = {
        true, true, true, scope.en_passant, scope.clock, scope.move_number};
    const FenFields one = split_fen(expected->fen), other = split_fen(actual->fen);
    for (int field = 0; field < one.count && field < other.count; field++) {
        if (in_scope[field] && strcmp(one.fields[field], other.fields[field]) != 0) {
            differs(conversation, fen_fields[field].name, expected->fen, actual->fen);
            return false;
        }
    }
    return true;
}

static const char *first_not_in(const StringList *list, const StringList *other) {
    for (size_t i = 0; i < list->count; i++) {
        size_t j = 0;
        while (j < other->count && strcmp(list->items[i], other->items[j]) != 0)
            j++;
        if (j == other->count)
            return list->items[i];
    }
    return NULL;
}

static bool lists_agree(Conversation *conversation, const StringList *expected,
                        const StringList *actual, Request asked) {
    const char *missing = first_not_in(expected, actual), *extra = first_not_in(actual, expected);
    char with[48], without[48];
    if (missing || extra) {
        snprintf(with, sizeof with, "%s with %.16s", request_name(asked), extra ? extra : missing);
        snprintf(without, sizeof without, "%s without %.16s", request_name(asked),
                 extra ? extra : missing);
    } else if (expected->count != actual->count) {
        snprintf(with, sizeof with, "%zu %s", expected->count, request_name(asked));
        snprintf(without, sizeof without, "%zu %s", actual->count, request_name(asked));
    } else {
        return true;
    }
    differs(conversation, request_name(asked), extra ? without : with, extra ? with : without);
    return false;
}

static bool statuses_agree(Conversation *conversation, const View *expected, const View *actual,
                           ViewScope scope) {
    unsigned held = 1u << STATUS_CHECK | 1u << STATUS_CHECKMATE | 1u << STATUS_STALEMATE |
                    1u << STATUS_INSUFFICIENT_MATERIAL | 1u << STATUS_DEAD_POSITION;
    if (scope.clock)
        held =
            scope.history ? ~0u : held | 1u << STATUS_FIFTY_MOVES | 1u << STATUS_SEVENTY_FIVE_MOVES;
    const unsigned unlike = held & expected->statuses_known & actual->statuses_known &
                            (expected->statuses_true ^ actual->statuses_true);
    if (!unlike)
        return true;
    const Status status = (Status)__builtin_ctz(unlike);
    char texts[2][48];
    for (int holds = 0; holds < 2; holds++)
        snprintf(texts[holds], sizeof *texts, "%s:%s", status_name(status),
                 holds ? "true" : "false");
    differs(conversation, "status", texts[expected->statuses_true >> status & 1],
            texts[actual->statuses_true >> status & 1]);
    return false;
}

bool views_agree(Conversation *conversation, const View *expected, const View *actual,
                 ViewScope scope) {
    bool agree = fens_agree(conversation, expected, actual, scope);
    for (size_t i = 0; i < VIEW_LISTS && agree; i++)
        agree = lists_agree(conversation, &expected->lists[i], &actual->lists[i], list_requests[i]);
    if (!agree || !statuses_agree(conversation, expected, actual, scope))
        return false;
    if (scope.key && strcmp(expected->key, actual->key) != 0)
        differs(conversation, "key", expected->key, actual->key);
    else if (*actual->complaint && !*expected->complaint)
        differs(conversation, "verify", "passes", actual->complaint);
    else
        return true;
    return false;
}

static bool was_sound(Conversation *conversation) {
    const arb_position *end = &conversation->comparison.position;
    View played = {0}, loaded = {0};
    const bool is_sound =
        set_up(conversation, conversation->comparison.question->test_case.length) &&
        holds(conversation, end) && view_take(conversation, &played) && !*played.complaint &&
        (has_idle_en_passant(end) || !try_position(conversation, end) ||
         (view_take(conversation, &loaded) && strcmp(played.key, loaded.key) == 0));
    view_free(&played);
    view_free(&loaded);
    return is_sound;
}

void drop_inherited_mismatches(Conversation *conversation) {
    Judgement *judgement = conversation->comparison.judgement;
    if (judgement->count > 0 && !was_sound(conversation)) {
        judgement->count = 0;
        shows_nothing(conversation);
    }
}

const char *view_part_words(const char *focus) {
    static const char *const others[][2] = {{"moves", "legal moves"},
                                            {"captures", "captures"},
                                            {"checks", "checking moves"},
                                            {"status", "status"},
                                            {"key", "key"}};
    for (FenField field = 0; field < FIELD_COUNT; field++)
        if (strcmp(focus, fen_fields[field].name) == 0)
            return fen_fields[field].words;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (strcmp(focus, others[i][0]) == 0)
            return others[i][1];
    return "test of its own state";
}
