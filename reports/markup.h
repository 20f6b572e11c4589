/* Writing XML and HTML so that others' text cannot become markup. */
#ifndef REPORTS_MARKUP_H
#define REPORTS_MARKUP_H

#include "harness/support/text.h"

/* As printable text on one line, safe in content and in quoted attributes. NULL adds nothing. */
void markup_add_text(Text *out, const char *string);

/* As text_printf, but every %s goes through markup_add_text. The other conversions are %d, %zu,
 * %%, and those of a double. */
__attribute__((format(printf, 2, 3))) void markup_printf(Text *out, const char *format, ...);

#endif
