/* Games as records: each line of play, and what is wrong with it. */
#include "harness/cases/game_result.h"
#include "harness/support/memory.h"

#include <arbiter/game.h>

#include <stdlib.h>

/* Where a variation's record starts. No Law looks further back than the seventy-five-move rule, and
 * with the whole game before each variation, the work would grow with the square of its length. */
typedef struct {
    size_t ply;
    arb_position position;
} Anchor;

/* What a variation displaces in the path, to be put back when it ends. */
typedef struct {
    size_t length;
    arb_move last;
    uint64_t line_number;
    Anchor anchor;
} Fork;

typedef struct {
    Source *source;
    arb_pgn_reader *pgn;
    const arb_pgn_game *game;

    /* The walk over the game's items, which finds its variations and bad moves. */
    size_t next_item, next_problem;
    Case path; /* may hold null moves */
    Anchor anchor;
    Fork forks[ARB_PGN_MAX_DEPTH];
    size_t depth;

    /* The line being handed over, in pieces between its null moves. */
    Case test_case;
    size_t first_ply, piece_ply;
    arb_state piece_state;
    uint64_t line_number;
    bool has_line;
} Games;

static void *open_games(Source *source) {
    Games *games = allocate(1, sizeof *games);
    games->source = source;
    const arb_pgn_options options = {.chess960 = source->options.chess960,
                                     .has_language = source->options.language != NULL,
                                     .language = source->language};
    games->pgn = arb_pgn_open(source->input, &options);
    if (!games->pgn)
        source_note(source, RECORD_ERROR, 0, "out of memory");
    return games;
}

static void close_games(void *reader) {
    Games *games = reader;
    arb_pgn_close(games->pgn);
    case_free(&games->path);
    case_free(&games->test_case);
    free(games);
}

/* Fills `piece` with the moves of `test_case` from `*ply` to the next null move, and goes past
 * that. */
static void take_piece(const Case *test_case, size_t *ply, arb_state *state, Case *piece) {
    arb_position start;
    arb_store(state, &start);
    case_reset(piece, &start);
    for (; *ply < test_case->length && test_case->moves[*ply] != ARB_NO_MOVE; ++*ply)
        case_push(piece, test_case->moves[*ply]);
    if (++*ply > test_case->length)
        return;
    case_state_at(piece, piece->length, state->backend, state);
    arb_pgn_play(state, ARB_NO_MOVE);
}

static void begin_line(Games *games, size_t first_ply, uint64_t line_number) {
    games->first_ply = first_ply;
    games->piece_ply = 0;
    games->line_number = line_number;
    games->has_line = true;
    arb_load_valid(&games->piece_state, arb_bitboard(), &games->test_case.start);
}

static void submit_piece(Games *games) {
    Record *record = &games->source->record;
    const size_t from = games->piece_ply;
    take_piece(&games->test_case, &games->piece_ply, &games->piece_state, &record->test_case);
    games->has_line = games->piece_ply <= games->test_case.length;
    if (games->piece_ply <= games->first_ply)
        return;
    record->first_ply = games->first_ply > from ? games->first_ply - from : 0;
    source_submit(games->source, RECORD_GAME, games->line_number);
}

static void note_problem(Games *games, const arb_pgn_problem *problem) {
    const arb_error_code code = problem->error.code;
    const bool is_fault = code == ARB_ERROR_ILLEGAL_MOVE;
    Note *note = source_note(games->source, is_fault ? RECORD_FAULT : RECORD_ERROR,
                             problem->line_number, "%s", "");
    note->record.game_number = games->game->number;
    if (problem->item != SIZE_MAX) {
        Case *test_case = &note->record.test_case;
        arb_state state;
        arb_load_valid(&state, arb_bitboard(), &games->path.start);
        for (size_t ply = 0; ply <= games->path.length;)
            take_piece(&games->path, &ply, &state, test_case);
        const arb_position position = case_end(test_case);
        text_printf(&note->message,
                    "%s's move %u%s: ", position.turn == ARB_WHITE ? "White" : "Black",
                    (unsigned)position.fullmove_number, games->depth ? ", in a variation" : "");
    }
    text_add(&note->message, problem->error.message);
    if (is_fault) {
        note->record.cause = "illegal-move";
        note->record.article = problem->article;
        text_add(&note->move, games->game->items[problem->item].text);
    }
}

static void note_problems_up_to(Games *games, size_t item) {
    const arb_pgn_game *game = games->game;
    for (; games->next_problem < game->problem_count; games->next_problem++) {
        const arb_pgn_problem *problem = &game->problems[games->next_problem];
        if (problem->item != SIZE_MAX && problem->item > item)
            break;
        note_problem(games, problem);
    }
}

static void advance_anchor(Anchor *anchor, const Case *path) {
    if (path->length - anchor->ply <= ARB_SEVENTY_FIVE_MOVE_PLIES + 1)
        return;
    arb_state state;
    arb_load_valid(&state, arb_bitboard(), &anchor->position);
    while (path->length - anchor->ply > ARB_SEVENTY_FIVE_MOVE_PLIES + 1)
        arb_pgn_play(&state, path->moves[anchor->ply++]);
    arb_store(&state, &anchor->position);
}

static void open_fork(Games *games, const arb_pgn_item *item) {
    Case *path = &games->path;
    advance_anchor(&games->anchor, path);
    games->forks[games->depth++] =
        (Fork){path->length, path->length ? path->moves[path->length - 1] : 0, item->line_number,
               games->anchor};
    path->length -= path->length > 0;
}

static void close_fork(Games *games) {
    Case *path = &games->path;
    const Fork *fork = &games->forks[--games->depth];
    games->anchor = fork->anchor;
    if (fork->length == 0)
        return;
    if (path->length >= fork->length && !games->source->options.whole_games) {
        case_reset(&games->test_case, &fork->anchor.position);
        for (size_t ply = fork->anchor.ply; ply < path->length; ply++)
            case_push(&games->test_case, path->moves[ply]);
        begin_line(games, fork->length - fork->anchor.ply, fork->line_number);
    }
    path->length = fork->length - 1;
    case_push(path, fork->last);
}

/* Walks on to the end of the next variation, or of the game. */
static void walk(Games *games) {
    while (games->next_item < games->game->item_count && !games->has_line) {
        note_problems_up_to(games, games->next_item);
        const arb_pgn_item *item = &games->game->items[games->next_item++];
        if (item->kind == ARB_PGN_MOVE)
            case_push(&games->path, item->move);
        else if (item->kind == ARB_PGN_BEGIN)
            open_fork(games, item);
        else if (item->kind == ARB_PGN_END)
            close_fork(games);
    }
}

/* True if the line is the whole game, with no bad move and no null move. */
static bool collect_main_line(const arb_pgn_game *game, Case *test_case) {
    case_reset(test_case, &game->start);
    bool is_whole = true;
    int depth = 0;
    for (size_t i = 0; i < game->item_count; i++) {
        const arb_pgn_item *item = &game->items[i];
        depth += (item->kind == ARB_PGN_BEGIN) - (item->kind == ARB_PGN_END);
        if (depth > 0 || (item->kind != ARB_PGN_MOVE && item->kind != ARB_PGN_UNPLAYED))
            continue;
        if (item->kind == ARB_PGN_MOVE)
            case_push(test_case, item->move);
        is_whole &= item->move != ARB_NO_MOVE;
    }
    return is_whole;
}

static void begin_game(Games *games, const arb_pgn_game *game) {
    Source *source = games->source;
    games->next_item = games->next_problem = 0;
    case_reset(&games->path, &game->start);
    source->record.game_number = game->number;
    source->record.lawful_wins = 0;
    games->anchor = (Anchor){.position = game->start};
    source_note_inference(source, game->line_number, game->inferred_chess960);
    for (size_t i = 0; i < game->warning_count; i++)
        source_warn(source, game->warnings[i].line_number, &game->warnings[i].error, &game->start);
    if (game->problem_count > 0 && game->item_count == 0) {
        note_problems_up_to(games, 0);
    } else if (source->options.whole_games && game->problem_count == 0) {
        games->next_item = game->item_count;
        source->record.game = game;
        if (game->number > 0 || game->item_count > 0)
            source_submit(source, RECORD_GAME, game->line_number);
    } else if (!source->options.whole_games && game->number > 0) {
        if (collect_main_line(game, &games->test_case) && games->test_case.length > 0)
            judge_game_result(source, game, &games->test_case);
        begin_line(games, 0, game->line_number);
    }
}

static bool advance_games(void *reader) {
    Games *games = reader;
    if (games->has_line)
        submit_piece(games);
    else if (games->game && games->next_item < games->game->item_count)
        walk(games);
    else if (games->pgn && (games->game = arb_pgn_next(games->pgn)))
        begin_game(games, games->game);
    return games->game != NULL;
}

const Format pgn_format = {open_games, advance_games, close_games};
