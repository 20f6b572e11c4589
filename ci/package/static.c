/* Linked into the static program only, which must load nothing from the system that it runs on.
 * glibc's iconv loads UTF-16, UTF-32 and Windows-1252 from modules, so these wrappers put the
 * encodings that are built into it in their place. */
#include "harness/support/unpack.h"

#include <iconv.h>
#include <string.h>

iconv_t real_iconv_open(const char *to, const char *from) __asm__("__real_iconv_open");
iconv_t wrap_iconv_open(const char *to, const char *from) __asm__("__wrap_iconv_open");
size_t real_iconv(iconv_t decoder, char **in, size_t *in_left, char **out,
                  size_t *out_left) __asm__("__real_iconv");
size_t wrap_iconv(iconv_t decoder, char **in, size_t *in_left, char **out,
                  size_t *out_left) __asm__("__wrap_iconv");
int real_iconv_close(iconv_t decoder) __asm__("__real_iconv_close");
int wrap_iconv_close(iconv_t decoder) __asm__("__wrap_iconv_close");

static char windows_1252; /* its address stands for that decoder */

bool can_load_libraries(void) {
    return false;
}

iconv_t wrap_iconv_open(const char *to, const char *from) {
    static const char *const built_in[][2] = {{"UTF-16LE", "UCS-2LE"},
                                              {"UTF-16BE", "UCS-2BE"},
                                              {"UTF-32LE", "UCS-4LE"},
                                              {"UTF-32BE", "UCS-4BE"}};
    if (strcmp(from, "WINDOWS-1252") == 0)
        return &windows_1252;
    for (size_t i = 0; i < sizeof built_in / sizeof *built_in; i++)
        if (strcmp(from, built_in[i][0]) == 0)
            return real_iconv_open(to, built_in[i][1]);
    return real_iconv_open(to, from);
}

/* The reader hands Windows-1252 over a byte at a time, and only bytes above 127. */
size_t wrap_iconv(iconv_t decoder, char **in, size_t *in_left, char **out, size_t *out_left) {
    static const char *const unlike_latin_1[32] = {
        "€", " ", "‚", "ƒ", "„", "…", "†", "‡", "ˆ", "‰", "Š", "‹", "Œ", " ", "Ž", " ",
        " ", "‘", "’", "“", "”", "•", "–", "—", "˜", "™", "š", "›", "œ", " ", "ž", "Ÿ"};
    if (decoder != &windows_1252)
        return real_iconv(decoder, in, in_left, out, out_left);
    const unsigned char byte = (unsigned char)*(*in)++;
    const char latin_1[] = {(char)(0xC0 | byte >> 6), (char)(byte & 0xBF), '\0'};
    --*in_left;
    for (const char *at = byte < 0xA0 ? unlike_latin_1[byte - 0x80] : latin_1; *at; --*out_left)
        *(*out)++ = *at++;
    return 0;
}

int wrap_iconv_close(iconv_t decoder) {
    return decoder == &windows_1252 ? 0 : real_iconv_close(decoder);
}
