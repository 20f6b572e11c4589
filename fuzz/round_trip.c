/* What must hold of anything that a reader accepts: written out, it reads back the same. */
#include "fuzz/target.h"

#include "harness/cases/source.h"

#include <arbiter/position.h>
#include <arbiter/san.h>
#include <arbiter/uci.h>

#include <string.h>

static void round_trip_style(const arb_position *position, arb_ep_style ep,
                             arb_rights_style rights) {
    char text[ARB_FEN_SIZE];
    arb_position expected = *position;
    arb_position again;
    arb_error error;
    expected.en_passant = arb_en_passant_shown(position, ep);
    arb_fen_write_as(position, ep, rights, text);
    if (!arb_fen_read(text, position->chess960 ? ARB_CHESS960 : ARB_STANDARD, &again, NULL, &error))
        fuzz_fail("fen-unreadable", "%s: %s", text, error.message);
    if (memcmp(&again, &expected, sizeof again) != 0)
        fuzz_fail("fen-round-trip", "%s reads back as another position", text);
}

void fuzz_round_trip_fen(const arb_position *position) {
    round_trip_style(position, ARB_EP_LEGAL, ARB_RIGHTS_XFEN);
    round_trip_style(position, ARB_EP_ADJACENT, ARB_RIGHTS_XFEN);
    round_trip_style(position, ARB_EP_ALWAYS, ARB_RIGHTS_FILES);
}

static void read_back(const arb_state *state, arb_move move, const char *text,
                      arb_language language) {
    arb_move again;
    arb_error error;
    if (!arb_move_read(state, text, language, &again, &error))
        fuzz_fail("move-unreadable", "in %s: %s", arb_language_name(language), error.message);
    if (again != move)
        fuzz_fail("move-round-trip", "%s in %s reads back as another move", text,
                  arb_language_name(language));
}

void fuzz_round_trip_move(const arb_state *state, arb_move move) {
    char text[ARB_SAN_SIZE];
    read_back(state, move, arb_uci_write(move, true, text), ARB_ENGLISH);
    for (int index = 0; index < ARB_LANGUAGE_COUNT; index++) {
        const arb_language language = (arb_language)index;
        read_back(state, move, arb_san_write(state, move, language, text), language);
        read_back(state, move, arb_lan_write(state, move, language, text), language);
    }
}

static void check_line(const Record *record) {
    const Case *test_case = &record->test_case;
    arb_state state;
    arb_error error;
    if (!arb_load(&state, arb_bitboard(), &test_case->start, &error))
        fuzz_fail("record-invalid", "%s", error.message);
    if (record->kind == RECORD_GAME && record->first_ply > test_case->length)
        fuzz_fail("record-range", "begins at ply %zu of %zu", record->first_ply, test_case->length);
    fuzz_round_trip_fen(&test_case->start);
    for (size_t ply = 0; ply < test_case->length; ply++) {
        char text[ARB_SAN_SIZE];
        const arb_move move = test_case->moves[ply];
        if (!arb_is_legal(&state, move))
            fuzz_fail("record-illegal-move", "at ply %zu", ply);
        if (ply >= record->first_ply)
            read_back(&state, move, arb_san_write(&state, move, ARB_ENGLISH, text), ARB_ENGLISH);
        arb_play(&state, move, &state);
    }
}

static void check_record(const Record *record) {
    const bool is_complaint = record->kind != RECORD_POSITION && record->kind != RECORD_GAME;
    if (is_complaint && (!record->message || strlen(record->message) == 0))
        fuzz_fail("record-unexplained", "on line %llu", (unsigned long long)record->line_number);
    if (!is_complaint || record->kind == RECORD_FAULT)
        check_line(record);
    for (size_t i = 1; record->kind == RECORD_POSITION && i < record->count_count; i++)
        if (record->counts[i].depth < record->counts[i - 1].depth)
            fuzz_fail("record-counts", "depth %u comes after a deeper one",
                      record->counts[i].depth);
}

void fuzz_read_file(const uint8_t *bytes, size_t size) {
    const SourceOptions options = {.chess960 = size % 8 == 7, .strict = size % 4 == 1};
    Source *source = source_open_memory(size ? (const char *)bytes : "", size, &options);
    size_t records = 0;
    for (const Record *record; (record = source_next(source)); records++)
        check_record(record);
    if (records == 0)
        fuzz_fail("file-ignored", "the reader gave neither a case nor an error");
    source_close(source);
}
