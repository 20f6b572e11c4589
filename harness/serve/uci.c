#include "harness/serve/reference.h"

#include "harness/subjects/subject.h"
#include "harness/support/memory.h"

#include <arbiter/position.h>
#include <arbiter/uci.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    FILE *output;
    arb_state state;
    bool has_position; /* false after a bad one: an oracle must not answer for the one before */
    bool chess960;     /* the option */
    bool searching;    /* `go infinite` awaits `stop` */
} Session;

enum { DEEPEST = 32 };

static void report(Session *session, const char *cause) {
    Text line = {0};
    text_add_printable(&line, cause);
    fprintf(session->output, "info string error: %s\n", text_string(&line));
    text_free(&line);
}

static bool lacks_position(Session *session) {
    if (!session->has_position)
        report(session, "the last position was refused");
    return !session->has_position;
}

static char *write_move(const Session *session, arb_move move, char text[ARB_UCI_SIZE]) {
    arb_position position;
    arb_store(&session->state, &position);
    return arb_uci_write(move, session->chess960 || position.chess960, text);
}

static void introduce(Session *session, char *arguments) {
    (void)arguments;
    fprintf(session->output,
            "id name Arbiter " ARB_VERSION " (%s)\nid author The Arbiter project\n"
            "option name UCI_Chess960 type check default false\nuciok\n",
            arb_backend_name(session->state.backend));
}

static void confirm(Session *session, char *arguments) {
    (void)arguments;
    fputs("readyok\n", session->output);
}

static void ignore(Session *session, char *arguments) {
    (void)session, (void)arguments;
}

static void set_option(Session *session, char *arguments) {
    if (strstr(arguments, "UCI_Chess960"))
        session->chess960 = strstr(arguments, "true") != NULL;
}

static void set_position(Session *session, char *arguments) {
    char *moves = strstr(arguments, " moves"), *rest = NULL;
    if (moves) {
        *moves = '\0';
        moves = strtok_r(moves + strlen(" moves"), " \t", &rest);
    }
    const char *fen = starts_with(arguments, "startpos") ? ARB_START_FEN
                      : starts_with(arguments, "fen ")   ? arguments + strlen("fen ")
                                                         : NULL;
    arb_position start;
    arb_error error = {.message = "'position' needs 'startpos' or 'fen FEN'"};
    bool valid = fen && arb_fen_read(fen, session->chess960 ? ARB_CHESS960 : ARB_STANDARD, &start,
                                     NULL, &error);
    if (valid)
        arb_load_valid(&session->state, session->state.backend, &start);
    for (; valid && moves; moves = strtok_r(NULL, " \t", &rest)) {
        arb_move move;
        valid = arb_uci_read(&session->state, moves, &move, &error);
        if (valid)
            arb_play(&session->state, move, &session->state);
    }
    session->has_position = valid;
    if (!valid)
        report(session, error.message);
}

static void divide(Session *session, char *arguments) {
    const unsigned long depth = strtoul(arguments, NULL, 10);
    if (depth < 1 || depth > DEEPEST) {
        report(session, "perft needs a depth from 1 to 32");
        return;
    }
    if (lacks_position(session))
        return;
    arb_move_list legal;
    arb_legal_moves(&session->state, &legal);
    uint64_t total = 0;
    for (size_t i = 0; i < legal.count; i++) {
        arb_state next;
        char text[ARB_UCI_SIZE];
        arb_play(&session->state, legal.moves[i], &next);
        const uint64_t nodes = arb_count(&next, (unsigned)depth - 1);
        fprintf(session->output, "%s: %" PRIu64 "\n", write_move(session, legal.moves[i], text),
                nodes);
        total += nodes;
    }
    fprintf(session->output, "\nNodes searched: %" PRIu64 "\n\n", total);
}

/* There is no search: any legal move will do. */
static void stop(Session *session, char *arguments) {
    (void)arguments;
    if (!session->searching)
        return;
    session->searching = false;
    arb_move_list legal = {.count = 0};
    if (!lacks_position(session))
        arb_legal_moves(&session->state, &legal);
    char text[ARB_UCI_SIZE];
    fprintf(session->output, "bestmove %s\n",
            legal.count ? write_move(session, legal.moves[0], text) : "0000");
}

static void go(Session *session, char *arguments) {
    if (starts_with(arguments, "perft")) {
        divide(session, arguments + strlen("perft"));
        return;
    }
    session->searching = true;
    if (!strstr(arguments, "infinite") && !strstr(arguments, "ponder"))
        stop(session, arguments);
}

static void display(Session *session, char *arguments) {
    (void)arguments;
    if (lacks_position(session))
        return;
    arb_position position;
    char fen[ARB_FEN_SIZE];
    arb_store(&session->state, &position);
    fprintf(session->output, "Fen: %s\n", arb_fen_write(&position, fen));
}

/* False after `quit`. */
static bool obey(Session *session, char *line) {
    static const struct {
        const char *name;
        void (*run)(Session *session, char *arguments);
    } commands[] = {
        {"uci", introduce},     {"isready", confirm},
        {"ucinewgame", ignore}, {"setoption", set_option},
        {"debug", ignore},      {"go", go},
        {"perft", divide},      {"position", set_position},
        {"stop", stop},         {"ponderhit", stop},
        {"d", display},
    };
    char *rest;
    const char *name = strtok_r(line, " \t", &rest);
    if (!name || strcmp(name, "quit") == 0)
        return !name;
    char nothing[] = "";
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i].name) == 0) {
            commands[i].run(session, rest ? rest + strspn(rest, " \t") : nothing);
            return true;
        }
    }
    report(session, "unknown command");
    return true;
}

void reference_serve_uci(const arb_backend *backend, FILE *input, FILE *output) {
    Session session = {.output = output, .has_position = true};
    const arb_position start = arb_start_position();
    arb_load_valid(&session.state, backend, &start);
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, input) >= 0) {
        line[strcspn(line, "\r\n")] = '\0';
        if (!obey(&session, line) || fflush(output) != 0)
            break;
    }
    free(line);
}
