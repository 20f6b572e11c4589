/* A session with one subject: asking it a question with the right patience, and judging the answer.
 * One thread uses a session at a time. The caller owns each response. */
#ifndef HARNESS_JUDGE_SESSION_H
#define HARNESS_JUDGE_SESSION_H

#include "harness/judge/excuse.h"
#include "harness/judge/judge.h"
#include "harness/judge/ledger.h"
#include "harness/judge/log.h"

/* What the session remembers of the questions so far. */
typedef struct {
    double pace;                  /* seconds for a small question */
    double seconds_per_node;      /* the best seen; 0 until there is one */
    char lost[256];               /* why it cannot be started any more, or "" */
    arb_position last, last_end;  /* where the last case started and ended */
    arb_position previous;        /* where the case before it ended */
    QuestionLog *log;             /* of the present process */
    QuestionLog *before_mismatch; /* the same, as it stood before the latest wrong answer */
} SessionHistory;

/* To ask with other patience, another ledger or on another path, change a copy. */
typedef struct {
    Subject *subject;
    const arb_backend *reference;
    Conventions *conventions;
    Ledger *ledger;
    SessionHistory *history;
    /* Collects such questions, unless it is NULL. Where only some moves, fields or statuses were
     * wrong, on a topic that takes no text, the text lists those. */
    QuestionList *answered_rightly;
    bool hurried;      /* it is known to hang, so wait only as long as its pace suggests */
    bool afresh;       /* each question meets a new process */
    double extra_time; /* added to every time limit */
    double give_up_at; /* narrowing and shrinking end here; 0 is never */
    Excuse excuse;     /* a case is not shrunk into one that this covers */
} Session;

typedef struct {
    Answer answer;
    Judgement judgement;
    double seconds, time_limit;
} Response;

/* Takes over `subject` and learns its conventions. One of ours is held to the mailbox, and anyone
 * else's to the bitboard. */
Session *session_open(Subject *subject);

/* The same, with nothing learnt. */
Session *session_new(Subject *subject);

/* For another thread, with all that `session` has learnt. */
Session *session_clone(const Session *session);
void session_close(Session *session);

/* A copy that asks `path`, or the session's own subject if that is NULL. */
Session session_on(const Session *session, Subject *path);

/* Makes the next question meet a new process. */
void session_restart(const Session *session);

Criteria session_criteria(const Session *session);

/* Whether the subject can be given the case: third parties get ordinary positions only, and
 * Chess960 or a FEN only if they know them. */
bool session_takes(const Session *session, const Case *test_case);

/* Whether the first moves of the case may be replaced by the FEN that they lead to. */
bool can_skip_ahead(const Session *session, const Case *test_case);

/* Both return the judgement in `response`. ask_count is for when the reference's total is known. */
const Judgement *ask(const Session *session, const Question *question, Response *response);
const Judgement *ask_count(const Session *session, const Question *question, uint64_t nodes,
                           Response *response);

/* Only asks, for one question that takes several answers to judge. `listed` is left out. */
void session_put(const Session *session, const Question *question, Answer *answer);

/* Judges an answer that came from subject_ask_many, and enters it as `ask` would if it is right. */
bool enter_if_right(const Session *session, const Question *question, Response *response);

/* Whether the answer has a mismatch of that kind and focus. If so, it replaces `mismatch`. */
bool shows_mismatch(const Session *session, const Question *question, Mismatch *mismatch);

/* The question that shows the legal moves most directly. False if the subject has none. */
bool aim_at_moves(const Session *session, Question *question);

/* True if the subject's moves at the end of the case were compared and found right. */
bool moves_are_right(const Session *session, const Case *test_case);

/* Adds a move to the case or, for a subject that plays none, moves its start on. */
void descend(const Session *session, Case *test_case, arb_move move);

/* Seconds for a small question. */
double ordinary_time_limit(const Session *session);

/* Interrupted, out of time, or without a subject. */
bool must_give_up(const Session *session);

uint64_t reference_count(const Session *session, const Case *test_case, unsigned depth);
arb_position reference_position(const Session *session, const Case *test_case, size_t plies);

#endif
