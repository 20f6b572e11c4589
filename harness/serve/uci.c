#include "harness/serve/reference.h"

#include "harness/subjects/tokens.h"
#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <arbiter/fen.h>
#include <arbiter/position.h>
#include <arbiter/uci.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    FILE *output;
    arb_state state;
    bool has_position; /* false after a bad one: an oracle must not answer for the one before */
    bool chess960;     /* the option */
    bool searching;    /* `go infinite` awaits `stop` */
    arb_move best;     /* of that search, or ARB_NO_MOVE */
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

/* What follows the first `word` among words with single spaces between them, or NULL. */
static char *after_word(char *words, const char *word) {
    const size_t length = strlen(word);
    for (char *at = words; *at; at += strcspn(at, " "), at += *at == ' ')
        if (strncasecmp(at, word, length) == 0 && (at[length] == ' ' || !at[length]))
            return at + length + (at[length] == ' ');
    return NULL;
}

static void set_option(Session *session, char *arguments) {
    if (after_word(arguments, "UCI_Chess960"))
        session->chess960 = after_word(arguments, "true") != NULL;
}

static void set_position(Session *session, char *arguments) {
    char *moves = after_word(arguments, "moves"), *rest = NULL;
    const char *fen =
        after_word(arguments, "startpos") ? ARB_START_FEN : after_word(arguments, "fen");
    if (moves) {
        moves[-(ptrdiff_t)strlen("moves") - (*moves != '\0')] = '\0';
        moves = strtok_r(moves, " ", &rest);
    }
    arb_position start;
    arb_error error = {.message = "'position' needs 'startpos' or 'fen FEN'"};
    bool valid = fen && arb_fen_read(fen, session->chess960 ? ARB_CHESS960 : ARB_STANDARD, &start,
                                     NULL, &error);
    if (valid)
        arb_load_valid(&session->state, session->state.backend, &start);
    for (; valid && moves; moves = strtok_r(NULL, " ", &rest)) {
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

static void stop(Session *session, char *arguments) {
    (void)arguments;
    char text[ARB_UCI_SIZE];
    if (session->searching)
        fprintf(session->output, "bestmove %s\n",
                session->best == ARB_NO_MOVE ? "0000" : write_move(session, session->best, text));
    session->searching = false;
}

/* There is no search: the first legal move will do, of `searchmoves` if they are given. */
static arb_move choose_move(const Session *session, char *searchmoves) {
    arb_move_list legal;
    arb_legal_moves(&session->state, &legal);
    if (!searchmoves || !*searchmoves)
        return legal.count ? legal.moves[0] : ARB_NO_MOVE;
    char *rest;
    arb_move move;
    for (char *word = strtok_r(searchmoves, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        if (arb_uci_read(&session->state, word, &move, NULL))
            return move;
    return ARB_NO_MOVE;
}

static void go(Session *session, char *arguments) {
    if (after_word(arguments, "perft")) {
        divide(session, after_word(arguments, "perft"));
        return;
    }
    const bool waits = after_word(arguments, "infinite") || after_word(arguments, "ponder");
    session->searching = true;
    session->best = lacks_position(session)
                        ? ARB_NO_MOVE
                        : choose_move(session, after_word(arguments, "searchmoves"));
    if (!waits)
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

/* Skips unknown words before the command, as UCI asks. False after `quit`. */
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
    char *rest, nothing[] = "";
    const char *name = strtok_r(squeeze_spaces(line), " ", &rest);
    const bool is_blank = !name;
    for (; name; name = strtok_r(NULL, " ", &rest)) {
        if (strcmp(name, "quit") == 0)
            return false;
        for (size_t i = 0; i < COUNT_OF(commands); i++) {
            if (strcmp(name, commands[i].name) == 0) {
                commands[i].run(session, rest ? rest : nothing);
                return true;
            }
        }
    }
    if (!is_blank)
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
        if (!obey(&session, line) || fflush(output) != 0)
            break;
    }
    free(line);
}
