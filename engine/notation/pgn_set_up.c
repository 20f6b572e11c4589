/* The rules and the start position that a game's tags give. */
#include "engine/notation/pgn_reader.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* Names have lost their punctuation and the word "chess". Servers put the time control in the tag,
 * and their "wild" games differ only in the start position. */
static const struct {
    arb_variant variant;
    const char *names;
} variants[] = {
    {ARB_STANDARD,
     " standard std normal regular classic classical orthodox traditional western international "
     "fide default none bullet lightning blitz rapid untimed correspondence odds handicap thematic "
     "shuffle nocastle nocastling 324 wild2 wild3 wild4 wild5 wild7 wild8 wild8a "},
    {ARB_CHESS960, " 960 9lx fischer fischerandom fischerrandom fischerrandom960 frc wildfr wild22 "
                   "freestyle dfrc double960 doublefischerrandom "},
    {ARB_INFER_CHESS960, " fromposition position setup custom illegal "},
};

static bool read_variant(const char *value, arb_variant *variant) {
    char name[40] = " ";
    size_t length = 1;
    bool says_chess = false;
    for (; *value && length + 2 < sizeof name; value++)
        if (strncasecmp(value, "chess", 5) == 0) {
            says_chess = true;
            value += 4;
        } else if (!strchr(" -_/?()", *value)) {
            name[length++] = (char)tolower((unsigned char)*value);
        }
    name[length] = ' ';
    *variant = says_chess ? ARB_STANDARD : ARB_INFER_CHESS960;
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++)
        if (strstr(variants[i].names, name)) {
            *variant = variants[i].variant;
            return true;
        }
    return length == 1;
}

static void read_start(arb_pgn_reader *reader, const arb_pgn_tag *fen, arb_variant variant) {
    arb_position start;
    arb_error dropped, error;
    if (!arb_fen_read_leniently(fen->value, variant, &start, NULL, &dropped, &error)) {
        arb_pgn_spoil(reader, fen->line_number, error.code, "FEN tag: %s", error.message);
        return;
    }
    if (dropped.code)
        arb_pgn_warn(reader, fen->line_number, "FEN tag: %s", dropped.message)->error.code =
            dropped.code;
    reader->game.start = start;
    reader->game.inferred_chess960 = variant == ARB_INFER_CHESS960 && start.chess960 &&
                                     !dropped.code &&
                                     !arb_fen_read(fen->value, ARB_STANDARD, &start, NULL, NULL);
}

void arb_pgn_set_up(arb_pgn_reader *reader) {
    arb_pgn_game *game = &reader->game;
    const arb_pgn_tag *named = arb_pgn_find_tag(game, "Variant");
    const arb_pgn_tag *fen = arb_pgn_find_tag(game, "FEN");
    const arb_pgn_tag *set_up = arb_pgn_find_tag(game, "SetUp");
    arb_variant variant = reader->options.chess960 ? ARB_CHESS960 : ARB_INFER_CHESS960;
    if (named && !read_variant(named->value, &variant))
        arb_pgn_spoil(reader, named->line_number, ARB_ERROR_VARIANT,
                      "the variant '%.40s' is not supported; only standard chess and Chess960 are",
                      named->value);
    else if (fen && *fen->value)
        read_start(reader, fen, variant);
    else if (set_up && strcmp(set_up->value, "1") == 0)
        arb_pgn_spoil(reader, set_up->line_number, ARB_ERROR_SYNTAX,
                      "SetUp is \"1\", but there is no FEN tag");
    else
        game->start.chess960 = variant == ARB_CHESS960;
    game->end = game->start;
}
