#include "harness/support/files.h"
#include "harness/support/input.h"
#include "harness/support/memory.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

/* "1. e4 *" by gzip, bzip2 -1, xz and zstd. */
static const char *const packed[] = {
    ("1f8b080000000000020333d453483551d0e20200603f032d08000000"),
    ("425a683131415926535958476ca2000002d90000104011240002002000221a66a62180e240f745dc914e1424"
     "1611db2880"),
    ("fd377a585a000004e6d6b4460200210116000000742fe5a3010007312e206534202a0a0033aad4ce56a7fd50"
     "00012008bb19d9bb1fb6f37d010000000004595a"),
    ("28b52ffd0458410000312e206534202a0a21f8f4b3")};

/* a.pgn with that game, and b.pgn with the illegal "1. e5 *". */
static const char zip[] =
    "504b030414000000000000002100603f032d080000000800000005000000612e70676e312e206534202a0a50"
    "4b0304140000000000000021000558bf95080000000800000005000000622e70676e312e206535202a0a504b"
    "0102140314000000000000002100603f032d0800000008000000050000000000000000000000800100000000"
    "612e70676e504b01021403140000000000000021000558bf9508000000080000000500000000000000000000"
    "0080012b000000622e70676e504b0506000000000200020066000000560000000000";

/* Leaves off the last `cut` bytes. */
static void write_hex(const char *name, const char *hex, size_t cut) {
    Text bytes = {0};
    cr_assert(hex_decode(hex, &bytes) &&
              file_write(scratch_path(name), bytes.data, bytes.length - cut));
    text_free(&bytes);
}

Test(archives, are_known_by_their_content) {
    for (size_t i = 0; i < COUNT_OF(packed); i++) {
        write_hex("games", packed[i], 0);
        cr_assert_str_eq(run("cat games games | arbiter convert - --to uci").out, "e2e4\ne2e4\n");
        write_hex("games", packed[i], 5);
        const Run cut = run("arbiter convert games --to uci");
        assert_status(cut, 2);
        assert_contains(cut.err, "games: the archive is damaged or cut short");
    }
}

Test(archives, name_the_file_within_and_keep_what_came_before_a_cut) {
    write_hex("all.zip", zip, 0);
    assert_contains(run("arbiter convert all.zip --to uci").err, "all.zip/b.pgn:1: game 1: ");
    write_hex("all.zip", zip, strlen(zip) / 2 - 60);
    const Run cut = run("arbiter convert all.zip --to uci");
    assert_status(cut, 2);
    cr_assert_str_eq(cut.out, "e2e4\n");
    assert_contains(cut.err, "damaged or cut short");
}

Test(archives, a_wrong_gzip_checksum_is_damage) {
    char hex[200];
    snprintf(hex, sizeof hex, "%s", packed[0]);
    hex[strlen(hex) - 16] = hex[strlen(hex) - 16] == '0' ? '1' : '0';
    write_hex("games.gz", hex, 0);
    assert_contains(run("arbiter convert games.gz --to uci").err, "its checksum is wrong");
}

Test(archives, a_folder_is_read_whole_but_for_other_files) {
    cr_assert(folder_make(scratch_path("all/more")) && folder_make(scratch_path("none")));
    scratch_write("all/README", "Games of our club.\n");
    scratch_write("all/b.pgn", "1. d4 *\n");
    write_hex("all/more/a.gz", packed[0], 0);
    const Run result = run("ln -s .. all/more/loop; arbiter convert all/ --to uci");
    assert_status(result, 0);
    cr_assert_str_eq(result.out, "d2d4\ne2e4\n");
    assert_contains(result.err, "all/README: warning");
    assert_status(run("arbiter convert none --to uci"), 2);
}

Test(archives, a_stalled_pipe_ends_at_the_deadline, .timeout = 120) {
    const Run result = run("mkfifo stalled && arbiter check --seconds 0.2 stalled");
    assert_status(result, 3);
    assert_contains(result.out, "stopped before the end of stalled");
}

static void assert_text(const char *name, const char *expected) {
    Text text = {0};
    arb_error error;
    const bool ok = input_read_text(scratch_path(name), &text, &error);
    cr_assert_str_eq(ok ? text_string(&text) : error.message, expected);
    text_free(&text);
}

Test(archives, a_whole_file_comes_as_utf8) {
    write_hex("wide", "fffe7b00e9007d000d000a00", 0);
    assert_text("wide", "{é}\n");
    write_hex("packed", packed[3], 0);
    assert_text("packed", "1. e4 *\n");
    write_hex("two", zip, 0);
    assert_text("two", "the archive holds more than one file, or is damaged");
    assert_text("missing", "cannot open: No such file or directory");
    Text line = {0};
    text_printf(&line, "%*s\n", 2 * ARB_MAX_LINE, "x");
    scratch_write("long", line.data);
    assert_text("long", line.data);
    text_free(&line);
}
