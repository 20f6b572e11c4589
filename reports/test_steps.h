/* The steps that regression tests share, and the tests of questions that take several requests. */
#ifndef REPORTS_TEST_STEPS_H
#define REPORTS_TEST_STEPS_H

#include "harness/findings/finding.h"
#include "reports/test_script.h"

/* test_steps.c. A `text` may be NULL. */
bool is_word(const char *text, const char *word);
const char *bare_phrase(Script *script, const char *name);
void add_moves(Script *script, const Case *test_case, size_t first, size_t end);
void add_set_up(Script *script, const Case *test_case, size_t plies);
void add_witness(Script *script, const Finding *finding);
void add_expectation(Script *script, bool holds, const char *expression);
void add_listed_move(Script *script, const char *list, const char *move, bool is_listed);
void add_expected_fen(Script *script, const Finding *finding);

/* regression_games.c. Each reads the recipe in the finding's text. */
void test_key(Script *script, const Finding *finding);
void test_verify(Script *script, const Finding *finding);
void test_copy(Script *script, const Finding *finding);
void test_edits(Script *script, const Finding *finding);
void test_readpgn(Script *script, const Finding *finding);
void test_writepgn(Script *script, const Finding *finding);

#endif
