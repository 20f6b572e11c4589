#include "harness/referee/circumstances.h"

#include "harness/referee/truth.h"
#include "harness/rules/history.h"
#include "harness/support/memory.h"

#include <arbiter/position.h>
#include <arbiter/uci.h>

#include <string.h>

struct Witness {
    const Player *player;
    const Dialogue *dialogue;
    const Objection *objection;
    const Step *last, *earlier; /* `earlier` is the search before, or NULL */
    arb_game *game;             /* of the last step; NULL if that is no search */
};

arb_position ordinary_position(arb_color turn) {
    arb_position position;
    arb_fen_read("1n4k1/5pp1/7p/8/8/7P/5PP1/1N4K1 w - - 0 1", ARB_STANDARD, &position, NULL, NULL);
    return turn == ARB_WHITE ? position : arb_swap_colors(&position);
}

static bool has_command(const Witness *witness, bool (*is_wanted)(const Step *)) {
    for (size_t i = 0; i < witness->dialogue->count; i++)
        if (!witness->dialogue->steps[i].is_search && is_wanted(&witness->dialogue->steps[i]))
            return true;
    return false;
}

static bool is_new_game(const Step *step) {
    return step_has(step, "ucinewgame");
}

static bool is_stop(const Step *step) {
    return step_has(step, "stop");
}

/* Matches are played with a small table, and with pondering. */
static bool is_rare_option(const Step *step) {
    return step_has(step, "setoption") && !step_has(step, "Ponder") &&
           !(step_has(step, "Hash") && step_number(step, "value") > 0);
}

static bool is_table_size(const Step *step) {
    return step_has(step, "Hash");
}

static bool is_odd_command(const Step *step) {
    return !is_new_game(step) && !step_has(step, "setoption");
}

static bool follows_idle_stop(const Witness *witness) {
    return has_command(witness, is_stop);
}

static bool follows_odd_command(const Witness *witness) {
    return has_command(witness, is_odd_command);
}

static bool follows_option(const Witness *witness) {
    return has_command(witness, is_rare_option) ||
           (!witness->earlier && has_command(witness, is_table_size));
}

static bool has_tabs(const Witness *witness) {
    return witness->last->style == WRITTEN_WITH_TABS;
}

static bool has_empty_moves(const Witness *witness) {
    return witness->last->style == WRITTEN_WITH_MOVES;
}

static bool has_limit(const Witness *witness, const char *word) {
    return witness->last->is_search && step_has(witness->last, word) &&
           strcmp(witness->last->text, witness->player->habits.plain) != 0;
}

static bool has_searchmoves(const Witness *witness) {
    return has_limit(witness, "searchmoves");
}

static bool has_one_clock(const Witness *witness) {
    return has_limit(witness, "wtime") != has_limit(witness, "btime");
}

static bool ponders(const Witness *witness) {
    return has_limit(witness, "ponder");
}

static bool is_asked_if_ready(const Witness *witness) {
    return witness->last->then & THEN_ISREADY;
}

static bool is_stopped_at_once(const Witness *witness) {
    return witness->last->then == THEN_STOP;
}

static bool is_stopped(const Witness *witness) {
    return witness->last->then != 0;
}

static bool has_one_node(const Witness *witness) {
    return step_number(witness->last, "nodes") == 1;
}

static bool has_one_millisecond(const Witness *witness) {
    return step_clock(witness->last) == 1 || step_number(witness->last, "movetime") == 1;
}

static bool has_node_limit(const Witness *witness) {
    return has_limit(witness, "nodes");
}

static bool has_movestogo(const Witness *witness) {
    return has_limit(witness, "movestogo");
}

static bool has_large_increment(const Witness *witness) {
    return has_limit(witness, "winc") &&
           step_number(witness->last, "winc") > step_clock(witness->last);
}

static bool has_less_time(const Witness *witness) {
    return has_limit(witness, "wtime") &&
           step_number(witness->last, "wtime") != step_number(witness->last, "btime");
}

static bool has_clock(const Witness *witness) {
    return has_limit(witness, "wtime") && witness->objection->kind != OBJECT_LATE;
}

static bool has_movetime(const Witness *witness) {
    return has_limit(witness, "movetime");
}

static bool has_depth_one(const Witness *witness) {
    return has_limit(witness, "depth") && step_number(witness->last, "depth") == 1;
}

static bool has_no_moves(const Witness *witness) {
    return arb_count(arb_game_state(witness->game), 1) == 0;
}

static bool is_over(const Witness *witness) {
    return arb_game_status(witness->game) != ARB_ONGOING;
}

static bool is_threefold(const Witness *witness) {
    return arb_game_occurrences(witness->game) > 2;
}

static bool is_repeated(const Witness *witness) {
    return arb_game_occurrences(witness->game) > 1;
}

static bool is_at_fifty_moves(const Witness *witness) {
    return arb_game_position(witness->game)->halfmove_clock >= ARB_FIFTY_MOVE_PLIES;
}

static bool has_high_clock(const Witness *witness) {
    return arb_game_position(witness->game)->halfmove_clock >= ARB_FIFTY_MOVE_PLIES / 2;
}

static bool is_lost(const Witness *witness) {
    return prove_mate(arb_game_state(witness->game), -2) == PROVED_TRUE;
}

/* Why an illegal move is illegal says more than these do. */
static bool is_described(const Witness *witness) {
    return witness->objection->kind != OBJECT_ILLEGAL_MOVE &&
           witness->objection->kind != OBJECT_NOTATION;
}

static bool has_one_move(const Witness *witness) {
    return is_described(witness) && arb_count(arb_game_state(witness->game), 1) == 1;
}

static bool is_in_check(const Witness *witness) {
    return is_described(witness) && arb_in_check(arb_game_state(witness->game));
}

static bool can_mate(const Witness *witness) {
    return is_described(witness) && find_mate_in_one(arb_game_state(witness->game));
}

static bool has_moves_played(const Witness *witness) {
    return witness->last->game.length > 0 && witness->player->subject->loads_fen;
}

static bool is_chess960(const Witness *witness) {
    return witness->last->game.start.chess960;
}

static bool is_for_black(const Witness *witness) {
    const arb_position black = ordinary_position(ARB_BLACK);
    return memcmp(arb_game_position(witness->game), &black, sizeof black) == 0;
}

static bool returns_to_start(const Witness *witness) {
    const Step *last = witness->last;
    return witness->earlier && last->is_search && case_is_from_start(&last->game) &&
           !witness->player->setting.is_xboard && witness->player->subject->loads_fen &&
           witness->objection->kind == OBJECT_ILLEGAL_MOVE;
}

static bool ignores_startpos(const Witness *witness) {
    if (!returns_to_start(witness) || witness->last->game.length > 0)
        return false;
    arb_state before;
    arb_move move;
    case_state_at(&witness->earlier->game, witness->earlier->game.length, arb_bitboard(), &before);
    return arb_uci_read(&before, witness->objection->actual, &move, NULL);
}

static bool has_same_board(const Witness *witness) {
    if (!witness->earlier || !witness->game || witness->objection->kind != OBJECT_ILLEGAL_MOVE)
        return false;
    const arb_position before = case_end(&witness->earlier->game);
    const arb_position *now = arb_game_position(witness->game);
    return memcmp(before.board, now->board, sizeof before.board) == 0 &&
           memcmp(&before, now, offsetof(arb_position, chess960)) != 0;
}

static bool is_stale(const Witness *witness) {
    return witness->objection->is_stale;
}

static bool follows_search(const Witness *witness) {
    return witness->earlier && witness->objection->kind != OBJECT_LATE;
}

static bool may_be_hash_hit(const Witness *witness) {
    return witness->earlier && witness->objection->kind == OBJECT_ILLEGAL_MOVE &&
           !is_stopped_at_once(witness) && !ponders(witness) &&
           witness->last->style == WRITTEN_PLAINLY && !follows_odd_command(witness) &&
           !has_searchmoves(witness) && !has_one_node(witness) && !has_one_millisecond(witness);
}

static bool follows_new_game(const Witness *witness) {
    return has_command(witness, is_new_game) && witness->objection->kind != OBJECT_LATE;
}

static const Circumstance rows[] = {
#define CIRCUMSTANCE(...) {__VA_ARGS__},
#include "harness/referee/circumstances.def"
};

static Witness witness_of(const Player *player, const Dialogue *dialogue,
                          const Objection *objection) {
    const Step *last = dialogue_last(dialogue);
    return (Witness){player,
                     dialogue,
                     objection,
                     last,
                     dialogue_search_before(dialogue, dialogue->count - 1),
                     last->is_search ? game_of(&last->game, arb_bitboard()) : NULL};
}

static bool applies(const Circumstance *row, const Witness *witness) {
    return (witness->game || row->aspect != BY_POSITION) && row->holds(witness);
}

Circumstances circumstances_of(const Player *player, const Dialogue *dialogue,
                               const Objection *objection) {
    Circumstances found = {0};
    const Witness witness = witness_of(player, dialogue, objection);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (!found.of[rows[i].aspect] && applies(&rows[i], &witness))
            found.of[rows[i].aspect] = &rows[i];
    arb_game_free(witness.game);
    /* Any position that takes long enough shows what a search does when it is cut short. */
    if (found.of[BY_COMMAND] && strcmp(found.of[BY_COMMAND]->id, "cut-short") == 0 &&
        found.of[BY_POSITION] && found.of[BY_POSITION]->scope == OF_ANY_FAULT)
        found.of[BY_POSITION] = NULL;
    for (Aspect aspect = 0; aspect < ASPECTS; aspect++)
        if (found.of[aspect] && found.of[aspect]->scope >= WHOLE_CAUSE) {
            Circumstances alone = {0};
            alone.of[aspect] = found.of[aspect];
            return alone;
        }
    return found;
}

bool circumstances_cover(const Circumstances *known, const Player *player, const Dialogue *dialogue,
                         const Objection *objection) {
    const Witness witness = witness_of(player, dialogue, objection);
    bool covers = true;
    for (Aspect aspect = 0; aspect < ASPECTS && covers; aspect++) {
        const Circumstance *needed = known->of[aspect];
        covers = !needed;
        for (size_t i = 0; i < COUNT_OF(rows) && !covers; i++)
            covers = strcmp(rows[i].id, needed->id) == 0 && applies(&rows[i], &witness);
    }
    arb_game_free(witness.game);
    return covers;
}
