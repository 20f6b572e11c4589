/* The inside of a session: asking one question with the right patience, and keeping count. */
#ifndef HARNESS_JUDGE_INTERVIEW_H
#define HARNESS_JUDGE_INTERVIEW_H

#include "harness/judge/examiner.h"
#include "harness/judge/judge.h"

typedef struct {
    uint64_t questions;
    uint64_t positions; /* those whose moves were compared, one by one or in a count */
    uint64_t compared[TOPIC_COUNT];
    uint64_t unanswered[TOPIC_COUNT];
    uint64_t divides;  /* counts that came with the first moves */
    uint64_t too_slow; /* counts given up, though every part of them could be had */
    unsigned statuses;
} Tally;

struct Session {
    Subject *subject;
    const arb_backend *reference;
    Conventions conventions;
    Tally tally;

    double pace;             /* seconds for a small question */
    double seconds_per_node; /* the best seen; 0 until there is one */
    double extra_time;       /* added to the next timeouts */
    bool hurried;            /* it is known to hang, so wait only as long as its pace suggests */
    bool continues;    /* the next question is about the same game, at the same ply or later */
    bool afresh;       /* each question meets a new process */
    double give_up_at; /* narrowing and shrinking end here; 0 is never */
    char lost[256];    /* why it cannot be started any more, or "" */

    arb_position last, last_end; /* where the last case started and ended */
    arb_position previous;       /* where the case before it ended */
    Trial trial;
    Answer answer;
    Judgement judgement;
};

/* One of ours is held to the mailbox, and anyone else's to the bitboard. */
Session *session_new(Subject *subject);

/* For another thread, with all that `session` has learnt. */
Session *session_clone(const Session *session);

void learn_conventions(Session *session);

/* The judgement, and session->answer and ->trial, last until the next question. */
const Judgement *ask(Session *session, const Question *question);

/* For ASK_COUNT, when the reference's total is at hand. */
const Judgement *ask_count(Session *session, const Question *question, uint64_t nodes);

/* The question that shows the legal moves most directly. False if the subject has none. */
bool aim_at_moves(const Session *session, Question *question);

/* True if the subject's moves at the end of `test_case` were compared and found right. */
bool moves_are_right(Session *session, const Case *test_case);

/* Adds a move to the case or, for a subject that plays none, moves its start on. */
void descend(const Session *session, Case *test_case, arb_move move);

/* Interrupted, out of time, or without a subject. */
bool must_give_up(const Session *session);

uint64_t reference_count(const Session *session, const Case *test_case, unsigned depth);
arb_position reference_position(const Session *session, const Case *test_case, size_t plies);

#endif
