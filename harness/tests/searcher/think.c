#include "think.h"

#include "faults.h"
#include "table.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void print_move(const Thinker *thinker, const char *before, arb_move move) {
    char text[ARB_UCI_SIZE];
    arb_uci_write(move, thinker->chess960, text);
    if (ON(underpromotion_loses_letter) && arb_promotion_of(move) != ARB_QUEEN)
        text[4] = '\0';
    printf("%s%s", before, text);
}

static void print_score(int score) {
    if (abs(score) < LEAST_MATE) {
        printf(" score cp %d", score);
        return;
    }
    const int plies = MATE - abs(score);
    const int mated_in = plies / 2 + ON(mated_score_off_by_one);
    printf(" score %smate %d", ON(mate_info_is_malformed) ? "cp " : "",
           score > 0 ? plies / 2 + 1 : -mated_in);
}

static void print_info(const Thinker *thinker, int depth, int score, const Line *line) {
    flockfile(stdout);
    printf("info depth %d", depth);
    print_score(score);
    const uint64_t started = thinker->search.started_ms;
    printf(" nodes %" PRIu64 " time %" PRIu64, thinker->search.nodes, now_ms() - started);
    for (int ply = 0; ply < line->length; ply++)
        print_move(thinker, ply ? " " : " pv ", line->moves[ply]);
    putchar('\n');
    funlockfile(stdout);
}

static const Entry *entry_of(const arb_state *state) {
    arb_position position;
    arb_store(state, &position);
    return table_find(position_key(state, &position));
}

static void lengthen_from_table(const Search *search, int depth, Line *line) {
    arb_state state = search->root;
    for (int ply = 0; ply < line->length; ply++)
        arb_play(&state, line->moves[ply], &state);
    const Entry *entry;
    while (line->length < depth && (entry = entry_of(&state)) && entry->move &&
           arb_is_legal(&state, entry->move)) {
        line->moves[line->length++] = entry->move;
        arb_play(&state, entry->move, &state);
    }
}

/* Nothing follows the move from a root where a draw could be claimed already. */
static bool root_is_drawn(const Search *search) {
    arb_position position;
    arb_store(&search->root, &position);
    int earlier = 0;
    for (size_t index = 0; index < search->root_index; index++)
        earlier += search->keys[index] == search->keys[search->root_index];
    return earlier >= 2 || position.halfmove_clock >= ARB_FIFTY_MOVE_PLIES;
}

static bool plays_from_table(Thinker *thinker) {
    if (!ON(root_trusts_short_hash_key) && !ON(root_hash_ignores_rights) &&
        !ON(root_hash_ignores_en_passant))
        return false;
    const Entry *entry = entry_of(&thinker->search.root);
    if (!entry || !entry->move ||
        entry->depth < (thinker->depth_limit < 3 ? thinker->depth_limit : 3))
        return false;
    thinker->best = entry->move;
    return true;
}

static void keep_line(Thinker *thinker, const Line *line) {
    thinker->best = line->length ? line->moves[0] : ARB_NO_MOVE;
    if (line->length > 1 || !ON(ponder_move_is_stale))
        thinker->ponder = line->length > 1 ? line->moves[1] : ARB_NO_MOVE;
}

/* Returns the score of the last finished iteration. */
static int deepen(Thinker *thinker) {
    Search *search = &thinker->search;
    Line previous = {0};
    int score = 0;
    for (int depth = 1; depth <= thinker->depth_limit && abs(score) < LEAST_MATE; depth++) {
        const int found = search_to_depth(search, depth);
        if (search->cut_short)
            break;
        score = found;
        Line line = search->lines[0];
        if (line.length > 1 && root_is_drawn(search))
            line.length = 1;
        if (ON(pv_from_hash_passes_draws))
            lengthen_from_table(search, depth, &line);
        print_info(thinker, depth, score, &line);
        keep_line(thinker, ON(best_move_is_not_in_pv) && depth > 1 ? &previous : &line);
        previous = line;
    }
    return score;
}

static int choose_move(Thinker *thinker) {
    const Search *search = &thinker->search;
    if (!ON(ponder_move_is_stale))
        thinker->ponder = ARB_NO_MOVE;
    if (!search->root_moves.count) {
        const bool mated = arb_in_check(&search->root);
        if (ON(crashes_without_moves) && !mated)
            raise(SIGSEGV);
        thinker->best = ARB_NO_MOVE;
        print_info(thinker, 0, mated ? -MATE : 0, &(Line){0});
        return 0;
    }
    if (ON(no_move_without_time) && !search->budget_ms)
        thinker->best = ARB_NO_MOVE;
    else if (!ON(stale_move_when_cut_short))
        thinker->best = search->root_moves.moves[0];
    return plays_from_table(thinker) ? 0 : deepen(thinker);
}

void think(Thinker *thinker) {
    const Search *search = &thinker->search;
    const bool mate_found = abs(choose_move(thinker)) >= LEAST_MATE;
    while ((thinker->infinite || search->pondering) && !search->stopped &&
           !(ON(ponder_ends_on_mate) && mate_found))
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);

    flockfile(stdout);
    if (thinker->best || ON(no_move_without_time))
        print_move(thinker, "bestmove ", thinker->best);
    else
        fputs("bestmove 0000", stdout);
    if (thinker->best && thinker->ponder)
        print_move(thinker, " ponder ", thinker->ponder);
    putchar('\n');
    funlockfile(stdout);
}
