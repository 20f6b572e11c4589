/* Fills the HTML in reports/templates/ with values, which it escapes. A file holds named parts, and
 * the text between them is comment.
 *
 *     {{define NAME}} ... {{end}}            a part
 *     {{KEY}}, {{KEY.KEY}}                   a slot, or else a string in the document
 *     {{KEY:FORMAT}}                         a value in one of the formats of template.c
 *     {{if KEY}} ... {{else}} ... {{end}}    it is true, or not empty; also KEY=TEXT and KEY>0
 *     {{each KEY}} ... {{end}}               once for each item of a list, as the document
 *
 * Indentation and empty lines are left out, and a backslash joins a line to the next. */
#ifndef REPORTS_TEMPLATE_H
#define REPORTS_TEMPLATE_H

#include "harness/support/text.h"

#include <jansson.h>

typedef struct {
    const char *name;
    enum { SLOT_END, SLOT_DOCUMENT, SLOT_TEXT, SLOT_NUMBER, SLOT_HTML } kind;
    const json_t *document;
    const char *text; /* NULL is empty */
    double number;
    Text *html; /* the only kind that is not escaped; filling frees it */
} Slot;

#define FROM(json) ((Slot){"", SLOT_DOCUMENT, .document = (json)})
#define TEXT(name, value) ((Slot){name, SLOT_TEXT, .text = (value)})
#define NUMBER(name, value) ((Slot){name, SLOT_NUMBER, .number = (double)(value)})
#define HTML(name, value) ((Slot){name, SLOT_HTML, .html = (value)})

/* Adds a part to `out`: FILL(out, "check/run", FROM(check), ...) is "run" in check.html. */
#define FILL(out, part, ...) template_fill(out, part, (const Slot[]){__VA_ARGS__, {0}})
void template_fill(Text *out, const char *part, const Slot *slots);

/* The same for a part's own text, up to its {{end}}. */
void template_expand(Text *out, const char *text, const Slot *slots);

#endif
