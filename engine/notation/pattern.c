#include "engine/notation/pattern.h"

#include <string.h>

typedef struct {
    const char *at, *end;
} Scanner;

static char peek(const Scanner *scanner) {
    return scanner->at < scanner->end ? *scanner->at : '\0';
}

static inline bool take(Scanner *scanner, const char *word) {
    if (peek(scanner) != word[0])
        return false;
    const size_t length = strlen(word);
    if ((size_t)(scanner->end - scanner->at) < length || memcmp(scanner->at, word, length) != 0)
        return false;
    scanner->at += length;
    return true;
}

static bool take_any(Scanner *scanner, const char *const *words) {
    for (; *words; words++)
        if (take(scanner, *words))
            return true;
    return false;
}

/* The index of the next character among the eight from `first`, or ARB_ANY. */
static int8_t take_coordinate(Scanner *scanner, char first) {
    const char next = peek(scanner);
    if (next < first || next > first + 7)
        return ARB_ANY;
    scanner->at++;
    return (int8_t)(next - first);
}

/* Word processors turn hyphens into the others. */
static bool take_dash(Scanner *scanner) {
    static const char *const dashes[] = {"-", "–", "—", "‑", "−", NULL};
    return take_any(scanner, dashes);
}

static bool take_capture(Scanner *scanner) {
    return take(scanner, "x") || take(scanner, ":") || take(scanner, "X") || take(scanner, "×");
}

/* U+2654 to U+265F are king to pawn, white and then black. */
static arb_symbol take_figurine(Scanner *scanner) {
    const unsigned char *bytes = (const unsigned char *)scanner->at;
    if (scanner->end - scanner->at < 3 || bytes[0] != 0xE2 || bytes[1] != 0x99 || bytes[2] < 0x94 ||
        bytes[2] > 0x9F)
        return 0;
    scanner->at += 3;
    take(scanner, "\xEF\xB8\x8E"); /* the selectors for text or emoji style */
    take(scanner, "\xEF\xB8\x8F");
    return (arb_symbol)(ARB_KING - (bytes[2] - 0x94) % 6);
}

/* Letters from `least_lower` on count in lower case too. */
static arb_symbol take_symbol(Scanner *scanner, char least_lower) {
    char letter = peek(scanner);
    if (letter >= least_lower && letter <= 'z')
        letter = (char)(letter - 'a' + 'A');
    if (letter < 'A' || letter > 'Z')
        return take_figurine(scanner);
    if (!arb_letters[(int)letter].languages)
        return 0;
    scanner->at++;
    return letter;
}

static bool take_castling(Scanner *scanner, arb_pattern *pattern) {
    int rings = 0;
    while (take(scanner, "O") || take(scanner, "0") || take(scanner, "o")) {
        rings++;
        take_dash(scanner);
    }
    pattern->castling = rings == 2 ? ARB_KINGSIDE : ARB_QUEENSIDE;
    return rings == 2 || rings == 3;
}

static bool take_squares(Scanner *scanner, arb_pattern *pattern, char file_a) {
    const int8_t file = take_coordinate(scanner, file_a);
    const int8_t rank = take_coordinate(scanner, '1');
    const Scanner after_first = *scanner;
    pattern->captures = take_capture(scanner);
    if (!pattern->captures)
        take_dash(scanner);
    pattern->to_file = take_coordinate(scanner, file_a);
    pattern->to_rank = take_coordinate(scanner, '1');
    if (pattern->to_file != ARB_ANY && (pattern->to_rank != ARB_ANY || rank == ARB_ANY)) {
        pattern->from_file = file;
        pattern->from_rank = rank;
        /* Only a pawn's capture may lack its rank: exd. */
        return pattern->to_rank != ARB_ANY ||
               (!pattern->piece && file != ARB_ANY &&
                (file - pattern->to_file) * (file - pattern->to_file) == 1);
    }
    *scanner = after_first;
    pattern->to_file = file;
    pattern->to_rank = rank;
    return file != ARB_ANY && rank != ARB_ANY;
}

/* e8=Q, e8Q, e8(Q), e8/Q and e7e8q. UCI's letters are English in any file. */
static void take_promotion(Scanner *scanner, arb_pattern *pattern) {
    const Scanner before = *scanner;
    const bool bracketed = take(scanner, "(");
    const bool is_marked = bracketed || take(scanner, "=") || take(scanner, "/");
    const bool is_pawn =
        !pattern->piece || arb_symbol_type(pattern->piece, ARB_ENGLISH) == ARB_PAWN;
    if (!is_marked && (!is_pawn || pattern->to_rank % 7 != 0))
        return; /* the N of e4N marks a novelty */
    const char written = peek(scanner);
    pattern->promotion = take_symbol(scanner, 'a');
    if (!pattern->promotion || (bracketed && !take(scanner, ")"))) {
        pattern->promotion = 0;
        *scanner = before;
    } else if (written == 'q' || written == 'r' || written == 'b' || written == 'n') {
        pattern->promotion = (arb_symbol)arb_symbol_type(pattern->promotion, ARB_ENGLISH);
    }
}

static bool take_marks(Scanner *scanner) {
    static const char *const marks[] = {"+",    "#",   "!",  "?", "†", "‡",
                                        "e.p.", "e.p", "ep", ":", " ", NULL};
    while (scanner->at < scanner->end)
        if (!take_any(scanner, marks))
            return false;
    return true;
}

static bool parse_with_files_from(Scanner scanner, char file_a, arb_pattern *pattern) {
    *pattern = (arb_pattern){.from_file = ARB_ANY,
                             .from_rank = ARB_ANY,
                             .to_file = ARB_ANY,
                             .to_rank = ARB_ANY,
                             .castling = ARB_ANY};
    const char first = peek(&scanner);
    if (first == 'O' || first == '0' || first == 'o')
        return take_castling(&scanner, pattern) && take_marks(&scanner);
    if (file_a == 'a')
        pattern->piece = take_symbol(&scanner, 'i');
    if (!take_squares(&scanner, pattern, file_a))
        return false;
    if (scanner.at < scanner.end)
        take_promotion(&scanner, pattern);
    /* Without a piece, only a file can come first. */
    if (!pattern->piece && pattern->from_file == ARB_ANY && pattern->from_rank != ARB_ANY)
        return false;
    return take_marks(&scanner);
}

/* Nearly every move is in strict SAN or UCI, which needs none of the tries above. */
static bool parse_usual(const unsigned char *text, size_t length, arb_pattern *pattern) {
    const unsigned char *end = text + length;
    end -= length > 2 && (end[-1] == '+' || end[-1] == '#');
    if (end - text < 2 || (unsigned)(end[-2] - 'a') > 7 || (unsigned)(end[-1] - '1') > 7)
        return false;
    /* Each step is taken or not without a branch. None can pass the target's rank. */
    const bool has_piece = (*text >= 'A') & (arb_letters[*text].languages != 0);
    const unsigned char *const target = end - 2, *at = text + has_piece;
    const bool has_file = (at < target) & ((unsigned)(*at - 'a') <= 7);
    const int file = has_file * (*at - 'a' + 1) - 1;
    at += has_file;
    const bool has_rank = ((unsigned)(*at - '1') <= 7) & (has_piece | has_file);
    const int rank = has_rank * (*at - '1' + 1) - 1;
    at += has_rank;
    *pattern = (arb_pattern){.piece = (arb_symbol)(has_piece * *text),
                             .from_file = (int8_t)file,
                             .from_rank = (int8_t)rank,
                             .to_file = (int8_t)(target[0] - 'a'),
                             .to_rank = (int8_t)(target[1] - '1'),
                             .castling = ARB_ANY,
                             .captures = *at == 'x'};
    return at + pattern->captures == target;
}

bool arb_pattern_parse(const char *text, size_t length, arb_pattern *pattern) {
    const Scanner scanner = {text, text + length};
    /* Upper-case files are safe only in bare coordinates: E2E4. */
    if (!parse_usual((const unsigned char *)text, length, pattern) &&
        !parse_with_files_from(scanner, 'a', pattern) &&
        !(parse_with_files_from(scanner, 'A', pattern) && pattern->from_rank != ARB_ANY))
        return false;
    pattern->languages =
        arb_letters[(int)pattern->piece].languages & arb_letters[(int)pattern->promotion].languages;
    return true;
}
