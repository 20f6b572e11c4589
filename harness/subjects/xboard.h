/* An engine that speaks the xboard protocol, of version 1 or 2: shared by the files that start it,
 * hold the conversation and get moves out of it. */
#ifndef HARNESS_SUBJECTS_XBOARD_H
#define HARNESS_SUBJECTS_XBOARD_H

#include "harness/subjects/answer.h"
#include "harness/subjects/counter.h"

/* As the engine declared them, or the protocol's defaults. */
typedef struct {
    bool ping, setboard, usermove, san, memory, reuse, time, colors;
    bool any;  /* false in version 1 */
    bool done; /* it says when it has sent them all */
} XboardFeatures;

/* Without `ping`, a line that the engine refuses serves as a fence if the refusal quotes it. */
typedef enum { FENCE_NONE, FENCE_PING, FENCE_UNKNOWN_WORD, FENCE_ILLEGAL_MOVE } XboardFence;

typedef struct {
    Counter counter;
    HeldGame held;
    XboardFeatures features;
    XboardFence fence;
    unsigned fences_sent;
    bool in_chess960;         /* as the running process is set */
    bool has_played;          /* the running process has had a game */
    bool stalls_at_start;     /* as GNU Chess does, unless it is kept supplied with input */
    bool game_over;           /* it has announced a result since the last set-up */
    const char *list_command; /* one that lists the legal moves, or NULL */
} Xboard;

/* The first start, which learns the features and the fence. On failure, fills `trouble`. */
bool xboard_meet(Xboard *engine, Answer *trouble);

/* Starts a new process, and leaves it in force mode. On failure, fills `answer`. */
bool xboard_launch(Xboard *engine, Answer *answer);

void xboard_send_fence(Counter *counter);
bool xboard_is_fence(Counter *counter, const char *line);

/* Whether the line refuses a move or a command. A second reply to a fence does not. */
bool xboard_is_complaint(const char *line);

/* The move that the line announces, with whatever follows it; NULL if it announces none. */
const char *xboard_move_in(const char *line);

/* Starts the process if need be, and brings its game to the end of the question's case. */
bool xboard_set_up(Xboard *engine, const Question *question, Answer *answer);

/* Sends a fence and reads up to its reply. A complaint on the way makes `answer` REPLY_REJECTED, or
 * REPLY_UNSUPPORTED if the engine holds the game to be over. With `listing`, the words that look
 * like moves are listed. */
bool xboard_settle(Xboard *engine, double timeout, bool listing, Answer *answer);

void xboard_send_move(Xboard *engine, const char *move);

/* ASK_ACCEPTS_MOVE. */
void xboard_ask_accepts(Xboard *engine, const Question *question, Answer *answer);

/* ASK_MOVES, from `list_command` or else by trying moves. */
void xboard_ask_moves(Xboard *engine, const Question *question, Answer *answer);

/* Finds out whether it rejects illegal moves and lists legal ones, and sets the topics. */
void xboard_detect_moves(Xboard *engine);

#endif
