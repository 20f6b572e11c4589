/* Playing a scanned game's moves, in the language that its letters show. */
#include "engine/core/fail.h"
#include "engine/notation/language.h"
#include "engine/notation/pgn_reader.h"

void arb_pgn_play(arb_state *state, arb_move move) {
    if (move != ARB_NO_MOVE) {
        arb_play(state, move, state);
        return;
    }
    arb_position position;
    arb_store(state, &position);
    position.halfmove_clock += position.halfmove_clock < ARB_MAX_COUNTER;
    position.fullmove_number +=
        position.turn == ARB_BLACK && position.fullmove_number < ARB_MAX_COUNTER;
    position.turn = (uint8_t)arb_opponent(arb_turn(&position));
    position.en_passant = ARB_NO_SQUARE;
    arb_load_valid(state, state->backend, &position);
}

static void refuse_move(arb_pgn_reader *reader, size_t index, const arb_state *state) {
    const arb_pgn_item *item = &arb_pgn_items(reader)[index];
    const arb_pgn_detail *detail = &arb_pgn_details(reader)[index];
    arb_pgn_problem problem = {.line_number = item->line_number, .item = index};
    if (detail->doubt)
        arb_set_error(&problem.error, ARB_ERROR_SYNTAX, ARB_PGN_NOT_A_MOVE,
                      reader->text.data + detail->doubt - 1);
    else if (detail->is_move)
        problem.article = arb_pattern_refusal(state, &detail->pattern, reader->game.language,
                                              item->text, &problem.error);
    else if (detail->is_null)
        arb_set_error(&problem.error, ARB_ERROR_SYNTAX, "a null move cannot answer a check");
    else
        arb_set_error(&problem.error, ARB_ERROR_SYNTAX, ARB_PGN_NOT_A_MOVE, item->text);
    arb_pgn_add_problem(reader, &problem);
}

/* Whether the move after a repeat is only misnumbered: it can replace the move, but not follow it.
 */
static bool is_needless_repeat(const arb_pgn_reader *reader, size_t index,
                               const arb_pgn_branch *branch) {
    const arb_pattern *next = &arb_pgn_details(reader)[index + 1].pattern;
    arb_move found[2];
    return arb_pattern_match(&branch->now, next, reader->game.language, found) == 1 &&
           arb_pattern_match(&branch[-1].now, next, reader->game.language, found) != 1;
}

static void play_item(arb_pgn_reader *reader, size_t index, arb_pgn_branch *branch) {
    arb_pgn_item *item = &arb_pgn_items(reader)[index];
    const arb_pgn_detail *detail = &arb_pgn_details(reader)[index];
    arb_move found[2] = {ARB_NO_MOVE, ARB_NO_MOVE};
    item->kind = ARB_PGN_UNPLAYED;
    if (branch->is_broken || (detail->is_repeat && is_needless_repeat(reader, index, branch)))
        return;
    branch->is_broken = detail->is_move ? arb_pattern_match(&branch->now, &detail->pattern,
                                                            reader->game.language, found) != 1
                                        : !detail->is_null || arb_in_check(&branch->now);
    if (branch->is_broken) {
        refuse_move(reader, index, &branch->now);
        return;
    }
    item->kind = ARB_PGN_MOVE;
    item->move = found[0];
    branch->has_move = true;
    branch->before = branch->now;
    arb_pgn_play(&branch->now, found[0]);
}

static void open_branch(arb_pgn_reader *reader, const arb_pgn_item *item, arb_pgn_branch *parent) {
    parent[1] = (arb_pgn_branch){.now = parent->before, .is_broken = parent->is_broken};
    if (parent->has_move || parent->is_broken)
        return;
    parent[1].is_broken = true;
    const arb_pgn_problem problem = {
        {ARB_ERROR_SYNTAX, "a variation must follow the move that it replaces"},
        item->line_number,
        NULL,
        SIZE_MAX};
    arb_pgn_add_problem(reader, &problem);
}

static void replay_in(arb_pgn_reader *reader, arb_language language) {
    arb_pgn_game *game = &reader->game;
    game->language = language;
    game->problem_count = 0;
    arb_pgn_branch *branch = reader->branches;
    *branch = (arb_pgn_branch){0};
    arb_load_valid(&branch->now, reader->options.backend, &game->start);
    for (size_t i = 0; i < game->item_count; i++) {
        const arb_pgn_item *item = &game->items[i];
        if (item->kind == ARB_PGN_MOVE || item->kind == ARB_PGN_UNPLAYED)
            play_item(reader, i, branch);
        else if (item->kind == ARB_PGN_BEGIN)
            open_branch(reader, item, branch++);
        else if (item->kind == ARB_PGN_END)
            branch--;
    }
    arb_store(&branch->now, &game->end);
}

typedef struct {
    unsigned languages;          /* those that have the most of the game's letters */
    const arb_pgn_item *first_r; /* a move that is the rook's in English and the king's in French */
} Evidence;

static Evidence weigh_letters(const arb_pgn_reader *reader) {
    size_t moves_by_languages[ARB_ALL_LANGUAGES + 1] = {0};
    Evidence evidence = {0};
    for (size_t i = reader->game.item_count; i-- > 0;) {
        const arb_pgn_detail *detail = &arb_pgn_details(reader)[i];
        moves_by_languages[detail->pattern.languages]++;
        const bool has_r = (detail->pattern.piece == 'R') | (detail->pattern.promotion == 'R');
        evidence.first_r = has_r ? &reader->game.items[i] : evidence.first_r;
    }
    size_t most = 0;
    for (unsigned language = 0; language < ARB_LANGUAGE_COUNT; language++) {
        size_t votes = 0;
        for (unsigned set = 0; set <= ARB_ALL_LANGUAGES; set++)
            votes += set >> language & 1 ? moves_by_languages[set] : 0;
        if (votes > most)
            evidence.languages = 0;
        if (votes >= most) {
            evidence.languages |= 1u << language;
            most = votes;
        }
    }
    return evidence;
}

static void note_guess(arb_pgn_reader *reader, const arb_pgn_item *move, const char *words) {
    arb_pgn_warn(reader, move->line_number, "'%.20s' %s; --from-lang settles it", move->text,
                 words);
}

/* Only legality is left to tell a rook from a king. */
static void replay_both_readings(arb_pgn_reader *reader, const arb_pgn_item *first_r) {
    replay_in(reader, ARB_FRENCH);
    const bool king_is_legal = reader->game.problem_count == 0;
    replay_in(reader, ARB_ENGLISH);
    if (king_is_legal && reader->game.problem_count == 0) {
        note_guess(reader, first_r,
                   "has two legal readings, the rook's move in English and the king's in French or "
                   "Spanish; read as English");
    } else if (king_is_legal) {
        replay_in(reader, ARB_FRENCH);
        note_guess(reader, first_r,
                   "is read as the king's move, in French or Spanish, since the game is illegal in "
                   "English");
    }
}

static void replay_in_its_language(arb_pgn_reader *reader) {
    if (reader->options.has_language) {
        replay_in(reader, reader->options.language);
        return;
    }
    const Evidence evidence = weigh_letters(reader);
    const unsigned both = 1 << ARB_ENGLISH | 1 << ARB_FRENCH;
    const bool is_open = (evidence.languages & both) == both;
    if (reader->knows_language && evidence.languages >> reader->file_language & 1) {
        replay_in(reader, reader->file_language);
    } else if (is_open && evidence.first_r) {
        replay_both_readings(reader, evidence.first_r);
    } else {
        replay_in(reader, (arb_language)__builtin_ctz(evidence.languages));
        reader->knows_language = !is_open;
        reader->file_language = reader->game.language;
    }
}

/* Warns of each repeat that was played, and takes out the others. */
static void settle_repeats(arb_pgn_reader *reader) {
    arb_pgn_game *game = &reader->game;
    arb_pgn_item *items = arb_pgn_items(reader);
    size_t kept = 0;
    for (size_t i = 0; i < game->item_count; i++) {
        const bool is_repeat = arb_pgn_details(reader)[i].is_repeat;
        if (is_repeat && items[i].kind == ARB_PGN_UNPLAYED)
            continue;
        if (is_repeat)
            arb_pgn_warn(reader, items[i].line_number,
                         "'%.20s' is numbered as %s's reply to '%.20s', which a variation should "
                         "replace; read as going on from it",
                         items[i + 1].text,
                         arb_pgn_details(reader)[i].is_whites ? "Black" : "White", items[i].text);
        for (size_t j = 0; j < game->problem_count; j++)
            if (reader->problems[j].item == i)
                reader->problems[j].item = kept;
        items[kept++] = items[i];
    }
    game->item_count = kept;
}

void arb_pgn_replay(arb_pgn_reader *reader) {
    replay_in_its_language(reader);
    if (reader->has_repeats)
        settle_repeats(reader);
}
