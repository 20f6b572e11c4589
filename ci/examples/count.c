/* cc count.c $(pkg-config --cflags --libs arbiter) */
#include <arbiter/arbiter.h>
#include <stdio.h>

int main(void) {
    const arb_position start = arb_start_position();
    arb_state state;
    arb_load_valid(&state, arb_bitboard(), &start);
    printf("%llu\n", (unsigned long long)arb_count(&state, 4));
}
