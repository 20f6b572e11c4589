#include "harness/check/screen.h"

#include "harness/judge/glance.h"
#include "harness/judge/session.h"
#include "harness/subjects/plugin.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <arbiter/uci.h>

#include <stdlib.h>
#include <string.h>

enum { STEPS_BETWEEN_CLOCKS = 16 };

typedef struct {
    arb_plugin plugin;
    void *game;
    Session *session; /* judges all that is not plain at a glance */
    Sweep sweep;
    uint64_t previous;
    /* As the plugin last wrote them. A whole move may be read at the end of its list. */
    char moves[ARB_PLUGIN_TEXT_SIZE + ARB_UCI_SIZE], fen[ARB_PLUGIN_TEXT_SIZE + 1];
    Response response;
} Screen;

/* The session gets the game that the screen has loaded, and the answers that it has had. A second
 * call might hide a fault that comes and goes. */
static const Screen *serving;

static void *lend_game(void) {
    return serving->game;
}

static arb_plugin_result keep_position(void *game, const char *fen, int chess960) {
    (void)game, (void)fen, (void)chess960;
    return ARB_PLUGIN_OK;
}

static arb_plugin_result repeat_moves(void *game, char *text, size_t size) {
    (void)game;
    snprintf(text, size, "%s", serving->moves);
    return ARB_PLUGIN_OK;
}

static arb_plugin_result repeat_fen(void *game, char *text, size_t size) {
    (void)game;
    snprintf(text, size, "%s", serving->fen);
    return ARB_PLUGIN_OK;
}

static bool vouch_for(Screen *screen, const arb_position *position) {
    const arb_plugin *plugin = &screen->plugin;
    const Subject *subject = screen->session->subject;
    char fen[ARB_FEN_SIZE];
    arb_fen_write_as(position, ARB_EP_ALWAYS, subject->spelling.rights960, fen);
    *screen->moves = *screen->fen = '\0';
    if (plugin->load(screen->game, fen, position->chess960) != ARB_PLUGIN_OK ||
        plugin->moves(screen->game, screen->moves, ARB_PLUGIN_TEXT_SIZE) != ARB_PLUGIN_OK ||
        (plugin->fen &&
         plugin->fen(screen->game, screen->fen, ARB_PLUGIN_TEXT_SIZE) != ARB_PLUGIN_OK))
        return false;
    arb_state state;
    arb_load_valid(&state, screen->session->reference, position);
    const unsigned plainly_right =
        (unsigned)lists_plainly(subject, &state, position->chess960, screen->moves) << ASK_MOVES |
        (unsigned)is_leading_fields(screen->fen, fen) << ASK_POSITION;
    unsigned left = subject->topics & SCREENED_TOPICS & ~plainly_right;
    for (bool is_loaded = false; left; left &= left - 1, is_loaded = true) {
        const Question question = {.topic = (Topic)__builtin_ctz(left),
                                   .test_case = {.start = *position},
                                   .depth = 1,
                                   .continues = is_loaded};
        const Judgement *judgement = ask(screen->session, &question, &screen->response);
        if (!judgement->compared || judgement->count > 0)
            return false;
    }
    return true;
}

static ScreenReply screen_steps(Screen *screen, uint64_t first, uint64_t end) {
    const double deadline = seconds_now() + SCREEN_SECONDS;
    ScreenReply reply = {.step = first};
    PositionList positions;
    for (unsigned busy = 0; reply.step < end; reply.step++) {
        sweep_expand(&screen->sweep, reply.step, &positions);
        for (size_t i = positions.count; i > 0 && !reply.is_suspect; i--)
            reply.is_suspect = !vouch_for(screen, &positions.items[i - 1]);
        if (reply.is_suspect)
            break;
        if (positions.count == 0)
            continue;
        reply.positions += positions.count;
        screen->previous = reply.step;
        /* The clock would cost a fast plugin too much, and a slow one shows at its first step. */
        if (busy++ % STEPS_BETWEEN_CLOCKS == 0 && seconds_now() > deadline)
            end = reply.step + 1;
    }
    reply.previous = screen->previous;
    reply.statuses = screen->session->ledger->statuses;
    return reply;
}

static bool take_up(Screen *screen, const ScreenRequest *request) {
    Text problem = {0};
    const bool is_known = sweep_start(&screen->sweep, request->sweep, request->chess960,
                                      request->shard, request->shards, &problem);
    text_free(&problem);
    *screen->session->conventions = request->conventions;
    screen->session->subject->spelling = request->spelling;
    return is_known;
}

void screen_encode(const void *message, size_t size, Text *line) {
    Text bytes = {0};
    text_add_bytes(&bytes, message, size);
    hex_encode(&bytes, line);
    text_add(line, "\n");
    text_free(&bytes);
}

bool screen_decode(const char *line, void *message, size_t size) {
    Text bytes = {0};
    const bool fits = hex_decode(line, &bytes) && bytes.length == size;
    if (fits)
        memcpy(message, bytes.data, size);
    text_free(&bytes);
    return fits;
}

static void reply_to_lines(Screen *screen, FILE *input, FILE *output) {
    char *line = NULL;
    size_t capacity = 0;
    Text text = {0};
    for (ScreenRequest request; getline(&line, &capacity, input) >= 0;) {
        line[strcspn(line, "\n")] = '\0';
        if (!screen_decode(line, &request, sizeof request) ||
            (screen->sweep.class_count == 0 && !take_up(screen, &request)))
            break;
        const ScreenReply reply = screen_steps(screen, request.step, request.end);
        text_clear(&text);
        screen_encode(&reply, sizeof reply, &text);
        if (fputs(text.data, output) < 0 || fflush(output) != 0)
            break;
    }
    text_free(&text);
    free(line);
}

void screen_serve(const arb_plugin *plugin, FILE *input, FILE *output) {
    Screen *screen = allocate(1, sizeof *screen);
    /* Members that an older plugin lacks stay NULL. */
    memcpy(&screen->plugin, plugin, plugin->size < sizeof *plugin ? plugin->size : sizeof *plugin);
    screen->game = screen->plugin.create ? screen->plugin.create() : NULL;
    serving = screen;
    arb_plugin lent = screen->plugin;
    lent.create = lend_game;
    lent.destroy = NULL;
    lent.load = keep_position;
    lent.moves = repeat_moves;
    lent.fen = lent.fen ? repeat_fen : NULL;
    screen->session = session_new(subject_from_plugin(&lent));
    screen->previous = UINT64_MAX;
    reply_to_lines(screen, input, output);
    session_close(screen->session);
    if (screen->plugin.destroy)
        screen->plugin.destroy(screen->game);
    free(screen);
}
