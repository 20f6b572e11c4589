/* What an article of the FIDE Laws of Chess (2023) requires, in a sentence of our own. */
#ifndef REPORTS_LAWS_H
#define REPORTS_LAWS_H

/* For the article or the nearest one above it; NULL if there is none, or `article` is NULL. */
const char *law_statement(const char *article);

/* What stands before its number: "Appendix ", "Guidelines " or nothing. */
const char *law_part(const char *article);

#endif
