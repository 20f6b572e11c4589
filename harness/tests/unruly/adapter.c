/* A sound adapter that misbehaves as its KEY=VALUE arguments say. `does` is what it does: decline,
 * bare, stall, die, late, wrong, slow or keep (a rejected move stays on the board). It does so from
 * question number `from` on, to one in `one_in`, or for `once` only, and to requests that begin
 * with `to`. `where=castling` limits it to positions in which White may castle short.
 * `room=N` makes a game of more than N plies overrun its memory. */
#include "harness/serve/reference.h"
#include "harness/subjects/host.h"
#include "harness/support/random.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static char **settings;

static const char *setting(const char *key, const char *otherwise) {
    for (char **each = settings; *each; each++)
        if (starts_with(*each, key) && (*each)[strlen(key)] == '=')
            return *each + strlen(key) + 1;
    return otherwise;
}

static long number(const char *key, const char *otherwise) {
    return strtol(setting(key, otherwise), NULL, 10);
}

static bool does(const char *what) {
    return strcmp(setting("does", ""), what) == 0;
}

static bool is_question(const char *request) {
    const char *to = setting("to", NULL);
    return to ? starts_with(request, to)
              : starts_with(request, "moves") || starts_with(request, "perft");
}

/* `once` names a file, so that it holds across processes. */
static bool is_due(Host *host, Random *random) {
    static long asked;
    return ++asked > number("from", "0") && random_one_in(random, (int)number("one_in", "1")) &&
           (!setting("where", NULL) || strstr(host_reply(host, "moves"), "e1g1")) &&
           (!setting("once", NULL) || open(setting("once", ""), O_CREAT | O_EXCL, 0600) >= 0);
}

static const char *misbehave(Host *host, const char *request) {
    const long milliseconds = does("stall") ? 600000 : number("ms", "0");
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
    if (does("die"))
        raise(SIGKILL);
    if (does("wrong"))
        return starts_with(request, "perft") ? "@ok 987654321" : "@ok a1a1";
    return does("decline") ? "@unsupported" : does("bare") ? "@ok" : host_reply(host, request);
}

/* As with a corrupt heap, a young process dies of it at once, and an old one two games later. */
static void mind_the_room(const char *request) {
    static long games, plies, last_game = -1;
    if (starts_with(request, "load") || starts_with(request, "start"))
        games++, plies = 0;
    for (const char *each = request; starts_with(request, "play") && *each; each++)
        plies += *each == ' ';
    if (plies > number("room", "1000000") && last_game < 0)
        last_game = games < 200 ? games : games + 2;
    if (games == last_game)
        raise(SIGKILL);
}

int main(int argc, char **argv) {
    (void)argc;
    settings = argv + 1;
    Random random = random_stream((uint64_t)getpid(), 0);
    Host *host = host_open(reference_plugin(arb_bitboard()));
    char *request = NULL;
    bool is_spoilt = false;
    for (size_t size = 0; getline(&request, &size, stdin) > 0; fflush(stdout)) {
        request[strcspn(request, "\n")] = '\0';
        mind_the_room(request);
        const char *reply =
            starts_with(request, "hello")
                ? "@ok 1 start load play moves perft status try name Unruly"
            : does("keep")
                ? (is_spoilt && is_question(request) ? "@ok 1" : host_reply(host, request))
            : is_question(request) && is_due(host, &random) ? misbehave(host, request)
                                                            : host_reply(host, request);
        is_spoilt = starts_with(reply, "@rejected") || (is_spoilt && !is_question(request));
        puts(reply);
    }
    free(request);
    host_close(host);
    return 0;
}
