/* Choosing among the paths at run time. */
#include "engine/bitboard/paths.h"

static bool always(void) {
    return true;
}

#ifdef __x86_64__
static bool has_bmi2(void) {
    return __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}

static bool has_avx2(void) {
    return has_bmi2() && __builtin_cpu_supports("avx2");
}

/* Asking for BITALG also leaves out the processors that slow down for wide registers. */
static bool has_avx512(void) {
    return has_avx2() && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512bitalg");
}
#endif

/* Fastest first. */
static const struct {
    const arb_backend *backend;
    bool (*runs)(void);
} PATHS[] = {
#ifdef __x86_64__
    {&arb_bitboard_avx512, has_avx512}, {&arb_bitboard_avx2_reuse, has_avx2},
    {&arb_bitboard_avx2, has_avx2},     {&arb_bitboard_pext, has_bmi2},
#endif
    {&arb_bitboard_portable, always},
};

const arb_backend *arb_bitboard_path(size_t index) {
    for (size_t i = 0; i < sizeof PATHS / sizeof *PATHS; i++)
        if (PATHS[i].runs() && index-- == 0)
            return PATHS[i].backend;
    return NULL;
}

const arb_backend *arb_bitboard(void) {
    return arb_bitboard_path(0);
}
