/* Judging what an engine said, with no process. */
#include "harness/cases/generate/extremes.h"
#include "harness/referee/dialogue.h"
#include "harness/referee/ladders.h"
#include "harness/referee/match.h"
#include "harness/referee/truth.h"
#include "harness/rules/history.h"
#include "harness/subjects/answer.h"

#include <arbiter/position.h>

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define START "position startpos; go depth 3"
#define AT(fen) "position fen " fen "; go depth 6"
#define ROOK_MATES AT("6k1/5ppp/8/8/8/8/1R6/K7 w - - 0 1")
#define MATE_IN_TWO AT("7k/8/5K2/8/8/8/8/R7 w - - 0 1")
#define SHUFFLE "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1"
#define SCORE "info depth 3 score cp 10\n"

static Setting setting = {.is_fresh = true};
static Outcome outcome = {.has_answered = true};

/* The ids of the objections to `said`, which is lines of UCI, or xboard's result after "result". */
static const char *objections(const char *commands, const char *said) {
    static char ids[300];
    Dialogue dialogue = {0};
    Text problem = {0};
    cr_assert(dialogue_read(commands, &dialogue, &problem), "%s", text_string(&problem));
    Outcome heard = outcome;
    char *lines = strdup(said);
    for (char *line = strtok(lines, "\n"); line; line = strtok(NULL, "\n"))
        if (sscanf(line, "bestmove %31s ponder %31s", heard.best, heard.ponder) < 1 &&
            sscanf(line, "result %95[^\n]", heard.result) < 1)
            string_list_add(&heard.lines, line);
    Assessment assessment;
    judge_step(dialogue_last(&dialogue), &heard, &setting, &assessment);
    *ids = '\0';
    for (size_t i = 0; i < assessment.count; i++) {
        const Objection *objection = &assessment.objections[i];
        sprintf(ids + strlen(ids), "%s%s%s%s", i ? " " : "", objection_row(objection->kind)->id,
                objection->variety ? "." : "", objection->variety ? objection->variety : "");
    }
    free(lines);
    outcome_free(&heard);
    dialogue_free(&dialogue);
    return ids;
}

#define assert_objects(commands, said, ids) cr_expect_str_eq(objections(commands, said), ids)

Test(referee, a_best_move_must_be_legal_and_spelt_as_uci_has_it) {
    const char *castles = AT("4k3/P7/8/8/8/8/8/R3K3 w Q - 0 1");
    assert_objects(START, SCORE "bestmove e2e4 ponder e7e5", "");
    assert_objects(START, SCORE "bestmove e7e5", "illegal-move.out-of-turn");
    assert_objects(START, "bestmove a1a1", "no-move");
    assert_objects(START, "bestmove (none)", "no-move");
    assert_objects(START, SCORE "bestmove e2e4 ponder d2d4", "ponder.illegal-move");
    assert_objects(castles, SCORE "bestmove e1c1", "");
    assert_objects(castles, SCORE "bestmove e1a1", "notation");
    assert_objects(castles, SCORE "bestmove O-O-O", "notation");
    assert_objects(castles, SCORE "bestmove a7a8Q", "capital-promotion");
    assert_objects(castles, SCORE "bestmove a7a8", "illegal-move.no-promotion");
    setting.castling = CASTLING_KING_TAKES_ROOK;
    assert_objects(castles, SCORE "bestmove e1a1", "");
}

Test(referee, a_draw_that_needs_a_claim_does_not_end_the_game) {
    assert_objects(AT("8/8/4k3/8/8/8/1Q6/K7 w - - 100 90"), "bestmove 0000", "no-move");
    assert_objects("position startpos moves " SHUFFLE " f6g8; go", "bestmove 0000", "no-move");
}

Test(referee, only_a_crash_counts_once_the_game_is_over) {
    const char *mated = AT("R5k1/5ppp/8/8/8/8/8/K7 b - - 1 60");
    assert_objects(mated, "bestmove e2e4", "");
    assert_objects(AT("8/8/4k3/8/8/8/1Q6/K7 w - - 150 90"), "bestmove 0000", "");
    outcome = (Outcome){.reply = REPLY_HUNG};
    assert_objects(mated, "", "");
    assert_objects(START, "", "no-answer");
    outcome = (Outcome){.reply = REPLY_CRASHED};
    assert_objects(mated, "", "crash");
}

Test(referee, a_pv_is_legal_and_ends_with_the_game) {
    assert_objects(START, "info score cp 0 pv e2e4 e7e5 e4e5\nbestmove e2e4", "pv.illegal-move");
    assert_objects(START, "info score cp 0 pv d2d4\nbestmove e2e4", "pv.other-move");
    assert_objects(START, "info score cp 0 lowerbound pv d2d4\nbestmove e2e4", "");
    assert_objects(START, "info multipv 1 pv e2e4\ninfo multipv 2 pv d2d4\nbestmove e2e4", "");
    assert_objects(ROOK_MATES, "info score mate 1 pv b2b8 g8h8\nbestmove b2b8",
                   "pv.past-the-end.checkmate");
    assert_objects("position startpos moves " SHUFFLE "; go", "info pv f6g8 e2e4\nbestmove f6g8",
                   "pv.past-the-end.repetition");
    assert_objects(AT("8/8/4k3/8/8/8/1Q6/K7 w - - 99 90"),
                   "info score cp 0 pv b2b1 e6e5\nbestmove b2b1", "pv.past-the-end.fifty-moves");
}

Test(referee, a_mate_is_held_to_its_pv_and_to_every_defence) {
    assert_objects(MATE_IN_TWO, "info depth 6 score mate 2 pv f6g6 h8g8 a1a8\nbestmove f6g6", "");
    assert_objects(MATE_IN_TWO, "info depth 6 score mate 1 pv a1a8\nbestmove a1a8", "mate.false");
    assert_objects(MATE_IN_TWO, "info depth 6 score mate -2 pv f6g6\nbestmove f6g6", "mate.false");
    assert_objects(MATE_IN_TWO, "info depth 6 score mate 2 pv f6g6\nbestmove f6g6",
                   "mate.short-pv");
    assert_objects(MATE_IN_TWO, "info depth 6 score mate 3 pv f6g6 h8g8 a1a8\nbestmove f6g6",
                   "mate.other-pv");
    assert_objects(ROOK_MATES, "info depth 6 score cp 31999 pv b2b8\nbestmove b2b8",
                   "mate.as-centipawns");
}

Test(referee, a_mate_is_judged_only_if_exact_finished_and_from_fresh_tables) {
    assert_objects(MATE_IN_TWO, "info depth 6 score mate 1 upperbound pv a1a8\nbestmove a1a8", "");
    assert_objects("position fen 7k/8/5K2/8/8/8/8/R7 w - - 0 1; go nodes 9",
                   "info depth 6 score mate 1 pv a1a8\nbestmove a1a8", "");
    setting.is_fresh = false;
    assert_objects(MATE_IN_TWO, "info depth 6 score mate 1 pv a1a8\nbestmove a1a8", "");
}

Test(referee, a_score_may_not_contradict_a_draw_but_a_move_may_be_weak) {
    const char *can_repeat = "position startpos moves " SHUFFLE "; go depth 3";
    assert_objects(AT("8/8/4k3/8/8/8/1Q6/K7 w - - 99 90"),
                   "info depth 6 score cp 900\nbestmove b2b1", "draw.scored-as-won.fifty-moves");
    assert_objects(AT("k7/2Q5/8/8/8/8/6PP/6rK w - - 0 60"),
                   "info depth 6 score cp 900\nbestmove h1g1", "draw.scored-as-won.stalemate");
    assert_objects(can_repeat, "info depth 3 score cp -900\nbestmove e7e5",
                   "draw.passed-up.repetition");
    assert_objects(can_repeat, "info depth 3 score cp -20\nbestmove e7e5", "");
    assert_objects(ROOK_MATES, SCORE "bestmove a1a2", "");
    assert_objects(AT("6k1/5ppp/8/8/8/8/1R6/K7 w - - 99 90"), SCORE "bestmove a1a2",
                   "mate.missed-at-fifty-moves");
}

Test(referee, info_is_well_formed_and_unknown_words_are_skipped) {
    assert_objects(
        START, "info depth 1 wdl 1 2 3 score cp -5 ebf 1.5 pv e2e4 string depth x\nbestmove e2e4",
        "");
    assert_objects(START, "info score 25\nbestmove e2e4", "info.malformed");
    assert_objects(START, "info nps inf\nbestmove e2e4", "info.malformed");
    assert_objects(START, "info time 0.5\nbestmove e2e4", "info.malformed");
    assert_objects(START, "info hashfull 1001\nbestmove e2e4", "info.malformed");
    assert_objects(START, "info currmove e2e5\nbestmove e2e4", "info.malformed");
    assert_objects(START, "info pv e4 e5\nbestmove e2e4", "info.malformed");
    assert_objects(ROOK_MATES, "bestmove b2b8", "info.no-score");
}

Test(referee, the_clock_of_the_side_to_move_is_the_one_that_counts) {
    outcome.seconds = 2;
    assert_objects("position startpos; go wtime 60000 btime 100", "bestmove e2e4", "");
    assert_objects("position startpos; go wtime 100 btime 60000", "bestmove e2e4", "loses-on-time");
    assert_objects("position startpos; go movetime 100", "bestmove e2e4", "go.ignores.movetime");
    setting.lag = 3;
    assert_objects("position startpos; go wtime 100 btime 60000", "bestmove e2e4", "");
}

Test(referee, an_xboard_engine_may_resign_or_claim_but_not_falsely) {
    setting.is_xboard = true;
    assert_objects(START, "result resign", "");
    assert_objects(START, "result 0-1 {White resigns}", "");
    assert_objects(START, "result 1/2-1/2 {Repetition}", "false-claim");
    assert_objects(ROOK_MATES, "bestmove Rb8#\nresult 1-0 {mate}", "");
    assert_objects(ROOK_MATES, "bestmove b2b7\nresult 1-0 {mate}", "false-claim");
    assert_objects("position startpos moves " SHUFFLE "; go", "bestmove f6g8\nresult 1/2-1/2", "");
}

Test(referee, the_greeting_names_the_engine_and_declares_sound_options) {
    assert_objects(
        "uci", "id name A\nid author B\noption name Hash type spin default 1 min 1 max 2\nuciok",
        "");
    assert_objects("uci", "id name A\nuciok", "greeting.no-author");
    assert_objects(
        "uci", "id name A\nid author B\noption name Hash type spin default 9 min 1 max 2\nuciok",
        "option.malformed");
}

Test(referee, a_conversation_is_written_as_it_was_read) {
    static const char *const texts[] = {
        "ucinewgame; position startpos moves e2e4; go infinite; wait; isready; stop; stop",
        "position startpos; go depth 1; stop; position startpos moves; go ponder; ponderhit",
        "setoption name UCI_Chess960 value true; position fen 4k3/8/8/8/8/8/8/RK6 w A - 0 1 moves "
        "b1a1; go",
        "position fen " ARB_START_FEN "; go nodes 1; position\t startpos; go wtime 5; wait; quit"};
    const Subject subject = subject_blank(&(SubjectSpec){.target = ""});
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        Dialogue dialogue = {0};
        cr_assert(dialogue_read(texts[i], &dialogue, &(Text){0}));
        char *written = dialogue_write(&dialogue, &subject);
        cr_expect_str_eq(written, texts[i]);
        free(written);
        dialogue_free(&dialogue);
    }
}

Test(referee, every_rung_is_a_game_that_goes_on_and_has_its_measure) {
    Case long_game = {0}, game = {0};
    play_calmly(&long_game, 1500, 88);
    for (size_t i = 0; ladder_at(i); i++) {
        const Ladder *ladder = ladder_at(i);
        const unsigned top = ladder->greatest ? ladder->greatest : 1500;
        for (unsigned value = top; value >= ladder->least && value <= top; value -= 1 + top / 12) {
            case_copy(&game, &long_game);
            ladder->make(ladder, value, 0, &game);
            arb_game *played = game_of(&game, arb_bitboard());
            cr_assert_eq(ladder_measure(ladder, &game), value);
            cr_assert(arb_is_ordinary(&game.start, NULL), "%s %u", ladder->after, value);
            cr_assert(arb_game_status(played) == ARB_ONGOING && !draw_at(played));
            arb_game_free(played);
        }
    }
    case_free(&game);
    case_free(&long_game);
}
