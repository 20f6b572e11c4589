#include "harness/cli/commands.h"
#include "harness/support/output.h"

#include <arbiter/types.h>

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    ExitCode (*run)(int argc, char **argv);
    const char *summary; /* NULL hides a command that only the program itself starts */
} Command;

static const Command commands[] = {
    {"check", command_check, "hold a move generator, a suite or games to the Laws"},
    {"init", command_init, "set up a project: its settings, a plugin and CI workflows"},
    {"perft", command_perft, "count the move sequences of a given length"},
    {"show", command_show, "a position, its legal moves, status and claims"},
    {"winnable", command_winnable, "which sides can still mate: dead positions, fallen flags"},
    {"serve", command_serve, "the reference as a UCI engine or an adapter, for other tools"},
    {"campaign", command_campaign, "fuzz night after night, and keep what is found"},
    {"host-plugin", command_host_plugin, NULL},
    {"screen-plugin", command_screen_plugin, NULL},
    {"convert", command_convert, "games and positions from one notation to another"},
    {"report", command_report, "saved results, speed and coverage as one page"},
    {"bench", command_bench, "measure the backends' speed, beside a peer"},
    {NULL, NULL, NULL},
};

static void print_usage(FILE *stream) {
    fputs("usage: arbiter COMMAND [OPTION...]\n\n", stream);
    for (const Command *command = commands; command->name; command++)
        if (command->summary)
            fprintf(stream, "  %-10s %s\n", command->name, command->summary);
    fputs("\n'arbiter COMMAND --help' lists a command's options.\n"
          "Exit: 0 conforms, 1 findings, 2 bad usage or input, 3 inconclusive.\n",
          stream);
}

static ExitCode dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    const char *name = argv[1];
    if (strcmp(name, "help") == 0 && argc > 2 && strcmp(argv[2], name) != 0) {
        static char help[] = "--help";
        memmove(argv + 1, argv + 2, (size_t)(argc - 2) * sizeof *argv);
        argv[argc - 1] = help;
        return dispatch(argc, argv);
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return EXIT_CONFORMS;
    }
    if (strcmp(name, "--version") == 0) {
        puts("arbiter " ARB_VERSION);
        return EXIT_CONFORMS;
    }
    for (const Command *command = commands; command->name; command++)
        if (strcmp(name, command->name) == 0)
            return command->run(argc - 1, argv + 1);
    complain("no command '%s'; 'arbiter --help' lists them", name);
    return EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
    /* A closed pipe or a file size limit must be an error that we report, not a silent death. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    const ExitCode code = dispatch(argc, argv);
    const bool flushed = fflush(stdout) == 0;
    if (flushed && !ferror(stdout))
        return (int)code;
    if (code != EXIT_BAD_INPUT)
        complain("standard output: cannot write: %s", strerror(errno ? errno : EIO));
    return EXIT_BAD_INPUT;
}
