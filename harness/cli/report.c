/* `arbiter report`: saved results as one page. */
#include "harness/cli/options.h"
#include "harness/cli/outputs.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "reports/html.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* These complain when they return NULL. */
static json_t *parse_file(const char *path) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file) {
        complain("%s: cannot read: %s", path, strerror(errno));
        return NULL;
    }
    json_error_t error;
    json_t *json = json_loadf(file, 0, &error);
    if (!json && ferror(file))
        complain("%s: cannot read: %s", path, strerror(errno));
    else if (!json)
        complain("%s:%d: not JSON: %s", path, error.line, error.text);
    if (file != stdin)
        fclose(file);
    return json;
}

static json_t *read_document(const char *path, DocumentKind kind) {
    json_t *json = parse_file(path);
    Text problem = {0};
    if (json && !document_is_readable(json, kind, &problem)) {
        complain("%s: %s", path, text_string(&problem));
        json_decref(json);
        json = NULL;
    }
    text_free(&problem);
    return json;
}

/* The real path of the folder that holds `path`, ending with a slash. */
static char *folder_of(const char *path) {
    char *copy = copy_string(path);
    char *real = realpath(dirname(copy), NULL);
    char *folder = format_string("%s/", real ? real : "");
    free(real);
    free(copy);
    return folder;
}

/* The way from the page to a file beside the summary; NULL unless it is in or below its folder. */
static char *link_beside(const char *summary, const char *name, const char *page) {
    if (!summary || strcmp(summary, "-") == 0 || strcmp(page, "-") == 0)
        return NULL;
    char *base = folder_of(page), *folder = folder_of(summary);
    char *target = format_string("%s%s", folder, name);
    char *link = starts_with(target, base) && access(target, R_OK) == 0
                     ? copy_string(target + strlen(base))
                     : NULL;
    free(target);
    free(folder);
    free(base);
    return link;
}

static bool write_page(Documents documents, const char *summary, const char *path) {
    char *sources = link_beside(summary, "index.html", path);
    char *cobertura = link_beside(summary, "cobertura.xml", path);
    documents.annotated_sources = sources;
    documents.cobertura = cobertura;
    Text page = {0};
    report_page(&documents, &page);
    const bool written = output_write(path, page.data, page.length);
    text_free(&page);
    free(cobertura);
    free(sources);
    return written;
}

static bool combine(const char *const paths[DOCUMENT_KIND_COUNT], const char *covered_by,
                    const char *page) {
    json_t *owned[DOCUMENT_KIND_COUNT] = {0};
    Documents documents = {.covered_by = covered_by};
    size_t given = 0, read = 0;
    for (DocumentKind kind = 0; kind < DOCUMENT_KIND_COUNT; kind++) {
        if (paths[kind])
            documents.of[kind] = owned[kind] = read_document(paths[kind], kind);
        given += paths[kind] != NULL;
        read += owned[kind] != NULL;
    }
    if (given == 0)
        complain("report needs at least one of --check, --campaign, --bench and --coverage");
    const bool written =
        given > 0 && read == given && write_page(documents, paths[DOCUMENT_COVERAGE], page);
    for (DocumentKind kind = 0; kind < DOCUMENT_KIND_COUNT; kind++)
        json_decref(owned[kind]);
    return written;
}

ExitCode command_report(int argc, char **argv) {
    const char *paths[DOCUMENT_KIND_COUNT] = {0};
    const char *covered_by = NULL, *page = NULL;
    const Option options[] = {
        {"check", "FILE", "from 'arbiter check --json'", .text = &paths[DOCUMENT_CHECK]},
        {"campaign", "FILE", "from 'arbiter campaign report --json'",
         .text = &paths[DOCUMENT_CAMPAIGN]},
        {"bench", "FILE", "from 'arbiter bench --json'", .text = &paths[DOCUMENT_BENCH]},
        {"coverage", "FILE", "from 'gcovr --json-summary'", .text = &paths[DOCUMENT_COVERAGE]},
        {"covered-by", "TEXT", "what ran for that coverage, such as 'the tests'",
         .text = &covered_by},
        {"html", "FILE", "the page to write", .text = &page},
    };
    const Syntax syntax = {
        "report [--check F] [--campaign F] [--bench F] [--coverage F] --html F\n\n"
        "Draws saved results as one page that needs no server or network.\n"
        "Exits with 0 once the page is written, whatever its verdict.",
        options, COUNT_OF(options), 0};
    Operands operands;
    if (!options_parse(&syntax, argc, argv, &operands))
        return operands.exit;
    if (!page) {
        complain("report needs --html F, the page to write");
        return EXIT_BAD_INPUT;
    }
    for (DocumentKind kind = 0; kind < DOCUMENT_KIND_COUNT; kind++)
        if (!output_is_safe("html", page, is_regular_file(paths[kind]) ? paths[kind] : NULL))
            return EXIT_BAD_INPUT;
    return combine(paths, covered_by, page) ? EXIT_CONFORMS : EXIT_BAD_INPUT;
}
