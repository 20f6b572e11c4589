#include "harness/cases/game_result.h"

#include "harness/rules/laws.h"
#include <arbiter/game.h>
#include <arbiter/winnable.h>

#include <string.h>
#include <strings.h>

typedef struct {
    Source *source;
    const arb_pgn_game *game;
    const Case *test_case;
    arb_status last;       /* the status after the last move */
    arb_status first_draw; /* the first automatic draw; ARB_ONGOING for none */
    size_t draw_ply;
} Review;

static const char *const draw_words[] = {
    [ARB_INSUFFICIENT_MATERIAL] = "insufficient material",
    [ARB_DEAD_POSITION] = "a dead position",
    [ARB_FIVEFOLD_REPETITION] = "fivefold repetition",
    [ARB_SEVENTY_FIVE_MOVES] = "the seventy-five-move rule",
};

static const char *side(arb_color color) {
    return color == ARB_WHITE ? "White" : "Black";
}

/* The caller adds the words. What older Laws allowed is a fault only with --strict. */
static Text *object(const Review *review, bool was_always_wrong, uint64_t line_number,
                    const char *cause, const char *article, size_t plies) {
    const bool is_fault = was_always_wrong || review->source->options.strict;
    Note *note = source_note(review->source, is_fault ? RECORD_FAULT : RECORD_WARNING, line_number,
                             "%s", "");
    note->record.game_number = review->game->number;
    note->record.cause = cause;
    note->record.article = article;
    case_copy(&note->record.test_case, review->test_case);
    note->record.test_case.length = plies;
    return &note->message;
}

/* The draws that need no proof, and so can be tried at every ply. */
static arb_status plain_draw(const arb_game *game) {
    const arb_position *position = arb_game_position(game);
    if (arb_insufficient_material(position))
        return ARB_INSUFFICIENT_MATERIAL;
    if (arb_game_occurrences(game) >= 5)
        return ARB_FIVEFOLD_REPETITION;
    return position->halfmove_clock >= ARB_SEVENTY_FIVE_MOVE_PLIES ? ARB_SEVENTY_FIVE_MOVES
                                                                   : ARB_ONGOING;
}

/* A dead position stays dead, so it is sought from the end backwards. A forced capture that leaves
 * too little material is dead a move early; playing it out is not held against anyone. */
static void find_first_dead_position(Review *review, arb_game *game) {
    size_t ply = arb_game_length(game);
    while (arb_game_undo(game) && arb_proved_dead(arb_game_position(game)))
        ply--;
    if (review->first_draw == ARB_ONGOING || ply < review->draw_ply) {
        review->first_draw = ARB_DEAD_POSITION;
        review->draw_ply = ply;
    }
}

static bool replay(Review *review, arb_error *error) {
    const Case *test_case = review->test_case;
    arb_game *game = arb_game_new(arb_bitboard(), &test_case->start, error);
    bool ok = game != NULL;
    for (size_t ply = 0; ok && ply < test_case->length; ply++) {
        if (review->first_draw == ARB_ONGOING) {
            review->first_draw = plain_draw(game);
            review->draw_ply = ply;
        }
        ok = arb_game_play_legal(game, test_case->moves[ply], error);
    }
    if (ok)
        review->last = arb_game_status(game);
    if (review->last == ARB_DEAD_POSITION) {
        find_first_dead_position(review, game);
    } else if (review->first_draw == ARB_ONGOING && review->last > ARB_STALEMATE) {
        review->first_draw = review->last;
        review->draw_ply = test_case->length;
    }
    arb_game_free(game);
    return ok;
}

static const arb_pgn_item *main_line_move(const arb_pgn_game *game, size_t ply) {
    const arb_pgn_item *item = game->items;
    for (int depth = 0; depth > 0 || item->kind != ARB_PGN_MOVE || ply-- > 0; item++)
        depth += (item->kind == ARB_PGN_BEGIN) - (item->kind == ARB_PGN_END);
    return item;
}

static void judge_play_after_draw(const Review *review) {
    const size_t ply = review->draw_ply;
    if (review->first_draw == ARB_ONGOING || ply == review->test_case->length)
        return;
    const arb_pgn_item *move = main_line_move(review->game, ply);
    const arb_position position = case_position_at(review->test_case, ply);
    text_printf(object(review, false, move->line_number, "play-after-draw",
                       arb_status_article(review->first_draw), ply),
                "play goes on with %u%s %s, after the game is drawn by %s",
                (unsigned)position.fullmove_number, position.turn == ARB_WHITE ? "." : "...",
                move->text, draw_words[review->first_draw]);
}

static bool terminated_by(const arb_pgn_game *game, const char *word) {
    const arb_pgn_tag *tag = arb_pgn_find_tag(game, "Termination");
    for (const char *at = tag ? tag->value : ""; *at; at++)
        if (strncasecmp(at, word, strlen(word)) == 0)
            return true;
    return false;
}

static void judge_result(const Review *review, arb_result result, uint64_t line_number) {
    const arb_position *end = &review->game->end;
    const size_t plies = review->test_case->length;
    const char *text = arb_result_text(result);
    const bool is_win = result != ARB_RESULT_DRAW;
    const arb_color winner = result == ARB_RESULT_WHITE_WINS ? ARB_WHITE : ARB_BLACK;
    /* An arbiter may overturn what happened on the board (12.9). */
    const bool is_final = !terminated_by(review->game, "infraction");
    const bool is_on_time = terminated_by(review->game, "time");
    if (review->last == ARB_CHECKMATE) {
        if (is_win ? winner == arb_turn(end) : review->first_draw == ARB_ONGOING)
            text_printf(object(review, is_final, line_number, "wrong-result",
                               law_article(LAW_CHECKMATE), plies),
                        "the result is %s, but %s is checkmated", text, side(arb_turn(end)));
    } else if (is_win && review->last == ARB_STALEMATE) {
        text_printf(object(review, is_final, line_number, "wrong-result",
                           law_article(LAW_STALEMATE), plies),
                    "the result is %s, but %s is stalemated", text, side(arb_turn(end)));
    } else if (is_win && review->first_draw != ARB_ONGOING && review->draw_ply == plies) {
        text_printf(object(review, false, line_number, "win-after-draw",
                           arb_status_article(review->first_draw), plies),
                    "the result is %s, but the game is drawn by %s", text,
                    draw_words[review->first_draw]);
    } else if (is_win && arb_proved_unwinnable(end, winner)) {
        text_printf(object(review, false, line_number, "win-without-mate",
                           is_on_time ? law_article(LAW_FLAG) : law_article(LAW_RESIGNATION),
                           plies),
                    "the result is %s, but %s cannot mate by any series of moves, so it is a draw",
                    text, side(winner));
    } else if (is_win) {
        review->source->record.lawful_wins |= is_on_time ? WON_ON_TIME : WON_BY_RESIGNATION;
    }
}

void judge_game_result(Source *source, const arb_pgn_game *game, const Case *test_case) {
    Review review = {.source = source, .game = game, .test_case = test_case};
    arb_error error;
    if (!replay(&review, &error)) {
        source_note(source, RECORD_ERROR, game->line_number, "%s", error.message);
        return;
    }
    judge_play_after_draw(&review);
    if (game->result != ARB_RESULT_UNKNOWN)
        judge_result(&review, game->result, game->result_line_number);
    const arb_pgn_tag *tag = arb_pgn_find_tag(game, "Result");
    arb_result tagged;
    if (!tag || !arb_result_read(tag->value, &tagged) || tagged == ARB_RESULT_UNKNOWN ||
        tagged == game->result)
        return;
    judge_result(&review, tagged, tag->line_number);
    if (game->result != ARB_RESULT_UNKNOWN)
        text_printf(object(&review, false, game->result_line_number, "two-results", NULL,
                           test_case->length),
                    "the moves end with %s, but the Result tag says %s",
                    arb_result_text(game->result), arb_result_text(tagged));
}
