/* Runs saved inputs through the targets with no fuzzer. It ends as the target does: with 0 if all
 * is well, and with 2 if there was nothing to run. */
#include "fuzz/target.h"

#include "harness/subjects/host.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

enum { BAD_USAGE = 2, CANNOT_RUN = 126 };

static const char usage[] = "usage: replay [--keep-going] TARGET FILE|FOLDER...\n"
                            "       replay TARGET --hex BYTES\n"
                            "       replay --all FOLDER...     each has a folder for each target\n"
                            "       replay --serve             the plugin as an adapter\n";

/* So that a crash has its stack and its cause however this program was started. */
const char *address_options(void) __asm__("__asan_default_options");
const char *undefined_options(void) __asm__("__ubsan_default_options");

const char *address_options(void) {
    return "handle_abort=1:handle_sigill=1:print_legend=0";
}

const char *undefined_options(void) {
    return "print_stacktrace=1:print_summary=1:report_error_type=1";
}

typedef struct {
    size_t inputs;
    bool troubled;
    FuzzSetup setup;
} Progress;

/* From a block of its exact size, so that reading past the end is caught. */
static void replay(Target target, const Text *input, Progress *progress) {
    uint8_t *bytes = allocate(input->length ? input->length : 1, 1);
    memcpy(bytes, text_string(input), input->length);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = HANG_SECONDS}, NULL);
    fuzz_run(target, bytes, input->length);
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    free(bytes);
    progress->inputs++;
}

/* Named beforehand, since a failure does not return. */
static void replay_file(Target target, const char *path, Progress *progress) {
    Text input = {0};
    if (file_read(path, SIZE_MAX, &input)) {
        Text name = {0};
        text_add_printable(&name, path);
        puts(text_string(&name));
        fflush(stdout);
        text_free(&name);
        replay(target, &input, progress);
    } else {
        complain("%s: cannot read: %s", path, strerror(errno));
        progress->troubled = true;
    }
    text_free(&input);
}

static void replay_path(Target target, const char *path, Progress *progress) {
    struct stat status;
    StringList paths = {0};
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        folder_list(path, &paths);
    else
        string_list_add(&paths, path);
    for (size_t i = 0; i < paths.count; i++)
        replay_file(target, paths.items[i], progress);
    string_list_free(&paths);
}

static void open_target(Target target, Progress *progress) {
    progress->setup.target = target;
    fuzz_open(&progress->setup);
}

/* What the plugin prints must not mix with the replies. */
static int serve(void) {
    FILE *replies = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    const arb_plugin *plugin = fuzz_linked_plugin();
    if (plugin_defect(plugin)) {
        fprintf(stderr, "%s\n", plugin_defect(plugin));
        return CANNOT_RUN;
    }
    host_serve(plugin, stdin, replies);
    return fclose(replies) != 0;
}

static void replay_all(const char *folder, Progress *progress) {
    StringList parts = {0};
    folder_list(folder, &parts);
    for (size_t i = 0; i < parts.count; i++) {
        const Target target = target_named(file_name_of(parts.items[i]));
        if (target < TARGET_COUNT) {
            open_target(target, progress);
            replay_path(target, parts.items[i], progress);
            fuzz_close();
        } else {
            complain("%s: not the name of a target", parts.items[i]);
            progress->troubled = true;
        }
    }
    string_list_free(&parts);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--serve") == 0)
        return serve();
    const bool keeps_going = argc > 1 && strcmp(argv[1], "--keep-going") == 0;
    argc -= keeps_going;
    argv += keeps_going;
    const bool all = argc > 1 && strcmp(argv[1], "--all") == 0;
    const Target target = target_named(argc > 1 ? argv[1] : "");
    const bool hex = argc == 4 && !all && strcmp(argv[2], "--hex") == 0;
    Text input = {0};
    if (argc < 3 || (!all && target == TARGET_COUNT) || (hex && !hex_decode(argv[3], &input))) {
        fputs(usage, stderr);
        return BAD_USAGE;
    }
    Progress progress = {
        .setup = {fuzz_linked_plugin(), .keeps_going = keeps_going, .every_path = true}};
    if (!all)
        open_target(target, &progress);
    if (hex)
        replay(target, &input, &progress);
    for (int i = 2; i < argc && !hex; i++) {
        if (all)
            replay_all(argv[i], &progress);
        else
            replay_path(target, argv[i], &progress);
    }
    fuzz_close();
    text_free(&input);
    printf("%zu inputs replay clean\n", progress.inputs);
    return progress.inputs > 0 && !progress.troubled ? 0 : BAD_USAGE;
}
