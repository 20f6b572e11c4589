/* A store's findings and corpora, of all its subjects, as questions for `check`. */
#ifndef HARNESS_CAMPAIGN_STORED_CASES_H
#define HARNESS_CAMPAIGN_STORED_CASES_H

#include "harness/check/check.h"

/* Adds them to `list`, whose cases and items the caller frees. False after a complaint. */
bool stored_cases_read(const char *store, QuestionList *list);

#endif
