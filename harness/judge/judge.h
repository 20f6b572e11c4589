/* The judge: a function of a question, the subject's answer and the reference. */
#ifndef HARNESS_JUDGE_JUDGE_H
#define HARNESS_JUDGE_JUDGE_H

#include "harness/questions/question.h"

/* `nodes` is the reference's total, for ASK_COUNT. */
void judge(const Criteria *criteria, const Question *question, const Answer *answer, uint64_t nodes,
           Judgement *judgement);

#endif
