#include "harness/support/text.h"

#include <arbiter/pgn.h>

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#define ROSTER(result)                                                                             \
    "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n[Black "    \
    "\"?\"]\n[Result \"" result "\"]\n"
#define ROOK_OR_KING "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n"
#define NEXT_GAME "\n\n[Event \"next\"]\n\n1. d4 {fine} *\n"

static Text written;

static void append(void *text, const char *bytes, size_t size) {
    text_add_bytes(text, bytes, size);
}

/* Good games in export format, and "<line: message>" for each warning and problem. */
static const char *rewrite_with(const char *pgn, const arb_pgn_options *options) {
    Text out = {0};
    arb_input *input = arb_input_from_memory(pgn, strlen(pgn));
    arb_pgn_reader *reader = arb_pgn_open(input, options);
    for (const arb_pgn_game *game; (game = arb_pgn_next(reader));) {
        cr_assert_eq(game->guess, game->warning_count ? game->warnings->error.message : NULL);
        for (size_t i = 0; i < game->warning_count; i++)
            text_printf(&out, "<%d: %s>", (int)game->warnings[i].line_number,
                        game->warnings[i].error.message);
        for (size_t i = 0; i < game->problem_count; i++)
            text_printf(&out, "<%d: %s>", (int)game->problems[i].line_number,
                        game->problems[i].error.message);
        if (game->problem_count == 0)
            arb_pgn_write(game, ARB_ENGLISH, append, &out);
    }
    arb_pgn_close(reader);
    arb_input_free(input);
    text_free(&written);
    written = out;
    return text_string(&written);
}

static const char *rewrite(const char *pgn) {
    return rewrite_with(pgn, NULL);
}

/* The same without tags, on one line, with a bar after each game. */
static const char *movetext(const char *pgn) {
    Text out = {0};
    for (const char *at = rewrite(pgn); *at; at++) {
        if (starts_with(at, "[Event ") && (at == written.data || at[-1] != '\''))
            at = strstr(at, "]\n\n") + 2;
        else if (*at == '\n' && at[1] == '\n')
            text_add(&out, "|"), at++;
        else
            text_add_bytes(&out, *at == '\n' ? " " : at, 1);
    }
    text_free(&written);
    written = out;
    return text_string(&written);
}

#define assert_moves(pgn, expected)                                                                \
    do {                                                                                           \
        const char *actual = movetext(pgn);                                                        \
        cr_assert_str_eq(actual, expected, "got %s", actual);                                      \
    } while (0)

static void assert_has(const char *text, const char *part) {
    cr_assert(strstr(text, part), "expected \"%s\" in:\n%.2000s", part, text);
}

static void assert_bad_game(const char *pgn, const char *problem) {
    Text text = {0};
    text_printf(&text, "%s" NEXT_GAME, pgn);
    assert_has(movetext(text.data), problem);
    assert_has(text_string(&written), ">1. d4 {fine} *|");
    text_free(&text);
}

Test(pgn, export_format_is_written_back_unchanged) {
    const char *pgn = "%escape\n{about the file}\n\n" ROSTER(
        "1-0") "[Note \"a \\\"b\\\" \\\\ c\"]\n\n"
               "{first\n\n second} 1. e4 $1 e5 {[%clk 0:01]} (1... c5 2. Nf3 (2. c3 $14) 2... "
               "d6) (1...\n-- 2. d4) 2. Nf3\n;a } brace\n2... Nc6 1-0\n\n";
    cr_assert_str_eq(rewrite(pgn), pgn, "%s", written.data);
}

Test(pgn, a_long_comment_is_kept_whole) {
    char comment[10003] = "{";
    memset(comment + 1, 'x', 10000);
    comment[10001] = '}';
    assert_has(rewrite(comment), comment);
}

Test(pgn, writing_completes_the_tags) {
    cr_assert_str_eq(rewrite("e4 0-1"), ROSTER("0-1") "\n1. e4 0-1\n\n");
    assert_has(rewrite("[result \"1-0\"] e4"), "1. e4 1-0");
    assert_has(rewrite("[FEN \"4k3/8/8/8/8/8/8/5KR1 b K - 0 9\"] Kd7 O-O"),
               "[SetUp \"1\"]\n[Variant \"Chess960\"]\n\n9... Kd7 10. O-O *");
}

Test(pgn, reads_movetext_as_people_write_it) {
    assert_moves("1.e4 e5 2 Nf3, 2...Nc6 3.\u00A0Bb5\u2009 3. … a6*",
                 "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *|");
    assert_moves(
        "e4!? e5?? Nf3± Nc6 += Bb5!+- a6$3 Ba4N (=) ½–½",
        "1. e4 $5 e5 $4 2. Nf3 $16 Nc6 $14 3. Bb5 $1 $18 a6 $3 4. Ba4 $146 {(=)} 1/2-1/2|");
    assert_moves("e4 a6 e5 d5 exd6 e.p. a5 dxc7 a4 cxb8(N)! Rxb8 + ; why",
                 "1. e4 a6 2. e5 d5 3. exd6 a5 4. dxc7 a4 5. cxb8=N $1 Rxb8 { why} *|");
    assert_moves("[A \"\"] 1. e4 (1. d4 1-0\n) (1. Z0 e5) *", "1. e4 (1. d4 {1-0}) (1. -- e5) *|");
}

Test(pgn, reads_odd_results_and_does_not_guess_at_a_lone_n) {
    assert_moves("1. e4 1 - 0 1. d4 ½ - ½ 1. f3 e5 2. g4 Qh4 mate",
                 "1. e4 1-0|1. d4 1/2-1/2|1. f3 e5 2. g4 Qh4# *|");
    assert_moves("[Result \"0-0\"] 1. e4 e5 0-0\n[Result \"*\"] 1. e4N e5 N 2. d4 *",
                 "1. e4 e5 *|1. e4 $146 e5 $146 2. d4 *|");
    assert_bad_game("1. e4 e5 0-0\n*", "'0-0' is illegal");
    assert_bad_game("1. N f3 *", "'N' is not a move");
}

Test(pgn, reads_a_game_that_a_spreadsheet_saved) {
    assert_has(rewrite("\"[A \"\"b, c\"\"]\";;\n;;\n\"1. e4 {so, \"\"best\"\"}\";;\ne5 *;;"),
               "[A \"b, c\"]\n\n1. e4 {so, \"best\"} 1... e5 *\n\n");
    assert_moves("1. e4 {he said\n\"best\"\n}", "1. e4 {he said \"best\" } *|");
}

Test(pgn, reads_tags_as_people_write_them) {
    assert_has(
        rewrite(
            "[ A:b  \"x\" ][B “y”] [C \"say \"hi\"\"]\n\n[D \"C:\\dir\\\"]\n[E\u00A0„z\"][F 1] *"),
        "[A:b \"x\"]\n[B \"y\"]\n[C \"say \\\"hi\\\"\"]\n[D \"C:\\\\dir\\\\\"]\n[E \"z\"]\n[F "
        "\"1\"]\n");
}

Test(pgn, finds_where_games_part) {
    assert_moves("[A \"1\"] e4 [A \"2\"] d4\n[A \"3\"]\n\n[A \"4\"] c4",
                 "1. e4 *|1. d4 *|*|1. c4 *|");
    assert_moves("[Event \"1\"]\n[Event \"2\"] e4", "*|1. e4 *|");
    assert_moves("1. e4\n1. ... e5\n1. d4 1-0 1. c4", "1. e4 e5 *|1. d4 1-0|1. c4 *|");
    assert_moves("e4 e5 Nf3\nd2d4 d7d5 c2c4 e7e6 b1c3\nc4",
                 "1. e4 e5 2. Nf3 *|1. d4 d5 2. c4 e6 3. Nc3 *|1. c4 *|");
    assert_moves("e4 e5\nNf3 Nc6\n\nd4", "1. e4 e5 2. Nf3 Nc6 *|1. d4 *|");
    assert_moves("e4 e5 Nf3 Nc6\nd4 exd4\n1-0", "1. e4 e5 2. Nf3 Nc6 3. d4 exd4 1-0|");
    assert_has(rewrite("[A \"1\"] e4 {see\n\n[Event \"x\"]\n[Site \"y\"]\n} e5 *"),
               "[Site \"y\"]\n} 1... e5 *");
}

Test(pgn, keeps_text_between_games_as_comments) {
    assert_moves(
        "2024 de Paris\nround one\n[A \"1\"] e4 * resigns\n",
        "<1: '2024 de Paris' is no game; taken as a title>{2024 de Paris} {round one}|1. e4 *|"
        "<3: 'resigns' is no game; taken as a title>{resigns}|");
    assert_moves("# e4 e5\n1. e4", "{# e4 e5} 1. e4 *|");
}

Test(pgn, a_bad_game_costs_no_other) {
    assert_bad_game("1. e4\ne4 2. d4 *", "<2: 'e4' is illegal");
    assert_bad_game("1. e9 e5", "<1: 'e9' is not a move");
    assert_bad_game("1. e4\n{open\ne5 *", "<2: the comment has no closing '}'");
    assert_bad_game("[A \"\"] 1. e4\n(1. d4\n(1. c4) *", "<2: the variation has no closing ')'");
    assert_bad_game("1. e4 (1. d4 *", "the variation has no closing ')'");
    assert_bad_game("1. e4 ) e5 ) *", "')' closes no variation");
    assert_bad_game("[A \"\"] (1. d4) 1. e4 *", "must follow the move that it replaces");
    assert_bad_game("1. e4 f6 2. Qh5+ -- *", "a null move cannot answer a check");
    assert_bad_game("[Variant \"Crazyhouse\"] 1. e4 d5 2. exd5 Qxd5 3. P@e4 *",
                    "variant 'Crazyhouse'");
    assert_bad_game("[A \"\"]\n[FEN \"8/8/8/8/8/8/8/8 w - - 0 1\"] *", "<2: FEN tag: ");
    assert_bad_game("[SetUp \"1\"] e4 *", "there is no FEN tag");
    assert_moves("1. e4 {open", "<1: the comment has no closing '}'>");
}

/* The game is read as `moves`, after a warning with `part`. */
static void assert_read_on(const char *pgn, const char *part, const char *moves) {
    assert_has(movetext(pgn), part);
    cr_assert_str_eq(strrchr(written.data, '>') + 1, moves, "%s", written.data);
}

Test(pgn, takes_every_token_of_the_standard) {
    assert_moves("1. e4. e5 $2. 2.Nf3$1Nc6 1-0.", "1. e4 e5 $2 2. Nf3 $1 Nc6 1-0|");
    assert_has(rewrite("[\nWhite\n  \"B\"\n] e4 *"), "[White \"B\"]");
    assert_moves("c4 ⟳ c5↑ Nc3 =/∞ *", "1. c4 $32 c5 $36 2. Nc3 $44 *|");
    assert_read_on("1. e4 <reserved> e5 *", "'<reserved>' is markup", "1. e4 e5 *|");
}

Test(pgn, an_odd_token_costs_no_game) {
    assert_read_on("Game: e4 e5", "'Game:' is not a move", "{Game:} 1. e4 e5 *|");
    assert_read_on("1. f4 such a risk 1... e5 *", "'such'", "1. f4 {such a risk} 1... e5 *|");
    assert_read_on("1. e4♥ e5 *", "'♥'", "1. e4 {♥} 1... e5 *|");
    assert_read_on("1. e4 $256 *", "'$256'", "1. e4 {$256} *|");
    assert_read_on("1. e4 $1x *", "'x'", "1. e4 $1 {x} *|");
    assert_read_on("e4 1 - 2 *", "'-'", "1. e4 {-} *|");
    assert_read_on("1. e4 [oops] e5 *", "'[oops]'", "1. e4 e5 *|");
    assert_read_on("1. e4 {a {b} c5 {d}\ne} e6 *", "'{' inside",
                   "1. e4 {a (b) c5 (d) e} 1... e6 *|");
    assert_has(movetext("1. e4 {a { b} e5 ; c }\n*"), "{a { b} 1... e5");
    assert_read_on("1. e4 {:-{} e6 {b} *", "the first '}'", "1. e4 {:-{} 1... e6 {b} *|");
    static const char *const tags[] = {"[Event \"open\n[Site \"x\"]\n1. e4 *",
                                       "Event \"x\"]\n1. e4 *", "[] e4 *", "[A b\"] e4 *",
                                       "[A \"b\" e4 *"};
    for (size_t i = 0; i < sizeof tags / sizeof *tags; i++)
        assert_read_on(tags[i], "is not a tag, and is skipped", "1. e4 *|");
}

Test(pgn, refuses_an_odd_token_that_leaves_the_moves_in_doubt) {
    assert_bad_game("1. e4 oops 2. e5 *", "'oops' is not a move; remarks");
    assert_bad_game("e4 oops d4 *", "'oops' is not a move; remarks");
    assert_bad_game("1. e4 or d5 exd5 2. e6 *", "'or' is not a move; remarks");
    assert_bad_game("1. 5254 5755 2. 7163 *", "'5254 5755' is not a move");
    assert_bad_game("1. e4 Nf *", "'Nf' is not a move; remarks");
    assert_bad_game("[FEN \"4k3/8/8/8/8/8/8/4K3 w\n1. e4 *", "is not a tag; write");
    assert_bad_game("1. Introduction", "no tag and no move");
}

Test(pgn, a_variation_numbered_as_a_reply_goes_on_from_its_move) {
    assert_read_on("1. e4 (1... c5 2. c3) e5 *", "'c5' is numbered as Black's",
                   "1. e4 (1. e4 c5 2. c3) 1... e5 *|");
    assert_read_on("1. e4 e5 (2. f4) *", "'f4' is numbered as White's",
                   "1. e4 e5 (1... e5 2. f4) *|");
    assert_moves("1. e4 (1... d4) *", "1. e4 (1. d4) *|");
}

Test(pgn, never_changes_a_game_silently) {
    assert_moves("[Result \"-/+\"]\n1. e4 -/+\n", "1. e4 *|");
    assert_moves("[Result \"0-0\"] 1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. 0-0\nd6 0-0",
                 "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. O-O d6 *|");
    assert_read_on("[A \"\"] -/+ *", "'-/+'", "{-/+} *|");
    assert_has(movetext("[pgn size=2]\n[A \"\"] e4 [/pgn]\nIs a6 good?"),
               "skipped>1. e4 *|<3: 'Is a6 good?' is no game");
    assert_read_on("[Result \"0-1\"] 1. e4 e5", "may be cut off", "1. e4 e5 0-1|");
    assert_read_on("[A \"\"] c4 *\n[A \"\"] e4", "may be cut off", "1. e4 *|");
    assert_read_on("[Event \"x\"]\n[Site \"y\"]", "may be cut off", "*|");
    assert_has(movetext("1. e4 N"), "'N' is not a move");
    assert_read_on("12. Nf3 *", "numbered 12", "1. Nf3 *|");
}

#define INNER_ROOK "[FEN \"2r1k2r/8/8/8/8/8/8/4K3 b kq - 0 1\"]"

Test(pgn, believes_a_tag_that_says_standard_chess) {
    static const char *const names[] = {"Standard", "chess", "Normal Chess", "wild/3", "Blitz"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char pgn[200];
        snprintf(pgn, sizeof pgn, "[Variant \"%s\"]" INNER_ROOK "O-O *", names[i]);
        assert_has(rewrite(pgn), "'q' needs a black rook on a8; read without 'q'");
        assert_has(text_string(&written), "4K3 b k - 0 1");
    }
    assert_has(rewrite("[Variant \"Standard\"]" INNER_ROOK "O-O-O *"), "'O-O-O' is illegal");
    assert_moves(INNER_ROOK "O-O-O *", "1... O-O-O *|");
}

Test(pgn, writes_export_format) {
    assert_has(rewrite("[Time \"1\"][ECO \"A\"][Result \"½-½\"][Annotator \"z\"] ½-½"),
               "[Result \"1/2-1/2\"]\n[Annotator \"z\"]\n[ECO \"A\"]\n[Time \"1\"]\n\n");
    Text pgn = {0};
    text_add(&pgn, "1. e4 {");
    for (int i = 0; i < 60; i++)
        text_add(&pgn, i % 3 ? "word " : "50 % ");
    text_add(&pgn, "end} *");
    for (const char *line = rewrite(pgn.data); *line; line += strcspn(line, "\n") + 1)
        cr_assert(strcspn(line, "\n") < 80 && *line != '%', "%s", line);
    cr_assert(starts_with(movetext(pgn.data), pgn.data));
    text_free(&pgn);
}

Test(pgn, a_bad_variation_hides_no_other_bad_move) {
    assert_has(rewrite("1. e4 (1. e5 e6 (1... d6))\n1... Ke7 (1... e5) *"),
               "e5><2: 'Ke7' is illegal");
}

static void assert_limit(const char *start, const char *repeated, size_t times,
                         const char *problem) {
    Text text = {0};
    text_add(&text, start);
    while (times-- > 0)
        text_add(&text, repeated);
    text_add(&text, " *");
    assert_bad_game(text.data, problem);
    text_free(&text);
}

Test(pgn, states_its_limits) {
    char wide[4002] = "";
    memset(wide, 'x', 4000);
    assert_limit("1. e4 ", "x", ARB_PGN_MAX_TOKEN + 1, "too long for a move: the limit is 255");
    assert_limit("1. e4 ", "(1. d4 ", ARB_PGN_MAX_DEPTH + 1, "nested too deeply: the limit is 255");
    assert_limit("", "[A \"\"]", ARB_PGN_MAX_TAGS + 1, "too many tags");
    assert_limit("1. e4\n", "$1 $1 $1 $1\n", ARB_PGN_MAX_ITEMS / 4, "the game is too long");
    assert_limit("1. e4\n", wide, 300, "the line is too long");
    assert_limit("", wide, 300, "the line is too long");
    assert_limit("1. e4 ", "(1. e5)", 2 * ARB_PGN_MAX_PROBLEMS, "'e5' is illegal");
    wide[4000] = '\n';
    assert_limit("1. e4 {", wide, 4300, "the game is too long");
}

Test(pgn, works_out_the_language_of_each_game) {
    assert_moves("e4 e5 Re2 Cc6 * e4 e5 Lc4 Ke7 * e4 e5 Ac4 * ♘f3 ♞f6 *",
                 "1. e4 e5 2. Ke2 Nc6 *|1. e4 e5 2. Bc4 Ke7 *|1. e4 e5 2. Bc4 *|1. Nf3 Nf6 *|");
    assert_moves("Cf3 * " ROOK_OR_KING "Rd1 * Nf3 * " ROOK_OR_KING "Rd1 *",
                 "1. Nf3 *|1. Kd1 *|1. Nf3 *|1. Rd1 *|");
    assert_moves("Nf3 Nf6 Cc3", "<1: 'Cc3' has a letter that is no piece in English>");
    assert_has(movetext("e4 Nf6 Re2"), "'Re2' is illegal");
}

Test(pgn, says_when_only_a_guess_tells_rook_from_king) {
    assert_has(movetext(ROOK_OR_KING "Rd1"), "<2: 'Rd1' has two legal readings");
    assert_has(text_string(&written), "--from-lang settles it>1. Rd1 *|");
    assert_has(movetext(ROOK_OR_KING "Re2"), "--from-lang settles it>1. Ke2 *|");
    assert_moves(ROOK_OR_KING "Ra2", "1. Ra2 *|");
    const arb_pgn_options french = {
        .backend = arb_mailbox(), .has_language = true, .language = ARB_FRENCH};
    assert_has(rewrite_with(ROOK_OR_KING "Rd1", &french), "\n1. Kd1 *");
}

Test(pgn, knows_chess960_by_tag_rights_or_option) {
    const arb_pgn_options shuffled = {.chess960 = true};
    assert_has(rewrite_with("e4", &shuffled), "[Variant \"Chess960\"]");
    assert_moves("[Variant \"Fischer Random\"][FEN \"4k3/8/8/8/8/8/8/RK6 w Q -\"] b1a1",
                 "1. O-O-O *|");
    assert_moves("[Variant \"From Position\"][SetUp \"0\"][FEN \"\"] e4", "1. e4 *|");
    arb_pgn_close(NULL);
}
