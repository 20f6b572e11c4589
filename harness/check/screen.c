#include "harness/check/screen.h"

#include "harness/judge/session.h"
#include "harness/subjects/plugin.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <arbiter/uci.h>

#include <stdlib.h>
#include <string.h>

enum { MOVE_CODES = 1 << 16, STEPS_BETWEEN_CLOCKS = 16 };

typedef struct {
    arb_plugin plugin;
    void *game;
    Session *session; /* judges all that is not plain at a glance */
    Sweep sweep;
    uint64_t previous;
    uint8_t is_legal[MOVE_CODES]; /* all clear between positions */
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

/* The move as standard coordinates show it. */
static arb_move as_written(arb_move move, bool chess960) {
    const arb_square from = arb_move_from(move), to = arb_move_to(move);
    if (arb_kind_of(move) == ARB_CASTLING && !chess960)
        return arb_move_of(from, (arb_square)(to > from ? from + 2 : from - 2), ARB_NORMAL);
    return arb_kind_of(move) < ARB_PROMOTE_KNIGHT ? arb_move_of(from, to, ARB_NORMAL) : move;
}

/* Reads one move and the space after it. ARB_NO_MOVE for anything but plain coordinates. */
static arb_move read_coordinates(const char **cursor) {
    static const char promotions[] = "nbrq";
    const char *text = *cursor;
    const unsigned from_file = text[0] - 'a', from_rank = text[1] - '1';
    const unsigned to_file = text[2] - 'a', to_rank = text[3] - '1';
    const char *promotion = text[4] > ' ' ? strchr(promotions, text[4]) : NULL;
    text += 4 + (promotion != NULL);
    if ((from_file | from_rank | to_file | to_rank) > 7 || (*text && *text++ != ' '))
        return ARB_NO_MOVE;
    *cursor = text;
    return arb_move_of((arb_square)(8 * from_rank + from_file), (arb_square)(8 * to_rank + to_file),
                       promotion ? (arb_move_kind)(ARB_PROMOTE_KNIGHT + (promotion - promotions))
                                 : ARB_NORMAL);
}

/* Each listed move takes a mark away, so a move listed twice finds none. */
static bool lists_the_legal_moves(Screen *screen, const arb_position *position) {
    const bool chess960 = position->chess960;
    const CastlingStyle usual = chess960 ? CASTLING_KING_TAKES_ROOK : CASTLING_KING_TWO_SQUARES;
    const Spelling *spelling = &screen->session->subject->spelling;
    bool is_right = true;
    arb_state state;
    arb_move_list legal;
    arb_load_valid(&state, screen->session->reference, position);
    arb_legal_moves(&state, &legal);
    for (size_t i = 0; i < legal.count; i++) {
        if (arb_kind_of(legal.moves[i]) != ARB_NORMAL) {
            is_right &= arb_kind_of(legal.moves[i]) != ARB_CASTLING ||
                        (chess960 ? spelling->castling960 : spelling->castling) == usual;
            legal.moves[i] = as_written(legal.moves[i], chess960);
        }
        screen->is_legal[legal.moves[i]] = true;
    }
    size_t listed = 0;
    for (const char *text = screen->moves; *text && is_right; listed++) {
        uint8_t *mark = &screen->is_legal[read_coordinates(&text)];
        is_right = *mark;
        *mark = false;
    }
    is_right &= listed == legal.count;
    for (size_t i = 0; !is_right && i < legal.count; i++)
        screen->is_legal[legal.moves[i]] = false;
    return is_right;
}

static bool is_leading_fields(const char *text, const char *fen) {
    const size_t length = strlen(text);
    return strncmp(text, fen, length) == 0 && (!fen[length] || fen[length] == ' ');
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
    const unsigned plainly_right = (unsigned)lists_the_legal_moves(screen, position) << ASK_MOVES |
                                   (unsigned)(*screen->fen && is_leading_fields(screen->fen, fen))
                                       << ASK_POSITION;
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
