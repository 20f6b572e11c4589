#include "harness/cases/fuzz_input.h"

#include "harness/support/memory.h"
#include "harness/support/random.h"

#include <arbiter/position.h>

#include <stdlib.h>
#include <string.h>

enum { AT_FLAGS, AT_WHITE_KING, AT_BLACK_KING, AT_CLOCK, AT_NUMBER, AT_DEPTH = 6, AT_PATH };
enum { FLAG_BLACK = 1, FLAG_ARRAY = 2, FLAG_CHESS960 = 12, FLAG_UNREACHABLE = 112 };
enum { TYPE_SHIFT = 6, COLOR_SHIFT = 9, RECORD_MARKED = 1 << 10, RECORD_PIECE = 1 << 15 };
enum { CHESS960_ARRAYS = 960 };

/* The pieces in the order of their records, so that repairs drop the last ones first. */
typedef struct {
    arb_square squares[64];
    size_t count;
    uint64_t marked;
} Placed;

static unsigned read_pair(const uint8_t *bytes) {
    return bytes[0] | (unsigned)bytes[1] << 8;
}

static void write_pair(uint8_t *bytes, unsigned value) {
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
}

static bool has_flag(const uint8_t *header, unsigned flag) {
    return (header[AT_FLAGS] & flag) == flag;
}

static int home_rank(arb_color color) {
    return color == ARB_WHITE ? 0 : 7;
}

static void place_kings(const uint8_t *header, arb_position *position) {
    const arb_square white = header[AT_WHITE_KING] & 63;
    arb_square black = header[AT_BLACK_KING] & 63;
    if (abs(arb_file_of(white) - arb_file_of(black)) < 2 &&
        abs(arb_rank_of(white) - arb_rank_of(black)) < 2)
        black ^= 32;
    position->board[white] = arb_piece_of(ARB_WHITE, ARB_KING);
    position->board[black] = arb_piece_of(ARB_BLACK, ARB_KING);
}

static void place_piece(unsigned record, arb_position *position, Placed *placed) {
    static const arb_piece_type types[8] = {ARB_PAWN, ARB_PAWN,  ARB_KNIGHT, ARB_BISHOP,
                                            ARB_ROOK, ARB_QUEEN, ARB_PAWN,   ARB_ROOK};
    const arb_square square = record & 63;
    const arb_piece_type type = types[record >> TYPE_SHIFT & 7];
    if (position->board[square] || (type == ARB_PAWN && arb_rank_of(square) % 7 == 0))
        return;
    position->board[square] = arb_piece_of((arb_color)(record >> COLOR_SHIFT & 1), type);
    placed->squares[placed->count++] = square;
    placed->marked |= (uint64_t)((record & RECORD_MARKED) != 0) << square;
}

static void grant_castling(arb_position *position, arb_square rook) {
    const arb_color color = arb_color_of(position->board[rook]);
    const arb_square king = arb_king_square(position, color);
    const bool standard = arb_file_of(king) == 4 && arb_file_of(rook) % 7 == 0;
    if (arb_rank_of(king) == home_rank(color) && arb_rank_of(rook) == home_rank(color) &&
        (position->chess960 ? arb_file_of(king) % 7 != 0 : standard))
        position->castling[color][rook > king ? ARB_KINGSIDE : ARB_QUEENSIDE] = rook;
}

static void grant_en_passant(arb_position *position, arb_square pawn) {
    const arb_color color = arb_color_of(position->board[pawn]);
    const int back = color == ARB_WHITE ? -8 : 8;
    if (color != arb_turn(position) && abs(arb_rank_of(pawn) - home_rank(color)) == 3 &&
        !position->board[pawn + back] && !position->board[pawn + 2 * back])
        position->en_passant = (arb_square)(pawn + back);
}

static arb_position with_rights(const arb_position *bare, const Placed *placed) {
    arb_position position = *bare;
    for (size_t i = 0; i < placed->count; i++) {
        const arb_square square = placed->squares[i];
        const arb_piece_type type = arb_type_of(position.board[square]);
        if (placed->marked >> square & 1 && type == ARB_ROOK)
            grant_castling(&position, square);
        else if (placed->marked >> square & 1 && type == ARB_PAWN)
            grant_en_passant(&position, square);
    }
    return position;
}

/* If the side that is not to move is in check, it is that side's move instead. */
static bool make_valid(const arb_position *bare, const Placed *placed, arb_position *position) {
    *position = with_rights(bare, placed);
    if (arb_validate(position, NULL))
        return true;
    arb_position turned = *bare;
    turned.turn = (uint8_t)arb_opponent(arb_turn(bare));
    *position = with_rights(&turned, placed);
    return arb_validate(position, NULL);
}

/* A fuzzer decodes the same few starts again and again, so recent answers are kept. */
bool input_is_ordinary(const arb_position *position) {
    enum { KEPT_BITS = 8 };
    static _Thread_local uint64_t
        kept[1 << KEPT_BITS]; /* a hash, with the answer as its last bit */
    uint64_t words[sizeof *position / sizeof(uint64_t)], hash = 0;
    _Static_assert(sizeof words == sizeof *position, "a position is whole words");
    memcpy(words, position, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash = random_next(&(Random){hash ^ words[i]});
    uint64_t *entry = &kept[hash >> (64 - KEPT_BITS)];
    if ((*entry ^ hash) > 1)
        *entry = (hash & ~(uint64_t)1) | arb_is_ordinary(position, NULL);
    return *entry & 1;
}

/* Gives up the clock first, and then pieces: ever more at once, since it is slow to find that a
 * position has no last move. */
static arb_position repair(arb_position bare, Placed *placed, bool may_be_unreachable) {
    for (size_t step = 1;; step++) {
        arb_position position;
        const bool valid = make_valid(&bare, placed, &position);
        if (valid && (may_be_unreachable || input_is_ordinary(&position)))
            return position;
        const bool had_clock = position.halfmove_clock > 0;
        position.halfmove_clock = 0;
        if (valid && had_clock && input_is_ordinary(&position))
            return position;
        if (placed->count == 0)
            return arb_start_position();
        for (size_t i = 0; i < step && placed->count > 0; i++)
            bare.board[placed->squares[--placed->count]] = ARB_NO_PIECE;
    }
}

static arb_position decode_start(const uint8_t *header, const uint8_t *bytes, size_t size) {
    const bool chess960 = has_flag(header, FLAG_CHESS960);
    const unsigned number = read_pair(header + AT_NUMBER);
    if (has_flag(header, FLAG_ARRAY))
        return chess960 ? arb_chess960_position(number % CHESS960_ARRAYS) : arb_start_position();
    arb_position position = arb_empty_position();
    position.chess960 = chess960;
    position.turn = has_flag(header, FLAG_BLACK);
    position.halfmove_clock = header[AT_CLOCK];
    position.fullmove_number = number + 1;
    place_kings(header, &position);
    Placed placed = {0};
    for (size_t at = INPUT_HEADER_SIZE; at + 1 < size; at += INPUT_RECORD_SIZE)
        if (read_pair(bytes + at) & RECORD_PIECE)
            place_piece(read_pair(bytes + at), &position, &placed);
    return repair(position, &placed, has_flag(header, FLAG_UNREACHABLE));
}

/* By its place among the moves' numbers, so that a saved input means the same whatever order the
 * backend lists moves in. That number is found bit by bit, which is quicker than sorting. */
static arb_move pick_move(const arb_move_list *legal, unsigned record) {
    for (size_t i = 0; i < legal->count; i++)
        if (legal->moves[i] == record)
            return legal->moves[i];
    const size_t place = record % legal->count;
    unsigned move = 0;
    for (unsigned bit = RECORD_PIECE >> 1; bit > 0; bit >>= 1) {
        size_t below = 0;
        for (size_t i = 0; i < legal->count; i++)
            below += legal->moves[i] < (move | bit);
        move |= below <= place ? bit : 0;
    }
    return (arb_move)move;
}

static void decode_moves(const uint8_t *bytes, size_t size, size_t most_plies, Case *test_case) {
    arb_state state;
    arb_move_list legal;
    arb_load_valid(&state, arb_bitboard(), &test_case->start);
    for (size_t at = INPUT_HEADER_SIZE; at + 1 < size && test_case->length < most_plies;
         at += INPUT_RECORD_SIZE) {
        const unsigned record = read_pair(bytes + at);
        if (record & RECORD_PIECE)
            continue;
        arb_legal_moves(&state, &legal);
        if (legal.count == 0)
            return;
        const arb_move move = pick_move(&legal, record);
        case_push(test_case, move);
        arb_play(&state, move, &state);
    }
}

void input_decode(const uint8_t *bytes, size_t size, size_t most_plies, Input *input) {
    uint8_t header[INPUT_HEADER_SIZE] = {0};
    if (size > 0)
        memcpy(header, bytes, size < sizeof header ? size : sizeof header);
    const arb_position start = decode_start(header, bytes, size);
    case_reset(&input->test_case, &start);
    decode_moves(bytes, size, most_plies, &input->test_case);
    input->depth = 1 + header[AT_DEPTH] % INPUT_MOST_DEPTH;
    input->path = header[AT_PATH];
    input->may_be_unreachable = has_flag(header, FLAG_UNREACHABLE);
}

static bool is_marked(const arb_position *position, arb_square square) {
    const arb_color color = arb_color_of(position->board[square]);
    if (arb_type_of(position->board[square]) == ARB_PAWN)
        return position->en_passant != ARB_NO_SQUARE &&
               position->en_passant == square + (color == ARB_WHITE ? -8 : 8);
    return position->castling[color][ARB_QUEENSIDE] == square ||
           position->castling[color][ARB_KINGSIDE] == square;
}

static unsigned piece_record(const arb_position *position, arb_square square) {
    const arb_piece piece = position->board[square];
    return RECORD_PIECE | square | (unsigned)arb_type_of(piece) << TYPE_SHIFT |
           (unsigned)arb_color_of(piece) << COLOR_SHIFT |
           (is_marked(position, square) ? RECORD_MARKED : 0);
}

static void encode_header(const Input *input, uint8_t *header) {
    const arb_position *start = &input->test_case.start;
    header[AT_FLAGS] = (uint8_t)((start->turn ? FLAG_BLACK : 0) |
                                 (case_is_from_start(&input->test_case) ? FLAG_ARRAY : 0) |
                                 (start->chess960 ? FLAG_CHESS960 : 0) |
                                 (input->may_be_unreachable ? FLAG_UNREACHABLE : 0));
    header[AT_WHITE_KING] = arb_king_square(start, ARB_WHITE);
    header[AT_BLACK_KING] = arb_king_square(start, ARB_BLACK);
    header[AT_CLOCK] = (uint8_t)start->halfmove_clock;
    write_pair(header + AT_NUMBER, start->fullmove_number - 1);
    header[AT_DEPTH] = (uint8_t)(input->depth - 1);
    header[AT_PATH] = input->path;
}

static size_t add_record(uint8_t *bytes, size_t size, size_t capacity, unsigned record) {
    if (size + INPUT_RECORD_SIZE > capacity)
        return size;
    write_pair(bytes + size, record);
    return size + INPUT_RECORD_SIZE;
}

size_t input_encode(const Input *input, uint8_t *bytes, size_t capacity) {
    uint8_t header[INPUT_HEADER_SIZE];
    encode_header(input, header);
    size_t size = capacity < sizeof header ? capacity : sizeof header;
    memcpy(bytes, header, size);
    const arb_position *start = &input->test_case.start;
    for (arb_square square = 0; square < 64 && !has_flag(header, FLAG_ARRAY); square++)
        if (start->board[square] && arb_type_of(start->board[square]) != ARB_KING)
            size = add_record(bytes, size, capacity, piece_record(start, square));
    for (size_t ply = 0; ply < input->test_case.length; ply++)
        size = add_record(bytes, size, capacity, input->test_case.moves[ply]);
    return size;
}
