/* Other people's text as JSON. The caller owns what these return. */
#ifndef HARNESS_SUPPORT_JSON_H
#define HARNESS_SUPPORT_JSON_H

#include <jansson.h>

/* A JSON string of any bytes, made printable; NULL gives JSON's null. */
json_t *json_printable(const char *string);

#endif
