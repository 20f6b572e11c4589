/* The handshake of an xboard engine: its features, and the fence that it answers. */
#include "harness/subjects/xboard.h"

#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define GREETING "xboard\nprotover 2\n"
#define UNKNOWN_WORD "sync"

/* The protocol allows two seconds for the features, and an hour after done=0. */
static const double FEATURE_SECONDS = 2, SECONDS_AFTER_DONE_0 = 3600, WAKING_SECONDS = 0.05;
enum { MOST_FEATURES = 4096, WAKING_STARTS = 10, FENCE_TEXT_SIZE = 24 };

/* The number tells the reply from a second answer to an earlier fence. */
static char *write_fence(XboardFence fence, unsigned number, const char *ping,
                         char text[FENCE_TEXT_SIZE]) {
    const char file = (char)('a' + number % 8), rank = (char)('1' + number / 8 % 8);
    if (fence == FENCE_ILLEGAL_MOVE)
        snprintf(text, FENCE_TEXT_SIZE, "%c%c%c%c", file, rank, file, rank);
    else
        snprintf(text, FENCE_TEXT_SIZE, "%s%u", fence == FENCE_PING ? ping : UNKNOWN_WORD, number);
    return text;
}

static void send_fence(Xboard *engine, XboardFence fence) {
    char text[FENCE_TEXT_SIZE];
    write_fence(fence, engine->fences_sent, "ping ", text);
    if (fence == FENCE_ILLEGAL_MOVE)
        xboard_send_move(engine, text);
    else
        child_sendf(&engine->counter.child, "%s\n", text);
}

static bool answers_fence(const Xboard *engine, XboardFence fence, const char *line) {
    char text[FENCE_TEXT_SIZE];
    return fence != FENCE_NONE &&
           strstr(line, write_fence(fence, engine->fences_sent, "pong ", text));
}

void xboard_send_fence(Counter *counter) {
    Xboard *engine = (Xboard *)counter;
    engine->fences_sent++;
    send_fence(engine, engine->fence);
}

bool xboard_is_fence(Counter *counter, const char *line) {
    return answers_fence((Xboard *)counter, ((Xboard *)counter)->fence, line);
}

bool xboard_is_complaint(const char *line) {
    static const char *const prefixes[] = {"illegal", "invalid", "error", "tellusererror",
                                           "unknown"};
    line += strspn(line, " \t");
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncasecmp(line, prefixes[i], strlen(prefixes[i])) == 0)
            return !strstr(line, UNKNOWN_WORD);
    return false;
}

/* One start of the process. */
typedef struct {
    Xboard *engine;
    bool first;   /* later starts take in no features, so that what was learnt since stands */
    bool pending; /* between done=0 and done=1 */
    bool done;
    unsigned feature_count;
} Handshake;

static void note_feature(Xboard *engine, const char *name, const char *value) {
    Subject *subject = &engine->counter.subject;
    XboardFeatures *features = &engine->features;
    const struct {
        const char *name;
        bool *setting;
    } switches[] = {{"ping", &features->ping},         {"setboard", &features->setboard},
                    {"usermove", &features->usermove}, {"san", &features->san},
                    {"memory", &features->memory},     {"reuse", &features->reuse},
                    {"time", &features->time},         {"colors", &features->colors}};
    features->any = true;
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (strcmp(name, switches[i].name) == 0)
            *switches[i].setting = *value == '1';
    if (strcmp(name, "myname") == 0)
        snprintf(subject->name, sizeof subject->name, "%.127s", value);
    subject->chess960 |= strcmp(name, "variants") == 0 && strstr(value, "fischerandom");
}

static bool is_known_feature(const char *name) {
    static const char *const known[] = {
        "ping",    "setboard", "playother", "san",    "usermove", "time",   "draw",   "sigint",
        "sigterm", "reuse",    "analyze",   "myname", "variants", "colors", "ics",    "name",
        "pause",   "nps",      "debug",     "memory", "smp",      "egt",    "option", "done"};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strcmp(name, known[i]) == 0)
            return true;
    return false;
}

/* Answers each NAME=VALUE of a `feature` line, which it cuts up. False for any other line. */
static bool take_features(Handshake *handshake, char *line) {
    char *rest = strstr(squeeze_spaces(line), "feature ");
    if (!rest || !strchr(rest, '=') || line[0] == '#')
        return false;
    rest += strlen("feature ");
    for (char *equals;
         (equals = strchr(rest, '=')) && handshake->feature_count++ < MOST_FEATURES;) {
        const char *name = rest + strspn(rest, " ");
        const bool quoted = equals[1] == '"';
        char *value = equals + 1 + quoted, *end = value + strcspn(value, quoted ? "\"" : " ");
        rest = end + (*end != '\0');
        *equals = *end = '\0';
        child_sendf(&handshake->engine->counter.child, "%s %s\n",
                    is_known_feature(name) ? "accepted" : "rejected", name);
        if (handshake->first)
            note_feature(handshake->engine, name, value);
        if (strcmp(name, "done") == 0) {
            handshake->done = *value == '1';
            handshake->pending = !handshake->done;
        }
    }
    return true;
}

/* CHILD_LINE once the engine has sent all its features, or refused `protover`. */
static ChildEvent read_features(Handshake *handshake, double deadline) {
    Child *child = &handshake->engine->counter.child;
    const double lifted = seconds_now() + SECONDS_AFTER_DONE_0;
    while (!handshake->done) {
        char *line;
        const ChildEvent event = child_read(child, handshake->pending ? lifted : deadline, &line);
        if (event != CHILD_LINE)
            return event;
        if (!take_features(handshake, line) && xboard_is_complaint(line) &&
            strstr(line, "protover"))
            break;
    }
    return CHILD_LINE;
}

/* GNU Chess cannot finish starting while its input thread waits for a line, and then drops what it
 * has read. Blank lines mostly free it, but it overflows when 4 kB of input are waiting. */
static bool wake(Child *child, double seconds) {
    static const int blank_lines[] = {0, 16, 64, 2000};
    for (size_t round = 0; round < COUNT_OF(blank_lines); round++) {
        char *line;
        for (int i = 0; i < blank_lines[round]; i++)
            child_send(child, "\n");
        if (child_read(child, seconds_now() + seconds, &line) != CHILD_SILENT)
            return true;
    }
    return false;
}

static bool start_process(Xboard *engine, Answer *answer) {
    Counter *counter = &engine->counter;
    engine->held.valid = engine->in_chess960 = engine->has_played = engine->game_over = false;
    for (int start = 1; start <= WAKING_STARTS; start++) {
        if (!counter_launch(counter, counter->streams, answer))
            return false;
        if (!engine->stalls_at_start)
            break;
        child_send(&counter->child, "xboard\n");
        if (wake(&counter->child, start * WAKING_SECONDS)) /* the machine may be busy */
            break;
    }
    child_send(&counter->child, GREETING);
    return true;
}

static bool configure(Handshake *handshake, Answer *answer) {
    Xboard *engine = handshake->engine;
    Child *child = &engine->counter.child;
    const double deadline = child_start_deadline(child);
    child_send(child, engine->features.memory ? "memory 16\neasy\n" : "easy\n");
    child_send(child, "new\nforce\n");
    if (engine->fence == FENCE_NONE)
        return true;
    xboard_send_fence(&engine->counter);
    ChildEvent event;
    char *line;
    while ((event = child_read(child, deadline, &line)) == CHILD_LINE) {
        if (take_features(handshake, line))
            xboard_send_fence(&engine->counter); /* it may not know `accepted`, and complain */
        else if (xboard_is_fence(&engine->counter, line))
            return true;
    }
    child_fail_to_greet(child, event, answer);
    return false;
}

bool xboard_launch(Xboard *engine, Answer *answer) {
    Child *child = &engine->counter.child;
    Handshake handshake = {.engine = engine};
    if (!start_process(engine, answer))
        return false;
    const double usual = seconds_now() + FEATURE_SECONDS + 4 * engine->counter.start_seconds;
    const double deadline = engine->stalls_at_start ? child_start_deadline(child) : usual;
    const ChildEvent event =
        engine->features.done ? read_features(&handshake, deadline) : CHILD_LINE;
    if (event == CHILD_SILENT && !engine->stalls_at_start) {
        engine->stalls_at_start = true;
        return xboard_launch(engine, answer);
    }
    if (event != CHILD_LINE)
        child_fail_to_greet(child, event, answer);
    return event == CHILD_LINE && configure(&handshake, answer);
}

/* Commands are read in order, so the first that is answered tells what the engine is: slow to send
 * its features, one that quotes what it refuses, or one that says nothing but its moves. */
static ChildEvent find_fence(Handshake *handshake, double deadline) {
    Xboard *engine = handshake->engine;
    Child *child = &engine->counter.child;
    child_send(child, engine->features.any ? "new\nforce\n" : GREETING "new\nforce\n");
    send_fence(engine, FENCE_UNKNOWN_WORD);
    send_fence(engine, FENCE_ILLEGAL_MOVE);
    child_send(child, "st 1\nsd 1\ngo\n");
    ChildEvent event;
    char *line;
    while ((event = child_read(child, deadline, &line)) == CHILD_LINE) {
        if (take_features(handshake, line) &&
            (event = read_features(handshake, seconds_now() + FEATURE_SECONDS)) > CHILD_SILENT)
            break;
        engine->fence = engine->features.ping                             ? FENCE_PING
                        : answers_fence(engine, FENCE_UNKNOWN_WORD, line) ? FENCE_UNKNOWN_WORD
                        : answers_fence(engine, FENCE_ILLEGAL_MOVE, line) ? FENCE_ILLEGAL_MOVE
                                                                          : FENCE_NONE;
        if (engine->fence != FENCE_NONE || xboard_move_in(line))
            return CHILD_LINE;
    }
    return event;
}

bool xboard_meet(Xboard *engine, Answer *trouble) {
    Counter *counter = &engine->counter;
    Handshake handshake = {.engine = engine, .first = true};
    engine->features = (XboardFeatures){.reuse = true, .time = true, .colors = true};
    if (!start_process(engine, trouble))
        return false;
    const double began = seconds_now(), deadline = child_start_deadline(&counter->child);
    ChildEvent event = read_features(&handshake, began + FEATURE_SECONDS);
    const bool has_ping = event <= CHILD_SILENT && engine->features.ping;
    if (event <= CHILD_SILENT && !has_ping)
        event = find_fence(&handshake, fmax(deadline, seconds_now() + FEATURE_SECONDS));
    engine->features.done = handshake.done;
    counter->start_seconds = seconds_now() - began;
    if (has_ping) {
        engine->fence = FENCE_PING;
        return configure(&handshake, trouble);
    }
    if (event == CHILD_LINE) {
        counter->fenceless = engine->fence == FENCE_NONE;
        counter->start_seconds = counter->fenceless ? 0 : counter->start_seconds;
        return xboard_launch(engine, trouble);
    }
    const bool was_mute = event == CHILD_SILENT && !*counter->child.last_line;
    child_fail_to_greet(&counter->child, event, trouble);
    if (!was_mute || engine->stalls_at_start)
        return false;
    engine->stalls_at_start = true;
    return xboard_meet(engine, trouble);
}
