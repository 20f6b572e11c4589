/* How every question of a run ended. A verdict claims no more than its ledger holds. It starts as
 * {0}, and one thread writes to it at a time. */
#ifndef HARNESS_JUDGE_LEDGER_H
#define HARNESS_JUDGE_LEDGER_H

#include "harness/subjects/subject.h"
#include "harness/support/string_list.h"

typedef enum {
    END_COMPARED, /* rightly or wrongly answered, and held to the reference */
    END_DECLINED, /* the subject declares the topic, and gave no answer to this one */
    END_TIMED_OUT,
    END_FAILED,  /* a crash, an exception, a refusal of the case or an unreadable answer */
    END_SKIPPED, /* we did not send it, or the Laws allow any answer */
    QUESTION_ENDS
} QuestionEnd;

/* "compared", "declined", "timed_out", "failed", "skipped". */
const char *question_end_name(QuestionEnd end);

/* What keeps a run from conforming, where no finding accounts for it. */
typedef enum {
    GAP_DECLINED,
    GAP_TIMED_OUT,
    GAP_FAILED,
    GAP_WRONG,
    GAP_NOT_ASKED,
    GAP_KINDS
} GapKind;

/* Where a case came from. `file` may be NULL, and outlives the ledger. */
typedef struct {
    uint64_t case_number;
    const char *file;
    uint64_t line_number;
} Origin;

typedef struct {
    uint64_t count;
    uint64_t first_case;
    char first[400]; /* the earliest one, in words */
} Gap;

typedef struct {
    uint64_t questions;
    uint64_t ends[QUESTION_ENDS];
    uint64_t compared[TOPIC_COUNT];
    uint64_t positions;   /* those whose moves were compared, one by one or in a count */
    uint64_t moves_shown; /* that a search was shown to have, or to refuse */
    uint64_t divides;     /* counts that came with the first moves */
    uint64_t too_slow;    /* counts that timed out, and were answered when given longer */
    uint64_t excused;     /* skipped, since the subject stops once a draw is automatic */
    double seconds_lost;  /* in waiting for answers that never came */
    unsigned statuses;    /* bits by Status: those that were compared */
    Origin origin;        /* of the case that is being asked about */
    Gap gaps[GAP_KINDS];
} Ledger;

/* Enters so many questions. Code that compares without `ask` must call it. */
void ledger_add(Ledger *ledger, Topic topic, QuestionEnd end, uint64_t count);

/* `remark` may be empty. */
void ledger_add_gap(Ledger *ledger, GapKind kind, const Question *question, const char *remark);

void ledger_absorb(Ledger *total, const Ledger *ledger);

/* Adds a sentence for each kind of gap that it has. */
void ledger_describe_gaps(const Ledger *ledger, StringList *reasons);

#endif
