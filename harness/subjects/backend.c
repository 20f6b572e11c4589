/* One of our own backends as a subject. It answers only what a backend itself decides. */
#include "harness/subjects/subject.h"

#include "harness/subjects/lockstep.h"
#include "harness/subjects/shortcuts.h"
#include "harness/support/memory.h"

#include <arbiter/uci.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Coordinates do not show a move's kind, so a wrong one is marked. */
static bool kind_fits_board(const arb_state *state, arb_move move) {
    const arb_square from = arb_move_from(move);
    const arb_square to = arb_move_to(move);
    const arb_piece mover = arb_piece_on(state, from);
    const arb_piece target = arb_piece_on(state, to);
    if (arb_type_of(mover) == ARB_KING && target == arb_piece_of(arb_color_of(mover), ARB_ROOK))
        return arb_kind_of(move) <= ARB_CASTLING;
    if (arb_type_of(mover) == ARB_PAWN && !target && arb_file_of(from) != arb_file_of(to))
        return arb_kind_of(move) == ARB_EN_PASSANT;
    return arb_kind_of(move) == ARB_NORMAL ||
           (arb_kind_of(move) >= ARB_PROMOTE_KNIGHT && arb_kind_of(move) <= ARB_PROMOTE_QUEEN);
}

static void list_moves(const arb_state *state, bool chess960, Answer *answer) {
    arb_move_list legal;
    arb_legal_moves(state, &legal);
    for (size_t i = 0; i < legal.count; i++) {
        const arb_move move = legal.moves[i];
        const bool fits = kind_fits_board(state, move);
        char text[ARB_UCI_SIZE];
        arb_uci_write(fits ? move : arb_move_of(arb_move_from(move), arb_move_to(move), ARB_NORMAL),
                      chess960, text);
        ListedMove *listed = &answer->listed[answer->listed_count++];
        *listed = (ListedMove){.nodes = 1};
        snprintf(listed->text, sizeof listed->text, "%s%s", text, fits ? "" : "?");
    }
}

static void ask(Subject *subject, const Question *question, Answer *answer) {
    arb_state state;
    arb_position position;
    case_state_at(&question->test_case, question->test_case.length, subject->backend, &state);
    answer->reply = REPLY_OK;
    answer->case_accepted = true;
    switch (question->topic) {
    case ASK_MOVES:
        list_moves(&state, question->test_case.start.chess960, answer);
        break;
    case ASK_COUNT:
        answer->total = arb_count(&state, question->depth);
        break;
    case ASK_POSITION:
        arb_store(&state, &position);
        arb_fen_write_as(&position, ARB_EP_ALWAYS, ARB_RIGHTS_FILES, answer->text);
        break;
    default:
        answer->statuses_known = 1u << STATUS_CHECK;
        answer->statuses_true = (unsigned)arb_in_check(&state) << STATUS_CHECK;
    }
}

static Subject *clone(const Subject *subject) {
    Subject *copy = allocate(1, sizeof *copy);
    *copy = *subject;
    return copy;
}

static void close_backend(Subject *subject) {
    free(subject);
}

Subject *subject_from_backend(const arb_backend *backend) {
    static const SubjectMethods methods = {
        .ask = ask, .walk = lockstep, .clone = clone, .close = close_backend};
    Subject subject = {
        .methods = &methods,
        .spec = {.kind = SUBJECT_BACKEND, .target = arb_backend_name(backend)},
        .dialect = "in this process",
        .topics = 1u << ASK_MOVES | 1u << ASK_COUNT | 1u << ASK_POSITION | 1u << ASK_STATUS,
        .loads_fen = true,
        .plays_moves = true,
        .chess960 = true,
        .spelling = {CASTLING_KING_TWO_SQUARES, CASTLING_KING_TAKES_ROOK, ARB_RIGHTS_FILES},
        .backend = backend};
    snprintf(subject.name, sizeof subject.name, "Arbiter's %s", arb_backend_name(backend));
    return clone(&subject);
}

enum { MOST_PATHS = 8 };
static Subject *paths[MOST_PATHS + 1];

static void open_paths(void) {
    for (size_t index = 0; index < MOST_PATHS && bitboard_on_trial(index); index++)
        paths[index] = subject_from_backend(bitboard_on_trial(index));
}

Subject *const *bitboard_paths(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_paths);
    return paths;
}
