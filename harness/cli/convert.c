/* `arbiter convert`: games and positions from one notation to another. */
#include "harness/cases/source.h"
#include "harness/cli/options.h"
#include "harness/cli/setup.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"

#include <arbiter/epd.h>
#include <arbiter/uci.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A position from a suite is converted as a game of its `moves`, so every target takes a game. */
typedef struct {
    const Record *record;
    const arb_pgn_game *game;
    arb_language language;
    arb_ep_style en_passant;
    bool every_position;
    Text out;
} Conversion;

/* The next move of the main line from item `*index` on; false after the last. */
static bool next_move(const arb_pgn_game *game, size_t *index, arb_move *move) {
    for (int depth = 0; *index < game->item_count;) {
        const arb_pgn_item *item = &game->items[(*index)++];
        depth += (item->kind == ARB_PGN_BEGIN) - (item->kind == ARB_PGN_END);
        *move = item->move;
        if (depth == 0 && item->kind == ARB_PGN_MOVE)
            return true;
    }
    return false;
}

static void add_uci(Conversion *conversion) {
    const arb_pgn_game *game = conversion->game;
    arb_move move;
    for (size_t index = 0, ply = 0; next_move(game, &index, &move); ply++) {
        char text[1 + ARB_UCI_SIZE] = " 0000";
        if (move != ARB_NO_MOVE)
            arb_uci_write(move, game->start.chess960, text + 1);
        text_add(&conversion->out, text + (ply == 0));
    }
    text_add(&conversion->out, "\n");
}

typedef char *WriteMove(const arb_state *, arb_move, arb_language, char[ARB_SAN_SIZE]);

static void add_algebraic(Conversion *conversion, WriteMove *write) {
    arb_state state;
    arb_load_valid(&state, arb_bitboard(), &conversion->game->start);
    arb_move move;
    for (size_t index = 0, ply = 0; next_move(conversion->game, &index, &move); ply++) {
        char text[1 + ARB_SAN_SIZE] = " --";
        if (move != ARB_NO_MOVE)
            write(&state, move, conversion->language, text + 1);
        text_add(&conversion->out, text + (ply == 0));
        arb_pgn_play(&state, move);
    }
    text_add(&conversion->out, "\n");
}

static void add_san(Conversion *conversion) {
    add_algebraic(conversion, arb_san_write);
}

static void add_lan(Conversion *conversion) {
    add_algebraic(conversion, arb_lan_write);
}

/* `move` is the one played from the position, if any. */
typedef void AddPosition(Conversion *conversion, const arb_position *position, const char *move);

static void add_positions(Conversion *conversion, AddPosition *add) {
    arb_state state;
    arb_load_valid(&state, arb_bitboard(), &conversion->game->start);
    arb_move move;
    for (size_t index = 0;
         conversion->every_position && next_move(conversion->game, &index, &move);) {
        arb_position position;
        char san[ARB_SAN_SIZE];
        arb_store(&state, &position);
        add(conversion, &position,
            move == ARB_NO_MOVE ? NULL : arb_san_write(&state, move, conversion->language, san));
        arb_pgn_play(&state, move);
    }
    add(conversion, &conversion->game->end, NULL);
}

static void add_fen_line(Conversion *conversion, const arb_position *position, const char *move) {
    (void)move;
    char fen[ARB_FEN_SIZE];
    text_add(&conversion->out,
             arb_fen_write_as(position, conversion->en_passant, ARB_RIGHTS_XFEN, fen));
    text_add(&conversion->out, "\n");
}

static void add_fen(Conversion *conversion) {
    add_positions(conversion, add_fen_line);
}

static void add_operations(const Record *record, Text *out) {
    text_add(out, record->operations);
    for (size_t i = 0; i < record->count_count; i++)
        text_printf(out, " D%u %" PRIu64 ";", record->counts[i].depth, record->counts[i].nodes);
}

static void add_epd_line(Conversion *conversion, const arb_position *position, const char *move) {
    char epd[ARB_EPD_SIZE];
    text_add(&conversion->out, arb_epd_write_as(position, conversion->en_passant, epd));
    if (move)
        text_printf(&conversion->out, " sm %s;", move);
    else if (conversion->record->kind == RECORD_POSITION)
        add_operations(conversion->record, &conversion->out);
    text_add(&conversion->out, "\n");
}

static void add_epd(Conversion *conversion) {
    const Record *record = conversion->record;
    if (record->kind == RECORD_GAME || record->test_case.length == 0 ||
        conversion->every_position) {
        add_positions(conversion, add_epd_line);
        return;
    }
    char epd[ARB_EPD_SIZE];
    text_printf(&conversion->out, "%s moves ",
                arb_epd_write_as(&record->test_case.start, conversion->en_passant, epd));
    case_add_moves(&record->test_case, &conversion->out);
    text_add(&conversion->out, ";");
    add_operations(record, &conversion->out);
    text_add(&conversion->out, "\n");
}

static void append(void *text, const char *bytes, size_t size) {
    text_add_bytes(text, bytes, size);
}

static void add_pgn(Conversion *conversion) {
    arb_pgn_write(conversion->game, conversion->language, append, &conversion->out);
}

typedef struct {
    const char *name;
    void (*add)(Conversion *conversion);
} Target;

static const Target targets[] = {{"uci", add_uci}, {"san", add_san}, {"lan", add_lan},
                                 {"fen", add_fen}, {"epd", add_epd}, {"pgn", add_pgn}};

/* The operations become a comment after the moves. */
static void convert_position(Conversion *conversion, const Target *target) {
    const Case *test_case = &conversion->record->test_case;
    Text comment = {0};
    add_operations(conversion->record, &comment);
    arb_pgn_item *items = allocate(test_case->length + 1, sizeof *items);
    for (size_t ply = 0; ply < test_case->length; ply++)
        items[ply] =
            (arb_pgn_item){.kind = ARB_PGN_MOVE, .move = test_case->moves[ply], .text = ""};
    if (comment.length > 0)
        items[test_case->length] =
            (arb_pgn_item){.kind = ARB_PGN_COMMENT, .text = comment.data + 1};
    const arb_pgn_game game = {.number = 1,
                               .items = items,
                               .item_count = test_case->length + (comment.length > 0),
                               .start = test_case->start,
                               .end = case_end(test_case)};
    conversion->game = &game;
    target->add(conversion);
    conversion->game = NULL;
    free(items);
    text_free(&comment);
}

static void tell(const char *path, const Record *record) {
    Text place = {0};
    path = record->file ? record->file : path;
    text_add(&place, strcmp(path, "-") == 0 ? "standard input" : path);
    if (record->line_number)
        text_printf(&place, ":%" PRIu64, record->line_number);
    if (record->kind == RECORD_WARNING)
        text_add(&place, ": warning");
    if (record->game_number)
        text_printf(&place, ": game %" PRIu64, record->game_number);
    complain("%s: %s%s%s%s", place.data, record->message, record->article ? " (FIDE " : "",
             record->article ? record->article : "", record->article ? ")" : "");
    text_free(&place);
}

/* False if anything was left out. */
static bool convert_file(const char *path, const SourceOptions *options, const Target *target,
                         Conversion *conversion) {
    Source *source = source_open(path, options);
    bool is_complete = true;
    for (const Record *record; !ferror(stdout) && (record = source_next(source));) {
        conversion->record = record;
        conversion->game = record->game;
        text_clear(&conversion->out);
        if (record->kind == RECORD_POSITION)
            convert_position(conversion, target);
        else if (record->kind != RECORD_GAME)
            tell(path, record);
        else if (record->game_number > 0 || target->add == add_pgn)
            target->add(conversion);
        is_complete &= record->kind != RECORD_ERROR && record->kind != RECORD_FAULT;
        fwrite(text_string(&conversion->out), 1, conversion->out.length, stdout);
    }
    source_close(source);
    return is_complete;
}

static const Target *target_named(const char *name) {
    for (size_t i = 0; name && i < COUNT_OF(targets); i++)
        if (strcasecmp(name, targets[i].name) == 0)
            return &targets[i];
    complain("--to must be one of uci, san, lan, fen, epd and pgn%s%s%s", name ? ", not '" : "",
             name ? name : "", name ? "'" : "");
    return NULL;
}

static bool read_en_passant(const char *name, arb_ep_style *style) {
    static const char *const names[] = {
        [ARB_EP_LEGAL] = "legal", [ARB_EP_ADJACENT] = "adjacent", [ARB_EP_ALWAYS] = "always"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcasecmp(name, names[i]) == 0) {
            *style = (arb_ep_style)i;
            return true;
        }
    complain("--en-passant must be legal, adjacent or always, not '%s'", name);
    return false;
}

ExitCode command_convert(int argc, char **argv) {
    SourceOptions reading = {.whole_games = true};
    Conversion conversion = {0};
    const char *target_name = NULL, *language = NULL, *en_passant = "legal";
    const Option options[] = {
        {"to", "NOTATION", "uci, san, lan, fen, epd or pgn", .text = &target_name},
        {"from-lang", "L", "the file's piece letters; worked out if left out",
         .text = &reading.language},
        {"lang", "L", "piece letters to write: en, fr, de, es or figurine", .text = &language},
        {"every", NULL, "for fen and epd: every position, not just the last",
         .flag = &conversion.every_position},
        {"en-passant", "WHEN",
         "for fen and epd: write the square if legal (default), adjacent or always",
         .text = &en_passant},
        {"chess960", NULL, "Chess960, even where the file does not say so",
         .flag = &reading.chess960},
    };
    const Syntax syntax = {
        "convert FILE... --to NOTATION [OPTION...]\n\nReads PGN, EPD, FEN or a perft suite from a "
        "file, an archive or a folder; - is "
        "standard\ninput. To uci, san or lan it prints a game a line; to fen or epd, each game's "
        "last position;\nto pgn, everything.",
        options, COUNT_OF(options), SIZE_MAX};
    Operands operands;
    if (!options_parse(&syntax, argc, argv, &operands))
        return operands.exit;
    if (operands.count == 0) {
        complain("convert needs a FILE, or - for standard input");
        return EXIT_BAD_INPUT;
    }
    const Target *target = target_named(target_name);
    if (!target || !read_en_passant(en_passant, &conversion.en_passant) ||
        !setup_language("--from-lang", reading.language, &(arb_language){0}) ||
        !setup_language("--lang", language, &conversion.language))
        return EXIT_BAD_INPUT;
    bool is_complete = true;
    for (size_t i = 0; i < operands.count; i++)
        is_complete &= convert_file(operands.words[i], &reading, target, &conversion);
    text_free(&conversion.out);
    return is_complete ? EXIT_CONFORMS : EXIT_BAD_INPUT;
}
