/* Telling how a file is encoded, and having iconv turn it into UTF-8. */
#ifndef ENGINE_NOTATION_ENCODING_H
#define ENGINE_NOTATION_ENCODING_H

#include <arbiter/error.h>

#include <iconv.h>

/* Starts as {0}, and ends with arb_encoding_close. */
typedef struct {
    size_t width;                     /* of a code unit: 1, 2 or 4 bytes; 0 while unknown */
    iconv_t wide, utf8, windows_1252; /* NULL until needed */
} arb_encoding;

/* From the first bytes of a file. Fails if they are not text. */
bool arb_encoding_detect(arb_encoding *encoding, const char *bytes, size_t size, arb_error *error);
void arb_encoding_close(arb_encoding *encoding);

/* Wide units to UTF-8, in at most 2 * `*size` bytes. Returns the length, and leaves in `*size` how
 * many bytes were used: a character cut short is not, unless `is_last`. */
size_t arb_encoding_narrow(arb_encoding *encoding, char *bytes, size_t *size, bool is_last,
                           char *out);

/* Copies a line as a printable UTF-8 string, in at most 3 * `size` + 1 bytes. */
void arb_encoding_clean(arb_encoding *encoding, char *bytes, size_t size, char *out);

#endif
