#include "engine/notation/encoding.h"

#include "engine/core/fail.h"

#include <string.h>

enum { SAMPLE_SIZE = 1024, REPLACEMENT = 0xFFFD, BYTE_ORDER_MARK = 0xFEFF };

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

static uint32_t unit_at(arb_encoding encoding, const char *bytes) {
    uint32_t unit = 0;
    for (size_t i = 0; i < encoding.width; i++)
        unit = unit << 8 | (unsigned char)bytes[encoding.big_endian ? i : encoding.width - 1 - i];
    return unit;
}

/* Chess is written mostly in ASCII, so the right width shows even without a mark. */
static bool fits_wide(arb_encoding encoding, const char *bytes, size_t size) {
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

bool arb_encoding_detect(const char *bytes, size_t size, arb_encoding *encoding, arb_error *error) {
    static const arb_encoding wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    size = size < SAMPLE_SIZE ? size : SAMPLE_SIZE;
    for (size_t i = 0; i < sizeof containers / sizeof *containers; i++) {
        const size_t length = strlen(containers[i].magic);
        if (size >= length && memcmp(bytes, containers[i].magic, length) == 0)
            return ARB_FAIL(error, ARB_ERROR_INPUT, "a binary file, not text: it is %s",
                            containers[i].what);
    }
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++) {
        *encoding = wide[i];
        if (fits_wide(*encoding, bytes, size))
            return true;
    }
    *encoding = (arb_encoding){1, false};
    return !is_binary(bytes, size) || ARB_FAIL(error, ARB_ERROR_INPUT, "a binary file, not text");
}

static char *put_utf8(char *out, uint32_t code) {
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    const int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[tail] | code >> 6 * tail);
    for (int i = tail - 1; i >= 0; i--)
        *out++ = (char)(0x80 | (code >> 6 * i & 0x3F));
    return out;
}

static bool is_character(uint32_t code) {
    return code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF);
}

size_t arb_encoding_narrow(arb_encoding encoding, const char *bytes, size_t *size, bool is_last,
                           char *out) {
    char *const start = out;
    size_t used = 0;
    while (*size - used >= (is_last ? encoding.width : 4)) {
        uint32_t code = unit_at(encoding, bytes + used);
        used += encoding.width;
        if (code >> 10 == 0xD800 >> 10 && *size - used >= encoding.width &&
            unit_at(encoding, bytes + used) >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (unit_at(encoding, bytes + used) & 0x3FF));
            used += encoding.width;
        }
        out = put_utf8(out, is_character(code) ? code : REPLACEMENT);
    }
    *size = used;
    return (size_t)(out - start);
}

/* The length of the UTF-8 sequence that starts with a byte above 127; 0 if it is malformed. */
static size_t decode_utf8(const unsigned char *bytes, size_t size, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || length > size)
        return 0;
    *code = bytes[0] & 0x7Fu >> length;
    for (size_t i = 1; i < length; i++) {
        if (bytes[i] >> 6 != 2)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3F);
    }
    return *code >= least[length] && is_character(*code) ? length : 0;
}

static uint32_t from_windows_1252(unsigned char byte) {
    static const uint16_t codes[32] = {
        0x20AC, ' ',    0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, ' ',    0x017D, ' ',    ' ',    0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, ' ',    0x017E, 0x0178};
    return byte < 0xA0 ? codes[byte - 0x80] : byte;
}

/* Whether eight bytes are all from ' ' to '~'. */
static bool are_printable(const unsigned char *bytes) {
    const uint64_t ones = UINT64_MAX / 0xFF;
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return !((word | (word + ones) | (word - ' ' * ones)) & 0x80 * ones);
}

/* Decides byte by byte, since files that were joined together mix the two encodings. */
void arb_encoding_clean(const char *bytes, size_t size, char *out) {
    const unsigned char *at = (const unsigned char *)bytes, *const end = at + size;
    while (at < end) {
        if (end - at >= 8 && are_printable(at)) {
            memcpy(out, at, 8);
            at += 8;
            out += 8;
            continue;
        }
        if (*at < 0x80) {
            const unsigned char byte = *at++;
            *out++ = (byte >= ' ' && byte != 0x7F) || byte == '\t' ? (char)byte : ' ';
            continue;
        }
        uint32_t code;
        const size_t length = decode_utf8(at, (size_t)(end - at), &code);
        if (length == 0)
            code = from_windows_1252(*at);
        at += length ? length : 1;
        if (code != BYTE_ORDER_MARK)
            out = put_utf8(out, code < 0xA0 ? ' ' : code);
    }
    *out = '\0';
}
