#include "harness/referee/info.h"

#include "harness/subjects/protocol.h"
#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Info info;
    const char *rest;
    const char *field;
} Scanner;

typedef struct {
    const char *name;
    void (*read)(Scanner *scanner);
} Field;

static const Field *field_at(const char *text);

static void note_flaw(Scanner *scanner, const char *flaw) {
    if (!scanner->info.flaw) {
        scanner->info.flaw = flaw;
        scanner->info.field = scanner->field;
    }
}

static bool take_word(Scanner *scanner, const char *word) {
    const size_t length = next_word(&scanner->rest);
    const bool matches = length == strlen(word) && starts_with(scanner->rest, word);
    scanner->rest += matches ? length : 0;
    return matches;
}

static bool take_number(Scanner *scanner, long long *number) {
    const size_t length = next_word(&scanner->rest);
    char *end;
    *number = strtoll(scanner->rest, &end, 10);
    /* Far beyond any score, and safe to negate and double. */
    *number = *number > LLONG_MAX / 4 ? LLONG_MAX / 4 : *number < -INT_MAX ? -INT_MAX : *number;
    if (length == 0 || end != scanner->rest + length) {
        note_flaw(scanner, "is not followed by a whole number");
        return false;
    }
    scanner->rest = end;
    return true;
}

static long long take_count(Scanner *scanner) {
    long long count;
    if (!take_number(scanner, &count))
        return -1;
    if (count < 0)
        note_flaw(scanner, "is negative");
    return count;
}

static void read_count(Scanner *scanner) {
    take_count(scanner);
}

static void read_depth(Scanner *scanner) {
    scanner->info.depth = take_count(scanner);
}

static void read_nodes(Scanner *scanner) {
    scanner->info.nodes = take_count(scanner);
}

static void read_multipv(Scanner *scanner) {
    scanner->info.multipv = take_count(scanner);
    if (scanner->info.multipv == 0)
        note_flaw(scanner, "counts from 1");
}

static void read_permill(Scanner *scanner) {
    if (take_count(scanner) > 1000)
        note_flaw(scanner, "is in thousandths, and above 1000");
}

static void read_score(Scanner *scanner) {
    Info *info = &scanner->info;
    info->is_bound |= take_word(scanner, "lowerbound") || take_word(scanner, "upperbound");
    info->is_mate = take_word(scanner, "mate");
    if (info->is_mate || take_word(scanner, "cp"))
        info->has_score = take_number(scanner, &info->score);
    else
        note_flaw(scanner, "is not followed by 'cp' or 'mate'");
}

static void read_bound(Scanner *scanner) {
    scanner->info.is_bound = true;
}

/* A word without a digit is no move, but the name of a field that UCI does not know. */
static bool is_at_move(Scanner *scanner, size_t *length) {
    *length = next_word(&scanner->rest);
    const char *word = scanner->rest;
    return *length > 0 && !field_at(word) &&
           (strcspn(word, "0123456789") < *length || strchr("O(", *word));
}

static void read_pv(Scanner *scanner) {
    Info *info = &scanner->info;
    info->pv = scanner->rest;
    info->pv_length = 0;
    for (size_t length; is_at_move(scanner, &length); scanner->rest += length)
        info->pv_length++;
}

static void read_currmove(Scanner *scanner) {
    scanner->info.currmove = scanner->rest;
}

static void read_string(Scanner *scanner) {
    scanner->rest += strlen(scanner->rest);
}

static const Field *field_at(const char *text) {
    static const Field fields[] = {
        {"depth", read_depth},
        {"seldepth", read_count},
        {"time", read_count},
        {"nodes", read_nodes},
        {"nps", read_count},
        {"tbhits", read_count},
        {"multipv", read_multipv},
        {"hashfull", read_permill},
        {"cpuload", read_count},
        {"score", read_score},
        {"lowerbound", read_bound},
        {"upperbound", read_bound},
        {"currmove", read_currmove},
        {"currmovenumber", read_count},
        {"pv", read_pv},
        {"string", read_string},
        {"refutation", read_string},
        {"currline", read_string},
    };
    const size_t length = next_word(&text);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (length == strlen(fields[i].name) && starts_with(text, fields[i].name))
            return &fields[i];
    return NULL;
}

/* Unknown words are skipped, as UCI demands. */
Info info_read(const char *line) {
    Scanner scanner = {.info = {.depth = -1, .nodes = -1, .multipv = -1}, .rest = line};
    for (size_t length; (length = next_word(&scanner.rest)) > 0;) {
        const Field *field = field_at(scanner.rest);
        scanner.rest += length;
        if (field) {
            scanner.field = field->name;
            field->read(&scanner);
        }
    }
    return scanner.info;
}
