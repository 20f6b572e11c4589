/* PGN's export format. Comments keep their own line breaks, and get more where a line is full. */
#include <arbiter/pgn.h>
#include <arbiter/position.h>

#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 79, WORD_SIZE = 32 };

typedef struct {
    arb_write_function *write;
    void *context;
    size_t column;
    bool needs_space;
    size_t length;
    char pending[4096];
} Page;

static inline void put(Page *page, const char *text) {
    size_t length = page->length, column = page->column;
    for (; *text; text++) {
        if (length == sizeof page->pending) {
            page->write(page->context, page->pending, length);
            length = 0;
        }
        column = *text == '\n' ? 0 : column + 1;
        page->pending[length++] = *text;
    }
    page->length = length;
    page->column = column;
}

static void end_line(Page *page) {
    if (page->column > 0)
        put(page, "\n");
}

/* Makes way for a word of `length` bytes. */
static void begin_word(Page *page, size_t length) {
    if (page->column + page->needs_space + length > LINE_WIDTH)
        end_line(page);
    else if (page->column > 0 && page->needs_space)
        put(page, " ");
    page->needs_space = true;
}

static void put_word(Page *page, const char *word) {
    begin_word(page, strlen(word));
    put(page, word);
}

static void put_number(Page *page, const char *prefix, uint32_t number, const char *suffix) {
    char word[WORD_SIZE], *digits = word + WORD_SIZE - 1;
    *digits = '\0';
    do
        *--digits = (char)('0' + number % 10);
    while (number /= 10);
    begin_word(page, strlen(prefix) + strlen(digits) + strlen(suffix));
    put(page, prefix);
    put(page, digits);
    put(page, suffix);
}

static void put_tag(Page *page, const char *name, const char *value) {
    put(page, "[");
    put(page, name);
    put(page, " \"");
    for (; *value; value++) {
        const char escaped[] = {'\\', *value, '\0'};
        put(page, escaped + (*value != '"' && *value != '\\'));
    }
    put(page, "\"]\n");
}

static arb_result result_of(const arb_pgn_game *game) {
    const arb_pgn_tag *tag = arb_pgn_find_tag(game, "Result");
    arb_result result = game->result;
    if (tag && !game->result_line_number)
        arb_result_read(tag->value, &result);
    return result;
}

typedef struct {
    const char *name, *value;
    size_t place; /* keeps tags of one name in their order */
} Tag;

static int compare_tags(const void *one, const void *other) {
    const Tag *first = one, *second = other;
    const int order = strcmp(first->name, second->name);
    return order ? order : (first->place > second->place) - (first->place < second->place);
}

/* Adds what a reader needs in order to start where the game does, if its own tags leave it out.
 * Returns how many. */
static size_t add_set_up(const arb_pgn_game *game, const char *fen, Tag *tags) {
    arb_position usual = arb_start_position();
    usual.chess960 = game->start.chess960;
    const bool needs_fen = memcmp(&usual, &game->start, sizeof usual) != 0;
    size_t count = 0;
    if (game->start.chess960 && !arb_pgn_find_tag(game, "Variant"))
        tags[count++] = (Tag){"Variant", "Chess960", 0};
    if (needs_fen && !arb_pgn_find_tag(game, "SetUp"))
        tags[count++] = (Tag){"SetUp", "1", 0};
    if (needs_fen && !arb_pgn_find_tag(game, "FEN"))
        tags[count++] = (Tag){"FEN", fen, 0};
    return count;
}

/* The game's FEN tag if the reader had to drop a right from it, else NULL. */
static const arb_pgn_tag *stale_fen_tag(const arb_pgn_game *game) {
    const arb_pgn_tag *tag = arb_pgn_find_tag(game, "FEN");
    arb_position given;
    const bool is_stale = tag && arb_fen_parse(tag->value, ARB_STANDARD, &given, NULL, NULL) &&
                          memcmp(given.castling, game->start.castling, sizeof given.castling) != 0;
    return is_stale ? tag : NULL;
}

/* The seven standard tags, then the others in ASCII order (8.1.1). */
static void put_tags(Page *page, const arb_pgn_game *game) {
    enum { ROSTER = 7, SET_UP = 3 };
    const char *const roster[ROSTER][2] = {{"Event", "?"},
                                           {"Site", "?"},
                                           {"Date", "????.??.??"},
                                           {"Round", "?"},
                                           {"White", "?"},
                                           {"Black", "?"},
                                           {"Result", arb_result_text(result_of(game))}};
    const arb_pgn_tag *given[ROSTER], *stale = stale_fen_tag(game);
    for (size_t i = 0; i < ROSTER; i++) {
        given[i] = arb_pgn_find_tag(game, roster[i][0]);
        const char *value = given[i] ? given[i]->value : roster[i][1];
        arb_result result;
        put_tag(page, roster[i][0],
                i == ROSTER - 1 && arb_result_read(value, &result) ? arb_result_text(result)
                                                                   : value);
    }
    char fen[ARB_FEN_SIZE];
    Tag others[ARB_PGN_MAX_TAGS + SET_UP];
    size_t count = add_set_up(game, arb_fen_write(&game->start, fen), others);
    for (size_t i = 0; i < game->tag_count && i < ARB_PGN_MAX_TAGS; i++) {
        const arb_pgn_tag *tag = &game->tags[i];
        size_t place = 0;
        while (place < ROSTER && given[place] != tag)
            place++;
        if (place == ROSTER)
            others[count++] = (Tag){tag->name, tag == stale ? fen : tag->value, i};
    }
    qsort(others, count, sizeof *others, compare_tags);
    for (size_t i = 0; i < count; i++)
        put_tag(page, others[i].name, others[i].value);
    put(page, "\n");
}

static void put_whole_line(Page *page, const char *mark, const char *text) {
    end_line(page);
    put(page, mark);
    put(page, text);
    put(page, "\n");
}

/* Up to where a comment's line may break, with the closing brace if that comes first. A line that
 * starts with '%' would be an escape, and one that starts with ';' a comment. */
static size_t unbroken_length(const char *text) {
    const char *end = text + strcspn(text, " \n");
    while (*end == ' ' && (end[1] == '%' || end[1] == ';'))
        end += 1 + strcspn(end + 1, " \n");
    return (size_t)(end - text) + !*end;
}

static void put_comment(Page *page, const char *text) {
    if (strchr(text, '}')) {
        put_whole_line(page, ";", text);
        return;
    }
    begin_word(page, 1 + unbroken_length(text));
    put(page, "{");
    for (; *text; text++) {
        const bool breaks = *text == ' ' && text[1] != '%' && text[1] != ';' && page->column > 0 &&
                            page->column + 1 + unbroken_length(text + 1) > LINE_WIDTH;
        put(page, (const char[]){breaks ? '\n' : *text, '\0'});
    }
    put(page, "}");
}

typedef struct {
    arb_state before, now; /* the last move */
    uint32_t ply;          /* of the next move; White's first is 2 */
} Branch;

static void put_move(Page *page, Branch *branch, arb_move move, arb_language language,
                     bool follows_move) {
    const uint32_t ply = branch->ply++;
    if (ply % 2 == 0 || !follows_move)
        put_number(page, "", ply / 2, ply % 2 == 0 ? "." : "...");
    char san[ARB_SAN_SIZE];
    put_word(page, move == ARB_NO_MOVE ? "--" : arb_san_write(&branch->now, move, language, san));
    branch->before = branch->now;
    arb_pgn_play(&branch->now, move);
}

static void put_items(Page *page, const arb_pgn_game *game, arb_language language) {
    Branch branches[ARB_PGN_MAX_DEPTH + 1], *branch = branches;
    arb_load_valid(&branch->now, arb_bitboard(), &game->start);
    branch->ply = 2 * game->start.fullmove_number + game->start.turn;
    bool follows_move = false;
    for (size_t i = 0; i < game->item_count; i++) {
        const arb_pgn_item *item = &game->items[i];
        if (item->kind == ARB_PGN_MOVE) {
            put_move(page, branch, item->move, language, follows_move);
        } else if (item->kind == ARB_PGN_NAG) {
            put_number(page, "$", item->nag, "");
            continue;
        } else if (item->kind == ARB_PGN_BEGIN) {
            put_word(page, "(");
            page->needs_space = false;
            branch[1].now = branch->before;
            branch[1].ply = branch->ply - 1;
            branch++;
        } else if (item->kind == ARB_PGN_END) {
            page->needs_space = false;
            put_word(page, ")");
            branch--;
        } else if (item->kind == ARB_PGN_ESCAPE) {
            put_whole_line(page, "%", item->text);
        } else {
            put_comment(page, item->text);
        }
        follows_move = item->kind == ARB_PGN_MOVE;
    }
}

void arb_pgn_write(const arb_pgn_game *game, arb_language language, arb_write_function *write,
                   void *context) {
    Page page = {.write = write, .context = context};
    if (game->number)
        put_tags(&page, game);
    put_items(&page, game, language);
    if (game->number)
        put_word(&page, arb_result_text(result_of(game)));
    end_line(&page);
    put(&page, "\n");
    write(context, page.pending, page.length);
}
