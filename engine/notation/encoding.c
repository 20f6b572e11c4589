#include "engine/notation/encoding.h"

#include "engine/core/fail.h"

#include <errno.h>
#include <string.h>

enum { SAMPLE_SIZE = 1024, BYTE_ORDER_MARK = 0xFEFF };

static const struct {
    const char *magic, *what;
} containers[] = {
    {"\x1F\x8B", "compressed with gzip; unpack it first"},
    {"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it first"},
    {"BZh9", "compressed with bzip2; unpack it first"},
    {"\xFD\x37zXZ", "compressed with xz; unpack it first"},
    {"PK\x03\x04", "a zip archive or an office document; unpack it, or save it as text or CSV"},
    {"\xD0\xCF\x11\xE0", "an office document; save it as text or CSV"},
    {"{\\rtf", "rich text; save it as plain text"},
    {"%PDF-", "a PDF document; save it as plain text"},
};

typedef struct {
    const char *name;
    size_t width;
    bool big_endian;
} Wide;

static uint32_t unit_at(Wide encoding, const char *bytes) {
    uint32_t unit = 0;
    for (size_t i = 0; i < encoding.width; i++)
        unit = unit << 8 | (unsigned char)bytes[encoding.big_endian ? i : encoding.width - 1 - i];
    return unit;
}

/* Chess is written mostly in ASCII, so the right width shows even without a mark. */
static bool fits_wide(Wide encoding, const char *bytes, size_t size) {
    const size_t units = size / encoding.width;
    size_t ascii = 0;
    for (size_t i = 0; i < units; i++) {
        const uint32_t unit = unit_at(encoding, bytes + i * encoding.width);
        ascii += unit >= '\t' && unit < 0x7F;
    }
    return units > 0 && (unit_at(encoding, bytes) == BYTE_ORDER_MARK || ascii * 2 > units);
}

/* Some suites end each line with a NUL, so those are counted apart. */
static bool is_binary(const char *bytes, size_t size) {
    size_t nuls = 0, controls = 0;
    for (size_t i = 0; i < size; i++) {
        const unsigned char byte = (unsigned char)bytes[i];
        nuls += byte == 0;
        controls += byte != 0 && byte < ' ' && !strchr("\t\n\v\f\r\x1A\x1B", byte);
    }
    return nuls * 3 > size || controls * 32 > size;
}

/* False if the system lacks the encoding. */
static bool open_decoder(iconv_t *decoder, const char *name) {
    if (!*decoder)
        *decoder = iconv_open("UTF-8", name);
    return (intptr_t)*decoder != -1;
}

void arb_encoding_close(arb_encoding *encoding) {
    const iconv_t decoders[] = {encoding->wide, encoding->utf8, encoding->windows_1252};
    for (size_t i = 0; i < sizeof decoders / sizeof *decoders; i++)
        if (decoders[i] && (intptr_t)decoders[i] != -1)
            iconv_close(decoders[i]);
}

bool arb_encoding_detect(arb_encoding *encoding, const char *bytes, size_t size, arb_error *error) {
    static const Wide wide[] = {{"UTF-32LE", 4, false},
                                {"UTF-32BE", 4, true},
                                {"UTF-16LE", 2, false},
                                {"UTF-16BE", 2, true}};
    size = size < SAMPLE_SIZE ? size : SAMPLE_SIZE;
    for (size_t i = 0; i < sizeof containers / sizeof *containers; i++) {
        const size_t length = strlen(containers[i].magic);
        if (size >= length && memcmp(bytes, containers[i].magic, length) == 0)
            return ARB_FAIL(error, ARB_ERROR_INPUT, "a binary file, not text: it is %s",
                            containers[i].what);
    }
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++)
        if (fits_wide(wide[i], bytes, size)) {
            encoding->width = wide[i].width;
            return open_decoder(&encoding->wide, wide[i].name) ||
                   ARB_FAIL(error, ARB_ERROR_INPUT,
                            "this system's iconv cannot read %s; save the file as UTF-8",
                            wide[i].name);
        }
    encoding->width = 1;
    return !is_binary(bytes, size) || ARB_FAIL(error, ARB_ERROR_INPUT, "a binary file, not text");
}

size_t arb_encoding_narrow(arb_encoding *encoding, char *bytes, size_t *size, bool is_last,
                           char *out) {
    char *const start = out;
    size_t left = *size, room = 2 * left;
    while (iconv(encoding->wide, &bytes, &left, &out, &room) == (size_t)-1 &&
           left >= encoding->width && (errno == EILSEQ || is_last)) {
        out = stpcpy(out, "\uFFFD");
        room -= strlen("\uFFFD");
        bytes += encoding->width;
        left -= encoding->width;
    }
    *size -= left;
    return (size_t)(out - start);
}

/* Copies the character that starts with a byte above 127, and returns how many bytes it took. Each
 * is decided alone, since files that were joined together mix UTF-8 and Windows-1252. */
static size_t decode_character(arb_encoding *encoding, char *bytes, size_t size, char **out) {
    const unsigned char lead = (unsigned char)*bytes;
    const size_t length = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    size_t left = length, room = 4;
    /* glibc lets numbers beyond U+10FFFF pass. */
    if (length <= size && (lead < 0xF4 || memcmp(bytes, "\xF4\x90", 2) < 0) &&
        open_decoder(&encoding->utf8, "UTF-8") &&
        iconv(encoding->utf8, &bytes, &left, out, &room) != (size_t)-1)
        return length;
    left = 1;
    if (!open_decoder(&encoding->windows_1252, "WINDOWS-1252") ||
        iconv(encoding->windows_1252, &bytes, &left, out, &room) == (size_t)-1)
        *(*out)++ = ' ';
    return 1;
}

/* Whether eight bytes are all from ' ' to '~'. */
static bool are_printable(const char *bytes) {
    const uint64_t ones = UINT64_MAX / 0xFF;
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return !((word | (word + ones) | (word - ' ' * ones)) & 0x80 * ones);
}

void arb_encoding_clean(arb_encoding *encoding, char *bytes, size_t size, char *out) {
    for (const char *const end = bytes + size; bytes < end;) {
        const unsigned char byte = (unsigned char)*bytes;
        if (end - bytes >= 8 && are_printable(bytes)) {
            memcpy(out, bytes, 8);
            bytes += 8;
            out += 8;
        } else if (byte < 0x80) {
            *out++ = (byte >= ' ' && byte != 0x7F) || byte == '\t' ? (char)byte : ' ';
            bytes++;
        } else {
            char *const character = out;
            bytes += decode_character(encoding, bytes, (size_t)(end - bytes), &out);
            if (out - character == 3 && memcmp(character, "\uFEFF", 3) == 0)
                out = character;
            else if (*character == '\xC2' && (unsigned char)character[1] < 0xA0)
                out = stpcpy(character, " "); /* a control character */
        }
    }
    *out = '\0';
}
