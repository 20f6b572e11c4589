/* `arbiter serve`, and the hidden commands that serve a user's plugin in the same way. */
#include "harness/check/screen.h"
#include "harness/cli/commands.h"
#include "harness/cli/options.h"
#include "harness/serve/reference.h"
#include "harness/subjects/host.h"
#include "harness/subjects/plugin.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

ExitCode command_serve(int argc, char **argv) {
    const char *backend_name = "bitboard";
    const Option options[] = {
        {"backend", "B", "bitboard (the default) or mailbox", .text = &backend_name},
    };
    const Syntax syntax = {"serve uci|adapter [--backend B]\n\n"
                           "Answers on standard input and output, as an oracle for other tools.",
                           options, COUNT_OF(options), 1};
    Operands operands;
    if (!options_parse(&syntax, argc, argv, &operands))
        return operands.exit;
    const arb_backend *backend = arb_backend_named(backend_name);
    const char *protocol = operands.count ? operands.words[0] : "";
    if (!backend) {
        complain("no backend '%s'; use bitboard or mailbox", backend_name);
        return EXIT_BAD_INPUT;
    }
    if (strcmp(protocol, "uci") == 0) {
        reference_serve_uci(backend, stdin, stdout);
    } else if (strcmp(protocol, "adapter") == 0) {
        host_serve(reference_plugin(backend), stdin, stdout);
    } else {
        complain("serve needs a protocol: uci or adapter");
        return EXIT_BAD_INPUT;
    }
    return EXIT_CONFORMS;
}

static ExitCode serve_plugin(int argc, char **argv,
                             void (*serve)(const arb_plugin *, FILE *, FILE *)) {
    enum { CANNOT_RUN = 126 }; /* as from a shell */
    if (argc != 2) {
        complain("usage: arbiter %s LIBRARY", argv[0]);
        return EXIT_BAD_INPUT;
    }
    /* What the plugin prints must not mix with the replies. */
    FILE *replies = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    Text problem = {0};
    const arb_plugin *plugin = plugin_load(argv[1], &problem);
    if (!plugin)
        fprintf(stderr, "%s\n", text_string(&problem));
    text_free(&problem);
    if (!plugin || !replies)
        exit(CANNOT_RUN);
    serve(plugin, stdin, replies);
    fclose(replies);
    return EXIT_CONFORMS;
}

ExitCode command_host_plugin(int argc, char **argv) {
    return serve_plugin(argc, argv, host_serve);
}

ExitCode command_screen_plugin(int argc, char **argv) {
    return serve_plugin(argc, argv, screen_serve);
}
