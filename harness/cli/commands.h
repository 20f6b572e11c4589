/* The commands, each in a file of its name. argv[0] is the command's name. */
#ifndef HARNESS_CLI_COMMANDS_H
#define HARNESS_CLI_COMMANDS_H

typedef enum { EXIT_CONFORMS, EXIT_FINDINGS, EXIT_BAD_INPUT, EXIT_INCONCLUSIVE } ExitCode;

ExitCode command_init(int argc, char **argv);
ExitCode command_check(int argc, char **argv);
ExitCode command_perft(int argc, char **argv);
ExitCode command_show(int argc, char **argv);
ExitCode command_convert(int argc, char **argv);
ExitCode command_winnable(int argc, char **argv);
ExitCode command_serve(int argc, char **argv);
ExitCode command_host_plugin(int argc, char **argv);
ExitCode command_screen_plugin(int argc, char **argv);
ExitCode command_campaign(int argc, char **argv);
ExitCode command_bench(int argc, char **argv);
ExitCode command_report(int argc, char **argv);

#endif
