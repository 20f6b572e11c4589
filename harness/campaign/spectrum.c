#include "harness/campaign/spectrum.h"

#include "harness/support/json.h"
#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* A plugin only passes calls on, so its lines are suspects only if nothing else is as good. */
static const double WEIGHT_OF_PLUGIN = 0.5;

/* A move that is missing shows as a branch that was reached and never taken. */
typedef enum { NOT_REACHED, NEVER_TAKEN, RAN } State;

/* A line, or one way out of a branch. Every run of a program lists them in the same order. */
typedef struct {
    size_t file;
    long line;
    bool is_branch;
    State state;               /* in the witness's run */
    unsigned failing, passing; /* the runs in the same state */
    double score;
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
        Probe probe = {.file = spectrum->files.count - 1};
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

static double score_of(const Spectrum *spectrum, const Probe *probe) {
    if (probe->state == NOT_REACHED || probe->passing == spectrum->passing)
        return 0;
    return (probe->file == spectrum->plugin_file ? WEIGHT_OF_PLUGIN : 1) * probe->failing /
           sqrt((double)spectrum->failing * (probe->failing + probe->passing));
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

json_t *spectrum_rank(Spectrum *spectrum, size_t most) {
    json_t *ranked = json_array();
    if (spectrum->count == 0)
        return ranked;
    for (size_t i = 0; i < spectrum->count; i++)
        spectrum->probes[i].score = score_of(spectrum, &spectrum->probes[i]);
    Probe *probes = allocate(spectrum->count, sizeof *probes);
    memcpy(probes, spectrum->probes, spectrum->count * sizeof *probes);
    qsort(probes, spectrum->count, sizeof *probes, best_first);
    bool *is_listed = allocate(spectrum->functions.count + 1, sizeof *is_listed);
    for (size_t i = 0; i < spectrum->count && probes[i].score > 0; i++) {
        const size_t function = function_of(spectrum, &probes[i]);
        if (function == SIZE_MAX || is_listed[function] || json_array_size(ranked) == most)
            continue;
        is_listed[function] = true;
        json_array_append_new(ranked,
                              json_pack("{so sI so sf}", "file",
                                        json_printable(spectrum->files.items[probes[i].file]),
                                        "line", (json_int_t)probes[i].line, "function",
                                        json_printable(spectrum->functions.items[function]),
                                        "score", round(probes[i].score * 100) / 100));
    }
    free(is_listed);
    free(probes);
    return ranked;
}
