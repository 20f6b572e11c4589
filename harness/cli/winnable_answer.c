#include "harness/cli/winnable_answer.h"

#include "harness/support/output.h"
#include "harness/support/system.h"

#include <arbiter/fen.h>
#include <arbiter/uci.h>

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    char marks[2];
} verdicts[] = {
    [ARB_UNDECIDED] = {"undecided", {'?', '?'}},
    [ARB_CAN_MATE] = {"can_mate", {'W', 'B'}},
    [ARB_CANNOT_MATE] = {"cannot_mate", {'-', '-'}},
};

void answer_solve(Answer *answer, uint64_t nodes) {
    for (arb_color side = ARB_WHITE; side <= ARB_BLACK && !answer->complaint; side++) {
        arb_error error;
        if (!arb_winnable(&answer->position, side, nodes, &answer->sides[side], &error))
            answer->failure = error;
    }
}

void answer_clear(Answer *answer) {
    free(answer->complaint);
    arb_winnability_free(&answer->sides[ARB_WHITE]);
    arb_winnability_free(&answer->sides[ARB_BLACK]);
}

static char *move_text(const Answer *answer, arb_color side, size_t ply, char text[ARB_UCI_SIZE]) {
    return arb_uci_write(answer->sides[side].moves[ply], answer->position.chess960, text);
}

static void print_answer(const Answer *answer, const char *marks, const char *fen) {
    printf("%s %s", marks, fen);
    for (arb_color side = ARB_WHITE; side <= ARB_BLACK; side++) {
        const arb_winnability *result = &answer->sides[side];
        if (result->verdict == ARB_CAN_MATE)
            printf("; %s %s", side == ARB_WHITE ? "White" : "Black",
                   result->move_count > 0 ? "mates:" : "has mated");
        char text[ARB_UCI_SIZE];
        for (size_t ply = 0; ply < result->move_count; ply++)
            printf(" %s", move_text(answer, side, ply, text));
    }
    putchar('\n');
}

static json_t *side_json(const Answer *answer, arb_color side) {
    const arb_winnability *result = &answer->sides[side];
    json_t *moves = result->verdict == ARB_CAN_MATE ? json_array() : json_null();
    char text[ARB_UCI_SIZE];
    for (size_t ply = 0; ply < result->move_count; ply++)
        json_array_append_new(moves, json_string(move_text(answer, side, ply, text)));
    return json_pack("{ss so so}", "verdict", verdicts[result->verdict].name, "moves", moves,
                     "nodes", json_sprintf("%" PRIu64, result->nodes));
}

static json_t *printable_json(const char *string) {
    Text text = {0};
    text_add_printable(&text, string);
    json_t *json = json_string(text_string(&text));
    text_free(&text);
    return json;
}

/* Items are kept as text, which takes a tenth of the memory. Takes over `item`. */
static void add_item(Text *list, json_t *item) {
    char *dump = json_dumps(item, 0);
    text_printf(list, "%s\n  %s", list->length > 0 ? "," : "", dump);
    free(dump);
    json_decref(item);
}

static void add_error(AnswerSheet *sheet, const Answer *answer, const char *cause) {
    const uint64_t line_number = answer->line_number;
    const char *file = answer->file ? answer->file : sheet->file ? sheet->file : "--fen";
    if (strcmp(file, "-") == 0)
        file = "standard input";
    if (line_number > 0)
        complain("%s:%" PRIu64 ": %s", file, line_number, cause);
    else
        complain("%s: %s", file, cause);
    if (sheet->json_path && !answer->is_warning)
        add_item(&sheet->json_errors,
                 json_pack("{so sI so}", "file", printable_json(file), "line",
                           (json_int_t)line_number, "cause", printable_json(cause)));
}

void sheet_add(AnswerSheet *sheet, const Answer *answer) {
    if (answer->complaint) {
        sheet->bad_input |= !answer->is_warning;
        add_error(sheet, answer, answer->complaint);
        return;
    }
    if (answer->failure.code != ARB_OK) {
        sheet->failed = true;
        add_error(sheet, answer, answer->failure.message);
    }
    char marks[3] = "", fen[ARB_FEN_SIZE];
    for (arb_color side = ARB_WHITE; side <= ARB_BLACK; side++) {
        marks[side] = verdicts[answer->sides[side].verdict].marks[side];
        sheet->decided += answer->sides[side].verdict != ARB_UNDECIDED;
    }
    sheet->positions++;
    arb_fen_write(&answer->position, fen);
    if (!sheet->json_path || strcmp(sheet->json_path, "-") != 0)
        print_answer(answer, marks, fen);
    if (sheet->json_path)
        add_item(&sheet->json_positions,
                 json_pack("{sI ss sb ss so so}", "line", (json_int_t)answer->line_number, "fen",
                           fen, "chess960", answer->position.chess960, "answer", marks, "white",
                           side_json(answer, ARB_WHITE), "black", side_json(answer, ARB_BLACK)));
}

void sheet_summarise(const AnswerSheet *sheet, double seconds) {
    if (sheet->positions == 0)
        return;
    fprintf(stderr, "%" PRIu64 " of %" PRIu64 " questions decided in %.1f s%s\n", sheet->decided,
            2 * sheet->positions, seconds,
            sheet->decided < 2 * sheet->positions ? "; a larger --nodes may decide more" : "");
}

ExitCode sheet_finish(AnswerSheet *sheet) {
    bool written = true;
    if (sheet->json_path) {
        char *json = format_string(
            "{\"format\": 1, \"interrupted\": %s, \"positions\": [%s],\n \"errors\": [%s]}\n",
            interrupted() ? "true" : "false", text_string(&sheet->json_positions),
            text_string(&sheet->json_errors));
        written = output_write(sheet->json_path, json, strlen(json));
        free(json);
    }
    text_free(&sheet->json_positions);
    text_free(&sheet->json_errors);
    if (interrupted())
        complain("interrupted: the rest has no answer");
    if (sheet->bad_input || !written)
        return EXIT_BAD_INPUT;
    return sheet->failed || interrupted() ? EXIT_INCONCLUSIVE : EXIT_CONFORMS;
}
