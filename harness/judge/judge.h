/* The judge: a function of a question, the subject's answer and the reference. */
#ifndef HARNESS_JUDGE_JUDGE_H
#define HARNESS_JUDGE_JUDGE_H

#include "harness/questions/question.h"

/* `nodes` is the reference's total, for ASK_COUNT. */
void judge(const Criteria *criteria, const Question *question, const Answer *answer, uint64_t nodes,
           Judgement *judgement);

/* For a kind of question that takes several requests: asks as well. `answer` gets any failure. */
void judge_conversation(const Criteria *criteria, Subject *subject, const Question *question,
                        Answer *answer, Judgement *judgement);

/* Lets each such kind learn the subject's conventions. */
void learn_habits(const Criteria *criteria, Subject *subject, double timeout,
                  Conventions *conventions);

#endif
