#include "harness/questions/pgn.h"

#include "harness/cases/generate/playout.h"
#include "harness/cases/moves.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"

#include <string.h>

enum { PLIES_IN_SAN = 12, USUAL_PLIES = 4, LONGEST_QUOTED = 400, FIRST_LOOKALIKE = 2 * FORM_COUNT };
enum { TOUR_AT = 70 }; /* after the first lookalike, as the long games are */

Recipe recipe_of(const Question *question) {
    Recipe recipe;
    return recipe_read(question->text, &recipe) ? recipe : (Recipe){0};
}

bool uses_form(const Question *question, PgnForm form) {
    const Recipe recipe = recipe_of(question);
    return recipe_has(&recipe, form);
}

bool send_pgn(Conversation *conversation) {
    const Question *question = conversation->comparison.question;
    Text pgn = {0}, hex = {0};
    pgn_compose(&question->test_case, question->text, &pgn);
    hex_encode(&pgn, &hex);
    const bool is_read = request(conversation, REQUEST_READPGN, hex.data);
    text_free(&pgn);
    text_free(&hex);
    return is_read;
}

bool plays_game_rightly(Conversation *conversation) {
    Case beginning = conversation->comparison.question->test_case;
    const size_t length = beginning.length;
    if (!conversation->subject->plays_moves ||
        !subject_can_start(conversation->subject, &beginning))
        return true;
    if (knows(conversation, REQUEST_PLAYSAN))
        beginning.length -= length < PLIES_IN_SAN ? length : PLIES_IN_SAN;
    const bool is_played = try_case(conversation, &beginning) &&
                           play_plies(conversation, beginning.length, length, true);
    forgive(conversation, REPLY_REJECTED);
    return is_played && holds(conversation, &conversation->comparison.position);
}

void quote_pgn(const Case *test_case, const char *recipe, Text *quoted) {
    if (!recipe_read(recipe, &(Recipe){0}))
        return;
    Text pgn = {0};
    pgn_compose(test_case, recipe, &pgn);
    const char *roster = strstr(pgn.data, "[Event \"?\"]");
    const char *result = strstr(pgn.data, "[Result");
    const bool is_plain =
        roster && result && strstr(roster, "????") && strstr(roster, "????") < result;
    for (const char *byte = pgn.data; *byte && quoted->length < LONGEST_QUOTED; byte++) {
        if (byte == roster && is_plain)
            byte = result;
        const char *escape = *byte == '\n'   ? "\\n"
                             : *byte == '\r' ? "\\r"
                             : *byte == '\t' ? "\\t"
                                             : NULL;
        text_add_bytes(quoted, escape ? escape : byte, escape ? 2 : 1);
    }
    text_add(quoted, quoted->length < LONGEST_QUOTED ? "" : " ...");
    text_free(&pgn);
}

bool keeps_usual_game(const Question *question) {
    return recipe_of(question).count > 0 && case_is_from_start(&question->test_case) &&
           question->test_case.length <= USUAL_PLIES;
}

bool simplify_pgn(Question *question, unsigned nth) {
    const Recipe recipe = recipe_of(question);
    for (size_t step = 0; step < 2 * recipe.count; step++) {
        const bool drops = step < recipe.count;
        const size_t changed = drops ? step : step - recipe.count;
        if ((!drops && recipe.forms[changed] == FORM_PLAIN) || nth-- > 0)
            continue;
        Recipe simpler = {0};
        for (size_t i = 0; i < recipe.count; i++)
            if (i != changed || !drops)
                recipe_add(&simpler,
                           i == changed ? pgn_form(recipe.forms[i])->parent : recipe.forms[i]);
        recipe_write(&simpler, question->text);
        return true;
    }
    if (recipe.count > 1 && nth-- == 0) { /* any two forms of comment are also that */
        SAY(question->text, "%s", pgn_form(FORM_TWO_COMMENTS)->name);
        return true;
    }
    if (recipe.count == 0 || nth > 0 || keeps_usual_game(question))
        return false;
    const arb_position start = arb_start_position();
    case_reset(&question->test_case, &start);
    return case_play_text(&question->test_case, "e4 e5 Nf3 Nc6", ARB_ENGLISH, NULL);
}

void make_showcase(Case *test_case, bool set_up) {
    arb_position start = arb_start_position();
    case_reset(test_case, &start);
    case_play_text(test_case, "e4 d5 e5", ARB_ENGLISH, NULL);
    if (set_up) {
        start = case_end(test_case);
        case_reset(test_case, &start);
    }
    case_play_text(test_case, "f5 exf6 Nc6 fxg7 Be6 gxh8=N Qd6 Be2 O-O-O Nf3 Qc5 O-O Qxf2+",
                   ARB_ENGLISH, NULL);
}

/* An odd and an even length, so that each side gets to move last. */
static bool schedule_long_game(const Criteria *criteria, Question *question, Moment moment) {
    static const struct {
        uint64_t case_index;
        size_t plies;
        const char
            *recipe; /* so that tokens of every kind lie across the ends of a reader's buffer */
    } games[] = {
        {10, 301, ""}, {20, 300, "comment glyph variation"}, {40, 2200, ""}, {60, 2201, ""}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        if (moment.case_index == FIRST_LOOKALIKE + games[i].case_index &&
            criteria->subject->plays_moves) {
            const size_t most = moment.longest_game - (moment.longest_game + games[i].plies) % 2;
            if (subject_answers(criteria->subject, ASK_READPGN))
                SAY(question->text, "%s", games[i].recipe);
            question->test_case.start = arb_start_position();
            play_slowly(&question->test_case, moment.random,
                        games[i].plies < most ? games[i].plies : most);
            return true;
        }
    }
    return false;
}

bool schedule_rare_game(const Criteria *criteria, Question *question, Moment moment) {
    /* Their pieces stand as at the start, so they are easily taken for it. */
    static const char *const fields[] = {"w Kkq - 8 5", "w KQkq - 4 3", "b KQkq - 5 3",
                                         "w HAha - 0 1"};
    const uint64_t index = moment.case_index - FIRST_LOOKALIKE;
    if (tour_case(index - TOUR_AT, &question->test_case))
        return true;
    if (index == COUNT_OF(fields) || index == COUNT_OF(fields) + 1) {
        question->test_case.start = arb_start_position(); /* a game without moves */
        if (index > COUNT_OF(fields) && question->topic == ASK_READPGN)
            SAY(question->text, "%s", pgn_form(FORM_NO_RESULT)->name);
        return true;
    }
    if (index >= COUNT_OF(fields))
        return schedule_long_game(criteria, question, moment);
    char fen[ARB_FEN_SIZE];
    SAY(fen, "%.*s %s", (int)strcspn(ARB_START_FEN, " "), ARB_START_FEN, fields[index]);
    arb_fen_read(fen, ARB_STANDARD, &question->test_case.start, NULL, NULL);
    if (criteria->subject->plays_moves)
        play_a_little(&question->test_case, moment.random, 1, 2);
    return true;
}

static Occasion kind_of_game(const Case *test_case) {
    static const Occasion moves[] = {[PLAY_CASTLING] = {"castling", "castling"},
                                     [PLAY_EN_PASSANT] = {"en-passant", "en passant"},
                                     [PLAY_PROMOTION] = {"promotion", "a promotion"}};
    if (test_case->length >= LONG_GAME)
        return (Occasion){"long-game", "very many moves"};
    if (test_case->start.chess960)
        return (Occasion){"chess960", "a position of Chess960"};
    for (size_t ply = 0; ply < test_case->length; ply++) {
        const arb_position before = case_position_at(test_case, ply);
        const PlayKind kind = play_kind(&before, test_case->moves[ply]);
        if (kind <= PLAY_PROMOTION)
            return moves[kind];
    }
    if (case_is_from_start(test_case))
        return test_case->length ? (Occasion){"plain", "plain moves"}
                                 : (Occasion){"no-moves", "no moves"};
    return test_case->start.turn == ARB_BLACK && test_case->length > 0
               ? (Occasion){"black-first", "a set-up position, and Black to move"}
               : (Occasion){"set-up", "a set-up position"};
}

void word_pgn(const Question *question, bool is_shrunk, const char *id, const char *does,
              Wording *wording) {
    const Recipe recipe = recipe_of(question);
    const size_t length = question->test_case.length;
    Occasion needs = is_shrunk ? kind_of_game(&question->test_case) : (Occasion){"", ""};
    *wording =
        (Wording){.kind = "pgn", .law = NO_LAW, .is_limit = is_shrunk && length >= LONG_GAME};
    /* Before shrinking, any of several forms may be the cause. */
    if (recipe.count == 1 || (recipe.count > 1 && is_shrunk)) {
        const PgnFormInfo *last = pgn_form(recipe.forms[recipe.count - 1]);
        needs = (Occasion){last->name, last->words};
        if (recipe.count > 1)
            SAY(wording->detail, "it takes these forms together: %s", question->text);
        else if (last->section)
            SAY(wording->detail, "see section %s of the PGN standard", last->section);
        else
            SAY(wording->detail, "the PGN standard does not ask for this, but people write it");
    }
    SAY(wording->id, "%s.%s", id, needs.name);
    SAY(wording->summary, "%s with %s", does, needs.words);
}

void cover_game(const Question *question, CellList *cells) {
    const Case *test_case = &question->test_case;
    const arb_position end = case_end(test_case);
    const bool reads = question->topic == ASK_READPGN;
    mark_last_move(cells, reads ? AT_PGN_MOVE_READ : AT_PGN_MOVE_WRITTEN, test_case, 0);
    mark(cells, reads ? AT_PGN_GAME_READ : AT_PGN_GAME_WRITTEN, arb_turn(&end),
         test_case->length > 256 ? 2 : !case_is_from_start(test_case), 0);
    if (test_case->length > LONG_PGN_PLIES)
        mark(cells, reads ? AT_PGN_LONG_READ : AT_PGN_LONG_WRITTEN, arb_turn(&end), 0, 0);
}
