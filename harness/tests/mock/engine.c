/* A UCI or xboard engine, or a perftree script, whose way of talking is set by KEY=VALUE arguments.
 * In `row`, `total` and `before`, $m is the move, $n its count, $i its number, $t the total so far,
 * $d the depth and $r a number that varies. `trouble` strikes where three pieces are left.
 * It exits with 9 if it is sent what its protocol does not allow. */
#include <arbiter/fen.h>
#include <arbiter/position.h>
#include <arbiter/san.h>
#include <arbiter/uci.h>

#include <ctype.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static char **settings;
static arb_state state, previous;
static bool chess960, ready_sent_early, greeted, san_accepted;
static unsigned games;

static const char *setting(const char *key, const char *otherwise) {
    for (char **each = settings; *each; each++)
        if (strncmp(*each, key, strlen(key)) == 0 && (*each)[strlen(key)] == '=')
            return *each + strlen(key) + 1;
    return otherwise;
}

static bool is(const char *key, const char *value) {
    return strcmp(setting(key, ""), value) == 0;
}

static void nap(long milliseconds) {
    fflush(stdout);
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

static void say(const char *line) {
    printf("%s%s", line, setting("newline", "\n"));
}

static void print_count(unsigned long long count) {
    if (count >= 1000) {
        print_count(count / 1000);
        printf("%s%03llu", setting("thousands", ""), count % 1000);
    } else {
        printf("%llu", count);
    }
}

typedef struct {
    char move[ARB_SAN_SIZE];
    unsigned long long nodes, index, total, depth;
} Fields;

static void print_format(const char *format, const Fields *fields) {
    static unsigned varying = 7;
    if (!*format)
        return;
    for (; *format; format++) {
        if (*format != '$') {
            putchar(*format == '~' ? '\0' : *format);
            continue;
        }
        const char key = *++format;
        if (key == 'm')
            fputs(fields->move, stdout);
        else if (key == 'r')
            printf("%u", (varying = varying * 1103 % 9973));
        else
            print_count(key == 'n'   ? fields->nodes
                        : key == 'i' ? fields->index
                        : key == 't' ? fields->total
                                     : fields->depth);
    }
    say("");
}

static int piece_count(void) {
    int count = 0;
    for (arb_square square = 0; square < 64; square++)
        count += arb_piece_on(&state, square) != ARB_NO_PIECE;
    return count;
}

static void make_trouble(void) {
    if (is("trouble", "crash")) {
        fputs("first words\nassertion failed: king\nlast words\n", stderr);
        signal(SIGSEGV, SIG_DFL);
        raise(SIGSEGV);
    }
    if (is("trouble", "exit"))
        _exit(7);
    if (is("trouble", "half"))
        fputs("Nodes sear", stdout);
    if (is("trouble", "close"))
        close(STDOUT_FILENO);
    while (is("trouble", "flood"))
        puts("info string still here");
    while (is("trouble", "endless"))
        fputs("no newline ", stdout);
    while (is("trouble", "rows"))
        puts("a1a2: 1");
    while (is("trouble", "stderr"))
        fputs("complaint\n", stderr);
    if (is("trouble", "odd"))
        puts("a9b1: 1\ne7e8k: 1\n0000: 1\na1a2: 1\na1a2: 1");
    else if (is("trouble", "pseudo"))
        puts("a1a8: 0");
    else
        nap(600000);
}

/* With `fault=pawns`, no pawn takes a double step. */
static bool is_forgotten(const arb_state *from, arb_move move) {
    return is("fault", "pawns") && abs(arb_move_to(move) - arb_move_from(move)) == 16 &&
           arb_type_of(arb_piece_on(from, arb_move_from(move))) == ARB_PAWN;
}

static unsigned long long count(const arb_state *from, unsigned depth, bool printing) {
    if (depth == 0 || (!printing && !is("fault", "pawns")))
        return arb_count(from, depth);
    arb_move_list legal;
    arb_legal_moves(from, &legal);
    Fields fields = {.depth = depth};
    for (size_t i = 0; i < legal.count; i++) {
        arb_state next;
        if (is_forgotten(from, legal.moves[i]))
            continue;
        arb_play(from, legal.moves[i], &next);
        fields.total += fields.nodes = count(&next, depth - 1, false);
        fields.index++;
        if (is("moves", "san"))
            arb_san_write(from, legal.moves[i], ARB_ENGLISH, fields.move);
        else
            arb_uci_write(legal.moves[i], chess960, fields.move);
        if (printing && !(depth == 1 && is("rows", "deep")))
            print_format(setting("row", "$m: $n"), &fields);
    }
    return fields.total;
}

static void perft(unsigned depth) {
    static unsigned counts;
    if (is("trouble", "sometimes") && ++counts % 2 == 0)
        abort();
    if (is("late", "yes")) {
        say("readyok");
        ready_sent_early = true;
        nap(5);
    }
    if (piece_count() == 3 && setting("trouble", NULL) && !is("trouble", "sometimes"))
        make_trouble();
    for (unsigned each = is("depths", "all") ? 1 : depth; each <= depth; each++) {
        Fields fields = {.depth = each};
        print_format(setting("before", ""), &fields);
        fields.total = count(&state, each, true);
        if (is("late", "yes"))
            nap(2);
        if (fields.total || !is("mated", "mute"))
            print_format(setting("total", "\nNodes searched: $t"), &fields);
    }
}

static void *perft_unflushed(void *depth) {
    nanosleep(&(struct timespec){0, 2000000}, NULL);
    perft(*(unsigned *)depth);
    return NULL;
}

static void perft_to_standard_error(unsigned depth) {
    const int output = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    perft(depth);
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
    close(output);
}

static void load(const char *fen) {
    arb_position position = arb_start_position();
    if (!is("ignores", "fen"))
        arb_fen_read(fen, chess960 ? ARB_CHESS960 : ARB_STANDARD, &position, &fen, NULL);
    arb_load_valid(&state, arb_bitboard(), &position);
}

static bool play(const char *text) {
    arb_move move;
    char san[ARB_SAN_SIZE];
    if (!arb_move_read(&state, text, ARB_ENGLISH, &move, NULL) || is_forgotten(&state, move) ||
        (san_accepted && strcmp(text, arb_san_write(&state, move, ARB_ENGLISH, san)) != 0))
        return false;
    if (is("promotions", "capital") && islower((unsigned char)text[4]))
        exit(9);
    previous = state;
    arb_play(&state, move, &state);
    return true;
}

static void play_all(char *moves) {
    for (char *move = strtok(moves, " "); move; move = strtok(NULL, " "))
        play(move);
}

static const char *after(const char *line, const char *prefix) {
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

static void search(const char *line) {
    static char best[ARB_UCI_SIZE] = "0000"; /* goes stale, as Ethereal's does */
    if (piece_count() == 3 && setting("trouble", NULL) && !is("trouble", "sometimes"))
        make_trouble();
    if (!strstr(line, setting("heeds", "go")))
        nap(600000);
    arb_move_list legal;
    arb_legal_moves(&state, &legal);
    if (legal.count)
        arb_uci_write(legal.moves[0], chess960, best);
    if (is("protocol", "xboard"))
        printf("move %s\n", best);
    else
        printf("info depth 1 score cp 0 nodes 20 pv %s\n%s%s\n", best, setting("best", "bestmove "),
               best);
}

static void obey_uci(char *line) {
    if (strcmp(line, "uci") == 0 && !is("lacks", "uci")) {
        greeted = true;
        say(setting("option", "option name UCI_Chess960 type check default false"));
        say("id name Mock 1.0\n"
            "option name Hash type spin default 1024 min 1 max 4096\nuciok");
    } else if (strcmp(line, "isready") == 0 && !is("lacks", "isready")) {
        if (!ready_sent_early)
            say("readyok");
        ready_sent_early = false;
    } else if (after(line, "setoption name ") && strstr(line, "960")) {
        chess960 = strstr(line, "true") != NULL;
    } else if (after(line, setting("loader", "\n"))) {
        load(after(line, setting("loader", "")));
    } else if (after(line, "position ") && (greeted || !setting("loader", NULL))) {
        load(after(line, "position fen ") ? after(line, "position fen ") : ARB_START_FEN);
        if (strstr(line, " moves "))
            play_all(strstr(line, " moves ") + strlen(" moves "));
    } else if (after(line, "go") && !is("lacks", "search")) {
        search(line);
    } else if (is("unknown", "echo")) {
        printf("Unknown command: %s\n", line);
    }
}

static void list_moves(void) {
    arb_move_list legal;
    char text[ARB_SAN_SIZE];
    arb_legal_moves(&state, &legal);
    for (size_t i = 0; i < legal.count; i++)
        printf("%s\t", arb_san_write(&state, legal.moves[i], ARB_ENGLISH, text));
    say("");
}

static bool declares(const char *feature) {
    return !is("version", "1") && strstr(setting("features", "ping=1 setboard=1"), feature);
}

static void send_features(void) {
    say("feature done=0");
    if (setting("initialises", NULL))
        nap(strtol(setting("initialises", ""), NULL, 10));
    printf("feature myname=\"Mock 1.0\" %s done=1\n", setting("features", "ping=1 setboard=1"));
}

static void obey_xboard(const char *line) {
    static const char harmless[] = "xboard easy force quit";
    if (after(line, "protover") && !is("version", "1")) {
        send_features();
    } else if (after(line, "accepted ") || after(line, "rejected ")) {
        san_accepted |= strcmp(line, "accepted san") == 0;
    } else if (after(line, "ping ")) {
        if (!declares("ping=1"))
            exit(9);
        printf("pong %s\npong %s\n", after(line, "ping "), after(line, "ping "));
    } else if (strcmp(line, "go") == 0 && !is("lacks", "search")) {
        search(line);
    } else if (strcmp(line, "new") == 0 || after(line, "setboard ")) {
        if (after(line, "setboard ") && declares("reuse=0") && games++)
            exit(9);
        chess960 = chess960 && after(line, "setboard ");
        load(after(line, "setboard ") ? after(line, "setboard ") : ARB_START_FEN);
    } else if (after(line, "variant ")) {
        chess960 = true;
    } else if (strcmp(line, "undo") == 0) {
        state = previous;
    } else if (strcmp(line, setting("list", "\n")) == 0) {
        list_moves();
    } else if (!strstr(harmless, line) &&
               !play(after(line, "usermove ") ? after(line, "usermove ") : line)) {
        const bool is_word = strlen(line) > 1 && !isdigit((unsigned char)line[1]);
        if (!is("unknown", "ignore") && !(is("unknown", "moves") && is_word))
            printf("Illegal move: %s\n", line);
        if (is("unknown", "exit"))
            exit(1);
    }
}

static void obey_perft(const char *arguments) {
    static unsigned depth;
    char *fen;
    pthread_t thread;
    depth = (unsigned)strtoul(arguments, &fen, 10);
    if (is("position", "argument"))
        load(*fen ? fen + 1 : ARB_START_FEN);
    if (is("counts", "stderr"))
        perft_to_standard_error(depth);
    else if (!is("counts", "thread"))
        perft(depth);
    else if (pthread_create(&thread, NULL, perft_unflushed, &depth) == 0)
        pthread_detach(thread);
}

/* With `reads=polling`, a line that is already in the buffer waits until more arrives. */
static bool read_line(char **line, size_t *capacity) {
    if (is("reads", "polling"))
        poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, -1);
    return getline(line, capacity, stdin) > 0;
}

int main(int argc, char **argv) {
    settings = argv + 1;
    load(ARB_START_FEN);
    if (is("protocol", "script")) {
        const bool has_moves = !strchr(argv[argc - 1], '/');
        load(argv[argc - 1 - has_moves]);
        if (has_moves)
            play_all(argv[argc - 1]);
        perft((unsigned)strtoul(argv[argc - 2 - has_moves], NULL, 10));
        return 0;
    }
    nap(strtol(setting("start", "0"), NULL, 10));
    char *line = NULL;
    bool locked = setting("password", NULL);
    for (size_t capacity = 0; read_line(&line, &capacity);) {
        line[strcspn(line, "\n")] = '\0';
        const char *depth = after(line, setting("command", "go perft"));
        if (locked)
            locked = strcmp(line, setting("password", "")) != 0;
        else if (depth && strtoul(depth, NULL, 10) > 0 && !(greeted && is("counts", "console")))
            obey_perft(depth);
        else if (after(line, setting("shallow", "\n")))
            perft(1);
        else if (is("protocol", "xboard"))
            obey_xboard(line);
        else
            obey_uci(line);
        if (locked) {
            say("say the password first");
            exit(1);
        }
        if (!is("lacks", "flush"))
            fflush(stdout);
    }
    free(line);
    return 0;
}
