/* A chess engine with faults that can be switched on, for measuring what the harness finds. It
 * shares no code with the library, and is right when no fault is on. */
#include "attacks.h"
#include "protocols.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

static int run(int count, char **words) {
    const char *mode = count ? words[0] : "";
    if (count == 1 && strcmp(mode, "list") == 0) {
        print_faults();
        return 0;
    }
    static const char *const uci_modes[UCI_MODES] = {"uci", "bare", "search", "searchmoves",
                                                     "trusting"};
    for (UciMode each = MODE_UCI; each < UCI_MODES; each++)
        if (count == 1 && strcmp(mode, uci_modes[each]) == 0)
            return speak_uci(each);
    if (count == 1 && strcmp(mode, "adapter") == 0)
        return speak_adapter();
    if ((count == 3 || count == 4) && strcmp(mode, "script") == 0)
        return answer_script(words[1], words[2], words[3]);
    fputs("usage: faulty [--fault NAME[,NAME...]] uci|bare|search|searchmoves|trusting|adapter\n"
          "       faulty [--fault NAME[,NAME...]] script DEPTH FEN [MOVES]\n"
          "       faulty list\n",
          stderr);
    return 2;
}

int main(int argc, char **argv) {
    int next = 1;
    for (; next + 1 < argc && strcmp(argv[next], "--fault") == 0; next += 2)
        if (!switch_faults_on(argv[next + 1]))
            return 2;
    /* Its crashes are deliberate, and leave no core files. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    build_tables();
    return run(argc - next, argv + next);
}
