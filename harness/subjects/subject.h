/* The one interface to all code on trial. A subject carries questions and answers; it never
 * judges. One thread uses a subject at a time; for more threads, clone it. */
#ifndef HARNESS_SUBJECTS_SUBJECT_H
#define HARNESS_SUBJECTS_SUBJECT_H

#include "harness/rules/case.h"
#include "harness/rules/laws.h"
#include "harness/support/crash_report.h"

typedef enum {
#define TOPIC(id, ...) ASK_##id,
#include "harness/subjects/topics.def"
#undef TOPIC
    TOPIC_COUNT
} Topic;

typedef enum {
#define STATUS(id, ...) STATUS_##id,
#include "harness/subjects/statuses.def"
#undef STATUS
    STATUS_COUNT
} Status;

/* Whoever fills in `test_case` frees it. A plain copy borrows it, and question_copy does not. */
typedef struct {
    Topic topic;
    Case test_case;
    unsigned depth;
    char text[ARB_FEN_SIZE];
    bool has_earlier; /* it is put after a question about `earlier` */
    arb_position earlier;
    bool continues; /* if the case equals or extends the last one, only new moves need be sent */
    double timeout; /* seconds, set by the session; starting the subject does not count */
} Question;

void question_copy(Question *copy, const Question *question);

typedef enum {
    REPLY_OK,
    REPLY_UNSUPPORTED,
    REPLY_REJECTED, /* it refused the case or, if `case_accepted`, the text */
    REPLY_THREW,    /* an exception that it survived */
    REPLY_CRASHED,  /* it exited, was killed, or closed its pipe */
    REPLY_HUNG,
    REPLY_GARBLED,     /* a flood, or an answer that cannot be read */
    REPLY_INTERRUPTED, /* by a signal to us */
    REPLY_UNAVAILABLE  /* it could not be started again */
} Reply;

/* Whether its process is still there, and waits for the next question. */
static inline bool reply_is_survived(Reply reply) {
    return reply == REPLY_OK || reply == REPLY_UNSUPPORTED || reply == REPLY_REJECTED ||
           reply == REPLY_THREW;
}

enum { MAX_LISTED = 1024, MOVE_TEXT_SIZE = 16 };

/* As the subject wrote it, right or wrong: coordinates, O-O or SAN. */
typedef struct {
    char text[MOVE_TEXT_SIZE];
    char move[MOVE_TEXT_SIZE]; /* ASK_SAN: the coordinates of that SAN, or "" */
    uint64_t nodes;
} ListedMove;

/* Large: keep one and reuse it. subject_ask resets the fields above `listed`. */
typedef struct {
    Reply reply;
    bool case_accepted; /* the start and every move went in; any failure came after */
    bool divided;       /* ASK_COUNT: `listed` holds the first moves */
    bool announces_win; /* ASK_BEST_MOVE: its last score was a mate in its favour */
    bool lacks_history; /* ASK_STATUS: it said that it knows no earlier positions */
    uint64_t total;
    unsigned statuses_known, statuses_true; /* bits by Status */
    size_t listed_count;
    bool has_crash_report;
    char failure[48]; /* how it failed, alike for one cause: "SIGSEGV", "exit 1", "flood"
                       */
    char text[256];   /* the answer as text or, after a failure, its last words */
    ListedMove listed[MAX_LISTED];
    CrashReport crash_report; /* a sanitizer's, which names a function */
} Answer;

typedef enum {
    CASTLING_KING_TWO_SQUARES,
    CASTLING_KING_TAKES_ROOK,
    CASTLING_LETTERS
} CastlingStyle;

/* How cases are written for the subject. The judge learns it by trying each. */
typedef struct {
    CastlingStyle castling;    /* in standard chess */
    CastlingStyle castling960; /* never CASTLING_KING_TWO_SQUARES */
    arb_rights_style rights960;
} Spelling;

typedef enum {
    SUBJECT_BACKEND,
    SUBJECT_UCI,
    SUBJECT_XBOARD,
    SUBJECT_SCRIPT,
    SUBJECT_ADAPTER,
    SUBJECT_PLUGIN,
    SUBJECT_COMPILED, /* a folder that `campaign build` made */
    SUBJECT_ENGINE    /* subject_open finds out whether it is SUBJECT_UCI or SUBJECT_XBOARD */
} SubjectKind;

static inline bool subject_is_engine(SubjectKind kind) {
    return kind == SUBJECT_UCI || kind == SUBJECT_XBOARD || kind == SUBJECT_ENGINE;
}

enum { PERFT_TEMPLATE_SIZE = 256, MAX_SENT_LINES = 32 };

enum { DEFAULT_TIMEOUT = 5 };

typedef struct {
    SubjectKind kind;
    const char *target;     /* the command, library or backend name; NULL is the bitboard */
    const char *transcript; /* a file that gets all that is sent and received, or NULL */
    double timeout;         /* seconds for one ordinary answer */
    bool is_library;        /* the adapter is a shipped one, and `target` is NAME or NAME=PATH */
    /* For engines. */
    const char *perft;                    /* its command, with {depth} and {fen}; NULL to find it */
    const char *send[MAX_SENT_LINES + 1]; /* lines to go before the handshake, up to a NULL */
} SubjectSpec;

typedef struct Subject Subject;

/* What a subject found when it compared itself with a backend, move by move. */
typedef struct {
    uint64_t positions; /* those whose moves were compared */
    uint64_t nodes;     /* at the full depth, if they agreed */
    bool count_differs; /* they agreed on every move, but its own way of counting does not */
    bool differs;
    Case place;       /* where they differ; the caller frees it */
    Subject *culprit; /* another path, if the fault is that one's; else NULL */
} Walk;

typedef struct {
    /* After REPLY_CRASHED, _HUNG or _GARBLED, the next question starts a new process. */
    void (*ask)(Subject *subject, const Question *question, Answer *answer);
    /* Makes the next question meet a new process. NULL if it keeps nothing between questions. */
    void (*restart)(Subject *subject);
    /* Another instance that knows what this one has learnt; it starts when first asked. */
    Subject *(*clone)(const Subject *subject);
    void (*close)(Subject *subject);
    /* Optional: sends all the questions before it reads an answer. Returns how many answers it has
     * filled in: all, or up to the first that is not REPLY_OK, or none if it cannot work so. */
    size_t (*ask_many)(Subject *subject, const Question *questions, size_t count,
                       Answer *const answers[]);
    /* Optional: compares every ply of the case, and all to `depth` below its end, faster than
     * questions could. It only finds the place; questions then show what is wrong there. */
    Walk (*walk)(Subject *subject, const arb_backend *reference, const Case *test_case,
                 unsigned depth);
} SubjectMethods;

/* The first member of each kind's own struct. */
struct Subject {
    const SubjectMethods *methods;
    SubjectSpec spec;
    char name[128];    /* its own word, unescaped */
    char dialect[128]; /* for people: "UCI, go perft N with a line a move" */
    char caveat[256];  /* what limits the check and how its author can lift that, or "" */
    unsigned topics;   /* bits by Topic: what it declares, or was found to answer */
    bool loads_fen;    /* false: only cases from the start position */
    bool plays_moves;  /* false: only cases without moves */
    bool chess960;
    bool reads_one_line;   /* an engine that overlooks a line which arrives with another */
    bool needs_terminal;   /* an engine that flushes nothing on a pipe */
    bool starts_each_time; /* a process for every question, so few and deep ones pay */
    bool exits_on_error;   /* so each move that it refuses costs a new process */
    Spelling spelling;
    const arb_backend *backend; /* one of ours, in this process; else NULL */
    Subject *const *paths;      /* the subjects that it stands for, then NULL; or NULL */
    double cpu_seconds;         /* used by its processes that have ended */
};

/* Starts the subject and finds out how it talks. On failure returns NULL with the cause in
 * `problem`; `*bad_usage` tells a command or library that does not exist from one that is mute.
 * The strings of `spec` must outlive the subject. */
Subject *subject_open(const SubjectSpec *spec, Text *problem, bool *bad_usage);

/* One of our backends as a subject. */
Subject *subject_from_backend(const arb_backend *backend);

/* Each bitboard path, then the shortcuts, then NULL. Any thread may ask them, and none owns them.
 */
Subject *const *bitboard_paths(void);

/* Resets `answer` and, if the question cannot be put, says why there. */
bool subject_can_be_asked(const Subject *subject, const Question *question, Answer *answer);

void subject_ask(Subject *subject, const Question *question, Answer *answer);
size_t subject_ask_many(Subject *subject, const Question *questions, size_t count,
                        Answer *const answers[]);
void subject_restart(Subject *subject);
Subject *subject_clone(const Subject *subject);
void subject_close(Subject *subject);

/* Whether it knows the case's variant and can be given its start position. */
bool subject_can_start(const Subject *subject, const Case *test_case);

/* Whether it has declared that it answers such a question. An engine declares nothing: there,
 * REPLY_UNSUPPORTED means that we have no way to ask. */
bool subject_promises(const Subject *subject, const Question *question);

static inline bool subject_answers(const Subject *subject, Topic topic) {
    return subject->topics >> topic & 1;
}

const char *topic_name(Topic topic);
const char *status_name(Status status);
const char *status_words(Status status);
Law status_law(Status status);

/* TOPIC_COUNT or STATUS_COUNT for any other name. */
Topic topic_named(const char *name);
Status status_named(const char *name);

/* Adds the option that names the subject, such as " --uci ./engine"; nothing for the default. */
void subject_add_option(const SubjectSpec *spec, Text *command);

#endif
