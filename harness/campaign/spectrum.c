#include "harness/campaign/spectrum.h"

#include "harness/support/files.h"
#include "harness/support/json.h"
#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINE_BYTES = 160, LEAST_CALLEE_LINES = 6 };

/* A plugin only passes calls on, so its lines are suspects only if nothing else is as good. */
static const double WEIGHT_OF_PLUGIN = 0.5;

/* A move that is missing shows as a branch that was reached and never taken. */
typedef enum { NOT_REACHED, NEVER_TAKEN, RAN } State;

/* A line, or one way out of a branch. Every run of a program lists them in the same order. */
typedef struct {
    size_t file;
    long line;
    bool is_branch;
    uint64_t count;
    State state;               /* in the witness's run */
    unsigned failing, passing; /* the runs in the same state */
    double weight, score;
} Probe;

typedef struct {
    size_t file;
    long line;
} FunctionStart;

struct Spectrum {
    Probe *probes;
    size_t count, capacity;
    StringList files, functions;
    FunctionStart *starts; /* by function */
    size_t start_capacity, plugin_file;
    unsigned failing, passing;
};

static const char *next_line(const char *line) {
    const size_t length = strcspn(line, "\n");
    return line + length + (line[length] != '\0');
}

/* "DA:line,count" or "BRDA:line,block,branch,count", where "-" is a branch that was not reached. */
static bool read_probe(const char *line, Probe *probe) {
    probe->is_branch = starts_with(line, "BRDA:");
    if (!probe->is_branch && !starts_with(line, "DA:"))
        return false;
    probe->line = strtol(strchr(line, ':') + 1, NULL, 10);
    const char *count = line + strcspn(line, "\n");
    while (count > line && count[-1] != ',')
        count--;
    probe->count = *count == '-' ? 0 : strtoull(count, NULL, 10);
    probe->state = *count != '0' && *count != '-'      ? RAN
                   : *count == '0' && probe->is_branch ? NEVER_TAKEN
                                                       : NOT_REACHED;
    return true;
}

/* "FN:line,name". A static function's name comes after its file's. */
static void read_function(Spectrum *spectrum, const char *line) {
    const char *end = line + strcspn(line, "\n"), *name = end;
    while (!strchr(",:;", name[-1]))
        name--;
    const size_t index = spectrum->functions.count;
    spectrum->starts =
        grow(spectrum->starts, &spectrum->start_capacity, index + 1, sizeof *spectrum->starts);
    spectrum->starts[index] =
        (FunctionStart){spectrum->files.count - 1, strtol(line + 3, NULL, 10)};
    string_list_printf(&spectrum->functions, "%.*s", (int)(end - name), name);
    if (strcmp(spectrum->functions.items[index], "arb_plugin_entry") == 0)
        spectrum->plugin_file = spectrum->files.count - 1;
}

Spectrum *spectrum_new(const char *lcov) {
    Spectrum *spectrum = allocate(1, sizeof *spectrum);
    spectrum->plugin_file = SIZE_MAX;
    for (const char *line = lcov; *line; line = next_line(line)) {
        Probe probe = {.file = spectrum->files.count - 1, .weight = 1};
        if (starts_with(line, "SF:")) {
            string_list_printf(&spectrum->files, "%.*s", (int)strcspn(line + 3, "\n"), line + 3);
        } else if (spectrum->files.count && starts_with(line, "FN:")) {
            read_function(spectrum, line);
        } else if (spectrum->files.count && read_probe(line, &probe)) {
            spectrum->probes = grow(spectrum->probes, &spectrum->capacity, spectrum->count + 1,
                                    sizeof *spectrum->probes);
            spectrum->probes[spectrum->count++] = probe;
        }
    }
    spectrum_add(spectrum, lcov, true);
    return spectrum;
}

void spectrum_free(Spectrum *spectrum) {
    string_list_free(&spectrum->files);
    string_list_free(&spectrum->functions);
    free(spectrum->starts);
    free(spectrum->probes);
    free(spectrum);
}

void spectrum_add(Spectrum *spectrum, const char *lcov, bool fails) {
    size_t index = 0;
    for (const char *line = lcov; *line && index < spectrum->count; line = next_line(line)) {
        Probe seen;
        if (!read_probe(line, &seen))
            continue;
        Probe *probe = &spectrum->probes[index++];
        if (seen.line == probe->line && seen.state == probe->state)
            ++*(fails ? &probe->failing : &probe->passing);
    }
    ++*(fails ? &spectrum->failing : &spectrum->passing);
}

void spectrum_discount(Spectrum *spectrum, const char *lcov, unsigned times) {
    size_t index = 0;
    for (const char *line = lcov; *line && index < spectrum->count; line = next_line(line)) {
        Probe seen;
        if (!read_probe(line, &seen))
            continue;
        const Probe *probe = &spectrum->probes[index++];
        if (seen.is_branch || seen.count != times * probe->count || seen.count == 0)
            continue;
        for (Probe *other = spectrum->probes; other < spectrum->probes + spectrum->count; other++)
            if (other->file == probe->file && other->line == probe->line)
                other->weight /= 2;
    }
}

static double score_of(const Spectrum *spectrum, const Probe *probe) {
    if (probe->state == NOT_REACHED || probe->passing == spectrum->passing)
        return 0;
    return (probe->file == spectrum->plugin_file ? WEIGHT_OF_PLUGIN : 1) * probe->weight *
           probe->failing / sqrt((double)spectrum->failing * (probe->failing + probe->passing));
}

/* Among equals a branch comes first: it decides that the others run. */
static int best_first(const void *left, const void *right) {
    const Probe *a = left, *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    if (a->is_branch != b->is_branch)
        return a->is_branch ? -1 : 1;
    if (a->file != b->file)
        return a->file < b->file ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

/* The one that starts last before the line, or SIZE_MAX for a macro above them all. */
static size_t function_of(const Spectrum *spectrum, const Probe *probe) {
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < spectrum->functions.count; i++) {
        const FunctionStart *start = &spectrum->starts[i];
        if (start->file == probe->file && start->line <= probe->line &&
            (best == SIZE_MAX || start->line > spectrum->starts[best].line))
            best = i;
    }
    return best;
}

/* Without its indent. The caller frees it. */
static char *source_line(const char *path, long number) {
    Text source = {0};
    file_read(path, SIZE_MAX, &source);
    const char *line = text_string(&source);
    for (; number > 1; number--)
        line = next_line(line);
    line += strspn(line, " \t");
    const size_t length = strcspn(line, "\r\n");
    char *cut =
        format_string("%.*s", length < MOST_LINE_BYTES ? (int)length : MOST_LINE_BYTES, line);
    for (char *tab = cut; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    text_free(&source);
    return cut;
}

static size_t lines_run_in(const Spectrum *spectrum, size_t function) {
    size_t lines = 0;
    for (const Probe *probe = spectrum->probes; probe < spectrum->probes + spectrum->count; probe++)
        lines += probe->file == spectrum->starts[function].file && !probe->is_branch &&
                 probe->state == RAN && function_of(spectrum, probe) == function;
    return lines;
}

/* A C++ symbol holds its scopes and then its own name, each after its length. The types of its
 * parameters come later, in the same form. */
static bool has_name(const char *symbol, const char *name, size_t length) {
    size_t own_length = strlen(symbol);
    if (starts_with(symbol, "_Z")) {
        const bool has_scopes = symbol[2] == 'N';
        const char *rest = symbol + 2 + strspn(symbol + 2, "NKL");
        do {
            char *part;
            const size_t declared = strtoul(rest, &part, 10);
            symbol = part;
            own_length = strnlen(part, declared);
            rest = part + own_length + (part[own_length] == 'L');
        } while (has_scopes && isdigit((unsigned char)*rest));
    }
    return own_length == length && strncmp(symbol, name, length) == 0;
}

/* The first function that the text calls and that did some work, or SIZE_MAX. */
static size_t callee_in(const Spectrum *spectrum, const char *text) {
    static const char word[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    for (size_t length; *(text += strcspn(text, word)); text += length) {
        length = strspn(text, word);
        for (size_t i = 0;
             (text[length] == '(' || text[length] == '<') && i < spectrum->functions.count; i++)
            if (has_name(spectrum->functions.items[i], text, length) &&
                lines_run_in(spectrum, i) >= LEAST_CALLEE_LINES)
                return i;
    }
    return SIZE_MAX;
}

typedef struct {
    json_t *suspects;
    size_t most;
    bool *is_listed; /* by function */
} Ranking;

/* Code without branches runs alike in every case, and shows only where its result is tested. So a
 * function that a suspect branch calls is listed after it. */
static void list(const Spectrum *spectrum, const Probe *probe, Ranking *ranking) {
    const size_t function = function_of(spectrum, probe);
    if (function == SIZE_MAX || ranking->is_listed[function] ||
        json_array_size(ranking->suspects) == ranking->most)
        return;
    ranking->is_listed[function] = true;
    const char *file = spectrum->files.items[probe->file];
    char *text = source_line(file, probe->line);
    json_array_append_new(
        ranking->suspects,
        json_pack("{so sI so so sf}", "file", json_printable(file), "line", (json_int_t)probe->line,
                  "function", json_printable(spectrum->functions.items[function]), "text",
                  json_printable(text), "score", round(probe->score * 100) / 100));
    const size_t callee = probe->is_branch ? callee_in(spectrum, text) : SIZE_MAX;
    free(text);
    if (callee != SIZE_MAX) {
        const FunctionStart *start = &spectrum->starts[callee];
        list(spectrum, &(Probe){start->file, start->line, .score = probe->score}, ranking);
    }
}

json_t *spectrum_rank(Spectrum *spectrum, size_t most) {
    Ranking ranking = {json_array(), most, allocate(spectrum->functions.count + 1, sizeof(bool))};
    Probe *probes = allocate(spectrum->count + 1, sizeof *probes);
    for (size_t i = 0; i < spectrum->count; i++) {
        probes[i] = spectrum->probes[i];
        probes[i].score = score_of(spectrum, &probes[i]);
    }
    qsort(probes, spectrum->count, sizeof *probes, best_first);
    for (size_t i = 0; i < spectrum->count && probes[i].score > 0; i++)
        list(spectrum, &probes[i], &ranking);
    free(ranking.is_listed);
    free(probes);
    return ranking.suspects;
}
