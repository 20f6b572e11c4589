/* From a row of causes.def to a cause: the one place where an id is put together. */
#include "harness/explain/evidence.h"
#include "harness/explain/limits.h"
#include "harness/support/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static void add_pattern(Text *text, const Evidence *e, const char *pattern) {
    char first[ARB_UCI_SIZE] = "", losing[ARB_UCI_SIZE] = "", direction[24] = "";
    Text ruling = {0}, greatest = {0}, bytes = {0};
    add_grouped(&greatest, e->shown.limit.greatest);
    add_grouped(&bytes, e->shown.limit.bytes);
    if (e->test_case->length > 0)
        arb_uci_write(e->test_case->moves[0], e->position.chess960, first);
    if (e->loss.cause != NOT_LOST_IN_PLAY)
        arb_uci_write(e->loss.move, e->position.chess960, losing);
    if (e->direction)
        snprintf(direction, sizeof direction, "%s%s", e->direction,
                 e->question->topic == ASK_ACCEPTS_SAN ? "-san" : "");
    if (strstr(pattern, "{ruling}"))
        ruling_explain(&e->scene, e->attempt, e->ruling, &ruling);
    const char *const words[][2] = {
        {"{does}", e->does},
        {"{direction}", direction},
        {"{few or many}", has_too_many(e) ? "many" : "few"},
        {"{focus}", e->mismatch->focus},
        {"{feature}", feature_info(e->named)->name},
        {"{fault}", feature_info(e->named)->fault},
        {"{ruling}", text_string(&ruling)},
        {"{play}", play_info(e->play)->name},
        {"{a play}", play_info(e->play)->words},
        {"{first move}", first},
        {"{losing move}", losing},
        {"{field}", fen_fields[e->field].words},
        {"{status}", status_name(e->status)},
        {"{a status}", status_words(e->status)},
        {"{refuge}", square_name(e->shown.refuge)},
        {"{greatest}", text_string(&greatest)},
        {"{bytes}", text_string(&bytes)},
        {"{piece}", piece_name(e->shown.limit.piece)},
        {"{s}", e->shown.limit.greatest == 1 ? "" : "s"},
        {"{input}", e->input.id},
        {"{an input}", e->input.words},
        {"{sample}", e->input.sample},
        {"{variant}", e->input.variant},
        {"{harm}", e->shown.harm},
    };
    while (*pattern) {
        size_t word = 0;
        while (word < COUNT_OF(words) && !starts_with(pattern, words[word][0]))
            word++;
        const size_t length =
            word < COUNT_OF(words) ? strlen(words[word][0]) : 1 + strcspn(pattern + 1, "{");
        if (word < COUNT_OF(words))
            text_add(text, words[word][1]);
        else
            text_add_bytes(text, pattern, length);
        pattern += length;
    }
    text_free(&ruling);
    text_free(&greatest);
    text_free(&bytes);
}

static void add_part(Text *text, const char *separator, const char *part) {
    if (part && *part)
        text_printf(text, "%s%s", text->length ? separator : "", part);
}

static void add_id(Text *id, const Evidence *e, const CauseRow *row, const Cause *cause) {
    add_part(id, ".", finding_kind_name(cause->kind));
    add_part(id, ".", e->heading);
    text_add(id, *row->id ? "." : "");
    add_pattern(id, e, row->id);
    if (cause->flags & NAMES_MOVE) {
        add_part(id, ".", cause->piece ? piece_name(cause->piece) : NULL);
        add_part(id, ".", e->variant);
        add_part(id, ".", e->company);
    }
    if (e->shown.only_this_capturer)
        text_printf(id, ".by-%s", piece_name(cause->piece));
    if (e->shown.only_this_color)
        add_part(id, ".", side_name(cause->color));
    for (size_t i = 0; i < id->length; i++) {
        const int small = tolower((unsigned char)id->data[i]);
        id->data[i] = (char)(isalnum(small) || small == '.' ? small : '-');
    }
}

static void add_summary(Text *summary, const Evidence *e, const CauseRow *row) {
    const char *in_san = e->question->topic == ASK_ACCEPTS_SAN ? " in SAN" : "";
    const bool is_input = e->symptom == WRONG_MOVE && e->kind == KIND_INPUT;
    if (is_input && row->flags & NAMES_MOVE && feature_is_legal(e->ruling.feature)) {
        text_printf(summary, "%s a legal move%s (%s)", e->direction, in_san,
                    feature_info(e->feature)->name);
        return;
    }
    if (is_input && !feature_is_legal(e->ruling.feature) && !(row->flags & CIRCUMSTANCE))
        text_printf(summary, "accepts an illegal move%s: ", in_san);
    if (e->symptom == WRONG_MOVE && e->kind == KIND_COUNT && !(row->flags & CIRCUMSTANCE))
        text_add(summary, "probably ");
    add_pattern(summary, e, row->summary);
}

static void add_detail(Text *detail, const Evidence *e, const CauseRow *row) {
    Text reason = {0};
    char move[ARB_UCI_SIZE];
    add_pattern(&reason, e, *row->detail || !e->hint ? row->detail : e->hint);
    if (row->flags & NAMES_MOVE)
        add_part(&reason, "; ", e->hint);
    if (row->flags & NAMES_MOVE)
        add_part(&reason, "; ", e->bystander);
    if (e->symptom == WRONG_MOVE && e->kind == KIND_COUNT && !(row->flags & CIRCUMSTANCE))
        text_printf(detail, "inferred from the total alone, such as %s",
                    attempt_write(&e->position, e->attempt, move));
    add_part(detail, ": ", text_string(&reason));
    if (e->shown.only_this_color)
        add_part(detail, "; ", "with the colours swapped it is right");
    text_free(&reason);
}

static void move_text(Text *text, char *field, size_t size) {
    snprintf(field, size, "%s", text_string(text));
    text_free(text);
}

Cause word_cause(const Evidence *e, const CauseRow *row) {
    const bool has_sides = e->symptom & (WRONG_MOVE | WRONG_FIELD);
    const bool misreads_san = e->symptom == WRONG_MOVE && e->question->topic == ASK_ACCEPTS_SAN &&
                              feature_is_legal(e->ruling.feature);
    Cause cause = {.kind = e->kind,
                   .law = misreads_san ? LAW_NOTATION : row->law,
                   .severity = e->shown.limit.is_usual && row->severity == SEVERITY_LIMIT
                                   ? SEVERITY_FAULT
                                   : row->severity,
                   .greatest = row->flags & CIRCUMSTANCE ? e->shown.limit.greatest : 0,
                   .flags = has_sides ? row->flags : row->flags & ~(unsigned)(OF_MOVER | OF_PLAYER),
                   .color = row->flags & OF_PLAYER ? e->player : e->scene.us,
                   .piece = row->flags & BY_CAPTURER ? e->loss.mover : e->piece,
                   .feature = e->feature,
                   .attempt = e->attempt,
                   .ruling = e->ruling};
    Text text = {0};
    add_id(&text, e, row, &cause);
    move_text(&text, cause.id, sizeof cause.id);
    add_summary(&text, e, row);
    move_text(&text, cause.summary, sizeof cause.summary);
    add_detail(&text, e, row);
    move_text(&text, cause.detail, sizeof cause.detail);
    return cause;
}
