#include "harness/explain/limits.h"

#include "harness/cases/generate/extremes.h"
#include "harness/explain/evidence.h"
#include "harness/explain/trials.h"
#include "harness/subjects/uci_engine.h"
#include "harness/support/memory.h"

/* Ordinary games reach these, so a limit below them is a fault. */
enum { USUAL_PLIES = 300, USUAL_MOVES = 80, USUAL_PIECES = 2, USUAL_COUNTER = 150 };

enum {
    LEAST_PLIES = 12,
    SPARE_PLIES = 40,
    PLIES_IN_A_FEN = 8, /* a FEN takes the bytes of more moves than this, but fewer words */
    PAWN_CLOCK = 60,
    LEAST_MOVES = 40,
    LEAST_CLOCK = 15,
    CROWDED_BOARD = 20
};

typedef struct {
    const Session *session;
    Case game;
    arb_piece piece;
} Ladder;

typedef bool Rung(Ladder *ladder, unsigned value);

/* The greatest value that holds, by halving; 0 unless `works` does and `fails` does not. */
static unsigned greatest_between(Ladder *ladder, Rung *holds, unsigned works, unsigned fails) {
    if (fails <= works || holds(ladder, fails) || !holds(ladder, works))
        return 0;
    while (fails - works > 1 && !must_give_up(ladder->session)) {
        const unsigned middle = works + (fails - works) / 2;
        *(holds(ladder, middle) ? &works : &fails) = middle;
    }
    return must_give_up(ladder->session) ? 0 : works;
}

/* What is wrong in the loaded position too is another fault. */
static bool game_is_right(const Ladder *ladder, unsigned plies) {
    Case game = ladder->game;
    game.length = plies;
    const Case loaded = {.start = case_end(&game)};
    return moves_are_right(ladder->session, &game) ||
           (ladder->session->subject->loads_fen && !moves_are_right(ladder->session, &loaded));
}

/* A total can be right by chance, so two are asked. */
static bool holds_plies(Ladder *ladder, unsigned plies) {
    return game_is_right(ladder, plies) && game_is_right(ladder, plies - 1);
}

static size_t bytes_at(const Ladder *ladder, unsigned plies) {
    Case game = ladder->game;
    Text line = {0};
    game.length = plies;
    uci_add_position(ladder->session->subject, &game, &line);
    const size_t bytes = line.length;
    text_free(&line);
    return bytes;
}

/* The same game is sent with its start as a FEN, which makes only the line longer. */
static bool is_limit_in_bytes(const Ladder *ladder, unsigned plies) {
    const Subject *subject = ladder->session->subject;
    Ladder twin = *ladder;
    twin.game.start.fullmove_number++;
    return subject->spec.kind == SUBJECT_UCI && subject->loads_fen && plies > PLIES_IN_A_FEN + 1 &&
           !holds_plies(&twin, plies - PLIES_IN_A_FEN);
}

static Limit measure_game(Ladder *ladder, const Case *witness) {
    if (witness->length < LEAST_PLIES)
        return (Limit){0};
    /* A game that is cut short may happen to have the right total, so longer ones follow. */
    unsigned plies = 0;
    for (size_t spare = SPARE_PLIES; plies == 0 && spare <= 3 * SPARE_PLIES; spare += SPARE_PLIES) {
        play_calmly(&ladder->game, witness->length + spare, PAWN_CLOCK);
        plies = greatest_between(ladder, holds_plies, LEAST_PLIES, (unsigned)ladder->game.length);
    }
    Limit limit = {plies ? LIMIT_PLIES : NO_LIMIT, plies, .is_usual = plies && plies < USUAL_PLIES};
    if (plies && is_limit_in_bytes(ladder, plies)) {
        limit.kind = LIMIT_LINE;
        limit.bytes = roundest_between(bytes_at(ladder, plies), bytes_at(ladder, plies + 1) + 1);
    }
    return limit;
}

static bool holds_pieces(Ladder *ladder, unsigned count) {
    bool holds = true;
    for (arb_color turn = ARB_WHITE; turn <= ARB_BLACK && holds; turn++) {
        set_up_army(&ladder->game, arb_type_of(ladder->piece), count, turn);
        if (arb_color_of(ladder->piece) == ARB_BLACK)
            case_swap_colors(&ladder->game);
        holds =
            !is_fit_to_ask(&ladder->game.start) || moves_are_right(ladder->session, &ladder->game);
    }
    return holds;
}

static Limit measure_pieces(Ladder *ladder, const Case *witness) {
    const arb_position end = case_end(witness);
    for (arb_square square = 0; square < 64; square++) {
        if (!is_crowded(&end, square) || end.board[square] == ladder->piece)
            continue;
        ladder->piece = end.board[square];
        const unsigned count = count_of_piece(&end, ladder->piece);
        const unsigned most =
            greatest_between(ladder, holds_pieces, 1, count < LARGEST_ARMY ? count : LARGEST_ARMY);
        /* A shrunk witness has no more of them than it needs. */
        if (most > 0 && most + 1 == count)
            return (Limit){LIMIT_PIECES, most, .piece = arb_type_of(ladder->piece),
                           .is_usual = most < USUAL_PIECES};
    }
    return (Limit){0};
}

static bool holds_moves(Ladder *ladder, unsigned moves) {
    set_up_wide_position(&ladder->game, moves);
    return moves_are_right(ladder->session, &ladder->game);
}

/* A list may also hold the moves that turn out to leave the king in check. */
static Limit measure_list(Ladder *ladder, const Case *witness) {
    const arb_position end = case_end(witness);
    const Scene scene = scene_of(&end);
    const FeatureCensus census = count_features(&scene);
    unsigned moves = 0;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        moves +=
            feature_has(feature, TRAIT_LEGAL | TRAIT_EXPOSES_KING) ? census.counts[feature] : 0;
    const unsigned most = greatest_between(ladder, holds_moves, LEAST_MOVES,
                                           moves < MOST_LEGAL_MOVES ? moves : MOST_LEGAL_MOVES);
    return (Limit){most ? LIMIT_MOVES : NO_LIMIT, most, .is_usual = most && most < USUAL_MOVES};
}

/* The same 32 pieces, packed and then spread out. */
static Limit measure_fen(Ladder *ladder, const Case *witness) {
    if (count_pieces(&witness->start) <= CROWDED_BOARD || case_is_from_start(witness))
        return (Limit){0};
    set_up_fen(&ladder->game, "rnbqkbnr/pppppppp/8/8/8/4P3/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
    if (!moves_are_right(ladder->session, &ladder->game))
        return (Limit){0};
    set_up_fen(
        &ladder->game,
        "r1b1k1n1/n1q1b1r1/p1p1p1p1/1p1p1p1p/P1P1P1P1/1P1P1P1P/N1Q1B1R1/R1B1K1N1 b - - 0 30");
    return (Limit){.kind = moves_are_right(ladder->session, &ladder->game) ? NO_LIMIT : LIMIT_FEN};
}

/* Shrinking has lowered the counter to the least value that fails, if one less is right. */
static Limit measure_counter(const Session *session, const FailingCase *failing) {
    Question lower = failing->question;
    arb_position *start = &lower.test_case.start;
    const bool is_number = start->fullmove_number > start->halfmove_clock / 2 + 2;
    uint32_t *counter = is_number ? &start->fullmove_number : &start->halfmove_clock;
    if (!is_number && start->halfmove_clock < LEAST_CLOCK)
        return (Limit){0};
    const unsigned greatest = --*counter + (lower.test_case.length > 0);
    Response response;
    const Judgement *judgement = ask(session, &lower, &response);
    if (!judgement->compared || same_mismatch(judgement, &failing->mismatch))
        return (Limit){0};
    return (Limit){is_number ? LIMIT_MOVE_NUMBER : LIMIT_CLOCK, greatest,
                   .is_usual = greatest < USUAL_COUNTER};
}

Limit measure_limit(const Session *session, const FailingCase *failing) {
    static Limit (*const measures[])(Ladder *, const Case *) = {measure_fen, measure_pieces,
                                                                measure_list};
    const Case *witness = &failing->question.test_case;
    Session hurried = *session;
    hurried.hurried |= failing->mismatch.kind == MISMATCH_HUNG;
    Ladder ladder = {.session = &hurried};
    Limit limit = measure_game(&ladder, witness);
    if (limit.kind == NO_LIMIT && can_skip_ahead(session, witness))
        limit = measure_counter(&hurried, failing);
    for (size_t i = 0; i < COUNT_OF(measures); i++)
        if (limit.kind == NO_LIMIT && session->subject->loads_fen)
            limit = measures[i](&ladder, witness);
    case_free(&ladder.game);
    return limit;
}

size_t roundest_between(size_t least, size_t most) {
    static const size_t units[] = {1024, 1000, 256, 100};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (most / units[i] * units[i] >= least)
            return most / units[i] * units[i];
    return least;
}

void add_grouped(Text *text, size_t number) {
    if (number >= 1000)
        text_printf(text, "%zu,%03zu", number / 1000, number % 1000);
    else
        text_printf(text, "%zu", number);
}
