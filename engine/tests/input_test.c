#include <arbiter/epd.h>
#include <arbiter/input.h>

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each line in brackets, and each error in braces. Frees the input. */
static const char *transcript(arb_input *input) {
    static char text[1000];
    size_t length = 0;
    *text = '\0';
    const char *line;
    arb_error error;
    for (arb_input_result result; (result = arb_input_next(input, &line, &error)) != ARB_INPUT_END;)
        length += snprintf(text + length, sizeof text - length,
                           result == ARB_INPUT_LINE ? "[%s]" : "{%s}",
                           result == ARB_INPUT_LINE ? line : error.message);
    arb_input_free(input);
    return text;
}

typedef struct {
    const char *bytes;
    size_t size;
    bool then_fails;
} Trickle;

static ptrdiff_t trickle(void *context, char *buffer, size_t size, arb_error *error) {
    (void)size;
    Trickle *source = context;
    if (source->size == 0 && source->then_fails) {
        *error = (arb_error){ARB_ERROR_INPUT, "unplugged"};
        return -1;
    }
    if (source->size == 0)
        return 0;
    source->size--;
    *buffer = *source->bytes++;
    return 1;
}

static void assert_lines_of(const char *bytes, size_t size, const char *expected) {
    cr_assert_str_eq(transcript(arb_input_from_memory(bytes, size)), expected);
    cr_assert_str_eq(transcript(arb_input_new(trickle, &(Trickle){bytes, size, false})), expected);
}

#define assert_lines(literal, expected) assert_lines_of(literal, sizeof(literal) - 1, expected)

Test(input, takes_every_line_end) {
    assert_lines("", "");
    assert_lines("one\ntwo\r\nthree\r\r\nfour\n\nlast", "[one][two][three][][four][][last]");
    assert_lines("a line of words\0\nnext\x1A", "[a line of words ][next ]");
    assert_lines("printable \x1B[1m\x7F\t\xC2\x9B.", "[printable  [1m \t .]");
}

Test(input, takes_every_encoding) {
    assert_lines("\xEF\xBB\xBFNüss ♘😀\n\xEF\xBB\xBFjoined", "[Nüss ♘😀][joined]");
    assert_lines("N\xFCss \xBD\x96\xBD \xE9", "[Nüss ½–½ é]");
    assert_lines("\xC0\xAF \xED\xA0\xA1 \xF4\x9F\xBF\xBF", "[À¯ í\u00A0¡ ôŸ¿¿]");
    assert_lines("\xFF\xFEn\0\xFC\0\r\0\n\0\x58\x26\x3D\xD8\x00\xDE", "[nü][♘😀]");
    assert_lines("\xFE\xFF\0n\xD8\x3D\0n\xD8\x3D", "[n\uFFFDn\uFFFD]");
    assert_lines("n\0o\0n\0e\0", "[none]");
    assert_lines("\0n\0o\0n\0e", "[none]");
    assert_lines("\xFF\xFE\0\0n\0\0\0\x58\x26\0\0\0\0\0\x7F", "[n♘\uFFFD]");
}

Test(input, refuses_what_is_not_text) {
    assert_lines("\0\0\0\0\0\0\0\0\0", "{a binary file, not text}");
    assert_lines("\177ELF\2\1\1\3", "{a binary file, not text}");
    assert_lines("\x1F\x8B\x08",
                 "{a binary file, not text: it is compressed with gzip; unpack it first}");
}

Test(input, does_not_pass_off_a_line_that_a_failure_cut_short) {
    cr_assert_str_eq(transcript(arb_input_new(trickle, &(Trickle){"whole line\nD3 89", 16, true})),
                     "[whole line]{unplugged}");
    arb_input_free(NULL);
}

Test(input, names_a_long_line_and_goes_on) {
    const size_t size = 3 * ARB_MAX_LINE;
    char *bytes = malloc(size);
    memset(bytes, 'x', size);
    bytes[1] = bytes[size - 2] = '\n';
    const char *expected = "[x]{the line is too long: the limit is 1048576 bytes}[x]";
    cr_assert_str_eq(transcript(arb_input_from_memory(bytes, size)), expected);

    arb_input *input = arb_input_from_memory(bytes, size);
    const char *line;
    arb_input_mark(input);
    cr_assert_eq(arb_input_next(input, &line, NULL), ARB_INPUT_LINE);
    cr_assert_eq(arb_input_next(input, &line, NULL), ARB_INPUT_END);
    arb_input_rewind(input);
    cr_assert_eq(arb_input_line_number(input), 0);
    cr_assert_str_eq(transcript(input), expected);
    free(bytes);
}

static ptrdiff_t endless(void *context, char *buffer, size_t size, arb_error *error) {
    (void)context;
    (void)error;
    memset(buffer, 'x', size);
    return (ptrdiff_t)size;
}

Test(input, gives_up_on_an_endless_line) {
    cr_assert(strstr(transcript(arb_input_new(endless, NULL)), "{no line end in 256 MB"));
}

#define KINGS "4k3/8/8/8/8/8/8/4K3 w - -"

Test(epd, gives_operations_and_counters) {
    arb_position position;
    const char *rest;
    cr_assert(arb_epd_read(
        KINGS " bm Kd1 Kd2 ; id \"a; \\\"b\\\"\"; HMVC 7; c0 \"\"; fmvn 30; c1 \"open; noop",
        ARB_STANDARD, &position, &rest, NULL));
    char text[300] = "";
    for (arb_epd_operation operation; arb_epd_next(&rest, &operation);)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%.*s(%.*s)",
                 (int)operation.opcode_length, operation.opcode, (int)operation.operands_length,
                 operation.operands);
    cr_assert_str_eq(text,
                     "bm(Kd1 Kd2)id(\"a; \\\"b\\\"\")HMVC(7)c0(\"\")fmvn(30)c1(\"open)noop()");
    cr_assert_str_eq(arb_epd_write(&position, text), KINGS " fmvn 30; hmvc 7;");
    cr_assert(arb_epd_read(KINGS " fmvn 0;", ARB_STANDARD, &position, &rest, NULL));
    cr_assert_str_eq(arb_epd_write(&position, text), KINGS);
}

Test(epd, refuses_a_bad_position_or_counter) {
    static const char *const lines[] = {"8/8 w - -", KINGS " hmvc -1;", KINGS " hmvc 1x;",
                                        KINGS " fmvn 99999999999;"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        arb_position position;
        const char *rest;
        arb_error error;
        cr_assert_not(arb_epd_read(lines[i], ARB_STANDARD, &position, &rest, &error));
        cr_assert_eq(error.code, i ? ARB_ERROR_COUNTER : ARB_ERROR_SYNTAX);
    }
}
