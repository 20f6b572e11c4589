/* The articles of the Laws. Code names a Law, and only laws.def spells its number. */
#ifndef HARNESS_RULES_LAWS_H
#define HARNESS_RULES_LAWS_H

typedef enum {
    NO_LAW,
#define LAW(id, ...) LAW_##id,
#include "harness/rules/laws.def"
#undef LAW
    LAW_COUNT
} Law;

/* Both may be NULL, as they are for NO_LAW. */
const char *law_article(Law law);
const char *law_title(Law law);

/* These take any number, since a stored finding may have one that the table lacks, and go by the
 * nearest article above it. They give NO_LAW or NULL if there is none, or if `article` is NULL. */
Law titled_law(const char *article);
const char *law_statement(const char *article);

/* What stands before its number: "Appendix ", "Guidelines " or nothing. */
const char *law_part(const char *article);

#endif
