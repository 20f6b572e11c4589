#include "harness/cases/generate/tour.h"

#include "harness/cases/moves.h"
#include "harness/support/memory.h"

/* Every right, and an open en passant capture. */
static const char rich[] = "r3k2r/1P6/8/2nPp3/2p5/3N4/1P3P2/R3K2R w KQkq e6 0 30";

static const char *const stops[][2] = {{rich, "O-O"},
                                       {rich, "O-O-O"},
                                       {rich, "dxe6"},
                                       {rich, "b8=Q"},
                                       {rich, "b8=N"},
                                       {rich, "bxa8=R"},
                                       {rich, "b4"},
                                       {rich, "f4"},
                                       {rich, "b3"},
                                       {rich, "Rxh8"},
                                       {rich, "Rxa8"},
                                       {rich, "Nxe5"},
                                       {rich, "Nxc5"},
                                       {rich, "Rb1"},
                                       {rich, "Rg1"},
                                       {rich, "Kd2"},
                                       {rich, "Nc1"},
                                       {"5k2/8/8/8/8/8/8/4K2R w K - 3 30", "O-O+"},
                                       {"2rkr3/2p1p3/8/8/8/8/8/R3K3 w Q - 3 30", "O-O-O#"},
                                       {"7k/8/8/3Pp3/8/8/8/B3K3 w - e6 0 30", "dxe6+"},
                                       {"8/8/8/R2Pp2k/8/8/8/4K3 w - e6 0 30", "dxe6+"},
                                       {"8/1P1k4/8/8/8/8/8/4K3 w - - 3 30", "b8=N+"},
                                       {"8/4P3/8/4k3/8/8/8/K7 w - - 3 30", "e8=R+"},
                                       {"k7/8/8/1Q6/8/8/8/4K3 w - - 3 30", "Qb6"},
                                       {"8/7k/8/8/8/Q7/8/Q1Q1K3 w - - 3 60", "Qa1b2"},
                                       {"4k3/p7/8/8/8/8/P7/4K2R w - - 99 130", "Rh2"},
                                       {"4k3/p7/8/8/8/8/P7/4K2R w - - 130 300", "Rh2"},
                                       {"1r2k1r1/n5p1/8/8/8/8/8/1R2K1R1 w BGbg - 3 30", "O-O"},
                                       {"4k3/8/8/8/8/8/8/RR2K3 w B - 3 30", "O-O-O"},
                                       {"4k3/8/8/8/8/8/8/5KR1 w G - 3 30", "O-O"},
                                       {"4k3/8/8/8/8/8/8/6KR w H - 3 30", "O-O"}};

bool tour_case(uint64_t index, Case *test_case) {
    if (index >= 2 * COUNT_OF(stops))
        return false;
    const char *const *stop = stops[index / 2];
    const bool is_read = arb_fen_read(stop[0], ARB_STANDARD, &test_case->start, NULL, NULL) &&
                         case_play_text(test_case, stop[1], ARB_ENGLISH, NULL);
    if (index % 2)
        case_swap_colors(test_case);
    return is_read;
}
