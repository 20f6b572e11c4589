#include "harness/subjects/host.h"

#include "harness/subjects/protocol.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 32 };

struct Host {
    arb_plugin plugin;
    void *game;
    bool loaded, chess960;
    Text fen;    /* as last loaded; empty once the game cannot be replayed from it */
    Text played; /* since then: each move after a space, for a plugin that cannot undo */
    Text body, reply;
    char *lists[DEEPEST + 1]; /* ARB_PLUGIN_TEXT_SIZE each, made when first needed */
};

/* Members that an older plugin lacks become NULL. */
static arb_plugin complete(const arb_plugin *plugin) {
    arb_plugin whole = {0};
    memcpy(&whole, plugin, plugin->size < sizeof whole ? plugin->size : sizeof whole);
    return whole;
}

const char *plugin_defect(const arb_plugin *plugin) {
    if (!plugin)
        return "arb_plugin_entry returned NULL";
    if (plugin->version != ARB_PLUGIN_VERSION)
        return "its table has another version; set `version` to ARB_PLUGIN_VERSION of this Arbiter";
    const arb_plugin whole = complete(plugin);
    if (!whole.load || !whole.moves || !whole.play)
        return "its table needs `load`, `moves`, `play`, and `size` set to sizeof(arb_plugin)";
    return NULL;
}

Host *host_open(const arb_plugin *plugin) {
    Host *host = allocate(1, sizeof *host);
    host->plugin = complete(plugin);
    host->game = host->plugin.create ? host->plugin.create() : NULL;
    return host;
}

void host_close(Host *host) {
    if (host->plugin.destroy)
        host->plugin.destroy(host->game);
    for (size_t i = 0; i < COUNT_OF(host->lists); i++)
        free(host->lists[i]);
    text_free(&host->fen);
    text_free(&host->played);
    text_free(&host->body);
    text_free(&host->reply);
    free(host);
}

static arb_plugin_result load(Host *host, const char *fen, bool chess960) {
    text_clear(&host->fen);
    text_add(&host->fen, fen);
    text_clear(&host->played);
    host->chess960 = chess960;
    const arb_plugin_result result = host->plugin.load(host->game, fen, chess960);
    host->loaded = result == ARB_PLUGIN_OK;
    return result;
}

static void forget_moves_from(Host *host, size_t length) {
    host->played.length = length;
    host->played.data[length] = '\0';
}

/* In `played`, a move in SAN is marked by a leading colon. */
static arb_plugin_result play(Host *host, const char *move, size_t length, bool in_san) {
    const size_t before = host->played.length;
    text_add(&host->played, in_san ? " :" : " ");
    const size_t start = host->played.length;
    text_add_bytes(&host->played, move, length);
    const arb_plugin_result result =
        (in_san ? host->plugin.play_san : host->plugin.play)(host->game, host->played.data + start);
    if (result != ARB_PLUGIN_OK || host->plugin.undo)
        forget_moves_from(host, before);
    return result;
}

static arb_plugin_result play_all(Host *host, const char *moves, bool in_san) {
    arb_plugin_result result = ARB_PLUGIN_OK;
    for (size_t length; result == ARB_PLUGIN_OK && (length = next_word(&moves)) > 0;
         moves += length) {
        const bool marked = *moves == ':' && host->plugin.play_san;
        result = play(host, moves + marked, length - marked, in_san || marked);
    }
    return result;
}

/* `length` is what `played` had before the move. */
static arb_plugin_result take_back(Host *host, size_t length) {
    if (host->plugin.undo)
        return host->plugin.undo(host->game);
    if (!host->fen.length)
        return ARB_PLUGIN_UNSUPPORTED;
    forget_moves_from(host, length);
    char *moves = text_take(&host->played);
    arb_plugin_result result = host->plugin.load(host->game, host->fen.data, host->chess960);
    if (result == ARB_PLUGIN_OK)
        result = play_all(host, moves, false);
    free(moves);
    return result;
}

static arb_plugin_result fill(Host *host, Writer writer, unsigned slot) {
    if (!host->lists[slot])
        host->lists[slot] = allocate(ARB_PLUGIN_TEXT_SIZE + HOST_TEXT_PADDING, 1);
    host->lists[slot][0] = '\0';
    return writer(host->game, host->lists[slot], ARB_PLUGIN_TEXT_SIZE);
}

void *host_game(const Host *host) {
    return host->game;
}

const char *host_text(Host *host, Writer writer) {
    return fill(host, writer, 0) == ARB_PLUGIN_OK ? host->lists[0] : NULL;
}

/* With `divided`, adds each first move and its count to it. */
static arb_plugin_result count(Host *host, unsigned depth, uint64_t *nodes, Text *divided) {
    arb_plugin_result result = fill(host, host->plugin.moves, depth);
    const char *move = host->lists[depth];
    *nodes = 0;
    for (size_t length; result == ARB_PLUGIN_OK && (length = next_word(&move)) > 0;
         move += length) {
        const size_t before = host->played.length;
        uint64_t below = 1;
        if (depth > 1 && (result = play(host, move, length, false)) == ARB_PLUGIN_OK &&
            (result = count(host, depth - 1, &below, NULL)) == ARB_PLUGIN_OK)
            result = take_back(host, before);
        *nodes += below;
        if (divided)
            text_printf(divided, " %.*s:%" PRIu64, (int)length, move, below);
    }
    return result == ARB_PLUGIN_REJECTED ? ARB_PLUGIN_THREW : result; /* its own move */
}

/* One request on its way to a member of the table. */
typedef void (*Member)(void);
typedef struct {
    Member member;
    const char *argument;
} Call;

static arb_plugin_result serve_perft(Host *host, Call call) {
    const unsigned long depth = strtoul(call.argument, NULL, 10);
    if (depth < 1 || depth > DEEPEST)
        return ARB_PLUGIN_UNSUPPORTED;
    uint64_t nodes = 0;
    Text divided = {0};
    const arb_plugin_result result = host->plugin.perft
                                         ? host->plugin.perft(host->game, (unsigned)depth, &nodes)
                                         : count(host, (unsigned)depth, &nodes, &divided);
    if (result == ARB_PLUGIN_OK)
        text_printf(&host->body, " %" PRIu64 "%s", nodes, text_string(&divided));
    text_free(&divided);
    return result;
}

static arb_plugin_result serve_start(Host *host, Call call) {
    (void)call;
    return load(host, ARB_START_FEN, false);
}

static arb_plugin_result serve_load(Host *host, Call call) {
    return load(host, call.argument, false);
}

static arb_plugin_result serve_load960(Host *host, Call call) {
    return load(host, call.argument, true);
}

static arb_plugin_result serve_moves(Host *host, Call call) {
    return play_all(host, call.argument, false);
}

static arb_plugin_result serve_sans(Host *host, Call call) {
    return play_all(host, call.argument, true);
}

static arb_plugin_result serve_move(Host *host, Call call) {
    return play(host, call.argument, strlen(call.argument), false);
}

static arb_plugin_result serve_san(Host *host, Call call) {
    return play(host, call.argument, strlen(call.argument), true);
}

static arb_plugin_result serve_action(Host *host, Call call) {
    return ((arb_plugin_result(*)(void *))call.member)(host->game);
}

/* After an error, the text is its reason. */
static arb_plugin_result serve_text(Host *host, Call call) {
    const arb_plugin_result result = fill(host, (Writer)call.member, 0);
    if ((result == ARB_PLUGIN_OK || result == ARB_PLUGIN_THREW) && host->lists[0][0]) {
        text_add(&host->body, " ");
        text_add(&host->body, host->lists[0]);
    }
    return result;
}

static arb_plugin_result serve_hex(Host *host, Call call) {
    const arb_plugin_result result = fill(host, (Writer)call.member, 0);
    if (result == ARB_PLUGIN_OK) {
        text_add(&host->body, " ");
        hex_encode(&(Text){host->lists[0], strlen(host->lists[0]), 0}, &host->body);
    }
    return result;
}

static bool is_square(const char *text) {
    return text[0] >= 'a' && text[0] <= 'h' && text[1] >= '1' && text[1] <= '8' && !text[2];
}

static arb_plugin_result serve_put(Host *host, Call call) {
    const char *square = call.argument;
    if (next_word(&square) != 1 || !strchr("PNBRQKpnbrqk", *square))
        return ARB_PLUGIN_REJECTED;
    const char piece = *square++;
    next_word(&square);
    text_clear(&host->fen);
    return is_square(square) ? host->plugin.put(host->game, piece, square) : ARB_PLUGIN_REJECTED;
}

static arb_plugin_result serve_remove(Host *host, Call call) {
    text_clear(&host->fen);
    return is_square(call.argument) ? host->plugin.remove(host->game, call.argument)
                                    : ARB_PLUGIN_REJECTED;
}

static arb_plugin_result serve_pgn(Host *host, Call call) {
    Text pgn = {0};
    const arb_plugin_result result = hex_decode(call.argument, &pgn)
                                         ? host->plugin.readpgn(host->game, text_string(&pgn))
                                         : ARB_PLUGIN_REJECTED;
    text_free(&pgn);
    text_clear(&host->fen);
    host->loaded = result == ARB_PLUGIN_OK;
    return result;
}

typedef arb_plugin_result Server(Host *host, Call call);
static Server serve_greeting;

static const struct {
    size_t member;
    uint64_t flag;
    Server *serve;
} services[REQUEST_COUNT] = {
#define REQUEST(id, name, effect, needs, reader, member, flag, server)                             \
    {offsetof(arb_plugin, member), flag, serve_##server},
#include "harness/subjects/requests.def"
#undef REQUEST
};

/* NULL if the plugin does not offer the request. */
static Member member_for(const arb_plugin *plugin, Request request) {
    Member member = NULL;
    if (request < REQUEST_COUNT && !(services[request].flag & ~plugin->flags))
        memcpy(&member, (const char *)plugin + services[request].member, sizeof member);
    return member;
}

static arb_plugin_result serve_greeting(Host *host, Call call) {
    (void)call;
    text_printf(&host->body, " %d", PROTOCOL_VERSION);
    for (Request request = REQUEST_START; request < REQUEST_COUNT; request++)
        if (member_for(&host->plugin, request))
            text_printf(&host->body, " %s", request_name(request));
    if (host->plugin.name)
        text_printf(&host->body, " name %s", host->plugin.name);
    return ARB_PLUGIN_OK;
}

static arb_plugin_result obey(Host *host, Request request, const char *argument) {
    const Call call = {member_for(&host->plugin, request), argument};
    if (!call.member)
        return ARB_PLUGIN_UNSUPPORTED;
    if (host->loaded || request == REQUEST_READPGN ||
        services[request].member == offsetof(arb_plugin, load))
        return services[request].serve(host, call);
    text_add(&host->body, " no game is loaded");
    return ARB_PLUGIN_REJECTED;
}

const char *host_reply(Host *host, const char *request) {
    static const Reply replies[] = {[ARB_PLUGIN_OK] = REPLY_OK,
                                    [ARB_PLUGIN_UNSUPPORTED] = REPLY_UNSUPPORTED,
                                    [ARB_PLUGIN_REJECTED] = REPLY_REJECTED};
    const size_t length = next_word(&request);
    const char *argument = request + length;
    next_word(&argument);
    text_clear(&host->body);
    const size_t result = obey(host, request_named(request, length), argument);
    text_clear(&host->reply);
    text_add(&host->reply, reply_mark(result < COUNT_OF(replies) ? replies[result] : REPLY_THREW));
    text_add(&host->reply, text_string(&host->body));
    for (char *newline = host->reply.data; (newline = strpbrk(newline, "\r\n"));)
        *newline = ' ';
    return host->reply.data;
}

void host_serve(const arb_plugin *plugin, FILE *input, FILE *output) {
    Host *host = host_open(plugin);
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, input) >= 0) {
        line[strcspn(line, "\r\n")] = '\0';
        /* Each reply goes out at once, so that a crash is laid at the right request. */
        if (fprintf(output, "%s\n", host_reply(host, line)) < 0 || fflush(output) != 0)
            break;
    }
    free(line);
    host_close(host);
}
